//! Where a run's results go: branches, the runner's files and the pull request.

use super::Run;
use crate::git::Oid;
use crate::github::Delivery;
use crate::github::bundle::Content;
use crate::github::failure::Failure;
use crate::github::inputs::CommitTo;
use crate::github::workflows::ending::{Ended, MovedCommit, skipped};
use crate::github::workflows::examine::Examined;
use crate::github::workflows::land::{self, Lander};
use crate::github::workflows::results;
use crate::github::workflows::sources::BRANCHES;
use crate::loops::fix::Finished;
use crate::report::html::Exhibits;
use crate::report::{escape, tally};
use crate::system::exit::{FAILED, PASSED};
use anyhow::Result;

impl Run<'_> {
    /// `apply` fast-forwards to a task's work, which was proved on this very head, and then reviews the result.
    pub(super) async fn take_task(&self) -> Result<Option<Ended>> {
        let repo = &self.sources.repo;
        let branches = repo.branches_like(BRANCHES, &self.app.branch(self.api.number));
        let mut tips = branches.into_iter().map(|(_, tip)| tip);
        let waiting =
            tips.find(|&tip| repo.holds_task(tip) && repo.chain_on(self.head, tip).is_some());
        let Some(tip) = waiting else { return Ok(None) };
        self.sources.push(&self.pull.head.branch, Some(tip), Some(self.head), false).await?;
        Ok(Some(Ended { moved: self.moved(tip)?, ..Ended::moved_on() }))
    }

    /// Our commits from the head that the run began with up to `tip`.
    pub(super) fn moved(&self, tip: Oid) -> Result<Vec<MovedCommit>> {
        let repo = &self.sources.repo;
        let chain = repo.chain_on(self.head, tip).unwrap_or_default();
        let parents = [self.head].into_iter().chain(chain.clone());
        let describe = |(parent, id)| {
            Ok(MovedCommit {
                branch: self.pull.head.branch.clone(),
                id,
                subject: repo.message_of(id)?.lines().next().unwrap_or_default().to_owned(),
                files: repo.changed_paths(parent, id)?,
            })
        };
        parents.zip(chain).map(describe).collect()
    }

    pub(super) async fn untouched(&self) -> Result<Ended> {
        let head = self.head.to_string();
        results::write_bundle(self.job, &self.app, self.api.number, &head, Content::Untouched)?;
        self.job.set_status(&self.app, &head, "success", results::UNTOUCHED).await?;
        if self.is_fork {
            self.api.refusals().forget();
        }
        skipped(results::UNTOUCHED)
    }

    /// Also returns the fixes as a patch, where they are on no branch.
    pub(super) async fn land(
        &self,
        examined: Examined,
        trouble: &mut Option<anyhow::Error>,
    ) -> Result<(Delivery, Option<Vec<u8>>)> {
        let Finished { mut outcome, at_start, commits, album, .. } = examined.finished;
        let chain = self.sources.repo.commit_chain(self.head, &commits, &outcome)?;
        let lander = Lander {
            job: self.job,
            api: self.api,
            sources: &self.sources,
            branch: &self.app.branch(self.api.number),
            head: self.head,
            commits: &commits,
            chain: &chain,
        };
        let assets = self.app.assets_branch(self.api.number);
        let may_push = !album.is_empty() && self.order.commit_to != CommitTo::None;
        let shown =
            if may_push { Some(land::show(&self.sources, &assets, &album).await) } else { None };
        let folder =
            shown.iter().flatten().next().map(|(branch, _)| self.job.runner.files_of(branch));
        outcome.place_pictures(folder.as_deref(), "?raw=true");
        let no_pictures =
            shown.and_then(Result::err).map(|error| format!("There are no pictures: {error:#}."));
        let landed = match self.order.commit_to {
            _ if chain.is_empty() => Ok(()),
            CommitTo::None => Ok(()),
            CommitTo::Branch => lander.on_our_branch().await.map(|(landing, ids)| {
                outcome.record_commits(&commits, &ids);
                outcome.notes.extend(landing.note);
                outcome.branch = Some(landing.branch);
            }),
            CommitTo::Pr => match lander.on_pull_request(&self.pull.head.branch).await {
                Ok(ids) => {
                    outcome.record_commits(&commits, &ids);
                    outcome.changes.iter_mut().for_each(|change| change.suggestion = None);
                    outcome.notes.extend(no_pictures);
                    let branch = &self.pull.head.branch;
                    let note = format!("The fixes were added to {branch}; pull before you push.");
                    outcome.notes.push(note);
                    return Ok((Delivery::of(ids[ids.len() - 1].to_string(), outcome), None));
                }
                Err(error) => Err(error),
            },
        };
        if let Err(error) = landed {
            outcome.notes.push(format!("The fixes are on no branch: {error:#}."));
            *trouble = Some(error);
        } else {
            outcome.notes.extend(no_pictures);
        }
        let unpushed = chain.last().filter(|_| outcome.branch.is_none());
        let patch =
            unpushed.map(|&tip| self.sources.repo.patch_text(self.head, tip)).transpose()?;
        let delivery = Delivery {
            head: self.head.to_string(),
            head_status: examined.head_status,
            head_findings: at_start.into_iter().filter(|finding| finding.new).collect(),
            outcome,
        };
        Ok((delivery, patch))
    }

    /// The runner's files come first, since they need no permission.
    pub(super) async fn deliver(
        &self,
        delivery: &Delivery,
        patch: Option<&[u8]>,
        exhibits: &Exhibits,
    ) -> Result<Ended> {
        let (job, number) = (self.job, self.api.number);
        results::write(job, &self.app, delivery, patch, exhibits)?;
        let diff = self.sources.repo.diff(self.merge_base, Some(Oid::from_str(&delivery.head)?))?;
        let fails = job.inputs.fail_on.fails(delivery);
        let (publisher, state) = (job.publisher(number, &self.app), self.state.clone());
        let posted =
            publisher.publish(delivery, &self.conversation, state, &diff, &self.pull).await;
        let (content, url) = match posted {
            Err(error) if self.is_fork && Failure::is_refusal(&error) => {
                tracing::info!("The token is read-only, so the report is in the step summary.");
                self.api.refusals().forget();
                (Content::Unpublished(Box::new(delivery.abridged())), None)
            }
            posted => {
                let url = posted?;
                let target = url.clone().or_else(|| job.runner.run_url());
                publisher.conclude(delivery, fails, target).await?;
                (Content::Published, url)
            }
        };
        results::write_bundle(job, &self.app, number, &self.head.to_string(), content)?;
        let link = url.map(|url| format!(" [Report]({url}).")).unwrap_or_default();
        let status = delivery.outcome.status.name().replace('_', " ");
        let title = escape::text(&self.app.title());
        let (head, tally) = (&delivery.head, tally(&delivery.outcome));
        let answer = format!("**{title}: {status}** at {head}: {tally}.{link}");
        Ok(Ended::saying(if fails { FAILED } else { PASSED }, answer))
    }
}
