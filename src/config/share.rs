//! Which of a site's pages one run renders.

use crate::model::Shard;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Share {
    All,
    Shard(Shard),
    /// Those that a change can reach.
    Only(BTreeSet<String>),
}

impl Share {
    pub fn holds(&self, page: &str) -> bool {
        match self {
            Self::All => true,
            Self::Shard(shard) => shard.holds(page),
            Self::Only(pages) => pages.contains(page),
        }
    }

    /// Outside checks belong to no page, so the first shard runs them.
    pub fn runs_checks(&self) -> bool {
        !matches!(self, Self::Shard(shard) if shard.index > 1)
    }
}
