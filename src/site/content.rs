//! The files of a site as it is served, and the source that each came from.

use crate::config::Site;
use crate::source::{Templates, Tree, file_name, join, read_inside, within};
use percent_encoding::percent_decode_str;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Content {
    tree: Tree,
    /// The top of the copy in which the site was built.
    built: Option<PathBuf>,
    pub templates: Arc<Templates>,
    root: String,
    /// The path under which the site is served, with a slash at each end.
    base: String,
    spa: bool,
    generated: bool,
    storybook: Option<String>,
}

pub struct File {
    /// Relative to the served root.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

pub enum Answer {
    File(File),
    /// A folder that was asked for without its closing slash.
    Folder,
    Missing,
}

impl Content {
    /// What answers a single-page app's unknown routes. Builds that prerender their front page write one of the first two.
    pub const SHELLS: [&str; 3] = ["__spa-fallback.html", "index.csr.html", "index.html"];

    /// Where a Storybook is served that stands beside a site.
    pub const STORYBOOK: &str = "_storybook/";

    pub fn new(
        tree: &Tree,
        built: Option<PathBuf>,
        templates: Arc<Templates>,
        site: &Site,
    ) -> Self {
        let inner = join(&site.root, site.published);
        let has_inner =
            built.as_ref().is_some_and(|top| top.join(tree.prefix()).join(&inner).is_dir());
        Self {
            templates,
            base: site.base.clone(),
            tree: tree.clone(),
            built,
            root: if has_inner { inner } else { site.root.clone() },
            spa: site.spa,
            storybook: site.storybook.clone(),
            generated: site.generates_root(),
        }
    }

    /// The project's files as they are.
    pub(super) fn unbuilt(tree: &Tree, site: &Site) -> Self {
        Self::new(tree, None, Arc::default(), site)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Whether a build writes this file of the project.
    fn generates(&self, file: &str) -> bool {
        self.generated && within(&self.root, file).is_some()
    }

    /// Relative to the served root.
    pub fn files(&self) -> Vec<String> {
        let own = || self.tree.files().filter_map(|file| within(&self.root, file));
        let folder = match &self.built {
            Some(top) => top.join(self.tree.prefix()).join(&self.root),
            // The root may be a folder that git ignores, built by an earlier step.
            None if own().next().is_none() && !self.root.is_empty() => {
                self.tree.folder_on_disk(&self.root)
            }
            None => return own().map(str::to_owned).collect(),
        };
        Tree::list(&folder).into_iter().flatten().collect()
    }

    pub fn is_built(&self) -> bool {
        self.built.is_some()
    }

    /// The path on the site of one of [`Self::files`].
    pub fn address_of(&self, file: &str) -> String {
        format!("{}{file}", self.base)
    }

    fn in_project(&self, path: &str) -> String {
        match self.storybook.as_ref().zip(path.strip_prefix(Self::STORYBOOK)) {
            Some((folder, rest)) => join(folder, rest),
            None => join(&self.root, path),
        }
    }

    pub fn read(&self, path: &str) -> Option<File> {
        let in_project = self.in_project(path);
        let bytes = match &self.built {
            Some(top) => read_inside(top, &join(self.tree.prefix(), &in_project))
                .map(|bytes| self.templates.unstamped(bytes)),
            None => self.tree.read(&in_project),
        };
        Some(File { path: path.to_owned(), bytes: bytes? })
    }

    /// Answers a URL's path as static hosts do.
    pub fn answer(&self, url_path: &str) -> Answer {
        let decoded = percent_decode_str(url_path).decode_utf8_lossy();
        let rest = decoded.strip_prefix(self.base.trim_end_matches('/'));
        let Some(decoded) = rest.filter(|rest| rest.is_empty() || rest.starts_with('/')) else {
            return Answer::Missing;
        };
        let parts: Vec<_> = decoded.split('/').filter(|p| !p.is_empty()).collect();
        // Dotfiles hold secrets more often than pages.
        let is_private = |part: &&str| part.starts_with('.') && *part != ".well-known";
        let in_packages = parts.first() == Some(&"node_modules") && !parts.contains(&"..");
        if parts.iter().any(is_private) && !in_packages {
            return Answer::Missing;
        }
        let path = parts.join("/");
        let index = || self.read(&join(&path, "index.html"));
        let found = match decoded.ends_with('/') {
            true => index(),
            false => self.read(&path).or_else(|| self.read(&format!("{path}.html"))),
        };
        let is_route = !parts.last().is_some_and(|name| name.contains('.'));
        let shell = || Self::SHELLS.iter().find_map(|shell| self.read(shell));
        match found {
            Some(file) => Answer::File(file),
            None if index().is_some() => Answer::Folder,
            None if self.spa && is_route => shell().map_or(Answer::Missing, Answer::File),
            None => Answer::Missing,
        }
    }

    /// The project's file that holds exactly these bytes, if it is certain which.
    pub fn source_of(&self, file: &File) -> Option<String> {
        let is_same = |path: &str| self.tree.read(path).is_some_and(|b| b == file.bytes);
        let served = self.in_project(&file.path);
        if !self.generated && is_same(&served) {
            return Some(served);
        }
        // A build that copies a file leaves its name and bytes as they were.
        let created = self.tree.edited().keys().map(String::as_str);
        let twins: BTreeSet<_> = (self.tree.files().chain(created))
            .filter(|path| file_name(path) == file_name(&file.path))
            .filter(|path| !self.generates(path) && is_same(path))
            .collect();
        twins.first().filter(|_| twins.len() == 1).map(|only| only.to_string())
    }
}
