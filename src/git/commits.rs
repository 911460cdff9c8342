//! Makes our commits, and tells them from a person's.
//!
//! Trailers name the head that a chain was built on and seal each commit's content. Who committed
//! does not matter, so commits that GitHub signs for us are ours, and an amended one is not.

use super::{Oid, Repo};
use crate::model::{Commit, Outcome, fingerprint};
use crate::source::join;
use anyhow::Result;
use git2::build::TreeUpdateBuilder;
use git2::{FileMode, Repository, Signature};
use std::collections::BTreeSet;
use std::path::Path;

pub(super) const NAME: &str = "design-loop";
pub(super) const EMAIL: &str = "design-loop@noreply.invalid";
const BASE: &str = "Design-Loop-Base: ";
const SEAL: &str = "Design-Loop-Seal: ";
const FINDINGS: &str = "Design-Loop-Findings: ";
pub const TASK: &str = "Design-Loop-Task: ";
const LONGEST_WALK: usize = 5000;

fn seal(parent_tree: Oid, tree: Oid) -> String {
    fingerprint([parent_tree.to_string(), tree.to_string()])
}

fn trailer(commit: &git2::Commit, key: &str) -> Option<String> {
    let message = String::from_utf8_lossy(commit.message_bytes());
    let value = message.lines().rev().find_map(|line| line.strip_prefix(key));
    value.map(|value| value.trim().to_owned())
}

fn is_sealed(commit: &git2::Commit) -> bool {
    let parent = commit.parent(0).ok().filter(|_| commit.parent_count() == 1);
    parent.is_some_and(|parent| {
        trailer(commit, SEAL) == Some(seal(parent.tree_id(), commit.tree_id()))
    })
}

impl Repo {
    /// Commits on top of `head`, oldest first. The same fixes always give the same ids.
    pub fn commit_chain(
        &self,
        head: Oid,
        commits: &[Commit],
        outcome: &Outcome,
    ) -> Result<Vec<Oid>> {
        let mut chain: Vec<Oid> = Vec::new();
        for commit in commits {
            let findings: Vec<_> =
                commit.changes.iter().map(|&at| outcome.changes[at].finding.as_str()).collect();
            let trailer = format!("{FINDINGS}{}\n", findings.join(" "));
            chain.push(self.commit_on(*chain.last().unwrap_or(&head), head, commit, &trailer)?);
        }
        Ok(chain)
    }

    /// One commit of a chain that began at `base`. `trailers` are whole lines.
    pub fn commit_on(
        &self,
        parent: Oid,
        base: Oid,
        commit: &Commit,
        trailers: &str,
    ) -> Result<Oid> {
        let before = self.tree_of(parent)?;
        let mut update = TreeUpdateBuilder::new();
        for (file, bytes) in &commit.files {
            let path = join(&self.prefix, file);
            let mode = match before.get_path(Path::new(&path)) {
                Ok(entry) if entry.filemode() & 0o100 != 0 => FileMode::BlobExecutable,
                _ => FileMode::Blob,
            };
            update.upsert(path, self.git.blob(bytes)?, mode);
        }
        let message = format!("{}\n{trailers}", crate::system::secrets::mask(&commit.message));
        self.sealed(parent, base, update.create_updated(&self.git, &before)?, &message)
    }

    fn sealed(&self, parent: Oid, base: Oid, tree: Oid, message: &str) -> Result<Oid> {
        let (parent, tree) = (self.git.find_commit(parent)?, self.git.find_tree(tree)?);
        let author = Signature::new(NAME, EMAIL, &parent.time())?;
        let message =
            format!("{message}{BASE}{base}\n{SEAL}{}\n", seal(parent.tree_id(), tree.id()));
        Ok(self.git.commit(None, &author, &author, &message, &tree, &[&parent])?)
    }

    /// A commit of ours, made again on another parent; `None` where it conflicts there or changes nothing.
    pub fn replay(&self, id: Oid, parent: Oid, base: Oid) -> Result<Option<Oid>> {
        let onto = self.git.find_commit(parent)?;
        let mut index = self.git.cherrypick_commit(&self.git.find_commit(id)?, &onto, 0, None)?;
        let tree = (!index.has_conflicts()).then(|| index.write_tree_to(&self.git)).transpose()?;
        let message = self.message_of(id)?;
        let message = message.rsplit_once(BASE).map_or("", |(before, _)| before);
        tree.filter(|tree| *tree != onto.tree_id())
            .map(|tree| self.sealed(parent, base, tree, message))
            .transpose()
    }

