//! What the aspects of craft share: weighing what pages show, and the shape of a move.

use crate::assessment::Assessment;
use crate::model::Patch;
use crate::observation::Observation;
use crate::observation::craft::{Slot, Use};

/// One specific change on one axis.
pub struct Move {
    /// One plain sentence. The same move has the same words in every run.
    pub description: String,
    pub patch: Patch,
    /// The share of its aspect that it would mend.
    pub worth: f32,
}

impl Move {
    pub(super) fn new(description: impl Into<String>, patch: Patch, worth: f32) -> Self {
        Self { description: description.into(), patch, worth }
    }
}

pub type Seen<'a> = (&'a Observation, &'a Use);

pub fn uses<'a>(site: &'a Assessment, slots: &[Slot]) -> Vec<Seen<'a>> {
    let all = site.observations.iter().flat_map(|observation| {
        observation.craft.uses.iter().map(move |used| (&**observation, used))
    });
    all.filter(|(_, used)| slots.contains(&used.slot)).collect()
}

pub fn weight(seen: &[Seen]) -> f32 {
    seen.iter().map(|(_, used)| used.weight).sum()
}

/// The weighted mean of a credit from 0 to 1.
pub fn share(seen: &[Seen], credit: impl Fn(&Use) -> f32) -> Option<f32> {
    let total = weight(seen);
    (total > 0.0)
        .then(|| seen.iter().map(|(_, used)| used.weight * credit(used)).sum::<f32>() / total)
}

/// The weighted mean of the parts that there are.
pub fn blend(parts: &[(Option<f32>, f32)]) -> Option<f32> {
    let present = || parts.iter().filter_map(|&(part, weight)| Some((part?, weight)));
    let total: f32 = present().map(|(_, weight)| weight).sum();
    (total > 0.0).then(|| present().map(|(part, weight)| part * weight).sum::<f32>() / total)
}

/// The share of the items that pass a test.
pub fn fraction<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Option<f32> {
    let passing = items.iter().filter(|item| passes(item)).count();
    (!items.is_empty()).then(|| passing as f32 / items.len() as f32)
}

pub fn only<'a>(seen: &[Seen<'a>], is_wanted: impl Fn(&Use) -> bool) -> Vec<Seen<'a>> {
    seen.iter().copied().filter(|(_, used)| is_wanted(used)).collect()
}

/// As CSS and people write it: `0.875`, `12`.
pub fn number(value: f32) -> String {
    ((f64::from(value) * 1e4).round() / 1e4).to_string()
}

/// 0 at `none`, 1 at `full`, and in between a straight line.
pub fn ramp(value: f32, none: f32, full: f32) -> f32 {
    ((value - none) / (full - none)).clamp(0.0, 1.0)
}

/// Each value with its weight, the heaviest first.
pub fn by_value(seen: &[Seen]) -> Vec<(f32, f32)> {
    let mut weights: std::collections::BTreeMap<String, (f32, f32)> = Default::default();
    for (_, used) in seen.iter().filter(|(_, used)| used.weight > 0.0) {
        weights.entry(number(used.value)).or_insert((used.value, 0.0)).1 += used.weight;
    }
    let mut heaviest: Vec<_> = weights.into_values().collect();
    heaviest.sort_by(|a, b| b.1.total_cmp(&a.1));
    heaviest
}

/// How many equally used choices would be as varied as these.
pub fn variety(weights: impl Iterator<Item = f32> + Clone) -> Option<f32> {
    let total: f32 = weights.clone().sum();
    let shares = weights.filter(|own| *own > 0.0).map(|own| own / total);
    (total > 0.0).then(|| (-shares.map(|own| own * own.ln()).sum::<f32>()).exp())
}

/// In the widest viewport, since a narrow one has a scale of its own.
pub fn on_widest<'a>(site: &'a Assessment, slots: &[Slot]) -> Vec<Seen<'a>> {
    let widest = site.observations.iter().map(|own| own.craft.width).fold(0.0, f32::max);
    let mut all = uses(site, slots);
    all.retain(|(observation, used)| used.weight > 0.0 && observation.craft.width == widest);
    all
}
