//! The browser and the rules, shared by every engine of a run.

use super::second_look::SecondLook;
use crate::agent::Agents;
use crate::browser::{Browser, Visit};
use crate::config::{Config, Viewport};
use crate::model::{Coverage, View};
use crate::rules::{Assessment, Rulebook, outside_stylesheet, rules_with_clues};
use crate::rules::{catalogue::HORIZONTAL_SCROLL, token_fidelity};
use crate::site::{Discovery, Installs, Server, Target, Toolbox, place_of};
use crate::snapshot::{Page, Snapshot, Tracer};
use crate::source::Tree;
use crate::system::process::Confinement;
use crate::system::progress;
use crate::tokens::Tokens;
use anyhow::Context;
use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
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
    pub album: Option<&'a Path>,
    pub scores: bool,
    /// The pages to take pictures of; empty for all.
    pub pictured: &'a [String],
}

pub struct Services {
    /// `None` for a project with no pages.
    browser: Option<Browser>,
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
        let (mut browser, mut axe) = (None, Vec::new());
        let has_other_work = !policy.checks.is_empty() || policy.eval_command.is_some();
        if !has_other_work || crate::site::has_pages(tree, policy) {
            let started = Browser::launch(offline, &confinement).await?;
            let waived = policy.ignore.iter().flat_map(|waiver| &waiver.selector);
            let selectors: Vec<_> = waived.chain(&policy.site.ready).map(String::as_str).collect();
            if let Some(selector) = started.invalid_selector(&selectors).await? {
                anyhow::bail!(
                    "`{selector}` is not a valid CSS selector; mend it in design-config.yaml"
                );
            }
            axe = started.axe_rules().await?;
            browser = Some(started);
        }
        let deadline = Instant::now() + policy.time_budget();
        Ok(Self {
            browser,
            offline,
            deadline,
            agents: Agents::new(policy, confinement.clone(), deadline),
            rulebook: Arc::new(Rulebook::new(axe, policy, select, tokens)?),
            installs: Installs::default(),
            toolbox: Toolbox::new(&confinement),
            confinement,
        })
    }

    pub fn renders(&self) -> bool {
        self.browser.is_some()
    }

    /// Renders the run's share of the pages, and then those that they lead to.
    pub(super) async fn render_site(
        &self,
        subject: Subject<'_>,
        mut discovery: Discovery<'_>,
        reuse: Reuse<'_>,
    ) -> Result<(Vec<Arc<Snapshot>>, Coverage)> {
        let mut pages = discovery.pages().to_vec();
        pages.retain(|page| subject.config.site.share.holds(page));
        let mut snapshots = Vec::new();
        while !pages.is_empty() {
            let mut round = self.render_all(subject, &pages, reuse).await?;
            pages = discovery.absorb(&mut round).await?;
            snapshots.extend(round);
        }
        let coverage = discovery.finish(&mut snapshots);
        Ok((snapshots, coverage))
    }

    async fn render_all(
        &self,
        subject: Subject<'_>,
        pages: &[String],
        reuse: Reuse<'_>,
    ) -> Result<Vec<Arc<Snapshot>>> {
        let Subject { server, config, .. } = subject;
        let snapshots = match reuse {
            Reuse::Nothing => [].iter(),
            Reuse::Unchanged(earlier)
            | Reuse::AllBut(earlier, _)
            | Reuse::Own { candidate: earlier, .. } => earlier.snapshots.iter(),
        };
        let serves = async |snapshot: &Snapshot| match reuse {
            Reuse::AllBut(_, view) => snapshot.view != *view,
            Reuse::Own { base, .. } => {
                !config.site.is_built()
                    && !base.snapshots.iter().any(|old| std::ptr::eq(&**old, snapshot))
            }
            // What another server would send now cannot be known without asking.
            _ => !config.is_live() && is_current(snapshot, server).await,
        };
        let earlier: HashMap<_, _> = snapshots.map(|s| (&s.view, s)).collect();
        let mut views = Vec::new();
        for page in pages {
            for viewport in &config.site.viewports {
                views.extend(config.site.color_schemes.iter().map(|&color_scheme| {
                    let view =
                        View { page: page.clone(), viewport: viewport.name.clone(), color_scheme };
                    (view, viewport)
                }));
            }
        }
        let (total, done) = (views.len(), Cell::new(0));
        let measure = async |(index, (view, viewport)): (usize, (View, &Viewport))| {
            let snapshot = match earlier.get(&view) {
                Some(&unchanged) if serves(unchanged).await => unchanged.clone(),
                _ => Arc::new(self.render(subject, view, viewport).await?),
            };
            done.set(done.get() + 1);
            progress::detail(format!(
                "rendered {} of {total} views, {}",
                done.get(),
                snapshot.view.page
            ));
            anyhow::Ok((index, snapshot))
        };
        // One more tab than cores: a page also spends time waiting.
        let tabs = std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1);
        let jobs = stream::iter(views.into_iter().enumerate()).map(|job| measure(job));
        let mut snapshots: Vec<_> =
            jobs.buffer_unordered(tabs.min(MOST_TABS)).try_collect().await?;
        snapshots.sort_by_key(|(index, _)| *index);
        Ok(snapshots.into_iter().map(|(_, snapshot)| snapshot).collect())
    }

    async fn render(
        &self,
        subject: Subject<'_>,
        view: View,
        viewport: &Viewport,
    ) -> Result<Snapshot> {
        let Subject { server, config, album, scores, pictured } = subject;
        let album = album.filter(|_| pictured.is_empty() || pictured.contains(&view.page));
        let browser = self.browser.as_ref().context("there is no browser")?;
        // A little later than the loop stops, so that it never takes a cut-off page for a harm.
        let end = self.deadline + Duration::from_secs(1);
        let visit = Visit {
            url: server.url(&view.page)?,
            viewport,
            scheme: view.color_scheme,
            ready: config.site.ready.as_deref(),
            limit: config.page_timeout().min(end.saturating_duration_since(Instant::now())),
            rules: self.rulebook.active().collect(),
            named: &rules_with_clues(),
            selectors: self.rulebook.selectors(),
            tries_narrow: self.rulebook.active().any(|id| id == HORIZONTAL_SCROLL)
                && config.site.viewports.iter().all(|other| other.width >= viewport.width),
            album,
            scores,
            glance: None,
        };
        let visited = browser.visit(&visit).await?;
        let mut referred = BTreeMap::new();
        let (page, failure) = match visited.page {
            // A script has sent the browser on, which no redirect shows.
            Ok(Page { address, asks_password: true, .. })
                if place_of(&address) != place_of(&view.page) =>
            {
                let reason = format!(
                    "{} leads to {address}, which asks for a password; list the real page in `site.pages`",
                    view.page
                );
                (Page { address, asks_password: true, ..Page::default() }, Some(reason))
            }
            Ok(mut page) => {
                let has_outside_data = config.is_live() || visited.asks_elsewhere;
                SecondLook { browser, visit: &visit, has_outside_data }.settle(&mut page).await?;
                for path in page.problems.iter().flat_map(|problem| &problem.unless_served) {
                    referred.insert(path.clone(), server.target(path).await != Target::Nothing);
                }
                page.problems.retain(|problem| {
                    problem.unless_served.as_ref().is_none_or(|path| !referred[path])
                });
                Tracer {
                    served: &|number| server.document(number),
                    templates: &server.templates(),
                }
                .trace(&mut page);

                let missing = visited.missing_outside.iter();
                page.problems.extend(missing.map(|url| outside_stylesheet::problem(url)));
                (page, None)
            }
            Err(_) if Instant::now() >= end => {
                (Page::default(), Some("the time budget ran out; raise `budget.minutes`".into()))
            }
            Err(reason) => (
                Page { address: visited.redirected_to.unwrap_or_default(), ..Page::default() },
                Some(reason),
            ),
        };
        let requested = visited.requested.into_iter();
        let mut snapshot = Snapshot {
            view,
            failure,
            referred,
            loaded: requested.map(|path| (path.clone(), server.resource(&path))).collect(),
            page,
        };
        let drift = token_fidelity::problems(&snapshot, &self.rulebook.tokens);
        snapshot.page.problems.extend(drift);
        Ok(snapshot)
    }
}

async fn is_current(snapshot: &Snapshot, server: &Server) -> bool {
    for (path, &was_there) in &snapshot.referred {
        if (server.target(path).await != Target::Nothing) != was_there {
            return false;
        }
    }
    snapshot.loaded.iter().all(|(path, then)| {
        let now = server.resource(path);
        now.as_ref().map(|r| &r.digest) == then.as_ref().map(|r| &r.digest)
    })
}
