//! The settings of an exploration.

use schemars::JsonSchema;
use serde::Deserialize;

pub const MOST_EXPLORATIONS: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Layout,
    #[serde(alias = "colour")]
    Color,
    Typography,
    Animation,
    Spacing,
    Imagery,
}

impl Axis {
    pub const ALL: [Self; 6] = [
        Self::Layout,
        Self::Color,
        Self::Typography,
        Self::Animation,
        Self::Spacing,
        Self::Imagery,
    ];

    pub fn name(self) -> &'static str {
        ["layout", "color", "typography", "animation", "spacing", "imagery"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        crate::model::text::named(&name.trim().to_lowercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Higher,
    Lower,
}

impl Direction {
    /// Positive where `to` is the better.
    pub fn gain(self, from: f64, to: f64) -> f64 {
        if self == Self::Higher { to - from } else { from - to }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Evaluator {
    Structure,
    Readability,
    Lighthouse,
    Completeness,
    Craft,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weight {
    pub(super) enabled: bool,
    pub(super) weight: f64,
}

impl Default for Weight {
    fn default() -> Self {
        Self { enabled: true, weight: 1.0 }
    }
}
