//! One page in a tab: loading it, and letting it settle.

use super::wanted::Visit;
use super::world::World;
use crate::browser::{Tab, Traffic};
use crate::observation::Reload;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use url::Url;

/// How long pictures and frames may hold up the load event, and scripts that are loaded later the measurement.
pub const LOAD_GRACE: Duration = Duration::from_secs(10);
const NETWORK_GRACE: Duration = Duration::from_secs(3);
const EMPTY_GRACE: Duration = Duration::from_secs(5);
const STORY_LIMIT: Duration = Duration::from_secs(45);
const MOST_HURRIES: usize = 4;
pub const POLL: Duration = Duration::from_millis(50);

/// How far Storybook has got.
#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub(super) enum Story {
    Pending,
    Played,
    Failed(String),
}

pub struct Rendering<'a> {
    pub tab: &'a Tab,
    pub visit: &'a Visit<'a>,
    pub traffic: watch::Receiver<Traffic>,
    /// In the document that the tab shows now.
    pub world: World<'a>,
    pub frame: Value,
    /// The keys that are held down.
    pub modifiers: u8,
}

/// Hosts add or drop a closing slash or `index.html` without showing another page.
pub fn is_same_place(a: &Url, b: &Url) -> bool {
    let place =
        |url: &Url| url.path().trim_end_matches("/index.html").trim_end_matches('/').to_owned();
    a.origin() == b.origin() && place(a) == place(b)
}

