//! The project that a local command works on.

use super::arguments::Common;
use crate::config::{self, Config};
use crate::git::{Checkout, Oid, Repo};
use crate::loops::newness::Base;
use crate::model::Commit;
use crate::model::text::{count, some_of};
use crate::source::Tree;
use crate::system::files;
use crate::system::store::Store;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Project {
    pub folder: PathBuf,
    pub repo: Option<Repo>,
    /// Why there is none, where git is in use but of a kind that libgit2 cannot open.
    pub git_trouble: Option<String>,
    pub working_tree: Tree,
    pub config: Config,
    /// Relative to the folder, where it lies inside.
    pub config_file: Option<String>,
}

impl Project {
    pub fn open(arguments: &Common) -> Result<Self> {
        let (options, mut project) =
            (&arguments.options, Self::at(&arguments.dir, arguments.options.config.as_deref())?);
        if !options.pages.is_empty() {
            project.config.site.pages.clone_from(&options.pages);
        }
        if !options.viewports.is_empty() {
            project.config.site.viewports.clone_from(&options.viewports);
        }
        project.config.site.states = options.states.unwrap_or(project.config.site.states);
        Ok(project)
    }

    /// For the picture of a step that fails. No folder is made for a project that has no steps.
    pub fn evidence_folder(&self, options: &super::arguments::Options) -> Option<PathBuf> {
        let own = || files::state_folder(&self.folder).ok();
        self.config.has_steps().then(|| options.out.clone().or_else(own)).flatten()
    }

    pub fn cache(&self, options: &super::arguments::Options) -> Option<Store> {
        let is_committed = self.working_tree.files().any(Store::may_hold);
        if is_committed && !options.no_cache {
            tracing::warn!(
                "The cache is not used, as git tracks files in it; run `git rm -r --cached .design-loop`"
            );
        }
        Store::open(&self.folder, None).filter(|_| !options.no_cache && !is_committed)
    }

    pub fn at(dir: &std::path::Path, config: Option<&std::path::Path>) -> Result<Self> {
        let shown = dir.display();
        let folder =
            dir.canonicalize().with_context(|| format!("cannot open the folder {shown}"))?;
        ensure!(
            folder.is_dir(),
            "{shown} is a file; name its folder, and choose the page with --page"
        );
        let found =
            || config::FILE_NAMES.iter().map(|name| dir.join(name)).find(|path| path.exists());
        let path = config.map(PathBuf::from).or_else(found);
        let config = match &path {
            Some(path) => {
                let name = path.display().to_string();
                let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
                Config::parse(name.trim_start_matches("./"), &bytes)?
            }
            None => Config::default(),
        };
        let (repo, git_trouble) = match Repo::around(&folder) {
            Ok(repo) => (repo, None),
            Err(error) => (None, Some(error.to_string())),
        };
        let inside = |path: PathBuf| {
            Some(path.canonicalize().ok()?.strip_prefix(&folder).ok()?.to_str()?.to_owned())
        };
        let working_tree = match &repo {
            Some(repo) => repo.working_tree()?,
            None if git_trouble.is_some() => Tree::of_repository(&folder)?,
            None => Tree::new(&folder, "", Tree::list(&folder)?, None),
        };
        let config_file = path.and_then(inside);
        Ok(Self { folder, repo, git_trouble, working_tree, config, config_file })
    }

    /// Writes the commits' files to the working tree: all of them, or none if one has changed since it was read.
    pub fn apply(&self, commits: &[Commit]) -> Result<String> {
        let tree = &self.working_tree;
        let latest: BTreeMap<_, _> = commits.iter().flat_map(|own| &own.files).collect();
        for file in latest.keys() {
            ensure!(
                tree.read_from_disk(file) == tree.read_original(file),
                "{file} changed during the run, so nothing was written; run again"
            );
        }
        for (file, bytes) in &latest {
            files::write_atomically(&self.folder.join(file), bytes)?;
        }
        let names = Vec::from_iter(latest.into_keys());
        let number = count(names.len(), "file");
        Ok(format!("The fixes were written to {number}: {}.", some_of(&names, 10)))
    }

    pub fn repo_for(&self, purpose: &str) -> Result<&Repo> {
        let outside = || match &self.git_trouble {
            Some(trouble) => format!("{trouble}. Or else {purpose}"),
            None => format!("{} is not in a git repository; {purpose}", self.folder.display()),
        };
        self.repo.as_ref().with_context(outside)
    }

    pub fn fork_point(&self, base: Option<&str>) -> Result<Option<Oid>> {
        let find = |name: &str| self.repo_for("leave out --base")?.fork_point(name);
        base.map(find).transpose()
    }

    /// The base, compared with the commit `head` or else with the working tree.
    pub fn base(
        &self,
        name: Option<&str>,
        arguments: &super::arguments::Options,
        head: Option<Oid>,
    ) -> Result<Option<(Base, Checkout)>> {
        let (Some(repo), Some(commit)) = (&self.repo, self.fork_point(name)?) else {
            return Ok(None);
        };
        let checkout = repo.checkout(commit, Some(self.working_tree.clone()))?;
        Ok(Some((self.base_at((commit, &checkout), arguments, head)?, checkout)))
    }

    pub fn base_at(
        &self,
        (commit, checkout): (Oid, &Checkout),
        arguments: &super::arguments::Options,
        head: Option<Oid>,
    ) -> Result<Base> {
        let repo = self.repo_for("leave out --base")?;
        let mut config = self.config.clone();
        let read = |file: &str| Config::parse(file, &repo.file_at(commit, file)?).ok();
        if let Some(own) = self.config_file.as_deref().and_then(read) {
            config.site = own.site;
        }
        if !arguments.pages.is_empty() {
            config.site.pages.clone_from(&arguments.pages);
        }
        Ok(Base {
            tree: checkout.tree.beside(&self.working_tree),
            diff: repo.diff(commit, head)?,
            config,
        })
    }
}
