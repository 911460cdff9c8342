//! The lone commit that holds a pull request's pictures.

use super::commits::{EMAIL, NAME};
use super::{Oid, Repo};
use crate::source::join;
use anyhow::Result;
use git2::build::TreeUpdateBuilder;
use git2::{FileMode, Signature, Time};
use std::collections::{BTreeMap, BTreeSet};

/// Earlier comments still show older pictures, so those stay until there are this many.
const MOST_FILES: usize = 400;
/// Vercel ignores `[skip ci]`, and reads this from the branch that is pushed.
const NO_DEPLOYMENT: &[u8] = b"{\"git\": {\"deploymentEnabled\": false}}\n";

fn message(tree: Oid) -> String {
    format!("Hold pictures for a pull request [skip ci]\n\nDesign-Loop-Assets: 1 {tree}\n")
}

impl Repo {
    /// Whether a commit is such a one, as we made it.
    pub fn is_assets(&self, id: Oid) -> bool {
        let commit = self.git.find_commit(id);
        commit.is_ok_and(|commit| commit.message_bytes() == message(commit.tree_id()).as_bytes())
    }

    /// `current` with the files that it lacks; the same id where it lacks none.
    pub fn assets_commit(
        &self,
        current: Option<Oid>,
        files: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Oid> {
        let held = current.map(|id| self.tree_of(id)).transpose()?;
        let mut tree =
            self.git.treebuilder(held.as_ref().filter(|held| held.len() <= MOST_FILES))?;
        for (name, bytes) in files {
            if tree.get(name)?.is_none() {
                tree.insert(name, self.git.blob(bytes)?, FileMode::Blob.into())?;
            }
        }
        let (tree, mut settings) = (self.git.find_tree(tree.write()?)?, TreeUpdateBuilder::new());
        for folder in BTreeSet::from(["", &self.prefix]) {
            let blob = self.git.blob(NO_DEPLOYMENT)?;
            settings.upsert(join(folder, "vercel.json"), blob, FileMode::Blob);
        }
        let tree = self.git.find_tree(settings.create_updated(&self.git, &tree)?)?;
        // A fixed date, so that equal pictures give an equal commit.
        let author = Signature::new(NAME, EMAIL, &Time::new(1_700_000_000, 0))?;
        Ok(self.git.commit(None, &author, &author, &message(tree.id()), &tree, &[])?)
    }
}
