//! The one step that every loop is made of: guard, apply, build, render, measure.
//!
//! The engine moves no branch and judges nothing. Keeping a change means using the candidate as the
//! next base; reverting means not doing so.

mod building;
mod cache;
mod checking;
mod dealing;
mod guide;
mod memory;
mod picturing;
mod proving;
mod rendering;
mod scenarios;
mod services;
mod slot;
mod states;
mod subject;
mod unlisted;

use crate::assessment::MeasuredTree;
use crate::scenario::{Playbook, Session};
pub use guide::Guide;
pub use proving::OVERTIME;
pub use services::Services;
pub use states::{pages_drawing, pages_holding};
pub use subject::{Looking, Reuse};

use crate::config::{Config, Share};
use crate::model::{Coverage, Patch, Rgba};
use crate::observation::Observation;
use crate::proof::{Guard, Objection};
use crate::site::{BuildFolder, Content, Discovery, Server, Upstream};
use crate::source::{Mentions, Scripted, Templates, Tree};
use crate::system::process::{Confinement, Running};
use crate::system::scratch::Scratch;
use anyhow::Result;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;
use subject::Subject;
use unlisted::Unlisted;

pub enum Attempt {
    Measured(Box<MeasuredTree>),
    Refused(Objection),
    /// The candidate is a state that the loop has been in.
    Repeated,
    /// How the build failed.
    Crashed(String),
}

pub struct Engine<'a> {
    services: &'a Services,
    config: Config,
    guard: Guard,
    server: Arc<Server>,
    build_folder: Option<BuildFolder>,
    /// For the project's commands, with its tools on the path.
    confinement: Confinement,
    picture_folder: Option<Scratch>,
    /// `None` unless changes are to be proved.
    mentions: Option<(Arc<Mentions>, Scripted)>,
    unlisted: Option<Unlisted>,
    /// Those of the unlisted pages that are rendered.
    guarded: BTreeSet<String>,
    stamping: Stamping,
    /// The state that the build folder holds built, and how.
    last_build: Option<(String, Stamping, Arc<Templates>)>,
    recalled_build: Option<Scratch>,
    theme: Option<Arc<BTreeMap<String, Rgba>>>,
    scores: bool,
    /// The project's own server, showing the tree that was measured last.
    serving: Option<Running>,
    /// The pipeline has run, so its outputs are no longer the origin's.
    has_drawn: bool,
    rendered: RefCell<HashSet<String>>,
    /// Every page of the tree that was measured last, rendered or not.
    site_pages: Vec<String>,
    pub looking: Looking,
    /// Where a loop is to end before the run does.
    pub cutoff: Option<tokio::time::Instant>,
    playbook: Playbook,
    /// `None` until the logins are played, and again when the server that knew them is gone.
    sessions: Option<BTreeMap<String, Session>>,
}

#[derive(Default)]
struct Rendered {
    pages: Vec<Arc<Observation>>,
    guards: Vec<Arc<Observation>>,
    coverage: Coverage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stamping {
    Untried,
    On,
    Off,
    /// The project builds only without stamps.
    Failed,
}

impl<'a> Engine<'a> {
    /// `config_file` is relative to the project, where it lies inside.
    pub async fn new(
        services: &'a Services,
        tree: &Tree,
        config: &Config,
        config_file: Option<&str>,
    ) -> Result<Self> {
        let confinement = services.toolbox.provide(tree, config).await?.passing(&config.site.env);
        // Checks run after the pages. With no pages, one that cannot run blocks at once by itself.
        let checks = config.checks.iter().filter(|_| services.renders());
        let checks = checks.map(|check| ("checks", &check.command));
        services.toolbox.require(&confinement, config, checks).await?;
        let may_stamp = config.site.build.is_some() || config.site.serve.is_some();
        Ok(Self {
            services,
            config: config.clone(),
            guard: Guard::new(tree, config, config_file)?,
            server: services.server.clone(),
            scores: false,
            serving: None,
            has_drawn: false,
            rendered: RefCell::default(),
            site_pages: Vec::new(),
            looking: Looking::default(),
            cutoff: None,
            playbook: Playbook::read(tree, config),
            sessions: None,
            build_folder: None,
            confinement,
            picture_folder: None,
            mentions: None,
            unlisted: None,
            guarded: BTreeSet::new(),
            last_build: None,
            recalled_build: None,
            theme: None,
            stamping: if may_stamp { Stamping::Untried } else { Stamping::Off },
        })
    }

    /// Keeps a picture of every view.
    pub fn with_pictures(self) -> Result<Self> {
        Ok(Self { picture_folder: Some(Scratch::new()?), ..self })
    }

    /// Finds out now, and not at the first fix, if `verify` cannot run.
    pub async fn expect_verify(&self) -> Result<()> {
        let commands = self.config.verify.iter().map(|line| ("verify", line));
        self.services.toolbox.require(&self.confinement, &self.config, commands).await
    }

