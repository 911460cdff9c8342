//! What every engine of a run shares: the browser, the rules in force, agents, tools and the deadline.

use crate::agent::Agents;
use crate::assessment::{Assessment, Rulebook};
use crate::config::{Config, Viewport};
use crate::model::{Coverage, View};
use crate::observation::Observation;
use crate::observe::{Observer, Visit, Wanted};
use crate::site::{Discovery, Installs, Server, Target, Toolbox};
use crate::source::Tree;
use crate::system::process::Confinement;
use crate::system::progress;
use crate::tokens::Tokens;
use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use std::cell::Cell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use tokio::time::{Duration, Instant};

const MOST_TABS: usize = 8;

/// Which views of an earlier assessment need not be rendered again.
#[derive(Clone, Copy)]
pub enum Reuse<'a> {
    Nothing,
    /// Those whose every file is still the same.
    Unchanged(&'a Assessment),
    /// All but this one. For finding a culprit quickly, never for proof.
    AllBut(&'a Assessment, &'a View),
    /// Those of a candidate that were rendered from that very tree, and not taken over from its base.
    Own {
        candidate: &'a Assessment,
        base: &'a Assessment,
    },
}

/// A site as one engine serves it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub server: &'a Server,
    pub config: &'a Config,
    /// The folder for pictures of whole pages, if they are wanted.
    pub picture_folder: Option<&'a Path>,
    pub scores: bool,
    /// The pages to take pictures of; empty for all.
    pub pictured: &'a [String],
}

pub struct Services {
    /// `None` for a project with no pages.
    observer: Option<Observer>,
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

    pub fn renders(&self) -> bool {
        self.observer.is_some()
    }

    /// Renders the run's share of the pages, and then those that they lead to.
    pub(super) async fn render_site(
        &self,
        subject: Subject<'_>,
        mut discovery: Discovery<'_>,
        reuse: Reuse<'_>,
    ) -> Result<(Vec<Arc<Observation>>, Coverage)> {
        let mut pages = discovery.pages().to_vec();
        pages.retain(|page| subject.config.site.share.holds(page));
        let mut observations = Vec::new();
        while !pages.is_empty() {
            let mut round = self.render_all(subject, &pages, reuse).await?;
            pages = discovery.absorb(&mut round).await?;
            observations.extend(round);
        }
        let coverage = discovery.finish(&mut observations);
        Ok((observations, coverage))
    }

    async fn render_all(
        &self,
        subject: Subject<'_>,
        pages: &[String],
        reuse: Reuse<'_>,
    ) -> Result<Vec<Arc<Observation>>> {
        let Subject { server, config, .. } = subject;
        let observations = match reuse {
            Reuse::Nothing => [].iter(),
            Reuse::Unchanged(earlier)
            | Reuse::AllBut(earlier, _)
            | Reuse::Own { candidate: earlier, .. } => earlier.observations.iter(),
        };
        let serves = async |observation: &Observation| match reuse {
            Reuse::AllBut(_, view) => observation.view != *view,
            Reuse::Own { base, .. } => {
                !config.site.is_built()
                    && !base.observations.iter().any(|old| std::ptr::eq(&**old, observation))
            }
            // What another server would send now cannot be known without asking.
            _ => !config.is_live() && is_current(observation, server).await,
        };
        let earlier: HashMap<_, _> = observations.map(|s| (&s.view, s)).collect();
        let mut views = Vec::new();
        for page in pages {
            for viewport in &config.site.viewports {
                views.extend(config.site.color_schemes.iter().map(|&color_scheme| {
                    (View::at_rest(page, &viewport.name, color_scheme), viewport)
                }));
            }
        }
        let (total, done) = (views.len(), Cell::new(0));
        let measure = async |(index, (view, viewport)): (usize, (View, &Viewport))| {
            let observation = match earlier.get(&view) {
                Some(&unchanged) if serves(unchanged).await => unchanged.clone(),
                _ => Arc::new(self.render(subject, view, viewport).await?),
            };
            done.set(done.get() + 1);
            let page = observation.view.page();
            progress::detail(format!("rendered {} of {total} views, {page}", done.get()));
            anyhow::Ok((index, observation))
        };
        // One more tab than cores: a page also spends time waiting.
        let tabs = std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1);
        let jobs = stream::iter(views.into_iter().enumerate()).map(|job| measure(job));
        let mut observations: Vec<_> =
            jobs.buffer_unordered(tabs.min(MOST_TABS)).try_collect().await?;
        observations.sort_by_key(|(index, _)| *index);
        Ok(observations.into_iter().map(|(_, observation)| observation).collect())
    }

    async fn render(
        &self,
        subject: Subject<'_>,
        view: View,
        viewport: &Viewport,
    ) -> Result<Observation> {
        let Subject { server, config, picture_folder, scores, pictured } = subject;
        let picture_folder =
            picture_folder.filter(|_| pictured.is_empty() || pictured.contains(view.page()));
        let observer = self.observer.as_ref().context("there is no browser")?;
        // A little later than the loop stops, so that it never takes a cut-off page for a harm.
        let end = self.deadline + Duration::from_secs(1);
        let visit = Visit {
            url: server.url(view.page())?,
            viewport,
            scheme: view.environment.color_scheme,
            ready: config.site.ready.as_deref(),
            limit: config.page_timeout().min(end.saturating_duration_since(Instant::now())),
            wanted: &self.wanted,
            is_narrowest: config.site.viewports.iter().all(|other| other.width >= viewport.width),
            is_live: config.is_live(),
            picture_folder,
            scores,
            reload: None,
        };
        observer.observe(view, &visit, server, end).await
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

async fn is_current(observation: &Observation, server: &Server) -> bool {
    for (path, &was_there) in &observation.referred {
        if (server.target(path).await != Target::Nothing) != was_there {
            return false;
        }
    }
    observation.loaded.iter().all(|(path, then)| {
        let now = server.resource(path);
        now.as_ref().map(|r| &r.digest) == then.as_ref().map(|r| &r.digest)
    })
}
