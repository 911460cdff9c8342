//! Chooses the fixes to try next, and says why the other failures are left.

use super::session::{Fate, Try};
use crate::assessment::{Fault, MeasuredTree};
use crate::config::{Config, Fixes};
use crate::model::{Finding, Patch, Verdict};
use crate::observation::Remedy;
use crate::proof::{Guard, Objection, limits};
use crate::repair::{Proposal, Proposer, Situation};
use std::collections::{BTreeMap, HashMap};

/// Which failures the loop takes on.
#[derive(Debug, Default)]
pub struct Scope {
    /// Those that the base has too.
    pub old_too: bool,
    /// Findings to leave alone, by id, each with the reason.
    pub held: HashMap<String, String>,
    /// A reason to leave every finding alone.
    pub all_held: Option<String>,
    /// Only fixes that need no review.
    pub safe_only: bool,
    pub only_rule: Option<String>,
}

impl Scope {
    pub fn of(config: &Config) -> Self {
        Self { safe_only: config.fixes == Fixes::Safe, ..Self::default() }
    }

    pub(super) fn takes(&self, fault: &Fault) -> bool {
        fault.is_to_be_fixed
            && (fault.new || self.old_too)
            && self.only_rule.as_ref().is_none_or(|own| *own == fault.sighting.rule)
    }
}

pub struct Plan {
    /// Independent of each other, so that they can be proved together.
    pub batch: Vec<Proposal>,
    /// The findings that no rule mends, and that a simulation or the implementer may.
    pub referred: Vec<String>,
    /// By finding: `None` where a fix is yet to be tried, else why a person is needed.
    fates: HashMap<String, Option<String>>,
    /// By finding, those that wait for the next iteration too.
    proposed: HashMap<String, (String, Patch)>,
}

impl Plan {
    pub fn new(
        state: &MeasuredTree,
        guard: &Guard,
        proposer: &dyn Proposer,
        scope: &Scope,
        tried: &BTreeMap<String, Vec<Try>>,
        has_implementer: bool,
    ) -> Self {
        let may_edit = |file: &str| guard.objection(&state.tree, file).is_none();
        let not_allowed = |own: Objection| format!("The fix is not allowed: {}.", own.why);
        let propose = |faults: &[&Fault], held: Option<&String>, tries: &[Try]| {
            let ended = |fate| {
                tries
                    .iter()
                    .flat_map(|tried| &tried.failure)
                    .filter(|failure| failure.kind == fate)
                    .count()
            };
            let situation = Situation {
                tree: &state.tree,
                assessment: &state.assessment,
                may_edit: &may_edit,
                fell_short: ended(Fate::Ineffective) > 0,
                rejections: ended(Fate::Harmful),
            };
            // What would have broken says more than that there is no other way.
            let harmful = tries.iter().rfind(|own| {
                own.subject.is_none()
                    && own.failure.as_ref().is_some_and(|own| own.kind == Fate::Harmful)
            });
            let mut fix = proposer
                .propose(faults, &situation)
                .map_err(|why| harmful.map_or(why, Try::explain))?;
            fix.needs_review |= !limits::passed(&state.assessment, &fix.patch).is_empty();
            if let Some(reason) = held {
                return Err(reason.clone());
            }
            if scope.safe_only && fix.needs_review {
                let what = fix.description;
                return Err(format!(
                    "Only safe fixes are made, and this one needs review: {what}."
                ));
            }
            if let Some(same) = tries.iter().find(|tried| tried.description == fix.description) {
                return Err(same.explain());
            }
            guard.check(state, &fix.patch).map_err(not_allowed)?;
            Ok(Proposal::new(faults, fix))
        };
        let (mut proposals, mut fates, mut referred) = (Vec::new(), HashMap::new(), Vec::new());
        for (id, mut faults) in state.assessment.groups() {
            faults.retain(|fault| scope.takes(fault));
            let Some(first) = faults.first() else { continue };
            let former = faults.iter().flat_map(|own| &own.former_ids).map(String::as_str);
            let held = [id]
                .into_iter()
                .chain(former)
                .find_map(|own| scope.held.get(own))
                .or(scope.all_held.as_ref());
            let tries = tried.get(id).map_or(&[][..], Vec::as_slice);
            let fate = if let Some(Remedy::Number(field)) = first.remedy() {
                let objection = guard.objection(&state.tree, &field.file).map(not_allowed);
                let same = tries.last().filter(|tried| {
                    tried.is_final || tried.subject == Some(state.tree.state_hash())
                });
                let fate = held.cloned().or(objection).or(same.map(Try::explain));
                referred.extend(fate.is_none().then(|| id.to_owned()));
                fate
            } else {
                let fate = propose(&faults, held, tries).map(|own| proposals.push(own)).err();
                let is_open = first.result == Verdict::Fail
                    && held.is_none()
                    && !scope.safe_only
                    && !matches!(first.remedy(), Some(Remedy::ByHand(_)));
                let may_ask = has_implementer && tries.iter().all(|tried| !tried.is_final);
                referred.extend((fate.is_some() && is_open && may_ask).then(|| id.to_owned()));
                let asked = tries.iter().rfind(|tried| tried.subject.is_some());
                fate.map(|why| asked.map_or(why.clone(), |own| format!("{why} {}", own.explain())))
            };
            fates.insert(id.to_owned(), fate);
        }
        let entry = |Proposal { finding, fix, .. }: &Proposal| {
            (finding.clone(), (fix.description.clone(), fix.patch.clone()))
        };
        let proposed = proposals.iter().map(entry).collect();
        Self { batch: independent(proposals, state), referred, fates, proposed }
    }

