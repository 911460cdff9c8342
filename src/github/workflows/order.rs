//! What an event or a command asks of a run on a pull request.

use super::documents::DocumentOrder;
use super::job::Job;
use super::task::{self, TaskOrder};
use crate::config::Axis;
use crate::github::inputs::{CommitTo, Inputs, Mode};
use crate::github::marker::Waiver;
use anyhow::Result;

/// Work that takes the place of the review.
#[derive(Clone, Debug)]
pub enum Other {
    Explore(Option<Axis>),
    Task(TaskOrder),
}

#[derive(Clone, Default)]
pub struct Order {
    pub fixes: bool,
    pub commit_to: CommitTo,
    pub old_too: bool,
    /// A person asked, so even a pull request that changes no page gets a report.
    pub commanded_at: Option<String>,
    /// The job holds secrets even if the pull request is a fork's.
    pub privileged: bool,
    /// Run even if the same input is known to wait for a person.
    pub ignores_halt: bool,
    pub resets: bool,
    /// The first comment of the thread whose finding is waived.
    pub waives: Option<(u64, Waiver)>,
    pub documents: DocumentOrder,
    pub other: Option<Other>,
    /// `apply` was asked for, which also takes a task's work.
    pub applies: bool,
}

impl Order {
    pub fn from_inputs(inputs: &Inputs) -> Self {
        let fixes =
            ![Mode::Review, Mode::DocReview].contains(&inputs.mode) && inputs.shard.is_none();
        Self { fixes, commit_to: inputs.commit_to, ..Self::default() }
    }

    /// For a push, where the workflow's `mode` is all that asks.
    pub fn from_mode(job: &Job) -> Result<Self> {
        let mut order = Self::from_inputs(&job.inputs);
        match job.inputs.mode {
            Mode::Explore => order.other = Some(Other::Explore(None)),
            Mode::Task => order.other = Some(Other::Task(TaskOrder::Begin(task::from_input(job)?))),
            Mode::DocReview => order.documents = DocumentOrder::NewRound,
            _ => {}
        }
        Ok(order)
    }
}
