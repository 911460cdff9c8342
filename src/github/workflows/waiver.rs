//! Answers `ignore` where it names no finding.

use super::ending::{Ended, skipped};
use super::job::Job;
use super::results;
use crate::github::api::Api;
use crate::github::marker::Kind;
use anyhow::Result;

pub const WAIVER_ADVICE: &str = "To waive a finding, reply `/design-loop ignore REASON` in its thread, \
    or put the thread's link before the reason. \
    A finding with no thread is waived under `ignore` in design-config.yaml.";

/// `ignore` in a thread that is not one of this app's findings.
pub async fn misplaced_waiver(job: &Job, api: Api<'_>, thread: u64) -> Result<Ended> {
    let comments = api.review_comments().await?;
    let findings = job.identity.own(api, comments, |marker| marker.kind == Kind::Finding).await?;
    if findings.iter().any(|comment| comment.id == thread) {
        results::skip("The thread belongs to another app of this repository.")?;
        return Ok(Ended::default());
    }
    skipped(WAIVER_ADVICE)
}
