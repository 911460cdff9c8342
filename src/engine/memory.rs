//! What a long-lived process keeps from one review to the next.

use crate::model::{Environment, View};
use crate::observation::{Extent, Observation};
use crate::scenario::Lead;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Of one view: the base's, and those of the last two edits.
const VERSIONS: usize = 3;
const MOST_VIEWS: usize = 2000;

#[derive(Default)]
pub struct Memory {
    /// By view and by how it was visited; the one that was last of use first.
    at_rest: HashMap<(View, String), Vec<Arc<Observation>>>,
    /// The leads of searches that ran to their end.
    tried: HashSet<(Environment, String)>,
    /// The steps, by their words, that recolour what was there, or lift a cover.
    far_reaching: HashSet<String>,
}

impl Memory {
    pub fn versions(&self, view: &View, manner: &str) -> Vec<Arc<Observation>> {
        self.at_rest.get(&(view.clone(), manner.into())).cloned().unwrap_or_default()
    }

    pub fn keep(&mut self, observation: &Arc<Observation>, manner: &str) {
        if observation.failure.is_none() && self.at_rest.len() < MOST_VIEWS {
            let versions =
                self.at_rest.entry((observation.view.clone(), manner.into())).or_default();
            versions.retain(|own| !Arc::ptr_eq(own, observation));
            versions.insert(0, observation.clone());
            versions.truncate(VERSIONS);
        }
    }

    pub fn note_search(&mut self, tried: Vec<(Environment, String)>, states: &[Arc<Observation>]) {
        self.tried.extend(tried);
        let arrivals = states.iter().flat_map(|own| &own.arrival);
        let steps = arrivals
            .filter(|own| own.change.extent != Extent::Part || own.change.recolors)
            .flat_map(|own| &own.steps);
        self.far_reaching.extend(steps.map(|own| own.words.clone()));
    }

    /// Whether a control is known to leave the rest of its page as it is.
    pub fn is_contained(&self, environment: &Environment, lead: &Lead) -> bool {
        self.tried.contains(&(environment.clone(), lead.id.clone()))
            && lead
                .steps
                .iter()
                .chain(&lead.by_key)
                .all(|own| !self.far_reaching.contains(&own.words))
    }
}
