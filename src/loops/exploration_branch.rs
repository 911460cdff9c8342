//! An exploration's branch: one commit for each kept change, and on top one that holds the results file.

use crate::config::Config;
use crate::git::{Landing, Oid, Repo};
use crate::loops::explore::history::{self, Fate, Row};
use crate::loops::explore::{Ledger, signature};
use crate::model::text::count;
use crate::model::{Commit, fingerprint};
use anyhow::{Context, Result};
use std::collections::BTreeSet;

const RESULTS: &str = "Record the exploration's results\n";

/// What became of earlier proposals, each by the fingerprint of its subject.
#[derive(Default)]
pub struct Fates {
    pub merged: BTreeSet<String>,
    pub declined: BTreeSet<String>,
}

pub struct ExplorationBranch<'a> {
    repo: &'a Repo,
    config: &'a Config,
    head: Oid,
    pub landing: Landing,
    /// The kept changes, oldest first.
    pub kept: Vec<Oid>,
    draft: Option<Oid>,
    /// The commit with the results file, once there is one.
    pub top: Option<Oid>,
    /// Saving moves a branch of this repository; else the caller pushes `top`.
    is_local: bool,
}

pub struct Resumed {
    pub rows: Vec<Row>,
    /// The tree has no baseline among the rows.
    pub is_new: bool,
    pub notes: Vec<String>,
}

fn short(id: Oid) -> String {
    format!("{id:.7}")
}

/// The longest history that any of these holds.
pub fn longest(file: &str, versions: impl IntoIterator<Item = Vec<u8>>) -> Result<Vec<Row>> {
    let all: Result<Vec<_>> = versions.into_iter().map(|own| history::read(file, &own)).collect();
    Ok(all?.into_iter().rev().max_by_key(Vec::len).unwrap_or_default())
}

impl<'a> ExplorationBranch<'a> {
    /// `namespace` holds the branches.
    pub fn open(
        repo: &'a Repo,
        config: &'a Config,
        (namespace, branch): (&str, &str),
        head: Oid,
    ) -> Result<Self> {
        anyhow::ensure!(
            crate::git::is_valid_branch(branch),
            "`{branch}` is not a valid name for a branch; change `tag`"
        );
        let landing = repo.landing(namespace, branch, head)?;
        let is_local = namespace == "refs/heads";
        Ok(Self { repo, config, head, landing, kept: Vec::new(), draft: None, top: None, is_local })
    }

    pub fn last(&self) -> Oid {
        *self.kept.last().unwrap_or(&self.head)
    }

    /// Makes the kept changes again on the current head, but for those that were merged or declined, or no longer apply.
    pub fn resume(&mut self, mut rows: Vec<Row>, fates: &Fates) -> Result<Resumed> {
        let (base, chain) = self.landing.current.and_then(|tip| self.repo.our_chain(tip)).unzip();
        let (mut is_new, mut dropped) =
            (base != Some(self.head) || !rows.iter().any(Row::is_baseline), 0);
        for id in chain.unwrap_or_default() {
            let message = self.repo.message_of(id)?;
            let Some(subject) = message.lines().next().filter(|_| !message.starts_with(RESULTS))
            else {
                continue;
            };
            let name = fingerprint([subject]);
            let row =
                rows.iter_mut().rfind(|row| row.status == Fate::Keep && row.subject() == subject);
            let is_settled = fates.merged.contains(&name) || fates.declined.contains(&name);
            let again =
                if is_settled { None } else { self.repo.replay(id, self.last(), self.head)? };
            match (again, row) {
                (Some(again), Some(row)) => row.commit = short(again),
                (None, Some(row)) if fates.declined.contains(&name) => decline(row, self.repo, id)?,
                _ => {}
            }
            is_new |= again.is_none();
            dropped += usize::from(again.is_none() && !is_settled);
            self.kept.extend(again);
        }
        // With the branch deleted, only the rows are left of them.
        let is_declined = |row: &Row| fates.declined.contains(&fingerprint([row.subject()]));
        for row in rows.iter_mut().filter(|row| row.status == Fate::Keep && is_declined(row)) {
            match self.repo.resolve(&row.commit) {
                Some(id) => decline(row, self.repo, id)?,
                None => row.status = Fate::Discard,
            }
        }
        let mut notes = Vec::from_iter(self.landing.note.clone());
        if dropped > 0 {
            let changes = count(dropped, "kept change");
            notes.push(format!("Left off the branch: {changes} that the head has already, or that no longer applies."));
        }
        Ok(Resumed { rows, is_new, notes })
    }

    /// The rows of the changes that are on the branch.
    pub fn on_branch<'r>(&self, rows: &'r [Row]) -> Vec<&'r Row> {
        let kept = rows.iter().filter(|row| row.status == Fate::Keep && !row.is_baseline());
        self.kept
            .iter()
            .filter_map(|&id| kept.clone().rfind(|row| row.commit == short(id)))
            .collect()
    }
}

/// The signature lets a later run know the same change under other words.
fn decline(row: &mut Row, repo: &Repo, id: Oid) -> Result<()> {
    let versions = repo.versions(id)?;
    let words: String = row.description.chars().take(200).collect();
    let mark = signature(versions.iter().map(|(then, now)| (&then[..], &now[..])));
    row.status = Fate::Discard;
    row.description = format!("{words} (declined by a person) [{mark}]");
    Ok(())
}

impl Ledger for ExplorationBranch<'_> {
    fn tip(&self) -> String {
        short(self.last())
    }

    fn draft(&mut self, commit: &Commit) -> Result<String> {
        Ok(short(*self.draft.insert(self.repo.commit_on(self.last(), self.head, commit, "")?)))
    }

    fn save(&mut self, rows: &[Row], keeps: bool) -> Result<()> {
        if keeps {
            self.kept.push(self.draft.take().context("a change was kept that has no commit")?);
        }
        let table = history::write(rows, &self.config.metric_name).into_bytes();
        let files = [(self.config.results_file.clone(), table.into())].into();
        let results = Commit { message: RESULTS.into(), files, changes: Vec::new() };
        let top = self.repo.commit_on(self.last(), self.head, &results, "")?;
        if self.is_local {
            self.repo.set_branch(&self.landing, top)?;
            self.landing.current = Some(top);
        }
        self.top = Some(top);
        Ok(())
    }
}
