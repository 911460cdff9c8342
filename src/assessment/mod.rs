//! The faults of one tree, each tied to its cause, and the findings that they group into.

mod fault;
mod rulebook;
mod variables;

pub use fault::{Fault, KnownBy};
pub use rulebook::{Rulebook, Standing};
pub use variables::Variables;

use crate::model::text::shorten;
use crate::model::{Coverage, Family, Finding, Occurrence, PageResult, Verdict, View};
use crate::observation::{Observation, Text};
use crate::source::{Mentions, Said, Templates, Tree};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

/// A tree, and what it measured.
#[derive(Clone, Debug)]
pub struct MeasuredTree {
    pub tree: Tree,
    pub assessment: Assessment,
}

#[derive(Clone, Debug)]
pub struct Assessment {
    pub observations: Vec<Arc<Observation>>,
    /// Of pages outside the review, which an edit must not harm. Their faults are waived.
    pub guards: Vec<Arc<Observation>>,
    pub faults: Vec<Fault>,
    pub rulebook: Arc<Rulebook>,
    pub variables: Arc<Variables>,
    /// The colours of the project's Tailwind, by name.
    pub theme: Arc<BTreeMap<String, crate::model::Rgba>>,
    pub mentions: Arc<Mentions>,
    /// The sources that its build read. A view that was taken over from another tree has that one's.
    pub built_from: Option<Arc<Templates>>,
    pub coverage: Arc<Coverage>,
    pub used_waivers: HashSet<usize>,
}

impl Assessment {
    pub fn observation(&self, view: &View) -> Option<&Observation> {
        self.with_guards().find(|own| own.view == *view).map(Arc::as_ref)
    }

    pub fn with_guards(&self) -> impl Iterator<Item = &Arc<Observation>> + Clone {
        self.observations.iter().chain(&self.guards)
    }

    pub fn templates(&self) -> Option<&Templates> {
        self.built_from.as_deref()
    }

    /// What the project's scripts say that may run in a view.
    pub fn scripts_of(&self, observation: &Observation) -> Vec<&Said> {
        let is_generated = observation.is_generated();
        self.mentions.of_files(|file| is_generated || observation.loads(file))
    }

    pub fn waive(&mut self, is_waived: impl Fn(&str) -> bool) {
        for fault in &mut self.faults {
            fault.waived = is_waived(&fault.finding)
                || fault.former_ids.iter().any(|own| is_waived(own))
                || self.guards.iter().any(|own| Arc::ptr_eq(own, &fault.observation));
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.observations.iter().flat_map(|observation| {
            observation.page.texts.iter().filter(|text| !self.spares(observation, text))
        })
    }

    /// All that a change of colour has to suit: under every variant, and outside the review.
    pub fn all_texts(&self) -> impl Iterator<Item = &Text> {
        self.with_guards().flat_map(|observation| {
            observation.all_texts().filter(|text| !self.spares(observation, text))
        })
    }

    /// Whether the text's contrast is waived.
    pub fn spares(&self, observation: &Observation, text: &Text) -> bool {
        !self
            .rulebook
            .waivers_of("color-contrast", observation.view.page(), &text.spared_by)
            .is_empty()
    }

    /// A sentence for each waiver that excused nothing.
    pub fn unused_waivers(&self) -> Vec<String> {
        let saw_all = self.observations.iter().all(|observation| observation.failure.is_none());
        let unused = self
            .rulebook
            .waivers_in_force()
            .filter(|(index, _)| saw_all && !self.used_waivers.contains(index));
        let sentence = |(index, waiver): (usize, &crate::config::Waiver)| {
            let scope: Vec<_> = [&waiver.rule]
                .into_iter()
                .chain(&waiver.selector)
                .chain(&waiver.page)
                .map(String::as_str)
                .collect();
            format!(
                "Waiver {} under `ignore` ({}) is unused on the pages reviewed.",
                index + 1,
                scope.join(", ")
            )
        };
        unused.map(sentence).collect()
    }

    /// A page is measured only if all of its views are.
    pub fn pages(&self) -> Vec<PageResult> {
        let mut places = std::collections::HashMap::new();
        let mut by_page: Vec<Vec<_>> = Vec::new();
        for observation in &self.observations {
            let place = *places
                .entry((observation.view.is_check(), observation.view.page()))
                .or_insert(by_page.len());
            by_page.resize_with(by_page.len().max(place + 1), Vec::new);
            by_page[place].push(observation);
        }
        let result = |views: Vec<&Arc<Observation>>| {
            let reason = views.iter().find_map(|view| view.failure.clone());
            PageResult {
                is_check: views[0].view.is_check(),
                path: views[0].view.page().clone(),
                measured: reason.is_none(),
                found_by: None,
                reason,
            }
        };
        by_page.into_iter().map(result).collect()
    }

    /// Each finding's faults, by its id.
    pub fn groups(&self) -> BTreeMap<&str, Vec<&Fault>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for fault in self.faults.iter().filter(|fault| !fault.waived) {
            groups.entry(fault.finding.as_str()).or_default().push(fault);
        }
        groups
    }

