//! Versions as tools print them and as projects state them.

use super::super::folder::Folder;
use nodejs_semver::{Range, Version};

pub fn version_in(text: &str) -> Option<Version> {
    Version::parse(regex::Regex::new(r"\d+\.\d+\.\d+").ok()?.find(text)?.as_str()).ok()
}

pub fn satisfies(version: &Version, range: &str) -> bool {
    Range::parse(range).is_ok_and(|range| range.satisfies(version))
}

pub fn oldest_major(range: &str) -> Option<u64> {
    Some(Range::parse(range).ok()?.min_version()?.major())
}

/// What asdf's or mise's files give for a tool.
pub fn pinned_by_version_manager(folder: &Folder, names: &str) -> Option<String> {
    let pattern = regex::Regex::new(&format!(r#"(?m)^(?:{names})[ \t=]+"?([^\s"]+)"#)).ok()?;
    let text =
        [".tool-versions", "mise.toml", ".mise.toml"].map(|file| folder.text(file)).join("\n");
    Some(pattern.captures(&text)?[1].to_owned())
}
