//! Answers a coding agent about its working tree, with a browser and a base that stay warm between its questions.

use super::arguments::Common;
use super::project::Project;
use crate::config::{Config, Viewport};
use crate::engine::{Engine, Reuse, Services};
use crate::git::{Checkout, Oid};
use crate::loops::fix::{Finished, Loop, Scope, Session, survey};
use crate::loops::newness::{self, Base};
use crate::model::text::{count, some_of};
use crate::model::{Change, Commit, Outcome, digest, fingerprint};
use crate::report::brief;
use crate::rules::Fixers;
use crate::source::{Tree, read_inside};
use crate::system::process::Confinement;
use crate::system::secrets;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::Duration;

/// Clients give up on a call after a minute.
const WARMING_UP: Duration = Duration::from_secs(40);
/// The server keeps every version of every file that it has sent, so it starts afresh after so many calls.
const MOST_USES: usize = 200;

pub struct Companion {
    arguments: Common,
    warm: Option<Warm>,
    base: Option<(Oid, Checkout)>,
    proof: Option<Proof>,
}

struct Warm {
    services: Services,
    /// Of all that the services were set up by.
    settings: String,
    uses: usize,
}

#[derive(Clone)]
pub struct Question {
    pub base: String,
    pub pages: Vec<String>,
}

/// The base, and each file that differs from it with its digest.
type State = (Oid, Vec<(String, Option<String>)>);

/// The edits of the last check.
struct Proof {
    question: Question,
    /// Of the working tree that they were proved on.
    state: State,
    changes: Vec<Change>,
    commits: Vec<Commit>,
    /// The digests that the files which they edit had.
    originals: BTreeMap<String, Option<String>>,
}

/// The working tree as it is at one call.
struct Occasion {
    project: Project,
    config: Config,
    base: Base,
    state: State,
}

fn digest_of(tree: &Tree, file: &str) -> Option<String> {
    tree.read(file).map(|bytes| digest(&bytes))
}

impl Companion {
    pub fn new(arguments: Common) -> Self {
        Self { arguments, warm: None, base: None, proof: None }
    }

    /// Starts the services anew where the settings have changed.
    async fn open(&mut self, arguments: &Common) -> Result<(Project, Config)> {
        let (project, options) = (Project::open(arguments)?, &self.arguments.options);
        let tree = &project.working_tree;
        // The agent that asks is the one that edits.
        let config =
            Config { agents: Default::default(), ..crate::site::completed(&project.config, tree) };
        let mut written = project.config.clone();
        (written.site.pages, written.site.viewports) = Default::default();
        let settings = |services: &Services| {
            let tokens = services.token_files().filter_map(|file| digest_of(tree, file));
            fingerprint(tokens.chain([format!("{written:?}")]))
        };
        self.warm.take_if(|own| {
            own.uses >= MOST_USES
                || own.services.has_lost_its_browser()
                || own.settings != settings(&own.services)
        });
        if self.warm.is_none() {
            let services = Services::open(
                tree,
                &config,
                &options.select,
                options.offline,
                Confinement::default(),
            )
            .await?
            .with_cache(project.cache(options));
            self.warm = Some(Warm { settings: settings(&services), services, uses: 0 });
        }
        let warm = self.warm.as_mut().expect("it was just made");
        warm.uses += 1;
        warm.services.renew(config.time_budget());
        Ok((project, config))
    }

