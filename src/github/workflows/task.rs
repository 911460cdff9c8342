//! A delegated task on a runner. On a pull request it travels in a comment of its own, so that it can be revised.

use super::job::Job;
use super::results;
use super::sources::{BRANCHES, Settings, Sources};
use crate::delegate::contract::{
    Changes, Constraints, RevisionSpec, TaskSpec, VERSION, WorkReport, WorkStatus,
};
use crate::delegate::{Assignment, carry_out};
use crate::git::Oid;
use crate::github::api::{LabelKind, Pull};
use crate::github::conversation::Conversation;
use crate::github::inputs::{CommitTo, FailOn};
use crate::github::offer::Offer;
use crate::github::publish::{Publisher, once};
use crate::github::workflows::ending::Ended;
use crate::github::{marker, plan, runner};
use crate::model::Blocker;
use crate::report::{escape, work};
use crate::system::exit::{FAILED, PASSED};
use crate::system::isolation::Shield;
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
        let file = given
            .ends_with(".json")
            .then(|| {
                self.sources.repo.file_at(self.head, given.trim_start_matches("./")).or_else(|| {
                    std::fs::read(
                        self.job.runner.workspace.join(crate::config::relative_path(given)?),
                    )
                    .ok()
                })
            })
            .flatten();
        let spec = match file.or(given.starts_with('{').then(|| given.into())) {
            Some(bytes) => crate::delegate::contract::read_json("the task", &bytes)?,
            None => json!({"taskId": id, "intent": given}),
        };
        let mut task = TaskSpec::parse(&spec)?;
        let cap = &mut task.constraints.get_or_insert_with(Constraints::default).max_iterations;
        *cap = self.job.inputs.max_iterations.map(|given| given.min(12)).or(*cap);
        Ok(Stored { task, revisions: Vec::new(), changes: Changes::default() })
    }

    /// On top of what our branch holds for this head, so that fixes and a task's work are taken together.
    async fn work(&self, stored: &mut Stored, wanted: &str) -> Result<WorkReport> {
        let Self { job, sources, settings, head } = *self;
        let (repo, app) = (&sources.repo, settings.app());
        sources.fetch_branches(&[wanted.into()]).await?;
        let ours = repo
            .branches_like(BRANCHES, wanted)
            .into_iter()
            .filter(|(_, tip)| repo.our_chain(*tip).is_some_and(|(base, _)| base == head));
        let (branch, parent) = ours.max_by_key(|(_, tip)| repo.holds_task(*tip)).unzip();
        let parent = parent.unwrap_or(head);
        stored.changes.commits.retain(|id| {
            repo.resolve(id).is_some_and(|id| {
                repo.merge_base(id, parent) == Some(id) && repo.merge_base(id, head) != Some(id)
            })
        });
        let checkout = sources.checkout(parent, false).await?;
        sources.trust_scripts(&checkout.tree, &settings.config)?;
        let captures = results::folder(job, &app)?.join("captures");
        let shield = Shield::raise(&job.runner.private_paths());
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
        let earlier = if stored.changes.commits.is_empty() {
            Changes::default()
        } else {
            stored.changes.clone()
        };
        if let Some(tip) = crate::delegate::commit(repo, parent, &earlier, &mut done)?
            .filter(|_| job.inputs.commit_to != CommitTo::None)
        {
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
        results::write_other(
            self.job,
            &self.settings.app(),
            (report.status.name(), report.changes.branch.as_deref(), report.changes.commits.len()),
            &files,
        )?;
        Ok(if report.status == WorkStatus::Completed || self.job.inputs.fail_on == FailOn::Never {
            PASSED
        } else {
            FAILED
        })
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
        let title =
            crate::model::text::shorten(&crate::model::text::one_line(&stored.task.intent), 72);
        let (offer, url) =
            Offer { api: job.api(0), runner: &job.runner, branch, base: &sources.base_branch }
                .make(&site.settings.app(), &title, &markdown, &report.changes.commits)
                .await?;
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
    let find = async || {
        Ok(job
            .identity
            .own(api, api.comments().await?, |own| {
                own.kind == marker::Kind::Task && own.app == app.name()
            })
            .await?
            .pop())
    };
    let comment = find().await?;
    let mut stored =
        match (asked, comment.as_ref().and_then(|comment| marker::read(comment.body()))) {
            (TaskOrder::Begin(given), _) => site.begin(given, format!("pr-{number}"))?,
            (TaskOrder::Revise(_), None) => {
                return super::ending::skipped(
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
    let body = format!(
        "{}{markdown}\nComment {advice}`/design-loop revise FEEDBACK`.\n",
        marker::write(marker::Kind::Task, &app, &marker::pack(&stored)?)
    );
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
    Publisher { api, identity: &job.identity, app: &app, prefix: "" }
        .set_labels(&labels, pull)
        .await;
    let (status, summary) = (report.status.name(), escape::text(&report.summary));
    Ok(Ended::saying(
        code,
        format!("**Task {status}.** {summary} [Report]({}).", url.unwrap_or_default()),
    ))
}
