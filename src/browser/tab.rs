//! One tab in a profile of its own, which is wiped between pages so that none sees what another stored.

use super::cdp::{Connection, Event};
use anyhow::{Context, Result, bail};
use base64::Engine;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tokio::sync::mpsc::UnboundedReceiver;

/// A number for what a server shows, and whether that comes without stamps.
type Edition = (usize, bool);

pub struct Tab {
    connection: Connection,
    context: String,
    session: String,
    /// The script that runs before each page's own.
    pub preparation: Option<Value>,
    pub visits: usize,
    cached: Option<Edition>,
    is_restrained: std::cell::Cell<bool>,
}

impl Tab {
    pub const LESS_MOTION: [&str; 2] = ["prefers-reduced-motion", "reduce"];
    pub const FORCED_COLORS: [&str; 2] = ["forced-colors", "active"];

    pub(super) async fn open(connection: &Connection, only: Option<&str>) -> Result<Self> {
        let options = only.map_or(json!({}), |authority| {
            json!({
                // A name that never resolves, so that nothing else is even connected to.
                "proxyServer": "http://offline.invalid:80",
                "proxyBypassList": format!("<-loopback>;{authority}"),
            })
        });
        let ask = async |method, params, field: &str| -> Result<String> {
            let reply = connection.send(None, method, params).await?;
            let id = reply[field].as_str();
            Ok(id.with_context(|| format!("{method} gave no {field}"))?.into())
        };
        let mut tab = Self {
            connection: connection.clone(),
            context: ask("Target.createBrowserContext", options, "browserContextId").await?,
            session: String::new(),
            preparation: None,
            visits: 0,
            cached: None,
            is_restrained: false.into(),
        };
        let downloads = json!({"behavior": "deny", "browserContextId": tab.context});
        connection.send(None, "Browser.setDownloadBehavior", downloads).await?;
        let blank = json!({"url": "about:blank", "browserContextId": tab.context});
        let target = ask("Target.createTarget", blank, "targetId").await?;
        let attach = json!({"targetId": target, "flatten": true});
        tab.session = ask("Target.attachToTarget", attach, "sessionId").await?;
        Ok(tab)
    }

    /// Leaves the page first, since it may store something as it goes.
    pub async fn wipe(&self, origin: &str) -> Result<()> {
        let mut events = self.events();
        self.evaluate(None, "sessionStorage.clear(); window.name = ''").await?;
        drop(self.send("Page.navigate", json!({"url": "about:blank"})));
        loop {
            match events.recv().await.context("the tab closed")? {
                event if event.method == "Page.loadEventFired" => break,
                event => self.answer(&event, false),
            }
        }
        // Left where it is, it would hover whatever the next page has there.
        self.park_pointer().await?;
        if self.is_restrained.take() {
            self.send("Fetch.disable", json!({})).await?;
        }
        let wiping = [
            self.send(
                "Storage.clearDataForOrigin",
                json!({"origin": origin, "storageTypes": "all"}),
            ),
            self.send("Network.clearBrowserCookies", json!({})),
        ];
        futures_util::future::try_join_all(wiping).await.map(drop)
    }

    /// Empties its caches, unless they were filled from this very edition of the site.
    pub async fn cache_for(&mut self, edition: Option<Edition>) -> Result<()> {
        let cached = std::mem::replace(&mut self.cached, edition);
        if self.visits == 0 || (edition.is_some() && cached == edition) {
            return Ok(());
        }
        // Only this reaches what the renderer holds in memory.
        let disable = |is| self.send("Network.setCacheDisabled", json!({"cacheDisabled": is}));
        let clear = self.send("Network.clearBrowserCache", json!({}));
        futures_util::future::try_join_all([clear, disable(true), disable(false)]).await.map(drop)
    }

    /// From now on each request waits for [`Self::answer`].
    pub async fn restrain(&self) -> Result<()> {
        if !self.is_restrained.replace(true) {
            self.send("Page.setInterceptFileChooserDialog", json!({"enabled": true})).await?;
            self.send("Fetch.enable", json!({})).await?;
        }
        Ok(())
    }

