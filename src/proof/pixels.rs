//! A page's picture is the same outside what the fixes meant to change.

use super::comparison::Comparison;
use super::{Harm, HarmKind};
use crate::model::Area;
use crate::observation::{Mark, MarkKind, Observation};
use crate::repair::Redraws;

/// Of 255, in any channel. Less is not seen, and is what blending and image decoding vary by.
const TOLERANCE: u8 = 24;
const STRAY_PIXELS: usize = 24;
/// In CSS pixels: letters overhang their boxes, and a control's ring or padding lies around it.
const OVERHANG: f32 = 4.0;
const SURROUNDINGS: f32 = 14.0;

pub fn the_rest_stay(comparison: &Comparison) -> Vec<Harm> {
    let pairs = comparison.pairs().filter(|(old, _)| !comparison.may_reflow(&old.view));
    pairs.filter_map(|(old, new)| harm(comparison, old, new)).collect()
}

fn areas(marks: &[Mark], holds: impl Fn(&Mark) -> bool) -> impl Iterator<Item = &Area> {
    marks.iter().filter(move |mark| holds(mark)).flat_map(|mark| &mark.areas)
}

fn harm(comparison: &Comparison, old: &Observation, new: &Observation) -> Option<Harm> {
    let (mut then, mut now, footprint) = (old.picture()?, new.picture()?, comparison.footprint);
    let (old_marks, marks) = (&old.photo.as_ref()?.marks, &new.photo.as_ref()?.marks);
    let grown =
        areas(marks, |mark| mark.kind == MarkKind::Grown && footprint.redraws(Redraws::Layout));
    let pushed_from = grown.map(|area| area.top - SURROUNDINGS).min_by(f32::total_cmp);
    if pushed_from.is_none() && !then.has_size_of(&now) {
        return Some(HarmKind::Resized.in_view(&old.view));
    }
    let pushed = pushed_from.map(|top| Area { left: 0.0, top, right: f32::MAX, bottom: f32::MAX });
    let is_restless = |mark: &Mark| mark.kind == MarkKind::Restless;
    let is_meant = |mark: &Mark| match &mark.declaration {
        Some(declaration) => footprint.recolors(declaration),
        None => {
            is_restless(mark) || (mark.kind == MarkKind::Link && footprint.redraws(Redraws::Links))
        }
    };
    let marked = areas(old_marks, is_meant).chain(areas(marks, is_restless));
    let redrawn = comparison
        .target_areas(old, &[Redraws::Targets])
        .into_iter()
        .map(|area| area.grown(SURROUNDINGS, SURROUNDINGS));
    for area in marked.map(|area| area.grown(OVERHANG, OVERHANG)).chain(redrawn).chain(pushed) {
        then.blank(area);
        now.blank(area);
    }
    let point = then.differences(&now, TOLERANCE).nth(STRAY_PIXELS)?;
    tracing::debug!("{:?} differs at {point:?}", old.view);
    // The smallest thing painted there is the likeliest to be what changed.
    let size = |mark: &Mark| {
        let around = mark.areas.iter().filter(|area| area.holds(point));
        around.map(|area| ((area.right - area.left) * (area.bottom - area.top)) as u64).min()
    };
    let smallest = marks.iter().filter_map(size).min();
    let there = marks.iter().filter(|mark| smallest.is_some() && size(mark) == smallest);
    let declarations: Vec<_> = there.filter_map(|mark| mark.declaration.clone()).collect();
    Some(HarmKind::Repainted.in_view(&old.view).by(&[&declarations]))
}
