//! Writes a commit's files to a scratch folder, byte for byte.

use super::lfs::Pointer;
use super::{Oid, Repo};
use crate::source::{Tree, join};
use crate::system::scratch::Scratch;
use anyhow::{Context, Result, ensure};
use git2::{FileMode, Repository};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

const DEEPEST_FOLDER: usize = 100;

pub struct Checkout {
    pub tree: Tree,
    /// Sentences about the submodules and LFS files that could not be had.
    pub notes: Vec<String>,
    _scratch: Scratch,
}

/// A commit's files on disk, with what the repository only points at still to come.
pub struct Unpacked {
    pub(super) top: PathBuf,
    prefix: String,
    files: BTreeSet<String>,
    pub(super) submodules: Vec<(String, Oid)>,
    pub(super) pointers: Vec<Pointer>,
    borrowed: BTreeSet<String>,
    pub(super) notes: Vec<String>,
    scratch: Scratch,
}

impl Repo {
    /// No line ends are converted, so an edit's offsets hold for the blob that it is made to.
    pub fn unpack(&self, commit: Oid) -> Result<Unpacked> {
        let scratch = Scratch::new()?;
        let mut unpacked = Unpacked {
            top: scratch.folder("tree")?,
            prefix: self.prefix.clone(),
            files: BTreeSet::new(),
            submodules: Vec::new(),
            pointers: Vec::new(),
            borrowed: BTreeSet::new(),
            notes: Vec::new(),
            scratch,
        };
        unpacked
            .write(&self.git, commit, "")
            .with_context(|| format!("cannot check out {commit:.7} in the scratch folder"))?;
        Ok(unpacked)
    }

    /// With the submodules and LFS files that this clone has.
    pub fn checkout(&self, commit: Oid, lender: Option<Tree>) -> Result<Checkout> {
        let mut unpacked = self.unpack(commit)?;
        unpacked.complete_from(&self.git);
        Ok(unpacked.finish(lender))
    }
}

impl Unpacked {
    pub fn finish(self, lender: Option<Tree>) -> Checkout {
        let tree = Tree::borrowing(&self.top, &self.prefix, self.files, lender, self.borrowed);
        Checkout { tree, notes: self.notes, _scratch: self.scratch }
    }

    pub(super) fn write(&mut self, git: &Repository, commit: Oid, folder: &str) -> Result<()> {
        self.write_tree(git, &git.find_commit(commit)?.tree()?, folder)
    }

    fn write_tree(&mut self, git: &Repository, tree: &git2::Tree, folder: &str) -> Result<()> {
        let depth = folder.split('/').count();
        ensure!(depth <= DEEPEST_FOLDER, "folders nest more than {DEEPEST_FOLDER} deep");
        for entry in tree {
            // A crafted commit can hold names that git itself would never write.
            let is_plain = |name: &&str| {
                !["", ".", ".."].contains(name)
                    && !name.contains('/')
                    && !name.eq_ignore_ascii_case(".git")
            };
            let Some(name) = entry.name().ok().filter(is_plain) else { continue };
            let path = join(folder, name);
            let target = self.top.join(&path);
            // A twin name could turn an earlier link into a way out of the folder.
            if target.symlink_metadata().is_ok() {
                continue;
            }
            let mode = entry.filemode();
            if mode == i32::from(FileMode::Tree) {
                fs::create_dir(&target)?;
                self.write_tree(git, &git.find_tree(entry.id())?, &path)?;
            } else if mode == i32::from(FileMode::Commit) {
                fs::create_dir(&target)?;
                self.borrowed.insert(path.clone());
                self.submodules.push((path, entry.id()));
            } else {
                let blob = git.find_blob(entry.id())?;
                if mode == i32::from(FileMode::Link) {
                    if leaves_tree(folder, blob.content()) {
                        self.borrowed.insert(path);
                        continue;
                    }
                    std::os::unix::fs::symlink(OsStr::from_bytes(blob.content()), &target)?;
                } else {
                    let permissions = if mode & 0o100 == 0 { 0o644 } else { 0o755 };
                    let mut options = fs::File::options();
                    options.write(true).create_new(true).mode(permissions);
                    options.open(&target)?.write_all(blob.content())?;
                    if let Some(pointer) = Pointer::read(&path, blob.content()) {
                        self.borrowed.insert(path.clone());
                        self.pointers.push(pointer);
                    }
                }
                self.files.insert(path);
            }
        }
        Ok(())
    }
}

/// Whether a link in `folder` points out of the repository. Readers check again where links lead.
fn leaves_tree(folder: &str, target: &[u8]) -> bool {
    let mut depth = folder.split('/').filter(|part| !part.is_empty()).count() as i64;
    let mut steps = target.split(|&byte| byte == b'/');
    target.starts_with(b"/")
        || steps.any(|step| {
            depth += match step {
                b".." => -1,
                b"." | b"" => 0,
                _ => 1,
            };
            depth < 0
        })
}
