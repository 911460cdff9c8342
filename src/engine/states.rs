//! Carries out the search for states, and reaches again those that it found.

use super::services::Trial;
use super::slot::Slot;
use super::subject::{Looking, Subject, in_tabs};
use crate::model::text::count;
use crate::model::{Coverage, Step, Verdict, View};
use crate::observation::{Change, Observation, Record, Sighting};
use crate::observe::{IsRepeat, Visit};
use crate::repair::contrast::is_step;
use crate::scenario::{Lead, Search, Tour, Tried, shows_at_rest, signature_of};
use crate::source::DeclarationRef;
use crate::system::progress;
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use tokio::time::Instant;

/// Operating a control is mostly waiting for frames.
const SPARE_TABS: usize = 3;

/// The pages on which these files can show. `None` unless each is a template that some page loads.
pub fn pages_holding<'a>(
    views: &[Arc<Observation>],
    files: impl IntoIterator<Item = &'a String>,
) -> Option<BTreeSet<String>> {
    pages_where(views, files, Record::holds)
}

/// As [`pages_holding`], for an edit to their markup alone.
pub fn pages_drawing<'a>(
    views: &[Arc<Observation>],
    files: impl IntoIterator<Item = &'a String>,
) -> Option<BTreeSet<String>> {
    pages_where(views, files, Record::may_draw)
}

fn pages_where<'a>(
    views: &[Arc<Observation>],
    files: impl IntoIterator<Item = &'a String>,
    shows: fn(&Record, &str) -> bool,
) -> Option<BTreeSet<String>> {
    let mut pages = BTreeSet::new();
    for file in files {
        let mut holders = views.iter().filter(|own| shows(own, file)).peekable();
        holders.peek()?;
        pages.extend(holders.map(|own| own.view.page().clone()));
    }
    Some(pages)
}

