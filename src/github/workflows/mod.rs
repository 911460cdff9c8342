//! `design-loop action`: from an event to the job that it calls for.

mod closed;
mod comment;
mod documents;
mod ending;
mod examine;
mod explore;
mod job;
mod land;
mod order;
mod pull_request;
mod push;
mod queue;
mod relay;
mod results;
mod shards;
mod sources;
mod task;
mod waiver;
mod warm;

use crate::github::client::Client;
use crate::github::conversation::Identity;
use crate::github::event::Trigger;
use crate::github::inputs::{Inputs, Mode};
use crate::github::runner::{self, Runner};
use crate::report::escape;
use crate::system::exit::PASSED;
use crate::system::isolation;
use anyhow::{Result, bail};
use job::Job;
use order::Order;

pub async fn run() -> Result<u8> {
    isolation::hide_environment();
    dispatch().await.inspect_err(|error| {
        let message = crate::system::secrets::mask(&format!("{error:#}"));
        if crate::system::variable("GITHUB_ACTIONS").is_some() {
            runner::annotate_error(&message);
        }
        let why = escape::text(&message);
        let _ = runner::summarize(&format!("## design-loop could not run\n\n{why}"));
    })
}

async fn dispatch() -> Result<u8> {
    let runner = Runner::from_environment()?;
    let (trigger, inputs) = (Trigger::from_environment(), Inputs::from_environment());
    // It asks nothing of its event.
    let is_warming = inputs.as_ref().is_ok_and(|own| own.mode == Mode::Warm);
    let (trigger, inputs) = ((!is_warming).then_some(trigger).transpose()?, inputs?);
    let (client, identity) = (Client::new(&runner, &inputs.token)?, Identity::default());
    let job = Job { inputs, runner, client, identity, started: std::time::Instant::now() };
    let code = match trigger {
        Some(trigger) => answer(&job, trigger).await,
        None => warm::run(&job).await,
    };
    if let Some(advice) = job.client.refusals.advice() {
        runner::annotate_warning(&advice);
        runner::summarize(&advice)?;
    }
    code
}

async fn answer(job: &Job, trigger: Trigger) -> Result<u8> {
    match (trigger, job.inputs.mode) {
        (Trigger::RunEnded(run), Mode::Publish | Mode::Auto) => relay::run(job, &run).await,
        (Trigger::RunEnded(_), _) | (_, Mode::Publish) => {
            bail!("`mode: publish` and the `workflow_run` event go together; see docs/forks.md")
        }
        (Trigger::Nothing(reason), _) => results::skip(reason).map(|()| PASSED),
        (Trigger::Scheduled { default_branch }, mode) => {
            let branch = match default_branch {
                Some(branch) => branch,
                None => job.api(0).default_branch().await?,
            };
            let sources = sources::Sources::of_branch(job, &branch)?;
            match mode {
                Mode::Auto | Mode::Explore => explore::on_branch(job, &sources).await,
                Mode::Task => task::on_branch(job, &sources).await,
                _ => bail!("with no pull request, `mode` must be auto, explore or task"),
            }
        }
        (Trigger::Queued(group), _) => queue::run(job, &group).await,
        (Trigger::Closed { number }, _) => closed::run(job, number).await,
        (Trigger::Command(request), _) => comment::run(job, &request).await,
        (Trigger::Change { number, privileged }, _) => {
            let order = Order { privileged, ..Order::from_mode(job)? };
            Ok(pull_request::run(job, number, order).await?.code)
        }
    }
}
