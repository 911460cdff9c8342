//! `design-loop schema`. The files in `schemas/` are its output.

use crate::delegate::contract::{ProgressEvent, RevisionSpec, TaskSpec, WorkReport};
use schemars::schema_for;
use serde_json::json;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Name {
    Config,
    TaskSpec,
    RevisionSpec,
    ProgressEvent,
    WorkReport,
    ConformanceResult,
}

pub fn text(name: Name) -> String {
    let schema = match name {
        Name::Config => schema_for!(crate::config::Config),
        Name::TaskSpec => schema_for!(TaskSpec),
        Name::RevisionSpec => schema_for!(RevisionSpec),
        Name::ProgressEvent => schema_for!(ProgressEvent),
        Name::WorkReport => schema_for!(WorkReport),
        Name::ConformanceResult => schema_for!(crate::loops::refine::ConformanceResult),
    };
    format!("{:#}\n", json!(schema))
}
