//! A palette with no near-duplicates, and contrast with room to spare.

use super::measures::{blend, fraction};
use super::{Move, restyle};
use crate::assessment::Assessment;
use crate::model::{Patch, Rgba};
use crate::observation::{Legibility, Text};
use crate::repair::contrast::{self, Culprit, Role};
use crate::repair::{Situation, styles};
use std::collections::BTreeMap;

/// In OKLab: colours closer than this do not read as different.
const NEAR: f32 = 0.03;
/// Times the contrast that WCAG asks for.
const ROOM: f32 = 1.1;
/// In OKLCH lightness. Further is another colour.
const FURTHEST: f32 = 0.2;

fn shown(site: &Assessment) -> Vec<&Text> {
    let judged = site.texts().filter(|text| text.verdict != Legibility::Unknown);
    judged.filter(|text| text.contrast().is_some()).collect()
}

fn wanted(text: &Text) -> f32 {
    ROOM * if text.large { 3.0 } else { 4.5 }
}

fn has_room(text: &Text) -> bool {
    text.contrast().is_some_and(|ratio| ratio >= wanted(text))
}

/// Each opaque text colour, the commonest first, with the one that it nearly repeats.
fn colors(site: &Assessment) -> Vec<(Rgba, Option<Rgba>)> {
    let mut counts: BTreeMap<String, (Rgba, usize)> = BTreeMap::new();
    for color in shown(site).iter().filter_map(|text| text.color).filter(|color| color.is_opaque())
    {
        counts.entry(color.css()).or_insert((color, 0)).1 += 1;
    }
    let mut commonest: Vec<_> = counts.into_values().collect();
    commonest.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut kept: Vec<Rgba> = Vec::new();
    let place = |(color, _): (Rgba, usize)| {
        let twin = kept.iter().copied().find(|known| known.distance(color) < NEAR);
        kept.extend(twin.is_none().then_some(color));
        (color, twin)
    };
    commonest.into_iter().map(place).collect()
}

pub fn palette(site: &Assessment) -> Option<f32> {
    let distinct = fraction(&colors(site), |(_, twin)| twin.is_none());
    blend(&[(distinct, 0.5), (fraction(&shown(site), |text| has_room(text)), 0.5)])
}

/// A declaration, and every text that has its colour from it, hidden or not.
type Source<'a> = (Culprit, Vec<&'a Text>);

pub fn moves(situation: &Situation) -> Vec<Move> {
    let site = situation.assessment;
    let mut sources: BTreeMap<_, Source> = BTreeMap::new();
    for text in site.texts() {
        let culprit = contrast::culprit_in_role(text, &site.variables)
            .filter(|own| own.role == Role::Text && own.themed.is_none());
        // A step of a scale, such as `text-gray-400`, means its colour.
        if let Some(culprit) =
            culprit.filter(|own| site.theme.is_empty() || own.declaration.location().is_some())
        {
            let key = (culprit.declaration.document.served.clone(), culprit.declaration.index);
            sources.entry(key).or_insert((culprit, Vec::new())).1.push(text);
        }
    }
    let (colors, total) = (colors(site), shown(site).len() as f32);
    let mut moves = Vec::new();
    for &(color, twin) in &colors {
        let is_own = |(_, texts): &&Source| texts.iter().all(|text| text.color == Some(color));
        let mut own: Vec<_> = sources.values().filter(is_own).collect();
        let is_cramped = |text: &Text| text.verdict != Legibility::Unknown && !has_room(text);
        let cramped = |(_, texts): &Source| texts.iter().filter(|text| is_cramped(text)).count();
        own.sort_by_key(|source| std::cmp::Reverse(cramped(source)));
        let mut texts = own.iter().flat_map(|(_, texts)| texts);
        if let Some(twin) = twin.filter(|&twin| texts.all(|text| is_no_worse(text, twin))) {
            let description = format!("Merge the text colour {} into {}", color.css(), twin.css());
            let patch = recolored(&own, twin, situation);
            moves.push(Move::new(description, patch, 0.5 / colors.len() as f32));
        }
        let suits = |shade: Rgba, (_, texts): &Source| {
            texts.iter().all(|text| {
                is_no_worse(text, shade)
                    && (text.verdict == Legibility::Unknown
                        || text.contrast_in(shade) >= Some(wanted(text)))
            })
        };
        own.retain(|source| cramped(source) > 0);
        let shade_for = |source| shades(color, &colors, site).find(|&shade| suits(shade, source));
        let Some(shade) = own.iter().copied().find_map(shade_for) else { continue };
        own.retain(|source| suits(shade, source));
        let write = |some: &[&Source]| Some(recolored(some, shade, situation));
        if let Some((patch, count)) = restyle::most_of(&own, situation, write) {
            let mended: usize = own[..count].iter().map(|source| cramped(source)).sum();
            let (old, new) = (color.css(), shade.css());
            let description = format!("Widen the contrast of text in {old} with {new}");
            moves.push(Move::new(description, patch, 0.5 * mended as f32 / total));
        }
    }
    moves
}

/// Text on a picture has no contrast that we know, and so keeps its colour.
fn is_no_worse(text: &Text, color: Rgba) -> bool {
    let ratios = text.contrast_in(color).zip(text.contrast());
    ratios.is_some_and(|(then, now)| then >= now.min(wanted(text)))
}

/// The brand's tokens; or else shades of the same hue, each giving way to a colour of the site that it would nearly repeat.
fn shades(
    color: Rgba,
    known: &[(Rgba, Option<Rgba>)],
    site: &Assessment,
) -> impl Iterator<Item = Rgba> {
    let tokens = site.rulebook.tokens.colors_for(Some(crate::tokens::Role::Text), color);
    let shifts = (1..=(FURTHEST * 100.0) as i32).flat_map(|step| [-step, step]).map(move |step| {
        color.with_lightness((color.lightness() + step as f32 / 100.0).clamp(0.0, 1.0))
    });
    let shifts = shifts.map(move |shade| {
        let mut others = known.iter().map(|own| own.0).filter(|own| *own != color);
        others.find(|own| own.distance(shade) < NEAR).unwrap_or(shade)
    });
    let has_tokens = !tokens.is_empty();
    let tokens = tokens.into_iter().map(|(_, token)| token);
    let near = tokens.filter(move |token| token.distance(color) <= FURTHEST);
    near.chain(shifts.filter(move |_| !has_tokens))
}

fn recolored(sources: &[&Source], color: Rgba, situation: &Situation) -> Patch {
    let one = |(culprit, _): &&Source| {
        let text = styles::spelled(color, &culprit.declaration.source().color_text()?);
        Some(Patch(styles::set_color(&culprit.declaration, text, situation).ok()?.0))
    };
    Patch::join(&sources.iter().filter_map(one).collect::<Vec<_>>())
}