    /// Also measures what the evaluators need.
    pub async fn with_scores(self) -> Result<Self> {
        let server =
            services::start_server(&self.services.rulebook, &self.services.wanted, true).await?;
        Ok(Self { server, scores: true, ..self })
    }

    pub fn services(&self) -> &'a Services {
        self.services
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn site_pages(&self) -> &[String] {
        &self.site_pages
    }

    /// From now on renders only these pages, and lets only these files be edited.
    pub fn narrow(&mut self, share: Share, editable: Option<BTreeSet<String>>) {
        (self.config.site.share, self.guard.confined_to) = (share, editable);
    }

    /// From now on reaches the states among these, and looks for no others.
    pub fn keep_states<'b>(&mut self, views: impl IntoIterator<Item = &'b Arc<Observation>>) {
        let found = views.into_iter().filter(|own| own.arrival.is_some());
        self.looking.known = Some(found.cloned().collect());
    }

    /// The pages of a site that needs no server, without rendering any. The inner `Err` says how the build failed.
    pub async fn list_pages(&mut self, tree: &Tree) -> Result<Result<Vec<String>, String>> {
        let content = match self.content_of(tree, Reuse::Nothing).await? {
            Ok(content) => content,
            Err(failure) => return Ok(Err(failure)),
        };
        self.server.show(content.clone(), None);
        Ok(Ok(Discovery::start(&content, &self.server, &self.config).await?.pages().to_vec()))
    }

    /// Where the tree that was measured last is served, with no stamps.
    pub fn address(&self, page: &str) -> Result<url::Url> {
        self.server.stop_stamping();
        self.server.url(page)
    }

    pub fn has_signed_in(&self) -> bool {
        self.sessions.is_some() || self.playbook.logins.is_empty()
    }

    pub fn deadline(&self) -> tokio::time::Instant {
        self.cutoff.map_or(self.services.deadline, |own| own.min(self.services.deadline))
    }

    pub fn guard(&self) -> &Guard {
        &self.guard
    }

    pub async fn attempt(
        &mut self,
        base: &MeasuredTree,
        patch: &Patch,
        seen: &HashSet<String>,
    ) -> Result<Attempt> {
        self.attempt_reusing(base, patch, seen, Reuse::Unchanged(&base.assessment)).await
    }

    pub async fn attempt_reusing(
        &mut self,
        base: &MeasuredTree,
        patch: &Patch,
        seen: &HashSet<String>,
        reuse: Reuse<'_>,
    ) -> Result<Attempt> {
        if let Err(reason) = self.guard.check(base, patch) {
            return Ok(Attempt::Refused(reason));
        }
        let tree = match base.tree.patched(patch) {
            Ok(tree) => tree,
            Err(error) => return Ok(Attempt::Refused(error.to_string().into())),
        };
        let resealed = tree
            .changes_since(&base.tree)
            .map(|own| own.0.to_owned())
            .filter(|file| !patch.files().contains(file));
        if let Err(Objection { why, .. }) = self.guard.check_files(base, resealed.collect()) {
            return Ok(Attempt::Refused(format!("it outdates a hash, and {why}").into()));
        }
        if tree.state_hash() == base.tree.state_hash() {
            return Ok(Attempt::Refused("it changes nothing".to_owned().into()));
        }
        if self.looking.keeps_to_markup && !self.differs_in_markup_only(base, &tree) {
            let why = "it may show on pages that this run has left out; run again once the other fixes are in";
            return Ok(Attempt::Refused(why.to_owned().into()));
        }
        if seen.contains(&tree.state_hash()) {
            return Ok(Attempt::Repeated);
        }
        Ok(match self.measure(&tree, reuse).await? {
            Ok(state) => Attempt::Measured(Box::new(state)),
            Err(failure) => Attempt::Crashed(failure),
        })
    }

    pub fn differs_in_markup_only(&self, base: &MeasuredTree, tree: &Tree) -> bool {
        let logic = base.assessment.templates().and_then(|own| own.logic.as_ref());
        logic.is_some() && logic == self.templates(tree).logic.as_ref()
    }

    /// Runs the user's `verify` command, if there is one, on the tree that was measured last.
    pub async fn verify(&mut self, tree: &Tree) -> Result<Result<(), String>> {
        let Some(command) = self.config.verify.clone() else { return Ok(Ok(())) };
        match self.prepared(tree).await? {
            Ok(build_folder) => build_folder.run(&command).await,
            Err(failure) => Ok(Err(failure)),
        }
    }

    /// The copy on disk, holding a tree. Never stamped: a test may compare markup with what it expects.
    async fn prepared(&mut self, tree: &Tree) -> Result<Result<&BuildFolder, String>> {
        let services = self.services;
        self.last_build = None;
        let build_folder = self.build_folder(tree)?;
        let installed = build_folder.install(tree, &services.installs).await?;
        build_folder.hold(tree, &Templates::default())?;
        Ok(installed.map(|()| &*build_folder))
    }

