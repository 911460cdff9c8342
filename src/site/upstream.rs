//! A server that is not ours. The browser reaches it through ours, which adds the configured
//! headers and cookies, so that no page or other origin ever sees them.

use crate::config::{Secret, Site};
use crate::system::{secrets, variable};
use anyhow::{Context, Result};
use axum::body::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use std::time::Duration;
use url::Url;

const LARGEST_BODY: usize = 256 << 20;

#[derive(Clone)]
pub struct Upstream {
    client: reqwest::Client,
    pub origin: String,
    headers: HeaderMap,
    cookies: Vec<String>,
    /// The cookies of a login, for what the browser does not ask itself.
    pub session: Vec<String>,
}

pub struct Fetched {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

fn reveal(name: &str, value: &Secret) -> Result<String> {
    let value = match value {
        Secret::Written(text) => text.clone(),
        Secret::Variable { env } => variable(env).with_context(|| {
            format!("`{name}` is to come from the variable {env}, which is not set")
        })?,
    };
    secrets::remember(&value);
    Ok(value)
}

pub fn signs_out(path: &str) -> bool {
    let letters = crate::model::text::words(path).concat();
    crate::locale::MARKUP.signing_out.iter().any(|word| letters.contains(word))
}

impl Upstream {
    pub fn new(url: &Url, site: &Site, limit: Duration) -> Result<Self> {
        let mut headers = HeaderMap::new();
        for (name, value) in &site.headers {
            let invalid = || format!("`site.headers` has an invalid name or value at `{name}`");
            let value = HeaderValue::from_str(reveal(name, value)?.trim()).with_context(invalid)?;
            headers.insert(HeaderName::try_from(name).with_context(invalid)?, value);
        }
        let cookies =
            site.cookies.iter().map(|(name, value)| Ok(format!("{name}={}", reveal(name, value)?)));
        // A redirect is the browser's to follow; here it would take the headers along.
        let mut client =
            reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(limit);
        if matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            client = client.no_proxy();
        }
        Ok(Self {
            client: client.build()?,
            origin: url.origin().ascii_serialization(),
            headers,
            session: Vec::new(),
            cookies: cookies.collect::<Result<_>>()?,
        })
    }

    /// With no headers or body of the caller's.
    pub async fn ask(&self, method: Method, target: &str) -> Result<Fetched> {
        let mut headers = HeaderMap::new();
        // Some sites sign a visitor out on any request for that address.
        if !self.session.is_empty() && !signs_out(target) {
            headers.insert(header::COOKIE, self.session.join("; ").parse()?);
        }
        self.fetch(method, target, headers, Bytes::new()).await
    }

    pub async fn fetch(
        &self,
        method: Method,
        target: &str,
        mut headers: HeaderMap,
        body: Bytes,
    ) -> Result<Fetched> {
        // Whole and uncompressed, since it is to be stamped.
        for name in [
            header::HOST,
            header::ACCEPT_ENCODING,
            header::IF_NONE_MATCH,
            header::IF_MODIFIED_SINCE,
        ] {
            headers.remove(name);
        }
        let own = headers.get(header::COOKIE).and_then(|own| Some(own.to_str().ok()?.to_owned()));
        let cookies: Vec<_> = self.cookies.iter().cloned().chain(own).collect();
        if !cookies.is_empty() {
            headers.insert(header::COOKIE, cookies.join("; ").parse()?);
        }
        headers.extend(self.headers.clone());
        let request = self.client.request(method, format!("{}{target}", self.origin));
        let mut response = request.headers(headers).body(body).send().await?;
        let (status, mut headers, mut body) =
            (response.status(), response.headers().clone(), Vec::new());
        let kind = headers.get(header::CONTENT_TYPE);
        let is_endless = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"));
        while !is_endless && let Some(chunk) = response.chunk().await? {
            body.extend_from_slice(&chunk);
            let most = LARGEST_BODY >> 20;
            anyhow::ensure!(body.len() <= LARGEST_BODY, "{target} is larger than {most} MB");
        }
        for name in [header::CONTENT_LENGTH, header::TRANSFER_ENCODING, header::CONNECTION] {
            headers.remove(name);
        }
        Ok(Fetched { status, headers, body: body.into() })
    }
}
