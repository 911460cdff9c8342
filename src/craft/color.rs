//! Moves that merge near-duplicate colours of text, and that make pale running text easier to read.

use super::palette::{self, EASY, NEAR, TINTED, chroma};
use super::{Move, restyle};
use crate::assessment::Assessment;
use crate::model::{Patch, Rgba};
use crate::observation::{Legibility, Text};
use crate::repair::contrast::{self, Culprit, Role};
use crate::repair::{Situation, styles};
use std::collections::BTreeMap;

/// In OKLab: a smaller step does not show, and a larger one is another colour.
const STEP: std::ops::RangeInclusive<f32> = 0.06..=0.2;
/// Text with more contrast is not worth darkening.
const PALE: f32 = 5.5;
/// Of the site's text. A colour with less is for asides, which are meant to be pale.
const RUNNING: f32 = 0.2;

/// A declaration, and every text that has its colour from it, hidden or not.
type Source<'a> = (Culprit, Vec<&'a Text>);

fn sources(site: &Assessment) -> Vec<Source<'_>> {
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
    sources.into_values().collect()
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let site = situation.assessment;
    let (sources, inks) = (sources(site), palette::inks(site));
    let total: f32 = inks.iter().map(|own| own.1).sum();
    let of = |color: Rgba| -> Vec<_> {
        sources
            .iter()
            .filter(|(_, texts)| texts.iter().all(|text| text.color == Some(color)))
            .collect()
    };
    let (mut moves, mut merges) = (Vec::new(), Vec::new());
    for &(color, weight, twin) in &inks {
        let own = of(color);
        let texts = || own.iter().flat_map(|(_, texts)| texts);
        // Text on a picture has no contrast that we know, and so keeps its colour.
        let is_no_worse = |shade: Rgba| {
            texts().all(|text| {
                text.contrast_in(shade).zip(text.contrast()).is_some_and(|(then, now)| then >= now)
            })
        };
        if let Some(twin) = twin.filter(|&twin| !own.is_empty() && is_no_worse(twin)) {
            merges.push((recolored(&own, twin, situation), color.distance(twin), weight));
        }
        let judged = || texts().filter(|text| text.verdict != Legibility::Unknown);
        let is_pale =
            judged().filter(|text| text.contrast() < Some(PALE)).count() * 2 > judged().count();
        let suits = |shade: &Rgba| {
            is_no_worse(*shade)
                && judged().filter(|text| text.contrast_in(*shade) >= Some(EASY)).count() * 2
                    > judged().count()
        };
        let is_running = weight >= RUNNING * total && chroma(color) < TINTED && is_pale;
        let Some(shade) = shades(color, site).filter(|_| is_running).find(suits) else { continue };
        if let Some((patch, _)) =
            restyle::most_of(&own, situation, |some| Some(recolored(some, shade, situation)))
        {
            let description = format!(
                "Make the running text easier to read, in {} where it was {}",
                shade.css(),
                color.css()
            );
            moves.push(Move::new(description, patch, weight / total));
        }
    }
    let write = |some: &[(Patch, f32, f32)]| Some(Patch::join(some.iter().map(|own| &own.0)));
    merges.sort_by(|a, b| b.1.total_cmp(&a.1));
    if let Some((patch, count)) =
        restyle::most_of(&merges, situation, write).filter(|_| STEP.contains(&merges[0].1))
    {
        let worth = merges[..count].iter().map(|own| own.2).sum::<f32>() / total;
        moves.push(Move::new(
            "Merge text colours that nearly repeat one another",
            patch,
            0.1 * worth,
        ));
    }
    moves
}

/// The brand's tokens; or else shades of the same hue, each giving way to a colour of the site that it would nearly repeat.
fn shades(color: Rgba, site: &Assessment) -> impl Iterator<Item = Rgba> {
    let tokens = site.rulebook.tokens.colors_for(Some(crate::tokens::Role::Text), color);
    let known = palette::inks(site);
    let shifts = (1..=20).flat_map(|step| [-step, step]).map(move |step| {
        let shade = color.with_lightness((color.lightness() + step as f32 / 100.0).clamp(0.0, 1.0));
        known
            .iter()
            .map(|own| own.0)
            .find(|own| *own != color && own.distance(shade) < NEAR)
            .unwrap_or(shade)
    });
    let has_tokens = !tokens.is_empty();
    let all = tokens.into_iter().map(|(_, token)| token).chain(shifts.filter(move |_| !has_tokens));
    all.filter(move |shade| STEP.contains(&shade.distance(color)))
}

fn recolored(sources: &[&Source], color: Rgba, situation: &Situation) -> Patch {
    let one = |(culprit, _): &&Source| {
        let text = styles::spelled(color, &culprit.declaration.source().color_text()?);
        Some(Patch(styles::set_color(&culprit.declaration, text, situation).ok()?.0))
    };
    Patch::join(&sources.iter().filter_map(one).collect::<Vec<_>>())
}
