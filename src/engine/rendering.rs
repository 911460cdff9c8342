//! Renders a site: its pages at rest, then its scenarios, then the states that a search finds.

use super::subject::{Subject, in_tabs};
use crate::config::{Share, States};
use crate::model::text::{count, some_of};
use crate::model::{Coverage, Gap, View};
use crate::observation::{Observation, Record};
use crate::observe::Visit;
use crate::site::Discovery;
use crate::system::progress;
use anyhow::Result;
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

impl Subject<'_> {
    /// The run's share of the pages, and then those that they lead to. Views at rest come first.
    pub async fn render_site(
        &self,
        mut discovery: Discovery<'_>,
    ) -> Result<(Vec<Arc<Observation>>, Coverage)> {
        let mut pages = discovery.pages().to_vec();
        let outside = pages.iter().find(|page| !self.takes(page)).cloned();
        pages.retain(|page| self.takes(page));
        let mut observations = Vec::new();
        while !pages.is_empty() {
            let mut round = self.render_at_rest(&pages).await?;
            pages = discovery.absorb(&mut round).await?;
            observations.extend(round);
        }
        let mut coverage = discovery.finish(&mut observations);
        if self.is_locked_out(&observations, outside).await? {
            observations = observations.iter().map(locked_out).collect();
        }
        let found = match &self.looking.known {
            _ if self.config.site.states == States::Off => Vec::new(),
            Some(known) => self.reach_again(known, &observations).await?,
            None => self.search(&observations, &mut coverage).await?,
        };
        let played = self.play_scenarios(&observations).await?;
        observations.extend(found.into_iter().chain(played));
        coverage.notes.extend(self.tell_of_cache(&observations));
        coverage.gaps.extend(still_covered(&observations));
        coverage.notes.extend(crate::rules::unread(&observations, &self.services.rulebook));
        Ok((observations, coverage))
    }

    fn takes(&self, page: &str) -> bool {
        match (&self.config.site.share, self.looking.deal.as_ref().and_then(|own| own.get(page))) {
            (Share::Shard(shard), Some(&index)) => index == shard.index,
            (share, _) => share.holds(page),
        }
    }

    /// Returns a note for the report of a change to a built site.
    fn tell_of_cache(&self, views: &[Arc<Observation>]) -> Option<String> {
        self.cache().filter(|_| self.earlier().is_empty() && self.looking.guide.is_none())?;
        let pages: HashSet<_> = views.iter().map(|own| own.view.page()).collect();
        let spared = pages.iter().filter(|page| !self.rendered.borrow().contains(**page)).count();
        let note = (spared > 0).then(|| {
            let all = count(pages.len(), "page");
            format!("Not rendered for the review: {spared} of {all}, which the cache holds with all that they load and draw unchanged.")
        })?;
        tracing::info!("{note}");
        (self.config.site.is_built() && !self.looking.changed.is_empty()).then_some(note)
    }

    /// A share may hold only a page that changes a password, so one from `outside` it has to ask for one too.
    async fn is_locked_out(
        &self,
        share: &[Arc<Observation>],
        outside: Option<String>,
    ) -> Result<bool> {
        let all_ask = |views: &[Arc<Observation>]| views.iter().all(|own| own.page.asks_password);
        Ok(self.config.site.session.is_some()
            && all_ask(share)
            && all_ask(&self.render_at_rest(outside.as_slice()).await?))
    }

    /// Each in one environment, from which all of its other widths and schemes are tried.
    pub async fn render_guards(&self, pages: &BTreeSet<String>) -> Result<Vec<Arc<Observation>>> {
        let earlier: HashMap<_, _> = self
            .earlier_site()
            .iter()
            .flat_map(|own| &own.guards)
            .map(|own| (&own.view, own))
            .collect();
        let render = async |page: &String| {
            let view = self.leading_view(page);
            if let Some(&unchanged) = earlier.get(&view)
                && self.still_serves(unchanged).await
            {
                return Ok(unchanged.clone());
            }
            progress::detail(format!("checking {page}, which is outside the review"));
            let mut visit = Visit {
                is_guard: true,
                is_narrowest: false,
                looks_around: false,
                scores: false,
                ..self.visit(&view)?
            };
            if let Some(proving) = &mut visit.proving {
                (proving.widths, proving.schemes) =
                    (vec![visit.viewport.width], vec![visit.scheme]);
            }
            Ok(Arc::new(self.observer()?.observe(view, &visit, self.end()).await?))
        };
        in_tabs(pages, 1, render).await
    }

    async fn render_at_rest(&self, pages: &[String]) -> Result<Vec<Arc<Observation>>> {
        let earlier: HashMap<_, _> = self.earlier().iter().map(|own| (&own.view, own)).collect();
        let views: Vec<_> = pages.iter().flat_map(|page| self.views_of(page)).collect();
        let (total, done) = (views.len(), Cell::new(0));
        let render = async |view: View| {
            let observation = match earlier.get(&view) {
                Some(&unchanged) if self.still_serves(unchanged).await => unchanged.clone(),
                _ => self.recall_or_render(view).await?,
            };
            done.set(done.get() + 1);
            let page = observation.view.page();
            progress::detail(format!("rendered {} of {total} views, {page}", done.get()));
            Ok(observation)
        };
        in_tabs(views, 1, render).await
    }

    async fn recall_or_render(&self, view: View) -> Result<Arc<Observation>> {
        let site = &self.config.site;
        let manner = format!("{:?}", (&site.ready, &site.session, site.states));
        let mut found = None;
        for known in
            self.memory().map(|own| own.borrow().versions(&view, &manner)).unwrap_or_default()
        {
            if found.is_none() && self.still_serves(&known).await {
                found = Some(known);
            }
        }
        let visit = self.visit(&view)?;
        let slot = self.slot(&view, &visit, ());
        if let (None, Some(slot)) = (&found, &slot) {
            found = slot.recall().await.and_then(|mut own| own.observations.pop());
        }
        let observation = match found {
            Some(known) => known,
            None => {
                self.rendered.borrow_mut().insert(view.page().clone());
                let seen = Arc::new(self.observer()?.observe(view, &visit, self.end()).await?);
                slot.inspect(|slot| slot.keep_views(std::slice::from_ref(&seen)));
                seen
            }
        };
        self.memory().inspect(|own| own.borrow_mut().keep(&observation, &manner));
        Ok(observation)
    }
}

