//! Deleting and hiding are not fixing: views, items, texts, controls and images stay.

use super::comparison::{Comparison, Pair, pair_up};
use super::harm::{Harm, HarmKind};
use crate::assessment::Assessment;
use crate::model::{Area, View};
use crate::observation::{Content, Item, Observation, Visible};
use crate::repair::Redraws;
use std::collections::HashSet;
use std::sync::Arc;

/// In CSS pixels.
const NEAR: f32 = 8.0;

pub fn views_are_measured(comparison: &Comparison) -> Vec<Harm> {
    let harms = comparison.views().filter_map(|(old, new)| {
        let failure = |new: &Observation| new.failure.clone().map(HarmKind::NotMeasured);
        Some(new.map_or(Some(HarmKind::ViewGone), failure)?.in_view(&old.view))
    });
    harms.collect()
}

pub fn items_stay(comparison: &Comparison) -> Vec<Harm> {
    let harms = comparison.renewed().flat_map(|(old, new)| {
        vanished(old, new).map(|item| HarmKind::ItemVanished(item.id.clone()).in_view(&old.view))
    });
    harms.collect()
}

pub fn nothing_is_lost(pair: &Pair) -> Vec<Harm> {
    let (sides, now) = (&pair.documents[0], &pair.new.page.content);
    let rewording = sides.footprints.iter().filter(|own| own.redraws(Redraws::Words));
    let reworded: Vec<_> =
        rewording.flat_map(|own| own.targets()).map(|&at| sides.old.nodes[at].area).collect();
    let is_inside = |Content { what, x, y }: &Content, area: Area| {
        what.is_text
            && !what.is_decorative
            && area.grown(NEAR, NEAR).holds((*x as usize, *y as usize))
    };
    let lost = missing(pair.old, now).filter(|lost| {
        let has_successor = reworded
            .iter()
            .any(|&area| is_inside(lost, area) && now.iter().any(|own| is_inside(own, area)));
        let announced = Visible { is_decorative: false, ..lost.what.clone() };
        let is_announced = lost.what.is_decorative && now.iter().any(|own| own.what == announced);
        !has_successor && !is_announced
    });
    let harm = |Content { what, x, y }: &Content| {
        let area = Some(Area { left: *x, top: *y, right: *x, bottom: *y });
        Harm { area, ..HarmKind::Lost(what.clone()).in_view(&pair.old.view) }
    };
    lost.map(harm).collect()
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
