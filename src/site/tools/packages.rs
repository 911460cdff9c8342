//! The package manager that a project uses, and its commands.

use super::versions::{oldest_major, satisfies};
use crate::site::folder::{Folder, quoted};
use nodejs_semver::{Range, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manager {
    Npm,
    Pnpm,
    YarnClassic,
    /// From version 2, with Plug'n'Play or without.
    Yarn,
    Bun,
}

/// Where a project has several, the stray one is most often npm's.
const LOCKFILES: [(&str, &str); 6] = [
    ("pnpm-lock.yaml", "pnpm"),
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
    ("package-lock.json", "npm"),
    ("npm-shrinkwrap.json", "npm"),
    ("yarn.lock", "yarn"),
];

#[derive(Debug)]
pub struct Packages {
    manager: Manager,
    /// A version or a range.
    stated: Option<String>,
    /// The first number in the lockfile, which is its format's; `None` where there is no lockfile.
    lock_format: Option<u32>,
    /// How many folders above the project its workspace lies.
    depth: usize,
}

/// The manager that a package.json names, and its version.
fn named(folder: &Folder) -> Option<(String, Option<String>)> {
    let pinned = folder.manifest["packageManager"].as_str().and_then(|text| text.split_once('@'));
    let engine = &folder.manifest["devEngines"]["packageManager"];
    let engine = engine.get(0).unwrap_or(engine);
    let (name, version) = pinned
        .map(|(name, version)| (name, Some(version)))
        .or(engine["name"].as_str().map(|name| (name, engine["version"].as_str())))?;
    let version = version.and_then(|version| version.split('+').next());
    Some((name.to_owned(), version.map(str::to_owned)))
}

impl Packages {
    pub fn of(project: &Folder) -> Self {
        let is_locked = |folder: &Folder| LOCKFILES.iter().any(|(file, _)| folder.has(file));
        let is_workspace = |folder: &Folder| {
            !folder.manifest["workspaces"].is_null() || folder.has("pnpm-workspace.yaml")
        };
        let is_home = |(depth, folder): &(usize, Folder)| match depth {
            0 => is_locked(folder),
            _ => is_workspace(folder) || (project.manifest.is_null() && is_locked(folder)),
        };
        let (depth, home) =
            project.upwards().enumerate().find(is_home).unwrap_or((0, project.inner("")));
        let (name, stated) = named(&home).or_else(|| named(project)).unzip();
        let lock = LOCKFILES
            .iter()
            .find(|(file, own)| home.has(file) && name.as_ref().is_none_or(|name| name == own));
        let implied =
            [("pnpm-workspace.yaml", "pnpm"), (".yarnrc.yml", "yarn"), ("bunfig.toml", "bun")];
        let implied =
            lock.or(implied.iter().find(|(file, _)| home.has(file))).map(|(_, name)| *name);
        let name = name.as_deref().or(implied).unwrap_or("npm");
        let stated =
            stated.flatten().or(home.manifest["engines"][name].as_str().map(str::to_owned));
        let stated = stated.filter(|range| Range::parse(range).is_ok());
        let text = lock.map(|(file, _)| home.text(file));
        let is_classic = match stated.as_deref().and_then(oldest_major) {
            _ if text.as_ref().is_some_and(|text| text.contains("__metadata:")) => false,
            Some(major) => major < 2,
            None => text.is_some() || !home.has(".yarnrc.yml"),
        };
        let manager = match name {
            "pnpm" => Manager::Pnpm,
            "yarn" if is_classic => Manager::YarnClassic,
            "yarn" => Manager::Yarn,
            "bun" => Manager::Bun,
            _ => Manager::Npm,
        };
        let format_of = |text: String| {
            let mut numbers = text.split(|c: char| !c.is_ascii_digit());
            numbers.find_map(|digits| digits.parse().ok()).unwrap_or(0)
        };
        Self { manager, stated, lock_format: text.map(format_of), depth }
    }

    pub fn program(&self) -> &'static str {
        match self.manager {
            Manager::Npm => "npm",
            Manager::Pnpm => "pnpm",
            Manager::YarnClassic | Manager::Yarn => "yarn",
            Manager::Bun => "bun",
        }
    }

    pub fn install(&self) -> String {
        let line = match (self.manager, self.lock_format.is_some()) {
            // Each release of npm finds some of the others' lockfiles out of date, and `install` still heeds them.
            (Manager::Npm, true) => "npm ci || npm install".into(),
            (Manager::Yarn, true) => "yarn install --immutable".into(),
            (Manager::Yarn, false) => "yarn install --no-immutable".into(),
            (_, true) => format!("{} install --frozen-lockfile", self.program()),
            (_, false) => format!("{} install", self.program()),
        };
        if self.depth == 0 { line } else { format!("cd {} && {line}", "../".repeat(self.depth)) }
    }

    pub fn run(&self, script: &str) -> String {
        format!("{} run {}", self.program(), quoted(script))
    }

    /// For a program of the project's packages.
    pub fn exec(&self, command: &str) -> String {
        match self.manager {
            Manager::Npm => format!("npx {command}"),
            Manager::Pnpm => format!("pnpm exec {command}"),
            _ => format!("{} run {command}", self.program()),
        }
    }

    /// Node as it finds the project's packages, which under Plug'n'Play are in no folder.
    pub fn node(&self) -> &'static str {
        if self.manager == Manager::Yarn { "yarn node" } else { "node" }
    }

    /// Yarn keeps its state beside that folder, or uses none.
    pub fn fills_only_node_modules(&self) -> bool {
        self.manager != Manager::Yarn
    }

    /// The versions that read this lockfile, and the one of them to install.
    fn by_lockfile(&self) -> (&'static str, &'static str) {
        match (self.manager, self.lock_format) {
            (Manager::Npm, _) => ("*", "10"),
            (Manager::Pnpm, Some(5)) => ("7", "7"),
            (Manager::Pnpm, Some(6)) => ("8", "8"),
            (Manager::Pnpm, _) => (">=9", "10"),
            (Manager::YarnClassic, _) => ("1", "1"),
            (Manager::Yarn, Some(4)) => ("2", "2"),
            (Manager::Yarn, Some(5 | 6)) => ("3", "3"),
            (Manager::Yarn, _) => (">=4", "4"),
            (Manager::Bun, _) => (">=1.2", "1"),
        }
    }

    /// `None` where the project would take any that its lockfile does.
    fn narrowed(&self) -> Option<&str> {
        let usual = Range::parse(self.by_lockfile().1).ok()?;
        let stated = self.stated.as_deref();
        stated.filter(|range| !Range::parse(range).is_ok_and(|range| range.allows_all(&usual)))
    }

    pub(super) fn accepts(&self, version: &Version) -> bool {
        self.stated.as_deref().is_none_or(|range| satisfies(version, range))
            && (self.narrowed().is_some() || satisfies(version, self.by_lockfile().0))
    }

    /// Its makers' packages on npm, the fittest first.
    pub(super) fn releases(&self) -> Vec<String> {
        let package =
            if self.manager == Manager::Yarn { "@yarnpkg/cli-dist" } else { self.program() };
        let major = self.narrowed().and_then(oldest_major).map(|major| major.to_string());
        let fallback = major.as_deref().unwrap_or(self.by_lockfile().1);
        let mut ranges: Vec<_> = self.narrowed().into_iter().chain([fallback]).collect();
        ranges.dedup();
        ranges.iter().map(|range| format!("{package}@{range}")).collect()
    }
}
