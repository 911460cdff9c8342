//! Puts verified fixes on our branch or on the pull request's, with a lease and never over a person's work.

use super::job::Job;
use super::sources::{BRANCHES, Sources};
use crate::git::{Landing, Oid};
use crate::github::api::Api;
use crate::loops::fix::Album;
use crate::model::Commit;
use anyhow::{Context, Result, ensure};

pub struct Lander<'a> {
    pub job: &'a Job,
    pub api: Api<'a>,
    pub sources: &'a Sources,
    /// Our branch's name.
    pub branch: &'a str,
    pub head: Oid,
    pub commits: &'a [Commit],
    /// The same commits, made in the scratch repository.
    pub chain: &'a [Oid],
}

impl Lander<'_> {
    /// Returns where the commits went, and their ids there.
    pub async fn on_our_branch(&self) -> Result<(Landing, Vec<Oid>)> {
        let repo = &self.sources.repo;
        let landing = repo.landing(BRANCHES, self.branch, self.head)?;
        let signs = self.job.inputs.sign_commits;
        let existing = landing.current.and_then(|tip| repo.chain_on(self.head, tip));
        // Equal ids mean that the existing commits are our own unsigned ones.
        let is_current = |chain: &Vec<Oid>| {
            repo.have_same_trees(chain, self.chain) && !(signs && chain == self.chain)
        };
        let chain = match existing.filter(is_current) {
            Some(chain) => chain,
            None if signs => self.sign(&landing).await?,
            None => {
                let tip = self.chain.last().copied();
                self.sources.push(&landing.branch, tip, landing.current, true).await?;
                self.chain.to_vec()
            }
        };
        Ok((landing, chain))
    }

    /// Only ever a fast-forward from the head that was verified.
    pub async fn on_pull_request(&self, their_branch: &str) -> Result<Vec<Oid>> {
        let repo = &self.sources.repo;
        // Signed commits come one by one, so they are gathered on our branch and moved as a whole.
        let (ours, chain) = match self.job.inputs.sign_commits {
            true => {
                let (landing, chain) = self.on_our_branch().await?;
                (Some(landing.branch).zip(chain.last().copied()), chain)
            }
            false => {
                let landing = repo.landing(BRANCHES, self.branch, self.head)?;
                (Some(landing.branch).zip(landing.current), self.chain.to_vec())
            }
        };
        self.sources.push(their_branch, chain.last().copied(), Some(self.head), false).await?;
        if let Some((branch, tip)) = ours
            && let Err(error) = self.sources.push(&branch, None, Some(tip), true).await
        {
            tracing::warn!("{error:#}");
        }
        Ok(chain)
    }

    async fn sign(&self, landing: &Landing) -> Result<Vec<Oid>> {
        let (repo, prefix) = (&self.sources.repo, &self.job.inputs.working_directory);
        self.sources.push(&landing.branch, Some(self.head), landing.current, true).await?;
        let mut parent = self.head.to_string();
        for (commit, &local) in self.commits.iter().zip(self.chain) {
            let message = repo.message_of(local)?;
            let made =
                self.api.signed_commit(&landing.branch, &parent, &message, commit, prefix).await;
            parent =
                made.with_context(|| format!("cannot make a signed commit on {}", landing.branch))?;
        }
        self.sources.fetch_branches(std::slice::from_ref(&landing.branch)).await?;
        let (_, chain) = repo.resolve(&parent).and_then(|tip| repo.our_chain(tip)).unzip();
        let chain = chain.unwrap_or_default();
        ensure!(
            repo.have_same_trees(&chain, self.chain),
            "the commits that GitHub signed differ from the verified ones, as its API cannot set \
             file modes; set `sign-commits: false`"
        );
        Ok(chain)
    }
}

/// Puts pictures on a branch that always has one commit, so that it gathers no history. Returns both.
pub async fn show(sources: &Sources, wanted: &str, album: &Album) -> Result<(String, Oid)> {
    let Landing { branch, current, .. } = sources.repo.landing_for_assets(BRANCHES, wanted)?;
    let tip = sources.repo.assets_commit(current, album)?;
    if current != Some(tip) && !album.is_empty() {
        sources.push(&branch, Some(tip), current, true).await?;
    }
    Ok((branch, tip))
}
