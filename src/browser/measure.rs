//! Runs the measuring scripts in a settled page and its frames.

use super::tab::Tab;
use super::{Visit, pixels};
use crate::rules::{catalogue, family};
use crate::snapshot::{Page, Problem};
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;

const SCRIPTS: &str = concat!(
    include_str!("scripts/elements.js"),
    include_str!("scripts/geometry.js"),
    include_str!("scripts/document.js"),
    include_str!("scripts/paint.js"),
    include_str!("scripts/ink.js"),
    include_str!("scripts/marks.js"),
    include_str!("scripts/roster.js"),
    include_str!("scripts/clues.js"),
    include_str!("scripts/surroundings.js"),
    include_str!("scripts/craft.js"),
    include_str!("scripts/checks/completeness.js"),
    include_str!("scripts/checks/keyboard.js"),
    include_str!("scripts/checks/layout.js"),
    include_str!("scripts/checks/pressure.js"),
    include_str!("scripts/inspect.js"),
);
const WORLD: &str = "design-loop";
const MOST_ELEMENTS: usize = 60_000;
const MOST_FRAMES: usize = 10;
/// In CSS pixels. What lies lower is in no picture.
const TALLEST_PICTURE: f32 = 8000.0;
/// What WCAG asks a page to fit.
pub const NARROWEST: u32 = 320;
/// A frame is a part of its page, and need not be a whole one.
const WHOLE_PAGE_RULES: [&str; 5] =
    ["region", "bypass", "landmark-one-main", "page-has-heading-one", catalogue::HORIZONTAL_SCROLL];

fn source(axe: &str) -> String {
    format!("function loadAxe() {{{axe}\n}}\n{SCRIPTS}")
}

/// Has every document of a tab get our world. V8 keeps the compiled code of such a script from
/// page to page, which it does not for one that is evaluated.
pub async fn install(tab: &Tab, axe: &str) -> Result<()> {
    let source = source(axe);
    tab.send("Page.addScriptToEvaluateOnNewDocument", json!({"source": source, "worldName": WORLD}))
        .await
        .map(drop)
}

/// An isolated world with our scripts in it.
pub struct World<'a> {
    tab: &'a Tab,
    pub id: Option<i64>,
    axe: &'a str,
    visit: &'a Visit<'a>,
    offline: bool,
}

impl<'a> World<'a> {
    pub async fn create(
        tab: &'a Tab,
        frame: &Value,
        axe: &'a str,
        visit: &'a Visit<'a>,
        offline: bool,
    ) -> Result<Self> {
        let created = tab
            .send("Page.createIsolatedWorld", json!({"frameId": frame, "worldName": WORLD}))
            .await?;
        let id = Some(created["executionContextId"].as_i64().context("no world")?);
        // Chromium runs installed scripts only once a document's own world exists, which needs a script.
        if tab.evaluate(id, "typeof loadAxe").await? == "undefined" {
            tab.evaluate(id, &format!("{};0", source(axe))).await?;
        }
        if visit.glance.is_none() {
            tab.evaluate(id, "loadAxe()").await?;
        }
        Ok(Self { tab, id, axe, visit, offline })
    }

    fn brief(&self, framed: bool) -> Value {
        let rules = self.visit.rules.iter().filter(|id| !(framed && WHOLE_PAGE_RULES.contains(id)));
        let (axe, own): (Vec<&str>, Vec<&str>) = rules.partition(|id| family(id) == "axe");
        json!({
            "axe": axe, "own": own, "named": self.visit.named, "selectors": self.visit.selectors,
            "offline": self.offline, "framed": framed, "most_elements": MOST_ELEMENTS,
            "linger": self.visit.glance.map_or(0, |glance| glance.linger_ms),
        })
    }

    async fn call<T: DeserializeOwned>(&self, call: String) -> Result<T> {
        let reply = self.tab.evaluate(self.id, &format!("{call}.then(JSON.stringify)")).await?;
        serde_json::from_str(reply.as_str().unwrap_or_default())
            .context("its measurement could not be read")
    }

    async fn checks(&self, keyboard: bool) -> Result<Vec<Problem>> {
        self.call(format!("runChecks({}, {keyboard})", self.brief(false))).await
    }

    /// Each step may disturb the page for those before it, never for those after.
    pub async fn measure(&self) -> Result<Page> {
        if self.visit.glance.is_some() {
            return Ok(Page { problems: self.checks(false).await?, ..Page::default() });
        }
        self.tab.evaluate(None, "__designLoop.freeze()").await?;
        let mut page: Page = self.call(format!("inspect({})", self.brief(false))).await?;
        if let Some(album) = self.visit.album {
            self.photograph(&mut page, album).await?;
        }
        pixels::decide(self.tab, self.id, &mut page, self.offline).await?;
        self.add_frames(&mut page).await?;
        self.tab
            .evaluate(self.id, "scrollTo({top: 0, left: 0, behavior: 'instant'}); forgetOpenings()")
            .await?;
        if self.visit.scores {
            page.craft = self.call("craft()".into()).await?;
            self.tab.emulate(self.visit.scheme, true).await?;
            page.craft.moving_when_reduced =
                serde_json::from_value(self.tab.evaluate(self.id, "countMoving()").await?)?;
            self.tab.emulate(self.visit.scheme, false).await?;
        }
        page.problems.extend(self.checks(true).await?);
        if self.visit.tries_narrow {
            self.tab.resize(NARROWEST, self.visit.viewport.height).await?;
            page.overflows_when_narrow =
                self.tab.evaluate(self.id, "scrollsSideways() > 0").await? == true;
        }
        Ok(page)
    }

    async fn photograph(&self, page: &mut Page, album: &Path) -> Result<()> {
        let height: f32;
        (page.marks, height) = self.call("marks()".into()).await?;
        page.roster = self.call("roster()".into()).await?;
        let window = self.visit.viewport;
        let whole = [0.0, 0.0, window.width as f32, height.clamp(1.0, TALLEST_PICTURE)];
        let mut file = tempfile::NamedTempFile::new_in(album)?;
        self.tab.evaluate(self.id, "holdStill(true)").await?;
        file.write_all(&self.tab.screenshot(whole, height > window.height as f32).await?)?;
        self.tab.evaluate(self.id, "finishAnimations(); holdStill(false)").await?;
        page.photo = Some(file.into_temp_path());
        Ok(())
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
            let world = World::create(self.tab, id, self.axe, self.visit, self.offline).await?;
            if self
                .tab
                .evaluate(world.id, "innerWidth > 1 && innerHeight > 1 && isReady(null)")
                .await?
                == true
            {
                page.absorb(
                    world.call(format!("inspect({})", self.brief(true))).await?,
                    &format!("iframe({name})"),
                );
            }
        }
        Ok(())
    }
}
