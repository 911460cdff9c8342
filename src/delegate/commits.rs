//! A task's work as commits.

use super::Done;
use super::contract::{Changes, DiffStat, TaskSpec};
use crate::git::{Oid, Repo, TASK};
use anyhow::Result;

/// Makes the commits, on no branch yet, and has the report tell of them and of `earlier` ones. Returns the last new one.
pub fn commit(repo: &Repo, parent: Oid, earlier: &Changes, done: &mut Done) -> Result<Option<Oid>> {
    let (mut tip, mut changes) = (parent, earlier.clone());
    let base = repo.our_chain(parent).map_or(parent, |(base, _)| base);
    let trailer = format!("{TASK}{}\n", TaskSpec::slug(&done.report.task_id));
    for commit in &done.commits {
        tip = repo.commit_on(tip, base, commit, &trailer)?;
        changes.commits.push(tip.to_string());
    }
    let start = changes.commits.first().and_then(|first| repo.resolve(&format!("{first}^")));
    if let Some(start) = start {
        let (insertions, deletions) = repo.lines_changed(start, tip)?;
        changes.touched_files = repo.diff(start, Some(tip))?.0.into_keys().collect();
        changes.diff_stat = DiffStat { files: changes.touched_files.len(), insertions, deletions };
    }
    done.report.provenance["baseCommit"] = parent.to_string().into();
    done.report.changes = changes;
    Ok((tip != parent).then_some(tip))
}
