//! Carries out the plan. Every step can be repeated, so a run that failed halfway is simply run again.

use super::api::{Api, Inline, Post, Pull};
use super::conversation::{Conversation, Identity, Thread};
use super::event::Request;
use super::extras::Extra;
use super::failure::Failure;
use super::marker::{self, State};
use super::{App, Delivery, plan};
use crate::model::Gap;
use crate::model::text::{count, one_line, shorten};
use crate::model::{Diff, Status, fingerprint};
use anyhow::Result;
use serde_json::{Value, json};

/// The rest wait for the next run.
const MOST_THREADS_CLOSED: usize = 20;
const CLOSED_MARK: &str = "✅ **";

pub struct Publisher<'a> {
    pub api: Api<'a>,
    pub identity: &'a Identity,
    pub app: &'a App,
    /// The project's folder in the repository.
    pub prefix: &'a str,
}

impl Publisher<'_> {
    /// Returns the report's address.
    pub async fn publish(
        &self,
        delivery: &Delivery,
        conversation: &Conversation,
        mut state: State,
        diff: &Diff,
        pull: &Pull,
    ) -> Result<Option<String>> {
        state.is_blocked = delivery.outcome.status == Status::Blocked;
        self.close_threads(delivery, &conversation.threads, &mut state).await;
        self.reopen_threads(delivery, &conversation.threads, &mut state).await;
        // Before the report, so that the report can say if they were refused.
        self.set_labels(&plan::labels(delivery, self.app), pull).await;
        let inline = plan::inline(delivery, self.app, &conversation.threads, diff, self.prefix);
        let body = plan::report(delivery, self.app, &state, self.api.refusals().advice())?;
        match &conversation.report {
            Some(report) => {
                self.add_comments(&delivery.head, &inline).await?;
                if report.body() != body {
                    self.api.rewrite_review(report.id, &body).await?;
                }
                Ok(report.html_url.clone())
            }
            None => match self.review_once(Some(&delivery.head), &body, &inline).await {
                // One bad anchor fails them all, and the report lists every finding anyway.
                Err(error) if Failure::has_status(&error, &[422]) => {
                    tracing::warn!("Posting the report without inline comments: {error}");
                    self.review_once(None, &body, &[]).await
                }
                posted => posted,
            },
        }
    }

    /// Sets the commit status, which follows the job's own result.
    pub async fn conclude(
        &self,
        delivery: &Delivery,
        fails: bool,
        url: Option<String>,
    ) -> Result<()> {
        let state = if fails { "failure" } else { "success" };
        let tally = crate::report::tally(&delivery.outcome);
        set_status(self.api, self.app, &delivery.head, state, &tally, url).await
    }

    /// Changes the state in a report, and none of its text.
    pub async fn store(&self, report: &Post, state: &State) -> Result<()> {
        let (_, text) = report.body().split_once('\n').unwrap_or_default();
        let body = marker::write(marker::Kind::Report, self.app, &state.encode()?) + text;
        self.api.rewrite_review(report.id, &body).await.map(drop)
    }

    async fn add_comments(&self, head: &str, inline: &[Inline]) -> Result<()> {
        if inline.is_empty() {
            return Ok(());
        }
        let which = fingerprint(inline.iter().map(|comment| comment.body.as_str()).chain([head]));
        let marker = marker::write(marker::Kind::Addition, self.app, &which);
        let findings = count(inline.len(), "new finding");
        let body = format!("{marker}{findings} at {head}. The report above is up to date.");
        match self.review_once(Some(head), &body, inline).await {
            Err(error) if Failure::has_status(&error, &[422]) => {
                tracing::warn!("The new findings are in the report only: {error}")
            }
            posted => drop(posted?),
        }
        Ok(())
    }

    async fn review_once(
        &self,
        head: Option<&str>,
        body: &str,
        inline: &[Inline],
    ) -> Result<Option<String>> {
        let create = async || self.api.create_review(head, body, inline).await;
        once(create, async || find(self.api, self.identity, self.api.reviews().await?, body).await)
            .await
    }

    /// Resolves the threads of findings that are gone or waived, or marks them where we may not.
    async fn close_threads(&self, delivery: &Delivery, threads: &[Thread], state: &mut State) {
        let is_open =
            |id: &String| delivery.head_findings.iter().any(|finding| finding.answers_to(id));
        // A finding on a page that was not seen is not known to be gone.
        // A finding in a state that was not seen this time may well be there still.
        let hides_states = delivery.head_findings.iter().any(|own| {
            [Gap::LostState, Gap::CutShort, Gap::Unreached]
                .map(Gap::rule)
                .contains(&own.rule.as_str())
        });
        let all_seen = delivery.head_status != Status::Blocked && !hides_states;
        let due = threads.iter().filter(|thread| {
            let is_over = state.waivers.contains_key(&thread.finding)
                || (all_seen && !is_open(&thread.finding));
            is_over && !thread.is_resolved() && !state.settled.contains(&thread.finding)
        });
        let mut may_resolve = true;
        for thread in due.take(MOST_THREADS_CLOSED).collect::<Vec<_>>() {
            let node = thread.state.as_ref().filter(|_| may_resolve);
            may_resolve = match node {
                Some(thread) => {
                    let resolved = self.api.resolve_thread(&thread.node).await;
                    self.api.refusals().tolerate(Extra::Threads, resolved).is_some()
                }
                None => false,
            };
            let (marker, rest) = thread.comment.body().split_once('\n').unwrap_or_default();
            if !may_resolve && !rest.starts_with(CLOSED_MARK) {
                let how = match state.waivers.contains_key(&thread.finding) {
                    true => "Waived.**".to_owned(),
                    false => format!("Fixed** as of {}.", delivery.head),
                };
                let body = format!("{marker}\n{CLOSED_MARK}{how}\n\n{rest}");
                if let Err(error) = self.api.rewrite_review_comment(thread.comment.id, &body).await
                {
                    tracing::warn!("A thread could not be closed: {error}");
                    break;
                }
            }
            state.settled.insert(thread.finding.clone());
        }
    }

    /// Takes back our own "fixed" where the finding has returned.
    async fn reopen_threads(&self, delivery: &Delivery, threads: &[Thread], state: &mut State) {
        let is_open =
            |id: &String| delivery.head_findings.iter().any(|finding| finding.answers_to(id));
        for thread in threads.iter().filter(|thread| is_open(&thread.finding)) {
            let (marker, rest) = thread.comment.body().split_once('\n').unwrap_or_default();
            let unmarked = rest.strip_prefix(CLOSED_MARK).and_then(|rest| rest.split_once("\n\n"));
            let reopened = match (&thread.state, unmarked) {
                _ if !state.settled.contains(&thread.finding) => continue,
                (_, Some((_, text))) => {
                    let body = format!("{marker}\n{text}");
                    self.api.rewrite_review_comment(thread.comment.id, &body).await
                }
                (Some(thread), None) => self.api.reopen_thread(&thread.node).await,
                (None, None) => continue,
            };
            if self.api.refusals().tolerate(Extra::Threads, reopened).is_some() {
                state.settled.remove(&thread.finding);
            }
        }
    }

    pub async fn set_labels(&self, labels: &[super::api::Label], pull: &Pull) {
        let (api, refusals) = (self.api, self.api.refusals());
        let has =
            |name: &str| pull.labels.iter().any(|label| label.name.eq_ignore_ascii_case(name));
        // Stale ones go first: a failure in between must not leave `pass` on a failing head.
        for stale in labels.iter().filter(|label| !label.wanted && has(&label.name)) {
            refusals.tolerate(Extra::Labels, api.remove_label(&stale.name).await);
        }
        let mut missing = Vec::new();
        for label in labels.iter().filter(|label| label.wanted && !has(&label.name)) {
            // It fails where the label exists, and adding an undefined one only makes it grey.
            let _ = api.define_label(label).await;
            missing.push(label.name.as_str());
        }
        if missing.is_empty() {
            return;
        }
        match api.add_labels(&missing).await {
            // One that may not be created fails them all, though the others may exist.
            Err(error) if Failure::is_refusal(&error) && missing.len() > 1 => {
                for name in missing {
                    refusals.tolerate(Extra::Labels, api.add_labels(&[name]).await);
                }
            }
            added => drop(refusals.tolerate(Extra::Labels, added)),
        }
    }
}

