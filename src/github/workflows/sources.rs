//! Fetches a pull request into a scratch repository, and reads the configuration that applies to it.

use super::job::Job;
use crate::config::{self, Config};
use crate::git::{Checkout, Oid, Remote, Repo};
use crate::github::App;
use crate::github::api::Pull;
use crate::proof::harness;
use crate::source::Tree;
use crate::system::progress;
use crate::system::scratch::Scratch;
use anyhow::{Context, Result, bail, ensure};

/// Where the remote's branches are fetched to.
pub const BRANCHES: &str = "refs/remotes/origin";
const BASE: &str = "refs/design-loop/base";
const HEAD: &str = "refs/design-loop/head";
/// Most pull requests are a few commits from their base, and most histories are long.
const DEPTHS: [i32; 3] = [30, 500, Remote::WHOLE];

/// More than any chain of ours is long.
const BRANCH_DEPTH: i32 = 500;

pub struct Sources {
    pub repo: Repo,
    pub remote: Remote,
    pub number: u64,
    pub base_branch: String,
    config_files: Vec<String>,
    config_is_named: bool,
    _scratch: Scratch,
}

pub struct Settings {
    /// The policy, with the `site:` that the head is built with.
    pub config: Config,
    pub file: Option<String>,
    pub notes: Vec<String>,
}

impl Settings {
    pub fn app(&self) -> App {
        App(self.config.name.clone())
    }
}

impl Sources {
    pub fn new(job: &Job, number: u64, pull: &Pull) -> Result<Self> {
        Ok(Self { number, ..Self::of_branch(job, &pull.base.branch)? })
    }

    /// With no pull request.
    pub fn of_branch(job: &Job, branch: &str) -> Result<Self> {
        let scratch = Scratch::new()?;
        let repo = Repo::bare(&scratch.folder("git")?, &job.inputs.working_directory)?;
        let named = job.inputs.config.clone();
        Ok(Self {
            remote: Remote::new(&repo, &job.runner.git_url(), &job.inputs.token),
            repo,
            number: 0,
            base_branch: branch.into(),
            config_is_named: named.is_some(),
            config_files: named
                .map_or_else(|| config::FILE_NAMES.map(String::from).to_vec(), |file| vec![file]),
            _scratch: scratch,
        })
    }

    /// Fetches until the head meets its base. Returns the head and their merge base.
    pub async fn fetch(&self, head: &str) -> Result<(Oid, Oid)> {
        progress::stage(format!("Fetching pull request {}", self.number));
        let refspecs = [
            format!("+refs/heads/{}:{BASE}", self.base_branch),
            format!("+refs/pull/{}/head:{HEAD}", self.number),
        ];
        let failed = "cannot fetch the pull request; the job needs `contents: read`";
        for depth in DEPTHS {
            self.remote.fetch(&refspecs, depth).await.context(failed)?;
            if self.repo.resolve(head).is_none() {
                // The pull request's ref can lag behind the API.
                let _ = self.remote.fetch(&[format!("+{head}:{HEAD}")], depth).await;
            }
            let gone = || format!("the pull request's head {head} is gone; run again");
            let tip = self.repo.resolve(head).with_context(gone)?;
            if let Some(shared) = self.repo.merge_base(self.base_tip()?, tip) {
                return Ok((tip, shared));
            }
        }
        bail!("the pull request has no commit in common with {}; rebase it", self.base_branch)
    }

    /// The tip of the base branch alone.
    pub async fn fetch_base(&self) -> Result<Oid> {
        let base = &self.base_branch;
        let fetched = self.remote.fetch(&[format!("+refs/heads/{base}:{BASE}")], DEPTHS[1]).await;
        fetched.with_context(|| format!("cannot fetch {base}; the job needs `contents: read`"))?;
        self.base_tip()
    }

    /// The head of another pull request, if it is still to be had.
    pub async fn fetch_pull(&self, number: u64) -> Option<Oid> {
        let name = format!("refs/design-loop/pull-{number}");
        let refspec = format!("+refs/pull/{number}/head:{name}");
        self.remote.fetch(&[refspec], BRANCH_DEPTH).await.ok()?;
        self.repo.resolve(&name)
    }

