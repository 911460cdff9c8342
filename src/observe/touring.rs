//! Operates controls one after another, and observes what each opens.

use super::loading::Observer;
use super::playing::{Played, Refusal};
use super::rendering::Rendering;
use super::wanted::Visit;
use super::world::{Ending, Measurement};
use crate::model::{Action, State, Step, View};
use crate::observation::{Arrival, Change, Extent, Record};
use crate::scenario::{Lead, Tried};
use anyhow::{Result, anyhow, bail};
use std::sync::Arc;
use std::time::Duration;

/// For one control. Beyond it, the control has set off a script that never ends.
const STEP_LIMIT: Duration = Duration::from_secs(30);

/// Whether what a lead has opened need not be measured.
pub type IsRepeat<'a> = &'a dyn Fn(&Lead, &Change) -> bool;

enum Verdict {
    Opened(Step, Change),
    /// With whether the page is still as it was.
    Shut(Tried, bool),
}

async fn in_time<T>(trying: impl Future<Output = Result<T>>) -> Result<T> {
    let done = tokio::time::timeout(STEP_LIMIT, trying).await;
    done.map_err(|_| anyhow!("the page stopped answering"))?
}

impl Observer {
    /// Tries each lead after the steps of `way`, on as few loads as leave the page unchanged in between.
    /// `Err` only where the browser itself is gone.
    pub async fn tour(
        &self,
        (from, way): (&View, &[Step]),
        (leads, is_repeat): (&[Lead], IsRepeat<'_>),
        visit: &Visit<'_>,
    ) -> Result<Vec<Tried>> {
        let mut tried = Vec::new();
        let mut has_failed = false;
        while tried.len() < leads.len() {
            let work = async |page: &mut Rendering| {
                page.retrace(way).await?;
                page.try_leads(way.last(), &leads[tried.len()..], is_repeat, &mut tried).await
            };
            let (opened, trip) = self.with_page(visit, work).await?;
            match opened {
                Ok(None) => {}
                Ok(Some((step, change, mut seen))) => {
                    let steps: Vec<_> = way.iter().cloned().chain([step]).collect();
                    if let Some(signs) = seen.signs.take() {
                        seen.page.sightings.extend(self.exercise(visit, &steps, signs).await?);
                    }
                    let words = steps.iter().map(|own| own.words.clone()).collect();
                    let Lead { id, name, .. } = &leads[tried.len()];
                    let state = State { id: id.clone(), name: name.clone(), steps: words };
                    let mut record = Record::empty(from.in_state(state));
                    record.arrival = Some(Arrival { steps, change });
                    tried.push(Tried::Opened(Arc::new(
                        trip.observation(record, Some(seen), visit).await,
                    )));
                }
                // A busy machine may fail one load.
                Err(_) if !std::mem::replace(&mut has_failed, true) => continue,
                Err(why) => tried.push(Tried::Failed(why)),
            }
            has_failed = false;
        }
        Ok(tried)
    }
}

impl Rendering<'_> {
    pub(super) async fn retrace(&mut self, way: &[Step]) -> Result<()> {
        for step in way {
            self.world.call_afresh::<()>("changes", "remember()").await?;
            match self.try_step(step).await? {
                Played::Done => self.world.call_afresh::<Change>("changes", "compare()").await?,
                Played::Unready(why) | Played::Elusive(why) => {
                    bail!("could not {} again: {why}", step.words)
                }
                Played::Refused(_) => bail!("the step {} now writes or leaves", step.words),
            };
        }
        self.world.call_afresh("changes", "remember()").await
    }

