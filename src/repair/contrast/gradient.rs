//! Darkens the stops of a gradient that are too pale for the white text on it.

use super::Culprit;
use super::goal::{Goal, Mending};
use super::surface::{FURTHEST_SHIFT, MUTED_ALPHA, holds};
use crate::model::Rgba;
use crate::model::text::one_line;
use crate::observation::Text;
use crate::repair::{Fix, Situation, styles};
use crate::source::colors_in;

const BY_HAND: &str =
    "It lies on a gradient that cannot be darkened enough. Choose its colours by hand.";

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation,
) -> Result<Mending<'a>, String> {
    let declaration = &culprit.declaration;
    // A build or the browser may have spelled it anew.
    let [served, written] =
        [declaration, declaration.source()].map(|own| own.color_text().unwrap_or_default());
    let colors = |text| Vec::from_iter(colors_in(text).into_iter().map(|own| own.1.bytes()));
    let mut text = if colors(&written) == colors(&served) { &written } else { &served }.to_string();
    let (stops, mut fills) = (colors_in(&text), Vec::new());
    if stops.iter().any(|(_, stop)| !stop.is_opaque()) || text.contains("var(") {
        return Err(BY_HAND.into());
    }
    let ink =
        |text: &Text| Rgba::WHITE.with_alpha(text.color.map_or(1.0, Rgba::alpha).max(MUTED_ALPHA));
    for (range, stop) in stops.into_iter().rev() {
        let is_darker =
            |fill: &Rgba| (0.0..=FURTHEST_SHIFT).contains(&(stop.lightness() - fill.lightness()));
        let works = |&fill: &Rgba| {
            let passes =
                |text: &&Text| text.opacity < 1.0 || holds(text, Some(ink(text)), fill, goal);
            goal.failing.iter().all(passes)
        };
        let mut darker = goal.palette.shades(stop).into_iter().filter(is_darker);
        let fill = darker.find(works).ok_or_else(|| goal.dead_end(BY_HAND))?;
        if fill.bytes() != stop.bytes() {
            text.replace_range(range.clone(), &styles::spelled(fill, &text[range]));
        }
        fills.push(fill);
    }
    let is_mended = |text: &&Text| fills.iter().all(|&fill| holds(text, text.color, fill, goal));
    let mended: Vec<_> = goal.failing.iter().copied().filter(is_mended).collect();
    let name = styles::name_of(declaration);
    let description = format!("Darkened the gradient of {name} to {}", one_line(&text));
    let (edits, place) = styles::set_color(declaration, text, situation)?;
    let fix = Fix::new(edits, format!("Darken the background of {name}"), description + &place)
        .for_review();
    if mended.is_empty() || fills.is_empty() { Err(BY_HAND.into()) } else { Ok((fix, mended)) }
}
