//! A project's files: a folder that is only ever read, and edits that lie over it in memory.

use super::{join, seals, within};
use crate::model::{Patch, digest, fingerprint};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

const MOST_FILES: usize = 500_000;
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Tree {
    origin: Arc<Origin>,
    edited: BTreeMap<String, Arc<[u8]>>,
}

#[derive(Debug)]
struct Origin {
    /// The repository, or the project itself outside git.
    top: PathBuf,
    /// The project's folder, relative to `top`.
    prefix: String,
    /// Relative to `top`; what git ignores is left out.
    files: BTreeSet<String>,
    /// The working tree, which lends ignored files such as `node_modules` to a checked-out commit.
    lender: Option<Tree>,
    /// Files and folders that are not in the repository itself: submodules and LFS files.
    borrowed: BTreeSet<String>,
    /// Templates and styles as first read, so that a run sees one version while the user goes on typing.
    first_read: Mutex<HashMap<String, Arc<[u8]>>>,
    /// The base branch's versions of the scripts that judge a pull request.
    overlaid: Mutex<BTreeMap<String, Arc<[u8]>>>,
    /// The files that hold hashes, which may be those of others.
    sealing: OnceLock<Vec<String>>,
    digests: OnceLock<BTreeMap<String, String>>,
}

impl Tree {
    pub fn new(top: &Path, prefix: &str, files: BTreeSet<String>, lender: Option<Tree>) -> Self {
        Self::borrowing(top, prefix, files, lender, BTreeSet::new())
    }

    pub fn borrowing(
        top: &Path,
        prefix: &str,
        files: BTreeSet<String>,
        lender: Option<Tree>,
        borrowed: BTreeSet<String>,
    ) -> Self {
        let origin = Origin {
            borrowed,
            top: top.to_owned(),
            prefix: prefix.to_owned(),
            files,
            lender,
            first_read: Mutex::default(),
            overlaid: Mutex::default(),
            sealing: OnceLock::new(),
            digests: OnceLock::new(),
        };
        Self { origin: Arc::new(origin), edited: BTreeMap::new() }
    }

    /// A project in a repository that cannot be opened, as its ignore files have it.
    pub fn of_repository(project: &Path) -> Result<Self> {
        let top =
            project.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(project);
        let prefix = project.strip_prefix(top)?.to_string_lossy();
        Ok(Self::new(top, &prefix, Self::list_in_repository(top)?, None))
    }

    /// The files in a folder, less those that its ignore files name.
    pub fn list(top: &Path) -> Result<BTreeSet<String>> {
        Self::walk(top, false)
    }

    /// As [`Self::list`], heeding too the ignore files of the repository around the folder.
    pub fn list_in_repository(top: &Path) -> Result<BTreeSet<String>> {
        Self::walk(top, true)
    }

    fn walk(top: &Path, in_repository: bool) -> Result<BTreeSet<String>> {
        let mut walker = ignore::WalkBuilder::new(top);
        walker.hidden(false).parents(in_repository).require_git(in_repository);
        let skipped = [".git", ".design-loop", "node_modules"];
        walker.filter_entry(move |entry| !skipped.iter().any(|name| entry.file_name() == *name));
        let mut files = BTreeSet::new();
        for entry in walker.build().flatten() {
            let is_file = entry.file_type().is_some_and(|t| t.is_file() || t.is_symlink());
            if let (true, Some(path)) = (is_file, entry.path().strip_prefix(top)?.to_str()) {
                files.insert(path.to_owned());
            }
            ensure!(
                files.len() <= MOST_FILES,
                "{} holds more than {MOST_FILES} files; name the site's own folder",
                top.display()
            );
        }
        Ok(files)
    }

    pub fn top(&self) -> &Path {
        &self.origin.top
    }

    pub fn prefix(&self) -> &str {
        &self.origin.prefix
    }

    /// Every file of the repository, relative to its top.
    pub fn all_files(&self) -> &BTreeSet<String> {
        &self.origin.files
    }

