//! The one pull request that offers a branch of ours.

use super::api::{Api, Listed};
use super::failure::Failure;
use super::runner::Runner;
use super::{App, marker, publish};
use crate::github::api::PullState;
use anyhow::Result;

pub struct Offer<'a> {
    pub api: Api<'a>,
    pub runner: &'a Runner,
    pub branch: &'a str,
    pub base: &'a str,
}

/// What a pull request of ours says that it proposes.
pub fn changes_of(pull: &Listed) -> Vec<String> {
    let marker =
        marker::read(pull.post.body()).filter(|marker| marker.kind == marker::Kind::Proposal);
    marker.map(|marker| marker.data.split(',').map(str::to_owned).collect()).unwrap_or_default()
}

impl Offer<'_> {
    /// Opens it, or rewrites the one that is open. Returns a sentence of Markdown that says where it is, and the address.
    pub async fn make(
        &self,
        app: &App,
        title: &str,
        body: &str,
        changes: &[String],
    ) -> Result<(String, String)> {
        let body = marker::write(marker::Kind::Proposal, app, &changes.join(",")) + body;
        let open = async || {
            Ok(self
                .api
                .pulls_from(self.branch)
                .await?
                .into_iter()
                .find(|pull| pull.state == PullState::Open))
        };
        let url = match open().await? {
            // A person has opened it, and its words are theirs.
            Some(pull) if !marker::is_marked(pull.post.body()) => Ok(pull.post.html_url),
            Some(pull) => {
                self.api.rewrite_pull(pull.number, title, &body).await.map(|_| pull.post.html_url)
            }
            None => {
                publish::once(
                    async || self.api.open_pull((self.branch, self.base), title, &body).await,
                    async || open().await.map(|pull| pull.map(|pull| pull.post)),
                )
                .await
            }
        };
        let (lead, url) = match url {
            Err(error) if Failure::is_refusal(&error) => {
                let (Runner { server_url, repository, .. }, Self { base, branch, .. }) =
                    (self.runner, self);
                let url = format!("{server_url}/{repository}/compare/{base}...{branch}?expand=1");
                ("Actions may not open pull requests here, so [open it yourself]", url)
            }
            url => ("See [the pull request]", url?.unwrap_or_default()),
        };
        Ok((format!("{lead}({url})."), url))
    }
}
