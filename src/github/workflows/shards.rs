//! A shard only writes a bundle; `mode: merge` reads them all.

use super::examine::{Examined, unmeasured};
use super::job::Job;
use super::results;
use crate::github::App;
use crate::github::bundle::{Bundle, Content};
use crate::model::Outcome;
use crate::report::{merge, tally};
use crate::system::secrets;
use anyhow::{Context, Result};

pub fn write(job: &Job, app: &App, number: u64, head: &str, part: Option<Examined>) -> Result<()> {
    let seconds = job.started.elapsed().as_secs();
    let outcome = part.map(|part| secrets::masked(&Outcome { seconds, ..part.finished.outcome }));
    let outcome = outcome.transpose()?;
    let found = outcome.as_ref().map_or("nothing to review".into(), tally);
    results::skip(&format!("This shard found: {found}. `mode: merge` gives the verdict."))?;
    let content = outcome.map_or(Content::Untouched, |outcome| Content::Shard(Box::new(outcome)));
    results::write_bundle(job, app, number, head, content)
}

/// The one review of this head; `None` where the project has no page to shard.
pub fn read(job: &Job, number: u64, head: &str) -> Result<Option<Outcome>> {
    let reports = job.inputs.reports.as_deref().context("`mode: merge` needs the input `reports`: the folder that the shards' artifacts were downloaded to")?;
    let (mut parts, mut has_any) = (Vec::new(), false);
    for path in Bundle::find(reports, &job.runner.workspace) {
        let bundle = Bundle::read(&path)?;
        let is_own = (bundle.number, bundle.head.as_str(), &bundle.working_directory)
            == (number, head, &job.inputs.working_directory);
        match bundle.content {
            Content::Untouched if is_own => has_any = true,
            Content::Shard(part) if is_own => parts.push(*part),
            _ => {}
        }
    }
    if parts.is_empty() {
        let why = "Every shard is missing, or is of another commit. Check that each uploads its `bundle-path`";
        return Ok((!has_any).then(|| unmeasured(why)));
    }
    merge::shards(parts).map(Some)
}
