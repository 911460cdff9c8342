//! The craft of a site as a score, and the moves that would raise it. No model is involved.

mod color;
mod imagery;
mod layout;
mod measures;
mod motion;
mod restyle;
mod spacing;
mod typography;

use crate::assessment::Assessment;
use crate::config::Axis;
use crate::repair::Situation;
pub use measures::Move;
use std::collections::BTreeMap;

/// From 0 to 100, by name; those of which the site has nothing are left out.
pub fn aspects(site: &Assessment) -> BTreeMap<&'static str, f64> {
    let all = [
        ("line_length", layout::line_length(site)),
        ("tap_targets", layout::tap_targets(site)),
        ("leading", typography::leading(site)),
        ("type_scale", typography::type_scale(site)),
        ("spacing_rhythm", spacing::rhythm(site)),
        ("palette", color::palette(site)),
        ("image_sizing", imagery::sizing(site)),
        ("motion", motion::restraint(site)),
    ];
    all.into_iter().filter_map(|(name, share)| Some((name, f64::from(share?) * 100.0))).collect()
}

/// The most promising first.
pub fn moves(axis: Axis, situation: &Situation) -> Vec<Move> {
    let mut moves = match axis {
        Axis::Layout => layout::moves(situation),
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
