//! `design-loop merge`.

use super::arguments::{Common, Fix, Merge};
use super::{fix, output};
use crate::model::Status;
use crate::report::{json, merge};
use anyhow::{Context, Result};

pub async fn run(arguments: Merge) -> Result<u8> {
    let read = |path: &std::path::PathBuf| {
        let file = if path.is_dir() { path.join("report.json") } else { path.clone() };
        let report =
            std::fs::read(&file).map_err(anyhow::Error::from).and_then(|bytes| json::read(&bytes));
        let remedy = "make it with `review --shard I/N --format json`";
        report.with_context(|| format!("{} is not a shard's report; {remedy}", file.display()))
    };
    let review = merge::shards(arguments.reports.iter().map(read).collect::<Result<_>>()?)?;
    match arguments.fix.filter(|_| review.status == Status::Fail) {
        Some(dir) => {
            let common = Common { dir, options: arguments.options };
            fix::run(&Fix { common, fixing: arguments.fixing }, Some(&review)).await
        }
        None => output::deliver(&review, &Default::default(), &arguments.options),
    }
}