impl Subject<'_> {
    /// Within a share of the time that is left, as a base and a proof each open the states again.
    pub async fn search(
        &self,
        at_rest: &[Arc<Observation>],
        coverage: &mut Coverage,
    ) -> Result<Vec<Arc<Observation>>> {
        let Looking { changed, is_for_fixing, .. } = self.looking;
        let shares = 2 + u32::from(!changed.is_empty()) + u32::from(*is_for_fixing);
        let end = Instant::now() + self.end().saturating_duration_since(Instant::now()) / shares;
        let is_worth_copies = |state: &Observation| {
            *is_for_fixing
                && state.page.sightings.iter().any(|own| self.is_mended_in_markup(own, state))
        };
        let mut search = Search::new(
            &self.within_reach(at_rest, coverage),
            self.config.site.max_states,
            changed,
            &is_worth_copies,
        );
        let (tried, mut numbers, firsts) = (Cell::new(0), 0.., RefCell::new(HashMap::new()));
        let is_plain_to_see = self.looking.guide.is_none()
            && self
                .looking
                .quick
                .as_ref()
                .is_some_and(|[base, head]| shows_at_rest(at_rest, base, head, changed));
        let (passed_over, taken) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()));
        let passes_over = |tour: &Tour, lead: &Lead| {
            let environment = &tour.from.view.environment;
            let passes = is_plain_to_see
                && self.memory().is_some_and(|own| own.borrow().is_contained(environment, lead));
            match passes {
                true => passed_over.borrow_mut().push(tour.words_to(lead)),
                false => taken.borrow_mut().push((environment.clone(), lead.id.clone())),
            }
            passes
        };
        let take = async |(number, tour): (usize, Tour)| {
            // Of those that show the same, the first in the search's order is always measured.
            let is_repeat = |lead: &Lead, change: &Change| {
                let own = (number, tour.leads.iter().position(|other| other.id == lead.id));
                let mut firsts = firsts.borrow_mut();
                let first = firsts.entry(signature_of(&tour.from.view, change)).or_insert(own);
                *first = own.min(*first);
                *first != own
            };
            let results = if Instant::now() < end {
                Some(self.take(&tour, &is_repeat, &passes_over).await?)
            } else {
                None
            };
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
        let states = search.finish(is_late, coverage);
        coverage.untried.extend(passed_over.take());
        if let Some(memory) = self.memory().filter(|_| !is_late && self.looking.guide.is_none()) {
            memory.borrow_mut().note_search(taken.take(), &states);
        }
        Ok(states)
    }

    /// Says in `coverage` where that is not every page.
    fn within_reach(
        &self,
        at_rest: &[Arc<Observation>],
        coverage: &mut Coverage,
    ) -> Vec<Arc<Observation>> {
        let Looking { changed, keeps_to_change, guide, .. } = self.looking;
        let searched = match guide {
            Some(guide) => guide.searched.clone(),
            None => keeps_to_change.then(|| pages_holding(at_rest, changed)).flatten(),
        };
        let (reached, others): (_, Vec<_>) = at_rest
            .iter()
            .cloned()
            .partition(|own| searched.as_ref().is_none_or(|pages| pages.contains(own.view.page())));
        let others: HashSet<_> = others.iter().map(|own| own.view.page()).collect();
        if !others.is_empty() {
            let pages = count(others.len(), "page");
            coverage.notes.push(format!(
                "Seen at rest only: {pages} on which none of the changed markup is loaded."
            ));
            coverage.searched = searched;
        }
        reached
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

    fn slot_of(&self, Tour { from, way, .. }: &Tour, lead: &Lead) -> Option<Slot<'_>> {
        let Lead { id, name, steps, by_key, is_known, .. } = lead;
        let doing = (way, id, name, steps, by_key, is_known);
        self.slot(&from.view, &self.visit_for_tour(&from.view).ok()?, doing)
    }

    async fn recall(&self, tour: &Tour, lead: &Lead, is_current: bool) -> Option<Tried> {
        if let Some((known, needs)) =
            self.services.recall(&tour.from, &lead.id).filter(|_| is_current)
        {
            let serves = match &known {
                Tried::Opened(state) => self.still_serves(state).await,
                _ => self.server.meets(&needs).is_some(),
            };
            if serves {
                return Some(known);
            }
        }
        let mut stored = self.slot_of(tour, lead)?.recall().await?;
        let tried = stored.tried.or(stored.observations.pop().map(Tried::Opened))?;
        self.services.memorize(&tour.from, &lead.id, (tried.clone(), stored.needs));
        Some(tried)
    }

    /// What a lead is known to open: it was tried on this very view before, or the head's result will do.
    async fn foresee(&self, tour: &Tour, lead: &Lead, is_current: bool) -> Option<Tried> {
        if let Some(known) = self.recall(tour, lead, is_current).await {
            return Some(known);
        }
        let guide = self.looking.guide.as_ref()?;
        let from = guide.counterpart(&tour.from.view)?;
        match self.services.recall(from, &lead.id).map(|own| own.0) {
            Some(Tried::Opened(state)) => guide
                .stands_for_base((from, &state), &self.looking.changed)
                .then_some(Tried::Opened(state)),
            Some(repeat @ Tried::Repeats(_)) => Some(repeat),
            _ => guide.left_untried(tour, lead).then_some(Tried::Nothing),
        }
    }

    async fn take(
        &self,
        tour: &Tour,
        is_repeat: IsRepeat<'_>,
        passes_over: &dyn Fn(&Tour, &Lead) -> bool,
    ) -> Result<Vec<Tried>> {
        let (mut results, is_current) = (Vec::new(), self.still_serves(&tour.from).await);
        for lead in &tour.leads {
            results.push(match self.foresee(tour, lead, is_current).await {
                _ if passes_over(tour, lead) => Some(Tried::Nothing),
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
        for (lead, trial) in leads.iter().zip(&fresh) {
            self.slot_of(tour, lead).inspect(|slot| slot.keep_tried(&trial.0, &trial.1));
            if !matches!(trial.0, Tried::Failed(_)) {
                self.services.memorize(&tour.from, &lead.id, trial.clone());
            }
        }
        let mut fresh = fresh.into_iter().map(|own| own.0);
        Ok(results.into_iter().filter_map(|known| known.or_else(|| fresh.next())).collect())
    }

    async fn tour(
        &self,
        from: &View,
        way: &[Step],
        leads: (&[Lead], IsRepeat<'_>),
    ) -> Result<Vec<Trial>> {
        if leads.0.is_empty() {
            return Ok(Vec::new());
        }
        let visit = self.visit_for_tour(from)?;
        self.rendered.borrow_mut().insert(from.page().clone());
        let tried = self.observer()?.tour((from, way), leads, &visit).await?;
        let needs = Arc::new(visit.needs());
        Ok(tried.into_iter().map(|own| (own, needs.clone())).collect())
    }

    fn visit_for_tour(&self, from: &View) -> Result<Visit<'_>> {
        Ok(Visit { is_narrowest: false, scores: false, ..self.visit(from)? })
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
                .map(|own| own.0)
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
