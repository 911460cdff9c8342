//! Carries out the search for states, and reaches again those that it found.

use super::subject::{Subject, in_tabs};
use crate::model::{Coverage, Step, Verdict, View};
use crate::observation::{Change, Observation, Record, Sighting};
use crate::observe::{IsRepeat, Visit};
use crate::repair::contrast::is_step;
use crate::scenario::{Lead, Search, Tour, Tried, signature_of};
use crate::source::DeclarationRef;
use crate::system::progress;
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use tokio::time::Instant;

/// Operating a control is mostly waiting for frames.
const SPARE_TABS: usize = 3;

impl Subject<'_> {
    /// Within half of the time that is left, so that there is still some for fixes.
    pub async fn search(
        &self,
        at_rest: &[Arc<Observation>],
        coverage: &mut Coverage,
    ) -> Result<Vec<Arc<Observation>>> {
        let end = Instant::now() + self.end().saturating_duration_since(Instant::now()) / 2;
        let is_worth_copies = |state: &Observation| {
            self.looking.opens_copies
                && state.page.sightings.iter().any(|own| self.is_mended_in_markup(own, state))
        };
        let mut search = Search::new(
            at_rest,
            self.config.site.max_states,
            &self.looking.changed,
            &is_worth_copies,
        );
        let (tried, mut numbers, firsts) = (Cell::new(0), 0.., RefCell::new(HashMap::new()));
        let take = async |(number, tour): (usize, Tour)| {
            // Of those that show the same, the first in the search's order is always measured.
            let is_repeat = |lead: &Lead, change: &Change| {
                let own = (number, tour.leads.iter().position(|other| other.id == lead.id));
                let mut firsts = firsts.borrow_mut();
                let first = firsts.entry(signature_of(&tour.from.view, change)).or_insert(own);
                *first = own.min(*first);
                *first != own
            };
            let results =
                if Instant::now() < end { Some(self.take(&tour, &is_repeat).await?) } else { None };
            tried.set(tried.get() + tour.leads.len());
            progress::detail(format!("tried {} controls, {}", tried.get(), tour.from.view.page()));
            Ok((tour, results))
        };
        let mut is_late = false;
        while !is_late
            && let tours = search.next_round()
            && !tours.is_empty()
        {
            for (tour, results) in in_tabs(numbers.by_ref().zip(tours), SPARE_TABS, &take).await? {
                is_late |= results.is_none();
                search.absorb(tour, results);
            }
        }
        Ok(search.finish(is_late, coverage))
    }

    fn is_mended_in_markup(&self, sighting: &Sighting, state: &Observation) -> bool {
        let text = sighting.text.and_then(|at| state.page.texts.get(at));
        // A step of a scale is mended by swapping the class where it is worn.
        let is_in_page = |own: &DeclarationRef| !own.document.tags.is_empty() || is_step(own);
        self.services.rulebook.verdict(sighting, state.view.page()) == Some(Verdict::Fail)
            && crate::rules::find(&sighting.rule).is_some_and(|rule| rule.fix.is_some())
            && sighting.declaration.as_ref().is_none_or(is_in_page)
            && text.is_none_or(|text| text.chain.iter().chain(text.surface_chain()).any(is_in_page))
    }

    /// What was tried on this very observation before is not tried again.
    async fn take(&self, tour: &Tour, is_repeat: IsRepeat<'_>) -> Result<Vec<Tried>> {
        let mut results = Vec::new();
        for lead in &tour.leads {
            results.push(match self.services.recall(&tour.from, &lead.id) {
                Some(Tried::Opened(state)) if !self.still_serves(&state).await => None,
                Some(Tried::Opened(state)) => {
                    state.arrival.iter().for_each(|own| _ = is_repeat(lead, &own.change));
                    Some(Tried::Opened(state))
                }
                Some(Tried::Repeats(change)) if !is_repeat(lead, &change) => None,
                known => known,
            });
        }
        let open = tour.leads.iter().zip(&results).filter(|(_, known)| known.is_none());
        let leads: Vec<_> = open.map(|(lead, _)| lead.clone()).collect();
        let fresh = self.tour(&tour.from.view, &tour.way, (&leads, is_repeat)).await?;
        for (lead, tried) in
            leads.iter().zip(&fresh).filter(|(_, tried)| !matches!(tried, Tried::Failed(_)))
        {
            self.services.memorize(&tour.from, &lead.id, tried.clone());
        }
        let mut fresh = fresh.into_iter();
        Ok(results.into_iter().filter_map(|known| known.or_else(|| fresh.next())).collect())
    }

    async fn tour(
        &self,
        from: &View,
        way: &[Step],
        leads: (&[Lead], IsRepeat<'_>),
    ) -> Result<Vec<Tried>> {
        let visit = Visit { is_narrowest: false, scores: false, ..self.visit(from)? };
        self.observer()?.tour((from, way), leads, &visit, self.server).await
    }

    /// One that no longer opens is a view that was not measured.
    pub async fn reach_again(
        &self,
        known: &[Arc<Observation>],
        at_rest: &[Arc<Observation>],
    ) -> Result<Vec<Arc<Observation>>> {
        let earlier: HashMap<_, _> = self.earlier().iter().map(|own| (&own.view, own)).collect();
        let pages: HashSet<_> = at_rest.iter().map(|own| &own.view).collect();
        let (total, done) = (known.len(), Cell::new(0));
        let reach = async |then: &Arc<Observation>| {
            let steps = then.arrival.as_ref().and_then(|arrival| arrival.steps.split_last());
            let Some((state, (last, way))) = then.view.state().zip(steps) else { return Ok(None) };
            done.set(done.get() + 1);
            if let Some(&unchanged) = earlier.get(&then.view)
                && self.still_serves(unchanged).await
            {
                return Ok(Some(unchanged.clone()));
            }
            progress::detail(format!(
                "opening {} of {total} states, {}",
                done.get(),
                then.view.page()
            ));
            let why = match self
                .tour(
                    &then.view,
                    way,
                    (&[Lead::known(&state.id, &state.name, last)], &|_, _| false),
                )
                .await?
                .pop()
            {
                Some(Tried::Opened(now)) => return Ok(Some(now)),
                Some(Tried::Failed(why)) => why,
                _ => "it shows nothing now".into(),
            };
            let failure = Some(format!("the state after {} is gone: {why}", state.in_words()));
            Ok(Some(Arc::new(Record { failure, ..Record::empty(then.view.clone()) }.into())))
        };
        let wanted = known.iter().filter(|own| pages.contains(&own.view.rest()));
        Ok(in_tabs(wanted, SPARE_TABS, reach).await?.into_iter().flatten().collect())
    }
}
