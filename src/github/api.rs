//! The endpoints that we use, for one pull request, with only the fields that we need.

use super::client::{Client, Effect};
use super::extras::Refusals;
use super::failure::Failure;
use crate::model::{Blocker, Commit, Status};
use crate::source::join;
use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::Method;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;

const MOST_THREAD_PAGES: usize = 20;

#[derive(Clone, Debug, Deserialize)]
pub struct User {
    pub login: String,
    #[serde(rename = "type", default)]
    kind: String,
}

impl User {
    pub fn is_bot(&self) -> bool {
        self.kind == "Bot" || self.login.ends_with("[bot]")
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Repository {
    pub full_name: String,
    #[serde(default)]
    pub pushed_at: Value,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Side {
    pub sha: String,
    #[serde(rename = "ref")]
    pub branch: String,
    /// `None` once a fork is deleted.
    pub repo: Option<Repository>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Named {
    pub name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PullState {
    #[default]
    Open,
    Closed,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Pull {
    #[serde(default)]
    state: PullState,
    pub user: Option<User>,
    pub head: Side,
    pub base: Side,
    #[serde(default)]
    pub labels: Vec<Named>,
}

impl Pull {
    pub fn is_closed(&self) -> bool {
        self.state == PullState::Closed
    }
}

/// A review, a review comment or a comment in the conversation.
#[derive(Clone, Debug, Deserialize)]
pub struct Post {
    pub id: u64,
    body: Option<String>,
    pub user: Option<User>,
    pub in_reply_to_id: Option<u64>,
    pub html_url: Option<String>,
}

impl Post {
    pub fn body(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }
}

/// A pull request as a list gives it.
#[derive(Clone, Debug, Deserialize)]
pub struct Listed {
    pub number: u64,
    pub state: PullState,
    pub merged_at: Option<String>,
    #[serde(flatten)]
    pub post: Post,
}

pub struct ThreadState {
    pub node: String,
    pub resolved: bool,
}

/// A comment on lines of the head, by path from the repository's top.
#[derive(Debug)]
pub struct Inline {
    pub path: String,
    pub start_line: u32,
    pub line: u32,
    pub body: String,
}

#[derive(Clone, Copy)]
pub enum LabelKind {
    Head(Status),
    FixesReady,
    /// For this reason, or for any.
    Blocked(Option<Blocker>),
}

pub struct Label {
    pub kind: LabelKind,
    pub name: String,
    pub color: &'static str,
    pub description: &'static str,
    pub wanted: bool,
}

#[derive(Clone, Copy)]
pub struct Api<'a> {
    client: &'a Client,
    repository: &'a str,
    pub number: u64,
}

impl<'a> Api<'a> {
    pub fn new(client: &'a Client, repository: &'a str, number: u64) -> Self {
        Self { client, repository, number }
    }

    pub fn refusals(&self) -> &'a Refusals {
        &self.client.refusals
    }

    fn path(&self, rest: &str) -> String {
        format!("/repos/{}/{}", self.repository, rest.replace("{n}", &self.number.to_string()))
    }

    async fn create(&self, rest: &str, body: Value) -> Result<Value> {
        self.client.call(Method::POST, &self.path(rest), Some(body), Effect::Creates).await
    }

    /// A write that does no harm when it is sent twice.
    async fn set(&self, method: Method, rest: &str, body: Value) -> Result<Value> {
        self.client.call(method, &self.path(rest), Some(body), Effect::Idempotent).await
    }

    pub async fn pull(&self) -> Result<Pull> {
        self.client.get(&self.path("pulls/{n}")).await
    }

    pub async fn default_branch(&self) -> Result<String> {
        let repository: Value = self.client.get(&format!("/repos/{}", self.repository)).await?;
        let branch = repository["default_branch"].as_str();
        branch.map(str::to_owned).context("GitHub did not name the default branch")
    }

    /// Open or not, the newest first.
    pub async fn pulls_from(&self, branch: &str) -> Result<Vec<Listed>> {
        let head = format!("{}:{branch}", self.repository.split('/').next().unwrap_or_default());
        let query = format!("&state=all&head={}", utf8_percent_encode(&head, NON_ALPHANUMERIC));
        self.client.list(&self.path("pulls"), &query).await
    }

    pub async fn open_pull(
        &self,
        head: &str,
        base: &str,
        title: &str,
        body: &str,
    ) -> Result<Value> {
        let pull = json!({"title": title, "body": body, "head": head, "base": base});
        self.create("pulls", pull).await
    }

    pub async fn rewrite_pull(&self, number: u64, title: &str, body: &str) -> Result<Value> {
        let pull = json!({"title": title, "body": body});
        self.set(Method::PATCH, &format!("pulls/{number}"), pull).await
    }

    pub async fn reviews(&self) -> Result<Vec<Post>> {
        self.client.list(&self.path("pulls/{n}/reviews"), "").await
    }

    pub async fn review_comments(&self) -> Result<Vec<Post>> {
        self.client.list(&self.path("pulls/{n}/comments"), "").await
    }

    pub async fn comments(&self) -> Result<Vec<Post>> {
        self.client.list(&self.path("issues/{n}/comments"), "").await
    }

    /// The login that our token writes under. Only a person's token may ask `/user`.
    pub async fn identity(&self) -> Result<String> {
        match self.client.get::<User>("/user").await {
            Ok(user) => return Ok(user.login),
            Err(error) if !Failure::has_status(&error, &[401, 403, 404]) => return Err(error),
            Err(_) => {}
        }
        let answer = self.client.graphql("query { viewer { login } }", json!({}), Effect::Reads);
        let viewer = match answer.await {
            Err(error) if Failure::is_passing(&error) => return Err(error),
            answer => answer.unwrap_or_default(),
        };
        let login = viewer["viewer"]["login"].as_str().unwrap_or("github-actions");
        Ok(format!("{}[bot]", login.trim_end_matches("[bot]")))
    }

    /// `author_association` is no permission: it hides private members and flatters read-only ones.
    pub async fn may_write(&self, login: &str) -> Result<bool> {
        let login = utf8_percent_encode(login, NON_ALPHANUMERIC).to_string();
        let login = login.replace("%2D", "-").replace("%5F", "_");
        let path = self.path(&format!("collaborators/{login}/permission"));
        match self.client.get::<Value>(&path).await {
            Ok(answer) => {
                Ok(matches!(answer["permission"].as_str(), Some("admin" | "maintain" | "write")))
            }
            Err(error) if Failure::has_status(&error, &[404]) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub async fn create_review(
        &self,
        head: Option<&str>,
        body: &str,
        inline: &[Inline],
    ) -> Result<Value> {
        let comment = |inline: &Inline| {
            let mut comment = json!({"path": inline.path, "line": inline.line, "side": "RIGHT", "body": inline.body});
            if inline.start_line < inline.line {
                comment["start_line"] = inline.start_line.into();
                comment["start_side"] = "RIGHT".into();
            }
            comment
        };
        let mut review = json!({"event": "COMMENT", "body": body, "comments": inline.iter().map(comment).collect::<Value>()});
        if let Some(head) = head {
            review["commit_id"] = head.into();
        }
        self.create("pulls/{n}/reviews", review).await
    }

    pub async fn rewrite_review(&self, id: u64, body: &str) -> Result<Value> {
        self.set(Method::PUT, &format!("pulls/{{n}}/reviews/{id}"), json!({"body": body})).await
    }

    pub async fn rewrite_review_comment(&self, id: u64, body: &str) -> Result<Value> {
        self.set(Method::PATCH, &format!("pulls/comments/{id}"), json!({"body": body})).await
    }

    /// In a review thread, or else in the conversation.
    pub async fn comment(&self, thread: Option<u64>, body: &str) -> Result<Value> {
        let replies = thread.map(|id| format!("pulls/{{n}}/comments/{id}/replies"));
        self.create(replies.as_deref().unwrap_or("issues/{n}/comments"), json!({"body": body}))
            .await
    }

    pub async fn rewrite_comment(&self, id: u64, body: &str) -> Result<Value> {
        self.set(Method::PATCH, &format!("issues/comments/{id}"), json!({"body": body})).await
    }

    pub async fn acknowledge(&self, comment: u64, in_thread: bool) -> Result<Value> {
        let path =
            format!("{}/comments/{comment}/reactions", if in_thread { "pulls" } else { "issues" });
        self.set(Method::POST, &path, json!({"content": "eyes"})).await
    }

    /// Gives a label its colour, unless the repository has it already.
    pub async fn define_label(&self, label: &Label) -> Result<Value> {
        let body =
            json!({"name": label.name, "color": label.color, "description": label.description});
        self.set(Method::POST, "labels", body).await
    }

    pub async fn add_labels(&self, names: &[&str]) -> Result<Value> {
        self.set(Method::POST, "issues/{n}/labels", json!({"labels": names})).await
    }

    pub async fn remove_label(&self, name: &str) -> Result<()> {
        let path = format!("issues/{{n}}/labels/{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
        match self.client.call(Method::DELETE, &self.path(&path), None, Effect::Idempotent).await {
            Err(error) if !Failure::has_status(&error, &[404]) => Err(error),
            _ => Ok(()),
        }
    }

    pub async fn set_status(&self, commit: &str, status: Value) -> Result<Value> {
        self.set(Method::POST, &format!("statuses/{commit}"), status).await
    }

    /// By the id of each thread's first comment.
    pub async fn threads(&self) -> Result<HashMap<u64, ThreadState>> {
        const QUERY: &str = "query($owner: String!, $name: String!, $number: Int!, $after: String) { \
            repository(owner: $owner, name: $name) { pullRequest(number: $number) { \
            reviewThreads(first: 100, after: $after) { pageInfo { hasNextPage endCursor } \
            nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } } } } } }";
        let (owner, name) =
            self.repository.split_once('/').context("GITHUB_REPOSITORY is not OWNER/NAME")?;
        let (mut threads, mut after) = (HashMap::new(), Value::Null);
        for _ in 0..MOST_THREAD_PAGES {
            let variables =
                json!({"owner": owner, "name": name, "number": self.number, "after": after});
            let data = self.client.graphql(QUERY, variables, Effect::Reads).await?;
            let page = &data["repository"]["pullRequest"]["reviewThreads"];
            threads.extend(page["nodes"].as_array().into_iter().flatten().filter_map(|thread| {
                let first = &thread["comments"]["nodes"][0];
                let id = first["fullDatabaseId"].as_str().and_then(|id| id.parse().ok());
                let node = thread["id"].as_str()?.to_owned();
                let state = ThreadState { node, resolved: thread["isResolved"] == true };
                Some((id.or(first["fullDatabaseId"].as_u64())?, state))
            }));
            if page["pageInfo"]["hasNextPage"] != true {
                break;
            }
            after = page["pageInfo"]["endCursor"].clone();
        }
        Ok(threads)
    }

    pub async fn resolve_thread(&self, node: &str) -> Result<Value> {
        const QUERY: &str = "mutation($threadId: ID!) { resolveReviewThread(input: {threadId: $threadId}) { thread { id } } }";
        self.client.graphql(QUERY, json!({"threadId": node}), Effect::Idempotent).await
    }

    pub async fn reopen_thread(&self, node: &str) -> Result<Value> {
        const QUERY: &str = "mutation($threadId: ID!) { unresolveReviewThread(input: {threadId: $threadId}) { thread { id } } }";
        self.client.graphql(QUERY, json!({"threadId": node}), Effect::Idempotent).await
    }

    /// Has GitHub make and sign a commit on `branch`, which must hold `parent`. Returns its id.
    pub async fn signed_commit(
        &self,
        branch: &str,
        parent: &str,
        message: &str,
        commit: &Commit,
        prefix: &str,
    ) -> Result<String> {
        const QUERY: &str = "mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }";
        let (headline, body) = message.split_once("\n\n").unwrap_or((message, ""));
        let additions = commit.files.iter().map(
            |(file, bytes)| json!({"path": join(prefix, file), "contents": STANDARD.encode(bytes)}),
        );
        let input = json!({
            "branch": {"repositoryNameWithOwner": self.repository, "branchName": branch},
            "expectedHeadOid": parent,
            "message": {"headline": headline, "body": body},
            "fileChanges": {"additions": additions.collect::<Value>()},
        });
        let data = self.client.graphql(QUERY, json!({"input": input}), Effect::Creates).await?;
        let id = data["createCommitOnBranch"]["commit"]["oid"].as_str();
        id.map(str::to_owned).context("GitHub did not name the commit that it made")
    }
}
