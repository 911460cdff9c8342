//! Gives a variable one new colour for all of its uses, as text, as a background and as anything else.

use super::dark::{self, DarkTexts};
use super::family::Family;
use super::goal::{Goal, Mending, NOTICEABLE};
use super::reference::place_of;
use super::shades::{Palette, by_lightness};
use super::surface::FURTHEST_SHIFT;
use super::uses::{SLIGHT_SHIFT, Use, uses};
use super::{Culprit, Role, opposed};
use crate::model::text::count;
use crate::model::{Patch, Rgba};
use crate::repair::styles::{self, NewValue};
use crate::repair::{Fix, Situation, kin};
use crate::source::{DeclarationRef, Document, Property};
use crate::tokens;
use std::collections::HashSet;

/// How far a variable with several roles may move.
#[derive(Clone, Copy, PartialEq)]
pub enum Licence {
    Narrow,
    /// For where nothing that reads it can be changed.
    Wide,
}

/// Whether more hangs on it than the texts or the backgrounds that fail.
pub fn is_shared(culprit: &Culprit, situation: &Situation) -> bool {
    let (variable, site) = (&culprit.declaration, situation.assessment);
    let palette = Palette { site, role: culprit.role.of_tokens() };
    let has_steps = |color| {
        styles::editable(&variable.source().document, situation).is_some()
            && !Family::of(variable, color, palette).is_empty()
    };
    variable.is_definition()
        || (variable.is_variable()
            && variable.literal().is_some_and(|color| {
                site.variables.has_other_roles(variable.property.name(), palette.role)
                    || has_steps(color)
            }))
}

