//! Exploration on a runner: resume the branch from the remote, explore, push, and offer one pull request.

use super::job::Job;
use super::sources::{BRANCHES, Settings, Sources};
use super::{land, results};
use crate::git::Oid;
use crate::github::api::PullState;
use crate::github::inputs::CommitTo;
use crate::github::offer::{Offer, changes_of};
use crate::github::runner;
use crate::loops::exploration_branch::{self, ExplorationBranch, Fates};
use crate::loops::exploration_run::ExplorationRun;
use crate::loops::explore::history::Row;
use crate::loops::explore::pictures_of;
use crate::model::text::count;
use crate::model::{Pictures, fingerprint};
use crate::report::{escape, exploration, html};
use crate::system::exit::{PASSED, print};
use crate::system::process::Confinement;
use anyhow::Result;

const USUAL_ITERATIONS: u32 = 10;

pub async fn on_branch(job: &Job, sources: &Sources) -> Result<u8> {
    let head = sources.fetch_base().await?;
    let settings = sources.settings(head, head, false)?;
    let branch = branch_of(&settings, None);
    run(job, sources, &settings, head, (&branch, &sources.base_branch)).await.map(|_| PASSED)
}

pub fn branch_of(settings: &Settings, pull: Option<u64>) -> String {
    let name = settings.config.name.as_ref().map(|name| format!("-{name}")).unwrap_or_default();
    let pull = pull.map(|number| format!("-pr-{number}")).unwrap_or_default();
    format!("design/{}{name}{pull}", settings.config.tag)
}

/// Returns a few sentences of Markdown.
pub async fn run(
    job: &Job,
    sources: &Sources,
    settings: &Settings,
    head: Oid,
    (wanted, base): (&str, &str),
) -> Result<String> {
    let (repo, config, api) = (&sources.repo, &settings.config, job.api(0));
    let assets = format!("design-loop/assets/{}", wanted.replace('/', "-"));
    sources.fetch_branches(&[wanted.into(), assets.clone()]).await?;
    let mut kept_branch = ExplorationBranch::open(repo, config, (BRANCHES, wanted), head)?;
    let (branch, mut fates) = (kept_branch.landing.branch.clone(), Fates::default());
    let pulls = api.pulls_from(&branch).await?;
    for pull in pulls.iter().filter(|pull| pull.state != PullState::Open) {
        if pull.merged_at.is_some() { &mut fates.merged } else { &mut fates.declined }
            .extend(changes_of(pull));
    }
    fates.declined.retain(|change| !fates.merged.contains(change));
    let branches = repo.branches_like(BRANCHES, wanted);
    let mut holders: Vec<_> = branches.iter().rev().map(|(_, tip)| *tip).chain([head]).collect();
    // The branch is often deleted with its pull request, which keeps the history.
    if let Some(last) = pulls.first().filter(|_| kept_branch.landing.current.is_none()) {
        holders.extend(sources.fetch_pull(last.number).await);
    }
    let stored =
        holders.into_iter().filter_map(|commit| repo.file_at(commit, &config.results_file));
    let rows = exploration_branch::longest(&config.results_file, stored)?;
    let resumed = kept_branch.resume(rows, &fates)?;
    let checkout = sources.checkout(kept_branch.last(), false).await?;
    sources.trust_scripts(&checkout.tree, config)?;
    let exploring = ExplorationRun {
        config,
        config_file: settings.file.as_deref(),
        select: &[],
        offline: job.inputs.offline,
        confinement: Confinement::unprivileged(),
        iterations: job.inputs.max_iterations.unwrap_or(USUAL_ITERATIONS),
        hypothesis: None,
    };
    let shield = job.shield();
    let explored = exploring.explore(&checkout.tree, resumed, &mut kept_branch).await;
    drop(shield);
    let may_push = job.inputs.commit_to != CommitTo::None;
    // What was proved before an error is kept too.
    if may_push && kept_branch.top.is_some() && kept_branch.top != kept_branch.landing.current {
        sources.push(&branch, kept_branch.top, kept_branch.landing.current, true).await?;
    }
    let run = explored?;
    let kept = kept_branch.on_branch(&run.rows);
    let shown = if may_push && !kept.is_empty() {
        let shown = land::show(sources, &assets, &run.album).await;
        shown.inspect_err(|error| tracing::warn!("There are no pictures: {error:#}")).ok()
    } else {
        None
    };
    let pictures = |row: &Row| {
        let names = pictures_of(&row.subject());
        let is_there =
            |(_, commit): &&(String, Oid)| repo.file_from_top(*commit, &names.after).is_some();
        let folder = job.runner.files_of(&shown.as_ref().filter(is_there)?.0);
        let [before, after] =
            [&names.before, &names.after].map(|own| format!("{folder}/{own}?raw=true"));
        Some(Pictures { before, after })
    };
    let pictured: Vec<_> = kept.iter().map(|&row| (row, pictures(row))).collect();
    let body = exploration::markdown(&run, &pictured);
    let changes: Vec<_> = kept.iter().map(|row| fingerprint([row.subject()])).collect();
    let is_open = pulls.iter().any(|pull| pull.state == PullState::Open);
    let offer = if may_push && (!kept.is_empty() || is_open) {
        let title = format!("Design exploration: {}", count(kept.len(), "kept change"));
        let offer = Offer { api, runner: &job.runner, branch: &branch, base };
        offer.make(&settings.app(), &title, &body, &changes).await?.0
    } else if kept.is_empty() {
        "No change was worth keeping, so there is no pull request.".into()
    } else {
        "Nothing was pushed, as `commit-to` is `none`.".into()
    };
    runner::summarize(&format!("{body}\n{offer}"))?;
    let diff = String::from_utf8_lossy(&repo.patch_text(head, kept_branch.last())?).into_owned();
    let files = [
        ("report.json", exploration::json(&run)),
        ("report.md", body),
        ("report.html", html::exploration(&run, &diff)),
    ];
    let outputs = ("explored", may_push.then_some(branch.as_str()), kept.len());
    results::write_other(job, &settings.app(), outputs, &files)?;
    print(&format!("{}{offer}\n", exploration::plain(&run)), PASSED);
    Ok(format!("{} {offer}", escape::text(&exploration::headline(&run))))
}
