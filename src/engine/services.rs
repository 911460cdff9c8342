//! What every engine of a run shares: the browser, the rules in force, agents, tools and the deadline.

use super::cache::Cache;
use super::memory::Memory;
use crate::agent::Agents;
use crate::assessment::Rulebook;
use crate::config::Config;
use crate::observation::{Needs, Observation};
use crate::observe::{Observer, Wanted};
use crate::scenario::Tried;
use crate::site::{Installs, Server, Toolbox};
use crate::source::Tree;
use crate::system::process::Confinement;
use crate::system::store::Store;
use crate::tokens::Tokens;
use anyhow::Result;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use tokio::time::Instant;

/// By the address of the observation that a lead was tried on, which the `Weak` keeps from being used again.
type Trials = HashMap<(usize, String), (Weak<Observation>, Trial)>;
pub(super) type Trial = (Tried, Arc<Needs>);

pub struct Services {
    /// `None` for a project with no pages.
    pub(super) observer: Option<Observer>,
    trials: RefCell<Trials>,
    /// `None` unless they serve more than one run.
    pub(super) memory: Option<RefCell<Memory>>,
    cache: Option<Cache>,
    pub(super) wanted: Wanted,
    /// Engines take turns at it, so that the tabs which are warm for its origin serve them all.
    pub(super) server: Arc<Server>,
    pub agents: Agents,
    pub offline: bool,
    /// When the run's time budget ends.
    pub(super) deadline: Instant,
    pub(super) rulebook: Arc<Rulebook>,
    pub confinement: Confinement,
    pub(super) installs: Installs,
    pub(super) toolbox: Toolbox,
}

impl Services {
    pub async fn open(
        tree: &Tree,
        policy: &Config,
        select: &[String],
        offline: bool,
        confinement: Confinement,
    ) -> Result<Self> {
        crate::site::refuse_unknown_build(tree, policy)?;
        let tokens = Tokens::load(tree, &policy.tokens)?.with(&policy.brand_tokens)?;
        let (mut observer, mut axe) = (None, Vec::new());
        let has_other_work = !policy.checks.is_empty() || policy.eval_command.is_some();
        if !has_other_work || crate::site::has_pages(tree, policy) {
            let started = Observer::launch(offline, &confinement).await?;
            let waived = policy.ignore.iter().flat_map(|waiver| &waiver.selector);
            let selectors: Vec<_> = waived.chain(&policy.site.ready).map(String::as_str).collect();
            if let Some(selector) = started.browser.invalid_selector(&selectors).await? {
                anyhow::bail!(
                    "`{selector}` is not a valid CSS selector; mend it in design-config.yaml"
                );
            }
            axe = started.axe_rules().await?;
            observer = Some(started);
        }
        let deadline = Instant::now() + policy.time_budget();
        let rulebook = crate::rules::rulebook(axe, policy, select, tokens)?;
        let wanted = crate::rules::wanted(&rulebook);
        Ok(Self {
            observer,
            trials: RefCell::default(),
            memory: None,
            cache: None,
            server: start_server(&rulebook, &wanted, false).await?,
            wanted,
            offline,
            deadline,
            agents: Agents::new(policy, confinement.clone(), deadline),
            rulebook: Arc::new(rulebook),
            installs: Installs::default(),
            toolbox: Toolbox::new(&confinement),
            confinement,
        })
    }

    /// From now on reviews use what earlier runs have stored, and store what they see.
    pub fn with_cache(self, store: Option<Store>) -> Self {
        let browser = self.observer.as_ref().map(|own| &own.browser.version);
        let has_tokens = !self.rulebook.tokens.all.is_empty();
        let instruments = format!("{:?}", (browser, &self.wanted, has_tokens, self.offline));
        Self { cache: store.map(|store| Cache::new(store, &instruments)), ..self }
    }

    /// What a server sends has no digest until it is asked, and a build's variables may be secrets.
    pub(super) fn cache_for(&self, config: &Config) -> Option<&Cache> {
        self.cache.as_ref().filter(|_| !config.is_live() && config.site.env.is_empty())
    }

    /// For another run, which may use what the earlier ones saw. Not for one that calls agents.
    pub fn renew(&mut self, time: std::time::Duration) {
        self.memory.get_or_insert_default();
        self.deadline = Instant::now() + time;
    }

    pub fn has_lost_its_browser(&self) -> bool {
        self.observer.as_ref().is_some_and(|own| own.browser.has_exited())
    }

    pub fn token_files(&self) -> impl Iterator<Item = &String> {
        self.rulebook.tokens.files.iter()
    }

    pub fn renders(&self) -> bool {
        self.observer.is_some()
    }

    /// What came of a lead on this very observation.
    pub(super) fn recall(&self, from: &Arc<Observation>, lead: &str) -> Option<Trial> {
        Some(self.trials.borrow().get(&(Arc::as_ptr(from).addr(), lead.into()))?.1.clone())
    }

    pub(super) fn memorize(&self, from: &Arc<Observation>, lead: &str, trial: Trial) {
        let mut trials = self.trials.borrow_mut();
        if trials.len() == trials.capacity() {
            trials.retain(|_, (from, _)| from.strong_count() > 0);
        }
        trials.insert((Arc::as_ptr(from).addr(), lead.into()), (Arc::downgrade(from), trial));
    }
}

pub(super) async fn start_server(
    rulebook: &Rulebook,
    wanted: &Wanted,
    craft: bool,
) -> Result<Arc<Server>> {
    let (rules, properties) = (!rulebook.tokens.all.is_empty(), wanted.properties());
    Server::start(crate::source::stamp::Extras { rules, craft, properties }).await.map(Arc::new)
}
