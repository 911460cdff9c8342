//! Overrules a colour that a library writes on its own elements, as a syntax highlighter does.

use super::goal::{Goal, Mending, NOTICEABLE};
use super::shades::by_lightness;
use crate::model::Rgba;
use crate::observation::Text;
use crate::repair::{Fix, Situation, kin};
use std::collections::BTreeSet;

const MOST_SELECTORS: usize = 8;

/// Its colour, if that stands in a `style` attribute which no source of the project's holds.
pub fn color_of(text: &Text) -> Option<Rgba> {
    let is_given = text.chain.first().map_or(text.has_inline_color(), |own| {
        own.rule.is_none() && !own.is_variable() && own.location().is_none()
    });
    text.color.filter(|_| is_given && (!classes(text).is_empty() || !text.chain.is_empty()))
}

fn classes(text: &Text) -> Vec<&str> {
    text.holder.iter().map(String::as_str).filter(|own| own.starts_with('.')).collect()
}

/// Selectors, and the texts that they reach.
type Chosen<'a> = (Vec<String>, Vec<&'a Text>);

/// A generator writes the attribute alike each time, which a browser's script does not.
fn by_attribute<'a>(failing: &Text, all: &[&'a Text]) -> Chosen<'a> {
    let written = |text: &Text| {
        text.chain
            .first()
            .map(|own| (text.holder[0].clone(), own.document.text(&own.range).into_owned()))
    };
    let own = written(failing).filter(|own| !own.1.contains(['\'', '\\', '\n']));
    let reached = all
        .iter()
        .copied()
        .filter(|text| own.is_some() && color_of(text).is_some() && written(text) == own)
        .collect();
    (Vec::from_iter(own.map(|(tag, style)| format!("{tag}[style*='{style}']"))), reached)
}

fn by_classes<'a>(failing: &[&Text], all: &[&'a Text]) -> Chosen<'a> {
    let matching = |wanted: &[&str]| {
        let has_all =
            |text: &&Text| wanted.iter().all(|class| text.holder.iter().any(|own| own == class));
        all.iter().copied().filter(has_all).collect::<Vec<_>>()
    };
    let is_sure = |wanted: &Vec<&str>| {
        wanted.iter().all(|own| kin::is_lasting(own))
            && matching(wanted).iter().all(|text| text.color == failing[0].color)
    };
    let mut chosen: Vec<Vec<&str>> = Vec::new();
    for own in
        BTreeSet::from_iter(failing.iter().map(|text| classes(text)).filter(|own| !own.is_empty()))
    {
        let is_covered = chosen.iter().any(|known| known.iter().all(|class| own.contains(class)));
        // The first class names the family, and one more is most often enough.
        let mut choices = own[1..].iter().map(|second| vec![own[0], *second]).chain([own.clone()]);
        chosen.extend(choices.find(is_sure).filter(|_| !is_covered));
    }
    (
        chosen.iter().map(|own| own.concat()).collect(),
        chosen.iter().flat_map(|own| matching(own)).collect(),
    )
}

pub fn fix<'a>(goal: &Goal<'a>, situation: &Situation<'a>) -> Result<Mending<'a>, String> {
    let by_hand = "A script gives it this colour, and no class tells it from texts in other colours. Change it in that script's settings.";
    let (site, original) = (situation.assessment, color_of(goal.failing[0]).ok_or(by_hand)?);
    let pages: Vec<_> = goal.views().collect();
    let theme = &pages[0].page.theme;
    let in_theme =
        site.with_guards().filter(|own| own.page.theme == *theme).flat_map(|own| &own.page.texts);
    let in_theme: Vec<_> = in_theme.collect();
    let (selectors, mut reached) = match classes(goal.failing[0]).is_empty() {
        true => by_attribute(goal.failing[0], &in_theme),
        false => by_classes(&goal.failing, &in_theme),
    };
    let suits = |shade: &Rgba| {
        reached
            .iter()
            .all(|text| text.contrast_in(*shade).is_none_or(|ratio| ratio >= goal.floor(text)))
    };
    let color = by_lightness(original).into_iter().find(suits);
    let color =
        color.filter(|own| *own != original && selectors.len() <= MOST_SELECTORS).ok_or(by_hand)?;

    let list =
        Vec::from_iter(selectors.iter().map(|own| format!("{theme} {}", own).trim().to_owned()))
            .join(", ");
    let property =
        if ["text", "tspan"].contains(&&*reached[0].holder[0]) { "fill" } else { "color" };
    let line = format!("{property}: {} !important", color.css());
    let reason = format!("The inline colour {} has too little contrast", original.css());
    let (edits, place) = kin::restyle(&list, pages.into_iter(), &reason, &[&line], situation)?;
    let description =
        format!("Overruled the inline colour {} with {} for {place}", original.css(), color.css());
    let fix =
        Fix::new(edits, "Raise the contrast of colours that a library writes inline", description)
            .styling(&[property]);
    reached.retain(|text| goal.is_target(text));
    Ok((Fix { spreads: true, needs_review: original.distance(color) > NOTICEABLE, ..fix }, reached))
}
