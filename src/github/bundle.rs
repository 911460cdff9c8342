//! What a job without write access hands to the job that publishes for it.
//!
//! A fork's code ran beside the writer, so a bundle is a claim: nothing in it is run, and all of
//! its text is escaped like any other.

use super::Delivery;
use crate::model::{Finding, Outcome, Suggestion};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub const FILE_NAME: &str = "bundle.json";
const VERSION: u64 = 1;
const LARGEST: u64 = 32 << 20;
const MOST_BUNDLES: usize = 300;

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    version: u64,
    pub number: u64,
    pub head: String,
    pub working_directory: String,
    pub content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// The job could write, and did.
    Published,
    /// The pull request changes nothing that we review.
    Untouched,
    Unpublished(Box<Delivery>),
    /// The review of one share of the pages.
    Shard(Box<Outcome>),
}

impl Bundle {
    pub fn new(number: u64, head: &str, working_directory: &str, content: Content) -> Self {
        let (head, working_directory) = (head.to_owned(), working_directory.to_owned());
        Self { version: VERSION, number, head, working_directory, content }
    }

    /// `reports` holds files or folders, one on each line. Links are not followed.
    pub fn find(reports: &str, workspace: &Path) -> Vec<PathBuf> {
        let roots = reports.lines().map(str::trim).filter(|line| !line.is_empty());
        let walks = roots.map(|root| WalkDir::new(workspace.join(root)).follow_root_links(false));
        let entries = walks.flat_map(|walk| walk.max_depth(4).sort_by_file_name()).flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        let bundles = files.filter(|entry| entry.depth() == 0 || entry.file_name() == FILE_NAME);
        bundles.take(MOST_BUNDLES).map(DirEntry::into_path).collect()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            ensure!(path.metadata()?.len() <= LARGEST, "it is larger than {} MB", LARGEST >> 20);
            let value: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
            ensure!(
                value["version"] == VERSION,
                "it is not of version {VERSION}; use one release of design-loop in both workflows"
            );
            let mut bundle: Self = serde_json::from_value(value)?;
            if let Content::Unpublished(delivery) = &mut bundle.content {
                ensure!(delivery.head == bundle.head, "it names two heads");
                disarm(delivery)?;
            }
            if let Content::Shard(review) = &bundle.content {
                check_ids(&review.findings)?;
            }
            Ok(bundle)
        };
        read().with_context(|| format!("{} is not a usable bundle", path.display()))
    }
}

fn check_ids(findings: &[Finding]) -> Result<()> {
    let is_id = |id: &str| !id.is_empty() && crate::checks::plain(id) == id;
    ensure!(findings.iter().all(|finding| is_id(&finding.id)), "a finding's id is malformed");
    Ok(())
}

/// Checks the few fields that are written without escaping, and drops what the writer cannot have done.
fn disarm(delivery: &mut Delivery) -> Result<()> {
    check_ids(&delivery.head_findings)?;
    let mut seen = std::collections::HashSet::new();
    delivery.head_findings.retain(|finding| seen.insert(finding.id.clone()));
    delivery.outcome.branch = None;
    for change in &mut delivery.outcome.changes {
        (change.commit, change.pictures) = (None, None);
        change.suggestion.take_if(|suggestion| suggestion.text.len() > Suggestion::LONGEST);
    }
    Ok(())
}
