//! Fields that may be left empty, or written as one value in place of a list.

use anyhow::Result;
use serde::{Deserialize, Deserializer};

/// A key with nothing after it means the default.
pub fn or_default<'de, D, T>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

/// A list of strings, or one string that stands for such a list.
pub fn list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum List {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Option::deserialize(input)? {
        None => Vec::new(),
        Some(List::One(item)) => vec![item],
        Some(List::Many(items)) => items,
    })
}