/// By its name, or by all that the source does with it.
fn is_meant_for(variable: &DeclarationRef, Palette { site, role }: Palette) -> bool {
    if !variable.is_definition() {
        return !site.variables.has_other_roles(variable.property.name(), role);
    }
    let templates = site.templates().into_iter().flat_map(|own| own.documents());
    let mut readers = templates
        .flat_map(Document::declaration_refs)
        .filter(|own| place_of(variable.key(), own).is_some())
        .peekable();
    let property = if role == tokens::Role::Text { Property::Color } else { Property::Background };
    tokens::Role::named(variable.key()).or(tokens::Role::named(variable.owner())) == Some(role)
        || variable.key().is_empty()
        || (readers.peek().is_some() && readers.all(|own| own.property == property))
}

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    licence: Licence,
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let (variable, name) = (&culprit.declaration, styles::name_of(&culprit.declaration));
    let by_hand = || {
        goal.dead_end(&format!(
            "No shade of {name} suits all of its uses. Give this use a variable of its own."
        ))
    };
    let original = variable.literal().ok_or_else(by_hand)?;
    let (all, family, mut seen) =
        (uses(variable, goal), Family::of(variable, original, goal.palette), HashSet::new());
    let looks = |own: &Use| {
        format!(
            "{:?}",
            (
                &own.text.backgrounds,
                own.text.color,
                own.text.opacity,
                own.text.veil,
                &own.text.unlike,
                own.floor,
                own.is_ink,
                own.is_fill
            )
        )
    };
    let (targets, others): (Vec<_>, Vec<_>) =
        all.iter().filter(|own| seen.insert(looks(own))).partition(|own| own.is_target);

    let has_one_role =
        all.iter().all(|own| own.is_ink != own.is_fill && own.is_ink == all[0].is_ink);
    // Where only its faded uses fail, the colour itself is not at fault.
    let fails_solid = targets
        .iter()
        .any(|own| own.text.color.is_some_and(|color| color.alpha() >= original.alpha()));
    let is_meant_for_it = has_one_role && fails_solid && is_meant_for(variable, goal.palette);
    let fails_in_both =
        targets.iter().any(|own| own.is_ink) && targets.iter().any(|own| own.is_fill);
    let furthest = match () {
        () if is_meant_for_it && culprit.role == Role::Text => 1.0,
        () if is_meant_for_it || fails_in_both || licence == Licence::Wide => FURTHEST_SHIFT,
        () => SLIGHT_SHIFT,
    };
    let shades = if goal.palette.has_tokens() || !original.is_opaque() {
        goal.palette.shades(original)
    } else {
        by_lightness(original)
    };
    let solve = |counts: &dyn Fn(&Use) -> bool| {
        let is_harmless = |&shade: &Rgba| {
            let mut counted = others.iter().chain(&targets).filter(|own| counts(own));
            (shade.lightness() - original.lightness()).abs() <= furthest
                && family.has_room_for(shade)
                && counted.all(|own| own.bears((original, shade)))
        };
        let mends = |shade| targets.iter().filter(|own| own.can_take((original, shade))).count();
        let is_of_use = |&shade: &Rgba| targets.iter().any(|own| own.takes((original, shade)));
        let harmless = shades.iter().copied().filter(is_of_use).filter(is_harmless);
        let color = harmless.min_by_key(|&shade| std::cmp::Reverse(mends(shade)))?;
        let (mut mended, left): (Vec<_>, Vec<_>) =
            all.iter().filter(|own| own.is_target).partition(|own| own.can_take((original, color)));
        let is_enough = mended.len() >= left.len() || licence == Licence::Wide;
        mended.retain(|own| own.takes((original, color)));
        is_enough.then_some((color, mended))
    };
    let values_for = |color| -> Vec<_> {
        let text = goal.palette.spelled(color, variable);
        let own = NewValue { declaration: variable.clone(), text };
        [own].into_iter().chain(family.along_with(color)).collect()
    };
    let in_place = |color, beside: Fix| {
        let (edits, place) = styles::rewrite(variable, &values_for(color), &[], situation)?;
        let patch = Patch([edits, beside.patch.0].concat());
        Ok::<_, String>((Fix { patch, ..beside }, place))
    };
    let everywhere = || {
        let (color, mended) = solve(&|_| true)?;
        Some((color, mended, in_place(color, Fix::default())))
    };
    let in_one_theme = || {
        let in_dark = DarkTexts::of(goal.palette.site);
        let is_dark = in_dark.holds(targets.first()?.text);
        let is_there = |own: &Use| in_dark.holds(own.text) == is_dark;
        all.iter().filter(|own| own.is_target).all(is_there).then_some(())?;
        let (color, mended) = solve(&is_there)?;
        if is_dark {
            let fix = dark::defining(&values_for(color), situation)?;
            return Some((color, mended, Ok((fix, " in the dark theme".to_owned()))));
        }
        let as_it_is = |NewValue { declaration, .. }| {
            Some(NewValue { text: declaration.source().color_text()?.into(), declaration })
        };
        let kept: Vec<_> = values_for(color).into_iter().map(as_it_is).collect::<Option<_>>()?;
        let description = "; the dark theme keeps the old colour".into();
        let beside = Fix { description, ..dark::defining(&kept, situation)? };
        Some((color, mended, in_place(color, beside)))
    };
    let without_opposed = || {
        let side = opposed::lesser_side(&all).filter(|_| !goal.palette.has_tokens())?;
        let (color, mended) = solve(&|own| own.is_on_dark() != Some(side))?;
        let diverted = opposed::diverted(variable, (&all, &family), (original, color), situation)?;
        Some((color, mended, in_place(color, diverted)))
    };
    let (color, mended, written) =
        everywhere().or_else(in_one_theme).or_else(without_opposed).ok_or_else(by_hand)?;

    let ((mut fix, place), values) = (written?, values_for(color));
    let mut description =
        format!("Changed {name} from {} to {}{place}", original.css(), color.css());
    if values.len() > 1 {
        description +=
            &format!(", and {} of the same colour with it", count(values.len() - 1, "step"));
    }
    let passing: HashSet<_> = all
        .iter()
        .filter(|own| !own.is_target && own.text.is_at_rest())
        .map(|own| &own.text.label)
        .collect();
    description += &match passing.len() {
        0 => "; whatever else uses it changes too".to_owned(),
        texts => format!(
            "; whatever else uses it changes too, with {} that passed",
            count(texts, "text")
        ),
    };
    fix.description.insert_str(0, &description);
    fix.subject = format!("Raise the contrast of {name}");
    fix.recolors.extend(values.into_iter().map(|own| own.declaration));
    fix.relies_on = mended
        .iter()
        .filter(|own| !own.is_fill)
        .flat_map(|own| own.text.surface_chain())
        .cloned()
        .collect();
    fix.spreads = true;
    // What it does to borders and icons is not measured.
    fix.needs_review = !is_meant_for_it || original.distance(color) > NOTICEABLE;
    kin::keep_links_apart(&mut fix, variable, (original, color), situation);
    Ok((fix, mended.into_iter().map(|own| own.text).collect()))
}
