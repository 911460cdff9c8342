//! `mode: warm`: reviews the default branch, only so that the cache holds what pull requests are compared with.

use super::job::Job;
use super::results;
use super::sources::Sources;
use crate::engine::{Engine, Reuse, Services};
use crate::system::exit::PASSED;
use crate::system::process::Confinement;
use anyhow::{Context, Result};

pub async fn run(job: &Job) -> Result<u8> {
    let sources = Sources::of_branch(job, &job.api(0).default_branch().await?)?;
    let tip = sources.fetch_base().await?;
    let (settings, checkout) =
        (sources.settings(tip, tip, false)?, sources.checkout(tip, false).await?);
    let (tree, config) =
        (&checkout.tree, &crate::site::completed(&settings.config, &checkout.tree));
    let store = job.cache(None, tree).context(
        "`mode: warm` has no cache to fill; use the container action, and commit nothing in .design-loop",
    )?;
    let (_shield, confinement) = (job.shield(), Confinement::unprivileged());
    let services = Services::open(tree, config, &[], job.inputs.offline, confinement).await?;
    let services = services.with_cache(Some(store));
    let mut engine = Engine::new(&services, tree, config, settings.file.as_deref()).await?;
    let built = engine.measure(tree, Reuse::Nothing).await?;
    built
        .map_err(|failure| anyhow::anyhow!("{} does not build: {failure}", sources.base_branch))?;
    results::skip("The default branch is in the cache.").map(|()| PASSED)
}
