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

pub const BY_HAND: &str =
    "No darker shade of this background suits all of the text on it. Choose its colours by hand.";

/// Whether a text in this ink has the contrast that it must on this fill.
pub fn holds(text: &Text, ink: Option<Rgba>, fill: Rgba, goal: &Goal) -> bool {
    let is_known =
        text.surface.as_ref().is_some_and(|own| !own.stamps.is_empty() && own.share > 0.5);
    let contrast = |ink: Rgba| {
        let plain = || ink.with_alpha(ink.alpha() * text.opacity).contrast_on(fill);
        text.contrast_with(ink, Some(fill)).filter(|_| is_known).unwrap_or_else(plain)
    };
    ink.is_none_or(|ink| contrast(ink) >= goal.floor(text)) && text.stands_apart(None, Some(fill))
}

pub fn mended_by<'a>(fill: Rgba, goal: &Goal<'a>) -> Vec<&'a Text> {
    goal.failing.iter().copied().filter(|text| holds(text, text.color, fill, goal)).collect()
}

/// Faded text need not pass yet: it is enough that it can, by becoming solid in a later step.
fn works(fill: Rgba, goal: &Goal, bystanders: &[&Text]) -> bool {
    goal.failing.iter().all(|text| text.opacity < 1.0 || holds(text, Some(Rgba::WHITE), fill, goal))
        && bystanders.iter().all(|text| holds(text, text.color, fill, goal))
        && !mended_by(fill, goal).is_empty()
}

/// The failing texts' background, and the nearest darker one that works.
pub fn darker_fill(goal: &Goal, bystanders: &[&Text]) -> Option<(Rgba, Rgba)> {
    let original = goal.failing[0].surface.as_ref()?.fill?;
    let seen_share = goal.failing[0].veil.map_or(1.0, |(opacity, _)| opacity);
    let darker = |fill: &Rgba| {
        (0.0..=FURTHEST_SHIFT).contains(&((original.lightness() - fill.lightness()) * seen_share))
    };
    let leaves_room = |&fill: &Rgba| {
        let mut muted =
            goal.failing.iter().filter(|text| text.color.is_some_and(|color| !color.is_opaque()));
        muted.all(|text| holds(text, Some(Rgba::WHITE.with_alpha(MUTED_ALPHA)), fill, goal))
    };
    let shades = goal.palette.shades(original);
    let mut fills =
        shades.iter().copied().filter(darker).filter(|&fill| works(fill, goal, bystanders));
    Some((original, fills.clone().find(leaves_room).or_else(|| fills.next())?))
}

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation,
) -> Result<Mending<'a>, String> {
    let declaration = &culprit.declaration;
    let has_arms = styles::arms(&declaration.source().color_text().unwrap_or_default()).is_some();
    let is_bystander = |text: &&Text| {
        text.surface_chain().contains(declaration)
            && !goal.is_target(text)
            && (!has_arms || culprit.role.color_of(text) == culprit.role.color_of(goal.failing[0]))
    };
    let bystanders: Vec<_> = situation.assessment.all_texts().filter(is_bystander).collect();
    let (original, fill) = darker_fill(goal, &bystanders).ok_or_else(|| goal.dead_end(BY_HAND))?;

    let values = states::along_with(declaration, (original, fill), goal, &|shade| {
        works(shade, goal, &bystanders)
    });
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
    Ok((fix, mended_by(fill, goal)))
}
