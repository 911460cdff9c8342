//! The only user of octocrab: time-outs, rate limits, pagination and careful retries.

use super::extras::Refusals;
use super::failure::Failure;
use super::runner::Runner;
use crate::model::text::shorten;
use crate::system::secrets;
use anyhow::{Context, Result, anyhow, bail};
use http::{HeaderMap, Method, StatusCode};
use octocrab::Octocrab;
use octocrab::service::middleware::retry::RetryConfig;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::cell::Cell;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use tokio::time::{sleep, timeout};

const REQUEST_LIMIT: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const TRIES: u32 = 3;
const MOST_PAGES: usize = 50;
/// GitHub asks for a second between writes when there are many.
const UNPACED_WRITES: u32 = 12;

/// Whether a request may be sent again when it is not known whether it took effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    Idempotent,
    Creates,
}

pub struct Client {
    rest: Octocrab,
    /// Enterprise Server's GraphQL address is not under its REST address.
    graphql: Octocrab,
    api_url: String,
    graphql_url: String,
    writes: Cell<u32>,
    pub refusals: Refusals,
}

struct Reply {
    status: StatusCode,
    headers: HeaderMap,
    body: Value,
}

impl Reply {
    fn header(&self, name: &str) -> Option<u64> {
        self.headers.get(name)?.to_str().ok()?.parse().ok()
    }

    fn message(&self) -> String {
        let errors = self.body["errors"].as_array().into_iter().flatten();
        let parts = [&self.body].into_iter().chain(errors);
        let parts: Vec<_> =
            parts.filter_map(|part| part.as_str().or(part["message"].as_str())).collect();
        shorten(&parts.join(": "), 300)
    }

    /// How long to wait, if this is a rate limit.
    fn pause(&self, earlier_tries: u32) -> Option<Duration> {
        let is_refusal = matches!(self.status.as_u16(), 403 | 429)
            || self.body["errors"][0]["type"] == "RATE_LIMITED";
        let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_secs();
        let is_used_up = self.header("x-ratelimit-remaining") == Some(0);
        let reset = self.header("x-ratelimit-reset").filter(|_| is_used_up);
        let is_secondary =
            self.status.as_u16() == 429 || self.message().to_lowercase().contains("rate limit");
        let seconds = (self.header("retry-after"))
            .or(reset.map(|reset| reset.saturating_sub(now) + 1))
            .or(is_secondary.then_some(60 << earlier_tries));
        seconds.filter(|_| is_refusal).map(Duration::from_secs)
    }

    fn next_page(&self) -> Option<String> {
        let mut links = self.headers.get("link")?.to_str().ok()?.split(',');
        let (url, _) = links.find(|link| link.contains("rel=\"next\""))?.split_once(';')?;
        Some(url.trim().trim_matches(['<', '>']).to_owned())
    }
}

