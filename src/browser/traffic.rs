//! What a tab has loaded so far, kept up from its events.

use super::cdp::Event;
use crate::model::EDITION_HEADER;
use std::collections::{BTreeSet, HashMap};
use url::Url;

#[derive(Debug, Default)]
pub struct Traffic {
    pub parsed: bool,
    pub loaded: bool,
    /// It was stopped, or has loaded.
    pub has_stopped: bool,
    /// Where the top frame is now, and its HTTP status.
    pub address: Option<Url>,
    pub status: u64,
    pub requested: BTreeSet<Url>,
    pub missing_stylesheets: BTreeSet<Url>,
    /// How many the top frame has shown.
    pub documents: usize,
    /// The top frame is on its way to another.
    pub is_navigating: bool,
    pub refused: Refused,
    /// A document came with a content security policy.
    pub has_policy: bool,
    /// Of the site, as the files of the top frame's document name them.
    pub editions: BTreeSet<usize>,
    /// A worker or a socket has brought what we do not see.
    pub has_other_channel: bool,
    top_frame: String,
    pending: HashMap<String, Request>,
    statuses: HashMap<String, u64>,
}

/// The requests that a restrained tab has not sent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Refused {
    pub writes: usize,
    pub departures: usize,
}

#[derive(Debug)]
struct Request {
    url: Url,
    kind: Option<Kind>,
}

/// Those that are waited for.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
enum Kind {
    Stylesheet,
    Script,
    Image,
    #[serde(alias = "XHR", alias = "Fetch", alias = "Font")]
    Data,
}

impl Traffic {
    /// Whether a request that waits only reads, and keeps the page where it is.
    pub fn admits(&mut self, Event { method, params }: &Event) -> bool {
        if method != "Fetch.requestPaused" {
            return true;
        }
        let reads = params["request"]["method"] == "GET" || params["request"]["method"] == "HEAD";
        let leaves = params["resourceType"] == "Document" && params["frameId"] == *self.top_frame;
        // Nothing that a page shows can depend on a beacon.
        self.refused.writes += usize::from(!reads && params["resourceType"] != "Ping");
        self.refused.departures += usize::from(leaves);
        reads && !leaves
    }

    pub fn record(&mut self, event: &Event) {
        let params = &event.params;
        let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
        let id = text(&params["requestId"]);
        match event.method.as_str() {
            "Page.domContentEventFired" => self.parsed = true,
            "Page.loadEventFired" => self.loaded = true,
            "Page.frameNavigated" if params["frame"].get("parentId").is_none() => {
                let frame = &params["frame"];
                let url = frame.get("unreachableUrl").unwrap_or(&frame["url"]);
                self.address = Url::parse(&text(url)).ok();
                // A document's request has its loader's id.
                let status = self.statuses.get(&text(&frame["loaderId"]));
                self.status = status.copied().unwrap_or(0);
                (self.parsed, self.loaded, self.is_navigating) = (false, false, false);
                self.has_stopped = false;
                (self.top_frame, self.documents) = (text(&frame["id"]), self.documents + 1);
                // What the last document was waiting for never ends.
                self.pending.clear();
                self.editions.clear();
            }
            "Page.frameStartedLoading" | "Page.frameStoppedLoading"
                if params["frameId"] == *self.top_frame =>
            {
                self.is_navigating = event.method == "Page.frameStartedLoading";
                self.has_stopped = !self.is_navigating;
            }
            "Network.requestWillBeSent" => {
                let url = Url::parse(&text(&params["request"]["url"]));
                if let Some(url) = url.ok().filter(|url| url.scheme().starts_with("http")) {
                    self.requested.insert(url.clone());
                    let kind = crate::model::text::named(&text(&params["type"]));
                    // A worker's script has no loader, and its end is told to the worker alone.
                    if params["loaderId"] != "" {
                        self.pending.insert(id, Request { url, kind });
                    }
                }
                self.has_other_channel |= params["loaderId"] == "";
            }
            "Network.webSocketCreated" | "Network.webTransportCreated" => {
                self.has_other_channel = true
            }
            "Network.responseReceived" => {
                let status = params["response"]["status"].as_u64().unwrap_or(0);
                let mut headers = params["response"]["headers"].as_object().into_iter().flatten();
                self.has_policy |= params["type"] == "Document"
                    && headers
                        .any(|(name, _)| name.eq_ignore_ascii_case("content-security-policy"));
                self.has_other_channel |= params["response"]["fromServiceWorker"] == true;
                let edition = params["response"]["headers"][EDITION_HEADER].as_str();
                self.editions.extend(edition.and_then(|own| own.parse::<usize>().ok()));
                if status >= 400 {
                    self.fail(&id);
                }
                self.statuses.insert(id, status);
            }
            "Network.loadingFailed" if params["canceled"] != true => self.fail(&id),
            "Network.loadingFailed" | "Network.loadingFinished" => drop(self.pending.remove(&id)),
            _ => {}
        }
    }

    fn fail(&mut self, id: &str) {
        if let Some(request) = self.pending.remove(id).filter(|r| r.kind == Some(Kind::Stylesheet))
        {
            self.missing_stylesheets.insert(request.url);
        }
    }

    fn awaits(&self, kinds: &[Kind]) -> bool {
        self.pending.values().flat_map(|request| request.kind).any(|kind| kinds.contains(&kind))
    }

    /// Whether something is on its way without which the page would be measured wrongly.
    pub fn awaits_essentials(&self) -> bool {
        self.awaits(&[Kind::Stylesheet, Kind::Script])
    }

    pub fn has_its_images(&self) -> bool {
        !self.awaits(&[Kind::Image])
    }

    /// Whether something is on its way that may yet change the page.
    pub fn is_busy(&self) -> bool {
        self.awaits(&[Kind::Stylesheet, Kind::Script, Kind::Data])
    }
}
