//! `design-loop fix`.

use super::arguments::{Fix, Options};
use super::output::deliver;
use super::project::Project;
use crate::config::{Fixes, Share};
use crate::engine::{Engine, Services};
use crate::git::{self, Oid, Repo};
use crate::loops::fix::{Finished, Loop, Scope, Session, Store};
use crate::loops::newness;
use crate::model::{Outcome, fingerprint};
use crate::report::html::Exhibits;
use crate::report::merge;
use crate::rules::Fixers;
use crate::system::files::{self, OwnerKeeper};
use crate::system::process::Confinement;
use anyhow::{Result, ensure};
use std::time::Instant;

const PICTURES: &str = "pictures";

/// With the `review` of shards, only the pages that fail there are rendered, and those that the fixes reach.
pub async fn run(arguments: &Fix, review: Option<&Outcome>) -> Result<u8> {
    let (options, fixing) = (&arguments.common.options, &arguments.fixing);
    let started = Instant::now();
    let mut project = Project::open(&arguments.common)?;
    project.config.max_iterations = fixing.max_iterations.unwrap_or(project.config.max_iterations);
    if let Some(review) = review {
        project.config.site.share = Share::Only(merge::failing_pages(review));
    }
    if fixing.safe_only {
        project.config.fixes = Fixes::Safe;
    }
    let branch = &fixing.branch;
    ensure!(git::is_valid_branch(branch), "`{branch}` is not a valid name for a branch");
    let head = match fixing.apply {
        true => None,
        false => {
            let repo = project.repo_for("use --apply to write the fixes to its files")?;
            Some((repo, repo.head()?))
        }
    };

    let input = input_hash(&project, arguments, head.map(|head| head.1))?;

    let store = Store::open(&project.folder)?;
    let saved = if fixing.reset { None } else { store.load()? };
    let halted = saved.as_ref().and_then(|saved| saved.halted(&input));
    if let Some(report) = halted.filter(|report| fixes_are_in_place(report, &project)) {
        tracing::info!(
            "Nothing has changed since this run stopped for a person; use --reset to run it again."
        );
        return deliver(&report, &Exhibits::default(), options);
    }
    let resumed = saved.filter(|saved| saved.was_interrupted(&input));
    let mut session =
        resumed.unwrap_or_else(|| Session::new(&input, project.config.max_iterations));

    let (mut outcome, exhibits) = repair(&project, arguments, head, &store, &mut session).await?;
    if let Some(review) = review {
        outcome = merge::completed(outcome, review);
    }
    // What it holds already is the time that its shards took.
    outcome.seconds += started.elapsed().as_secs();
    session.finish(&super::output::masked(&outcome)?);
    store.save(&session)?;
    store.append(&format!("{}: {}", outcome.status.name(), crate::report::tally(&outcome)))?;
    deliver(&outcome, &exhibits, options)
}

/// Everything that decides what the loop would do.
fn input_hash(project: &Project, arguments: &Fix, head: Option<Oid>) -> Result<String> {
    let (options, fixing) = (&arguments.common.options, &arguments.fixing);
    let files = head.map_or_else(|| project.working_tree.content_hash(), |head| head.to_string());
    let fork_point = project.fork_point(fixing.base.as_deref())?;
    let flags = (&fixing.branch, fork_point, options.offline, &options.select);
    Ok(fingerprint([env!("CARGO_PKG_VERSION"), &files, &format!("{flags:?} {:?}", project.config)]))
}

/// A saved report is only true while its branch, or its applied edits, are still there.
fn fixes_are_in_place(report: &Outcome, project: &Project) -> bool {
    let tip = || project.repo.as_ref()?.resolve(report.branch.as_ref()?);
    report.changes.is_empty()
        || tip().is_some_and(|tip| report.commits().last() == Some(&tip.to_string().as_str()))
}

