//! `design-loop run`, and the work behind the MCP server's tasks.

use super::arguments::{Common, Run};
use super::project::Project;
use crate::delegate::contract::{ProgressEvent, RevisionSpec, TaskSpec, WorkReport, WorkStatus};
use crate::delegate::records::{Claim, Records};
use crate::delegate::{Assignment, carry_out, commit};
use crate::system::exit::{FAILED, PASSED, print};
use crate::system::process::Confinement;
use crate::system::{files, secrets};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::io::Write;
use std::path::Path;

pub async fn run(arguments: Run) -> Result<u8> {
    let project = Project::open(&arguments.common)?;
    let records = Records::open(&project.folder)?;
    let claim = match (&arguments.task, &arguments.revise) {
        (Some(file), _) => records.begin(TaskSpec::parse(&read(file)?)?)?,
        (_, file) => {
            let file = file.as_ref().context("name a task with --task")?;
            records.revise(RevisionSpec::parse(&read(file)?)?)?
        }
    };
    let claim = RefCell::new(claim);
    let listener = |event: &ProgressEvent| {
        let line = json!(event).to_string().replace("##[", "#\\u0023[");
        let _ = writeln!(std::io::stderr(), "{line}");
    };
    let worked = work(&arguments.common, &claim, &listener).await;
    let mut claim = claim.into_inner();
    match worked {
        Ok(report) => claim.record.report = report,
        Err(error) => {
            claim.abandon();
            return Err(error);
        }
    }
    claim.save()?;
    let (status, text) =
        (claim.record.report.status, format!("{:#}\n", json!(claim.record.report)));
    // A task that never began is run again under the same id once the setup is mended.
    if status == WorkStatus::Blocked && claim.record.report.loop_health.iterations == 0 {
        claim.abandon();
    }
    let in_folder = arguments.common.options.out.map(|folder| folder.join("report.json"));
    for file in arguments.report.into_iter().chain(in_folder) {
        files::write_atomically(&std::path::absolute(file)?, text.as_bytes())?;
    }
    Ok(print(&text, if status == WorkStatus::Completed { PASSED } else { FAILED }))
}

fn read(file: &Path) -> Result<Value> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    crate::delegate::contract::read_json(&file.display().to_string(), &bytes)
}

/// A task begins on HEAD, and a revision on the task's own last commit.
pub async fn work(
    arguments: &Common,
    claim: &RefCell<Claim>,
    listener: &dyn Fn(&ProgressEvent),
) -> Result<WorkReport> {
    let project = Project::open(arguments)?;
    let (record, captures) = (claim.borrow().record.clone(), claim.borrow().captures());
    let repo = project.repo_for("a task's work goes to a branch, so run `git init` and commit")?;
    let earlier = &record.report.changes;
    let gone = |id| format!("the task's commit {id} is gone; begin a new task");
    let last = earlier.commits.last().map(|id| repo.resolve(id).with_context(|| gone(id)));
    let last = last.transpose()?;
    let parent = last.map_or_else(|| repo.head(), Ok)?;
    let checkout = repo.checkout(parent, Some(project.working_tree.clone()))?;
    let note = |event: ProgressEvent| {
        let event = secrets::masked(&event).unwrap_or(event);
        listener(&event);
        let mut claim = claim.borrow_mut();
        claim.record.note(event);
        let _ = claim.save();
    };
    let assignment = Assignment {
        task: &record.task,
        revisions: &record.revisions,
        tree: &checkout.tree,
        config: &project.config,
        config_file: project.config_file.as_deref(),
        offline: arguments.options.offline,
        confinement: Confinement::default(),
        captures: &captures,
        listener: &note,
    };
    let mut done = carry_out(&assignment).await?;
    let _owner = files::OwnerKeeper::watch(repo.git_folder());
    if let Some(tip) = commit(repo, parent, earlier, &mut done)? {
        let wanted = format!("design-loop/task-{}", TaskSpec::slug(&record.task.task_id));
        let landing = repo.landing_above("refs/heads", &wanted, parent)?;
        repo.set_branch(&landing, tip)?;
        done.report.changes.branch = Some(landing.branch);
        done.report.recommendations.extend(landing.note);
    }
    if last.is_none() && repo.has_uncommitted_changes() {
        let note = "Uncommitted changes were left out: the task began on HEAD.";
        done.report.recommendations.push(note.into());
    }
    secrets::masked(&done.report)
}
