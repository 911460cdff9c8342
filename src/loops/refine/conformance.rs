//! Holds a candidate against the tree that its task began with. No gate passes through a model.

use crate::agent::{Critique, Flag, FlagSeverity};
use crate::assessment::{Fault, MeasuredTree};
use crate::model::{Family, Verdict, View};
use crate::observation::{Observation, Visible};
use crate::proof::{lost, matching};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

const ACCEPTED: f64 = 0.85;
const GREATEST_MISMATCH: f64 = 0.6;
/// Of 255, in any channel.
const TOLERANCE: u8 = 24;
/// With more, not even a perfect fit could be accepted.
const MOST_DRIFT: usize = 5;
const MOST_LISTED: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConformanceResult {
    pub score: f64,
    pub passed: bool,
    pub persona_fit: PersonaFit,
    pub flags: Vec<Flag>,
    pub gates: Gates,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visual_diff: Option<VisualDiff>,
    pub source: Source,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PersonaFit {
    pub score: f64,
    pub notes: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Gates {
    pub dark_pattern: Gate,
    pub a11y: Gate,
    pub token_fidelity: Gate,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Gate {
    pub passed: bool,
    pub findings: Vec<Flag>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct VisualDiff {
    pub mismatch: f64,
    pub changed_pixels: usize,
    pub total_pixels: usize,
    pub regression: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Local,
    DesignMcp,
}

/// Flags of ours that, like a gate, keep a candidate off the branch.
const BARRING: [&str; 5] =
    ["content-lost", "visual-regression", "not-measured", "verify", "behaviour-broken"];

pub fn error(code: &str, message: String) -> Flag {
    Flag { code: code.into(), message, selector: None, severity: FlagSeverity::Error }
}

impl ConformanceResult {
    /// Scored zero until [`Self::conclude`]. `may_remove` is for a task that asks to take something away.
    pub fn measure(
        baseline: &MeasuredTree,
        candidate: &mut MeasuredTree,
        may_remove: bool,
    ) -> Self {
        let arisen = matching::inherit(&mut candidate.assessment, &baseline.assessment);
        let gate = |holds: &dyn Fn(&Fault, Family) -> bool, severity, most: usize| {
            let mut seen = BTreeSet::new();
            let faults = arisen.iter().map(|&index| &candidate.assessment.faults[index]);
            let own = faults.filter(|fault| {
                holds(fault, Family::of(&fault.sighting.rule)) && seen.insert(&fault.finding)
            });
            let flag = |fault: &Fault| {
                let (view, what) = (fault.view(), candidate.assessment.finding(&[fault]).message);
                let message = format!("{what} (on {} at {})", view.page(), view.viewport());
                let selector = Some(fault.sighting.element.selector.clone());
                Flag { code: fault.sighting.rule.clone(), message, selector, severity }
            };
            let findings: Vec<_> = own.map(flag).take(MOST_LISTED).collect();
            Gate { passed: findings.len() <= most, findings }
        };
        let is_barrier = |fault: &Fault, family| {
            fault.result == Verdict::Fail
                && ![Family::DarkPattern, Family::TokenFidelity].contains(&family)
        };
        let is_drift = |fault: &Fault, family| {
            family == Family::TokenFidelity && fault.sighting.rule != "token-fidelity/literal"
        };
        let gates = Gates {
            dark_pattern: gate(&|_, family| family == Family::DarkPattern, FlagSeverity::Error, 0),
            a11y: gate(&is_barrier, FlagSeverity::Error, 0),
            token_fidelity: gate(&is_drift, FlagSeverity::Warn, MOST_DRIFT),
        };
        let visual_diff = visual_diff(baseline, candidate);
        let regression = visual_diff.iter().filter(|diff| diff.regression).map(|diff| {
            error(BARRING[1], format!("{:.0}% of a page's pixels changed", diff.mismatch * 100.0))
        });
        let unseen = candidate.assessment.pages().into_iter().filter(|page| !page.measured);
        let unseen = unseen.map(|page| {
            let why = page.reason.unwrap_or_default();
            error(BARRING[2], format!("{} could not be measured: {why}", page.path))
        });
        let loss = net_loss(baseline, candidate).filter(|_| !may_remove);
        let flags = regression.chain(unseen).chain(loss).collect();
        let notes = "Not judged, since a gate failed.".into();
        let (persona_fit, source) = (PersonaFit { score: 0.0, notes }, Source::Local);
        Self { score: 0.0, passed: false, persona_fit, flags, gates, visual_diff, source }
    }

    /// Whether it may be committed at all.
    pub fn is_sound(&self) -> bool {
        self.objections().next().is_none()
    }

    pub fn objections(&self) -> impl Iterator<Item = &Flag> {
        let Gates { dark_pattern, a11y, token_fidelity } = &self.gates;
        let gates = [dark_pattern, a11y, token_fidelity].into_iter();
        let failed = gates.filter(|gate| !gate.passed).flat_map(|gate| &gate.findings);
        failed.chain(self.flags.iter().filter(|flag| BARRING.contains(&flag.code.as_str())))
    }

    /// For a sound candidate. With no critique, the gates decide.
    pub fn conclude(&mut self, critique: Option<Critique>, source: Source) {
        let notes = "Not verified: there is no critic. It counts as 1, so that the gates decide.";
        let unjudged = || Critique { fit: 1.0, notes: notes.into(), ..Critique::default() };
        let Critique { fit, notes, flags, unmet } = critique.unwrap_or_else(unjudged);
        let meets_criteria = unmet.is_empty();
        // A critic cannot borrow a code of ours, and with it a gate's say.
        let theirs = flags.into_iter().map(|flag| Flag {
            code: if BARRING.contains(&flag.code.as_str()) { "critic".into() } else { flag.code },
            ..flag
        });
        let unmet = unmet.into_iter().map(|criterion| error("unmet-criterion", criterion));
        self.flags = theirs.chain(unmet).collect();
        let with =
            |severity| self.flags.iter().filter(|flag| flag.severity == severity).count() as f64;
        let penalty = 0.15 * with(FlagSeverity::Error)
            + 0.05 * with(FlagSeverity::Warn)
            + 0.03 * self.gates.token_fidelity.findings.len() as f64;
        self.score = (((fit - penalty) * 1e4).round() / 1e4).max(0.0);
        (self.passed, self.persona_fit, self.source) =
            (self.score >= ACCEPTED && meets_criteria, PersonaFit { score: fit, notes }, source);
    }

    /// What is wrong with it, in a sentence or two.
    pub fn critique(&self) -> String {
        let flags: Vec<_> = if self.is_sound() {
            self.flags.iter().chain(&self.gates.token_fidelity.findings).collect()
        } else {
            self.objections().collect()
        };
        let mut parts = vec![format!("It scored {}.", self.score)];
        let notes = &self.persona_fit.notes;
        parts.extend((self.is_sound() && !notes.is_empty()).then(|| notes.clone()));
        for flag in flags.iter().take(3) {
            parts.push(format!("{}: {}.", flag.code, flag.message.trim_end_matches('.')));
        }
        parts.join(" ")
    }
}

/// Of the view that changed most.
fn visual_diff(baseline: &MeasuredTree, candidate: &MeasuredTree) -> Option<VisualDiff> {
    let diff = |then: &Arc<Observation>| {
        let mut later = candidate.assessment.observations.iter();
        let now = later.find(|now| now.view == then.view && !Arc::ptr_eq(now, then))?;
        let (changed_pixels, total_pixels) = then.picture()?.mismatch(&now.picture()?, TOLERANCE);
        let mismatch = changed_pixels as f64 / total_pixels.max(1) as f64;
        let regression = mismatch > GREATEST_MISMATCH;
        Some(VisualDiff { mismatch, changed_pixels, total_pixels, regression })
    };
    let diffs = baseline.assessment.observations.iter().filter_map(diff);
    diffs.max_by(|a, b| a.mismatch.total_cmp(&b.mismatch))
}

/// Text may be reworded, so it is lost only where a view has fewer texts than before.
fn net_loss(baseline: &MeasuredTree, candidate: &MeasuredTree) -> Option<Flag> {
    let is_prose = |what: &Visible| what.is_text && !what.is_decorative;
    let texts = |state: &MeasuredTree, view: &View| {
        let own = state.assessment.observations.iter().filter(|own| own.view == *view);
        own.flat_map(|own| &own.page.content).filter(|content| is_prose(&content.what)).count()
    };
    let is_gone = |(view, what): &(&View, &Visible)| {
        !is_prose(what) || texts(candidate, view) < texts(baseline, view)
    };
    let (view, what) =
        lost(&baseline.assessment, &candidate.assessment).into_iter().find(is_gone)?;
    let page = view.page();
    let why = format!("{what} is no longer visible on {page}, and the task does not ask for that");
    Some(error(BARRING[0], why))
}
