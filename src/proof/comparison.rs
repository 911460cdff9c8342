//! What every invariant is given: two trees' observations, and what the edits between them mean to change.

use crate::assessment::{Assessment, Fault};
use crate::model::{Area, View};
use crate::observation::Observation;
use crate::repair::{Proposal, Redraws};
use crate::source::DeclarationRef;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// What some proposals, together, mean to look different.
#[derive(Clone, Copy)]
pub struct Footprint<'a>(pub &'a [&'a Proposal]);

impl Footprint<'_> {
    pub(super) fn recolors(self, declaration: &DeclarationRef) -> bool {
        self.0.iter().any(|proposal| proposal.fix.recolors.contains(declaration))
    }

    pub(super) fn redraws(self, kind: Redraws) -> bool {
        self.0.iter().any(|proposal| proposal.fix.redraws == kind)
    }
}

pub struct Comparison<'a> {
    pub before: &'a Assessment,
    pub after: &'a Assessment,
    /// The indexes of the faults that only `after` has.
    pub arisen: Vec<usize>,
    pub footprint: Footprint<'a>,
}

impl<'a> Comparison<'a> {
    /// Each view that was measured before, and what it is now.
    pub fn views(&self) -> impl Iterator<Item = (&'a Observation, Option<&'a Observation>)> {
        let later: HashMap<_, _> =
            self.after.observations.iter().map(|own| (&own.view, &**own)).collect();
        let measured = self.before.observations.iter().filter(|old| old.failure.is_none());
        measured.map(move |old| (&**old, later.get(&old.view).copied()))
    }

    /// The views that were measured again.
    pub fn pairs(&self) -> impl Iterator<Item = (&'a Observation, &'a Observation)> {
        let pairs = self.views().filter_map(|(old, new)| Some((old, new?)));
        pairs.filter(|(old, new)| !std::ptr::eq(*old, *new) && new.failure.is_none())
    }

    /// The faults on a view's page whose fixes redraw in one of these ways.
    pub fn targets(&self, view: &View, kinds: &[Redraws]) -> Vec<&'a Fault> {
        let fixes = self.footprint.0.iter().filter(|own| kinds.contains(&own.fix.redraws));
        let here = self.before.faults.iter().filter(|own| own.view().page() == view.page());
        here.filter(|fault| fixes.clone().any(|own| own.targets.contains(&fault.lineage))).collect()
    }

    /// Where those lie in one view. A state also shows the faults that were judged in another.
    pub fn target_areas(&self, observation: &Observation, kinds: &[Redraws]) -> Vec<Area> {
        let (view, listed) =
            (&observation.view, observation.photo.iter().flat_map(|photo| &photo.elements));
        let area = |fault: &Fault| match fault.view() {
            own if own == view => Some(fault.sighting.element.area),
            own if own.environment == view.environment
                && own.state().or(view.state()).is_some() =>
            {
                let identity = fault.sighting.element.identity();
                listed.clone().find(|own| own.identity == identity).map(|own| own.area)
            }
            _ => None,
        };
        self.targets(view, kinds).into_iter().filter_map(area).collect()
    }

    pub fn may_reflow(&self, view: &View) -> bool {
        !self.targets(view, &[Redraws::Views, Redraws::Words]).is_empty()
    }
}

/// Pairs items with equal keys in order; an earlier item with no partner gets `None`.
pub fn pair_up<'a, T, K: Eq + Hash>(
    old: &'a [T],
    new: &'a [T],
    key: fn(&T) -> &K,
) -> Vec<(&'a T, Option<&'a T>)> {
    let mut waiting: HashMap<&K, VecDeque<&T>> = HashMap::new();
    new.iter().for_each(|item| waiting.entry(key(item)).or_default().push_back(item));
    let mut partner = |item| waiting.get_mut(key(item))?.pop_front();
    old.iter().map(|item| (item, partner(item))).collect()
}
