//! Runs the measuring scripts in a settled page and its frames.

use super::dissecting::{self, RawParts};
use super::scripts::{self, Calls};
use super::wanted::{Brief, Disturbs, Probe, Visit};
use super::{pixels, poses};
use crate::browser::{Key, Tab};
use crate::observation::craft::Craft;
use crate::observation::{Dissection, Outlook, Page, Photo, Reload, Sighting};
use anyhow::{Context, Result};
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
    pub outlook: Outlook,
    pub photo: Option<Photo>,
    pub dissection: Option<Dissection>,
    pub troubles: Vec<String>,
    /// It holds integrity hashes or a content security policy.
    pub has_policy: bool,
    pub craft: Craft,
    /// A probe saw something once the window was narrowed.
    pub differs_when_narrow: bool,
    /// Where it has anything to operate: what the last step brought up is known by these on another load.
    pub signs: Option<Vec<String>>,
}

/// What becomes of the page once it is measured.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Rest,
    /// With `is_hovering`, scrolling would take what is shown from under the pointer.
    State {
        is_hovering: bool,
    },
    /// Steps are still to come, so nothing that disturbs it is run.
    Pause,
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
    pub calls: Calls<'a>,
    pub axe: &'a str,
    pub visit: &'a Visit<'a>,
    pub offline: bool,
}

impl<'a> std::ops::Deref for World<'a> {
    type Target = Calls<'a>;

