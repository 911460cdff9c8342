//! What an outside check says of one thing that it measured.

use crate::model::{Location, Patch, Severity, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Item {
    /// It becomes the finding's.
    pub id: String,
    pub rule: String,
    /// `None` where it passes.
    pub result: Option<Verdict>,
    pub severity: Severity,
    pub message: String,
    pub measured: Option<f64>,
    pub required: Option<f64>,
    pub preferred: Option<f64>,
    /// `required` is the most that may be measured, rather than the least.
    pub is_maximum: bool,
    pub location: Option<Location>,
    pub help_url: Option<String>,
    pub remedy: Remedy,
    /// Its check lists it whether it passes or not.
    pub is_measurement: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Remedy {
    /// The check leaves it to a person, or names something that cannot be changed; why.
    ByHand(String),
    /// The check does not say.
    Open,
    Number(Field),
    /// An edit that the check carries, and its description.
    Edit(Patch, String),
}

/// A number in a spec that bears on an item.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub file: String,
    pub path: String,
    pub step: Option<f64>,
}

impl Item {
    /// By how much it clears a bound; negative where it falls short.
    pub fn margin(&self, bound: f64) -> Option<f64> {
        self.measured
            .map(|measured| if self.is_maximum { bound - measured } else { measured - bound })
    }
}
