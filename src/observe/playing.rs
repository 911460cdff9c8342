//! Takes one step on a page, with real input, and only on an element that is visible, still and reachable.

use super::rendering::{LOAD_GRACE, POLL, Rendering};
use crate::browser::{Key, Refused};
use crate::model::{Action, Step, Target};
use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;
use std::time::Duration;
use tokio::time::{Instant, sleep, timeout};

/// How long a step that a person wrote waits for its target.
const PATIENCE: Duration = Duration::from_secs(10);
/// A control that we found was there on a page at rest, so it is either ready at once or never.
const OUR_TRIES: usize = 6;
/// Each is a document that a step, or the document before, sent the browser on to.
const MOST_DOCUMENTS: usize = 10;

#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub(super) enum Aim {
    Missing,
    Moving,
    Unready(String),
    At(f32, f32),
}

/// What a page was kept from doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub(super) enum Refusal {
    Departure,
    Write,
}

pub(super) enum Played {
    Done,
    /// Its target is there, but a visitor could not operate it this way.
    Unready(String),
    /// Why its target could not be got hold of.
    Elusive(String),
    Refused(Refusal),
}

impl Rendering<'_> {
    /// A step of our own, during which the page can neither write nor leave.
    pub(super) async fn try_step(&mut self, step: &Step) -> Result<Played> {
        let refused = self.traffic.borrow().refused;
        self.begin_own_step(&step.words).await?;
        let mut aim = self.aim(step).await?;
        for _ in 1..OUR_TRIES {
            if matches!(aim, Aim::Missing | Aim::Moving) {
                sleep(POLL).await;
                aim = self.aim(step).await?;
            }
        }
        let is_elusive = matches!(aim, Aim::Missing | Aim::Moving);
        let point = point_of(aim);
        if let Ok(point) = point {
            self.act(step, point).await?;
        }
        self.tab.evaluate(None, "__designLoop.endInput()").await?;
        if let Err(why) = point {
            return Ok(if is_elusive { Played::Elusive(why) } else { Played::Unready(why) });
        }
        self.settle().await?;
        Ok(self.refusal_since(refused).await?.map_or(Played::Done, Played::Refused))
    }

    /// The page's timers wait until `endInput`. Its random numbers depend on `words` alone, if there are any.
    pub(super) async fn begin_own_step(&self, words: &str) -> Result<()> {
        self.tab.restrain().await?;
        let call = format!("__designLoop.beginStep(true, {})", json!(words));
        self.tab.evaluate(None, &call).await.map(drop)
    }

    pub(super) async fn refusal_since(&self, refused: Refused) -> Result<Option<Refusal>> {
        let in_page = self.tab.evaluate(None, "__designLoop.refusals()").await?;
        let mut refusals: Vec<Refusal> = serde_json::from_value(in_page)?;
        let now = self.traffic.borrow().refused;
        refusals.extend((now.writes > refused.writes).then_some(Refusal::Write));
        refusals.extend((now.departures > refused.departures).then_some(Refusal::Departure));
        Ok(refusals.into_iter().max())
    }

    /// A step that a person wrote, which may write and lead to other pages.
    pub(super) async fn take_step(&mut self, step: &Step) -> Result<()> {
        let (start, mut entered) = (Instant::now(), self.traffic.borrow().documents);
        let point = loop {
            let ready = self.readiness(step).await;
            let has_moved_on = self.is_elsewhere(entered);
            match ready {
                _ if has_moved_on => entered = self.follow(entered).await?,
                Ok(Ok(point)) => break point,
                Ok(Err(why)) if start.elapsed() >= PATIENCE => bail!(why),
                Ok(Err(_)) => sleep(POLL).await,
                Err(error) => return Err(error),
            }
        };
        self.tab.evaluate(None, "__designLoop.beginStep(false)").await?;
        self.act(step, point).await?;
        self.follow(entered).await.map(drop)
    }

    fn is_elsewhere(&self, entered: usize) -> bool {
        let traffic = self.traffic.borrow();
        traffic.is_navigating || traffic.documents != entered
    }

    /// Lets the page settle, wherever it goes. Returns the number of the document that it ends in.
    async fn follow(&mut self, mut entered: usize) -> Result<usize> {
        for _ in 0..MOST_DOCUMENTS {
            let _ = timeout(LOAD_GRACE * 3, self.traffic.wait_for(|t| !t.is_navigating)).await;
            let shown = self.traffic.borrow().documents;
            let settled = if std::mem::replace(&mut entered, shown) == shown {
                self.settle().await
            } else {
                self.await_document().await?;
                self.check_document()?;
                self.come_to_rest().await
            };
            if settled.is_err() {
                // Leaving first shows as a world that vanished.
                sleep(POLL * 2).await;
            }
            if !self.is_elsewhere(entered) {
                return settled.map(|()| entered);
            }
        }
        bail!("the page never stops loading")
    }

    /// Where to point, or why the step cannot be taken yet.
    async fn readiness(&self, step: &Step) -> Result<Result<[f32; 2], String>> {
        let (is_ready, why) = match &step.action {
            Action::Wait { shown_only, least, most } => {
                let call = format!("count({}, {shown_only})", json!(step.target));
                self.provide_names(step).await?;
                let count: usize = self.world.call_afresh("acting", &call).await?;
                let why = if count == 0 {
                    "nothing that is shown matches it".into()
                } else {
                    format!("{count} match it")
                };
                ((*least..=*most).contains(&count), why)
            }
            Action::WaitUntil(expression) => {
                let truth = format!("(async () => Boolean(await ({expression})))()");
                (self.tab.evaluate(None, &truth).await? == true, "it never came true".into())
            }
            _ => return Ok(point_of(self.aim(step).await?)),
        };
        Ok(if is_ready { Ok([0.0; 2]) } else { Err(why) })
    }

    /// axe-core computes the names that `aria/` asks for.
    async fn provide_names(&self, step: &Step) -> Result<()> {
        let Some(Target::Selectors(chains)) = &step.target else { return Ok(()) };
        match chains.iter().flatten().any(|own| own.starts_with("aria/")) {
            true => self.world.load_axe().await,
            false => Ok(()),
        }
    }

    async fn aim(&self, step: &Step) -> Result<Aim> {
        let Some(target) = &step.target else { return Ok(Aim::At(0.0, 0.0)) };
        self.provide_names(step).await?;
        let needs_pointer = matches!(
            step.action,
            Action::Click | Action::DoubleClick | Action::RightClick | Action::Hover
        );
        self.world.call_afresh("acting", &format!("aim({}, {needs_pointer})", json!(target))).await
    }

    async fn act(&mut self, step: &Step, point: [f32; 2]) -> Result<()> {
        match &step.action {
            Action::Click => self.click(point, "left", 1).await?,
            Action::DoubleClick => self.click(point, "left", 2).await?,
            Action::RightClick => self.click(point, "right", 1).await?,
            Action::Hover => self.tab.move_pointer(point).await?,
            Action::Enter(value) => {
                match self.world.call("acting", &format!("enter({})", json!(value))).await? {
                    true if value.is_empty() => self.press("Delete").await?,
                    true => drop(self.tab.send("Input.insertText", json!({"text": value})).await?),
                    false => {}
                }
            }
            Action::Press(chord) => {
                if step.target.is_some() {
                    self.world.call::<()>("acting", "focusAimed()").await?;
                }
                self.press(chord).await?;
            }
            Action::KeyDown(key) => self.strike(&Key::named(key)?, true).await?,
            Action::KeyUp(key) => self.strike(&Key::named(key)?, false).await?,
            Action::Wait { .. } | Action::WaitUntil(_) => {}
            Action::Goto(path) => {
                let url =
                    self.visit.url.join(&format!("/{}", path.trim_start_matches(['/', '\\'])))?;
                let reply = self.tab.send("Page.navigate", json!({"url": url.as_str()})).await?;
                ensure!(reply["errorText"].is_null(), "it did not load ({})", reply["errorText"]);
            }
            Action::Scroll(left, top) => {
                let call = format!("scroll({}, {left}, {top})", json!(step.target));
                self.world.call::<()>("acting", &call).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn click(&self, [x, y]: [f32; 2], button: &str, times: u8) -> Result<()> {
        let send = |event| self.tab.send("Input.dispatchMouseEvent", event);
        // Sent together, they arrive in order and need not wait for a frame each.
        let mut sent = vec![send(json!({"type": "mouseMoved", "x": x, "y": y}))];
        for count in 1..=times {
            sent.extend(["mousePressed", "mouseReleased"].map(|kind| {
                send(json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": count, "modifiers": self.modifiers}))
            }));
        }
        futures_util::future::try_join_all(sent).await?;
        // Left there, it would hover whatever scrolls or opens under it.
        match self.visit.is_scripted {
            true => Ok(()),
            false => self.tab.park_pointer().await,
        }
    }

    pub(super) async fn press(&mut self, chord: &str) -> Result<()> {
        let keys = Key::chord(chord)?;
        let ups = keys.iter().rev().map(|key| (key, false));
        for (key, is_down) in keys.iter().map(|key| (key, true)).chain(ups) {
            self.strike(key, is_down).await?;
        }
        Ok(())
    }

    async fn strike(&mut self, key: &Key, is_down: bool) -> Result<()> {
        let event = key.event(is_down, &mut self.modifiers);
        self.tab.send("Input.dispatchKeyEvent", event).await.map(drop)
    }
}

fn point_of(aim: Aim) -> Result<[f32; 2], String> {
    match aim {
        Aim::At(x, y) => Ok([x, y]),
        Aim::Missing => Err("nothing matches it".into()),
        Aim::Moving => Err("it keeps moving".into()),
        Aim::Unready(why) => Err(why),
    }
}