    /// Has the scripts that judge a tree run as the base branch has them. Says which differ.
    pub fn trust_scripts(&self, tree: &Tree, config: &Config) -> Result<Option<String>> {
        let tip = self.base_tip()?;
        let mut differing = Vec::new();
        for file in harness::scripts(config, &|file| self.repo.file_at(tip, file).is_some()) {
            let trusted = self.repo.file_at(tip, &file).unwrap_or_default();
            if tree.read(&file).as_deref() != Some(&trusted) {
                tree.overlay(&file, trusted.into());
                differing.push(file);
            }
        }
        Ok((!differing.is_empty())
            .then(|| format!("{} ran as {} has it.", differing.join(", "), self.base_branch)))
    }

    pub fn base_tip(&self) -> Result<Oid> {
        let gone = || format!("the base branch {} is gone", self.base_branch);
        self.repo.resolve(BASE).with_context(gone)
    }

    /// Fetches branches of ours, their other names and what may block them, as far as those exist.
    pub async fn fetch_branches(&self, branches: &[String]) -> Result<()> {
        let names: std::collections::BTreeSet<_> =
            branches.iter().flat_map(|branch| crate::git::deciding_branches(branch)).collect();
        let refspecs: Vec<_> =
            names.iter().map(|name| format!("+refs/heads/{name}:{BRANCHES}/{name}")).collect();
        let fetched = self.remote.fetch(&refspecs, BRANCH_DEPTH).await;
        fetched.with_context(|| format!("cannot fetch {}", branches[0]))
    }

    /// With its submodules and LFS files. A fork gets only the submodules that the base lists.
    pub async fn checkout(&self, commit: Oid, is_fork: bool) -> Result<Checkout> {
        let mut unpacked = self.repo.unpack(commit)?;
        let listed = self.repo.file_from_top(self.base_tip()?, ".gitmodules").unwrap_or_default();
        let trusted = is_fork.then(|| crate::git::submodule_addresses(&listed).unwrap_or_default());
        unpacked.complete_over(&self.remote, trusted.as_ref()).await;
        Ok(unpacked.finish(None))
    }

    pub fn config_at(&self, commit: Oid) -> Result<Option<(Config, String)>> {
        let mut files = self.config_files.iter();
        let found = files.find_map(|file| Some((file, self.repo.file_at(commit, file)?)));
        found.map(|(file, bytes)| Ok((Config::parse(file, &bytes)?, file.clone()))).transpose()
    }

    /// The app as the base names it, for when the settings as a whole cannot be had.
    pub fn app(&self) -> App {
        let config = self.base_tip().and_then(|tip| self.config_at(tip)).ok().flatten();
        App(config.and_then(|(config, _)| config.name))
    }

    /// Policy comes from the base's tip, so that a pull request cannot switch off its own review.
    pub fn settings(&self, head: Oid, merge_base: Oid, is_fork: bool) -> Result<Settings> {
        let base = &self.base_branch;
        let own = if is_fork { None } else { self.config_at(head)? };
        let mut notes = Vec::new();
        let (mut config, file) = match (self.config_at(self.base_tip()?), own) {
            (Ok(Some((mut policy, file))), own) => {
                if self.repo.file_at(head, &file) != self.repo.file_at(merge_base, &file) {
                    let exception = if is_fork { "" } else { ", apart from `site:`" };
                    notes.push(format!("This pull request changes {file}. Until it is merged, {base}'s version applies{exception}."));
                }
                if let Some((own, _)) = own {
                    policy.site = own.site;
                }
                (policy, Some(file))
            }
            (_, Some((own, file))) => {
                let note =
                    format!("{base} has no usable {file}, so this pull request's own was used.");
                notes.push(note);
                (own, Some(file))
            }
            (Err(error), None) => return Err(error.context(format!("on {base}"))),
            (Ok(None), None) => {
                ensure!(
                    !self.config_is_named,
                    "the input `config` names {}, which {base} does not have; the path is relative to `working-directory`",
                    self.config_files[0]
                );
                (Config::default(), None)
            }
        };
        if is_fork {
            config.site.withhold_secrets();
            let had_agents = std::mem::take(&mut config.agents).all().next().is_some();
            notes.extend(
                had_agents.then(|| "Agents do not work on a pull request from outside.".into()),
            );
        }
        Ok(Settings { config, file, notes })
    }
}
