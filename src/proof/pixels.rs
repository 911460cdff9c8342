//! A page's picture is the same outside what the fixes meant to change, and what was pushed looks as it did.

use super::comparison::Pair;
use super::harm::{Harm, HarmKind};
use crate::model::{Area, Picture};
use crate::observation::{Fact, Mark, MarkKind};
use crate::repair::Redraws;

/// Of 255, in any channel. Less is not seen, and is what blending and image decoding vary by.
const TOLERANCE: u8 = 24;
const STRAY_PIXELS: usize = 24;
/// In CSS pixels: letters overhang their boxes, and a control's ring or padding lies around it.
const OVERHANG: f32 = 4.0;
const SURROUNDINGS: f32 = 14.0;
const SHADOW: f32 = 32.0;
/// Of something that was pushed, and so may lie on another part of a background.
const STRAY_SHARE: f32 = 0.1;
const MOST_RESTLESS_AREAS: usize = 30;

fn areas(marks: &[Mark], holds: impl Fn(&Mark) -> bool) -> impl Iterator<Item = &Area> {
    marks.iter().filter(move |mark| holds(mark)).flat_map(|mark| &mark.areas)
}

/// Where the pictures may differ, in the earlier one.
fn masks(pair: &Pair, noise: &[Area]) -> Option<Vec<Area>> {
    let (comparison, sides) = (pair.comparison, &pair.documents[0]);
    let (old_marks, marks) = (&pair.old.photo.as_ref()?.marks, &pair.new.photo.as_ref()?.marks);
    let is_restless = |mark: &Mark| mark.kind == MarkKind::Restless;
    let is_meant = |mark: &Mark| match &mark.declaration {
        Some(declaration) => {
            comparison.recolors(declaration)
                || matches!(&mark.kind, MarkKind::Painted(stamp) if sides.retinted.inks.contains(stamp))
        }
        None => {
            is_restless(mark) || (mark.kind == MarkKind::Link && comparison.redraws(Redraws::Links))
        }
    };
    let marked = areas(old_marks, is_meant).chain(areas(marks, is_restless)).chain(noise);
    let redrawn = sides
        .footprints
        .iter()
        .filter(|own| !own.redraws(Redraws::Nothing) && !own.redraws(Redraws::Links));
    let targets = redrawn
        .flat_map(|own| own.targets())
        .map(|&at| &sides.old.nodes[at])
        .filter(|own| !["html", "body"].contains(&own.name.as_str()));
    let following =
        super::operations::following_a_tick(sides).into_iter().map(|at| &sides.old.nodes[at]);
    let redrawn = targets.chain(following).map(|own| own.area.grown(SURROUNDINGS, SURROUNDINGS));
    let retinted =
        sides.retinted.boxes.iter().map(|&at| sides.old.nodes[at].area.grown(SHADOW, SHADOW));
    Some(marked.map(|area| area.grown(OVERHANG, OVERHANG)).chain(redrawn).chain(retinted).collect())
}

/// The top of the part of the page that fixes may have laid out anew.
fn reflowed_from(pair: &Pair) -> Option<f32> {
    pair.may_reflow().then_some(())?;
    let sides = &pair.documents[0];
    let is_width_kept = |a: Area, b: Area| (a.left, a.top, a.right) == (b.left, b.top, b.right);
    let shifted = sides.nodes().filter(|(_, _, old, new)| {
        old.area != new.area && !(old.area.is_empty() && new.area.is_empty())
    });
    // A box that only grows downwards changes nothing at its top.
    let tops = shifted.map(|(_, _, old, new)| {
        match is_width_kept(old.area, new.area) && !old.is_content() {
            true => old.area.bottom.min(new.area.bottom),
            false => old.area.top.min(new.area.top),
        }
    });
    let targets = sides
        .footprints
        .iter()
        .filter(|own| own.redraws(Redraws::Views))
        .flat_map(|own| own.targets());
    tops.chain(targets.map(|&at| sides.old.nodes[at].area.top))
        .min_by(f32::total_cmp)
        .map(|top| top - SURROUNDINGS)
}

