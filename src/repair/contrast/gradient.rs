//! Darkens the stops of a gradient that are too pale for the white text on it.

use super::Culprit;
use super::goal::{Goal, Mending};
use super::surface::{FURTHEST_SHIFT, MUTED_ALPHA, holds};
use crate::model::Rgba;
use crate::model::text::one_line;
use crate::observation::Text;
use crate::repair::styles::NewValue;
use crate::repair::{Fix, Situation, styles};
use crate::source::colors_in;

const BY_HAND: &str =
    "It lies on a gradient that cannot be darkened enough. Choose its colours by hand.";
/// Of the step in lightness between two stops, so that the gradient does not turn flat.
const KEPT_DEPTH: f32 = 0.6;
/// In lightness. Less would not be seen.
const LEAST_DEEPENING: f32 = 0.04;

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation,
) -> Result<Mending<'a>, String> {
    let declaration = &culprit.declaration;
    // A build or the browser may have spelled it anew.
    let [served, written] =
        [declaration, declaration.source()].map(|own| own.color_text().unwrap_or_default());
    let colors = |text: &str| Vec::from_iter(colors_in(text).into_iter().map(|own| own.1.bytes()));
    let text = if colors(&written) == colors(&served) { &written } else { &served };
    let stops: Vec<_> = colors_in(text).into_iter().map(|own| own.1).collect();
    if stops.iter().any(|stop| !stop.is_opaque()) || text.contains("var(") {
        return Err(BY_HAND.into());
    }
    let fills = darkened(&stops, goal).ok_or_else(|| goal.dead_end(BY_HAND))?;
    let is_mended = |text: &&Text| fills.iter().all(|&fill| holds(text, text.color, fill, goal));
    let mended: Vec<_> = goal.failing.iter().copied().filter(is_mended).collect();
    let name = styles::name_of(declaration);
    let text = repainted(text, &fills);
    let description = format!("Darkened the gradient of {name} to {}", one_line(&text));
    let mut values = vec![NewValue { declaration: declaration.clone(), text }];
    // The same gradient, spelled for other browsers.
    let source = declaration.source();
    for twin in source.block().filter(|own| own != source && own.property == source.property) {
        let text = twin.color_text().unwrap_or_default().into_owned();
        if colors(&text) == colors(&written)
            && styles::editable(&twin.document, situation).is_some()
        {
            values.push(NewValue { text: repainted(&text, &fills), declaration: twin });
        }
    }
    let (edits, place) = styles::rewrite(declaration, &values, &[], situation)?;
    let fix = Fix::new(edits, format!("Darken the background of {name}"), description + &place)
        .for_review();
    if mended.is_empty() { Err(BY_HAND.into()) } else { Ok((fix, mended)) }
}

/// A colour for each stop.
fn darkened(stops: &[Rgba], goal: &Goal) -> Option<Vec<Rgba>> {
    let ink =
        |text: &Text| Rgba::WHITE.with_alpha(text.color.map_or(1.0, Rgba::alpha).max(MUTED_ALPHA));
    let nearest = |stop: Rgba, lightest: f32| {
        let works = |&fill: &Rgba| {
            let passes =
                |text: &&Text| text.opacity < 1.0 || holds(text, Some(ink(text)), fill, goal);
            (stop.lightness() - FURTHEST_SHIFT..=lightest.min(stop.lightness()))
                .contains(&fill.lightness())
                && goal.failing.iter().all(passes)
        };
        goal.palette.shades(stop).into_iter().find(works)
    };
    let palest = *stops.iter().max_by(|a, b| a.lightness().total_cmp(&b.lightness()))?;
    let top = nearest(palest, 1.0)?.lightness();
    let deep = |&stop: &Rgba| {
        let plain = nearest(stop, 1.0)?;
        let deep = nearest(stop, top - (palest.lightness() - stop.lightness()) * KEPT_DEPTH);
        deep.filter(|own| plain.lightness() - own.lightness() > LEAST_DEEPENING).or(Some(plain))
    };
    stops.iter().map(deep).collect()
}

fn repainted(gradient: &str, fills: &[Rgba]) -> String {
    let mut text = gradient.to_owned();
    for ((range, stop), &fill) in colors_in(gradient).into_iter().zip(fills).rev() {
        if fill.bytes() != stop.bytes() {
            text.replace_range(range.clone(), &styles::spelled(fill, &gradient[range]));
        }
    }
    text
}
