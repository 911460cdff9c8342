//! Values that must not appear in anything that we write.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::{LazyLock, RwLock};

/// Shorter values are settings such as `true` or `prod`, and masking them would garble reports.
const SHORTEST: usize = 8;
const TELLING_WORDS: [&str; 6] = ["TOKEN", "SECRET", "PASSWORD", "PASSWD", "CREDENTIALS", "KEY"];

static SECRETS: LazyLock<RwLock<Vec<String>>> = LazyLock::new(|| {
    let is_telling = |name: &str| name.split(['_', '-']).any(|word| TELLING_WORDS.contains(&word));
    let mut secrets = Vec::new();
    for (name, value) in std::env::vars_os() {
        let value = value.to_string_lossy();
        if is_telling(&name.to_string_lossy().to_uppercase()) {
            add(&mut secrets, &value);
        }
        // Proxy and registry addresses are passed to builds, and may hold a password.
        if let Some(password) = url::Url::parse(&value).ok().as_ref().and_then(url::Url::password) {
            add(&mut secrets, password);
        }
    }
    RwLock::new(secrets)
});

fn add(secrets: &mut Vec<String>, value: &str) {
    let lines = value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST);
    secrets.extend(lines.map(str::to_owned));
    // Longest first, so that one secret inside another does not leave the rest of that showing.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
}

pub fn remember(value: &str) {
    add(&mut SECRETS.write().expect("no writer panics"), value);
}

pub fn mask(text: &str) -> String {
    let secrets = SECRETS.read().expect("no writer panics");
    secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "***"))
}

/// Masks a value's prose, before any format's escaping can disguise a secret.
///
/// Paths, ids and edits stay: they come from the repository, and masked they would be wrong.
pub fn masked<T: Serialize + DeserializeOwned>(value: &T) -> anyhow::Result<T> {
    const EXACT: &str = "file files path page id finding head commit commit_id branch patch suggestion input variables labels name";
    fn walk(value: &mut Value) {
        match value {
            Value::String(text) => *text = mask(text),
            Value::Array(items) => items.iter_mut().for_each(walk),
            Value::Object(fields) => {
                let is_prose = |key: &str| !EXACT.split(' ').any(|exact| exact == key);
                fields.iter_mut().filter(|(key, _)| is_prose(key)).for_each(|(_, own)| walk(own));
            }
            _ => {}
        }
    }
    let mut value = serde_json::to_value(value)?;
    walk(&mut value);
    Ok(serde_json::from_value(value)?)
}
