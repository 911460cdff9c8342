//! Runs the measuring scripts in a settled page and its frames.

use super::pixels;
use super::scripts::{self, shared};
use super::wanted::{Brief, Disturbs, Probe, Visit};
use crate::browser::Tab;
use crate::observation::craft::Craft;
use crate::observation::{Page, Photo, Reload, Sighting};
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;

const WORLD: &str = "design-loop";
const MOST_FRAMES: usize = 10;
/// In CSS pixels. What lies lower is in no picture.
const TALLEST_PICTURE: f32 = 8000.0;
/// What WCAG asks a page to fit.
pub const NARROWEST: u32 = 320;

/// What one load of a page showed.
#[derive(Default)]
pub struct Measurement {
    pub page: Page,
    pub photo: Option<Photo>,
    pub craft: Craft,
    /// A probe saw something once the window was narrowed.
    pub differs_when_narrow: bool,
}

fn source(axe: &str) -> String {
    format!("function loadAxe() {{{axe}\n}}\n{}", *scripts::MEASURING)
}

/// Has every document of a tab get our world. V8 keeps the compiled code of such a script from
/// page to page, which it does not for one that is evaluated.
pub async fn install(tab: &Tab, axe: &str) -> Result<()> {
    let script = json!({"source": source(axe), "worldName": WORLD});
    tab.send("Page.addScriptToEvaluateOnNewDocument", script).await.map(drop)
}

/// An isolated world with our scripts in it.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub tab: &'a Tab,
    pub id: Option<i64>,
    pub axe: &'a str,
    pub visit: &'a Visit<'a>,
    pub offline: bool,
}

impl World<'_> {
    /// Its like in a frame.
    pub async fn enter(self, frame: &Value) -> Result<Self> {
        let place = json!({"frameId": frame, "worldName": WORLD});
        let created = self.tab.send("Page.createIsolatedWorld", place).await?;
        let id = Some(created["executionContextId"].as_i64().context("no world")?);
        // Chromium runs installed scripts only once a document's own world exists, which needs a script.
        if self.tab.evaluate(id, "typeof loadAxe").await? == "undefined" {
            self.tab.evaluate(id, &format!("{};0", source(self.axe))).await?;
        }
        if self.visit.reload.is_none() {
            self.tab.evaluate(id, "loadAxe()").await?;
        }
        Ok(Self { id, ..self })
    }

    /// Calls a function of a shared module.
    pub async fn call<T: DeserializeOwned>(&self, module: &str, call: &str) -> Result<T> {
        let call = format!(
            "Promise.resolve({}).then((own) => JSON.stringify(own ?? null))",
            shared(module, call)
        );
        let reply = self.tab.evaluate(self.id, &call).await?;
        serde_json::from_str(reply.as_str().unwrap_or_default())
            .context("its measurement could not be read")
    }

    /// The brief, and the chosen probes.
    fn arguments(&self, framed: bool, runs: impl Fn(&Probe) -> bool) -> String {
        let Visit { wanted, reload, .. } = self.visit;
        let axe = wanted.axe.iter().filter(|(_, in_frames)| *in_frames || !framed);
        let brief = Brief {
            axe: axe.map(|(id, _)| id.as_str()).collect(),
            hints: &wanted.hints,
            selectors: &wanted.selectors,
            style_uses: wanted.style_uses,
            offline: self.offline,
            framed,
            linger_ms: reload.map_or(0, |conditions| conditions.linger_ms),
        };
        let probes =
            wanted.probes.iter().filter(|(_, own)| runs(own) && (own.in_frames || !framed));
        format!("{}, {}", json!(brief), scripts::probes(probes.map(|(id, _)| *id)))
    }

    async fn inspect(&self, framed: bool) -> Result<Page> {
        let arguments = self.arguments(framed, |probe| probe.disturbs == Disturbs::Nothing);
        self.call("inspect", &format!("inspect({arguments})")).await
    }

    async fn probe(&self, runs: impl Fn(&Probe) -> bool) -> Result<Vec<Sighting>> {
        self.call("inspect", &format!("runProbes({})", self.arguments(false, runs))).await
    }

    /// Each step may disturb the page for those before it, never for those after.
    pub async fn measure(&self) -> Result<Measurement> {
        let (visit, mut seen) = (self.visit, Measurement::default());
        if let Some(conditions) = visit.reload {
            seen.page.sightings = self.probe(|probe| probe.reload == Some(conditions.kind)).await?;
            return Ok(seen);
        }
        self.tab.evaluate(None, "__designLoop.freeze()").await?;
        seen.page = self.inspect(false).await?;
        if let Some(folder) = visit.picture_folder {
            seen.photo = Some(self.photograph(folder).await?);
        }
        pixels::decide(self.tab, self.id, &mut seen.page, self.offline).await?;
        self.add_frames(&mut seen.page).await?;
        self.call::<()>("geometry", "returnToTop()").await?;
        if visit.scores {
            self.tab.emulate(visit.scheme, true).await?;
            let moving: u32 = self.call("craft", "countMoving()").await?;
            self.tab.emulate(visit.scheme, false).await?;
            seen.craft = self.call("craft", &format!("craft({moving})")).await?;
        }
        seen.page.sightings.extend(self.probe(|probe| probe.disturbs != Disturbs::Nothing).await?);
        let narrows = |probe: &Probe| probe.reload == Some(Reload::Narrow);
        let is_unsettled = |(id, probe): &(&str, Probe)| {
            narrows(probe) && seen.page.sightings.iter().all(|own| own.rule != *id)
        };
        if visit.is_narrowest && visit.wanted.probes.iter().any(is_unsettled) {
            self.tab.resize(NARROWEST, visit.viewport.height).await?;
            self.call::<()>("geometry", "returnToTop()").await?;
            seen.differs_when_narrow = !self.probe(narrows).await?.is_empty();
        }
        Ok(seen)
    }

    async fn photograph(&self, folder: &Path) -> Result<Photo> {
        let (marks, height): (_, f32) = self.call("marks", "marks()").await?;
        let elements = self.call("speech", "announced()").await?;
        let window = self.visit.viewport;
        let whole = [0.0, 0.0, window.width as f32, height.clamp(1.0, TALLEST_PICTURE)];
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        self.call::<()>("marks", "holdStill(true)").await?;
        file.write_all(&self.tab.screenshot(whole, height > window.height as f32).await?)?;
        self.call::<()>("marks", "holdStill(false)").await?;
        Ok(Photo { png: file.into_temp_path(), marks, elements })
    }

    async fn add_frames(&self, page: &mut Page) -> Result<()> {
        let tree = self.tab.send("Page.getFrameTree", json!({})).await?;
        let mut waiting = vec![&tree["frameTree"]];
        let mut frames = Vec::new();
        while let Some(node) = waiting.pop() {
            for child in node["childFrames"].as_array().into_iter().flatten() {
                let url = child["frame"]["url"].as_str().unwrap_or_default();
                let own = url
                    .strip_prefix(&self.visit.url.origin().ascii_serialization())
                    .filter(|path| path.starts_with('/'));
                if let Some(name) = own.or((url == "about:srcdoc").then_some("srcdoc")) {
                    frames.push((&child["frame"]["id"], name));
                    waiting.push(child);
                }
            }
        }
        for (id, name) in frames.into_iter().take(MOST_FRAMES) {
            let world = self.enter(id).await?;
            if world.call("inspect", "isShownFrame()").await? {
                page.absorb(world.inspect(true).await?, &format!("iframe({name})"));
            }
        }
        Ok(())
    }
}
