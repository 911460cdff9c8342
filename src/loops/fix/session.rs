//! The loop's state, and its files in `.design-loop/`.

use super::example::Example;
use crate::model::{Change, Excerpt, Finding, Outcome, Patch, Status, Verdict, fingerprint};
use crate::system::{files, secrets};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const VERSION: u64 = 1;
const STATE_FILE: &str = "session_state.json";
const IN_PROGRESS: &str = "in_progress";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Session {
    version: u64,
    session_id: String,
    pub(super) iteration: u32,
    pub(super) max_iterations: u32,
    started_at: String,
    last_updated: String,
    status: String,
    open_issues: Vec<String>,
    resolved_issues: Vec<String>,
    cannot_verify: Vec<String>,
    last_qa_verdict: Option<String>,
    pub(super) spec_hash: String,
    pub(super) spec_hashes_seen: Vec<String>,
    awaiting_human: bool,
    human_escalation_reason: Option<String>,
    /// Names the files, settings and flags that the session is about.
    input_hash: String,
    pub(super) steps: Vec<Step>,
    /// By finding.
    pub(super) tried: BTreeMap<String, Vec<Try>>,
    report: Option<Outcome>,
    /// By finding of that report, which is stored without them.
    excerpts: BTreeMap<String, Excerpt>,
}

/// What one iteration kept. Its patches all refer to the tree that the iteration began with.
#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    pub fixes: Vec<Kept>,
}