    /// The gravest and widest first.
    pub fn findings(&self) -> Vec<Finding> {
        let groups = self.groups();
        let mut findings: Vec<_> = groups.values().map(|group| self.finding(group)).collect();
        Finding::sort(&mut findings);
        findings
    }

    pub fn finding(&self, faults: &[&Fault]) -> Finding {
        let urgency = |fault: &Fault| (!fault.new, fault.sighting.measured.unwrap_or(0.0));
        let by_urgency = |a: &&&Fault, b: &&&Fault| {
            let (a, b) = (urgency(a), urgency(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        };
        let worst = faults.iter().min_by(by_urgency).expect("a finding has faults");
        let sighting = &worst.sighting;
        let rule = self.rulebook.standing(&sighting.rule);
        let help = rule.map_or("", |rule| &rule.help);
        let (help, detail) = (help.to_owned(), shorten(&sighting.detail, 300));
        let (message, why) = match &sighting.item {
            Some(_) if sighting.undecided => {
                (detail, "Its check could not tell; measure it by hand.".into())
            }
            None if Family::of(&sighting.rule) == Family::Axe => (help, detail),
            _ => (detail, help),
        };
        // What is there at rest is not told again for each state.
        let mut told = HashSet::new();
        let is_news = |fault: &&&Fault| {
            let (view, element) = (fault.view(), &fault.sighting.element);
            let same = (view.rest(), fault.new, element.identity());
            told.insert(same) || fault.is_at_rest()
        };
        let occurrence = |fault: &&Fault| Occurrence {
            view: fault.way(),
            selector: fault.sighting.element.selector.clone(),
            location: fault.sighting.element.location(),
            new: fault.new,
        };
        Finding {
            id: worst.finding.clone(),
            former_ids: BTreeSet::from_iter(faults.iter().flat_map(|own| &own.former_ids))
                .into_iter()
                .cloned()
                .collect(),
            rule: sighting.rule.clone(),
            result: worst.result,
            severity: sighting
                .severity
                .or(rule.map(|rule| rule.severity))
                .unwrap_or(crate::model::Severity::Moderate),
            message: sighting.message.clone().unwrap_or(message),
            measured: sighting.measured,
            required: sighting.required,
            new: worst.new,
            auto_fixable: false,
            location: worst.cause.clone(),
            occurrences: faults.iter().filter(is_news).map(occurrence).collect(),
            why: (worst.result != Verdict::Fail && !why.is_empty()).then_some(why),
            help_url: sighting
                .item
                .as_ref()
                .map_or(rule.and_then(|rule| rule.help_url.clone()), |item| item.help_url.clone()),
            excerpt: None,
        }
    }
}