impl Client {
    pub fn new(runner: &Runner, token: &str) -> Result<Self> {
        // reqwest heeds the proxy variables, which octocrab's own client does not.
        let http = reqwest::Client::builder().build()?;
        let connect = |base: &str| {
            // octocrab's own retries replay a POST, which can post a review twice.
            let builder =
                Octocrab::builder().add_retry_config(RetryConfig::None).personal_token(token);
            let built = builder.base_uri(base).and_then(|own| own.build_with_reqwest(http.clone()));
            built.map_err(|error| {
                anyhow!("cannot set up a client for {base}: {}", root_cause(&error))
            })
        };
        Ok(Self {
            rest: connect(&runner.api_url)?,
            graphql: connect(&runner.graphql_url)?,
            api_url: runner.api_url.clone(),
            graphql_url: runner.graphql_url.clone(),
            writes: Cell::new(0),
            refusals: Refusals::default(),
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        decode(path, self.call(Method::GET, path, None, Effect::Reads).await?)
    }

    /// Every page of a list. `query` is empty or begins with `&`.
    pub async fn list<T: DeserializeOwned>(&self, path: &str, query: &str) -> Result<Vec<T>> {
        let mut url = format!("{}{path}?per_page=100{query}", self.api_url);
        let mut items = Vec::new();
        for _ in 0..MOST_PAGES {
            let reply = self.send(&self.rest, Method::GET, &url, None, Effect::Reads).await?;
            let next =
                reply.next_page().filter(|next| next.starts_with(&format!("{}/", self.api_url)));
            items.extend(decode::<Vec<T>>(path, reply.body)?);
            match next {
                Some(next) => url = next,
                None => return Ok(items),
            }
        }
        bail!("{path} has more than {MOST_PAGES} pages, which is more than design-loop reads")
    }

    pub async fn call(
        &self,
        method: Method,
        path: &str,
        body: Option<Value>,
        effect: Effect,
    ) -> Result<Value> {
        let url = format!("{}{path}", self.api_url);
        Ok(self.send(&self.rest, method, &url, body, effect).await?.body)
    }

    pub async fn graphql(&self, query: &str, variables: Value, effect: Effect) -> Result<Value> {
        let body = json!({"query": query, "variables": variables});
        let mut reply =
            self.send(&self.graphql, Method::POST, &self.graphql_url, Some(body), effect).await?;
        if !reply.body["errors"].is_null() {
            let (kind, message) = (&reply.body["errors"][0]["type"], reply.message());
            // GraphQL reports its refusals and its own outages with status 200.
            let status = match kind.as_str() {
                Some("FORBIDDEN" | "INSUFFICIENT_SCOPES") => Some(StatusCode::FORBIDDEN),
                Some("INTERNAL" | "SERVICE_UNAVAILABLE") => None,
                _ if message.contains("Something went wrong") => None,
                _ => bail!("GitHub's GraphQL API refused: {message}"),
            };
            let request = "a GraphQL request".into();
            return Err(Failure { request, status, message, rate_limited: false }.into());
        }
        Ok(reply.body["data"].take())
    }

    async fn send(
        &self,
        client: &Octocrab,
        method: Method,
        url: &str,
        body: Option<Value>,
        effect: Effect,
    ) -> Result<Reply> {
        if effect != Effect::Reads && self.writes.replace(self.writes.get() + 1) >= UNPACED_WRITES {
            sleep(Duration::from_secs(1)).await;
        }
        let body = body.as_ref().map(secrets::masked).transpose()?;
        let path = url.trim_start_matches(&self.api_url).split('?').next().unwrap_or(url);
        let mut tries = 0;
        loop {
            let exchange =
                timeout(REQUEST_LIMIT, exchange(client, &method, url, body.as_ref())).await;
            let (status, message, pause) = match exchange {
                Ok(Ok(reply)) => match reply.pause(tries) {
                    None if reply.status.is_success() => return Ok(reply),
                    pause => (Some(reply.status), reply.message(), pause),
                },
                Ok(Err(error)) => (None, root_cause(&error), None),
                Err(_) => (None, format!("nothing within {} s", REQUEST_LIMIT.as_secs()), None),
            };
            let request = format!("{method} {path}");
            // A rate limit refuses a request whole, so even a write may be sent again.
            let may_repeat =
                effect != Effect::Creates && status.is_none_or(|s| s.is_server_error());
            let backoff = may_repeat.then(|| Duration::from_millis(250 << (2 * tries)));
            tries += 1;
            let Some(wait) =
                pause.or(backoff).filter(|wait| tries < TRIES && *wait <= LONGEST_WAIT)
            else {
                let rate_limited = pause.is_some();
                return Err(Failure { request, status, message, rate_limited }.into());
            };
            tracing::info!("Waiting {:.1} s to send {request} again", wait.as_secs_f32());
            sleep(wait).await;
        }
    }
}

fn decode<T: DeserializeOwned>(path: &str, body: Value) -> Result<T> {
    serde_json::from_value(body)
        .with_context(|| format!("GitHub's answer to GET {path} is not as expected"))
}

async fn exchange(
    client: &Octocrab,
    method: &Method,
    url: &str,
    body: Option<&Value>,
) -> octocrab::Result<Reply> {
    let request = http::Request::builder().method(method).uri(url);
    let request = request.header("accept", "application/vnd.github+json");
    let response = client.execute(client.build_request(request, body)?).await?;
    let (status, headers) = (response.status(), response.headers().clone());
    let text = client.body_to_string(response).await?;
    Ok(Reply { status, headers, body: serde_json::from_str(&text).unwrap_or_default() })
}

/// octocrab's own messages carry backtraces.
fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    let last = std::iter::successors(Some(error), |error| error.source()).last();
    last.unwrap_or(error).to_string().lines().next().unwrap_or_default().to_owned()
}
