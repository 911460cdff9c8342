//! git, through libgit2. Nothing here touches a working tree, an index or a checked-out branch.

mod assets;
mod borrowed;
mod branch;
mod checkout;
mod commits;
mod diff;
mod lfs;
mod remote;

pub use borrowed::addresses as submodule_addresses;
pub use branch::{Landing, deciding_branches, is_valid_branch};
pub use checkout::Checkout;
pub use commits::{TASK, make_placeholder};
pub use git2::Oid;
pub use remote::Remote;

use crate::source::{Tree, join};
use anyhow::{Context, Result, anyhow};
use git2::Repository;
use std::collections::BTreeSet;
use std::path::Path;

/// A repository, seen from the project's folder inside it.
pub struct Repo {
    git: Repository,
    /// Relative to the repository's top; empty at the top.
    prefix: String,
}

/// Call once, before other threads use git.
pub fn configure() -> Result<()> {
    const SILENCE_LIMIT_MS: i32 = 120_000;
    // SAFETY: no other thread is using libgit2 yet.
    unsafe {
        // In a container the checkout is another user's. libgit2 runs no hooks and no filter
        // commands, which are what this check guards against in git itself.
        git2::opts::set_verify_owner_validation(false)?;
        git2::opts::set_server_connect_timeout_in_milliseconds(SILENCE_LIMIT_MS)?;
        git2::opts::set_server_timeout_in_milliseconds(SILENCE_LIMIT_MS)?;
    }
    Ok(())
}

impl Repo {
    /// `None` outside git. `project` is a canonical path.
    pub fn around(project: &Path) -> Result<Option<Self>> {
        let git = match Repository::discover(project) {
            Ok(git) => git,
            Err(error) if error.code() == git2::ErrorCode::NotFound => return Ok(None),
            Err(error) => {
                let said = error.message();
                let remedy = if said.contains("refstorage") {
                    "; `git refs migrate --ref-format=files` converts it from reftable"
                } else if said.contains("sha256") {
                    "; design-loop reads SHA-1 repositories only"
                } else {
                    ""
                };
                return Err(anyhow!("cannot open the git repository ({said}){remedy}"));
            }
        };
        let top = git.workdir().and_then(|top| top.canonicalize().ok());
        let prefix = top.and_then(|top| Some(project.strip_prefix(top).ok()?.to_str()?.to_owned()));
        Ok(prefix.map(|prefix| Self { git, prefix }))
    }

    /// An empty repository with no working tree, to fetch into.
    pub fn bare(folder: &Path, prefix: &str) -> Result<Self> {
        Ok(Self { git: Repository::init_bare(folder)?, prefix: prefix.to_owned() })
    }

    pub fn git_folder(&self) -> &Path {
        self.git.commondir()
    }

    pub fn working_tree(&self) -> Result<Tree> {
        let top =
            self.git.workdir().context("the repository has no working tree")?.canonicalize()?;
        let project = top.join(&self.prefix);
        let mut own = Tree::list_in_repository(&project)?;
        if own.is_empty() {
            // The user has named a folder that git ignores.
            own = Tree::list(&project)?;
        }
        let index = self.git.index().into_iter();
        let tracked =
            index.flat_map(|index| index.iter().map(|entry| entry.path).collect::<Vec<_>>());
        let tracked = tracked.filter_map(|path| String::from_utf8(path).ok());
        // The index still lists what was deleted or moved without git.
        let tracked = tracked.filter(|path| top.join(path).symlink_metadata().is_ok());
        let files = own.iter().map(|file| join(&self.prefix, file)).chain(tracked);
        let mut files: BTreeSet<_> = files.collect();
        let submodules = self.git.submodules().unwrap_or_default();
        let paths = submodules.iter().filter_map(|submodule| submodule.path().to_str());
        let borrowed: BTreeSet<_> = paths.map(str::to_owned).collect();
        for folder in &borrowed {
            files.extend(Tree::list(&top.join(folder))?.iter().map(|file| join(folder, file)));
        }
        Ok(Tree::borrowing(&top, &self.prefix, files, None, borrowed))
    }

    pub fn head(&self) -> Result<Oid> {
        let commit = self.git.head().and_then(|head| head.peel_to_commit());
        let none = |_| anyhow!("the repository has no commit yet; commit first, or use --apply");
        commit.map(|commit| commit.id()).map_err(none)
    }

    /// The commit that a name stands for.
    pub fn resolve(&self, name: &str) -> Option<Oid> {
        Some(self.git.revparse_single(name).ok()?.peel_to_commit().ok()?.id())
    }

    pub fn merge_base(&self, a: Oid, b: Oid) -> Option<Oid> {
        self.git.merge_base(a, b).ok()
    }

    /// A commit counts as its own ancestor.
    pub fn is_ancestor(&self, commit: Oid, of: Oid) -> bool {
        self.merge_base(commit, of) == Some(commit)
    }

    fn tree_of(&self, commit: Oid) -> Result<git2::Tree<'_>> {
        Ok(self.git.find_commit(commit)?.tree()?)
    }

    pub fn user_name(&self) -> Option<String> {
        self.git.config().ok()?.get_string("user.name").ok()
    }

    /// Where HEAD left `name`.
    pub fn fork_point(&self, name: &str) -> Result<Oid> {
        let remedy = match self.git.is_shallow() {
            true => {
                "this clone is shallow: run `git fetch --unshallow` and fetch that branch (in \
                 actions/checkout, set `fetch-depth: 0`)"
            }
            false => "check the name, or fetch it first",
        };
        let unknown = || format!("--base {name} is not in this repository; {remedy}");
        let base = self.resolve(name).with_context(unknown)?;
        let shared = self.merge_base(self.head()?, base);
        shared.with_context(|| format!("HEAD and {name} have no commit in common; {remedy}"))
    }

    /// A file of the project as a commit has it.
    pub fn file_at(&self, commit: Oid, path: &str) -> Option<Vec<u8>> {
        self.file_from_top(commit, &join(&self.prefix, path))
    }

    pub fn file_from_top(&self, commit: Oid, path: &str) -> Option<Vec<u8>> {
        let entry = self.tree_of(commit).ok()?.get_path(Path::new(path)).ok()?;
        Some(self.git.find_blob(entry.id()).ok()?.content().to_vec())
    }

    pub fn ignores(&self, folder: &str) -> bool {
        self.git.is_path_ignored(join(&join(&self.prefix, folder), "index.html")).unwrap_or(false)
    }

    pub fn has_uncommitted_changes(&self) -> bool {
        let mut options = git2::StatusOptions::new();
        options.include_untracked(true).exclude_submodules(true);
        if !self.prefix.is_empty() {
            options.pathspec(&self.prefix);
        }
        self.git.statuses(Some(&mut options)).is_ok_and(|all| !all.is_empty())
    }
}
