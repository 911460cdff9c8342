//! `design-loop review`.

use super::arguments::Review;
use super::output;
use super::project::Project;
use crate::engine::{Engine, Services};
use crate::loops::fix::{Scope, survey};
use crate::loops::newness;
use crate::model::{Outcome, digest};
use crate::report::html::Exhibits;
use crate::rules::Fixers;
use crate::source::Dialect;
use crate::system::process::Confinement;
use anyhow::Result;
use std::time::Instant;

pub async fn run(arguments: Review) -> Result<u8> {
    let (outcome, exhibits) = examine(&arguments).await?;
    output::deliver(&outcome, &exhibits, &arguments.common.options)
}

pub async fn examine(arguments: &Review) -> Result<(Outcome, Exhibits)> {
    let (started, options) = (Instant::now(), &arguments.common.options);
    let project = Project::open(&arguments.common)?;
    let tree = &project.working_tree;
    let config = &newness::sharded(crate::site::completed(&project.config, tree), arguments.shard)?;
    let base = project.base(arguments.base.as_deref(), options, None)?;
    let services =
        Services::open(tree, config, &options.select, options.offline, Confinement::default())
            .await?
            .with_cache(project.cache(options));
    let mut engine = Engine::new(&services, tree, config, project.config_file.as_deref()).await?;
    engine.looking.evidence = project.evidence_folder(options);
    if options.out.is_some() {
        engine = engine.with_pictures()?;
    }
    let base = base.as_ref().map(|(base, _)| base);
    let (mut outcome, exhibits) = match newness::measure(&mut engine, tree, base, None).await? {
        Ok(measured) => {
            let outcome = survey(&engine, &measured.state, &Fixers, &Scope::of(config)).outcome;
            let exhibits = options.out.as_ref().map(|_| Exhibits::of(&measured.state.assessment));
            (Outcome { notes: measured.notes, ..outcome }, exhibits)
        }
        Err(failure) => (Outcome::unbuilt(&failure), None),
    };
    let fork_point = project.fork_point(arguments.base.as_deref())?;
    outcome.shard = arguments.shard.map(|shard| {
        // The shards' own reports may lie in the tree.
        let sources = tree.files().filter(|file| Dialect::of(file).is_some());
        let digests = sources.map(|file| digest(&tree.read(file).unwrap_or_default()));
        let settings = format!("{:?}", (&project.config, fork_point, &options.select));
        newness::stamp(&engine, shard, digests.chain([settings]))
    });
    outcome.seconds = started.elapsed().as_secs();
    Ok((outcome, exhibits.unwrap_or_default()))
}