impl Rendering<'_> {
    /// Loads the page that is to be visited, up to where it is at rest.
    pub async fn arrive(&mut self) -> Result<()> {
        self.navigate().await?;
        let settled = self.come_to_rest().await;
        self.unless_redirected(settled).await
    }

    pub async fn unless_redirected<T>(&self, result: Result<T>) -> Result<T> {
        if result.is_err() {
            // A redirect by script first shows as a world that vanished.
            sleep(Duration::from_millis(100)).await;
        }
        self.check_arrival()?;
        result
    }

    async fn navigate(&mut self) -> Result<()> {
        let Visit { viewport, url, session, .. } = self.visit;
        let setup = [
            ("Page.enable", json!({})),
            ("Inspector.enable", json!({})),
            ("Network.enable", json!({})),
            // A policy that lists hashes would refuse the stamped `<style>` blocks.
            ("Page.setBypassCSP", json!({"enabled": !self.visit.is_plain})),
            ("Emulation.setFocusEmulationEnabled", json!({"enabled": true})),
        ];
        for reply in setup.map(|(method, params)| self.tab.send(method, params)) {
            reply.await?;
        }
        if let Some(session) = session {
            self.tab
                .send("Network.setCookies", json!({"cookies": session.cookies_for(url)}))
                .await?;
        }
        if self.visit.is_plain {
            let cookie = json!({"name": crate::site::PLAIN_COOKIE, "value": "1", "url": url.as_str(), "path": "/", "httpOnly": true});
            self.tab.send("Network.setCookie", cookie).await?;
        }
        let preference = match self.visit.reload.map(|own| own.kind) {
            Some(Reload::LessMotion) => Some(Tab::LESS_MOTION),
            Some(Reload::ForcedColors) => Some(Tab::FORCED_COLORS),
            _ => None,
        };
        self.tab.emulate(self.visit.scheme, preference).await?;
        self.tab.resize(viewport.width, viewport.height).await?;
        self.load().await?;
        let is_stale = |own: usize| self.traffic.borrow().editions.iter().any(|&got| got != own);
        // A proof must not rest on the caches having been emptied.
        if self.visit.edition.is_some_and(is_stale) {
            tracing::debug!("{} got a file of an earlier tree", url.path());
            self.tab.send("Network.setCacheDisabled", json!({"cacheDisabled": true})).await?;
            let shown = self.traffic.borrow().documents;
            self.tab.send("Page.reload", json!({"ignoreCache": true})).await?;
            self.traffic.wait_for(|t| t.documents > shown).await?;
            self.await_document().await?;
        }
        self.check_arrival()
    }

    async fn load(&mut self) -> Result<()> {
        let url = self.visit.url.as_str();
        let mut reply = self.tab.send("Page.navigate", json!({"url": url})).await?;
        if let Some(error) = reply["errorText"].as_str() {
            // Where it was sent on to a host that does not answer, that is the thing to say.
            let _ = timeout(Duration::from_secs(1), self.traffic.wait_for(|t| t.address.is_some()))
                .await;
            if self.traffic.borrow().address.is_some() {
                self.check_arrival()?;
            }
            bail!("it did not load ({error})");
        }
        self.frame = reply["frameId"].take();
        self.await_document().await
    }

    pub async fn await_document(&mut self) -> Result<()> {
        self.traffic.wait_for(|t| t.parsed || t.has_stopped).await?;
        let _ = timeout(LOAD_GRACE, self.traffic.wait_for(|t| t.loaded || t.has_stopped)).await;
        self.traffic.wait_for(|t| !t.awaits_essentials()).await?;
        Ok(())
    }

    fn check_arrival(&self) -> Result<()> {
        let asked = &self.visit.url;
        let arrived = self.traffic.borrow().address.clone().context("it did not load")?;
        if !is_same_place(&arrived, asked) && !self.visit.is_scripted {
            let is_own = arrived.origin() == asked.origin();
            let target = if is_own { arrived.path() } else { arrived.as_str() };
            bail!("{} redirects to {target}; list the real page in `site.pages`", asked.path());
        }
        self.check_document()
    }

    pub fn check_document(&self) -> Result<()> {
        let traffic = self.traffic.borrow();
        let arrived = traffic.address.as_ref().context("it did not load")?;
        let is_own = |url: &Url| url.origin() == self.visit.url.origin();
        ensure!(
            is_own(arrived),
            "it leads to {}, which is another site",
            &arrived[..url::Position::AfterPath]
        );
        ensure!(
            traffic.status < 400,
            "the server answered {} for {}; check `site.root` and `site.pages`",
            traffic.status,
            arrived.path()
        );
        match traffic.missing_stylesheets.iter().find(|url| is_own(url) && !self.visit.is_guard) {
            Some(url) => bail!(
                "its stylesheet {} is missing; mend the link, or check `site.root` and `site.build`",
                url.path()
            ),
            None => Ok(()),
        }
    }

    /// For a document that has just loaded.
    pub async fn come_to_rest(&mut self) -> Result<()> {
        self.tab.evaluate(None, "0").await?;
        self.world = self.world.enter(&self.frame).await?;
        self.world.call::<()>("inspect", "checkSize()").await?;
        if self.visit.is_story || self.visit.is_scripted {
            self.allow_late_timers().await?;
        }
        if self.visit.is_story {
            self.await_story().await?;
        }
        self.settle().await?;
        let waited = !self.visit.is_story && !self.visit.is_guard && self.await_content().await?;
        if self.tab.evaluate(None, "__designLoop.reveal()").await? == true || waited {
            self.settle_with_images().await?;
        }
        // A restrained page could not take a written step.
        if self.visit.looks_around
            && !self.visit.is_scripted
            && self.tab.evaluate(None, "__designLoop.hasPanels()").await? == true
        {
            self.world.restrain().await?;
            self.tab.evaluate(None, "__designLoop.revealPanels()").await?;
            self.settle_with_images().await?;
        }
        Ok(())
    }

    /// For when something is being waited for, which one of them may bring.
    async fn allow_late_timers(&self) -> Result<()> {
        self.tab.evaluate(None, "__designLoop.allowLateOnes()").await.map(drop)
    }

    async fn settle_with_images(&mut self) -> Result<()> {
        let _ = timeout(NETWORK_GRACE, self.traffic.wait_for(Traffic::has_its_images)).await;
        self.settle().await
    }

    /// Bounded throughout, because a page may poll or animate for ever.
    pub async fn settle(&mut self) -> Result<()> {
        let (for_code, for_data) = (Instant::now() + LOAD_GRACE, Instant::now() + NETWORK_GRACE);
        let mut hurries = 0;
        loop {
            let _ = timeout_at(for_code, self.traffic.wait_for(|t| !t.awaits_essentials())).await;
            let _ = timeout_at(for_data, self.traffic.wait_for(|t| !t.is_busy())).await;
            self.tab.evaluate(None, "__designLoop.quiet(40, 500)").await?;
            // Hurried while a route's code is on its way, a timer would take that for a time-out.
            let is_loading = (self.traffic.borrow().awaits_essentials()
                && Instant::now() < for_code)
                || (self.traffic.borrow().is_busy() && Instant::now() < for_data);
            if is_loading {
                continue;
            }
            hurries += 1;
            if hurries > MOST_HURRIES
                || self.tab.evaluate(None, "__designLoop.hurry()").await? == false
            {
                return Ok(());
            }
        }
    }

    /// Before any timer is hurried, which a play function would take for a time-out.
    async fn await_story(&self) -> Result<()> {
        let start = Instant::now();
        loop {
            match serde_json::from_value(self.tab.evaluate(None, "__designLoop.story()").await?)? {
                Story::Played => return Ok(()),
                Story::Failed(why) => {
                    bail!("the story failed: {why}; mend it, or leave it out in `site.pages`")
                }
                Story::Pending => sleep(POLL).await,
            }
            ensure!(
                start.elapsed() < STORY_LIMIT,
                "the story did not finish within {} s; look at its play function",
                STORY_LIMIT.as_secs()
            );
        }
    }

    /// Tells whether it had to wait.
    async fn await_content(&self) -> Result<bool> {
        let question = format!("isReady({})", json!(self.visit.ready));
        let (start, mut waited) = (Instant::now(), false);
        while !self.world.call::<bool>("inspect", &question).await? {
            ensure!(
                self.visit.ready.is_some() || start.elapsed() < EMPTY_GRACE,
                "it shows nothing; if a script draws it, check `site.build`, or set `site.ready`"
            );
            self.allow_late_timers().await?;
            waited = true;
            sleep(POLL).await;
        }
        Ok(waited)
    }
}