    /// The contents before and after of each file that a commit changed.
    pub fn versions(&self, id: Oid) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
        let parent = self.git.find_commit(id)?.parent_id(0)?;
        let read = |commit, path: &str| self.file_from_top(commit, path).unwrap_or_default();
        let paths = self.changed_paths(parent, id)?;
        Ok(paths.iter().map(|path| (read(parent, path), read(id, path))).collect())
    }

    /// Whether a chain of ours holds a delegated task's work, which no run could make again.
    pub fn holds_task(&self, tip: Oid) -> bool {
        let chain = self.our_chain(tip).map(|(_, chain)| chain).unwrap_or_default();
        let mut commits = chain.into_iter().flat_map(|id| self.git.find_commit(id));
        commits.any(|commit| trailer(&commit, TASK).is_some())
    }

    pub fn message_of(&self, commit: Oid) -> Result<String> {
        Ok(String::from_utf8_lossy(self.git.find_commit(commit)?.message_bytes()).into_owned())
    }

    /// Ours, and not another app's of the same repository.
    pub fn is_ours_in_project(&self, id: Oid) -> bool {
        let sealed = self.git.find_commit(id).ok().filter(is_sealed);
        let parent = sealed.and_then(|commit| commit.parent_id(0).ok());
        parent
            .is_some_and(|parent| self.diff(parent, Some(id)).is_ok_and(|diff| !diff.0.is_empty()))
    }

    /// The head that `tip` was built on and the commits since, oldest first, if all are ours.
    pub fn our_chain(&self, tip: Oid) -> Option<(Oid, Vec<Oid>)> {
        let mut commit = self.git.find_commit(tip).ok()?;
        let base = Oid::from_str(&trailer(&commit, BASE)?).ok()?;
        let mut chain = Vec::new();
        while commit.id() != base {
            if !is_sealed(&commit) {
                return None;
            }
            chain.insert(0, commit.id());
            commit = commit.parent(0).ok()?;
        }
        Some((base, chain))
    }

    /// The commits after `base` up to `tip`, if they are a chain of ours that was built on `base`.
    pub fn chain_on(&self, base: Oid, tip: Oid) -> Option<Vec<Oid>> {
        self.our_chain(tip).filter(|(own, _)| *own == base).map(|(_, chain)| chain)
    }

    pub fn have_same_trees(&self, a: &[Oid], b: &[Oid]) -> bool {
        let tree = |id: &Oid| self.git.find_commit(*id).map(|commit| commit.tree_id()).ok();
        a.iter().map(tree).eq(b.iter().map(tree))
    }

    fn commits_between(&self, base: Oid, tip: Oid) -> Vec<git2::Commit<'_>> {
        let walk = || -> Result<_> {
            let mut walk = self.git.revwalk()?;
            walk.push(tip)?;
            walk.hide(base)?;
            Ok(walk.take(LONGEST_WALK).flatten().flat_map(|id| self.git.find_commit(id)).collect())
        };
        walk().unwrap_or_default()
    }

    /// The findings that commits of ours between `base` and `tip` fixed.
    pub fn findings_fixed(&self, base: Oid, tip: Oid) -> BTreeSet<String> {
        self.commits_between(base, tip).iter().flat_map(findings_of).collect()
    }

    /// The findings whose fix a commit between `base` and `tip` says that it reverts.
    pub fn findings_reverted(&self, base: Oid, tip: Oid) -> BTreeSet<String> {
        let reverted = |commit: &git2::Commit| {
            let id = trailer(commit, "This reverts commit ")?;
            self.git.find_commit(Oid::from_str(id.get(..40)?).ok()?).ok()
        };
        let commits = self.commits_between(base, tip);
        commits.iter().filter_map(reverted).flat_map(|commit| findings_of(&commit)).collect()
    }
}

fn findings_of(commit: &git2::Commit) -> Vec<String> {
    let ids = trailer(commit, FINDINGS).unwrap_or_default();
    ids.split_whitespace().map(str::to_owned).collect()
}

/// Makes a folder a repository with one empty commit. Builds that date their pages by git fail outside one.
pub fn make_placeholder(folder: &Path) -> Result<()> {
    let git =
        Repository::init_opts(folder, git2::RepositoryInitOptions::new().external_template(false))?;
    let author = git2::Signature::new(NAME, EMAIL, &git2::Time::new(1_700_000_000, 0))?;
    let tree = git.find_tree(git.treebuilder(None)?.write()?)?;
    git.commit(Some("HEAD"), &author, &author, "A scratch copy", &tree, &[])?;
    Ok(())
}
