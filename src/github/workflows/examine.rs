//! Reviews a pull request's head against its merge base, and runs the loop on what is new.

use super::job::Job;
use super::sources::{Settings, Sources};
use crate::config::{Config, Share};
use crate::engine::{Engine, Services};
use crate::git::Oid;
use crate::github::marker::Waiver;
use crate::loops::fix::{Finished, Loop, Scope, Session, survey};
use crate::loops::newness::{self, Base};
use crate::model::{Blocker, Diff, Outcome, Status};
use crate::report::html::Exhibits;
use crate::report::merge;
use crate::rules::Fixers;
use crate::source::{Tree, within};
use crate::system::process::Confinement;
use anyhow::Result;
use std::collections::BTreeMap;

const EXPOSED: &str = "Nothing was built: this pull request's packages come from outside, the job's token may \
    push, and the host action cannot keep the two apart. For Dependabot, use the container action or a job with \
    `contents: read`; or set `allow-fork-code: true`";

pub struct Subject<'a> {
    pub sources: &'a Sources,
    pub settings: &'a Settings,
    pub head: Oid,
    pub merge_base: Oid,
    pub diff: &'a Diff,
    pub is_fork: bool,
}

pub struct Brief<'a> {
    /// `None` asks for a review only.
    pub scope: Option<&'a Scope>,
    pub waivers: &'a BTreeMap<String, Waiver>,
    /// Say nothing where the pull request changes nothing that we review.
    pub may_skip: bool,
    /// What the shards found, for `mode: merge`.
    pub review: Option<&'a Outcome>,
}

pub struct Examined {
    pub head_status: Status,
    pub finished: Finished,
    pub exhibits: Exhibits,
}

impl Examined {
    /// With no loop, and nothing to show.
    pub fn of(outcome: Outcome) -> Self {
        let head_status = outcome.status;
        Self { head_status, finished: Finished::from(outcome), exhibits: Exhibits::default() }
    }
}

/// The outcome of a run that saw no page.
pub fn unmeasured(reason: impl Into<String>) -> Outcome {
    let mut outcome = Outcome::reviewed(Vec::new(), Vec::new());
    outcome.block(Blocker::NotMeasured, reason);
    outcome
}

