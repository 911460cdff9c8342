//! The craft of a site as a score, and the moves that would raise it. No model is involved.

mod color;
mod imagery;
mod layout;
mod motion;
mod restyle;
mod spacing;
mod typography;

use crate::config::Axis;
use crate::model::{Area, Patch, View};
use crate::rules::{Assessment, Situation};
use crate::snapshot::Snapshot;
use crate::snapshot::craft::{Slot, Use};
use std::collections::BTreeMap;

/// One specific change on one axis.
pub struct Move {
    /// The same move has the same words in every run.
    pub description: String,
    pub patch: Patch,
    /// The share of its aspect that it would mend.
    pub worth: f32,
    /// Where it is best seen.
    pub example: Option<(View, Area)>,
}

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

type Seen<'a> = (&'a Snapshot, &'a Use);

fn uses<'a>(site: &'a Assessment, slots: &[Slot]) -> Vec<Seen<'a>> {
    let all = site
        .snapshots
        .iter()
        .flat_map(|snapshot| snapshot.page.craft.uses.iter().map(move |used| (&**snapshot, used)));
    all.filter(|(_, used)| slots.contains(&used.slot)).collect()
}

fn weight(seen: &[Seen]) -> f32 {
    seen.iter().map(|(_, used)| used.weight).sum()
}

/// The weighted mean of a credit from 0 to 1.
fn share(seen: &[Seen], credit: impl Fn(&Use) -> f32) -> Option<f32> {
    let total = weight(seen);
    (total > 0.0)
        .then(|| seen.iter().map(|(_, used)| used.weight * credit(used)).sum::<f32>() / total)
}

/// The weighted mean of the parts that there are.
fn blend(parts: &[(Option<f32>, f32)]) -> Option<f32> {
    let present = || parts.iter().filter_map(|&(part, weight)| Some((part?, weight)));
    let total: f32 = present().map(|(_, weight)| weight).sum();
    (total > 0.0).then(|| present().map(|(part, weight)| part * weight).sum::<f32>() / total)
}

fn example(seen: &[Seen]) -> Option<(View, Area)> {
    let heaviest = seen.iter().max_by(|a, b| a.1.weight.total_cmp(&b.1.weight))?;
    Some((heaviest.0.view.clone(), heaviest.1.area))
}

/// As CSS and people write it: `0.875`, `12`.
fn number(value: f32) -> String {
    ((f64::from(value) * 1e4).round() / 1e4).to_string()
}
