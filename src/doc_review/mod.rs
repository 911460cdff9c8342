//! Independent review of design documents: the validator, the ladder of reviewers, and a person's dispositions.

mod edits;
mod ladder;
mod outline;
mod reply;
mod resolve;
mod validator;

pub use ladder::{ROLE_FILE, review};
pub use reply::example as example_reply;
pub use resolve::resolve;
pub use validator::{feature_review, validate};

use crate::model::Patch;
use crate::model::text::{count, shorten};
use serde::{Deserialize, Serialize};

const LARGEST_DOCUMENT: usize = 1 << 20;

/// One review of one version of a document. It is stored, locally and in a pull request's marker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub path: String,
    /// Of the document as it was reviewed.
    pub hash: String,
    /// The key of the agent that reviewed it; `None` where none could.
    pub reviewer: Option<String>,
    /// Each rung that failed, and how.
    pub tried: Vec<String>,
    pub findings: Vec<Remark>,
    /// What the dispositions, or the unavailable record, make of the document as it was reviewed.
    pub edits: Patch,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gravity {
    Blocker,
    Major,
    Minor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remark {
    pub number: usize,
    pub severity: Gravity,
    pub location: String,
    /// Where `location` leads, if it leads anywhere.
    pub line: Option<u32>,
    pub issue: String,
    pub recommendation: String,
    pub disposition: Option<Disposition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disposition {
    pub verb: Verb,
    /// A reason, a fact, a review value or a risk note; may be empty.
    pub detail: String,
    pub by: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Fix,
    Reject,
    Defer,
}

impl Round {
    pub fn open(&self) -> impl Iterator<Item = &Remark> {
        self.findings.iter().filter(|remark| remark.disposition.is_none())
    }

    /// A sentence for the state of the review, and one for each disposition.
    pub fn account(&self) -> Vec<String> {
        let (path, tried) = (&self.path, self.tried.join("; "));
        let found = count(self.findings.len(), "finding");
        let state = match &self.reviewer {
            None => {
                format!(
                    "{path}: no review was to be had ({tried}). It needs a person's approval; or set up `agents.reviewer` in design-config.yaml, and ask again."
                )
            }
            Some(reviewer) => format!("{path}: {found} from {reviewer}."),
        };
        let settled = self.findings.iter().filter_map(|remark| {
            let Disposition { verb, detail, by } = remark.disposition.as_ref()?;
            let done = ["fixed", "rejected", "deferred"][*verb as usize];
            let (number, issue) = (remark.number, shorten(&remark.issue, 80));
            let colon = if detail.is_empty() { "" } else { ": " };
            Some(format!(
                "Finding {number} ({issue}) was {done} on the word of {by}{colon}{detail}."
            ))
        });
        [state].into_iter().chain(settled).collect()
    }
}

/// A document's text, with offsets that hold for its bytes.
pub fn text_of(path: &str, bytes: &[u8]) -> anyhow::Result<String> {
    anyhow::ensure!(bytes.len() <= LARGEST_DOCUMENT, "{path} is larger than 1 MB; split it");
    anyhow::ensure!(!bytes.contains(&0), "{path} is not UTF-8 text; save it as UTF-8");
    let chunks = bytes.utf8_chunks();
    Ok(chunks.map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect())
}
