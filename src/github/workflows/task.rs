//! A delegated task on a runner. On a pull request it travels in a comment of its own, so that it can be revised.

use super::ending::{Ended, skipped};
use super::job::Job;
use super::results;
use super::sources::{BRANCHES, Settings, Sources};
use crate::config::relative_path;
use crate::delegate::contract::{
    Changes, RevisionSpec, TaskSpec, VERSION, WorkReport, WorkStatus, read_json,
};
use crate::delegate::{Assignment, carry_out, commit};
use crate::git::Oid;
use crate::github::api::{LabelKind, Pull};
use crate::github::conversation::Conversation;
use crate::github::inputs::{CommitTo, FailOn};
use crate::github::marker::{self, Kind, Marker};
use crate::github::offer::Offer;
use crate::github::publish::once;
use crate::github::{plan, runner};
use crate::model::Blocker;
use crate::model::text::{one_line, shorten};
use crate::report::{escape, work};
use crate::system::exit::{FAILED, PASSED};
use crate::system::process::Confinement;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, Debug)]
pub enum TaskOrder {
    /// Words, a TaskSpec as JSON, or the path of one.
    Begin(String),
    Revise(String),
}

/// What the task's comment carries.
#[derive(Serialize, Deserialize)]
struct Stored {
    task: TaskSpec,
    revisions: Vec<RevisionSpec>,
    changes: Changes,
}

struct Site<'a> {
    job: &'a Job,
    sources: &'a Sources,
    settings: &'a Settings,
    head: Oid,
}

impl Site<'_> {
    fn begin(&self, given: &str, id: String) -> Result<Stored> {
        let read = || {
            let committed = self.sources.repo.file_at(self.head, given.trim_start_matches("./"));
            let workspace = &self.job.runner.workspace;
            committed.or_else(|| std::fs::read(workspace.join(relative_path(given)?)).ok())
        };
        let file = given.ends_with(".json").then(read).flatten();
        let spec = match file.or(given.starts_with('{').then(|| given.into())) {
            Some(bytes) => read_json("the task", &bytes)?,
            None => json!({"taskId": id, "intent": given}),
        };
        let mut task = TaskSpec::parse(&spec)?;
        let cap = &mut task.constraints.get_or_insert_default().max_iterations;
        *cap = self.job.inputs.max_iterations.map(|given| given.min(12)).or(*cap);
        Ok(Stored { task, revisions: Vec::new(), changes: Changes::default() })
    }

    /// On top of what our branch holds for this head, so that fixes and a task's work are taken together.
    async fn work(&self, stored: &mut Stored, wanted: &str) -> Result<WorkReport> {
        let Self { job, sources, settings, head } = *self;
        let (repo, app) = (&sources.repo, settings.app());
        sources.fetch_branches(&[wanted.into()]).await?;
        let branches = repo.branches_like(BRANCHES, wanted).into_iter();
        let ours = branches.filter(|(_, tip)| repo.chain_on(head, *tip).is_some());
        let (branch, parent) = ours.max_by_key(|(_, tip)| repo.holds_task(*tip)).unzip();
        let parent = parent.unwrap_or(head);
        let is_on_branch = |id| repo.is_ancestor(id, parent) && !repo.is_ancestor(id, head);
        stored.changes.commits.retain(|id| repo.resolve(id).is_some_and(is_on_branch));
        let checkout = sources.checkout(parent, false).await?;
        sources.trust_scripts(&checkout.tree, &settings.config)?;
        let captures = results::folder(job, &app)?.join("captures");
        let shield = job.shield();
        let mut done = carry_out(&Assignment {
            task: &stored.task,
            revisions: &stored.revisions,
            tree: &checkout.tree,
            config: &settings.config,
            config_file: settings.file.as_deref(),
            offline: job.inputs.offline,
            confinement: Confinement::unprivileged(),
            captures: &captures,
            listener: &|event| tracing::info!("{}", event.note),
        })
        .await?;
        drop(shield);
        if stored.changes.commits.is_empty() {
            stored.changes = Changes::default();
        }
        let tip = commit(repo, parent, &stored.changes, &mut done)?;
        if let Some(tip) = tip.filter(|_| job.inputs.commit_to != CommitTo::None) {
            let landing = repo.landing(BRANCHES, wanted, head)?;
            let (branch, lease) =
                branch.map_or((landing.branch, landing.current), |branch| (branch, Some(parent)));
            sources.push(&branch, Some(tip), lease, true).await?;
            done.report.changes.branch = Some(branch);
        }
        stored.changes = done.report.changes.clone();
        crate::system::secrets::masked(&done.report)
    }

    /// Returns the exit code.
    fn deliver(&self, report: &WorkReport, markdown: &str) -> Result<u8> {
        runner::summarize(markdown)?;
        let files =
            [("report.json", format!("{:#}\n", json!(report))), ("report.md", markdown.to_owned())];
        let Changes { branch, commits, .. } = &report.changes;
        let outputs = (report.status.name(), branch.as_deref(), commits.len());
        results::write_other(self.job, &self.settings.app(), outputs, &files)?;
        let passes =
            report.status == WorkStatus::Completed || self.job.inputs.fail_on == FailOn::Never;
        Ok(if passes { PASSED } else { FAILED })
    }
}

