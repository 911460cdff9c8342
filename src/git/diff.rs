//! Diffs, made here because GitHub's API leaves out the large ones.

use super::{Oid, Repo};
use crate::model::{Diff, FileDiff};
use crate::source::within;
use anyhow::Result;
use git2::{DiffFindOptions, DiffFormat, DiffOptions, Patch};

impl Repo {
    fn raw_diff(&self, base: Oid, head: Option<Oid>) -> Result<git2::Diff<'_>> {
        let mut options = DiffOptions::new();
        options.indent_heuristic(true).include_untracked(true);
        options.recurse_untracked_dirs(true).show_untracked_content(true);
        let (base, options) = (self.tree_of(base)?, Some(&mut options));
        Ok(match head.map(|head| self.tree_of(head)).transpose()? {
            Some(head) => self.git.diff_tree_to_tree(Some(&base), Some(&head), options)?,
            None => self.git.diff_tree_to_workdir_with_index(Some(&base), options)?,
        })
    }

    /// From `base` to `head`, or with `None` to the working tree.
    pub fn diff(&self, base: Oid, head: Option<Oid>) -> Result<Diff> {
        let mut raw = self.raw_diff(base, head)?;
        raw.find_similar(Some(DiffFindOptions::new().renames(true).for_untracked(true)))?;
        let mut diff = Diff::default();
        for (index, delta) in raw.deltas().enumerate() {
            let path = delta.new_file().path().and_then(|path| path.to_str());
            if let Some(path) = path.and_then(|path| within(&self.prefix, path)) {
                let lines = Patch::from_diff(&raw, index)?.map(|patch| changed_lines(&patch));
                diff.0.insert(path.to_owned(), lines.transpose()?.unwrap_or_default());
            }
        }
        Ok(diff)
    }

    /// Every path that differs, relative to the repository's top.
    pub fn changed_paths(&self, base: Oid, head: impl Into<Option<Oid>>) -> Result<Vec<String>> {
        let raw = self.raw_diff(base, head.into())?;
        let paths = raw.deltas().filter_map(|delta| delta.new_file().path());
        Ok(paths.map(|path| path.to_string_lossy().into_owned()).collect())
    }

    /// Lines added and lines removed.
    pub fn lines_changed(&self, base: Oid, head: Oid) -> Result<(usize, usize)> {
        let stats = self.raw_diff(base, Some(head))?.stats()?;
        Ok((stats.insertions(), stats.deletions()))
    }

    /// For `git apply`.
    pub fn patch_text(&self, base: Oid, head: Oid) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        self.raw_diff(base, Some(head))?.print(DiffFormat::Patch, |_, _, line| {
            if matches!(line.origin(), '+' | '-' | ' ') {
                text.push(line.origin() as u8);
            }
            text.extend_from_slice(line.content());
            true
        })?;
        Ok(text)
    }
}

fn changed_lines(patch: &Patch) -> Result<FileDiff> {
    let mut file = FileDiff::default();
    for number in 0..patch.num_hunks() {
        let (hunk, lines) = patch.hunk(number)?;
        if hunk.new_lines() > 0 {
            file.hunks.push(hunk.new_start()..=hunk.new_start() + hunk.new_lines() - 1);
        }
        for line in 0..lines {
            let line = patch.line_in_hunk(number, line)?;
            file.added.extend(line.new_lineno().filter(|_| line.origin() == '+'));
        }
    }
    Ok(file)
}
