//! What must be the same for a view to show the same.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Over every load that went into an observation.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Needs {
    /// By path on the site; `None` where nothing was there.
    pub files: BTreeMap<String, Option<Needed>>,
    /// The ids of the templates that were ever in its document, and the digest of the project apart from all markup.
    pub drawn: Option<(BTreeSet<String>, String)>,
    /// It also depends on something that has no digest.
    pub is_open_ended: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Needed {
    pub digest: String,
    pub source: Option<String>,
    pub document: Option<usize>,
    /// For a page or a script that a build made.
    pub outline: Option<Outline>,
}

/// A built file apart from the names of others, which change with their contents.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outline {
    pub digest: String,
    /// Of the ids of the templates whose markup it carries.
    pub markup: String,
    /// How often it names another.
    pub gaps: usize,
    /// By gap, the path of what is named. In [`Needs`], only of those that were loaded.
    pub named: BTreeMap<usize, String>,
}