impl Step {
    pub fn patch(&self) -> Patch {
        Patch::join(self.fixes.iter().map(|kept| &kept.patch))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Kept {
    pub subject: String,
    pub patch: Patch,
    pub change: Change,
    /// Where it is best seen.
    #[serde(default)]
    pub example: Option<Example>,
    /// For where it does not show there.
    #[serde(default)]
    pub further_examples: Vec<Example>,
    /// It means to change nothing that is drawn, so what differs around it is another fix's doing.
    #[serde(default)]
    pub is_unseen: bool,
    /// Likewise for what is announced.
    #[serde(default)]
    pub only_recolors: bool,
}

impl Kept {
    pub fn examples(&self) -> impl Iterator<Item = &Example> {
        self.example.iter().chain(&self.further_examples)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Try {
    pub description: String,
    pub failure: Option<Failure>,
    /// For a simulation, the tree that it began with; for an agent's edit, that edit.
    #[serde(default)]
    pub subject: Option<String>,
    /// Asking the same helper again would give the same.
    #[serde(default)]
    pub is_final: bool,
}

impl Try {
    /// Why the same fix is not tried again.
    pub fn explain(&self) -> String {
        let fix = &self.description;
        match &self.failure {
            Some(failure) => format!("CANNOT_AUTO_FIX: tried \"{fix}\", but {}", failure.why),
            None => format!("CANNOT_AUTO_FIX: \"{fix}\" was not enough"),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// A clause, such as "the failure was still there".
    pub why: String,
    pub kind: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// It did no harm, but did not go far enough.
    Ineffective,
    Harmful,
    Crashed,
    /// No value of a spec's number will do.
    Infeasible,
}

impl Fate {
    pub fn because(self, why: impl Into<String>) -> Failure {
        Failure { why: why.into(), kind: self }
    }
}

fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

impl Session {
    pub fn new(input_hash: &str, max_iterations: u32) -> Self {
        Self {
            version: VERSION,
            session_id: fingerprint([input_hash, &format!("{:?}", SystemTime::now())]),
            max_iterations,
            started_at: now(),
            last_updated: now(),
            status: IN_PROGRESS.into(),
            input_hash: input_hash.to_owned(),
            ..Self::default()
        }
    }

    /// The report to print again, where this input already waits for a person.
    pub fn halted(&self, input_hash: &str) -> Option<Outcome> {
        let mut report = self.report.clone()?;
        for finding in &mut report.findings {
            finding.excerpt = self.excerpts.get(&finding.id).cloned();
        }
        let is_final = report.blocker.is_some_and(|blocker| !blocker.may_pass_by_itself());
        (self.awaiting_human && is_final && self.input_hash == input_hash).then_some(report)
    }

    pub fn was_interrupted(&self, input_hash: &str) -> bool {
        self.status == IN_PROGRESS && self.input_hash == input_hash
    }

    pub(super) fn kept(&self) -> impl Iterator<Item = &Kept> {
        self.steps.iter().flat_map(|step| &step.fixes)
    }

    pub(super) fn see_current(&mut self) {
        if !self.spec_hashes_seen.contains(&self.spec_hash) {
            self.spec_hashes_seen.push(self.spec_hash.clone());
        }
    }

    pub(super) fn describe(&mut self, findings: &[Finding], resolved: &[Finding]) {
        let ids = |result| {
            let counted = findings.iter().filter(|f| f.new && f.result == result);
            counted.map(|finding| finding.id.clone()).collect()
        };
        self.open_issues = ids(Verdict::Fail);
        self.cannot_verify = ids(Verdict::CannotVerify);
        self.resolved_issues = resolved.iter().map(|finding| finding.id.clone()).collect();
        self.last_qa_verdict =
            (self.iteration > 0).then(|| Status::of(findings).name().to_uppercase());
        self.last_updated = now();
    }

    pub fn finish(&mut self, outcome: &Outcome) {
        self.iteration = outcome.iterations;
        self.status = outcome.status.name().into();
        self.last_qa_verdict = Some(self.status.to_uppercase());
        self.awaiting_human = outcome.status == Status::Blocked;
        self.human_escalation_reason.clone_from(&outcome.reason);
        self.report = self.awaiting_human.then(|| outcome.clone());
        let open = self.report.iter().flat_map(|report| &report.findings);
        self.excerpts = open.filter_map(|f| Some((f.id.clone(), f.excerpt.clone()?))).collect();
        self.last_updated = now();
    }
}

/// Holds the project's lock for as long as it lives.
pub struct Store {
    folder: PathBuf,
    _lock: File,
}

impl Store {
    pub fn open(project: &Path) -> Result<Self> {
        let folder = files::state_folder(project)?;
        let lock = open_to_append(&folder.join("lock"))?;
        if lock.try_lock().is_err() {
            bail!("another design-loop is running in {}; wait for it to end", project.display());
        }
        Ok(Self { folder, _lock: lock })
    }

    pub fn load(&self) -> Result<Option<Session>> {
        let path = self.folder.join(STATE_FILE);
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        let value: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if let Some(version) = value["version"].as_u64().filter(|version| *version > VERSION) {
            bail!(
                "{} has version {version}, from a newer design-loop; upgrade, or run with --reset",
                path.display()
            );
        }
        let session = serde_json::from_value(value).ok();
        if session.is_none() {
            let aside = path.with_extension("unreadable.json");
            fs::rename(&path, &aside)?;
            let aside = aside.display();
            tracing::warn!("The saved session is unreadable; it is now {aside}. Starting afresh.");
        }
        Ok(session)
    }

    pub fn save(&self, session: &Session) -> Result<()> {
        let json = serde_json::to_string_pretty(&secrets::masked(session)?)?;
        files::write_atomically(&self.folder.join(STATE_FILE), json.as_bytes())
    }

    pub(super) fn save_review(&self, iteration: u32, findings: &[Finding]) -> Result<()> {
        let review =
            serde_json::json!({"version": VERSION, "iteration": iteration, "findings": findings});
        let json = format!("{:#}", secrets::masked(&review)?);
        let path = self.folder.join(format!("review_{iteration}.json"));
        files::write_atomically(&path, json.as_bytes())
    }

    pub(super) fn log(&self, iteration: u32, fix: &str, failure: Option<&str>) -> Result<()> {
        let fate = failure.map_or("kept".into(), |why| format!("not kept, as {why}"));
        self.append(&format!("iteration {iteration}: {fix}: {fate}"))
    }

    /// Adds a line to `session_log.md`.
    pub fn append(&self, line: &str) -> Result<()> {
        let line = crate::model::text::one_line(&secrets::mask(line));
        let mut log = open_to_append(&self.folder.join("session_log.md"))?;
        Ok(writeln!(log, "- {} {line}", now())?)
    }
}

fn open_to_append(path: &Path) -> Result<File> {
    if !path.exists() || path.is_symlink() {
        files::write_atomically(path, b"")?;
    }
    let file = File::options().append(true).open(path);
    file.with_context(|| format!("cannot open {}", path.display()))
}
