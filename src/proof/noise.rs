//! What differs between two renderings of one tree. It excuses the same difference in the same place, and no other.

use super::comparison::Pair;
use super::harm::{Aspect, Harm, HarmKind, Spot};
use crate::model::{Area, View};
use crate::observation::Fact;
use std::collections::{HashMap, HashSet};

/// With fewer, it is one thing that moves by itself.
const FEWEST_DISPLACED: usize = 5;

#[derive(Default)]
pub struct Noise {
    pub(super) views: HashMap<View, Restless>,
    /// What an element does by itself at rest it does in each state too, and that need not be learnt again.
    elements: HashSet<(String, Aspect)>,
}

impl Noise {
    pub(super) fn excuses(&self, harm: &Harm) -> bool {
        self.views.get(&harm.view).is_some_and(|own| own.excuses(harm))
            || element_of(harm).is_some_and(|own| self.elements.contains(&own))
    }

    pub(super) fn absorb(&mut self, pair: &Pair, harms: Vec<Harm>) {
        self.elements.extend(harms.iter().filter_map(element_of));
        self.views.entry(pair.old.view.clone()).or_default().absorb(pair, harms);
    }
}

/// Only for what moves nothing, as an area has to be learnt in each view.
fn element_of(harm: &Harm) -> Option<(String, Aspect)> {
    let (_, aspect) = key(harm).filter(|(_, own)| {
        matches!(own, Aspect::Attribute(_) | Aspect::Operation | Aspect::Fact(Fact::Value, _))
    })?;
    Some((harm.stamp.clone()?, aspect))
}

#[derive(Default)]
pub struct Restless {
    changes: HashSet<(Spot, Aspect)>,
    /// Those that have no place, such as a script error.
    others: HashSet<HarmKind>,
    /// Where content comes and goes.
    contents: Vec<Area>,
    /// Where things look different or lie elsewhere.
    pub(super) areas: Vec<Area>,
    /// It is a state whose steps leave things in other places each time, as when a panel scrolls under the pointer.
    pub(super) is_unsteady: bool,
}

/// One that changes by itself does so either way.
fn key(harm: &Harm) -> Option<(Spot, Aspect)> {
    let aspect = match harm.aspect()? {
        Aspect::Number => Aspect::Words,
        Aspect::Fact(fact, _) => Aspect::Fact(*fact, true),
        Aspect::Lookup(selector, _) => Aspect::Lookup(selector.clone(), true),
        other => other.clone(),
    };
    Some((harm.spot?, aspect))
}

/// Whether it could come of where things lie alone.
fn hangs_on_places(harm: &Harm) -> bool {
    match (&harm.kind, harm.aspect()) {
        (HarmKind::NewFault { rule, .. }, _) => {
            ["keyboard/invisible-focus", "layout/", "target-size"]
                .iter()
                .any(|own| rule.starts_with(own))
        }
        (HarmKind::Lost(_), _) => true,
        (_, aspect) => matches!(aspect, Some(Aspect::Place | Aspect::Fact(Fact::Pointer, _))),
    }
}

impl Restless {
    pub(super) fn has_no_fixed_height(&self) -> bool {
        self.others.contains(&HarmKind::Resized)
    }

    pub(super) fn excuses(&self, harm: &Harm) -> bool {
        let lies_in = |areas: &[Area]| {
            harm.area.is_some_and(|own| areas.iter().any(|area| area.grown(2.0, 2.0).encloses(own)))
        };
        match (&harm.kind, key(harm)) {
            _ if self.is_unsteady && hangs_on_places(harm) => true,
            (_, Some(key)) if self.changes.contains(&key) => true,
            (_, Some((_, Aspect::Place))) => lies_in(&self.areas),
            (
                _,
                Some((
                    _,
                    Aspect::Words
                    | Aspect::Gone
                    | Aspect::Added
                    | Aspect::Fact(Fact::Shown | Fact::Speech, _),
                )),
            ) => lies_in(&self.contents),
            (_, Some(_)) => false,
            (HarmKind::Lost(_), _) => lies_in(&self.contents),
            (kind, _) => {
                self.others.contains(kind) && (harm.area.is_none() || lies_in(&self.areas))
            }
        }
    }

    /// `harms` are what a second rendering seemed to have, apart from its picture.
    fn absorb(&mut self, pair: &Pair, harms: Vec<Harm>) {
        let sides = &pair.documents[0];
        let moved = harms.iter().filter(|own| own.aspect() == Some(&Aspect::Place)).count();
        self.is_unsteady |= pair.old.view.state().is_some() && moved >= FEWEST_DISPLACED;
        for harm in harms {
            match key(&harm) {
                Some(((frame, node), aspect)) => {
                    let is_content = matches!(
                        aspect,
                        Aspect::Words | Aspect::Gone | Aspect::Fact(Fact::Shown, _)
                    );
                    let is_seen = is_content
                        || matches!(
                            aspect,
                            Aspect::Place | Aspect::Color | Aspect::Background | Aspect::Style(_)
                        );
                    if let Some(area) = harm.area.filter(|area| is_seen && !area.is_empty()) {
                        // Words of another length move the rest of their line.
                        let line = sides
                            .old
                            .lineage(node)
                            .find(|&at| aspect != Aspect::Words || !sides.old.nodes[at].is_inline);
                        let again = sides.alignment.later[node].map(|at| sides.new.nodes[at].area);
                        self.areas.extend(
                            line.map(|at| sides.old.nodes[at].area).into_iter().chain(again),
                        );
                        self.contents.extend(is_content.then_some(area));
                    }
                    self.changes.insert(((frame, node), aspect));
                }
                None if matches!(harm.kind, HarmKind::NewFault { .. } | HarmKind::Trouble(_)) => {
                    self.areas.extend(harm.area);
                    self.others.insert(harm.kind);
                }
                None => {}
            }
        }
        if pair
            .old
            .picture()
            .zip(pair.new.picture())
            .is_some_and(|(then, now)| !then.has_size_of(&now))
        {
            self.others.insert(HarmKind::Resized);
        }
        self.areas.extend(super::pixels::restless_areas(pair, &self.areas).unwrap_or_default());
    }

    pub(super) fn extent(&self) -> usize {
        self.changes.len() + self.others.len() + self.areas.len()
    }
}
