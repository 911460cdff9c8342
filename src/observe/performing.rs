//! Plays the steps that a person wrote: a scenario, or a login.

use super::loading::Observer;
use super::rendering::Rendering;
use super::wanted::Visit;
use super::world::Ending;
use crate::model::text::one_line;
use crate::model::{Action, Step, Target, View};
use crate::observation::{Change, Observation, Record};
use crate::scenario::{Script, Session};
use anyhow::Result;
use serde_json::json;

const MOST_SUGGESTED: usize = 3;
/// In CSS pixels. A model would get a taller picture scaled past reading.
const TALLEST_SHOWN: u32 = 3000;

/// Why steps could not be played to their end.
pub struct Stumble {
    pub why: String,
    /// A PNG of the window at that moment.
    pub picture: Option<Vec<u8>>,
}

impl From<String> for Stumble {
    fn from(why: String) -> Self {
        Self { why, picture: None }
    }
}

impl Observer {
    /// Played once, since its steps may write. Observes after each step that changes what is shown.
    pub async fn perform(
        &self,
        (start, shows_start): (&View, bool),
        script: &Script,
        visit: &Visit<'_>,
    ) -> Result<Result<Vec<Observation>, Stumble>> {
        let work = async |page: &mut Rendering| {
            let mut seen = Vec::new();
            page.remember().await?;
            if shows_start {
                seen.push((0, page.world.measure(Ending::Pause).await?));
            }
            for (index, step) in script.steps.iter().enumerate() {
                let said: String = page.world.call("changes", "said()").await?;
                if let Err(error) = page.take_step(step).await {
                    return Ok(Err(page.stumble(index, step, error).await));
                }
                page.world.call::<()>("changes", &format!("recall({})", json!(said))).await?;
                let change: Change = page.world.call_afresh("changes", "compare()").await?;
                let is_last = index + 1 == script.steps.len();
                if !is_last {
                    page.remember().await?;
                }
                if change.shows_anything {
                    let ending =
                        if is_last { Ending::State { is_hovering: true } } else { Ending::Pause };
                    seen.push((index + 1, page.world.measure(ending).await?));
                }
            }
            Ok(Ok(seen))
        };
        let (played, trip) = self.with_page(visit, work).await?;
        let mut observations = Vec::new();
        match played.unwrap_or_else(|why| Err(why.into())) {
            Ok(seen) => {
                for (taken, seen) in seen {
                    let record = Record::empty(start.in_state(script.state_after(taken)));
                    observations.push(trip.observation(record, Some(seen), visit).await);
                }
                Ok(Ok(observations))
            }
            Err(stumble) => Ok(Err(stumble)),
        }
    }

    /// Of one element, or else of the page at rest; after steps, of what is then in sight.
    pub async fn picture(
        &self,
        visit: &Visit<'_>,
        steps: &[Step],
        target: Option<&str>,
    ) -> Result<Result<Vec<u8>, Stumble>> {
        let shown = Action::Wait { shown_only: true, least: 1, most: usize::MAX };
        let waiting = target.map(|own| Step::on(shown, vec![vec![own.trim().to_owned()]]));
        let work = async |page: &mut Rendering| {
            if let Err(stumble) = page.take_steps(steps.iter().chain(&waiting)).await {
                return Ok(Err(stumble));
            }
            page.tab.evaluate(None, "__designLoop.freeze(true)").await?;
            page.world.conceal_secrets().await?;
            let target = waiting.as_ref().and_then(|own| own.target.as_ref());
            if target.is_none() && !steps.is_empty() {
                return page.tab.window().await.map(Ok);
            }
            let (frame, is_beyond) = page
                .world
                .call_afresh("acting", &format!("frameOf({}, {TALLEST_SHOWN})", json!(target)))
                .await?;
            page.tab.screenshot(frame, is_beyond).await.map(Ok)
        };
        Ok(self.with_page(visit, work).await?.0.unwrap_or_else(|why| Err(why.into())))
    }

    pub async fn sign_in(
        &self,
        steps: &[Step],
        visit: &Visit<'_>,
    ) -> Result<Result<Session, Stumble>> {
        let work = async |page: &mut Rendering| {
            if let Err(stumble) = page.take_steps(steps).await {
                return Ok(Err(stumble));
            }
            if page.world.call_afresh("inspect", "asksPassword()").await? {
                let why = "after its last step the page still asks for a password; check the values, \
                           or end with a `wait` for what a login shows";
                return Ok(Err(Stumble { why: why.into(), picture: page.window().await }));
            }
            let jar = page.tab.send("Network.getAllCookies", json!({})).await?;
            let storage = "[localStorage, sessionStorage].map((own) => Object.entries(own))";
            let (local, for_tab) = serde_json::from_value(page.tab.evaluate(None, storage).await?)?;
            Ok(Ok(Session::of_browser(&jar, &visit.url, local, for_tab)?))
        };
        Ok(self.with_page(visit, work).await?.0.unwrap_or_else(|why| Err(why.into())))
    }
}

impl Rendering<'_> {
    async fn take_steps(&mut self, steps: impl IntoIterator<Item = &Step>) -> Result<(), Stumble> {
        for (index, step) in steps.into_iter().enumerate() {
            if let Err(error) = self.take_step(step).await {
                return Err(self.stumble(index, step, error).await);
            }
        }
        Ok(())
    }

    /// Before a measurement, so that what arrives during it is new to the next step.
    async fn remember(&self) -> Result<()> {
        self.world.conceal_secrets().await?;
        self.world.call_afresh("changes", "remember()").await
    }

    async fn window(&self) -> Option<Vec<u8>> {
        self.world.conceal_secrets().await.ok()?;
        self.tab.window().await.ok()
    }

    async fn stumble(&self, index: usize, step: &Step, error: anyhow::Error) -> Stumble {
        let picture = self.window().await;
        let mut why = format!(
            "step {} ({}) failed: {}",
            index + 1,
            step.words,
            one_line(&format!("{error:#}"))
        );
        if let Some(Target::Selectors(chains)) = &step.target {
            let offered = self.world.call_afresh("targets", "offered()").await;
            let mut offered: Vec<String> = offered.unwrap_or_default();
            let bare = |target: &str| target.rsplit('/').next().unwrap_or(target).to_lowercase();
            let likeness = |target: &String| {
                let to = |own: &String| strsim::jaro_winkler(&bare(own), &bare(target));
                chains.iter().flatten().map(to).fold(0.0, f64::max)
            };
            offered.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
            offered.truncate(MOST_SUGGESTED);
            if !offered.is_empty() {
                why += &format!("; the nearest targets are `{}`", offered.join("`, `"));
            }
        }
        Stumble { why, picture }
    }
}
