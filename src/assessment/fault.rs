//! One element that breaks one rule in one view.

use crate::model::text::{name_of, shorten};
use crate::model::{Location, State, Verdict, View};
use crate::observation::{Observation, Remedy, Sighting, Text};
use std::sync::Arc;

/// What tells one fault of a rule from another, in this tree and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KnownBy {
    Element,
    /// Its element is only one example of where the declaration applies.
    Declaration,
    /// The rule names many elements for one lack in the page, which is reported once.
    Page,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub observation: Arc<Observation>,
    pub sighting: Arc<Sighting>,
    pub result: Verdict,
    pub finding: String,
    /// What its finding's id was in earlier releases, which traced less.
    pub former_ids: Vec<String>,
    /// Where to change it.
    pub cause: Option<Location>,
    pub known_by: KnownBy,
    /// Failures are; of warnings, those that carry their own fix, or whose rule says so.
    pub is_to_be_fixed: bool,
    /// The same number in every tree of a run in which this fault persists.
    pub lineage: usize,
    pub new: bool,
    /// It is in no finding, but is still tracked so that it is not taken for a regression.
    pub waived: bool,
}

impl Fault {
    pub fn view(&self) -> &View {
        &self.observation.view
    }

    pub fn is_at_rest(&self) -> bool {
        self.view().state().is_none() && self.sighting.pose.is_none()
    }

    /// Its view as a person would reach it, with the pose as a last step.
    pub fn way(&self) -> View {
        let (view, element) = (self.view(), &self.sighting.element);
        let Some(verb) = self.sighting.pose.map(name_of) else { return view.clone() };
        let blank = || State { id: String::new(), name: verb.clone(), steps: Vec::new() };
        let mut state = view.state().cloned().unwrap_or_else(blank);
        state.id += &verb;
        state.steps.push(match element.text.as_str() {
            "" => format!("{verb} {}", element.selector),
            text => format!("{verb} \"{}\"", shorten(text, 40)),
        });
        view.in_state(state)
    }

    pub fn text(&self) -> Option<&Text> {
        self.observation.page.texts.get(self.sighting.text?)
    }

    /// For an outside check's item.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.sighting.item.as_ref().map(|item| &item.remedy)
    }
}