/// An app may draw its login in place of whatever page is asked for.
fn locked_out(observation: &Arc<Observation>) -> Arc<Observation> {
    let why = "every page asks for a password, so the session has expired or was refused; renew it, \
               or list a page that asks for none in `site.pages`";
    let failure = observation.failure.clone().or(Some(why.into()));
    Arc::new(Record { failure, ..Record::empty(observation.view.clone()) }.into())
}

/// The pages that no view showed without the dialog that covers them.
fn still_covered(observations: &[Arc<Observation>]) -> Option<crate::model::Finding> {
    let measured = || observations.iter().filter(|own| own.failure.is_none());
    let clear: HashSet<_> =
        measured().filter(|own| !own.outlook.is_covered).map(|own| own.view.rest()).collect();
    let covered = measured().filter(|own| own.view.state().is_none() && !clear.contains(&own.view));
    let pages = Vec::from_iter(covered.map(|own| own.view.page()).collect::<BTreeSet<_>>());
    let message = format!(
        "A dialog that could not be dismissed covers {}, so what lies behind was not seen",
        some_of(&pages, 5)
    );
    let why =
        "Dismiss it in the steps of a session, which may write, and name that in `site.session`.";
    (!pages.is_empty()).then(|| Gap::Covered.finding("", message, why.into(), None))
}
