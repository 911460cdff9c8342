//! What the search of a head tells the search of its base, which is only there to be compared with it.

use crate::assessment::Assessment;
use crate::model::View;
use crate::observation::Observation;
use crate::scenario::{Lead, Tour};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

pub struct Guide {
    views: HashMap<View, Arc<Observation>>,
    faulty: HashSet<View>,
    untried: BTreeSet<Vec<String>>,
    /// Where the head was searched on some pages only.
    pub(super) searched: Option<BTreeSet<String>>,
}

impl Guide {
    pub fn of(head: &Assessment) -> Self {
        Self {
            views: head.observations.iter().map(|own| (own.view.clone(), own.clone())).collect(),
            faulty: head.faults.iter().map(|fault| fault.view().clone()).collect(),
            untried: head.coverage.untried.clone(),
            searched: head.coverage.searched.clone(),
        }
    }

    pub(super) fn counterpart(&self, view: &View) -> Option<&Arc<Observation>> {
        self.views.get(view)
    }

    pub(super) fn left_untried(&self, tour: &Tour, lead: &Lead) -> bool {
        self.untried.contains(&tour.words_to(lead))
    }

    /// The head's state has no fault that could be old, and shows no file from which a control could be gone.
    pub(super) fn stands_for_base(
        &self,
        (from, state): (&Observation, &Observation),
        changed: &BTreeSet<String>,
    ) -> bool {
        let before: HashSet<_> = from.outlook.shown.iter().collect();
        let risen = state.outlook.shown.iter().filter(|stamp| !before.contains(stamp));
        let files: BTreeSet<_> =
            risen.filter_map(|stamp| state.tag(stamp)?.document.source.clone()).collect();
        !self.faulty.contains(&state.view) && !files.is_empty() && files.is_disjoint(changed)
    }
}