    pub fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.referred.is_empty()
    }

    pub fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.proposed.values().map(|(_, patch)| patch)
    }

    /// What the loop would edit; `None` where that is not known beforehand.
    pub fn files(&self) -> Option<Vec<String>> {
        let files = self.proposed.values().flat_map(|(_, patch)| patch.files());
        self.referred.is_empty().then(|| files.collect())
    }

    pub fn findings(&self, state: &MeasuredTree) -> Vec<Finding> {
        let mut findings = state.assessment.findings();
        for finding in &mut findings {
            let excerpt = |at| super::excerpt::of(&state.tree, at, self.proposed.get(&finding.id));
            finding.excerpt = finding.location.as_ref().and_then(excerpt);
            if let Some(fate) = self.fates.get(&finding.id) {
                finding.auto_fixable = fate.is_none();
                finding.why.clone_from(fate);
            }
        }
        findings
    }
}

/// The others wait for the next iteration, and are proposed anew on its tree.
fn independent(mut proposals: Vec<Proposal>, state: &MeasuredTree) -> Vec<Proposal> {
    // A colour at rest takes its hover and focus along, and keeps them apart from itself.
    let unposed = state.assessment.faults.iter().filter(|fault| fault.sighting.pose.is_none());
    let unposed: std::collections::HashSet<_> = unposed.map(|fault| &fault.finding).collect();
    proposals.sort_by_cached_key(|proposal| {
        let fix = &proposal.fix;
        let start = fix.patch.0.last().map(|edit| (edit.file.clone(), edit.range.start));
        (
            !unposed.contains(&proposal.finding),
            !fix.relies_on.is_empty(),
            fix.subject.clone(),
            start,
        )
    });
    let mut batch: Vec<Proposal> = Vec::new();
    for proposal in proposals {
        let fix = &proposal.fix;
        let depends = |other: &Proposal| {
            other.fix.patch.collides_with(&fix.patch)
                || other.fix.recolors.iter().any(|changed| fix.relies_on.contains(changed))
                || (!unposed.contains(&proposal.finding)
                    && other.fix.recolors.iter().any(|own| fix.recolors.contains(own)))
        };
        if !batch.iter().any(depends) {
            batch.push(proposal);
        }
    }
    batch
}
