//! The numbers of a spec, by their dotted paths.

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) const DEEPEST: usize = 64;

/// Where each value is written, by its dotted path. Of two with one path, the later counts.
pub(super) type Values = BTreeMap<String, Range<usize>>;

pub(super) fn child(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}
