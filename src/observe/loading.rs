//! Loads one page, lets it settle, and measures it.

use super::axe::{self, AxeRule};
use super::scripts::PREPARING;
use super::wanted::{Conditions, Visit};
use super::world::{self, Measurement, World};
use crate::browser::{Browser, Tab, Traffic};
use crate::observation::Reload;
use crate::system::process::Confinement;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use url::Url;

/// How long pictures and frames may hold up the load event, and scripts that are loaded later the measurement.
const LOAD_GRACE: Duration = Duration::from_secs(10);
const NETWORK_GRACE: Duration = Duration::from_secs(3);
const EMPTY_GRACE: Duration = Duration::from_secs(5);
const MOST_HURRIES: usize = 4;
/// Then it is closed, so that what pages leak does not pile up.
const VISITS_A_TAB: usize = 40;
const WIPE_LIMIT: Duration = Duration::from_secs(2);

pub struct Observer {
    /// By origin. A tab that has run axe-core before runs it about twice as fast.
    warm_tabs: std::cell::RefCell<Vec<(String, Tab)>>,
    pub browser: Browser,
    axe: String,
    offline: bool,
}

pub struct Visited {
    /// The measurement, or why there is none.
    pub measurement: Result<Measurement, String>,
    /// Where a redirect led: a path on the site, or another site's address with no query.
    pub redirected_to: Option<String>,
    /// Paths on the page's own origin.
    pub requested: BTreeSet<String>,
    pub missing_outside: Vec<String>,
    /// It may have got data from another origin.
    pub asks_elsewhere: bool,
}

impl Observer {
    pub async fn launch(offline: bool, confinement: &Confinement) -> Result<Self> {
        let browser = Browser::launch(offline, confinement).await?;
        Ok(Self { warm_tabs: Default::default(), browser, axe: axe::source().await?, offline })
    }

    /// Never answered from the cache, so it shows that a tab can run axe-core.
    pub async fn ask_axe_for_rules(&self) -> Result<String> {
        self.browser.ask(&format!("{};JSON.stringify(axe.getRules())", self.axe)).await
    }

    pub async fn axe_rules(&self) -> Result<Vec<AxeRule>> {
        axe::rules(self.ask_axe_for_rules()).await
    }

    /// `Err` only where the browser itself is gone.
    pub(super) async fn visit(&self, visit: &Visit<'_>) -> Result<Visited> {
        let traffic = watch::Sender::new(Traffic::default());
        let page = match timeout(visit.limit, self.render(visit, &traffic)).await {
            Ok(page) => page,
            Err(_) => Err(anyhow!(
                "it did not finish within {} s; look for a script that never ends{}, or raise \
                 `timeout_seconds`",
                visit.limit.as_secs(),
                visit.ready.map_or(String::new(), |ready| format!(
                    ", check that `{ready}` (site.ready) appears"
                )),
            )),
        };
        ensure!(
            !self.browser.has_exited(),
            "the browser exited while it rendered {}; the machine may be out of memory",
            visit.url.path()
        );
        let traffic = traffic.borrow();
        let is_own = |url: &&Url| url.origin() == visit.url.origin();
        // What the target of a redirect loads is no business of this page's.
        let stayed =
            traffic.address.as_ref().is_none_or(|address| is_same_place(address, &visit.url));
        let requested =
            traffic.requested.iter().filter(|url| stayed && is_own(url)).chain([&visit.url]);
        let outside = traffic.missing_stylesheets.iter().filter(|u| !is_own(u));
        Ok(Visited {
            redirected_to: traffic.address.as_ref().filter(|_| !stayed).map(|url| {
                match is_own(&url) {
                    true => url.path().to_owned(),
                    false => url[..url::Position::AfterPath].to_owned(),
                }
            }),
            measurement: page.map_err(|error| format!("{error:#}")),
            requested: requested.map(|url| url.path().to_owned()).collect(),
            asks_elsewhere: !self.offline && !traffic.requested.iter().all(|url| is_own(&url)),
            missing_outside: outside.map(Url::to_string).collect(),
        })
    }

    async fn render(
        &self,
        visit: &Visit<'_>,
        traffic: &watch::Sender<Traffic>,
    ) -> Result<Measurement> {
        let origin = visit.url.origin().ascii_serialization();
        let mut tab = self.take_tab(visit, &origin).await?;
        let mut events = tab.events();
        let listen = async {
            while let Some(event) = events.recv().await {
                match event.method.as_str() {
                    "Inspector.targetCrashed" => break,
                    "Page.javascriptDialogOpening" => {
                        drop(tab.send("Page.handleJavaScriptDialog", json!({"accept": false})));
                    }
                    _ => traffic.send_modify(|traffic| traffic.record(&event)),
                }
            }
        };
        let rendering = Rendering { tab: &tab, visit, traffic: traffic.subscribe() };
        let page = tokio::select! {
            page = rendering.run(self) => page?,
            () = listen => bail!("the page crashed its tab; it may use too much memory"),
        };
        tab.visits += 1;
        if tab.visits < VISITS_A_TAB
            && matches!(timeout(WIPE_LIMIT, tab.wipe(&origin)).await, Ok(Ok(())))
        {
            self.warm_tabs.borrow_mut().push((origin, tab));
        }
        Ok(page)
    }

