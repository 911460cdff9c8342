//! The cookies and storage of a visitor who has signed in.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use url::Url;

/// A shorter value is a setting, such as `2026` or `Europe/London`.
const SHORTEST_SECRET: usize = 10;
const SHORTEST_SECRET_OF_LETTERS: usize = 20;
const LOOPBACK: [&str; 2] = ["localhost", "127.0.0.1"];

#[derive(Clone, Debug, Default)]
pub struct Session {
    cookies: Vec<Cookie>,
    local_storage: Vec<(String, String)>,
    session_storage: Vec<(String, String)>,
}

/// As both Playwright and the browser's protocol write it.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cookie {
    name: String,
    value: String,
    domain: String,
    path: String,
    /// In seconds since 1970; negative for one that lasts as long as the browser.
    expires: Option<f64>,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
}

#[derive(Deserialize)]
struct StorageState {
    cookies: Vec<Cookie>,
    #[serde(default)]
    origins: Vec<Origin>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Origin {
    origin: String,
    #[serde(default)]
    local_storage: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    name: String,
    value: String,
}

impl Cookie {
    fn is_for(&self, host: &str) -> bool {
        let domain = self.domain.trim_start_matches('.');
        host == domain || host.ends_with(&format!(".{domain}"))
    }
}

impl Origin {
    fn host(&self) -> Option<String> {
        Some(Url::parse(&self.origin).ok()?.host_str()?.to_owned())
    }
}

impl Session {
    /// From Playwright's `storageState`: what it holds for `target`, else for this machine, else for its only site.
    pub fn of_storage_state(text: &str, target: Option<&Url>, now: f64) -> Result<Self> {
        // The error would quote the value.
        let state: StorageState = serde_json::from_str(text).map_err(|error| {
            anyhow::anyhow!(
                "line {} is not as Playwright's `storageState` writes it; save it again",
                error.line()
            )
        })?;
        let of_cookies =
            state.cookies.iter().map(|own| own.domain.trim_start_matches('.').to_owned());
        let hosts: BTreeSet<_> =
            of_cookies.chain(state.origins.iter().flat_map(Origin::host)).collect();
        let holds =
            |host: &&str| hosts.contains(*host) || state.cookies.iter().any(|own| own.is_for(host));
        let lies_under_all = |host: &&String| {
            hosts.iter().all(|other| format!(".{host}").ends_with(&format!(".{other}")))
        };
        let host = target.and_then(Url::host_str).into_iter().chain(LOOPBACK).find(holds);
        let host =
            host.or(hosts.iter().find(lies_under_all).map(String::as_str)).with_context(|| {
                format!(
                    "it holds nothing for this site, but for: {}. Save it on the site under review",
                    if hosts.is_empty() {
                        "none".into()
                    } else {
                        Vec::from_iter(hosts.clone()).join(", ")
                    }
                )
            })?;
        let (cookies, expired): (Vec<_>, Vec<_>) = (state.cookies.iter())
            .filter(|own| own.is_for(host))
            .cloned()
            .partition(|own| own.expires.is_none_or(|end| end < 0.0 || end > now));
        let own = state.origins.iter().filter(|origin| origin.host().as_deref() == Some(host));
        let items = own.flat_map(|origin| &origin.local_storage);
        let local_storage: Vec<_> =
            items.map(|own| (own.name.clone(), own.value.clone())).collect();
        ensure!(
            expired.is_empty() || !cookies.is_empty() || !local_storage.is_empty(),
            "its cookies have expired; sign in and save it again"
        );
        Ok(Self { cookies, local_storage, session_storage: Vec::new() })
    }

    /// `jar` is the reply to `Network.getAllCookies`.
    pub fn of_browser(
        jar: &Value,
        site: &Url,
        local_storage: Vec<(String, String)>,
        session_storage: Vec<(String, String)>,
    ) -> Result<Self> {
        let mut cookies: Vec<Cookie> = serde_json::from_value(jar["cookies"].clone())?;
        cookies.retain(|own| own.is_for(site.host_str().unwrap_or_default()));
        Ok(Self { cookies, local_storage, session_storage })
    }

    /// For `Network.setCookies`. Whatever host they came from, the site is served at `site` now.
    pub fn cookies_for(&self, site: &Url) -> Value {
        let url = site.origin().ascii_serialization();
        let one = |own: &Cookie| json!({"name": own.name, "value": own.value, "url": url, "path": own.path, "httpOnly": own.http_only, "secure": own.secure});
        self.cookies.iter().map(one).collect()
    }

    /// Each as `name=value`.
    pub fn cookie_pairs(&self) -> Vec<String> {
        self.cookies.iter().map(|own| format!("{}={}", own.name, own.value)).collect()
    }

    /// Runs before a page's own scripts. It fills the storage once, so that a step can sign out.
    pub fn script(&self) -> String {
        let [local, for_tab] = [&self.local_storage, &self.session_storage].map(|own| json!(own));
        format!(
            "if (top === self && !sessionStorage.designLoop) {{ sessionStorage.designLoop = 1; \
             for (const item of {local}) localStorage.setItem(...item); \
             for (const item of {for_tab}) sessionStorage.setItem(...item) }}"
        )
    }

    /// The tokens among its values, and inside those that are JSON.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let stored = self.local_storage.iter().chain(&self.session_storage).map(|own| &own.1);
        let values = self.cookies.iter().map(|own| &own.value).chain(stored);
        let strings = |value: &String| match serde_json::from_str(value) {
            Ok(json @ (Value::Object(_) | Value::Array(_) | Value::String(_))) => strings_in(&json),
            _ => vec![value.clone()],
        };
        values.flat_map(strings).filter(|own| {
            let has_digit = own.contains(|c: char| c.is_ascii_digit());
            own.len() >= if has_digit { SHORTEST_SECRET } else { SHORTEST_SECRET_OF_LETTERS }
        })
    }
}

fn strings_in(json: &Value) -> Vec<String> {
    match json {
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(fields) => fields.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(cookies: &[(&str, f64)]) -> String {
        let cookie = |(domain, expires): &(&str, f64)| json!({"name": domain, "value": "v", "domain": domain, "path": "/", "expires": expires});
        json!({"cookies": cookies.iter().map(cookie).collect::<Value>()}).to_string()
    }

    #[test]
    fn tokens_are_secrets_wherever_they_are_stored_and_settings_are_not() {
        let stored = [
            r#"{"user": {"tokens": ["eyJhbGci.7f3a"], "role": "editor"}}"#,
            "Europe/London",
            "abcdefghijklmnopqrstuvwx",
        ];
        let local_storage = stored.map(|value| (String::new(), value.to_owned())).into();
        let session = Session { local_storage, ..Session::default() };
        assert_eq!(Vec::from_iter(session.secrets()), ["eyJhbGci.7f3a", stored[2]]);
    }

    #[test]
    fn only_the_sites_own_cookies_are_taken() {
        let text =
            state(&[(".shop.example", -1.0), ("login.example", -1.0), ("app.shop.example", 5.0)]);
        let target = Url::parse("https://app.shop.example").unwrap();
        let session = Session::of_storage_state(&text, Some(&target), 9.0).unwrap();
        assert_eq!(session.cookie_pairs(), [".shop.example=v"]);
        let error =
            |text: &str| Session::of_storage_state(text, None, 9.0).unwrap_err().to_string();
        assert!(error(&text).contains("holds nothing for this site"));
        assert!(error(&state(&[("shop.example", 5.0)])).contains("expired"));
    }
}
