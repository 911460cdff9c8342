//! What every workflow has to hand.

use crate::github::api::{Api, Pull};
use crate::github::client::Client;
use crate::github::conversation::Identity;
use crate::github::inputs::Inputs;
use crate::github::runner::Runner;

/// What every job has to hand.
pub struct Job {
    pub inputs: Inputs,
    pub runner: Runner,
    pub client: Client,
    pub identity: Identity,
    pub started: std::time::Instant,
}

impl Job {
    pub fn api(&self, number: u64) -> Api<'_> {
        Api::new(&self.client, &self.runner.repository, number)
    }

    pub fn is_at_home(&self, pull: &Pull) -> bool {
        let home = pull.head.repo.as_ref();
        home.is_some_and(|repo| repo.full_name.eq_ignore_ascii_case(&self.runner.repository))
    }

    /// GitHub gives Dependabot a fork's privileges, for the same reason: others wrote the code.
    pub fn is_fork(&self, pull: &Pull) -> bool {
        !self.is_at_home(pull)
            || pull.user.as_ref().is_some_and(|user| user.login == "dependabot[bot]")
    }
}
