//! A stateful fake GitHub on loopback, with one repository and one pull request.
//!
//! It is as strict as the real one about anchors, sizes, permissions and pages, serves git over smart
//! HTTP, and checks each request against GitHub's own API descriptions.

mod grants;
mod graphql;
mod job;
mod repository;
mod rest;
mod server;
mod state;

pub use grants::workflow;
pub use job::Ran;
pub use state::{Fault, Post, State};

use super::Project;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};

pub const REPOSITORY: &str = "acme/site";
pub const FORK: &str = "stranger/site";
pub const NUMBER: u64 = 7;
pub const TOKEN: &str = "ghs_fake.token-for_the.tests-0123456789";
pub const BOT: &str = "github-actions[bot]";
pub const OUR_BRANCH: &str = "design-loop/pr-7";
pub const ASSETS_BRANCH: &str = "design-loop/assets/pr-7";

pub struct Hub {
    /// The author's clone, with the pull request's branch checked out.
    pub clone: Project,
    pub url: String,
    state: Arc<Mutex<State>>,
    _runtime: tokio::runtime::Runtime,
}

pub struct Saved {
    branch: String,
    posts: [Vec<Post>; 3],
    labels: [BTreeSet<String>; 2],
}

impl Hub {
    /// `project` has a commit on main. The pull request starts out empty.
    pub fn open(project: Project) -> Self {
        let repository = repository::Repository::create(project.outside("hub"));
        project.git(&format!("remote add origin {}", repository.path().display()));
        project.git("push -q origin main");
        project.git("checkout -q -b feature");
        let state = Arc::new(Mutex::new(State::new(repository)));
        let (runtime, url) = server::start(state.clone());
        Self { clone: project, url, state, _runtime: runtime }
    }

    /// A clean site, and a pull request that adds this content to it.
    pub fn adding(content: &str) -> Self {
        let hub = Self::open(Self::plain_site());
        hub.clone.add(content);
        hub.push();
        hub
    }

    /// What is said on GitHub does not depend on states, and looking for them costs a load.
    fn plain_site() -> Project {
        let project = Project::loose("<p>Welcome.</p>", "");
        project.configure("  states: off");
        project.commit("Start");
        project
    }

    pub fn fork_adding(content: &str) -> Self {
        let hub = Self::open(Self::plain_site());
        hub.state().is_fork = true;
        hub.clone.add(content);
        hub.push();
        hub
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// Commits the clone's files as the pull request's new head.
    pub fn push(&self) -> String {
        let head = self.clone.commit("Change the site");
        let target = if self.state().is_fork { "refs/pull/7/head" } else { "refs/heads/feature" };
        self.clone.git(&format!("push -q -f origin HEAD:{target}"));
        head
    }

    /// git, in the server's repository.
    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        let repository = self.state().repository.clone();
        repository.git(line)
    }

    pub fn head(&self) -> String {
        self.state().head()
    }

    /// Ours, apart from the one for pictures.
    pub fn branches(&self) -> Vec<String> {
        let names = self.git("for-each-ref --format=%(refname:short) refs/heads/design-loop");
        names.lines().filter(|name| !name.starts_with(ASSETS_BRANCH)).map(str::to_owned).collect()
    }

    pub fn labels(&self) -> Vec<String> {
        self.state().labels.iter().cloned().collect()
    }

    pub fn review_count(&self) -> usize {
        self.state().reviews.len()
    }

    /// Our exit reports.
    pub fn reports(&self) -> Vec<String> {
        let state = self.state();
        let ours = state.reviews.iter().filter(|review| review.author == state.login);
        ours.filter(|review| review.body.starts_with("<!-- design-loop:report"))
            .map(|r| r.body.clone())
            .collect()
    }

    #[track_caller]
    pub fn report(&self) -> String {
        let mut reports = self.reports();
        assert_eq!(reports.len(), 1, "{reports:#?}");
        reports.remove(0)
    }

    /// The first comment of each thread.
    pub fn inline(&self) -> Vec<Post> {
        self.state()
            .review_comments
            .iter()
            .filter(|post| post.reply_to.is_none())
            .cloned()
            .collect()
    }

    /// Our answers to commands, in the conversation and in threads.
    pub fn answers(&self) -> Vec<String> {
        let state = self.state();
        let mut posts: Vec<_> = state.comments.iter().chain(&state.review_comments).collect();
        posts.retain(|post| post.body.starts_with("<!-- design-loop:answer"));
        posts.sort_by_key(|post| post.id);
        posts.iter().map(|post| post.body.clone()).collect()
    }

    #[track_caller]
    pub fn answer(&self) -> String {
        self.answers().pop().expect("there is an answer")
    }

    /// The latest state of a status on the pull request's head.
    pub fn status(&self, context: &str) -> Option<String> {
        let head = self.head();
        let state = self.state();
        let latest = state
            .statuses
            .iter()
            .rfind(|(commit, status)| *commit == head && status["context"] == context);
        latest.map(|(_, status)| status["state"].as_str().unwrap().to_owned())
    }

    /// Everything that a run can change.
    pub fn save(&self) -> Saved {
        let branch =
            self.git(&format!("for-each-ref --format=%(objectname) refs/heads/{OUR_BRANCH}"));
        let state = self.state();
        Saved {
            branch,
            posts: [&state.reviews, &state.review_comments, &state.comments].map(Vec::clone),
            labels: [&state.labels, &state.defined_labels].map(BTreeSet::clone),
        }
    }

    pub fn restore(&self, saved: &Saved) {
        self.git(&format!("update-ref -d refs/heads/{ASSETS_BRANCH}"));
        match saved.branch.as_str() {
            "" => self.git(&format!("update-ref -d refs/heads/{OUR_BRANCH}")),
            tip => self.git(&format!("update-ref refs/heads/{OUR_BRANCH} {tip}")),
        };
        let state = &mut *self.state();
        [state.reviews, state.review_comments, state.comments] = saved.posts.clone();
        [state.labels, state.defined_labels] = saved.labels.clone();
        state.statuses.clear();
    }

    /// The requests since the last call, as "METHOD path".
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state().requests)
    }
}
