//! Darkens a background under white text.

use super::goal::{Goal, Mending};
use super::{Culprit, states};
use crate::model::Rgba;
use crate::observation::Text;
use crate::repair::{Fix, Situation, styles};

/// In OKLCH lightness. Beyond this it would no longer look like the same colour.
pub const FURTHEST_SHIFT: f32 = 0.27;
/// Muted white text should be able to pass at this, and so stay muted.
pub const MUTED_ALPHA: f32 = 0.85;

/// Whether a text in this ink has the contrast that it must on this fill.
pub fn holds(text: &Text, ink: Option<Rgba>, fill: Rgba, goal: &Goal) -> bool {
    let ink = ink.map(|ink| ink.with_alpha(ink.alpha() * text.opacity));
    ink.is_none_or(|ink| ink.contrast_on(fill) >= goal.floor(text))
        && text.stands_apart(None, Some(fill))
}

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation,
) -> Result<Mending<'a>, String> {
    let declaration = &culprit.declaration;
    let lies_on_it = |text: &&Text| text.surface.iter().any(|s| s.chain.contains(declaration));
    let bystanders = situation.assessment.all_texts().filter(lies_on_it);
    let mut bystanders: Vec<_> = bystanders.filter(|text| !goal.is_target(text)).collect();
    let fill = goal.failing[0].surface.as_ref().and_then(|s| s.fill);
    let original = fill.ok_or("Its background could not be read.")?;

    let has_arms = styles::arms(&declaration.source().color_text().unwrap_or_default()).is_some();
    bystanders.retain(|text| !has_arms || culprit.role.color_of(text) == Some(original));

    let holds = |text, ink, fill| holds(text, ink, fill, goal);
    let mended_by = |fill: Rgba| -> Vec<&'a Text> {
        let failing = goal.failing.iter().copied();
        failing.filter(|text| holds(text, text.color, fill)).collect()
    };
    // Faded text need not pass yet: it is enough that it can, by becoming solid in a later step.
    let works = |&fill: &Rgba| {
        goal.failing.iter().all(|text| text.opacity < 1.0 || holds(text, Some(Rgba::WHITE), fill))
            && bystanders.iter().all(|text| holds(text, text.color, fill))
            && !mended_by(fill).is_empty()
    };
    let darker =
        |fill: &Rgba| (0.0..=FURTHEST_SHIFT).contains(&(original.lightness() - fill.lightness()));
    let leaves_room = |&fill: &Rgba| {
        let mut muted =
            goal.failing.iter().filter(|text| text.color.is_some_and(|color| !color.is_opaque()));
        muted.all(|text| holds(text, Some(Rgba::WHITE.with_alpha(MUTED_ALPHA)), fill))
    };
    let shades = goal.palette.shades(original);
    let mut fills = shades.iter().copied().filter(darker).filter(works);
    let fill = fills.clone().find(leaves_room).or_else(|| fills.next()).ok_or_else(|| {
        goal.dead_end("No darker shade of this background suits all of the text on it. Choose its colours by hand.")
    })?;

    let values = states::along_with(declaration, (original, fill), goal, &|shade| works(&shade));
    goal.respect_variables(culprit, &values, situation)?;
    let (edits, place) = styles::rewrite(declaration, &values, &[], situation)?;
    let name = styles::name_of(declaration);
    let (old, new) = (original.css(), fill.css());
    let description = format!("Darkened the background of {name} from {old} to {new}{place}");
    let mut fix = Fix::new(edits, format!("Darken the background of {name}"), description);
    fix.recolors = values.into_iter().map(|value| value.declaration).collect();
    // Among things that differ by their backgrounds, the very shade may be the point.
    let is_coded = goal
        .failing
        .iter()
        .flat_map(|text| &text.unlike)
        .any(|other| !other.behind.resembles(original));
    fix.needs_review = is_coded || original.distance(fill) > super::goal::NOTICEABLE;
    Ok((fix, mended_by(fill)))
}
