//! Loads a view once more, for the probes that operate it with the real keyboard and pointer.

use super::loading::Observer;
use super::rendering::Rendering;
use super::wanted::{Probe, Visit};
use crate::model::{Action, Step, Target};
use crate::observation::{Gesture, Sighting};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Well above what the probes' own limits come to.
const MOST_WISHES: usize = 400;

/// The step that opens a state, which the probes take themselves. Empty for a page at rest.
#[derive(Serialize, ts_rs::TS)]
pub(super) struct Errand {
    target: Option<Target>,
    gesture: Option<Gesture>,
    /// What the step brought up when the state was measured.
    signs: Vec<String>,
}

/// What a probe wants done next.
#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wish {
    Press(String),
    Click([f32; 2]),
    Hover([f32; 2]),
    /// Let so many milliseconds pass for the page's long timers.
    Linger(u32),
    Settle,
    Done(Vec<Sighting>),
}

impl Observer {
    /// `steps` lead to the view. `Err` only where the browser itself is gone.
    pub(super) async fn exercise(
        &self,
        visit: &Visit<'_>,
        steps: &[Step],
        signs: Vec<String>,
    ) -> Result<Vec<Sighting>> {
        let (last, way) = steps.split_last().map_or((None, steps), |(last, way)| (Some(last), way));
        let gesture = match last.map(|own| &own.action) {
            None => None,
            Some(Action::Click) => Some(Gesture::Click),
            Some(Action::Hover) => Some(Gesture::Hover),
            Some(Action::Press(key)) => Some(Gesture::Press(key.clone())),
            // The browser's own list is no widget of the page's.
            Some(_) => return Ok(Vec::new()),
        };
        let errand = Errand { target: last.and_then(|own| own.target.clone()), gesture, signs };
        let (visit, mut failure) = (Visit { proving: None, ..visit.clone() }, String::new());
        // A busy machine may fail one load.
        for _ in 0..2 {
            let work = async |page: &mut Rendering| {
                page.retrace(way).await?;
                page.run_errand(&errand).await
            };
            match self.with_page(&visit, work).await?.0 {
                Ok(sightings) => return Ok(sightings),
                Err(why) => failure = why,
            }
        }
        visit.mark_open_ended();
        let mut operating = visit.wanted.probes.iter().filter(|own| own.1.operates());
        let unknown = |(id, _): &(&str, _)| Sighting {
            rule: id.to_string(),
            undecided: true,
            detail: format!("Its widgets could not be operated: {failure}"),
            cause: Some(visit.url.path().into()),
            ..Sighting::default()
        };
        Ok(operating.next_back().map(unknown).into_iter().collect())
    }
}

impl Rendering<'_> {
    async fn run_errand(&mut self, errand: &Errand) -> Result<Vec<Sighting>> {
        // Freezing is what marks the elements that have listeners.
        self.tab.evaluate(None, "__designLoop.freeze(false), __designLoop.thaw()").await?;
        self.world.conceal_secrets().await?;
        let (brief, probes) =
            (self.world.brief(false, false), self.world.arguments(false, false, Probe::operates));
        let work = super::scripts::shared("inspect", &format!("runProbes({probes})"));
        let begin = format!("begin({}, {brief}, () => {work})", json!(errand));
        self.begin_own_step("").await?;
        let mut wish = self.world.call_afresh("hands", &begin).await?;
        for _ in 0..MOST_WISHES {
            let refused = self.traffic.borrow().refused;
            match wish {
                Wish::Done(sightings) => return Ok(sightings),
                Wish::Press(chord) => self.press(&chord).await?,
                Wish::Click(point) => self.click(point, "left", 1).await?,
                Wish::Hover(point) => self.tab.move_pointer(point).await?,
                Wish::Linger(ms) => {
                    self.tab.evaluate(None, &format!("__designLoop.runLateOnes({ms})")).await?;
                }
                Wish::Settle => {}
            }
            self.tab.evaluate(None, "__designLoop.endInput()").await?;
            self.settle().await?;
            let was_refused = self.refusal_since(refused).await?.is_some();
            // Before the probe goes on, as it may move the focus itself.
            self.begin_own_step("").await?;
            wish = self.world.call("hands", &format!("goOn({was_refused})")).await?;
        }
        bail!("that took more than {MOST_WISHES} keys and clicks")
    }
}