    /// Answers the events that hold a page up: a request that waits, and a dialog of the browser's.
    pub fn answer(&self, Event { method, params }: &Event, may_be_sent: bool) {
        let id = &params["requestId"];
        drop(match method.as_str() {
            "Fetch.requestPaused" if may_be_sent => {
                self.send("Fetch.continueRequest", json!({"requestId": id}))
            }
            "Fetch.requestPaused" => {
                self.send("Fetch.failRequest", json!({"requestId": id, "errorReason": "Aborted"}))
            }
            "Page.javascriptDialogOpening" => self.send(
                "Page.handleJavaScriptDialog",
                json!({"accept": params["type"] == "beforeunload"}),
            ),
            _ => return,
        });
    }

    pub async fn move_pointer(&self, [x, y]: [f32; 2]) -> Result<()> {
        self.send("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}))
            .await
            .map(drop)
    }

    pub async fn park_pointer(&self) -> Result<()> {
        self.move_pointer([-10.0, -10.0]).await
    }

    pub fn events(&self) -> UnboundedReceiver<Event> {
        self.connection.listen(&self.session)
    }

    pub fn send(
        &self,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<Value>> + use<> {
        self.connection.send(Some(&self.session), method, params)
    }

    pub async fn resize(&self, width: u32, height: u32) -> Result<Value> {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.send("Emulation.setDeviceMetricsOverride", metrics).await
    }

    /// `preference` is one more media feature, with its value.
    pub async fn emulate(
        &self,
        scheme: crate::model::Scheme,
        preference: Option<[&str; 2]>,
    ) -> Result<Value> {
        let mut features = BTreeMap::from([(Self::LESS_MOTION[0], json!("no-preference"))]);
        features.insert("prefers-color-scheme", json!(scheme));
        features.extend(preference.map(|[name, value]| (name, json!(value))));
        let features = features.iter().map(|(name, value)| json!({"name": name, "value": value}));
        self.send("Emulation.setEmulatedMedia", json!({"features": Vec::from_iter(features)})).await
    }

    /// Until the next [`Self::emulate`].
    pub async fn emulate_print(&self) -> Result<Value> {
        self.send("Emulation.setEmulatedMedia", json!({"media": "print"})).await
    }

    /// A PNG of a part of the page. With `beyond_window` that need not be in sight.
    pub async fn screenshot(
        &self,
        [x, y, width, height]: [f32; 4],
        beyond_window: bool,
    ) -> Result<Vec<u8>> {
        let clip = json!({"x": x, "y": y, "width": width, "height": height, "scale": 1});
        let params =
            json!({"clip": clip, "optimizeForSpeed": true, "captureBeyondViewport": beyond_window});
        self.capture(params).await
    }

    /// A PNG of what is in sight.
    pub async fn window(&self) -> Result<Vec<u8>> {
        self.capture(json!({})).await
    }

    async fn capture(&self, params: Value) -> Result<Vec<u8>> {
        let reply = self.send("Page.captureScreenshot", params).await?;
        Ok(base64::engine::general_purpose::STANDARD
            .decode(reply["data"].as_str().context("no screenshot")?)?)
    }

    /// Evaluates in an isolated world, or with `None` in the page's own.
    pub async fn evaluate(&self, world: Option<i64>, expression: &str) -> Result<Value> {
        let mut params =
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        if let Some(world) = world {
            params["contextId"] = world.into();
        }
        let mut reply = self.send("Runtime.evaluate", params).await?;
        if let Some(thrown) = reply.get("exceptionDetails") {
            let description = thrown["exception"]["description"].as_str();
            let first_line = description.and_then(|text| text.lines().next());
            let message = first_line.unwrap_or("a script failed");
            bail!("{}", message.trim_start_matches("Error: "));
        }
        Ok(reply["result"]["value"].take())
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        let context = json!({"browserContextId": self.context});
        drop(self.connection.send(None, "Target.disposeBrowserContext", context));
        self.connection.forget(&self.session);
    }
}
