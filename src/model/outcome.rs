//! What a run of `review` or `fix` came to.

use super::text::count;
use super::{Coverage, Finding, FoundBy, Unopened, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The gravest last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Pass,
    PassWithWarnings,
    Fail,
    Blocked,
}

impl Status {
    /// The status that these findings give, where every page was measured.
    pub fn of(findings: &[Finding]) -> Self {
        let counted = findings.iter().filter(|finding| finding.new);
        match counted.map(|finding| finding.result).min() {
            None => Self::Pass,
            Some(Verdict::Fail) => Self::Fail,
            Some(_) => Self::PassWithWarnings,
        }
    }

    pub fn passes(self) -> bool {
        matches!(self, Self::Pass | Self::PassWithWarnings)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::PassWithWarnings => "pass_with_warnings",
            Self::Fail => "fail",
            Self::Blocked => "blocked",
        }
    }
}

/// Why a person is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocker {
    CannotFix,
    CapReached,
    Oscillation,
    PipelineFailed,
    NotMeasured,
    Rejected,
    DocReview,
}

impl Blocker {
    /// Whether the cause may lie outside the input, so that the same input is worth another try.
    pub fn may_pass_by_itself(self) -> bool {
        matches!(self, Self::PipelineFailed | Self::NotMeasured | Self::DocReview)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageResult {
    pub path: String,
    pub measured: bool,
    pub reason: Option<String>,
    /// It is an outside check, and `path` is its name.
    #[serde(default)]
    pub is_check: bool,
    #[serde(default)]
    pub found_by: Option<FoundBy>,
}

/// What models and command agents have cost.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
pub struct Spent {
    pub calls: u64,
    /// For a command, an estimate from what it was sent and printed.
    pub tokens: u64,
    pub seconds: u64,
}

impl std::fmt::Display for Spent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let calls = count(self.calls as usize, "call");
        let tokens = count(self.tokens as usize, "token");
        write!(f, "Spent on agents: {calls}, {tokens}, {} s.", self.seconds)
    }
}

/// A verified fix as whole lines of the starting tree, for one click on GitHub.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub file: String,
    pub first_line: u32,
    pub last_line: u32,
    pub text: String,
}

impl Suggestion {
    /// In bytes. Longer lines are not ones that a person reviews.
    pub const LONGEST: usize = 4000;
}

/// One verified fix of one finding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub commit: Option<String>,
    pub iteration: u32,
    pub rule: String,
    pub finding: String,
    pub files: Vec<String>,
    pub description: String,
    pub measured_before: Option<f64>,
    pub measured_after: Option<f64>,
    /// Occurrences older than the pull request that the fix mends as well.
    pub old_occurrences: usize,
    pub suggestion: Option<Suggestion>,
    /// It rests on a judgement that no measurement checks.
    #[serde(default)]
    pub needs_review: bool,
    /// A model or a command agent wrote it.
    #[serde(default)]
    pub by_model: bool,
    #[serde(default)]
    pub pictures: Option<Pictures>,
    #[serde(default)]
    pub speech: Option<Speech>,
}

/// What a screen reader says for the changed element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub before: String,
    pub after: String,
}

/// The changed element before and after: paths of files, or on a pull request their addresses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pictures {
    pub before: String,
    pub after: String,
}

impl Change {
    /// In plain text, with a space before it; empty for a safe change.
    pub fn caveat(&self) -> &'static str {
        match (self.by_model, self.needs_review) {
            (true, _) => " [written by a model; needs review]",
            (_, true) => " [needs review]",
            _ => "",
        }
    }

    /// "contrast 2.85 → 4.54", or for an outside check "measured 38 → 48".
    pub fn measures(&self) -> Option<String> {
        let what = if self.rule.starts_with("color-contrast") { "contrast" } else { "measured" };
        Some(format!("{what} {} → {}", self.measured_before?, self.measured_after?))
    }
}

