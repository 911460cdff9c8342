//! GitHub: the runner, its events, and what we read from and say on a pull request.

pub mod api;
pub mod bundle;
pub mod client;
pub mod command;
pub mod conversation;
pub mod event;
pub mod extras;
pub mod failure;
pub mod inputs;
pub mod marker;
pub mod offer;
pub mod plan;
pub mod publish;
pub mod runner;
pub mod workflows;

use crate::model::{Finding, Outcome, Status};
use serde::{Deserialize, Serialize};

/// Everything that is said about one head of a pull request.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delivery {
    pub head: String,
    /// The head as it stands, without the fixes that wait on our branch.
    pub head_status: Status,
    /// The head's new findings, at the head's lines.
    pub head_findings: Vec<Finding>,
    pub outcome: Outcome,
}

impl Delivery {
    /// For a head that is the very tree that the outcome describes.
    pub fn of(head: String, outcome: Outcome) -> Self {
        let is_seen = outcome.saw_every_page();
        Self {
            head,
            head_status: if is_seen { Status::of(&outcome.findings) } else { Status::Blocked },
            head_findings: outcome.findings.iter().filter(|f| f.new).cloned().collect(),
            outcome,
        }
    }

    /// Without what no report shows, to be stored or sent.
    pub fn abridged(&self) -> Self {
        let mut short = self.clone();
        short.outcome.findings.retain(|finding| finding.new);
        let lists =
            [&mut short.head_findings, &mut short.outcome.findings, &mut short.outcome.resolved];
        for finding in lists.into_iter().flatten().filter(|finding| finding.new) {
            finding.occurrences.retain(|occurrence| occurrence.new);
        }
        short
    }
}

/// The names under which one app of a repository appears.
#[derive(Clone, Debug, Default)]
pub struct App(pub Option<String>);

impl App {
    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    /// The commit status's context, and what labels begin with.
    pub fn title(&self) -> String {
        crate::source::join("design-loop", self.name())
    }

    pub fn branch(&self, number: u64) -> String {
        let suffix = self.0.as_ref().map(|name| format!("-{name}"));
        format!("design-loop/pr-{number}{}", suffix.unwrap_or_default())
    }

    /// Holds the pictures that comments show.
    pub fn assets_branch(&self, number: u64) -> String {
        self.branch(number).replacen('/', "/assets/", 1)
    }
}
