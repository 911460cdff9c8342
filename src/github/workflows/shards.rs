//! A shard only writes a bundle; `mode: merge` reads them all.

use super::examine::Examined;
use super::job::Job;
use super::results;
use crate::github::App;
use crate::github::bundle::{Bundle, Content};
use crate::model::{Blocker, Outcome};
use crate::report::{merge, tally};
use anyhow::{Context, Result};

pub fn write(
    job: &Job,
    app: &App,
    (number, head): (u64, &str),
    examined: Option<Examined>,
) -> Result<()> {
    let seconds = job.started.elapsed().as_secs();
    let outcome = examined
        .map(|examined| {
            crate::system::secrets::masked(&Outcome { seconds, ..examined.finished.outcome })
        })
        .transpose()?;
    results::skip(&format!(
        "This shard found: {}. `mode: merge` gives the verdict.",
        outcome.as_ref().map_or("nothing to review".into(), tally)
    ))?;
    results::write_bundle(
        job,
        app,
        number,
        head,
        outcome.map_or(Content::Untouched, |outcome| Content::Shard(Box::new(outcome))),
    )
}

/// The one review of this head; `None` where the project has no page to shard.
pub fn read(job: &Job, number: u64, head: &str) -> Result<Option<Outcome>> {
    let reports = job.inputs.reports.as_deref().context("`mode: merge` needs the input `reports`: the folder that the shards' artifacts were downloaded to")?;
    let bundles = Bundle::find(reports, &job.runner.workspace)
        .iter()
        .map(|path| Bundle::read(path))
        .collect::<Result<Vec<_>>>()?;
    let own = bundles.into_iter().filter(|bundle| {
        (bundle.number, bundle.head.as_str(), &bundle.working_directory)
            == (number, head, &job.inputs.working_directory)
    });
    let (mut parts, mut has_any) = (Vec::new(), false);
    for bundle in own {
        has_any |= matches!(bundle.content, Content::Untouched);
        if let Content::Shard(part) = bundle.content {
            parts.push(*part);
        }
    }
    if parts.is_empty() {
        let mut unseen = Outcome::reviewed(Vec::new(), Vec::new());
        unseen.block(Blocker::NotMeasured, "Every shard is missing, or is of another commit. Check that each uploads its `bundle-path`");
        return Ok((!has_any).then_some(unseen));
    }
    merge::shards(parts).map(Some)
}
