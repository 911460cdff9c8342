//! A pull request has closed: our branches go, unless a person has committed to them.

use super::job::Job;
use super::results;
use super::sources::{BRANCHES, Sources};
use crate::github::App;
use crate::github::bundle::Content;
use crate::report::escape::code;
use crate::system::exit::PASSED;
use anyhow::Result;
use std::collections::BTreeMap;

/// Each costs a request.
const MOST_ASKED_ABOUT: usize = 100;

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
            .map_or_else(|_| sources.app(), |own| own.app());
        let wanted = [app.branch(number), app.assets_branch(number)];
        sources.fetch_branches(&wanted).await?;
        let repo = &sources.repo;
        for (branch, tip) in wanted.iter().flat_map(|name| repo.branches_like(BRANCHES, name)) {
            let name = code(&branch);
            if repo.is_assets(tip) || repo.is_disposable(tip, head) {
                sources.push(&branch, None, Some(tip), true).await?;
                lines.push(format!("{name} was deleted."));
            } else {
                lines.push(format!(
                    "{name} has commits that are not design-loop's, so it was kept."
                ));
            }
        }
        if let Err(error) = sweep(job, &sources, number, &mut lines).await {
            tracing::warn!("The branches of other closed pull requests are left: {error:#}");
        }
    }
    results::skip(&lines.join(" "))?;
    results::write_bundle(job, &app, number, &pull.head.sha, Content::Published)?;
    Ok(PASSED)
}

/// A pull request that is closed with conflicts starts no run, so its branches go with the next one's.
async fn sweep(job: &Job, sources: &Sources, own: u64, lines: &mut Vec<String>) -> Result<()> {
    let ours = regex::Regex::new(r"^design-loop[/-](?:assets[/-])?pr-(\d+)(?:-|$)")?;
    let mut by_pull: BTreeMap<u64, Vec<String>> = BTreeMap::new();
    for branch in sources.remote.branches().await? {
        let number = ours.captures(&branch).and_then(|found| found[1].parse().ok());
        if let Some(number) = number.filter(|number| *number != own) {
            by_pull.entry(number).or_default().push(branch);
        }
    }
    for (number, branches) in by_pull.into_iter().rev().take(MOST_ASKED_ABOUT) {
        if !job.api(number).pull().await.is_ok_and(|pull| pull.is_closed()) {
            continue;
        }
        sources.fetch_branches(&branches).await?;
        let repo = &sources.repo;
        for branch in branches {
            let tip = repo.resolve(&format!("{BRANCHES}/{branch}"));
            if tip.is_some_and(|tip| repo.is_assets(tip) || repo.our_chain(tip).is_some()) {
                sources.push(&branch, None, tip, true).await?;
                let name = code(&branch);
                lines.push(format!("{name} was deleted, as its pull request is closed too."));
            }
        }
    }
    Ok(())
}