    async fn engine(&self, project: &Project, config: &Config) -> Result<Engine<'_>> {
        let services = &self.warm.as_ref().context("the browser has not been started")?.services;
        Engine::new(services, &project.working_tree, config, project.config_file.as_deref()).await
    }

    async fn occasion(&mut self, question: &Question) -> Result<Occasion> {
        let mut arguments = self.arguments.clone();
        if !question.pages.is_empty() {
            arguments.options.pages.clone_from(&question.pages);
        }
        let (project, config) = self.open(&arguments).await?;
        let repo = project.repo_for(
            "a change is told from a commit, so run `git init` and commit, or call `review_design`",
        )?;
        let root = &config.site.root;
        ensure!(
            config.site.is_built() || !repo.ignores(root),
            "git ignores the site's folder, so no change to it can be told; set `site.build`, or call `review_design`"
        );
        let commit =
            repo.fork_point(&question.base).context("`base` names no commit to compare with")?;
        let checkout = match self.base.take().filter(|own| own.0 == commit) {
            Some((_, checkout)) => checkout,
            None => repo.checkout(commit, Some(project.working_tree.clone()))?,
        };
        let (_, checkout) = self.base.insert((commit, checkout));
        let base = project.base_at((commit, checkout), &arguments.options, None)?;
        // A build may read what lies outside the project's folder.
        let changed =
            if config.site.is_built() { repo.changed_paths(commit, None)? } else { Vec::new() };
        let tree = &project.working_tree;
        let outside = changed.iter().map(|path| (path, read_inside(tree.top(), path)));
        let files = outside.chain(base.diff.0.keys().map(|file| (file, tree.read(file))));
        let state =
            Vec::from_iter(files.map(|(file, bytes)| (file.clone(), bytes.as_deref().map(digest))));
        Ok(Occasion { project, config, base, state: (commit, state) })
    }

    pub async fn check(&mut self, question: Question) -> Result<(String, Value)> {
        self.proof = None;
        let occasion = self.occasion(&question).await?;
        let Occasion { project, config, base, .. } = &occasion;
        let (tree, mut engine) = (&project.working_tree, self.engine(project, config).await?);
        if occasion.state.1.is_empty() {
            let _ = tokio::time::timeout(WARMING_UP, engine.measure(tree, Reuse::Nothing)).await;
            let data =
                json!({"status": "pass", "notes": [], "reason": null, "pages": 0, "findings": []});
            return Ok((format!("PASS: nothing has changed since {}.", question.base), data));
        }
        engine.looking.quick = Some([base.tree.clone(), tree.clone()]);
        let mut outcome = match newness::measure(&mut engine, tree, Some(base), None).await? {
            Ok(measured) => Outcome {
                notes: measured.doubts,
                ..survey(&engine, &measured.state, &Fixers, &Scope::of(config)).outcome
            },
            Err(failure) => Outcome::unbuilt(&failure),
        };
        drop(engine);
        if !outcome.findings.iter().any(|own| own.new && own.auto_fixable) {
            return Ok(brief::render(&secrets::masked(&outcome)?, &[], ""));
        }
        let Finished { outcome: ending, at_start, commits, end, .. } =
            self.prove(&occasion, None).await?;
        for finding in &mut outcome.findings {
            let tried = at_start.iter().find(|own| own.id == finding.id);
            finding.why = tried.and_then(|own| own.why.clone()).or(finding.why.take());
        }
        let diff = end.map(|own| own.tree.diff_since(tree)).unwrap_or_default();
        let answer = brief::render(
            &secrets::masked(&outcome)?,
            &secrets::masked(&ending.changes)?,
            &secrets::mask(&diff),
        );
        let edited = commits.iter().flat_map(|own| own.files.keys());
        let originals = edited.map(|file| (file.clone(), digest_of(tree, file))).collect();
        self.proof = Some(Proof {
            question,
            state: occasion.state,
            changes: ending.changes,
            commits,
            originals,
        });
        Ok(answer)
    }

    /// The fix loop, for these findings or for all that are new. It writes nothing.
    async fn prove(
        &self,
        Occasion { project, config, base, .. }: &Occasion,
        ids: Option<&[String]>,
    ) -> Result<Finished> {
        let (tree, mut scope) = (&project.working_tree, Scope::of(config));
        let mut engine = self.engine(project, config).await?.for_proving(tree)?;
        engine.expect_verify().await?;
        let start = match newness::measure(&mut engine, tree, Some(base), Some(&scope)).await? {
            Ok(measured) => measured.state,
            Err(failure) => return Ok(Outcome::unbuilt(&failure).into()),
        };
        let others = start
            .assessment
            .groups()
            .into_keys()
            .filter(|id| ids.is_some_and(|ids| ids.iter().all(|own| own != id)));
        scope.held = others.map(|id| (id.to_owned(), "It was not asked for.".into())).collect();
        let fix = Loop { engine: &mut engine, proposer: &Fixers, scope: &scope, store: None };
        fix.run(&start, &mut Session::new("", config.max_iterations)).await
    }

    pub async fn apply(&mut self, ids: Option<Vec<String>>) -> Result<(String, Value)> {
        let none = "no proved edit is waiting; call `check_changes` first";
        let proof = self.proof.as_ref().filter(|own| !own.changes.is_empty()).context(none)?;
        let mut all: Vec<_> = proof.changes.iter().map(|own| own.finding.clone()).collect();
        all.dedup();
        let ids = ids.unwrap_or(all.clone());
        ensure!(!ids.is_empty(), "`ids` is empty; leave it out to apply every proved edit");
        if let Some(unknown) = ids.iter().find(|id| !all.contains(id)) {
            bail!(
                "`ids` holds `{unknown}`, which has no proved edit; those that have are {}",
                some_of(&all, 15)
            );
        }
        let chosen = proof.changes.iter().filter(|own| ids.contains(&own.finding));
        let originals: Vec<_> = chosen
            .flat_map(|own| &own.files)
            .map(|file| (file.clone(), proof.originals.get(file).cloned().flatten()))
            .collect();
        let (state, question) = (proof.state.clone(), proof.question.clone());
        let (mut changes, mut commits) = (proof.changes.clone(), proof.commits.clone());
        let occasion = self.occasion(&question).await?;
        for (file, original) in originals {
            ensure!(
                digest_of(&occasion.project.working_tree, &file) == original,
                "{file} has changed since its edit was proved, so nothing was written; call `check_changes` again"
            );
        }
        // The proof was of all the edits together, on the tree as it was.
        if state != occasion.state || all.iter().any(|id| !ids.contains(id)) {
            let finished = self.prove(&occasion, Some(&ids)).await?;
            (changes, commits) = (finished.outcome.changes, finished.commits);
            ensure!(
                !changes.is_empty(),
                "the edits no longer hold, so nothing was written; call `check_changes` again"
            );
        }
        occasion.project.apply(&commits)?;
        self.proof = None;
        let files =
            std::collections::BTreeSet::from_iter(commits.iter().flat_map(|own| own.files.keys()));
        let files = Vec::from_iter(files);
        let applied: Vec<_> = changes.iter().map(|own| &own.finding).collect();
        let text =
            format!("Wrote {} to {}.", count(changes.len(), "proved edit"), some_of(&files, 10));
        Ok((text, json!({"applied": applied, "files": files})))
    }

    pub async fn picture(
        &mut self,
        page: String,
        viewport: Option<Viewport>,
        scenario: Option<&str>,
        target: Option<&str>,
    ) -> Result<Vec<u8>> {
        let mut arguments = self.arguments.clone();
        arguments.options.pages = vec![page];
        if let Some(viewport) = viewport {
            arguments.options.viewports = vec![viewport];
        }
        let (project, config) = self.open(&arguments).await?;
        self.engine(&project, &config).await?.picture(&project.working_tree, scenario, target).await
    }
}
