//! Colours that go together: few hues, none loud or clashing, no near-duplicates, and text that is easy to read.

use super::measures::{blend, ramp, variety};
use crate::assessment::Assessment;
use crate::model::Rgba;
use crate::observation::craft::{Paint, PaintRole};

/// In OKLCH chroma: below the first a colour is a grey, and above the second it is loud.
pub const TINTED: f32 = 0.045;
const LOUD: f32 = 0.16;
/// In degrees: hues closer than this are one.
const ONE_HUE: f32 = 25.0;
/// In OKLab: greys and tints this close pass for a slip.
pub const NEAR: f32 = 0.08;
/// The contrast at which running text stops getting easier to read.
pub const EASY: f32 = 7.0;

pub fn hues_apart(a: Rgba, b: Rgba) -> f32 {
    let gap = (a.oklch()[2] - b.oklch()[2]).abs();
    gap.min(360.0 - gap)
}

pub fn chroma(color: Rgba) -> f32 {
    color.oklch()[1]
}

fn paints<'a>(site: &'a Assessment, roles: &[PaintRole]) -> Vec<&'a Paint> {
    let all = site.observations.iter().flat_map(|own| &own.craft.paints);
    all.filter(|own| roles.contains(&own.role) && own.weight > 0.0).collect()
}

/// The weighted mean of a credit, over those that it applies to.
fn mean(paints: &[&Paint], credit: impl Fn(&Paint) -> Option<f32>) -> Option<f32> {
    blend(&Vec::from_iter(paints.iter().map(|own| (credit(own), own.weight))))
}

/// Each colour with its weight, the heaviest first. One that `is_same` as an earlier one adds to that.
fn gathered(paints: &[&Paint], is_same: impl Fn(Rgba, Rgba) -> bool) -> Vec<(Rgba, f32)> {
    let (mut heaviest, mut colors) = (paints.to_vec(), Vec::<(Rgba, f32)>::new());
    heaviest.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    for paint in heaviest {
        match colors.iter_mut().find(|known| is_same(known.0, paint.color)) {
            Some(known) => known.1 += paint.weight,
            None => colors.push((paint.color, paint.weight)),
        }
    }
    colors.sort_by(|a, b| b.1.total_cmp(&a.1));
    colors
}

/// Each colour of text, with its weight and the commoner one that it nearly repeats.
pub fn inks(site: &Assessment) -> Vec<(Rgba, f32, Option<Rgba>)> {
    let mut kept: Vec<Rgba> = Vec::new();
    let place = |(color, weight): (Rgba, f32)| {
        let twin = kept.iter().copied().find(|known| known.distance(color) < NEAR);
        kept.extend(twin.is_none().then_some(color));
        (color, weight, twin)
    };
    gathered(&paints(site, &[PaintRole::Prose, PaintRole::Heading]), Rgba::resembles)
        .into_iter()
        .map(place)
        .collect()
}

/// Full for one hue among these, and less the more of them is in further ones.
fn unity(paints: &[&Paint]) -> Option<f32> {
    let tinted: Vec<_> = paints.iter().copied().filter(|own| chroma(own.color) > TINTED).collect();
    let hues = gathered(&tinted, |a, b| hues_apart(a, b) < ONE_HUE);
    let extent = mean(paints, |own| Some(f32::from(chroma(own.color) > TINTED)))?;
    let count = variety(hues.iter().map(|own| own.1)).unwrap_or(1.0);
    Some(1.0 - ramp(count, 1.3, 4.0) * ramp(extent, 0.0, 0.4))
}

pub fn share(site: &Assessment) -> Option<f32> {
    use PaintRole::{Fill, Heading, Label, Prose};
    let (texts, prose, fills) =
        (paints(site, &[Prose, Heading, Label]), paints(site, &[Prose]), paints(site, &[Fill]));
    let legible = mean(&texts, |own| {
        let full = if own.role == Prose { EASY } else { 4.5 };
        Some(ramp(own.color.contrast_on(own.behind?).ln(), 1.5_f32.ln(), full.ln()))
    });
    let calm = mean(&prose, |own| Some(ramp(chroma(own.color), LOUD, 2.0 * TINTED)));
    let quiet = mean(&fills, |own| Some(ramp(chroma(own.color), 2.0 * LOUD, LOUD)));
    let steady = mean(&texts, |own| {
        let weaker = chroma(own.color).min(chroma(own.behind?));
        Some(
            1.0 - ramp(weaker, TINTED, 2.0 * TINTED)
                * f32::from(hues_apart(own.color, own.behind?) > ONE_HUE),
        )
    });
    let distinct = blend(&Vec::from_iter(
        inks(site).iter().map(|own| (Some(f32::from(own.2.is_none())), own.1)),
    ));
    let united = [&paints(site, &[Heading]), &prose, &paints(site, &[Label]), &fills]
        .map(|own| (unity(own).or(Some(1.0)), 1.0));
    legible.or(calm)?;
    blend(&[
        (legible, 0.35),
        (blend(&united), 0.3),
        (calm, 0.1),
        (quiet.or(Some(1.0)), 0.05),
        (steady, 0.15),
        (distinct, 0.05),
    ])
}