    /// Up to the first that opens something, or that changes the page. Adds to `tried` those that open nothing.
    async fn try_leads(
        &mut self,
        opener: Option<&Step>,
        leads: &[Lead],
        is_repeat: IsRepeat<'_>,
        tried: &mut Vec<Tried>,
    ) -> Result<Option<(Step, Change, Measurement)>> {
        for (at, lead) in leads.iter().enumerate() {
            match in_time(self.try_lead(lead, opener, is_repeat)).await? {
                Verdict::Opened(step, change) => {
                    let ending = Ending::State { is_hovering: step.action == Action::Hover };
                    return Ok(Some((step, change, self.world.measure(ending).await?)));
                }
                Verdict::Shut(outcome, is_unchanged) => {
                    let (page, words) = (self.visit.url.path(), &lead.steps[0].words);
                    let is_repeat = matches!(outcome, Tried::Repeats(_));
                    tracing::debug!(is_repeat, is_unchanged, "Nothing new on {page}: {words}");
                    let only_rearranges = matches!(outcome, Tried::Nothing) && lead.peers.is_some();
                    tried.push(outcome);
                    if is_unchanged {
                        continue;
                    }
                    let is_peer = |own: &&Lead| only_rearranges && own.peers == lead.peers;
                    for peer in leads[at + 1..].iter().take_while(is_peer) {
                        match in_time(self.only_rearranges(peer)).await {
                            Ok(true) => tried.push(Tried::Nothing),
                            _ => break,
                        }
                    }
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Tried on the page as its peer has left it. One that does anything else gets a fresh page.
    async fn only_rearranges(&mut self, lead: &Lead) -> Result<bool> {
        self.world.call_afresh::<()>("changes", "remember()").await?;
        Ok(matches!(self.try_step(&lead.steps[0]).await?, Played::Done)
            && !self.is_as_before().await?
            && !self.world.call::<Change>("changes", "compare()").await?.is_novel)
    }

    /// `opener` is the step that brought its control up.
    async fn try_lead(
        &mut self,
        lead: &Lead,
        opener: Option<&Step>,
        is_repeat: IsRepeat<'_>,
    ) -> Result<Verdict> {
        for step in lead.steps.iter().chain(&lead.by_key) {
            let played = self.try_step(step).await?;
            let is_unchanged = self.is_as_before().await?;
            let mut outcome = match played {
                Played::Elusive(_) if lead.is_known => Tried::Nothing,
                Played::Elusive(why) => bail!(why),
                Played::Refused(Refusal::Write) => Tried::Writes,
                _ => Tried::Nothing,
            };
            if matches!(played, Played::Done) && !is_unchanged {
                let change: Change = self.world.call("changes", "compare()").await?;
                if change.is_novel || (lead.is_known && change.shows_anything) {
                    if !is_repeat(lead, &change) {
                        return Ok(Verdict::Opened(step.clone(), change));
                    } else if change.extent != Extent::Part {
                        return Ok(Verdict::Shut(Tried::Repeats(change), false));
                    }
                    outcome = Tried::Repeats(change);
                }
                return Ok(Verdict::Shut(outcome, self.undo(step, opener).await?));
            }
            self.step_back(step).await?;
            let is_settled = match played {
                Played::Done => lead.by_key.is_some(),
                Played::Unready(_) => false,
                Played::Elusive(_) | Played::Refused(_) => true,
            };
            if is_settled || !is_unchanged {
                return Ok(Verdict::Shut(outcome, is_unchanged));
            }
        }
        Ok(Verdict::Shut(Tried::Nothing, true))
    }

    async fn step_back(&self, step: &Step) -> Result<()> {
        self.world.call::<()>("acting", "scrollBack()").await?;
        match step.action {
            Action::Hover => self.tab.park_pointer().await,
            _ => Ok(()),
        }
    }

    /// Most controls are switches, which a second click puts back, or close the menu that they are in.
    /// Tells whether the page is as it was.
    async fn undo(&mut self, step: &Step, opener: Option<&Step>) -> Result<bool> {
        self.step_back(step).await?;
        if step.action != Action::Click {
            return Ok(false);
        }
        let is_there = self.world.call("acting", "isAimedExposed()").await?;
        let Some(undoing) = (if is_there { Some(step) } else { opener }) else { return Ok(false) };
        let is_undone =
            matches!(self.try_step(undoing).await?, Played::Done) && self.is_as_before().await?;
        if is_there {
            self.step_back(step).await?;
        }
        Ok(is_undone)
    }

    async fn is_as_before(&self) -> Result<bool> {
        self.world.call_afresh("changes", "isAsBefore()").await
    }
}
