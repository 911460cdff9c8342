//! Whether a run may build code that comes from outside.

use super::Run;
use crate::github::workflows::ending::{Ended, skipped};
use anyhow::{Result, bail};

const FORK_REFUSAL: &str = "This pull request's code comes from outside, and this job holds a write \
    token and secrets, so nothing was run. To run design-loop again, push a commit or re-run its \
    `pull_request` workflow from the Checks tab. To allow it here, set `allow-fork-code: true`.";

impl Run<'_> {
    pub(super) fn refusal(&self) -> Option<&'static str> {
        // On Dependabot's branch, a person's reply in a thread gets that person's privileges.
        let is_reply_at_home = self.order.commanded_at.is_some() && self.job.is_at_home(&self.pull);
        if !(self.is_fork && (self.order.privileged || is_reply_at_home)) {
            return None;
        }
        let pushed_at = self.pull.head.repo.as_ref().and_then(|repo| repo.pushed_at.as_str());
        match self.order.commanded_at.as_deref().zip(pushed_at) {
            _ if !self.job.inputs.allow_fork_code => Some(FORK_REFUSAL),
            // Both are UTC in one format, so they compare as text.
            Some((asked, pushed)) if pushed > asked => Some(
                "The fork was pushed to after this command was written. Look at the new commits, then ask again.",
            ),
            _ => None,
        }
    }

    pub(super) fn refuse(&self, refusal: &str) -> Result<Ended> {
        match (&self.order.commanded_at, &self.order.waives) {
            (None, _) => bail!("{refusal}"),
            (_, Some(_)) => skipped(&format!("The waiver is recorded for the next run. {refusal}")),
            _ => skipped(refusal),
        }
    }
}
