//! A condition for which a page's own styles treat it differently.

use crate::model::Scheme;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    Width(u32),
    Scheme(Scheme),
    Print,
    /// Where a script restyles a bar that stays in sight.
    Scrolled,
    /// A query that is made to hold.
    Media(String),
    /// A pseudo-class, or a class or attribute that a script sets, which is made to hold.
    State(String),
}

impl Variant {
    /// Whether it is the light theme of a page that starts in its dark one.
    pub fn is_lightened(&self) -> bool {
        matches!(self, Self::State(state) if state == ":not(dark)")
    }
}

impl std::fmt::Display for Variant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Width(width) => write!(f, "in a window {width} px wide"),
            Self::Scheme(scheme) => {
                write!(f, "in the {} scheme", crate::model::text::name_of(scheme))
            }
            Self::Scrolled => write!(f, "once the page is scrolled"),
            Self::Print => write!(f, "in print"),
            Self::Media(query) => write!(f, "under {query}"),
            _ if self.is_lightened() => write!(f, "in the light theme"),
            Self::State(state) => write!(f, "under {}", state.trim_end_matches(" around")),
        }
    }
}