/// Sets the commit status, where the token allows.
pub async fn set_status(
    api: Api<'_>,
    app: &App,
    head: &str,
    state: &str,
    description: &str,
    url: Option<String>,
) -> Result<()> {
    // GitHub refuses characters beyond the basic plane here.
    let description: String = one_line(description).chars().filter(|c| c.len_utf8() < 4).collect();
    let mut status =
        json!({"state": state, "context": app.title(), "description": shorten(&description, 140)});
    if let Some(url) = url {
        status["target_url"] = url.into();
    }
    match api.set_status(head, status).await {
        Err(error) if Failure::is_refusal(&error) => {
            api.refusals().tolerate::<()>(Extra::Status, Err(error));
            Ok(())
        }
        result => result.map(drop),
    }
}

/// Answers a command where it was given. A job that is run again rewrites its answer.
pub async fn answer(
    api: Api<'_>,
    identity: &Identity,
    request: &Request,
    project: &str,
    text: &str,
) -> Result<()> {
    let which = format!("{}-{}", request.comment, fingerprint([project]));
    let body = marker::write(marker::Kind::Answer, &App::default(), &which) + text;
    let earlier = async || {
        let posts = match request.thread {
            Some(_) => api.review_comments().await?,
            None => api.comments().await?,
        };
        find(api, identity, posts, &body).await
    };
    match (earlier().await?, request.thread) {
        (Some(post), _) if post.body() == body => Ok(()),
        (Some(post), Some(_)) => api.rewrite_review_comment(post.id, &body).await.map(drop),
        (Some(post), None) => api.rewrite_comment(post.id, &body).await.map(drop),
        (None, thread) => once(async || api.comment(thread, &body).await, earlier).await.map(drop),
    }
}

/// Our post with the same marker as `body`.
async fn find(
    api: Api<'_>,
    identity: &Identity,
    posts: Vec<Post>,
    body: &str,
) -> Result<Option<Post>> {
    let wanted = marker::read(body).expect("every body of ours begins with a marker");
    let is_same =
        |m: &marker::Marker| (m.kind, m.app, m.data) == (wanted.kind, wanted.app, wanted.data);
    Ok(identity.own(api, posts, is_same).await?.into_iter().next())
}

/// Creates a post exactly once: after an unclear failure, it looks before it sends again.
pub async fn once(
    create: impl AsyncFn() -> Result<Value>,
    look: impl AsyncFn() -> Result<Option<Post>>,
) -> Result<Option<String>> {
    let url = |post: Value| post["html_url"].as_str().map(str::to_owned);
    match create().await {
        Err(error) if Failure::is_uncertain(&error) => {
            // GitHub may still be saving it.
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
            match look().await? {
                Some(post) => Ok(post.html_url),
                None => create().await.map(url),
            }
        }
        created => created.map(url),
    }
}
