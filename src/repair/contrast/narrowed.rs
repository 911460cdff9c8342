//! Darkens a shared background only on the kind of box where text fails.

use super::goal::{Goal, Mending, NOTICEABLE};
use super::{Culprit, surface};
use crate::observation::Text;
use crate::repair::styles::{self, CssRule};
use crate::repair::{Fix, Situation, kin};

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation,
) -> Result<Mending<'a>, String> {
    let (declaration, by_hand) = (&culprit.declaration, surface::BY_HAND);
    let names = |text: &'a Text| text.surface.as_ref().map_or(&[][..], |own| &own.names);
    let mut selectors = declaration.selectors();
    selectors.retain(|own| goal.failing.iter().any(|text| own.may_match(names(text))));
    let own_names: Vec<_> = selectors.iter().flat_map(|own| &own.subject).collect();
    let unnamed = |text: &&'a Text| {
        Vec::from_iter(names(text).iter().filter(|own| !own_names.contains(own)).cloned())
    };
    let class = kin::shared_class(goal.failing.iter().map(unnamed).collect()).ok_or(by_hand)?;
    // A component has borders and states that would be left behind.
    let is_plain = declaration.block().all(|own| own == *declaration || own.is_variable())
        && !declaration.is_variable()
        && !selectors.is_empty()
        && declaration.source().selector() == declaration.selector();
    let uses =
        goal.palette.site.all_texts().filter(|text| text.surface_chain().contains(declaration));
    let bystanders: Vec<_> =
        uses.filter(|text| !goal.is_target(text) && names(text).contains(&class)).collect();
    let (original, fill) = surface::darker_fill(goal, &bystanders)
        .filter(|_| is_plain && culprit.themed.is_none())
        .ok_or(by_hand)?;

    let selectors: Vec<_> =
        selectors.iter().map(|own| format!("{}:where({class})", own.text)).collect();
    let important = if declaration.important { " !important" } else { "" };
    let line = format!("background-color: {}{important}", goal.palette.spelled(fill, declaration));
    let (edits, place) = styles::answer(
        declaration,
        &[CssRule::new(&selectors, &[line])],
        "Too little contrast",
        situation,
    )?;
    let name = styles::name_of(declaration);
    let description = format!(
        "Darkened the background of {name} on {class} alone, from {} to {}{place}",
        original.css(),
        fill.css()
    );
    let fix = Fix::new(edits, format!("Darken the background of {name}"), description);
    Ok((
        Fix { needs_review: original.distance(fill) > NOTICEABLE, ..fix },
        surface::mended_by(fill, goal),
    ))
}
