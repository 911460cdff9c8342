//! Our branch is rebuilt; a person's work never is.

use super::{Oid, Repo};
use anyhow::{Context, Result, bail};
use git2::Repository;
use std::iter::once;

const MOST_SUFFIXES: usize = 50;
const FOREIGN: &str = "has commits that are not design-loop's";

/// Where our commits go.
pub struct Landing {
    pub branch: String,
    /// What the branch holds now.
    pub current: Option<Oid>,
    /// Why this is not the branch that was asked for.
    pub note: Option<String>,
}

pub fn is_valid_branch(name: &str) -> bool {
    git2::Branch::name_is_valid(name).unwrap_or(false)
}

/// With no slash, no other branch can stand in a name's way.
fn flattened(name: &str) -> String {
    name.replace('/', "-")
}

/// `wanted` and its suffixed names, and then the same without slashes.
fn names(wanted: &str) -> impl Iterator<Item = String> {
    let stems = once(wanted.to_owned()).chain(wanted.contains('/').then(|| flattened(wanted)));
    stems.flat_map(|stem| {
        once(stem.clone()).chain((2..=MOST_SUFFIXES).map(move |number| format!("{stem}-{number}")))
    })
}

fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(at, _)| &name[..at])
}

/// Patterns for the branches that decide where `wanted` lands: its own names, and those that could block them.
pub fn deciding_branches(wanted: &str) -> Vec<String> {
    let own = [wanted.to_owned(), flattened(wanted)].into_iter();
    let own = own.flat_map(|stem| ["", "-*", "/*"].map(|ending| format!("{stem}{ending}")));
    own.chain(folders_of(wanted).map(str::to_owned)).collect()
}

impl Repo {
    /// Whether moving a branch off `tip` would lose nobody's work.
    pub fn is_disposable(&self, tip: Oid, head: Oid) -> bool {
        self.our_chain(tip).is_some() || self.is_ancestor(tip, head)
    }

    /// `wanted`, or the first suffixed name that is free or ours. `namespace` holds the branches.
    pub fn landing(&self, namespace: &str, wanted: &str, head: Oid) -> Result<Landing> {
        self.first_free(namespace, wanted, &|tip| match self.is_ancestor(tip, head) {
            true => None,
            false if self.holds_task(tip) => Some("holds a task's work"),
            false => self.our_chain(tip).is_none().then_some(FOREIGN),
        })
    }

    /// As [`Self::landing`], for commits that go on top of `parent` and may displace none.
    pub fn landing_above(&self, namespace: &str, wanted: &str, parent: Oid) -> Result<Landing> {
        let objection = |tip| (!self.is_ancestor(tip, parent)).then_some("has other commits");
        self.first_free(namespace, wanted, &objection)
    }

    /// As [`Self::landing`], for the commit that holds pictures.
    pub fn landing_for_assets(&self, namespace: &str, wanted: &str) -> Result<Landing> {
        self.first_free(namespace, wanted, &|tip| (!self.is_assets(tip)).then_some(FOREIGN))
    }

    /// git keeps names as paths, so `design` and `design/explore` cannot both exist.
    fn blocker(&self, namespace: &str, branch: &str) -> Option<String> {
        let exists = |name: &&str| self.git.find_reference(&format!("{namespace}/{name}")).is_ok();
        let below = || {
            let first =
                self.git.references_glob(&format!("{namespace}/{branch}/*")).ok()?.next()?.ok()?;
            Some(first.name().ok()?[namespace.len() + 1..].to_owned())
        };
        folders_of(branch).find(exists).map(str::to_owned).or_else(below)
    }

    fn first_free(
        &self,
        namespace: &str,
        wanted: &str,
        objection: &dyn Fn(Oid) -> Option<&'static str>,
    ) -> Result<Landing> {
        let checked_out = self.checked_out();
        let mut note = None;
        for branch in names(wanted) {
            let reference = format!("{namespace}/{branch}");
            let current = self.git.refname_to_id(&reference).ok();
            let obstacle = match current {
                _ if checked_out.contains(&reference) => {
                    "is checked out, so it was left alone".into()
                }
                Some(tip) if let Some(why) = objection(tip) => {
                    format!("{why}, so it was left alone")
                }
                None if let Some(other) = self.blocker(namespace, &branch) => {
                    format!("cannot exist beside the branch {other}")
                }
                _ => {
                    let note =
                        note.map(|why| format!("{wanted} {why}; the commits are on {branch}."));
                    return Ok(Landing { branch, current, note });
                }
            };
            note.get_or_insert(obstacle);
        }
        bail!("{wanted} and its first {MOST_SUFFIXES} suffixed names are all taken; delete some")
    }

    /// `wanted` and its suffixed names, as far as `namespace` has them.
    pub fn branches_like(&self, namespace: &str, wanted: &str) -> Vec<(String, Oid)> {
        let tip = |branch: &str| self.git.refname_to_id(&format!("{namespace}/{branch}")).ok();
        names(wanted).filter_map(|branch| tip(&branch).map(|tip| (branch, tip))).collect()
    }

    /// Fails where someone has moved the branch since `landing` was chosen.
    pub fn set_branch(&self, landing: &Landing, tip: Oid) -> Result<()> {
        let (name, log) = (format!("refs/heads/{}", landing.branch), "design-loop fix");
        let moved = match landing.current {
            Some(current) => self.git.reference_matching(&name, tip, true, current, log),
            None => self.git.reference(&name, tip, false, log),
        };
        let remedy =
            || format!("cannot set the branch {}; choose another with --branch", landing.branch);
        moved.map(drop).with_context(remedy)
    }

    /// The branches of every working tree.
    fn checked_out(&self) -> Vec<String> {
        let main = Repository::open(self.git.commondir()).ok().filter(|main| !main.is_bare());
        let names = self.git.worktrees().into_iter();
        let names = names
            .flat_map(|all| all.iter().flatten().flatten().map(str::to_owned).collect::<Vec<_>>());
        let linked = names.filter_map(|name| {
            Repository::open_from_worktree(&self.git.find_worktree(&name).ok()?).ok()
        });
        let branch = |git: Repository| {
            let head = git.find_reference("HEAD").ok()?;
            Some(String::from_utf8_lossy(head.symbolic_target_bytes()?).into_owned())
        };
        linked.chain(main).filter_map(branch).collect()
    }
}
