//! Answers a merge queue, so that the check can be required.
//!
//! A pull request joins the queue only once its required checks pass, waivers and all. The queue's
//! commit may hold a fork's code and its job holds secrets, so nothing is built for it.

use super::job::Job;
use super::results;
use super::sources::Sources;
use crate::github::event::MergeGroup;
use crate::system::exit::PASSED;
use anyhow::Result;

const ANSWER: &str = "Pull requests are reviewed before they join the queue, and not again in it.";

pub async fn run(job: &Job, group: &MergeGroup) -> Result<u8> {
    if job.inputs.shard.is_none() {
        let sources = Sources::of_branch(job, group.base_ref.trim_start_matches("refs/heads/"))?;
        sources.fetch_base().await?;
        job.set_status(&sources.app(), &group.head_sha, "success", ANSWER).await?;
    }
    results::skip(ANSWER).map(|()| PASSED)
}