/// `None` where the pull request was skipped.
pub async fn run(job: &Job, subject: &Subject<'_>, brief: &Brief<'_>) -> Result<Option<Examined>> {
    let Subject { sources, settings, .. } = subject;

    let head = sources.checkout(subject.head, subject.is_fork).await?;
    let store = job.cache(Some(sources.number), &head.tree);
    let mut config =
        newness::sharded(crate::site::completed(&settings.config, &head.tree), job.inputs.shard)?;
    if let Some(review) = brief.review {
        config.site.share = Share::Only(merge::failing_pages(review));
    }
    let config = &config;
    if !config.design_docs.is_empty()
        && config.checks.is_empty()
        && !crate::site::has_pages(&head.tree, config)
    {
        return Ok(None);
    }
    let checkout = sources.checkout(subject.merge_base, subject.is_fork).await?;
    anyhow::ensure!(
        head.tree.files().chain(checkout.tree.files()).next().is_some(),
        "the repository has no folder `{}`; check the input `working-directory`",
        head.tree.prefix()
    );
    let changed = sources.repo.changed_paths(subject.merge_base, subject.head)?;
    if brief.may_skip && !could_matter(&changed, &head.tree, config) {
        return Ok(None);
    }
    if is_exposed(job, subject, config).await {
        return Ok(Some(Examined::of(unmeasured(EXPOSED))));
    }
    let (tree, diff) = (checkout.tree.clone(), subject.diff.clone());
    let mut base = Base { tree, config: settings.config.clone(), diff };
    if let (false, Ok(Some((own, _)))) = (subject.is_fork, sources.config_at(subject.merge_base)) {
        base.config.site = own.site;
    }

    sources.trust_scripts(&checkout.tree, config)?;
    let notes: Vec<_> =
        head.notes.iter().cloned().chain(sources.trust_scripts(&head.tree, config)?).collect();
    let (_shield, confinement) = (job.shield(), Confinement::unprivileged());
    let services = Services::open(&head.tree, config, &[], job.inputs.offline, confinement).await?;
    let services = services.with_cache(store);
    let mut engine = Engine::new(&services, &head.tree, config, settings.file.as_deref()).await?;
    engine.looking.evidence = config
        .has_steps()
        .then(|| crate::system::files::state_folder(&job.runner.workspace))
        .transpose()?;
    if brief.scope.is_some() {
        engine.expect_verify().await?;
        engine = engine.for_proving(&head.tree)?;
    }
    let stamp = |engine: &Engine| {
        let commits = [subject.head, subject.merge_base].map(|id| id.to_string());
        job.inputs.shard.map(|shard| newness::stamp(engine, shard, commits))
    };
    let measured = newness::measure(&mut engine, &head.tree, Some(&base), brief.scope).await?;
    let mut start = match measured {
        Ok(measured) => measured,
        Err(failure) => {
            let outcome = Outcome { notes, shard: stamp(&engine), ..Outcome::unbuilt(&failure) };
            return Ok(Some(Examined::of(outcome)));
        }
    };
    if brief.may_skip && start.same_as_base {
        if !start.notes.is_empty() {
            crate::github::runner::summarize(&crate::report::escape::text(&start.notes.join(" ")))?;
        }
        return Ok(None);
    }
    let assessment = &mut start.state.assessment;
    for finding in assessment.findings() {
        if let Some(Waiver { by, reason }) =
            brief.waivers.iter().find_map(|(id, own)| finding.answers_to(id).then_some(own))
        {
            let place = finding.location.map(|at| format!(" at {at}")).unwrap_or_default();
            start.notes.push(format!("{by} waived {}{place}: {reason}", finding.rule));
        }
    }
    assessment.waive(|id| brief.waivers.contains_key(id));

    let mut finished = survey(&engine, &start.state, &Fixers, &Scope::of(config));
    let head_status = finished.outcome.status;
    if let Some(scope) = brief.scope {
        let fix = Loop { engine: &mut engine, proposer: &Fixers, scope, store: None };
        finished = fix.run(&start.state, &mut Session::new("", config.max_iterations)).await?;
    }
    finished.outcome.notes.splice(0..0, [notes, start.notes].concat());
    finished.outcome.shard = stamp(&engine);
    if let Some(review) = brief.review {
        finished.outcome = merge::completed(finished.outcome, review);
        let mut others = review.findings.clone();
        others.retain(|own| finished.at_start.iter().all(|known| known.id != own.id));
        finished.at_start.extend(others);
    }
    let exhibits = Exhibits::of_loop(&finished, &head.tree);
    Ok(Some(Examined { head_status, finished, exhibits }))
}

/// Whether outside code would run as our own user beside a token that may push. A workflow's
/// `permissions:` raise Dependabot's token, though not a fork's.
async fn is_exposed(job: &Job, subject: &Subject<'_>, config: &Config) -> bool {
    let runs_commands =
        config.site.is_built() || config.verify.is_some() || !config.checks.is_empty();
    subject.is_fork
        && runs_commands
        && !job.inputs.allow_fork_code
        && !Confinement::unprivileged().is_another_user()
        && subject.sources.remote.takes_pushes().await
}

/// False only where it is plain, without a browser, that no page can have changed.
fn could_matter(changed: &[String], tree: &Tree, config: &Config) -> bool {
    let reaches_out = config.site.is_built()
        || config.is_live()
        || !config.checks.is_empty()
        || tree.files().any(|file| tree.is_linked(file));
    changed.iter().any(|path| {
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let is_paperwork = ["license", "licence", "codeowners", ".gitignore"]
            .contains(&name.as_str())
            || path.starts_with(".github/");
        // A build may turn Markdown into pages, and a script may fetch any but the project's own notes.
        let is_note = ["readme.md", "changelog.md", "contributing.md"].contains(&name.as_str())
            && !config.site.is_built()
            && !config.site.spa;
        !is_paperwork && !is_note && (reaches_out || within(tree.prefix(), path).is_some())
    })
}
