//! The Design Work Contract, version 1.0.0. Fields may be added; none is ever renamed or dropped.

use crate::agent::Flag;
use crate::config::Level;
use crate::loops::refine::{ConformanceResult, Phase};
use crate::model::{Spent, digest};
use anyhow::{Context, Result, anyhow, ensure};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::time::{Duration, SystemTime};

pub const VERSION: &str = "1.0.0";
const MOST_ITERATIONS: u32 = 12;
const MOST_SUB_TASKS: usize = 40;
const LONGEST_INTENT: usize = 20_000;

fn version() -> String {
    VERSION.into()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TaskSpec {
    #[serde(default = "version")]
    pub contract_version: String,
    /// Not used before in this project.
    pub task_id: String,
    /// What to design, in words.
    pub intent: String,
    pub parent: Option<Parent>,
    pub scope: Option<Scope>,
    pub brand_design_ref: Option<BrandDesignRef>,
    pub brand: Option<Brand>,
    pub acceptance_criteria: Option<Vec<String>>,
    pub constraints: Option<Constraints>,
    pub references: Option<Value>,
    pub guardrails: Option<Guardrails>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Parent {
    pub id: String,
    pub kind: String,
}

/// There is one sub-task for each page and section.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scope {
    pub pages: Vec<String>,
    pub sections: Vec<String>,
    /// Globs for what may be edited.
    pub files: Vec<String>,
}

/// A file of the project that describes the brand.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BrandDesignRef {
    pub path: String,
    #[serde(default)]
    pub version: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Brand {
    pub brand_id: String,
    pub category: Option<String>,
    /// Values by name, nested or not, or DTCG.
    #[serde(default)]
    pub tokens: Value,
    pub persona: Option<Value>,
    #[serde(default)]
    pub principles: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Constraints {
    /// For each sub-task; 4 by default.
    #[schemars(range(min = 1, max = 12))]
    pub max_iterations: Option<u32>,
    pub token_budget: Option<u64>,
    /// An RFC 3339 time.
    pub deadline: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Guardrails {
    pub wcag: Option<Level>,
    /// False is invalid.
    pub no_dark_patterns: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RevisionSpec {
    #[serde(default = "version")]
    pub contract_version: String,
    pub task_id: String,
    pub feedback: String,
    pub failed_criteria: Option<Vec<String>>,
    pub adjust: Option<Constraints>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProgressEvent {
    pub contract_version: String,
    pub task_id: String,
    pub ts: String,
    pub phase: Phase,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sub_task: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub iteration: Option<u32>,
    pub note: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partial_conformance: Option<ConformanceResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum WorkStatus {
    #[default]
    Running,
    Completed,
    Escalated,
    Blocked,
    Rejected,
}

impl WorkStatus {
    pub fn name(self) -> &'static str {
        ["running", "completed", "escalated", "blocked", "rejected"][self as usize]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkReport {
    pub contract_version: String,
    pub task_id: String,
    pub status: WorkStatus,
    pub summary: String,
    pub changes: Changes,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conformance: Option<ConformanceResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capture_bundle_ref: Option<String>,
    pub loop_health: LoopHealth,
    pub gates: ReportGates,
    pub unresolved: Vec<Unresolved>,
    pub recommendations: Vec<String>,
    pub sub_tasks: Vec<SubTaskReport>,
    pub provenance: Value,
    pub version_vector: Value,
    pub spent: Spent,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    pub commits: Vec<String>,
    pub touched_files: Vec<String>,
    pub diff_stat: DiffStat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pr_ref: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct DiffStat {
    pub files: usize,
    pub insertions: usize,
    pub deletions: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LoopHealth {
    pub iterations: u32,
    pub max_iterations: u32,
    pub escalated: bool,
    pub first_pass_conformance: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_pass_score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_candidate_critique: Option<String>,
}

/// Where nothing was measured, none has passed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportGates {
    pub dark_pattern: DarkPatternGate,
    pub a11y: A11yGate,
    pub token_fidelity: TokenGate,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct DarkPatternGate {
    pub passed: bool,
    pub hits: Vec<Flag>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct A11yGate {
    pub passed: bool,
    pub violations: Vec<Flag>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct TokenGate {
    pub passed: bool,
    pub drift: Vec<Flag>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Unresolved {
    pub sub_task: String,
    pub reason: String,
    pub suggested_next: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SubTaskReport {
    pub sub_task: String,
    pub status: WorkStatus,
    pub iterations: u32,
    pub escalated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conformance: Option<ConformanceResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub critique: Option<String>,
}

/// Errors name the field.
fn parse<T: DeserializeOwned>(kind: &str, value: &Value) -> Result<T> {
    let version = value["contractVersion"].as_str().unwrap_or(VERSION);
    let major = version.split('.').next().unwrap_or_default();
    ensure!(major == "1", "invalid {kind}: `contractVersion` must be {VERSION}");
    serde_path_to_error::deserialize(value).map_err(|error| {
        match error.path().to_string().as_str() {
            "." => anyhow!("invalid {kind}: {}", error.inner()),
            path => anyhow!("invalid {kind}: `{path}`: {}", error.inner()),
        }
    })
}

impl Constraints {
    fn validate(&self, place: &str) -> Result<()> {
        ensure!(
            self.max_iterations.is_none_or(|cap| (1..=MOST_ITERATIONS).contains(&cap)),
            "`{place}.maxIterations` must be from 1 to {MOST_ITERATIONS}"
        );
        ensure!(self.token_budget != Some(0), "`{place}.tokenBudget` must be above 0");
        ensure!(
            self.deadline.is_none() || self.ends().is_some(),
            "`{place}.deadline` must be a time such as 2030-01-31T18:00:00Z"
        );
        Ok(())
    }

    pub fn ends(&self) -> Option<SystemTime> {
        let time: jiff::Timestamp = self.deadline.as_ref()?.parse().ok()?;
        Some(SystemTime::UNIX_EPOCH + Duration::from_millis(time.as_millisecond().max(0) as u64))
    }
}

impl TaskSpec {
    pub fn parse(value: &Value) -> Result<Self> {
        let task: Self = parse("TaskSpec", value)?;
        task.validate().context("invalid TaskSpec")?;
        Ok(task)
    }

    fn validate(&self) -> Result<()> {
        ensure!(
            (1..=200).contains(&self.task_id.trim().len())
                && !self.task_id.contains(char::is_control),
            "`taskId` must be 1 to 200 characters on one line"
        );
        ensure!(
            (1..=LONGEST_INTENT).contains(&self.intent.trim().len()),
            "`intent` must be 1 to {LONGEST_INTENT} characters"
        );
        ensure!(
            self.guardrails.iter().all(|own| own.no_dark_patterns != Some(false)),
            "`guardrails.noDarkPatterns` cannot be false"
        );
        let scope = self.scope.clone().unwrap_or_default();
        ensure!(
            scope.pages.len().max(1) * scope.sections.len().max(1) <= MOST_SUB_TASKS,
            "`scope` makes more than {MOST_SUB_TASKS} sub-tasks; split the task"
        );
        crate::config::globs(&scope.files).context("`scope.files`")?;
        self.constraints.iter().try_for_each(|constraints| constraints.validate("constraints"))
    }

    /// Fit for a branch or a file, and different for different ids.
    pub fn slug(id: &str) -> String {
        let tame = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
        let plain: String = id.chars().map(tame).take(60).collect();
        if plain == id { plain } else { format!("{plain}-{:.8}", digest(id.as_bytes())) }
    }
}

impl RevisionSpec {
    pub fn parse(value: &Value) -> Result<Self> {
        let revision: Self = parse("RevisionSpec", value)?;
        ensure!(
            (1..=LONGEST_INTENT).contains(&revision.feedback.trim().len()),
            "invalid RevisionSpec: `feedback` must be 1 to {LONGEST_INTENT} characters"
        );
        if let Some(adjust) = &revision.adjust {
            adjust.validate("adjust").context("invalid RevisionSpec")?;
        }
        Ok(revision)
    }
}

impl WorkReport {
    /// With nothing measured and nothing changed.
    pub fn bare(task: &TaskSpec, status: WorkStatus, summary: impl Into<String>) -> Self {
        let max_iterations =
            task.constraints.as_ref().and_then(|own| own.max_iterations).unwrap_or(4);
        Self {
            contract_version: version(),
            task_id: task.task_id.clone(),
            status,
            summary: summary.into(),
            loop_health: LoopHealth { max_iterations, ..LoopHealth::default() },
            provenance: json!({"parent": task.parent}),
            version_vector: json!({"contract": VERSION, "designLoop": env!("CARGO_PKG_VERSION"), "brandDesign": task.brand_design_ref.as_ref().map(|own| &own.version)}),
            ..Self::default()
        }
    }
}

pub fn read_json(name: &str, bytes: &[u8]) -> Result<serde_json::Value> {
    serde_json::from_str(&crate::config::decode(bytes).unwrap_or_default())
        .map_err(|error| anyhow::anyhow!("{name} is not JSON: {error}"))
}
