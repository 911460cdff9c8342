//! What the aspects of craft share: weighing what pages show, and the shape of a move.

use crate::assessment::Assessment;
use crate::model::{Area, Patch, View};
use crate::observation::Observation;
use crate::observation::craft::{Slot, Use};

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

impl Move {
    pub(super) fn new(description: impl Into<String>, patch: Patch, worth: f32) -> Self {
        Self { description: description.into(), patch, worth, example: None }
    }

    /// With the heaviest of these as its example.
    pub(super) fn shown_by(self, seen: &[Seen]) -> Self {
        let heaviest = seen.iter().max_by(|a, b| a.1.weight.total_cmp(&b.1.weight));
        Self { example: heaviest.map(|one| (one.0.view.clone(), one.1.area)), ..self }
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
