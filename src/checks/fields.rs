//! Reads the fields that every format of check has: paths, ids and prose.

use crate::model::Location;
use crate::model::text::{one_line, shorten};
use crate::source::Tree;
use serde_json::Value;
use std::path::Path;

/// What a check's paths are read against.
pub struct Place<'a> {
    pub tree: &'a Tree,
    /// The copy of the project that it ran in.
    pub folder: &'a Path,
}

impl Place<'_> {
    pub fn file(&self, written: &str) -> Option<String> {
        let path =
            Path::new(written).strip_prefix(self.folder).map_or(Some(written), Path::to_str)?;
        crate::config::relative_path(path).filter(|file| self.tree.has(file))
    }
}

pub fn location(file: Option<&str>, line: &Value) -> Option<Location> {
    let line = u32::try_from(line.as_u64()?).ok().filter(|line| *line > 0)?;
    Some(Location::new(file?, line))
}

/// An id stands unescaped in markers and trailers.
pub fn plain(id: &str) -> String {
    let safe = id.trim().replace(|c: char| !(c.is_alphanumeric() || "._:/-".contains(c)), "_");
    safe.chars().take(120).collect()
}

pub fn prose(value: &Value) -> Option<String> {
    value.as_str().map(|text| shorten(&one_line(text), 300)).filter(|text| !text.is_empty())
}
