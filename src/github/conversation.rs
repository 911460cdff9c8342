//! What we have said on a pull request so far. A post is ours by marker and author together.

use super::App;
use super::api::{Api, Post, ThreadState, User};
use super::failure::Failure;
use super::marker::{self, Kind, Marker, State};
use anyhow::Result;
use tokio::sync::OnceCell;

/// Asks who we are only once a marked post makes it matter.
#[derive(Default)]
pub struct Identity(OnceCell<String>);

impl Identity {
    /// Those of the posts that we wrote and whose marker passes the test.
    pub async fn own(
        &self,
        api: Api<'_>,
        mut posts: Vec<Post>,
        test: impl Fn(&Marker) -> bool,
    ) -> Result<Vec<Post>> {
        posts.retain(|post| marker::read(post.body()).is_some_and(|marker| test(&marker)));
        if !posts.is_empty() {
            let login = self.0.get_or_try_init(|| api.identity()).await?;
            let is_us = |user: &User| user.login.eq_ignore_ascii_case(login);
            posts.retain(|post| post.user.as_ref().is_some_and(is_us));
        }
        Ok(posts)
    }
}

pub struct Thread {
    pub finding: String,
    pub comment: Post,
    /// `None` where GraphQL is not to be had.
    pub state: Option<ThreadState>,
}

impl Thread {
    pub fn is_resolved(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.resolved)
    }
}

pub struct Conversation {
    pub report: Option<Post>,
    pub threads: Vec<Thread>,
}

impl Conversation {
    pub async fn read(api: Api<'_>, identity: &Identity, app: &App) -> Result<Self> {
        let is = |kind| move |marker: &Marker| marker.kind == kind && marker.app == app.name();
        let reports = identity.own(api, api.reviews().await?, is(Kind::Report)).await?;
        let report = reports.into_iter().next();
        let mut comments =
            identity.own(api, api.review_comments().await?, is(Kind::Finding)).await?;
        comments.retain(|comment| comment.in_reply_to_id.is_none());
        let mut states = match comments.is_empty() {
            true => Default::default(),
            false => match api.threads().await {
                // Going on would mean fixing again what a person has dismissed.
                Err(error) if Failure::is_passing(&error) => return Err(error),
                states => states.unwrap_or_default(),
            },
        };
        let thread = |comment: Post| {
            let finding = marker::read(comment.body())?.data.to_owned();
            Some(Thread { finding, state: states.remove(&comment.id), comment })
        };
        Ok(Self { report, threads: comments.into_iter().filter_map(thread).collect() })
    }

    pub fn state(&self) -> Result<State> {
        let marker = self.report.as_ref().and_then(|report| marker::read(report.body()));
        marker.map_or_else(|| Ok(State::default()), |marker| State::decode(&marker))
    }
}
