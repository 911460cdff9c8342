//! The craft of a site as a score, and the moves that would raise it. No model is involved.

mod color;
mod consistency;
mod imagery;
mod layout;
mod lettering;
mod measures;
mod motion;
mod palette;
mod restyle;
mod spacing;
mod typography;

use crate::assessment::Assessment;
use crate::config::Axis;
use crate::repair::Situation;
pub use lettering::{faces, heading_sizes};
pub use measures::Move;
pub use palette::{TINTED, chroma, hues_apart};
use std::collections::BTreeMap;

type Aspect = fn(&Assessment) -> Option<f32>;

/// Each with its weight. What only the finger or the clock can tell counts for less than what the eye can.
const ASPECTS: [(&str, Aspect, f64); 13] = [
    ("leading", typography::leading, 1.0),
    ("type_scale", typography::type_scale, 1.0),
    ("hierarchy", lettering::hierarchy, 1.0),
    ("lettering", lettering::restraint, 1.0),
    ("line_length", layout::line_length, 0.7),
    ("alignment", layout::alignment, 1.0),
    ("consistency", consistency::share, 1.0),
    ("spacing_rhythm", spacing::rhythm, 1.0),
    ("white_space", spacing::room, 1.0),
    ("palette", palette::share, 1.5),
    ("image_sizing", imagery::sizing, 0.5),
    ("tap_targets", layout::tap_targets, 0.25),
    ("motion", motion::restraint, 0.25),
];

/// From 0 to 100, by name; those of which the site has nothing are left out.
pub fn aspects(site: &Assessment) -> BTreeMap<&'static str, f64> {
    let measured = ASPECTS.iter().filter_map(|(name, share, _)| Some((*name, share(site)?)));
    measured.map(|(name, share)| (name, f64::from(share) * 100.0)).collect()
}

/// Their weighted mean.
pub fn score(aspects: &BTreeMap<&'static str, f64>) -> f64 {
    let weighed =
        || ASPECTS.iter().filter_map(|(name, _, weight)| Some((aspects.get(name)?, weight)));
    let total: f64 = weighed().map(|(_, weight)| weight).sum();
    weighed().map(|(score, weight)| score * weight / total).sum()
}

/// The most promising first.
pub fn moves(axis: Axis, situation: &Situation) -> Vec<Move> {
    let mut moves = match axis {
        Axis::Layout => {
            layout::moves(situation).into_iter().chain(consistency::moves(situation)).collect()
        }
        Axis::Color => color::moves(situation),
        Axis::Typography => typography::moves(situation),
        Axis::Animation => motion::moves(situation),
        Axis::Spacing => spacing::moves(situation),
        Axis::Imagery => imagery::moves(situation),
    };
    moves.retain(|own| {
        !own.patch.0.is_empty() && own.worth > 0.0 && situation.tree.patched(&own.patch).is_ok()
    });
    moves.sort_by(|a, b| {
        b.worth.total_cmp(&a.worth).then_with(|| a.description.cmp(&b.description))
    });
    moves
}
