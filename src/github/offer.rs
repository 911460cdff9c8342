//! The one pull request that offers a branch of ours.

use super::api::{Api, Listed, PullState};
use super::failure::Failure;
use super::runner::Runner;
use super::{App, marker, publish};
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
        let Self { api, runner, branch, base } = *self;
        let open = async || {
            let pulls = api.pulls_from(branch).await?;
            anyhow::Ok(pulls.into_iter().find(|pull| pull.state == PullState::Open))
        };
        let url = match open().await? {
            // A person has opened it, and its words are theirs.
            Some(pull) if !marker::is_marked(pull.post.body()) => Ok(pull.post.html_url),
            Some(pull) => {
                api.rewrite_pull(pull.number, title, &body).await.map(|_| pull.post.html_url)
            }
            None => {
                let create = async || api.open_pull(branch, base, title, &body).await;
                publish::once(create, async || Ok(open().await?.map(|pull| pull.post))).await
            }
        };
        let (lead, url) = match url {
            Err(error) if Failure::is_refusal(&error) => {
                let Runner { server_url, repository, .. } = runner;
                let url = format!("{server_url}/{repository}/compare/{base}...{branch}?expand=1");
                ("Actions may not open pull requests here, so [open it yourself]", url)
            }
            url => ("See [the pull request]", url?.unwrap_or_default()),
        };
        Ok((format!("{lead}({url})."), url))
    }
}
