//! Pushes that outlast GitHub's check for workflow files, and that say what to do when they are refused.

use super::sources::Sources;
use crate::git::Oid;
use anyhow::{Result, anyhow};
use tokio::time::{Duration, sleep};

const PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(4)];

/// GitHub says why in prose only. No commit of ours touches a workflow, so the files are inherited ones.
fn is_over_workflows(error: &anyhow::Error) -> bool {
    let said = error.to_string();
    said.contains("create or update workflow")
        || said.contains("if workflow can be created or updated")
}

impl Sources {
    /// Sets a branch to `tip`, or deletes it, only if it still holds `lease`.
    pub async fn push(
        &self,
        branch: &str,
        tip: Option<Oid>,
        lease: Option<Oid>,
        force: bool,
    ) -> Result<()> {
        let mut pushed = self.remote.push(branch, tip, lease, force).await;
        let start =
            tip.and_then(|tip| self.repo.our_chain(tip)).map(|(start, _)| start).filter(|_| force);
        let mut holds = lease;
        for pause in PAUSES {
            if !pushed.as_ref().is_err_and(is_over_workflows) {
                break;
            }
            sleep(pause).await;
            // From the commit that GitHub has already, the push is seen to change no workflow.
            if start.is_some() && self.remote.push(branch, start, holds, true).await.is_ok() {
                holds = start;
            }
            pushed = self.remote.push(branch, tip, holds, force).await;
        }
        if pushed.is_err() && holds != lease {
            let _ = self.remote.push(branch, lease, holds, true).await;
        }
        pushed.map_err(|error| {
            let remedy = match is_over_workflows(&error) {
                true => format!(
                    "design-loop changes no workflow, so merge {} into the branch and run again, or \
                     set `github-token` to a token that may write workflows",
                    self.base_branch
                ),
                false => "give the job `contents: write` and check the branch rules, or set `commit-to: none`".into(),
            };
            anyhow!("the push to {branch} was rejected ({error}); {remedy}")
        })
    }
}
