//! Task records in `.design-loop/tasks/`, which outlast the process that wrote them.

use super::contract::{ProgressEvent, RevisionSpec, TaskSpec, WorkReport, WorkStatus};
use crate::system::{files, secrets};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::{Path, PathBuf};

const VERSION: u64 = 1;
const REMEMBERED_EVENTS: usize = 50;

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub task: TaskSpec,
    pub revisions: Vec<RevisionSpec>,
    pub report: WorkReport,
    pub events: Vec<ProgressEvent>,
}

impl Record {
    pub fn new(task: TaskSpec) -> Self {
        let report = WorkReport::bare(&task, WorkStatus::Running, "The task has begun.");
        Self { version: VERSION, task, revisions: Vec::new(), report, events: Vec::new() }
    }

    /// The commits of earlier rounds stay on the branch, and so in the report.
    pub fn restate(&mut self, status: WorkStatus, summary: &str) {
        let changes = self.report.changes.clone();
        self.report = WorkReport { changes, ..WorkReport::bare(&self.task, status, summary) };
    }

    pub fn note(&mut self, event: ProgressEvent) {
        self.events.push(event);
        self.events.drain(..self.events.len().saturating_sub(REMEMBERED_EVENTS));
    }
}

#[derive(Clone)]
pub struct Records {
    folder: PathBuf,
}

/// A task that this process is working on. While it lives, no other can take the task.
pub struct Claim {
    pub record: Record,
    folder: PathBuf,
    _lock: File,
}

impl Records {
    pub fn open(project: &Path) -> Result<Self> {
        Ok(Self { folder: files::state_folder(project)?.join("tasks") })
    }

    fn folder_of(&self, id: &str) -> PathBuf {
        self.folder.join(TaskSpec::slug(id))
    }

    /// `None` where another holds it.
    fn lock(&self, id: &str) -> Result<Option<File>> {
        let path = self.folder_of(id).join("lock");
        if !path.exists() {
            files::write_atomically(&path, b"")?;
        }
        Ok(Some(File::open(&path)?).filter(|lock| lock.try_lock().is_ok()))
    }

    fn read(&self, id: &str) -> Result<Record> {
        let path = self.folder_of(id).join("record.json");
        let unknown = || format!("unknown task id `{id}`; no task of this project has it");
        let bytes = std::fs::read(&path).ok().with_context(unknown)?;
        let value: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let (version, path) = (value["version"].as_u64(), path.display());
        ensure!(version <= Some(VERSION), "{path} is from a newer design-loop; upgrade");
        serde_json::from_value(value)
            .with_context(|| format!("{path} is damaged; move it away, and use a new task id"))
    }

    /// A task that is said to be running, though nobody holds it, was cut short.
    pub fn load(&self, id: &str) -> Result<Record> {
        let record = self.read(id)?;
        if record.report.status != WorkStatus::Running || self.lock(id)?.is_none() {
            return Ok(record);
        }
        // It may have ended in between.
        let mut record = self.read(id)?;
        if record.report.status == WorkStatus::Running {
            record.restate(WorkStatus::Blocked, "The task was interrupted. Revise it to go on.");
        }
        Ok(record)
    }

    pub fn begin(&self, task: TaskSpec) -> Result<Claim> {
        let (id, folder) = (&task.task_id, self.folder_of(&task.task_id));
        let Some(lock) = self.lock(id)?.filter(|_| !folder.join("record.json").exists()) else {
            bail!(
                "the task id `{id}` has already been used; revise that task, or choose another `taskId`"
            );
        };
        let claim = Claim { record: Record::new(task), folder, _lock: lock };
        claim.save().map(|()| claim)
    }

    pub fn revise(&self, revision: RevisionSpec) -> Result<Claim> {
        let id = revision.task_id.clone();
        self.read(&id)?;
        let running = || format!("the task `{id}` is still running; wait for it, or cancel it");
        let lock = self.lock(&id)?.with_context(running)?;
        let mut claim = Claim { record: self.read(&id)?, folder: self.folder_of(&id), _lock: lock };
        claim.record.revisions.push(revision);
        claim.record.restate(WorkStatus::Running, "The revision has begun.");
        claim.save().map(|()| claim)
    }
}

impl Claim {
    pub fn save(&self) -> Result<()> {
        let json = serde_json::to_vec_pretty(&secrets::masked(&self.record)?)?;
        files::write_atomically(&self.folder.join("record.json"), &json)
    }

    /// For the capture bundles of this round.
    pub fn captures(&self) -> PathBuf {
        self.folder.join(format!("captures-{}", self.record.revisions.len() + 1))
    }

    /// For a task that could not begin, so that its id is free again.
    pub fn abandon(self) {
        if self.record.revisions.is_empty() {
            let _ = std::fs::remove_dir_all(&self.folder);
        }
    }
}
