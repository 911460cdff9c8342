//! The event that started the workflow, read with small and tolerant types.

use super::api::{Repository, User};
use super::command::{self, Parsed};
use super::marker;
use crate::system::variable;
use anyhow::{Context, Result, bail};
use serde::Deserialize;

pub enum Trigger {
    /// A pull request was opened or has changed.
    Change {
        number: u64,
        privileged: bool,
    },
    Closed {
        number: u64,
    },
    Command(Request),
    /// A merge queue asks about the commit that it would merge.
    Queued(MergeGroup),
    /// Another workflow has ended, and may have left a bundle.
    RunEnded(WorkflowRun),
    /// A schedule or a person started the workflow, with no pull request.
    Scheduled {
        default_branch: Option<String>,
    },
    /// Why there is nothing to do.
    Nothing(&'static str),
}

/// A comment that holds a command.
pub struct Request {
    pub number: u64,
    pub command: Parsed,
    pub comment: u64,
    pub author: String,
    pub written_at: String,
    /// The first comment of the review thread that it was written in.
    pub thread: Option<u64>,
}

#[derive(Deserialize)]
pub struct WorkflowRun {
    pub event: String,
    pub head_sha: String,
    pub head_branch: Option<String>,
    pub head_repository: Option<Repository>,
}

#[derive(Deserialize)]
pub struct MergeGroup {
    pub head_sha: String,
    pub base_ref: String,
}

#[derive(Deserialize)]
struct Payload {
    #[serde(default)]
    action: String,
    pull_request: Option<Numbered>,
    issue: Option<Numbered>,
    comment: Option<Comment>,
    workflow_run: Option<WorkflowRun>,
    merge_group: Option<MergeGroup>,
    #[serde(default)]
    repository: serde_json::Value,
}

#[derive(Deserialize)]
struct Numbered {
    number: u64,
    pull_request: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct Comment {
    id: u64,
    body: Option<String>,
    user: User,
    #[serde(default)]
    created_at: String,
    in_reply_to_id: Option<u64>,
}

impl Trigger {
    pub fn from_environment() -> Result<Self> {
        let required = |name| {
            variable(name).with_context(|| format!("{name} is not set; the Actions runner sets it"))
        };
        let (name, path) = (required("GITHUB_EVENT_NAME")?, required("GITHUB_EVENT_PATH")?);
        let read = || -> Result<Payload> {
            let text = std::fs::read_to_string(&path)?;
            Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
        };
        let payload = read().with_context(|| {
            format!("cannot read the event; GITHUB_EVENT_PATH ({path}) must name the JSON payload of a `{name}` event")
        })?;
        Self::of(&name, payload)
    }

    fn of(name: &str, payload: Payload) -> Result<Self> {
        let lacks = |field: &str| {
            format!(
                "the `{name}` event has no `{field}`; check GITHUB_EVENT_NAME and GITHUB_EVENT_PATH"
            )
        };
        let number = payload.pull_request.map(|pull| pull.number);
        let number = || number.with_context(|| lacks("pull_request"));
        let comment = || payload.comment.with_context(|| lacks("comment"));
        Ok(match name {
            "pull_request" | "pull_request_target" if payload.action == "closed" => {
                Self::Closed { number: number()? }
            }
            "pull_request" | "pull_request_target" => {
                Self::Change { number: number()?, privileged: name == "pull_request_target" }
            }
            "issue_comment" | "pull_request_review_comment" if payload.action != "created" => {
                Self::Nothing("Only a new comment is a command; an edited one is not.")
            }
            "issue_comment" => match payload.issue.with_context(|| lacks("issue"))? {
                issue if issue.pull_request.is_none() => {
                    Self::Nothing("The comment is on an issue, not a pull request.")
                }
                issue => request(issue.number, comment()?, false),
            },
            "pull_request_review_comment" => request(number()?, comment()?, true),
            "schedule" | "workflow_dispatch" => Self::Scheduled {
                default_branch: payload.repository["default_branch"].as_str().map(str::to_owned),
            },
            "merge_group" => {
                Self::Queued(payload.merge_group.with_context(|| lacks("merge_group"))?)
            }
            "workflow_run" => {
                Self::RunEnded(payload.workflow_run.with_context(|| lacks("workflow_run"))?)
            }
            _ => bail!(
                "design-loop has nothing to do on `{name}`; run it on pull_request, issue_comment, \
                 pull_request_review_comment, merge_group, schedule, workflow_dispatch or workflow_run"
            ),
        })
    }
}

fn request(number: u64, comment: Comment, in_thread: bool) -> Trigger {
    let body = comment.body.unwrap_or_default();
    // Under a personal token, our own comments come from a person's account.
    if comment.user.is_bot() || marker::is_marked(&body) {
        return Trigger::Nothing("The comment is a bot's.");
    }
    command::parse(&body).map_or(Trigger::Nothing("The comment holds no command."), |command| {
        Trigger::Command(Request {
            number,
            command,
            comment: comment.id,
            author: comment.user.login,
            written_at: comment.created_at,
            thread: in_thread.then(|| comment.in_reply_to_id.unwrap_or(comment.id)),
        })
    })
}