    fn deref(&self) -> &Calls<'a> {
        &self.calls
    }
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
        Ok(Self { calls: Calls { world: id, ..self.calls }, ..self })
    }

    pub async fn load_axe(&self) -> Result<()> {
        self.tab.evaluate(self.world, "kept.hasAxe ||= (loadAxe(), true)").await.map(drop)
    }

    /// From now on the page can neither write nor leave.
    pub async fn restrain(&self) -> Result<()> {
        self.tab.restrain().await?;
        self.tab
            .evaluate(None, "void (__designLoop.restraint.refusals ??= new Set())")
            .await
            .map(drop)
    }

    pub async fn conceal_secrets(&self) -> Result<()> {
        self.call_afresh("secrets", &format!("conceal({})", json!(self.visit.secrets))).await
    }

    /// Rules that scripts have added did not pass through the server.
    async fn stamp_made_rules(&self) -> Result<()> {
        if self.visit.is_plain {
            return Ok(());
        }
        let rules: Vec<String> = self.call("made", "unstampedRules()").await?;
        if rules.is_empty() {
            return Ok(());
        }
        let stamps: Vec<_> = rules.iter().map(|rule| self.visit.server.stamps_for(rule)).collect();
        self.call("made", &format!("stampRules({})", json!(stamps))).await
    }

    /// With `is_part`, for what need not be a whole page.
    pub(super) fn brief(&self, framed: bool, is_part: bool) -> Value {
        let Visit { wanted, reload, is_story, looks_around, .. } = *self.visit;
        let applies = |(id, in_parts): &&(String, bool)| {
            (*in_parts || !(framed || is_part || is_story))
                && !(is_story && id.starts_with("landmark-"))
        };
        json!(Brief {
            axe: wanted.axe.iter().filter(applies).map(|(id, _)| id.as_str()).collect(),
            hints: &wanted.hints,
            selectors: &wanted.selectors,
            style_uses: wanted.style_uses,
            offline: self.offline,
            // The document around a story is Storybook's.
            framed: framed || is_story,
            linger_ms: reload.map_or(0, |conditions| conditions.linger_ms),
            looks_around,
        })
    }

    /// The brief, and the chosen probes.
    pub(super) fn arguments(
        &self,
        framed: bool,
        is_part: bool,
        runs: impl Fn(&Probe) -> bool,
    ) -> String {
        let probes = self
            .visit
            .wanted
            .probes
            .iter()
            .filter(|(_, own)| runs(own) && (own.in_frames || !framed));
        format!("{}, {}", self.brief(framed, is_part), scripts::probes(probes.map(|(id, _)| *id)))
    }

    async fn inspect(&self, framed: bool, is_part: bool) -> Result<Page> {
        self.load_axe().await?;
        let arguments =
            self.arguments(framed, is_part, |probe| probe.disturbs == Disturbs::Nothing);
        self.call("inspect", &format!("inspect({arguments})")).await
    }

    async fn probe(&self, runs: impl Fn(&Probe) -> bool) -> Result<Vec<Sighting>> {
        self.call("inspect", &format!("runProbes({})", self.arguments(false, false, runs))).await
    }

    /// Each step may disturb the page for those before it, never for those after.
    pub async fn measure(&self, ending: Ending) -> Result<Measurement> {
        let (visit, mut seen) = (self.visit, Measurement::default());
        if let Some(conditions) = visit.reload {
            seen.page.sightings = self.probe(|probe| probe.reload == Some(conditions.kind)).await?;
            return Ok(seen);
        }
        self.tab
            .evaluate(None, &format!("__designLoop.freeze({})", ending != Ending::Pause))
            .await?;
        self.conceal_secrets().await?;
        self.stamp_made_rules().await?;
        seen.troubles = self.call("anatomy", "troubles()").await?;
        if visit.proving.is_some() {
            seen.has_policy = self.call("anatomy", "hasPolicy()").await?;
            self.call::<()>("anatomy", "count()").await?;
        }
        let (is_part, scroll): (bool, [f32; 2]) = self.call("changes", "standpoint()").await?;
        seen.outlook = self
            .call("controls", &format!("outlook({}, {})", visit.looks_around, visit.lists_shown))
            .await?;
        if visit.looks_around && visit.wanted.probes.iter().any(|(_, own)| own.operates()) {
            seen.signs =
                self.call("errands", &format!("signs({})", ending != Ending::Rest)).await?;
        }
        let is_scrolled = ending != Ending::Rest && scroll != [0.0; 2];
        if is_scrolled && ending == (Ending::State { is_hovering: false }) {
            self.call::<()>("geometry", "returnToTop()").await?;
        }
        seen.page = self.inspect(false, is_part).await?;
        if let Some(folder) = visit.picture_folder {
            if is_scrolled {
                self.call::<()>("geometry", "returnToTop()").await?;
            }
            seen.photo = Some(self.photograph(folder).await?);
        }
        let mut parts = RawParts { documents: Vec::new(), layouts: Vec::new() };
        if let Some(proving) = &visit.proving {
            parts.documents.push(self.dissect(proving).await?);
        }
        pixels::decide(self.tab, self.world, &mut seen.page, self.offline).await?;
        self.add_frames(&mut seen.page, &mut parts, is_part).await?;
        self.call::<()>("geometry", "returnToTop()").await?;
        if visit.scores {
            self.tab.emulate(visit.scheme, Some(Tab::LESS_MOTION)).await?;
            let moving: u32 = self.call("craft", "countMoving()").await?;
            self.tab.emulate(visit.scheme, None).await?;
            seen.craft = self.call("craft", &format!("craft({moving})")).await?;
        }
        if visit.looks_around
            && visit.wanted.axe.iter().any(|(id, _)| id.starts_with("color-contrast"))
        {
            let brief = self.brief(false, is_part).to_string();
            poses::add(self.calls, &brief, self.offline, &mut seen.page, &mut seen.outlook).await?;
        }
        if ending == Ending::Pause {
            seen.dissection =
                visit.proving.as_ref().map(|own| dissecting::filed(own, &parts)).transpose()?;
            self.call::<()>("acting", &format!("scroll(null, {}, {})", scroll[0], scroll[1]))
                .await?;
            return self.tab.evaluate(None, "__designLoop.thaw()").await.map(|_| seen);
        }
        // A field may save itself when the focus leaves it.
        self.restrain().await?;
        // After a click, the browser draws no focus ring until a key is pressed.
        for is_down in [true, false].into_iter().filter(|_| ending != Ending::Rest) {
            self.tab
                .send("Input.dispatchKeyEvent", Key::named("Shift")?.event(is_down, &mut 0))
                .await?;
        }
        let disturbs = |probe: &Probe| probe.disturbs != Disturbs::Nothing && !probe.operates();
        seen.page.sightings.extend(self.probe(disturbs).await?);
        if let Some(proving) = &visit.proving {
            let brief = self.brief(false, is_part).to_string();
            self.call::<()>("geometry", "returnToTop()").await?;
            seen.dissection = Some(self.try_variants((&brief, proving, visit), parts).await?);
        }
        let narrows = |probe: &Probe| probe.reload == Some(Reload::Narrow);
        let is_unsettled = |(id, probe): &(&str, Probe)| {
            narrows(probe) && seen.page.sightings.iter().all(|own| own.rule != *id)
        };
        if visit.is_narrowest && visit.wanted.probes.iter().any(is_unsettled) {
            self.tab.resize(NARROWEST, visit.viewport.height).await?;
            self.call::<()>("geometry", "returnToTop()").await?;
            seen.differs_when_narrow = !self.probe(narrows).await?.is_empty();
        }
        if let Some((proving, dissection)) =
            visit.proving.as_ref().filter(|own| own.is_leading).zip(seen.dissection.as_mut())
        {
            self.operate(proving, dissection).await?;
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

    async fn add_frames(&self, page: &mut Page, parts: &mut RawParts, is_part: bool) -> Result<()> {
        if is_part && !self.call::<bool>("changes", "opensFrame()").await? {
            return Ok(());
        }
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
                world.conceal_secrets().await?;
                page.absorb(world.inspect(true, true).await?, &format!("iframe({name})"));
                if let Some(proving) = &self.visit.proving {
                    world.call::<()>("anatomy", "count()").await?;
                    parts.documents.push(world.dissect(proving).await?);
                }
            }
        }
        Ok(())
    }
}
