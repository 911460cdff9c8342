//! Installed packages, shared between the copies of one run.

use super::folder::Folder;
use super::tools::Packages;
use crate::model::{digest, fingerprint};
use crate::source::{Tree, file_name, join, read_inside};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const LOCKFILES: [&str; 6] = [
    "bun.lockb",
    "package-lock.json",
    "npm-shrinkwrap.json",
    "yarn.lock",
    "pnpm-lock.yaml",
    "bun.lock",
];

/// The top of each copy that has installed, by what it installed.
#[derive(Default)]
pub struct Installs(pub(super) Mutex<HashMap<String, PathBuf>>);

/// `None` where the command may do more than fill `node_modules`.
pub fn key(command: &str, tree: &Tree) -> Option<String> {
    let is_managers = |step: &str| {
        ["cd", "npm", "npx", "pnpm", "yarn", "bun", "corepack"]
            .contains(&step.split_whitespace().next().unwrap_or_default())
    };
    let deciding = tree.all_files().iter().filter(|file| {
        let name = file_name(file);
        LOCKFILES.contains(&name) || name == "package.json" || file.ends_with(".patch")
    });
    let contents = deciding.flat_map(|file| {
        [file.clone(), digest(&read_inside(tree.top(), file).unwrap_or_default())]
    });
    (Packages::of(&Folder::of(tree)).fills_only_node_modules()
        && command.split("&&").all(is_managers))
    .then(|| fingerprint(contents.chain([command.to_owned()])))
}

/// A line for the shell that copies every `node_modules` from one top to another; `None` where there is none.
/// Hard links are quick, but would let a build write to the original.
pub fn copy_command(tree: &Tree, from: &Path, to: &Path, links: bool) -> Option<String> {
    let manifests = tree.all_files().iter().filter_map(|file| file.strip_suffix("package.json"));
    let folders: BTreeSet<_> = manifests
        .map(|folder| join(folder.trim_end_matches('/'), "node_modules"))
        .filter(|folder| from.join(folder).is_dir() && !to.join(folder).exists())
        .collect();
    let quoted = |path: PathBuf| super::folder::quoted(&path.to_string_lossy());
    let flags = if links { "-RPpl" } else { "-RPp" };
    let copy = |folder: &String| {
        format!("cp {flags} {} {}", quoted(from.join(folder).join(".")), quoted(to.join(folder)))
    };
    (!folders.is_empty()).then(|| folders.iter().map(copy).collect::<Vec<_>>().join(" && "))
}
