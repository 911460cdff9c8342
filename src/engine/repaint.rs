//! Compares a page's pictures before and after, outside what the fixes meant to change.

use super::harm::{Harm, Intent, places};
use crate::model::Area;
use crate::rules::Assessment;
use crate::snapshot::{Mark, Snapshot};

/// Of 255, in any channel. Less is not seen, and is what blending and image decoding vary by.
const TOLERANCE: u8 = 24;
const STRAY_PIXELS: usize = 24;
/// In CSS pixels: letters overhang their boxes, and a control's ring or padding lies around it.
const OVERHANG: f32 = 4.0;
const SURROUNDINGS: f32 = 14.0;

pub fn harm(before: &Assessment, old: &Snapshot, new: &Snapshot, intent: &Intent) -> Option<Harm> {
    let (mut then, mut now) = (old.page.picture()?, new.page.picture()?);
    let page = &old.view.page;
    let harm = |what, suspects| Some(Harm { what, view: old.view.clone(), suspects });
    let grown = new
        .page
        .marks
        .iter()
        .filter(|mark| intent.grows_controls && mark.kind == "grown")
        .flat_map(|mark| &mark.areas);
    let pushed_from = grown.map(|area| area.top - SURROUNDINGS).min_by(f32::total_cmp);
    if pushed_from.is_none() && !then.has_size_of(&now) {
        return harm(format!("it changed the height of {page}"), Vec::new());
    }
    let pushed = pushed_from.map(|top| Area { left: 0.0, top, right: f32::MAX, bottom: f32::MAX });
    let restless = [old, new]
        .into_iter()
        .flat_map(|snapshot| &snapshot.page.marks)
        .filter(|mark| mark.kind == "restless");
    let restless = restless.flat_map(|mark| &mark.areas).map(|area| area.grown(OVERHANG, OVERHANG));
    for area in meant(before, old, intent).into_iter().chain(pushed).chain(restless) {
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
    let smallest = new.page.marks.iter().filter_map(size).min();
    let there = new.page.marks.iter().filter(|mark| smallest.is_some() && size(mark) == smallest);
    let declarations: Vec<_> = there.filter_map(|mark| mark.declaration.clone()).collect();
    harm(format!("it changed how {page} looks outside what it was meant to"), places(&declarations))
}

fn meant(before: &Assessment, old: &Snapshot, intent: &Intent) -> Vec<Area> {
    let is_meant = |mark: &&Mark| match &mark.declaration {
        Some(declaration) => intent.recolors.contains(&declaration),
        None => mark.kind == "link" && intent.underlines_links,
    };
    let painted = old.page.marks.iter().filter(is_meant).flat_map(|mark| &mark.areas);
    let redrawn = before
        .faults
        .iter()
        .filter(|fault| intent.redraws.contains(&fault.lineage) && fault.snapshot.view == old.view);
    let redrawn =
        redrawn.map(|fault| fault.problem().element.area.grown(SURROUNDINGS, SURROUNDINGS));
    painted.map(|area| area.grown(OVERHANG, OVERHANG)).chain(redrawn).collect()
}
