//! Deleting, hiding and shifting are not fixing: views, items, texts, controls and images stay.

use super::comparison::{Comparison, pair_up};
use super::{Harm, HarmKind};
use crate::assessment::Assessment;
use crate::model::{Area, View};
use crate::observation::{Content, Item, Observation, Visible};
use crate::repair::Redraws;
use std::collections::HashSet;
use std::sync::Arc;

/// In CSS pixels.
const MOVED: f32 = 8.0;
/// A few things may drift by themselves; more than this share is a changed layout.
const MOVED_SHARE: f32 = 0.05;
const PUSHED_SHARE: f32 = 0.04;

pub fn views_are_measured(comparison: &Comparison) -> Vec<Harm> {
    let harms = comparison.views().filter_map(|(old, new)| {
        let failure = |new: &Observation| new.failure.clone().map(HarmKind::NotMeasured);
        Some(new.map_or(Some(HarmKind::ViewGone), failure)?.in_view(&old.view))
    });
    harms.collect()
}

pub fn items_stay(comparison: &Comparison) -> Vec<Harm> {
    let harms = comparison.pairs().flat_map(|(old, new)| {
        vanished(old, new).map(|item| HarmKind::ItemVanished(item.id.clone()).in_view(&old.view))
    });
    harms.collect()
}

pub fn nothing_is_lost(comparison: &Comparison) -> Vec<Harm> {
    let mut harms = Vec::new();
    for (old, new) in comparison.pairs() {
        let (now, reworded) = (&new.page.content, comparison.target_areas(old, &[Redraws::Words]));
        let is_inside = |Content { what, x, y }: &Content, area: Area| {
            what.is_text
                && !what.is_decorative
                && area.grown(MOVED, MOVED).holds((*x as usize, *y as usize))
        };
        for lost in missing(old, now) {
            let has_successor = reworded
                .iter()
                .copied()
                .any(|area| is_inside(lost, area) && now.iter().any(|own| is_inside(own, area)));
            let announced = Visible { is_decorative: false, ..lost.what.clone() };
            let is_announced =
                lost.what.is_decorative && now.iter().any(|own| own.what == announced);
            if !has_successor && !is_announced {
                harms.push(HarmKind::Lost(lost.what.clone()).in_view(&old.view));
            }
        }
    }
    harms
}

pub fn nothing_moves(comparison: &Comparison) -> Vec<Harm> {
    let everything: usize =
        comparison.before.observations.iter().map(|own| own.page.content.len()).sum();
    let (mut pushed, grows) = (0, comparison.footprint.redraws(Redraws::Layout));
    let harms = comparison.pairs().filter(|(old, new)| {
        let pairs = pair_up(&old.page.content, &new.page.content, |content| &content.what);
        let moved =
            pairs.iter().filter(|(a, b)| b.is_some_and(|b| (a.x - b.x).hypot(a.y - b.y) > MOVED));
        let moved = if comparison.may_reflow(&old.view) { 0 } else { moved.count() };
        pushed += moved;
        match grows {
            // Controls that grow must push what lies below them, so that is weighed over the whole site.
            true => moved > 0 && pushed as f32 > PUSHED_SHARE * everything as f32,
            false => moved as f32 / pairs.len().max(1) as f32 > MOVED_SHARE,
        }
    });
    harms.map(|(old, _)| HarmKind::Moved.in_view(&old.view)).collect()
}

fn missing<'a>(old: &'a Observation, now: &'a [Content]) -> impl Iterator<Item = &'a Content> {
    let pairs = pair_up(&old.page.content, now, |content| &content.what).into_iter();
    pairs.filter_map(|(earlier, partner)| partner.is_none().then_some(earlier))
}

/// The measurements that a check no longer makes. A linter only lists what is wrong, so its results may go.
pub fn vanished<'a>(
    old: &'a Observation,
    new: &'a Observation,
) -> impl Iterator<Item = &'a Arc<Item>> {
    let listed: HashSet<_> = new.items.iter().map(|item| &item.id).collect();
    old.items.iter().filter(move |item| item.is_measurement && !listed.contains(&item.id))
}

/// The texts, controls and images that a later tree no longer shows.
pub fn lost<'a>(before: &'a Assessment, after: &'a Assessment) -> Vec<(&'a View, &'a Visible)> {
    let of = |old: &'a Arc<Observation>| {
        // A state whose control was reworded has another id.
        let may_be_it = |new: &&Observation| {
            old.view.state().is_some()
                && new.view.rest() == old.view.rest()
                && before.observation(&new.view).is_none()
        };
        let successors = after.observations.iter().map(Arc::as_ref).filter(may_be_it);
        let likest = || successors.min_by_key(|new| missing(old, &new.page.content).count());
        let now =
            after.observation(&old.view).or_else(likest).map_or(&[][..], |new| &new.page.content);
        missing(old, now).map(|lost| (&old.view, &lost.what))
    };
    before.observations.iter().flat_map(of).collect()
}
