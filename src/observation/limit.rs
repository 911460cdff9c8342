//! How much of one view a proof tries.

use super::Variant;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Controls,
    Widths,
    Media,
    States,
    HoveredStates,
}

impl Limit {
    pub fn most(self) -> usize {
        match self {
            Self::Controls => 300,
            Self::Widths => 10,
            Self::Media | Self::States => 16,
            Self::HoveredStates => 4,
        }
    }

    /// Keeps the first variants of each kind, and returns the limits that took any away.
    pub fn trim(variants: &mut Vec<Variant>) -> BTreeSet<Self> {
        let mut counts = BTreeMap::new();
        variants.retain(|variant| {
            Self::of(variant).is_none_or(|own| {
                *counts.entry(own).and_modify(|n| *n += 1).or_insert(1) <= own.most()
            })
        });
        counts.into_iter().filter(|(limit, count)| *count > limit.most()).map(|own| own.0).collect()
    }

    fn of(variant: &Variant) -> Option<Self> {
        match variant {
            Variant::Width(_) => Some(Self::Widths),
            Variant::Media(_) => Some(Self::Media),
            Variant::State(state) if state.ends_with(" with :hover") => Some(Self::HoveredStates),
            Variant::State(_) => Some(Self::States),
            Variant::Scheme(_) | Variant::Print | Variant::Scrolled => None,
        }
    }
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let what = match self {
            Self::Controls => "controls",
            Self::Widths => "widths between breakpoints",
            Self::Media => "media queries",
            Self::States => "styled states",
            Self::HoveredStates => "states that put links on another background",
        };
        write!(f, "{} {what}", self.most())
    }
}
