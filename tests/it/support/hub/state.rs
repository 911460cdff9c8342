//! What the fake remembers.

use super::grants::Grants;
use super::repository::Repository;
use super::{BOT, FORK, NUMBER, REPOSITORY};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

/// A review, a review comment or a comment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Post {
    pub id: u64,
    pub author: String,
    pub body: String,
    pub path: String,
    pub start_line: u64,
    pub line: u64,
    pub reply_to: Option<u64>,
    pub resolved: bool,
}

impl Post {
    pub fn json(&self) -> Value {
        let mut post = json!({
            "id": self.id, "body": self.body, "user": user(&self.author),
            "html_url": format!("https://github.example/{REPOSITORY}/pull/{NUMBER}#post-{}", self.id),
        });
        if let Some(first) = self.reply_to {
            post["in_reply_to_id"] = first.into();
        }
        post
    }

    /// The text that accepting the suggestion puts in place of its lines.
    pub fn suggestion(&self) -> Option<&str> {
        let (_, rest) = self.body.split_once("```suggestion\n")?;
        Some(rest.rsplit_once("\n```")?.0.trim_end_matches('`'))
    }
}

pub fn user(login: &str) -> Value {
    json!({"login": login, "id": 1, "type": if login.ends_with("[bot]") { "Bot" } else { "User" }})
}

/// Makes requests fail.
#[derive(Clone, Debug)]
pub struct Fault {
    /// A part of "METHOD path".
    pub request: String,
    /// How many such requests pass first.
    pub skip: usize,
    pub times: usize,
    pub status: u16,
    /// The request takes effect before it is answered with an error.
    pub applied: bool,
    pub headers: Vec<(&'static str, String)>,
}

impl Fault {
    pub fn once(request: &str, status: u16) -> Self {
        Self {
            request: request.into(),
            skip: 0,
            times: 1,
            status,
            applied: false,
            headers: Vec::new(),
        }
    }

    pub fn always(request: &str, status: u16) -> Self {
        Self { times: usize::MAX, ..Self::once(request, status) }
    }
}

pub type Hook = Box<dyn FnOnce() + Send>;

pub struct State {
    pub repository: Repository,
    /// Whom the token stands for.
    pub login: String,
    /// The running job's `permissions:`.
    pub grants: Grants,
    /// They are lowered, as for a fork.
    pub read_only: bool,
    pub may_resolve: bool,
    /// Whether each of the repository's other pull requests is closed, by its number.
    pub others: HashMap<u64, bool>,
    /// The API lies under `/api/v3` and `/api/graphql`.
    pub enterprise: bool,
    pub is_fork: bool,
    pub fork_pushed_at: String,
    pub author: String,
    pub closed: bool,
    pub permissions: HashMap<String, &'static str>,
    pub reviews: Vec<Post>,
    pub review_comments: Vec<Post>,
    pub comments: Vec<Post>,
    pub labels: BTreeSet<String>,
    pub defined_labels: BTreeSet<String>,
    pub statuses: Vec<(String, Value)>,
    pub reactions: Vec<(u64, String)>,
    /// The pull requests that were opened through the API, as it lists them.
    pub proposals: Vec<Value>,
    pub may_open_pulls: bool,
    pub requests: Vec<String>,
    pub arrivals: Vec<Instant>,
    /// Requests that GitHub's descriptions do not allow.
    pub violations: Vec<String>,
    pub faults: Vec<Fault>,
    /// Runs just before a request is handled: a part of its name, how many pass first, and what happens.
    pub hook: Option<(String, usize, Hook)>,
    last_id: u64,
}

impl State {
    pub fn new(repository: Repository) -> Self {
        Self {
            repository,
            login: BOT.into(),
            grants: Grants::default(),
            read_only: false,
            others: HashMap::new(),
            may_resolve: true,
            enterprise: false,
            is_fork: false,
            fork_pushed_at: "2019-01-01T00:00:00Z".into(),
            author: "author".into(),
            closed: false,
            permissions: HashMap::from([("lead".into(), "write")]),
            reviews: Vec::new(),
            review_comments: Vec::new(),
            comments: Vec::new(),
            labels: BTreeSet::new(),
            defined_labels: BTreeSet::new(),
            statuses: Vec::new(),
            reactions: Vec::new(),
            proposals: Vec::new(),
            may_open_pulls: true,
            requests: Vec::new(),
            arrivals: Vec::new(),
            violations: Vec::new(),
            faults: Vec::new(),
            hook: None,
            // Past 32 bits, as real ids are.
            last_id: 5_000_000_000,
        }
    }

    /// A person's token owes nothing to the workflow.
    pub fn allows(&self, scope: &str, writes: bool) -> bool {
        !(writes && self.read_only) && (self.login != BOT || self.grants.allow(scope, writes))
    }

    pub fn post(&mut self, author: &str, body: &str) -> Post {
        self.last_id += 1;
        Post { id: self.last_id, author: author.into(), body: body.into(), ..Post::default() }
    }

    /// Also brings the pull request's ref up to date, as GitHub does after a push.
    pub fn head(&self) -> String {
        if !self.is_fork {
            self.repository.git("update-ref refs/pull/7/head refs/heads/feature");
        }
        self.repository.git("rev-parse refs/pull/7/head")
    }

    pub fn pull(&self) -> Value {
        let home = if self.is_fork { FORK } else { REPOSITORY };
        json!({
            "number": NUMBER,
            "state": if self.closed { "closed" } else { "open" },
            "user": user(&self.author), "body": "The author's own pitch.", "labels": self.labels.iter().map(|name| json!({"name": name})).collect::<Value>(),
            "head": {"sha": self.head(), "ref": "feature", "repo": {"full_name": home, "pushed_at": self.fork_pushed_at}},
            "base": {"sha": self.repository.git("rev-parse main"), "ref": "main", "repo": {"full_name": REPOSITORY}},
        })
    }

    pub fn take_fault(&mut self, request: &str) -> Option<Fault> {
        let fault = self
            .faults
            .iter_mut()
            .find(|fault| fault.times > 0 && request.contains(&fault.request))?;
        if fault.skip > 0 {
            fault.skip -= 1;
            return None;
        }
        fault.times -= 1;
        Some(fault.clone())
    }

    pub fn run_hook(&mut self, request: &str) {
        match &mut self.hook {
            Some((part, 0, _)) if request.contains(part.as_str()) => self.hook.take().unwrap().2(),
            Some((part, skip, _)) if request.contains(part.as_str()) => *skip -= 1,
            _ => {}
        }
    }
}
