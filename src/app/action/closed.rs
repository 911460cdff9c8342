//! A pull request has closed: our branches go, unless a person has committed to them.

use super::sources::{BRANCHES, Sources};
use super::{Job, results};
use crate::app::PASSED;
use crate::github::App;
use crate::github::bundle::Content;
use crate::report::escape::code;
use anyhow::{Context, Result};

pub async fn run(job: &Job, number: u64) -> Result<u8> {
    let pull = job.api(number).pull().await?;
    let mut lines = vec!["The pull request is closed.".to_owned()];
    let mut app = App::default();
    // It may have been reopened since, and a fork's never has a branch of ours.
    if pull.is_closed() && !job.is_fork(&pull) {
        let sources = Sources::new(job, number, &pull)?;
        let (head, merge_base) = sources.fetch(&pull.head.sha).await?;
        app = sources
            .settings(head, merge_base, false)
            .map_or_else(|_| sources.app(), |settings| settings.app());
        let wanted = [app.branch(number), app.assets_branch(number)];
        sources.fetch_branches(&wanted).await?;
        for (branch, tip) in
            wanted.iter().flat_map(|name| sources.repo.branches_like(BRANCHES, name))
        {
            if sources.repo.is_assets(tip) || sources.repo.is_disposable(tip, head) {
                let deleted = sources.remote.push(&branch, None, Some(tip), true).await;
                deleted.with_context(|| {
                    format!("cannot delete {branch}; give the job `contents: write`")
                })?;
                lines.push(format!("{} was deleted.", code(&branch)));
            } else {
                lines.push(format!(
                    "{} has commits that are not design-loop's, so it was kept.",
                    code(&branch)
                ));
            }
        }
    }
    results::skip(&lines.join(" "))?;
    results::write_bundle(job, &app, number, &pull.head.sha, Content::Published)?;
    Ok(PASSED)
}