async fn repair(
    project: &Project,
    arguments: &Fix,
    head: Option<(&Repo, Oid)>,
    store: &Store,
    session: &mut Session,
) -> Result<(Outcome, Exhibits)> {
    let (options, fixing) = (&arguments.common.options, &arguments.fixing);
    let lender = || Some(project.working_tree.clone());
    let checkout = head.map(|(repo, head)| repo.checkout(head, lender())).transpose()?;
    let tree = checkout.as_ref().map_or(&project.working_tree, |checkout| &checkout.tree);
    let config = &crate::site::completed(&project.config, tree);
    let base = project.base(fixing.base.as_deref(), options, head.map(|head| head.1))?;
    let mut notes = checkout.as_ref().map(|checkout| checkout.notes.clone()).unwrap_or_default();
    if head.is_some_and(|(repo, _)| repo.has_uncommitted_changes()) {
        let note = "Uncommitted changes were left out: the fixes are made on HEAD. Use --apply to fix the working tree.";
        ensure!(
            tree.files().next().is_some(),
            "HEAD has no files in this folder; commit them, or use --apply"
        );
        notes.push(note.to_owned());
    }

    let confinement = Confinement::default();
    let services =
        Services::open(tree, config, &options.select, options.offline, confinement).await?;
    let services = services.with_cache(project.cache(options));
    let engine = Engine::new(&services, tree, config, project.config_file.as_deref()).await?;
    let mut engine = engine.for_proving(tree)?;
    engine.looking.evidence = project.evidence_folder(options);
    engine.expect_verify().await?;
    let base = base.as_ref().map(|(base, _)| base);
    let scope = &Scope::of(config);
    let start = match newness::measure(&mut engine, tree, base, Some(scope)).await? {
        Ok(measured) => measured,
        Err(failure) => {
            let max_iterations = config.max_iterations;
            let outcome = Outcome { max_iterations, notes, ..Outcome::unbuilt(&failure) };
            return Ok((outcome, Exhibits::default()));
        }
    };
    let fix = Loop { engine: &mut engine, proposer: &Fixers, scope, store: Some(store) };
    let mut finished = fix.run(&start.state, session).await?;
    // Saved first: if landing fails, the next run resumes here and proves nothing twice.
    store.save(session)?;
    if !finished.commits.is_empty() {
        notes.extend(match head {
            Some((repo, head)) => commit(repo, head, &fixing.branch, &mut finished)?,
            None => Some(project.apply(&finished.commits)?),
        });
    }
    keep_pictures(project, options, &mut finished)?;
    finished.outcome.notes.splice(0..0, [start.notes, notes].concat());
    let exhibits = options.out.as_ref().map(|_| Exhibits::of_loop(&finished, tree));
    Ok((finished.outcome, exhibits.unwrap_or_default()))
}

/// Beside the report where `--out` is given, else in the state folder, in place of the last run's.
fn keep_pictures(project: &Project, options: &Options, finished: &mut Finished) -> Result<()> {
    let own = files::state_folder(&project.folder)?.join(PICTURES);
    let _ = std::fs::remove_dir_all(&own);
    let (folder, named) = match &options.out {
        Some(out) => (std::path::absolute(out)?.join(PICTURES), PICTURES.to_owned()),
        None => (own, format!(".design-loop/{PICTURES}")),
    };
    for (name, bytes) in &finished.album {
        files::write_atomically(&folder.join(name), bytes)?;
    }
    finished.outcome.place_pictures(Some(&named), "");
    Ok(())
}

/// Returns a note where the branch is not the one that was asked for.
fn commit(repo: &Repo, head: Oid, branch: &str, finished: &mut Finished) -> Result<Option<String>> {
    let _owner = OwnerKeeper::watch(repo.git_folder());
    let chain = repo.commit_chain(head, &finished.commits, &finished.outcome)?;
    let landing = repo.landing("refs/heads", branch, head)?;
    repo.set_branch(&landing, *chain.last().unwrap_or(&head))?;
    finished.outcome.record_commits(&finished.commits, &chain);
    finished.outcome.branch = Some(landing.branch);
    Ok(landing.note)
}
