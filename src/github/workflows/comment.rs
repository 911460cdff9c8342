//! A command in a comment: check who asks, acknowledge, run, and always answer.

use super::documents::DocumentOrder;
use super::ending::{Ended, MovedCommit, skipped};
use super::job::Job;
use super::order::{Order, Other};
use super::pull_request;
use super::task::TaskOrder;
use super::waiver::WAIVER_ADVICE;
use crate::github::api::Api;
use crate::github::command::{self, Command};
use crate::github::event::Request;
use crate::github::extras::Extra;
use crate::github::failure::Failure;
use crate::github::inputs::CommitTo;
use crate::github::marker::Waiver;
use crate::github::publish;
use crate::model::text::count;
use crate::report::escape::{code, text};
use crate::system::secrets;
use anyhow::Result;

const MOST_TRIES: usize = 3;
const MOST_LISTED: usize = 12;
const NO_PUSHES: &str = "This workflow has `commit-to: none`, so design-loop pushes nothing. \
    Use the suggestions, or the patch in the run's summary.";
const NOT_TO_FORKS: &str = "design-loop does not push to a fork's or Dependabot's branch. \
    Use the suggestions, or the patch in the run's summary.";

pub async fn run(job: &Job, request: &Request) -> Result<u8> {
    let api = job.api(request.number);
    let ended = obey(job, api, request).await;
    let answer = match &ended {
        Ok(ended) => ended.answer.clone(),
        Err(error) => {
            let log = job.runner.run_url().map(|url| format!(" [Log]({url}).")).unwrap_or_default();
            let why = text(&secrets::mask(&format!("{error:#}")));
            Some(format!("design-loop could not finish: {why}.{log}"))
        }
    };
    let Some(answer) = answer else { return ended.map(|ended| ended.code) };
    let project = format!("{} {:?}", job.inputs.working_directory, job.inputs.config);
    let answered = publish::answer(api, &job.identity, request, &project, &answer).await;
    let code = ended?.code;
    match answered {
        // A thread on a fork's pull request comes with a read-only token; the summary has the answer.
        Err(error) if Failure::has_status(&error, &[403]) && job.is_fork(&api.pull().await?) => {
            api.refusals().forget();
            Ok(code)
        }
        answered => answered.map(|()| code),
    }
}

async fn obey(job: &Job, api: Api<'_>, request: &Request) -> Result<Ended> {
    if !api.may_write(&request.author).await? {
        return skipped(&format!(
            "Commands need write access to this repository, which {} does not have.",
            code(&request.author)
        ));
    }
    let acknowledged = api.acknowledge(request.comment, request.thread.is_some()).await;
    api.refusals().tolerate(Extra::Reactions, acknowledged);
    let mut order = Order {
        commanded_at: Some(request.written_at.clone()),
        privileged: request.thread.is_none(),
        ..Order::from_inputs(&job.inputs)
    };
    match request.command.clone() {
        Err(correction) => return skipped(&correction),
        Ok(Command::Help) => return skipped(&command::help()),
        Ok(Command::Ignore { thread, reason }) => {
            let Some(thread) = thread.or(request.thread) else { return skipped(WAIVER_ADVICE) };
            order.waives = Some((thread, Waiver { by: request.author.clone(), reason }));
        }
        Ok(Command::Run) => {}
        Ok(Command::Review) => order.fixes = false,
        Ok(Command::Fix { all }) => (order.fixes, order.old_too) = (true, all),
        Ok(Command::Reset) => order.resets = true,
        Ok(Command::Apply) if job.inputs.commit_to == CommitTo::None => return skipped(NO_PUSHES),
        Ok(Command::Apply) if job.is_fork(&api.pull().await?) => return skipped(NOT_TO_FORKS),
        Ok(Command::Apply) => {
            (order.fixes, order.ignores_halt, order.applies) = (true, true, true);
            order.commit_to = CommitTo::Pr;
        }
        Ok(Command::Explore(axis)) => order.other = Some(Other::Explore(axis)),
        Ok(Command::Task(intent)) => order.other = Some(Other::Task(TaskOrder::Begin(intent))),
        Ok(Command::Revise(words)) => order.other = Some(Other::Task(TaskOrder::Revise(words))),
        Ok(Command::DocReview) => order.documents = DocumentOrder::NewRound,
        Ok(Command::Resolve(reply)) => {
            order.documents = DocumentOrder::Resolve(reply, request.author.clone())
        }
    }
    // A push by another app's job starts no run, so a command follows the head when it moves.
    let mut ended = pull_request::run(job, request.number, order.clone()).await?;
    let mut moved = std::mem::take(&mut ended.moved);
    for _ in 1..MOST_TRIES {
        if !ended.has_moved_on {
            break;
        }
        ended = pull_request::run(job, request.number, order.clone()).await?;
        moved.append(&mut ended.moved);
    }
    if order.applies {
        let moved = what_moved(&moved);
        ended.answer = ended.answer.map(|answer| format!("{moved}\n\n{answer}"));
    }
    Ok(ended)
}

/// The answer to `apply`.
fn what_moved(commits: &[MovedCommit]) -> String {
    let Some(first) = commits.first() else {
        return "Nothing was moved onto this pull request's branch: the report has no fix that could be.".into();
    };
    let line = |commit: &MovedCommit| {
        let files: Vec<_> = commit.files.iter().take(MOST_LISTED).map(|file| code(file)).collect();
        let more = if commit.files.len() > files.len() { ", …" } else { "" };
        format!("\n- {} {} ({}{more})", commit.id, text(&commit.subject), files.join(", "))
    };
    let lines: String = commits.iter().take(MOST_LISTED).map(line).collect();
    let (moved, branch) = (count(commits.len(), "commit"), code(&first.branch));
    format!("Moved {moved} onto {branch}; pull before you push.\n{lines}")
}