pub fn the_rest_stay(pair: &Pair, noise: &[Area], is_height_restless: bool) -> Option<Harm> {
    let (mut then, mut now, masks) =
        (pair.old.picture()?, pair.new.picture()?, masks(pair, noise)?);
    let (view, reflowed) = (&pair.old.view, reflowed_from(pair));
    if reflowed.is_none() && !is_height_restless && !then.has_size_of(&now) {
        return Some(HarmKind::Resized.in_view(view));
    }
    if let Some(area) = reflowed.and_then(|_| spoiled_in_moving(pair, (&then, &now), &masks)) {
        return Some(Harm { area: Some(area), ..HarmKind::Repainted.in_view(view) });
    }
    let below = reflowed.map(|top| Area { left: 0.0, top, right: f32::MAX, bottom: f32::MAX });
    for area in masks.into_iter().chain(below) {
        then.blank(area);
        now.blank(area);
    }
    let point = then.differences(&now, TOLERANCE).nth(STRAY_PIXELS)?;
    tracing::debug!("{view:?} differs at {point:?}");
    // The smallest thing painted there is the likeliest to be what changed.
    let marks = &pair.new.photo.as_ref()?.marks;
    let size = |mark: &Mark| {
        mark.areas.iter().filter(|area| area.holds(point)).map(|area| area.size() as u64).min()
    };
    let smallest = marks.iter().filter_map(size).min();
    let there = marks.iter().filter(|mark| smallest.is_some() && size(mark) == smallest);
    let declarations: Vec<_> = there.filter_map(|mark| mark.declaration.clone()).collect();
    Some(HarmKind::Repainted.in_view(view).by(&[&declarations]))
}

/// Where a text, control or picture has kept its size, and yet looks different in its new place.
fn spoiled_in_moving(
    pair: &Pair,
    (then, now): (&Picture, &Picture),
    masks: &[Area],
) -> Option<Area> {
    let sides = &pair.documents[0];
    let shown = sides
        .nodes()
        .filter(|(_, _, old, _)| old.is_content() && old.has(Fact::Shown) && !old.area.is_empty());
    let mut spoiled = shown.filter(|(at, _, old, new)| {
        let offset = (new.area.left - old.area.left, new.area.top - old.area.top);
        // Letters at a fraction of a pixel are drawn differently.
        let is_whole = |shift: f32| (shift - shift.round()).abs() < 0.01;
        is_whole(offset.0)
            && is_whole(offset.1)
            && (old.area.size() - new.area.size()).abs() < 1.0
            && !sides.allows(|own| own.holds(&sides.old, *at))
            && !masks.iter().any(|mask| mask.meets(old.area))
            && then.changed_share(old.area, now, offset, TOLERANCE) > STRAY_SHARE
    });
    spoiled.next().map(|(_, _, old, _)| old.area)
}

/// Between two renderings of one tree: the boxes in which pixels differ, besides those that are `known`.
pub fn restless_areas(pair: &Pair, known: &[Area]) -> Option<Vec<Area>> {
    let (mut then, mut now, mut found) = (pair.old.picture()?, pair.new.picture()?, Vec::new());
    let mut waiting = masks(pair, known)?;
    while found.len() < MOST_RESTLESS_AREAS {
        for area in waiting.drain(..) {
            then.blank(area);
            now.blank(area);
        }
        let Some(point) = then.differences(&now, TOLERANCE).nth(STRAY_PIXELS) else { break };
        let boxes =
            pair.documents[0].old.nodes.iter().map(|own| own.area).filter(|area| area.holds(point));
        let Some(smallest) = boxes.min_by(|a, b| a.size().total_cmp(&b.size())) else { break };
        found.push(smallest);
        waiting.push(smallest.grown(OVERHANG, OVERHANG));
    }
    Some(found)
}