    /// The project's files before any edit, relative to its folder.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let files = self.origin.files.iter();
        files.filter_map(|path| within(self.prefix(), path))
    }

    pub fn has(&self, path: &str) -> bool {
        self.edited.contains_key(path) || self.origin.files.contains(&join(self.prefix(), path))
    }

    pub fn edited(&self) -> &BTreeMap<String, Arc<[u8]>> {
        &self.edited
    }

    pub fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        let edited = self.edited.get(path).cloned();
        edited.or_else(|| self.read_original(path))
    }

    pub fn read_original(&self, path: &str) -> Option<Arc<[u8]>> {
        let mut first_read = self.origin.first_read.lock().expect("no reader panics");
        if let Some(bytes) = first_read.get(path) {
            return Some(bytes.clone());
        }
        let borrowed = || {
            let lender = self.origin.lender.as_ref().filter(|l| !l.has(path))?;
            lender.read_original(path)
        };
        let bytes = self.read_from_disk(path).or_else(borrowed)?;
        if super::Dialect::of(path).is_some() {
            first_read.insert(path.to_owned(), bytes.clone());
        }
        Some(bytes)
    }

    pub fn read_from_disk(&self, path: &str) -> Option<Arc<[u8]>> {
        read_inside(self.top(), &join(self.prefix(), path))
    }

    /// Where a folder of the project is to be found, here or with the lender.
    pub fn folder_on_disk(&self, folder: &str) -> PathBuf {
        let own = self.top().join(self.prefix()).join(folder);
        match &self.origin.lender {
            Some(lender) if !own.is_dir() => lender.folder_on_disk(folder),
            _ => own,
        }
    }

    /// Whether the path, or a folder on the way to it, is a symbolic link.
    pub fn is_linked(&self, path: &str) -> bool {
        let full = PathBuf::from(join(self.prefix(), path));
        let mut steps = full.ancestors().filter(|p| !p.as_os_str().is_empty());
        steps.any(|step| self.top().join(step).is_symlink())
    }

    /// Whether the file lies in a submodule or in LFS, where no commit of ours could change it.
    pub fn is_borrowed(&self, path: &str) -> bool {
        let full = join(self.prefix(), path);
        self.origin.borrowed.contains(&full)
            || full.match_indices('/').any(|(at, _)| self.origin.borrowed.contains(&full[..at]))
    }

    /// The working tree's top, which has what git ignores.
    pub fn top_with_ignored(&self) -> &Path {
        self.origin.lender.as_ref().map_or(self.top(), Self::top)
    }

    /// Also brings up to date each integrity hash, and each of a policy, that the patch outdates.
    pub fn patched(&self, patch: &Patch) -> Result<Self> {
        let (mut tree, mut outdated) = (self.clone(), Vec::new());
        for file in patch.files() {
            let original = self.read(&file).unwrap_or_default();
            let patched = patch.apply_to(&file, &original);
            let bytes =
                patched.with_context(|| format!("the edits to {file} do not fit it"))?.bytes;
            if super::Dialect::of(&file).is_some() && !self.sealing().is_empty() {
                outdated.extend(seals::outdated(&original, &bytes));
            }
            tree.write(file, bytes);
        }
        for file in if outdated.is_empty() { &[] } else { self.sealing() } {
            if let Some(renewed) =
                tree.read(file).and_then(|bytes| seals::renewed(&bytes, &outdated))
            {
                tree.write(file.clone(), renewed);
            }
        }
        Ok(tree)
    }

    /// As [`Self::read_original`], and from now on the same, so that a later change on disk can be told.
    pub fn pin(&self, file: &str) -> Option<Arc<[u8]>> {
        let bytes = self.read_original(file)?;
        self.origin
            .first_read
            .lock()
            .expect("no reader panics")
            .insert(file.to_owned(), bytes.clone());
        Some(bytes)
    }

    /// The same commit, beside the working tree as it is now.
    pub fn beside(&self, lender: &Tree) -> Self {
        let Origin { top, prefix, files, borrowed, .. } = &*self.origin;
        Self::borrowing(top, prefix, files.clone(), Some(lender.clone()), borrowed.clone())
    }

    fn write(&mut self, file: String, bytes: Vec<u8>) {
        match self.pin(&file).as_deref() == Some(&bytes) {
            true => self.edited.remove(&file),
            false => self.edited.insert(file, bytes.into()),
        };
    }

    fn sealing(&self) -> &[String] {
        let holds = |file: &&str| {
            seals::may_hold(file)
                && self.read_from_disk(file).is_some_and(|own| seals::holds_any(&own))
        };
        self.origin.sealing.get_or_init(|| self.files().filter(holds).map(str::to_owned).collect())
    }

    /// Has commands see other contents for a file, which no commit will hold.
    pub fn overlay(&self, file: &str, bytes: Arc<[u8]>) {
        self.origin.overlaid.lock().expect("no reader panics").insert(file.to_owned(), bytes);
    }

    pub fn overlaid(&self) -> BTreeMap<String, Arc<[u8]>> {
        self.origin.overlaid.lock().expect("no reader panics").clone()
    }

    /// The files that differ from an earlier tree of the same origin, with their contents then and now.
    pub fn changes_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = (&'a str, Arc<[u8]>, Arc<[u8]>)> {
        let files: BTreeSet<_> = self.edited.keys().chain(earlier.edited.keys()).collect();
        let read = |tree: &Self, file: &str| tree.read(file).unwrap_or_default();
        let versions = files
            .into_iter()
            .map(move |file| (file.as_str(), read(earlier, file), read(self, file)));
        versions.filter(|(_, then, now)| then != now)
    }

    /// `None` where that would not be text.
    pub fn patch_since(&self, earlier: &Self) -> Option<Patch> {
        let patches =
            self.changes_since(earlier).map(|(file, then, now)| Patch::between(file, &then, &now));
        Some(Patch::join(&patches.collect::<Option<Vec<_>>>()?))
    }

    /// Lines added and lines removed.
    pub fn lines_since(&self, earlier: &Self) -> (usize, usize) {
        self.changes_since(earlier).fold((0, 0), |(plus, minus), (_, then, now)| {
            let (added, removed) = crate::model::changed_lines(&then, &now);
            (plus + added.len(), minus + removed.len())
        })
    }

    /// As a unified diff.
    pub fn diff_since(&self, earlier: &Self) -> String {
        let diff = |(file, then, now): (&str, Arc<[u8]>, Arc<[u8]>)| {
            let (then, now) = (String::from_utf8_lossy(&then), String::from_utf8_lossy(&now));
            let lines = similar::TextDiff::from_lines(&*then, &*now);
            lines.unified_diff().header(file, file).to_string()
        };
        self.changes_since(earlier).map(diff).collect()
    }

    /// Writes the whole repository, with the edits, to a folder.
    pub fn copy_to(&self, top: &Path) -> Result<()> {
        for file in self.all_files() {
            copy(&self.top().join(file), &top.join(file))
                .with_context(|| format!("cannot copy {file} to the scratch folder"))?;
        }
        for (file, bytes) in
            self.overlaid().iter().chain(&self.edited).filter(|(file, _)| !self.is_linked(file))
        {
            crate::system::files::write_atomically(&top.join(self.prefix()).join(file), bytes)?;
        }
        Ok(())
    }

    /// Equal for trees of one origin with equal contents.
    pub fn state_hash(&self) -> String {
        let files = self.edited.iter();
        fingerprint(files.flat_map(|(path, bytes)| [path.clone(), digest(bytes)]))
    }

    /// Of every file of the repository before any edit, by its path from the top.
    pub fn digests(&self) -> &BTreeMap<String, String> {
        let of = |path: &String| {
            let link = std::fs::read_link(self.top().join(path)).ok();
            let bytes = read_inside(self.top(), path).unwrap_or_default();
            (path.clone(), format!("{link:?} {}", digest(&bytes)))
        };
        self.origin.digests.get_or_init(|| self.all_files().iter().map(of).collect())
    }

    /// Names the project's contents before any edit. Reads every file.
    pub fn content_hash(&self) -> String {
        let contents = |path: &str| digest(&self.read_from_disk(path).unwrap_or_default());
        fingerprint(self.files().flat_map(|path| [path.to_owned(), contents(path)]))
    }
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(to.parent().unwrap_or(to))?;
    match std::fs::read_link(from) {
        Ok(target) => std::os::unix::fs::symlink(target, to),
        Err(_) if from.is_file() => std::fs::copy(from, to).map(drop),
        // Tracked, but deleted from the working tree.
        Err(_) => Ok(()),
    }
}

/// Reads a regular file, unless a link or `..` leads out of `top` (a canonical path) or into `.git`.
pub fn read_inside(top: &Path, path: &str) -> Option<Arc<[u8]>> {
    let real = top.join(path).canonicalize().ok()?;
    let in_git = real.strip_prefix(top).ok()?.iter().any(|part| part == ".git");
    let about = real.metadata().ok()?;
    let readable = !in_git && about.is_file() && about.len() <= LARGEST_FILE;
    readable.then(|| std::fs::read(real).ok().map(Arc::from))?
}
