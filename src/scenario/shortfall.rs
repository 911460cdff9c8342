//! What a search for states did not get to see, and how that is told.

use super::leads::{Lead, Tried};
use crate::model::text::{count, some_of};
use crate::model::{Coverage, Gap, Step, View};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Shortfall {
    cut_short: BTreeSet<String>,
    untried: BTreeSet<Vec<String>>,
    writers: BTreeSet<String>,
    failures: BTreeSet<String>,
}

impl Shortfall {
    /// For a lead that there was no room or time for.
    pub fn leave(&mut self, view: &View, way: &[Step], lead: &Lead) {
        self.cut_short.insert(view.page().clone());
        let words = |last| way.iter().chain([last]).map(|step| step.words.clone()).collect();
        self.untried.extend(lead.steps.iter().chain(&lead.by_key).map(words));
    }

    pub fn note(&mut self, view: &View, lead: &Lead, tried: &Tried) {
        let told = format!("{} on {}", lead.steps[0].words, view.page());
        match tried {
            Tried::Writes => drop(self.writers.insert(told)),
            Tried::Failed(why) => drop(self.failures.insert(format!("{told} ({why})"))),
            _ => {}
        }
    }

    /// With no `most_states`, it was the time that ended the search.
    pub fn tell(self, most_states: Option<usize>, coverage: &mut Coverage) {
        let listed = |all: BTreeSet<String>, most| some_of(&Vec::from_iter(all), most);
        if !self.cut_short.is_empty() {
            let (limit, key) = match most_states {
                None => ("its share of the time budget".into(), "budget.minutes"),
                Some(most) => (format!("its limit of {}", count(most, "state")), "site.max_states"),
            };
            let pages = listed(self.cut_short, 5);
            let message = format!("The search for states was cut short at {limit} on {pages}");
            let why = format!("Raise `{key}`, or add a scenario for what matters there.");
            coverage.gaps.push(Gap::CutShort.finding("", message, why, None));
        }
        if !self.failures.is_empty() {
            let message = format!("What these lead to was not seen: {}", listed(self.failures, 3));
            let why = "Try them yourself, or add a scenario.";
            coverage.gaps.push(Gap::Unreached.finding("", message, why.into(), None));
        }
        if !self.writers.is_empty() {
            coverage.notes.push(format!(
                "These write to a server, so they were stopped and what follows them was not reviewed: {}. A scenario may write.",
                listed(self.writers, 5)
            ));
        }
        coverage.untried = self.untried;
    }
}