    /// Whether builds are made from stamped sources, which no visitor gets.
    pub fn is_stamping(&self) -> bool {
        self.stamping == Stamping::On
    }

    pub fn notes(&self) -> Vec<String> {
        let note = "The site builds only without design-loop's stamps, so findings in what it generates have no source line.";
        let unstamped = (self.stamping == Stamping::Failed).then(|| note.into());
        self.services.toolbox.notes().into_iter().chain(unstamped).collect()
    }

    /// Builds and renders. The inner `Err` says how the build failed.
    pub async fn measure(
        &mut self,
        tree: &Tree,
        reuse: Reuse<'_>,
    ) -> Result<Result<MeasuredTree, String>> {
        self.serving = None;
        self.rendered.take();
        let content = match self.content_of(tree, reuse).await? {
            Ok(content) => content,
            Err(failure) => return Ok(Err(failure)),
        };
        let templates = content.templates.clone();
        let rendered = match self.services.renders() {
            true => self.render(tree, content, reuse).await?,
            false => Ok(Default::default()),
        };
        let Rendered { pages, guards, coverage } = match rendered {
            Ok(rendered) => rendered,
            Err(failure) => return Ok(Err(failure)),
        };
        Ok(self.check(tree, true).await?.map(|checks| {
            let mut assessment = crate::rules::assess(
                [pages, checks].concat(),
                guards,
                self.services.rulebook.clone(),
            );
            assessment.built_from = Some(templates);
            assessment.theme = self.theme.clone().unwrap_or_default();
            assessment.mentions =
                self.mentions.as_ref().map(|own| own.0.clone()).unwrap_or_default();
            assessment.coverage = Arc::new(coverage);
            MeasuredTree { tree: tree.clone(), assessment }
        }))
    }

    async fn render(
        &mut self,
        tree: &Tree,
        content: Content,
        reuse: Reuse<'_>,
    ) -> Result<Result<Rendered, String>> {
        let mut target = self.config.eval_target.as_deref().map(url::Url::parse).transpose()?;
        let limit = self.config.page_timeout();
        // Started anew each time, so that it can only show this tree.
        if let Some(line) = self.config.site.serve.clone() {
            match self.build_folder(tree)?.serve(&line, target.take(), limit).await? {
                Ok((running, url)) => {
                    (self.serving, target, self.sessions) = (Some(running), Some(url), None)
                }
                Err(failure) => return Ok(Err(failure)),
            }
        }
        let upstream =
            target.map(|url| Upstream::new(&url, &self.config.site, limit)).transpose()?;
        self.server.show(content.clone(), upstream);
        if self.sessions.is_none() {
            match self.subject(reuse, &BTreeMap::new(), &self.playbook.secrets).sign_in().await? {
                Ok(sessions) => self.sessions = Some(sessions),
                Err(failure) => {
                    self.site_pages = vec![failure.view.page().clone()];
                    return Ok(Ok(Rendered { pages: vec![failure], ..Rendered::default() }));
                }
            }
        }
        let sessions = self.sessions.clone().unwrap_or_default();
        let own = self.config.site.session.as_ref().and_then(|name| sessions.get(name));
        self.server.ask_with(own.map(Session::cookie_pairs).unwrap_or_default());
        let secrets = self.secrets();
        let discovery = Discovery::start(&content, &self.server, &self.config).await?;
        self.site_pages = discovery.pages().to_vec();
        self.looking.deal = self.deal_pages().await;
        if self.mentions.is_some() && self.unlisted.is_none() {
            self.unlisted =
                Some(Unlisted::find(&content, &self.server, &self.config, &self.site_pages).await);
        }
        let scratch = self.picture_folder.as_ref().filter(|_| !self.looking.only_reviews);
        let picture_folder = scratch.map(|scratch| scratch.folder("pictures")).transpose()?;
        let picture_folder = picture_folder.as_deref();
        let proving = picture_folder.zip(self.mentions.as_ref().map(|own| &own.1));
        let subject =
            Subject { picture_folder, proving, ..self.subject(reuse, &sessions, &secrets) };
        let (pages, coverage) = subject.render_site(discovery).await?;
        Ok(Ok(Rendered { pages, guards: subject.render_guards(&self.guarded).await?, coverage }))
    }

    /// The longest first.
    fn secrets(&self) -> Vec<String> {
        let of_sessions =
            self.sessions.iter().flat_map(BTreeMap::values).flat_map(Session::secrets);
        let mut secrets: Vec<_> = of_sessions.chain(self.playbook.secrets.clone()).collect();
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets
    }

    fn subject<'b>(
        &'b self,
        reuse: Reuse<'b>,
        sessions: &'b BTreeMap<String, Session>,
        secrets: &'b [String],
    ) -> Subject<'b> {
        let Self { services, server, config, looking, playbook, scores, rendered, .. } = self;
        Subject {
            services,
            server,
            config,
            reuse,
            looking,
            playbook,
            sessions,
            secrets,
            scores: *scores,
            rendered,
            picture_folder: None,
            proving: None,
        }
    }
}