/// A commit that is yet to be made.
#[derive(Clone, Debug)]
pub struct Commit {
    pub message: String,
    /// Whole new contents, by path relative to the project's folder.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// Indexes into the outcome's changes.
    pub changes: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    pub blocker: Option<Blocker>,
    pub reason: Option<String>,
    pub iterations: u32,
    /// Zero for a review, which has no loop.
    pub max_iterations: u32,
    pub seconds: u64,
    pub branch: Option<String>,
    pub pages: Vec<PageResult>,
    /// What is left, located in the tree that the run ended with.
    pub findings: Vec<Finding>,
    /// How many of those are failures that the base has too.
    pub old_failures: usize,
    /// What was fixed, located in the tree that the run started from.
    pub resolved: Vec<Finding>,
    pub changes: Vec<Change>,
    pub notes: Vec<String>,
    /// Those of the notes that tell of a waiver which excused nothing.
    #[serde(default)]
    pub unused_waivers: Vec<String>,
    /// `None` where no agent is configured.
    #[serde(default)]
    pub spent: Option<Spent>,
    #[serde(default)]
    pub shard: Option<super::ShardStamp>,
    /// The project's folder in its repository, which locations are relative to.
    #[serde(default)]
    pub folder: String,
    #[serde(default)]
    pub unopened: Vec<Unopened>,
    /// The views that are not at rest.
    #[serde(default)]
    pub states: Vec<super::View>,
}

impl Outcome {
    pub fn reviewed(pages: Vec<PageResult>, findings: Vec<Finding>) -> Self {
        let is_old_failure = |f: &&Finding| !f.new && f.result == Verdict::Fail;
        let old_failures = findings.iter().filter(is_old_failure).count();
        let status = Status::of(&findings);
        let mut outcome = Self { status, old_failures, pages, findings, ..Self::default() };
        let unmeasured: Vec<_> = outcome.pages.iter().filter(|page| !page.measured).collect();
        if let Some(first) = unmeasured.first() {
            let alike = unmeasured.iter().filter(|other| other.is_check == first.is_check).count();
            let (noun, verb, blocker) = match first.is_check {
                true => ("check", "run", Blocker::PipelineFailed),
                false => ("page", "be measured", Blocker::NotMeasured),
            };
            let (what, why) = (count(alike, noun), first.reason.as_deref().unwrap_or_default());
            outcome.block(blocker, format!("{what} could not {verb}. {}: {why}", first.path));
        }
        outcome
    }

    /// As [`Self::reviewed`], where what matters and was not seen is a finding too.
    pub fn covering(
        mut pages: Vec<PageResult>,
        mut findings: Vec<Finding>,
        coverage: &Coverage,
    ) -> Self {
        for page in &mut pages {
            page.found_by = coverage.found_by.get(&page.path).copied();
        }
        findings
            .extend(coverage.unopened.iter().filter(|route| route.matters).map(Unopened::finding));
        findings.extend_from_slice(&coverage.gaps);
        Finding::sort(&mut findings);
        Self { unopened: coverage.unopened.clone(), ..Self::reviewed(pages, findings) }
    }

    /// The site could not be built, so nothing was seen.
    pub fn unbuilt(failure: &str) -> Self {
        let mut outcome = Self::default();
        outcome.block(Blocker::PipelineFailed, format!("The site could not be built: {failure}"));
        outcome
    }

    pub fn block(&mut self, blocker: Blocker, reason: impl Into<String>) {
        self.status = Status::Blocked;
        self.blocker = Some(blocker);
        self.reason = Some(reason.into());
    }

    pub fn saw_every_page(&self) -> bool {
        (!self.pages.is_empty() || self.blocker.is_none_or(|blocker| blocker == Blocker::DocReview))
            && self.pages.iter().all(|page| page.measured)
    }

    pub fn is_review(&self) -> bool {
        self.max_iterations == 0
    }

    /// The findings that count, with this result.
    pub fn open(&self, result: Verdict) -> impl Iterator<Item = &Finding> {
        let findings = self.findings.iter();
        findings.filter(move |finding| finding.new && finding.result == result)
    }

    /// Says where the pictures, so far known by their names, have been put; `None` if nowhere.
    pub fn place_pictures(&mut self, folder: Option<&str>, ending: &str) {
        for change in &mut self.changes {
            change.pictures = change.pictures.take().zip(folder).map(|(names, folder)| Pictures {
                before: format!("{folder}/{}{ending}", names.before),
                after: format!("{folder}/{}{ending}", names.after),
            });
        }
    }

    pub fn record_commits(&mut self, commits: &[Commit], ids: &[impl ToString]) {
        for (commit, id) in commits.iter().zip(ids) {
            for &index in &commit.changes {
                self.changes[index].commit = Some(id.to_string());
            }
        }
    }

    /// The distinct commits, oldest first.
    pub fn commits(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let ids = self.changes.iter().filter_map(|c| c.commit.as_deref());
        ids.filter(|id| seen.insert(*id)).collect()
    }
}
