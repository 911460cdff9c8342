//! Holds a candidate against the tree that its task began with. No gate passes through a model.

use crate::agent::{Critique, Flag, FlagSeverity};
use crate::assessment::{Fault, MeasuredTree};
use crate::model::{Family, Verdict};
use crate::observation::Visible;
use crate::proof::{lost, matching};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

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
const BARRING: [&str; 4] = ["content-lost", "visual-regression", "not-measured", "verify"];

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
            let flag = |fault: &Fault| Flag {
                code: fault.sighting.rule.clone(),
                selector: Some(fault.sighting.element.selector.clone()),
                severity,
                message: format!(
                    "{} (on {} at {})",
                    candidate.assessment.finding(&[fault]).message,
                    fault.view().page(),
                    fault.view().viewport()
                ),
            };
            let findings: Vec<_> = own.map(flag).take(MOST_LISTED).collect();
            Gate { passed: findings.len() <= most, findings }
        };
        let gates = Gates {
            dark_pattern: gate(&|_, family| family == Family::DarkPattern, FlagSeverity::Error, 0),
            a11y: gate(
                &|fault, family| {
                    fault.result == Verdict::Fail
                        && ![Family::DarkPattern, Family::TokenFidelity].contains(&family)
                },
                FlagSeverity::Error,
                0,
            ),
            token_fidelity: gate(
                &|fault, family| {
                    family == Family::TokenFidelity
                        && fault.sighting.rule != "token-fidelity/literal"
                },
                FlagSeverity::Warn,
                MOST_DRIFT,
            ),
        };
        let visual_diff = visual_diff(baseline, candidate);
        let regression = visual_diff.iter().filter(|diff| diff.regression).map(|diff| {
            error(BARRING[1], format!("{:.0}% of a page's pixels changed", diff.mismatch * 100.0))
        });
        let unseen = candidate.assessment.pages().into_iter().filter(|page| !page.measured);
        let unseen = unseen.map(|page| {
            error(
                BARRING[2],
                format!("{} could not be measured: {}", page.path, page.reason.unwrap_or_default()),
            )
        });
        let flags = regression
            .chain(unseen)
            .chain(net_loss(baseline, candidate).filter(|_| !may_remove))
            .collect();
        let persona_fit =
            PersonaFit { score: 0.0, notes: "Not judged, since a gate failed.".into() };
        Self {
            score: 0.0,
            passed: false,
            persona_fit,
            flags,
            gates,
            visual_diff,
            source: Source::Local,
        }
    }

    /// Whether it may be committed at all.
    pub fn is_sound(&self) -> bool {
        self.objections().next().is_none()
    }

    pub fn objections(&self) -> impl Iterator<Item = &Flag> {
        let Gates { dark_pattern, a11y, token_fidelity } = &self.gates;
        let failed = [dark_pattern, a11y, token_fidelity]
            .into_iter()
            .filter(|gate| !gate.passed)
            .flat_map(|gate| &gate.findings);
        failed.chain(self.flags.iter().filter(|flag| BARRING.contains(&flag.code.as_str())))
    }

    /// For a sound candidate. With no critique, the gates decide.
    pub fn conclude(&mut self, critique: Option<Critique>, source: Source) {
        let unjudged = || Critique {
            fit: 1.0,
            notes: "Not verified: there is no critic. It counts as 1, so that the gates decide."
                .into(),
            flags: Vec::new(),
            unmet: Vec::new(),
        };
        let Critique { fit, notes, flags, unmet } = critique.unwrap_or_else(unjudged);
        let meets_criteria = unmet.is_empty();
        // A critic cannot borrow a code of ours, and with it a gate's say.
        let theirs = flags.into_iter().map(|flag| Flag {
            code: if BARRING.contains(&flag.code.as_str()) { "critic".into() } else { flag.code },
            ..flag
        });
        self.flags = theirs
            .chain(unmet.into_iter().map(|criterion| error("unmet-criterion", criterion)))
            .collect();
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
        let notes = Some(self.persona_fit.notes.clone())
            .filter(|notes| self.is_sound() && !notes.is_empty());
        let parts = notes.into_iter().chain(
            flags
                .iter()
                .take(3)
                .map(|flag| format!("{}: {}.", flag.code, flag.message.trim_end_matches('.'))),
        );
        [format!("It scored {}.", self.score)]
            .into_iter()
            .chain(parts)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Of the view that changed most.
fn visual_diff(baseline: &MeasuredTree, candidate: &MeasuredTree) -> Option<VisualDiff> {
    let diff = |then: &std::sync::Arc<crate::observation::Observation>| {
        let now = candidate
            .assessment
            .observations
            .iter()
            .find(|now| now.view == then.view && !std::sync::Arc::ptr_eq(now, then))?;
        let (changed_pixels, total_pixels) = then.picture()?.mismatch(&now.picture()?, TOLERANCE);
        let mismatch = changed_pixels as f64 / total_pixels.max(1) as f64;
        Some(VisualDiff {
            mismatch,
            changed_pixels,
            total_pixels,
            regression: mismatch > GREATEST_MISMATCH,
        })
    };
    baseline
        .assessment
        .observations
        .iter()
        .filter_map(diff)
        .max_by(|a, b| a.mismatch.total_cmp(&b.mismatch))
}

/// Text may be reworded, so it is lost only where a view has fewer texts than before.
fn net_loss(baseline: &MeasuredTree, candidate: &MeasuredTree) -> Option<Flag> {
    let texts = |state: &MeasuredTree, view| {
        let own =
            state.assessment.observations.iter().filter(|observation| observation.view == view);
        own.flat_map(|observation| &observation.page.content)
            .filter(|content| content.what.is_text && !content.what.is_decorative)
            .count()
    };
    let is_gone = |(view, what): &(&crate::model::View, &Visible)| {
        (!what.is_text || what.is_decorative)
            || texts(candidate, (*view).clone()) < texts(baseline, (*view).clone())
    };
    let (view, what) =
        lost(&baseline.assessment, &candidate.assessment).into_iter().find(is_gone)?;
    Some(error(
        BARRING[0],
        format!(
            "{what} is no longer visible on {}, and the task does not ask for that",
            view.page()
        ),
    ))
}
