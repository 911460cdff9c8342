//! Says what was measured, and where the colour at fault comes from.

use super::culprit::{Role, role_of};
use crate::observation::{Observation, Sighting, Text};
use crate::tokens::Tokens;

/// A rule's check: gives each sighting its colours in words.
pub fn explained(
    mut sightings: Vec<Sighting>,
    observation: &Observation,
    _: &Tokens,
) -> Vec<Sighting> {
    let message = |own: &Sighting| {
        let text = observation.page.texts.get(own.text?)?;
        if own.undecided {
            return Some("The contrast of this text could not be measured".into());
        }
        let (measured, required) = own.measured.zip(own.required)?;
        let (colors, cause) = (colors(text, measured as f32)?, cause(text).unwrap_or_default());
        Some(format!(
            "Text in {colors} has a contrast of {measured}:1 and needs {required}:1{cause}"
        ))
    };
    sightings.iter_mut().for_each(|own| own.message = message(own));
    sightings
}

fn colors(text: &Text, measured: f32) -> Option<String> {
    const ROUNDING: f32 = 0.1;
    let ink = text.color?;
    let worst = text
        .backgrounds
        .iter()
        .min_by(|a, b| ink.contrast_on(**a).total_cmp(&ink.contrast_on(**b)));
    let fade = match (text.opacity * text.veil.map_or(1.0, |own| own.0) * 100.0).round() {
        100.0 => String::new(),
        percent => format!(", at {percent}% opacity,"),
    };
    let is_whole_story = text.contrast().is_some_and(|known| (known - measured).abs() <= ROUNDING);
    let more = if is_whole_story || !fade.is_empty() { "" } else { ", as the page draws them," };
    let behind = worst.map_or("a picture".into(), |own| own.css() + more);
    Some(format!("{} on {behind}{fade}", ink.css()))
}

fn cause(text: &Text) -> Option<String> {
    let role = role_of(text);
    let variables =
        role.chain_of(text).iter().filter(|own| own.is_variable() && own.location().is_some());
    let names: Vec<_> =
        variables.filter(|own| !own.key().is_empty()).map(|own| own.property.name()).collect();
    let part = if role == Role::Surface { "background" } else { "colour" };
    (!names.is_empty()).then(|| format!("; the {part} comes from {}", names.join(", which reads ")))
}
