//! A site as one engine serves it, and how each of its views is visited.

use super::guide::Guide;
use super::memory::Memory;
use super::services::Services;
use crate::assessment::Assessment;
use crate::config::Config;
use crate::model::View;
use crate::observation::Observation;
use crate::observe::{Observer, Proving, Visit};
use crate::scenario::{Playbook, Session};
use crate::site::Server;
use crate::source::{Scripted, Tree};
use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tokio::time::{Duration, Instant};

const MOST_TABS: usize = 8;

/// Which views of an earlier assessment need not be rendered again.
#[derive(Clone, Copy)]
pub enum Reuse<'a> {
    Nothing,
    /// Those whose every file is still the same.
    Unchanged(&'a Assessment),
    /// As `Unchanged` for these views, and all the others too. It can refuse a change, and never proves one.
    Sample(&'a Assessment, &'a HashSet<View>),
    /// As `Unchanged`, to complete an assessment of this very tree.
    Completing(&'a Assessment),
    /// All but these. For finding a culprit or noise quickly, never for proof.
    AllBut(&'a Assessment, &'a [View]),
    /// Those of a candidate that were rendered from that very tree, and not taken over from its base.
    Own {
        candidate: &'a Assessment,
        base: &'a Assessment,
    },
}

/// By page, the index of its shard.
pub type Deal = BTreeMap<String, u32>;

/// How an engine comes by states.
#[derive(Clone, Default)]
pub struct Looking {
    /// The files of the change under review, near which the search begins.
    pub changed: BTreeSet<String>,
    /// Only pages that load the changed files' markup are searched, where it is known which do.
    pub keeps_to_change: bool,
    /// Fixes will follow, so markup that several pages' files repeat is opened on each where it has a fault.
    pub is_for_fixing: bool,
    /// For a base.
    pub guide: Option<Arc<Guide>>,
    /// In place of a search: the states to reach again.
    pub known: Option<Vec<Arc<Observation>>>,
    /// Where the picture of a step that failed goes.
    pub evidence: Option<PathBuf>,
    /// For the last render, which may begin when the time is up.
    pub overtime: Duration,
    pub is_plain: bool,
    /// Pages were left out that load the editable files, and draw nothing of them.
    pub keeps_to_markup: bool,
    /// For now, nothing is taken that only a proof needs.
    pub only_reviews: bool,
    pub deal: Option<Arc<Deal>>,
    /// For a quick check: the base and the head, so that what their difference cannot show is passed over.
    pub quick: Option<[Tree; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub services: &'a Services,
    pub server: &'a Server,
    pub config: &'a Config,
    pub reuse: Reuse<'a>,
    pub looking: &'a Looking,
    pub playbook: &'a Playbook,
    pub sessions: &'a BTreeMap<String, Session>,
    /// The longest first.
    pub secrets: &'a [String],
    /// The folder for pictures of whole pages, if they are wanted.
    pub picture_folder: Option<&'a Path>,
    pub scores: bool,
    /// The pages that a browser has loaded for this tree.
    pub rendered: &'a RefCell<HashSet<String>>,
    /// Where changes are to be proved: the folder for anatomies, and what the project's scripts say.
    pub proving: Option<(&'a Path, &'a Scripted)>,
}

impl<'a> Subject<'a> {
    pub fn observer(&self) -> Result<&'a Observer> {
        self.services.observer.as_ref().context("there is no browser")
    }

    /// A little later than the loop stops, so that it never takes a cut-off page for a harm.
    pub fn end(&self) -> Instant {
        self.services.deadline + self.looking.overtime + Duration::from_secs(1)
    }

    /// A page at rest in each environment.
    pub fn views_of(&self, page: &str) -> Vec<View> {
        let site = &self.config.site;
        let at = |viewport: &String| {
            Vec::from_iter(site.color_schemes.iter().map(|&own| View::at_rest(page, viewport, own)))
        };
        site.viewports.iter().flat_map(|viewport| at(&viewport.name)).collect()
    }

    /// The widest, where the least is folded away.
    pub fn leading_view(&self, page: &str) -> View {
        let site = &self.config.site;
        let widest = site.viewports.iter().max_by_key(|own| own.width).map_or("", |own| &own.name);
        View::at_rest(page, widest, site.color_schemes[0])
    }

    pub fn visit(&self, view: &View) -> Result<Visit<'a>> {
        let (site, page) = (&self.config.site, view.page());
        let viewport = site.viewports.iter().find(|own| own.name == *view.viewport());
        let viewport = viewport.context("a view has a viewport that is not configured")?;
        let is_story = crate::site::is_story(site, page);
        Ok(Visit {
            url: self.server.url(page)?,
            server: self.server,
            edition: self.server.edition(),
            viewport,
            scheme: view.environment.color_scheme,
            ready: site.ready.as_deref(),
            limit: self
                .config
                .page_timeout()
                .min(self.end().saturating_duration_since(Instant::now())),
            wanted: &self.services.wanted,
            is_narrowest: !is_story
                && site.viewports.iter().all(|other| other.width >= viewport.width),
            is_live: self.config.is_live(),
            picture_folder: self.picture_folder,
            scores: self.scores,
            reload: None,
            session: site.session.as_ref().and_then(|name| self.sessions.get(name)),
            secrets: self.secrets,
            looks_around: site.states == crate::config::States::Auto,
            lists_shown: !self.looking.changed.is_empty()
                || self.services.memory.is_some()
                || self.services.cache_for(self.config).is_some(),
            is_story,
            is_scripted: false,
            proving: self.proving.map(|(folder, scripted)| Proving {
                folder,
                scripted,
                is_built: site.is_built() || self.config.is_live(),
                is_leading: view.environment == self.leading_view(page).environment,
                lists_dormant: self.services.agents.implementer().is_some(),
                widths: site.viewports.iter().map(|own| own.width).collect(),
                schemes: site.color_schemes.clone(),
            }),
            is_plain: self.looking.is_plain,
            is_guard: false,
            asked: Default::default(),
        })
    }

    /// Only what a review sees is kept, as a proof's observations hold files that go with its engine.
    pub fn memory(&self) -> Option<&'a RefCell<Memory>> {
        let is_review = self.picture_folder.is_none() && !self.scores && !self.looking.is_plain;
        self.services.memory.as_ref().filter(|_| is_review && !self.config.is_live())
    }

    pub fn earlier_site(&self) -> Option<&'a Assessment> {
        match self.reuse {
            Reuse::Nothing => None,
            Reuse::Unchanged(earlier)
            | Reuse::Sample(earlier, _)
            | Reuse::Completing(earlier)
            | Reuse::AllBut(earlier, _)
            | Reuse::Own { candidate: earlier, .. } => Some(earlier),
        }
    }

    pub fn earlier(&self) -> &'a [Arc<Observation>] {
        self.earlier_site().map_or(&[], |own| &own.observations)
    }

    /// Whether an earlier observation stands for this tree too.
    pub async fn still_serves(&self, observation: &Observation) -> bool {
        match self.reuse {
            Reuse::AllBut(_, views) => !views.contains(&observation.view),
            Reuse::Sample(_, views) if !views.contains(&observation.view) => true,
            Reuse::Own { base, .. } => {
                !self.config.site.is_built()
                    && !base.with_guards().any(|old| std::ptr::eq(&**old, observation))
            }
            // What another server would send now cannot be known without asking.
            _ => !self.config.is_live() && self.is_current(observation).await,
        }
    }

    async fn is_current(&self, observation: &Observation) -> bool {
        self.server.meets(&observation.needs).is_some()
            && self.server.still_has(&observation.referred).await
    }
}

/// Runs jobs in a tab each, and gives their results in their order. There are more tabs than cores, as a page also waits.
pub(super) async fn in_tabs<J, T>(
    jobs: impl IntoIterator<Item = J>,
    spare_tabs: usize,
    run: impl AsyncFn(J) -> Result<T>,
) -> Result<Vec<T>> {
    let tabs = std::thread::available_parallelism().map_or(1, usize::from) + spare_tabs;
    let numbered = async |index, job| anyhow::Ok((index, run(job).await?));
    let running =
        stream::iter(jobs.into_iter().enumerate()).map(|(index, job)| numbered(index, job));
    let mut results: Vec<(usize, T)> =
        running.buffer_unordered(tabs.min(MOST_TABS)).try_collect().await?;
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
