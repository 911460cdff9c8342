//! What every workflow has to hand.

use crate::github::App;
use crate::github::api::{Api, Pull};
use crate::github::client::Client;
use crate::github::conversation::Identity;
use crate::github::inputs::Inputs;
use crate::github::publish::{Publisher, set_status};
use crate::github::runner::Runner;
use crate::source::Tree;
use crate::system::isolation::Shield;
use crate::system::process::Confinement;
use crate::system::store::Store;
use anyhow::Result;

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

    pub fn publisher<'a>(&'a self, number: u64, app: &'a App) -> Publisher<'a> {
        let prefix = &self.inputs.working_directory;
        Publisher { api: self.api(number), identity: &self.identity, app, prefix }
    }

    /// A commit status that links to this run.
    pub async fn set_status(&self, app: &App, head: &str, state: &str, why: &str) -> Result<()> {
        set_status(self.api(0), app, head, state, why, self.runner.run_url()).await
    }

    pub fn shield(&self) -> Shield {
        Shield::raise(&self.runner.private_paths())
    }

    /// Only where the code that we run cannot write to it. What a pull request's run stores serves no other.
    pub fn cache(&self, pull: Option<u64>, tree: &Tree) -> Option<Store> {
        let (workspace, owner) =
            (&self.runner.workspace, pull.map(|number| format!("pr-{number}")));
        if tree.all_files().iter().any(|file| Store::may_hold(file)) {
            // An earlier step may have checked those out, and a later one may save them.
            let _ = std::fs::remove_dir_all(workspace.join(Store::FOLDER));
            return None;
        }
        Store::open(workspace, owner.as_deref())
            .filter(|_| Confinement::unprivileged().is_another_user())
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
