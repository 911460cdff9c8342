//! The browser's tabs, and one load of a page in one of them.

use super::axe::{self, AxeRule};
use super::rendering::{Rendering, is_same_place};
use super::scripts::{Calls, PREPARING};
use super::wanted::{Conditions, Visit};
use super::world::{self, Ending, Measurement, World};
use crate::browser::{Browser, Tab, Traffic};
use crate::observation::{Observation, Record, Reload};
use crate::site::Target;
use crate::system::process::Confinement;
use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::timeout;
use url::Url;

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

/// What one load asked for, and where it ended.
pub struct Trip {
    /// Where a redirect led: a path on the site, or another site's address with no query.
    pub redirected_to: Option<String>,
    /// Paths on the page's own origin.
    pub requested: BTreeSet<String>,
    pub missing_outside: Vec<String>,
    /// It may have got data from another origin.
    pub asks_elsewhere: bool,
    /// It failed on a page that asks for a password.
    pub met_password: bool,
    /// Its server sent a content security policy.
    pub has_policy: bool,
}

impl Trip {
    pub async fn observation(
        &self,
        mut record: Record,
        seen: Option<Measurement>,
        visit: &Visit<'_>,
    ) -> Observation {
        let server = visit.server;
        if let Some(Measurement { page, outlook, photo, dissection, troubles, craft, .. }) = seen {
            (record.dissection, record.troubles) = (dissection, troubles);
            (record.page, record.outlook, record.photo, record.craft) =
                (page, outlook, photo, craft);
            record.missing_stylesheets.clone_from(&self.missing_outside);
        }
        for path in record.page.sightings.iter().flat_map(|own| &own.unless_served) {
            record.referred.insert(path.clone(), server.target(path).await != Target::Nothing);
        }
        record.loaded =
            self.requested.iter().map(|path| (path.clone(), server.resource(path))).collect();
        (record.sources.templates, record.needs) = (server.templates(), visit.needs().into());
        Observation::new(record, &|number| server.document(number))
    }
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

    /// The page at rest.
    pub(super) async fn visit(
        &self,
        visit: &Visit<'_>,
    ) -> Result<(Result<Measurement, String>, Trip)> {
        let measure = async |page: &mut Rendering| {
            page.unless_redirected(page.world.measure(Ending::Rest).await).await
        };
        self.with_page(visit, measure).await
    }

    /// Loads a page and works on it. The inner `Err` says why that failed; the outer one means that the browser is gone.
    pub(super) async fn with_page<T>(
        &self,
        visit: &Visit<'_>,
        work: impl AsyncFnOnce(&mut Rendering) -> Result<T>,
    ) -> Result<(Result<T, String>, Trip)> {
        let (traffic, met_password) = (watch::Sender::new(Traffic::default()), Cell::new(false));
        let rendering = Box::pin(self.render(visit, (&traffic, &met_password), work));
        let page = match timeout(visit.limit, rendering).await {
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
        let stayed = visit.is_scripted
            || traffic.address.as_ref().is_none_or(|address| is_same_place(address, &visit.url));
        let requested =
            traffic.requested.iter().filter(|url| stayed && is_own(url)).chain([&visit.url]);
        let outside = traffic.missing_stylesheets.iter().filter(|u| !is_own(u));
        let trip = Trip {
            met_password: met_password.get(),
            has_policy: traffic.has_policy,
            redirected_to: traffic.address.as_ref().filter(|_| !stayed).map(|url| {
                match is_own(&url) {
                    true => url.path().to_owned(),
                    false => url[..url::Position::AfterPath].to_owned(),
                }
            }),
            requested: requested.map(|url| url.path().to_owned()).collect(),
            asks_elsewhere: !self.offline && !traffic.requested.iter().all(|url| is_own(&url)),
            missing_outside: outside.map(Url::to_string).collect(),
        };
        let mut asked = visit.asked.borrow_mut();
        asked.paths.extend(trip.requested.iter().cloned());
        asked.may_have_drawn_more |= page.is_err() || traffic.documents > 1;
        asked.is_open_ended |= trip.asks_elsewhere || traffic.has_other_channel;
        Ok((page.map_err(|error| format!("{error:#}")), trip))
    }

    async fn render<T>(
        &self,
        visit: &Visit<'_>,
        (traffic, met_password): (&watch::Sender<Traffic>, &Cell<bool>),
        work: impl AsyncFnOnce(&mut Rendering) -> Result<T>,
    ) -> Result<T> {
        let origin = visit.url.origin().ascii_serialization();
        let mut tab = self.take_tab(visit, &origin).await?;
        let mut events = tab.events();
        let listen = async {
            while let Some(event) = events.recv().await {
                if event.method == "Inspector.targetCrashed" {
                    break;
                }
                traffic.send_modify(|traffic| {
                    tab.answer(&event, traffic.admits(&event));
                    traffic.record(&event);
                });
            }
        };
        let run = async {
            let calls = Calls { tab: &tab, world: None };
            let world = World { calls, axe: &self.axe, visit, offline: self.offline };
            let mut page = Rendering {
                tab: &tab,
                visit,
                traffic: traffic.subscribe(),
                world,
                frame: json!(null),
                modifiers: 0,
            };
            if let Err(error) = page.arrive().await {
                let question =
                    tab.evaluate(None, "document.querySelector('input[type=password]') !== null");
                met_password
                    .set(matches!(timeout(WIPE_LIMIT, question).await, Ok(Ok(Value::Bool(true)))));
                return Err(error);
            }
            let result = work(&mut page).await?;
            note_drawn(&tab, visit).await;
            Ok(result)
        };
        let page = tokio::select! {
            page = run => page?,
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
        tab.cache_for(visit.edition.map(|own| (own, visit.is_plain))).await?;
        if let Some(identifier) = tab.preparation.take() {
            tab.send("Page.removeScriptToEvaluateOnNewDocument", identifier).await?;
        }
        let Conditions { seed, clock_shift_ms, .. } =
            visit.reload.unwrap_or(Conditions::usual(Reload::SameSeed));
        let properties = json!(visit.wanted.properties());
        let arguments = format!(
            "{seed}, {clock_shift_ms}, {properties}, {}, {}, {}, {}",
            visit.is_story,
            visit.proving.is_some(),
            !visit.is_live,
            watches_templates(visit)
        );
        let storage = visit.session.map(|session| session.script()).unwrap_or_default();
        let prepare = format!(
            "if (location.href !== 'about:blank' || top !== self) {{ {}({arguments}); {storage} }}",
            *PREPARING
        );
        tab.preparation = Some(
            tab.send("Page.addScriptToEvaluateOnNewDocument", json!({"source": prepare})).await?,
        );
        Ok(tab)
    }
}

fn watches_templates(visit: &Visit<'_>) -> bool {
    !visit.is_live && visit.server.templates().logic.is_some()
}

async fn note_drawn(tab: &Tab, visit: &Visit<'_>) {
    let mut drawn: Option<Vec<String>> = None;
    if watches_templates(visit)
        && let Ok(Ok(ids)) = timeout(WIPE_LIMIT, tab.evaluate(None, "__designLoop.drawn()")).await
    {
        drawn = serde_json::from_value(ids).unwrap_or_default();
    }
    let mut asked = visit.asked.borrow_mut();
    asked.may_have_drawn_more |= drawn.is_none();
    asked.drawn.extend(drawn.unwrap_or_default());
}
