//! How a run on a pull request ends.

use super::results;
use crate::git::Oid;
use crate::system::exit::PASSED;
use anyhow::Result;

const MOVED_ON: &str =
    "The pull request moved on during this run, so nothing was pushed or posted.";

#[derive(Default)]
pub struct Ended {
    pub code: u8,
    /// For the person who asked, in Markdown. `None` where another app's job answers.
    pub answer: Option<String>,
    pub moved: Vec<MovedCommit>,
    /// The head is another by now, so a command has to run again.
    pub has_moved_on: bool,
}

impl Ended {
    pub fn saying(code: u8, answer: String) -> Self {
        Self { code, answer: Some(answer), ..Self::default() }
    }

    pub fn moved_on() -> Self {
        Self { has_moved_on: true, ..Self::saying(PASSED, MOVED_ON.into()) }
    }
}

/// A commit that the run put on the pull request's own branch.
pub struct MovedCommit {
    pub branch: String,
    pub id: Oid,
    pub subject: String,
    pub files: Vec<String>,
}

pub fn skipped(reason: &str) -> Result<Ended> {
    results::skip(reason)?;
    Ok(Ended::saying(PASSED, reason.into()))
}

pub fn overtaken() -> Result<Ended> {
    results::skip(MOVED_ON).map(|()| Ended::moved_on())
}
