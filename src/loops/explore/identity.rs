//! What makes a site itself: its hues, its typefaces and the order of its headings' sizes.

use crate::assessment::Assessment;
use crate::config::Axis;
use crate::craft::{TINTED, chroma, faces, heading_sizes, hues_apart};
use crate::model::Rgba;
use std::collections::HashMap;

/// In degrees, and in OKLCH chroma: how far a colour may stray from one that the site had.
const HUE_DRIFT: f32 = 20.0;
const LOUDER: f32 = 0.05;
/// The share of a page's pixels that may be in colours which are new to the site.
const NEW_PAINT: f32 = 0.002;
const REPAINTED: f32 = 0.2;
/// Of the text. Less is in too few words to tell.
const FEW_WORDS: f32 = 0.005;

/// How `after` is another site, if it is. What lies on the `asked` axes may change.
pub fn loss(before: &Assessment, after: &Assessment, asked: &[Axis]) -> Option<&'static str> {
    type Differs = fn(&Assessment, &Assessment) -> bool;
    let checks: [(Axis, Differs, _); 3] = [
        (Axis::Color, has_other_colors, "it changes the site's colours"),
        (Axis::Typography, has_other_faces, "it changes the site's typefaces"),
        (Axis::Typography, has_other_order, "it changes the order of the headings' sizes"),
    ];
    checks
        .into_iter()
        .find(|(axis, differs, _)| !asked.contains(axis) && differs(before, after))
        .map(|own| own.2)
}

fn has_other_faces(before: &Assessment, after: &Assessment) -> bool {
    let (then, now) = (faces(before), faces(after));
    let lacks = |own: &std::collections::BTreeMap<&str, f32>,
                 other: &std::collections::BTreeMap<&str, f32>| {
        other.iter().any(|(face, share)| *share > FEW_WORDS && !own.contains_key(face))
    };
    lacks(&then, &now) || lacks(&now, &then)
}

fn has_other_order(before: &Assessment, after: &Assessment) -> bool {
    let (then, now) = (heading_sizes(before), heading_sizes(after));
    let both: Vec<_> =
        then.iter().filter_map(|(level, then)| Some((*then, *now.get(level)?))).collect();
    both.iter().any(|a| both.iter().any(|b| a.0 > b.0 * 1.02 && a.1 <= b.1))
}

fn has_other_colors(before: &Assessment, after: &Assessment) -> bool {
    let paints = |site: &Assessment| {
        Vec::from_iter(
            site.observations.iter().flat_map(|own| &own.craft.paints).map(|own| own.color),
        )
    };
    let mut known = paints(before);
    known.retain(|own| chroma(*own) > TINTED / 2.0);
    let is_new = |color: Rgba, known: &[Rgba]| {
        chroma(color) > TINTED
            && !known.iter().any(|&own| {
                hues_apart(own, color) < HUE_DRIFT && chroma(color) < chroma(own) + LOUDER
            })
    };
    if paints(after).into_iter().any(|own| is_new(own, &known))
        || repainted(before, after) > REPAINTED
    {
        return true;
    }
    // Borders, gradients, shadows and filters show only in the pictures.
    let at_rest = after.observations.iter().filter(|own| own.view.state().is_none());
    let mut pairs = at_rest.filter_map(|now| {
        let then = before.observation(&now.view).filter(|then| !std::ptr::eq(*then, &**now))?;
        Some((then.picture()?.colors(), now.picture()?.colors()))
    });
    pairs.any(|(then, now)| {
        let known = [&known[..], &Vec::from_iter(then.iter().map(|own| own.0))].concat();
        now.iter().filter(|own| is_new(own.0, &known)).map(|own| own.1).sum::<f32>() > NEW_PAINT
    })
}

/// The share of the text that has gone onto another kind of colour.
fn repainted(before: &Assessment, after: &Assessment) -> f32 {
    let mut shift: HashMap<_, f32> = HashMap::new();
    for (site, sign) in [(before, -1.0), (after, 1.0)] {
        let paints = site.observations.iter().flat_map(|own| &own.craft.paints);
        let grounds: Vec<_> = paints.filter_map(|own| Some((own.behind?, own.weight))).collect();
        let total: f32 = grounds.iter().map(|own| own.1).sum();
        grounds.iter().for_each(|(color, weight)| {
            *shift.entry(kind_of(*color)).or_default() += sign * weight / total
        });
    }
    shift.values().filter(|own| **own > 0.0).sum()
}

/// Dark or light, and grey or one of six hues.
fn kind_of(color: Rgba) -> (bool, Option<u8>) {
    let [lightness, chroma, hue] = color.oklch();
    (lightness < 0.55, (chroma > 2.0 * TINTED).then_some((hue / 60.0) as u8))
}
