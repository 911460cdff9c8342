//! One run on a pull request: examine, land the fixes, publish.

mod admission;
mod delivery;
mod examining;
mod memory;

use super::documents::DocumentOrder;
use super::ending::{Ended, overtaken, skipped};
use super::examine::{Examined, unmeasured};
use super::job::Job;
use super::order::{Order, Other};
use super::sources::{Settings, Sources};
use super::{explore, shards, task, waiver};
use crate::config::MOST_ITERATIONS;
use crate::git::Oid;
use crate::github::App;
use crate::github::api::{Api, Pull};
use crate::github::conversation::Conversation;
use crate::github::inputs::CommitTo;
use crate::github::marker::{Halt, State};
use crate::report::html::Exhibits;
use crate::system::exit::PASSED;
use crate::system::secrets;
use anyhow::Result;

struct Run<'a> {
    job: &'a Job,
    api: Api<'a>,
    order: Order,
    pull: Pull,
    is_fork: bool,
    sources: Sources,
    head: Oid,
    merge_base: Oid,
    settings: Settings,
    app: App,
    conversation: Conversation,
    state: State,
}

pub async fn run(job: &Job, number: u64, order: Order) -> Result<Ended> {
    let api = job.api(number);
    let pull = api.pull().await?;
    if pull.is_closed() {
        return skipped("The pull request is closed.");
    }
    let is_fork = job.is_fork(&pull);
    let sources = Sources::new(job, number, &pull)?;
    let (head, merge_base) = sources.fetch(&pull.head.sha).await?;
    let mut settings = match sources.settings(head, merge_base, is_fork) {
        Ok(settings) => settings,
        Err(error) => {
            let why = format!("{error:#}");
            let _ = job.set_status(&sources.app(), &pull.head.sha, "failure", &why).await;
            return Err(error);
        }
    };
    match &order.other {
        Some(_) if is_fork => {
            return skipped(
                "design-loop runs no agent and pushes no branch for a pull request from outside.",
            );
        }
        Some(Other::Task(asked)) => {
            return task::on_pull(job, (number, &pull), &sources, &settings, head, asked).await;
        }
        Some(Other::Explore(axis)) => {
            settings.config.exploration_axes =
                axis.map_or(settings.config.exploration_axes, |axis| vec![axis]);
            let branch = explore::branch_of(&settings, Some(number));
            let onto = (branch.as_str(), pull.head.branch.as_str());
            let answer = explore::run(job, &sources, &settings, head, onto).await?;
            return Ok(Ended::saying(PASSED, answer));
        }
        None => {}
    }
    settings.config.max_iterations =
        job.inputs.max_iterations.unwrap_or(settings.config.max_iterations);
    anyhow::ensure!(
        settings.config.max_iterations <= MOST_ITERATIONS,
        "for fixes, the input `max-iterations` must be from 1 to {MOST_ITERATIONS}"
    );
    let app = settings.app();
    let conversation = Conversation::read(api, &job.identity, &app).await?;
    let state = match conversation.state() {
        Ok(state) if order.resets => State { old_too: false, awaiting_human: None, ..state },
        Err(_) if order.resets => State::default(),
        state => state?,
    };
    let run = Run {
        job,
        api,
        order,
        pull,
        is_fork,
        sources,
        head,
        merge_base,
        settings,
        app,
        conversation,
        state,
    };
    run.carry_out().await
}

impl Run<'_> {
    async fn carry_out(mut self) -> Result<Ended> {
        let number = self.api.number;
        if let Some((thread, waiver)) = self.order.waives.clone() {
            let Some(ours) = self.conversation.threads.iter().find(|t| t.comment.id == thread)
            else {
                return waiver::misplaced_waiver(self.job, self.api, thread).await;
            };
            self.state.waivers.insert(ours.finding.clone(), waiver);
            // Stored at once, so that it outlasts whatever becomes of this run.
            if let Some(report) = &self.conversation.report {
                self.job.publisher(number, &self.app).store(report, &self.state).await?;
            }
        }
        self.state.old_too |= self.order.old_too;
        if let Some(refusal) = self.refusal() {
            return self.refuse(refusal);
        }
        if self.is_fork {
            self.order.commit_to = CommitTo::None;
        } else if (self.order.fixes || !self.settings.config.design_docs.is_empty())
            && self.order.commit_to != CommitTo::None
        {
            let branches = [self.app.branch(number), self.app.assets_branch(number)];
            self.sources.fetch_branches(&branches).await?;
        }

        if self.order.applies
            && let Some(ended) = self.take_task().await?
        {
            return Ok(ended);
        }
        let scope = self.scope();
        if self.job.inputs.shard.is_some() {
            let diff = self.sources.repo.diff(self.merge_base, Some(self.head))?;
            let examined = self.examine_pages(&self.subject(&diff), &scope).await?;
            shards::write(self.job, &self.app, number, &self.head.to_string(), examined)?;
            return Ok(Ended::default());
        }
        let input_hash = self.input_hash(&scope);
        let halt = self.state.awaiting_human.as_ref().filter(|halt| halt.input_hash == input_hash);
        if let Some(halt) = halt.filter(|halt| {
            !self.order.ignores_halt
                && self.order.documents == DocumentOrder::Usual
                && self.is_intact(&halt.delivery)
        }) {
            tracing::info!("Nothing has changed since the loop stopped for a person.");
            let mut ended = self.deliver(&halt.delivery, None, &Exhibits::default()).await?;
            let advice =
                " Nothing has changed since then: push a commit, or comment `/design-loop reset`.";
            ended.answer = ended.answer.map(|answer| answer + advice);
            return Ok(ended);
        }

        let (mut examined, mut trouble) = match self.examine(&scope).await {
            Ok(Ok(Some(examined))) => (examined, None),
            Ok(Ok(None)) => return self.untouched().await,
            Ok(Err(answer)) => return skipped(&answer),
            Err(error) => {
                let outcome = unmeasured(format!("design-loop could not run: {error:#}"));
                (Examined::of(outcome), Some(error))
            }
        };
        let outcome = &mut examined.finished.outcome;
        // What it holds already is the time that its shards took.
        outcome.seconds += self.job.started.elapsed().as_secs();
        outcome.notes.splice(0..0, self.settings.notes.iter().cloned());

        self.pull = self.api.pull().await?;
        if self.pull.head.sha != self.head.to_string() || self.pull.is_closed() {
            return trouble.map_or_else(overtaken, Err);
        }
        let exhibits = std::mem::take(&mut examined.exhibits);
        let (delivery, patch) = self.land(examined, &mut trouble).await?;
        let delivery = secrets::masked(&delivery)?;
        if self.order.fixes {
            let is_final =
                delivery.outcome.blocker.is_some_and(|blocker| !blocker.may_pass_by_itself());
            // A patch is made anew each time; only what is on a branch outlasts the run.
            let lasts = is_final && trouble.is_none() && patch.is_none();
            self.state.awaiting_human =
                lasts.then(|| Halt { input_hash, delivery: delivery.abridged() });
        }
        let ended = self.deliver(&delivery, patch.as_deref(), &exhibits).await;
        let moved = self.moved(Oid::from_str(&delivery.head)?)?;
        trouble.map_or(ended.map(|ended| Ended { moved, ..ended }), Err)
    }
}
