//! One of several machines' shares of a site.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::str::FromStr;

const MOST_SHARDS: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
}

/// What a shard's report carries, so that it can be joined with the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardStamp {
    #[serde(flatten)]
    pub shard: Shard,
    /// Equal for the shards of one tree under one configuration.
    pub input: String,
    /// Every page of the site, in order.
    pub site: Vec<String>,
    /// Equal for shards that dealt the pages alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deal: Option<String>,
}

impl Shard {
    /// By the path alone, for what was not dealt by its cost.
    pub fn holds(self, page: &str) -> bool {
        let hash = Sha256::digest(page);
        u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]) % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        parts.filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= MOST_SHARDS)
            .ok_or_else(|| format!("`{text}` is not a shard; write I/N such as 2/4, with I from 1 to N and N at most {MOST_SHARDS}"))
    }
}
