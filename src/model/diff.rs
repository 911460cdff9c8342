//! What a pull request changed, in the line numbers of its head.

use super::Location;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// Keyed by path, relative to the project's folder.
#[derive(Clone, Debug, Default)]
pub struct Diff(pub BTreeMap<String, FileDiff>);

#[derive(Clone, Debug, Default)]
pub struct FileDiff {
    pub added: BTreeSet<u32>,
    /// Added lines with their context: the only places where GitHub accepts a comment.
    pub hunks: Vec<RangeInclusive<u32>>,
}

impl Diff {
    pub fn adds(&self, location: &Location) -> bool {
        let file = self.0.get(&location.file);
        file.is_some_and(|file| file.added.contains(&location.line))
    }

    /// Whether one hunk holds all of these lines.
    pub fn shows(&self, file: &str, first: u32, last: u32) -> bool {
        let mut hunks = self.0.get(file).into_iter().flat_map(|file| &file.hunks);
        hunks.any(|hunk| hunk.contains(&first) && hunk.contains(&last))
    }
}