    async fn take_tab(&self, visit: &Visit<'_>, origin: &str) -> Result<Tab> {
        // Those of another origin served an engine that is done.
        self.warm_tabs.borrow_mut().retain(|(own, _)| own == origin);
        let warm = self.warm_tabs.borrow_mut().pop();
        let mut tab = match warm {
            Some((_, tab)) => tab,
            None => {
                let tab =
                    self.browser.open_tab(self.offline.then(|| visit.url.authority())).await?;
                world::install(&tab, &self.axe).await?;
                tab
            }
        };
        if let Some(identifier) = tab.preparation.take() {
            tab.send("Page.removeScriptToEvaluateOnNewDocument", identifier).await?;
        }
        let Conditions { seed, clock_shift_ms, .. } =
            visit.reload.unwrap_or(Conditions::usual(Reload::SameSeed));
        let arguments = format!("{seed}, {clock_shift_ms}, {}", json!(visit.wanted.properties()));
        let prepare = format!(
            "if (location.href !== 'about:blank' || top !== self) {}({arguments})",
            *PREPARING
        );
        tab.preparation = Some(
            tab.send("Page.addScriptToEvaluateOnNewDocument", json!({"source": prepare})).await?,
        );
        Ok(tab)
    }
}

/// Hosts add or drop a closing slash or `index.html` without showing another page.
fn is_same_place(a: &Url, b: &Url) -> bool {
    let place =
        |url: &Url| url.path().trim_end_matches("/index.html").trim_end_matches('/').to_owned();
    a.origin() == b.origin() && place(a) == place(b)
}

struct Rendering<'a> {
    tab: &'a Tab,
    visit: &'a Visit<'a>,
    traffic: watch::Receiver<Traffic>,
}

impl Rendering<'_> {
    async fn run(mut self, observer: &Observer) -> Result<Measurement> {
        let frame = self.navigate().await?;
        let measured = self.settle_and_measure(frame, observer).await;
        if measured.is_err() {
            // A redirect by script first shows as a world that vanished.
            sleep(Duration::from_millis(100)).await;
        }
        self.check_arrival()?;
        measured
    }

    async fn navigate(&mut self) -> Result<Value> {
        let Visit { viewport, url, .. } = self.visit;
        let setup = [
            ("Page.enable", json!({})),
            ("Inspector.enable", json!({})),
            ("Network.enable", json!({})),
            // A policy that lists hashes would refuse the stamped `<style>` blocks.
            ("Page.setBypassCSP", json!({"enabled": true})),
            ("Emulation.setFocusEmulationEnabled", json!({"enabled": true})),
        ];
        for reply in setup.map(|(method, params)| self.tab.send(method, params)) {
            reply.await?;
        }
        self.tab.emulate(self.visit.scheme, false).await?;
        self.tab.resize(viewport.width, viewport.height).await?;
        let mut reply = self.tab.send("Page.navigate", json!({"url": url.as_str()})).await?;
        if let Some(error) = reply["errorText"].as_str() {
            // Where it was sent on to a host that does not answer, that is the thing to say.
            let _ = timeout(Duration::from_secs(1), self.traffic.wait_for(|t| t.address.is_some()))
                .await;
            if self.traffic.borrow().address.is_some() {
                self.check_arrival()?;
            }
            bail!("it did not load ({error})");
        }
        self.traffic.wait_for(|t| t.parsed).await?;
        let _ = timeout(LOAD_GRACE, self.traffic.wait_for(|t| t.loaded)).await;
        self.traffic.wait_for(|t| !t.awaits_essentials()).await?;
        self.check_arrival()?;
        Ok(reply["frameId"].take())
    }

    fn check_arrival(&self) -> Result<()> {
        let (traffic, asked) = (self.traffic.borrow(), &self.visit.url);
        let arrived = traffic.address.as_ref().context("it did not load")?;
        let is_own = |url: &Url| url.origin() == asked.origin();
        if !is_same_place(arrived, asked) {
            let target = if is_own(arrived) { arrived.path() } else { arrived.as_str() };
            bail!("{} redirects to {target}; list the real page in `site.pages`", asked.path());
        }
        ensure!(
            traffic.status < 400,
            "the server answered {} for {}; check `site.root` and `site.pages`",
            traffic.status,
            arrived.path()
        );
        match traffic.missing_stylesheets.iter().find(|url| is_own(url)) {
            Some(url) => bail!(
                "its stylesheet {} is missing; mend the link, or check `site.root` and `site.build`",
                url.path()
            ),
            None => Ok(()),
        }
    }

    async fn settle_and_measure(
        &mut self,
        frame: Value,
        observer: &Observer,
    ) -> Result<Measurement> {
        self.tab.evaluate(None, "0").await?;
        let (axe, offline) = (&observer.axe, observer.offline);
        let world = World { tab: self.tab, id: None, axe, visit: self.visit, offline }
            .enter(&frame)
            .await?;
        self.settle().await?;
        let waited = self.await_content(&world).await?;
        if self.tab.evaluate(None, "__designLoop.reveal()").await? == true || waited {
            let _ = timeout(NETWORK_GRACE, self.traffic.wait_for(Traffic::has_its_images)).await;
            self.settle().await?;
        }
        world.measure().await
    }

    /// Bounded throughout, because a page may poll or animate for ever.
    async fn settle(&mut self) -> Result<()> {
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

    /// Tells whether it had to wait.
    async fn await_content(&self, world: &World<'_>) -> Result<bool> {
        let question = format!("isReady({})", json!(self.visit.ready));
        let (start, mut waited) = (Instant::now(), false);
        while !world.call::<bool>("inspect", &question).await? {
            ensure!(
                self.visit.ready.is_some() || start.elapsed() < EMPTY_GRACE,
                "it shows nothing; if a script draws it, check `site.build`, or set `site.ready`"
            );
            waited = true;
            sleep(Duration::from_millis(50)).await;
        }
        Ok(waited)
    }
}