pub fn from_input(job: &Job) -> Result<String> {
    job.inputs.task.clone().context("`mode: task` needs the input `task`: what to design in words, a TaskSpec, or the path of one")
}

pub async fn on_branch(job: &Job, sources: &Sources) -> Result<u8> {
    let head = sources.fetch_base().await?;
    let site = Site { job, sources, settings: &sources.settings(head, head, false)?, head };
    let given = from_input(job)?;
    let mut stored = site.begin(&given, crate::model::digest(given.as_bytes())[..8].into())?;
    let wanted = format!("design-loop/task-{}", TaskSpec::slug(&stored.task.task_id));
    let mut report = site.work(&mut stored, &wanted).await?;
    let mut markdown = work::markdown(&report);
    if let Some(branch) = &report.changes.branch {
        let (app, title) = (site.settings.app(), shorten(&one_line(&stored.task.intent), 72));
        let offer =
            Offer { api: job.api(0), runner: &job.runner, branch, base: &sources.base_branch };
        let (offer, url) = offer.make(&app, &title, &markdown, &report.changes.commits).await?;
        report.changes.pr_ref = Some(url);
        markdown += &format!("\n{offer}");
    }
    site.deliver(&report, &markdown)
}

pub async fn on_pull(
    job: &Job,
    (number, pull): (u64, &Pull),
    sources: &Sources,
    settings: &Settings,
    head: Oid,
    asked: &TaskOrder,
) -> Result<Ended> {
    let (site, api, app) = (Site { job, sources, settings, head }, job.api(number), settings.app());
    let is_task = |marker: &Marker| marker.kind == Kind::Task && marker.app == app.name();
    let find = async || Ok(job.identity.own(api, api.comments().await?, is_task).await?.pop());
    let comment = find().await?;
    let earlier = comment.as_ref().and_then(|comment| marker::read(comment.body()));
    let mut stored = match (asked, earlier) {
        (TaskOrder::Begin(given), _) => site.begin(given, format!("pr-{number}"))?,
        (TaskOrder::Revise(_), None) => {
            return skipped(
                "There is no task to revise. Begin one with `/design-loop task INTENT`.",
            );
        }
        (TaskOrder::Revise(feedback), Some(marker)) => {
            let mut stored: Stored = marker::unpack(&marker)?;
            stored.revisions.push(RevisionSpec {
                contract_version: VERSION.into(),
                task_id: stored.task.task_id.clone(),
                feedback: feedback.clone(),
                ..RevisionSpec::default()
            });
            stored
        }
    };
    let report = site.work(&mut stored, &app.branch(number)).await?;
    let markdown = work::markdown(&report);
    let code = site.deliver(&report, &markdown)?;
    let advice =
        if report.changes.branch.is_some() { "`/design-loop apply` to take it, or " } else { "" };
    let marker = marker::write(Kind::Task, &app, &marker::pack(&stored)?);
    let body = format!("{marker}{markdown}\nComment {advice}`/design-loop revise FEEDBACK`.\n");
    let url = match comment {
        Some(comment) => api.rewrite_comment(comment.id, &body).await.map(|_| comment.html_url)?,
        None => once(async || api.comment(None, &body).await, find).await?,
    };
    let blocker = match report.status {
        WorkStatus::Rejected => Some(Blocker::Rejected),
        WorkStatus::Escalated => Some(Blocker::CapReached),
        WorkStatus::Blocked => Some(Blocker::CannotFix),
        _ => None,
    };
    // The labels of the review stay, but for those that an earlier round of the task set.
    let conversation = Conversation::read(api, &job.identity, &app).await?;
    let by_review =
        conversation.state().is_ok_and(|own| own.is_blocked || own.awaiting_human.is_some());
    let mut labels = plan::task_labels(&app, report.changes.branch.is_some(), blocker);
    labels.retain(|label| match label.kind {
        LabelKind::Blocked(Some(Blocker::Rejected)) => true,
        LabelKind::Blocked(None | Some(Blocker::CapReached | Blocker::CannotFix)) => {
            label.wanted || !by_review
        }
        _ => label.wanted,
    });
    job.publisher(number, &app).set_labels(&labels, pull).await;
    let (status, summary) = (report.status.name(), escape::text(&report.summary));
    let answer = format!("**Task {status}.** {summary} [Report]({}).", url.unwrap_or_default());
    Ok(Ended::saying(code, answer))
}
