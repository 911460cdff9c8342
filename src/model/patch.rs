//! Edits as byte ranges, so that formatting, encoding and line ends survive.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// Replaces a range of a file. An edit at `0..0` of a file that is missing creates it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edit {
    pub file: String,
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(file: &str, range: Range<usize>, text: impl Into<String>) -> Self {
        Self { file: file.to_owned(), range, text: text.into() }
    }

    pub fn insert(file: &str, offset: usize, text: impl Into<String>) -> Self {
        Self::replace(file, offset..offset, text)
    }

    /// Equal edits do not collide: two fixes may both need the same `<link>`.
    pub fn collides_with(&self, other: &Self) -> bool {
        self != other
            && self.file == other.file
            && self.range.start < other.range.end
            && other.range.start < self.range.end
    }
}

/// Edits whose ranges all refer to the same tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patch(pub Vec<Edit>);

/// A file after a patch, and where each edit's text now lies in it.
pub struct Patched<'a> {
    pub bytes: Vec<u8>,
    pub written: Vec<(&'a Edit, Range<usize>)>,
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// With the end of the last line too.
fn starts(lines: &[&[u8]]) -> Vec<usize> {
    let ends = lines.iter().scan(0, |at, line| {
        *at += line.len();
        Some(*at)
    });
    [0].into_iter().chain(ends).collect()
}

fn changes(before: &[&[u8]], after: &[&[u8]]) -> impl Iterator<Item = similar::DiffOp> + use<> {
    let all = similar::capture_diff_slices(similar::Algorithm::Myers, before, after);
    all.into_iter().filter(|change| change.tag() != similar::DiffTag::Equal)
}

/// The lines that a new version of a file adds, and those that it removes.
pub fn changed_lines<'a>(old: &'a [u8], new: &'a [u8]) -> (Vec<&'a [u8]>, Vec<&'a [u8]>) {
    let (before, after) = (lines(old), lines(new));
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for change in changes(&before, &after) {
        added.extend(&after[change.new_range()]);
        removed.extend(&before[change.old_range()]);
    }
    (added, removed)
}

impl Patch {
    pub fn join<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> Self {
        let mut seen = HashSet::new();
        let edits = patches.into_iter().flat_map(|patch| &patch.0);
        Self(edits.filter(|edit| seen.insert(*edit)).cloned().collect())
    }

    /// The edits that turn one version of a file into another. `None` where they would not be text.
    pub fn between(file: &str, old: &[u8], new: &[u8]) -> Option<Self> {
        let (before, after) = (lines(old), lines(new));
        let (old_starts, new_starts) = (starts(&before), starts(&after));
        let edit = |change: similar::DiffOp| {
            let (from, to) = (change.old_range(), change.new_range());
            let mut range = old_starts[from.start]..old_starts[from.end];
            let mut text = &new[new_starts[to.start]..new_starts[to.end]];
            // In a file that is not UTF-8, only what differs need be.
            if std::str::from_utf8(text).is_err() {
                while !range.is_empty() && text.first() == Some(&old[range.start]) {
                    (range.start, text) = (range.start + 1, &text[1..]);
                }
                while !range.is_empty() && text.last() == Some(&old[range.end - 1]) {
                    (range.end, text) = (range.end - 1, &text[..text.len() - 1]);
                }
            }
            let text = std::str::from_utf8(text).ok().filter(|text| !text.contains('\0'))?;
            Some(Edit::replace(file, range, text))
        };
        changes(&before, &after).map(edit).collect::<Option<_>>().map(Self)
    }

    pub fn files(&self) -> Vec<String> {
        let files: BTreeSet<_> = self.0.iter().map(|edit| edit.file.clone()).collect();
        files.into_iter().collect()
    }

    pub fn collides_with(&self, other: &Self) -> bool {
        let collides = |edit: &Edit| other.0.iter().any(|theirs| edit.collides_with(theirs));
        self.0.iter().any(collides)
    }

    /// Insertions at one offset keep their order. `None` where edits overlap or lie outside.
    pub fn apply_to(&self, file: &str, original: &[u8]) -> Option<Patched<'_>> {
        let mut edits: Vec<_> = self.0.iter().filter(|edit| edit.file == file).collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut bytes = Vec::with_capacity(original.len());
        let mut written = Vec::new();
        let mut copied = 0;
        for edit in edits {
            original.get(edit.range.clone())?;
            bytes.extend_from_slice(original.get(copied..edit.range.start)?);
            written.push((edit, bytes.len()..bytes.len() + edit.text.len()));
            bytes.extend_from_slice(edit.text.as_bytes());
            copied = edit.range.end;
        }
        bytes.extend_from_slice(&original[copied..]);
        Some(Patched { bytes, written })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_edits_are_made_once_and_insertions_keep_their_order() {
        let header = Edit::insert("a", 0, "<");
        let first = Patch(vec![header.clone(), Edit::insert("a", 0, "1")]);
        let second = Patch(vec![header, Edit::replace("a", 1..2, "Y")]);
        assert!(!first.collides_with(&second));
        let joined = Patch::join([&first, &second]);
        assert_eq!(joined.apply_to("a", b"xyz").unwrap().bytes, b"<1xYz");
    }

    #[test]
    fn overlapping_or_stray_edits_are_not_applied() {
        let overlapping = Patch(vec![Edit::replace("a", 0..2, ""), Edit::replace("a", 1..3, "")]);
        assert!(overlapping.apply_to("a", b"xyz").is_none());
        let stray = Patch(vec![Edit::insert("a", 9, "!")]);
        assert!(stray.apply_to("a", b"xyz").is_none());
    }
}
