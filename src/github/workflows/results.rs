//! What a run leaves on the runner: files, outputs, annotations, the step summary and the log.

use super::job::Job;
use crate::github::bundle::{self, Bundle, Content};
use crate::github::runner::{self, SUMMARY_LIMIT};
use crate::github::{App, Delivery, plan};
use crate::report::html::{self, Exhibits};
use crate::report::{self, Format, Reader, escape};
use crate::system::{files, progress, secrets};
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

pub const UNTOUCHED: &str = "This pull request changes nothing that design-loop reviews.";
const LONGEST_SHOWN_PATCH: usize = 60_000;

pub fn folder(job: &Job, app: &App) -> Result<PathBuf> {
    Ok(files::state_folder(&job.runner.workspace)?.join(app.0.as_deref().unwrap_or("action")))
}

/// `reason` is Markdown of ours.
pub fn skip(reason: &str) -> Result<()> {
    tracing::info!("{reason}");
    runner::summarize(&format!("## design-loop\n\n{reason}"))?;
    runner::set_outputs(&[("status", "skipped"), ("commits", "0"), ("findings", "0")])
}

/// For an exploration or a task: its status, branch and number of commits; and its files, the JSON report first.
pub fn write_other(
    job: &Job,
    app: &App,
    (status, branch, commits): (&str, Option<&str>, usize),
    reports: &[(&str, String)],
) -> Result<()> {
    let folder = folder(job, app)?;
    reports.iter().try_for_each(|(name, text)| {
        files::write_atomically(&folder.join(name), text.as_bytes())
    })?;
    let path = job.runner.for_later_steps(&folder.join(reports[0].0));
    runner::set_outputs(&[
        ("status", status),
        ("branch", branch.unwrap_or_default()),
        ("commits", &commits.to_string()),
        ("findings", "0"),
        ("report-path", &path),
    ])
}

pub fn write(
    job: &Job,
    app: &App,
    delivery: &Delivery,
    patch: Option<&[u8]>,
    exhibits: &Exhibits,
) -> Result<()> {
    progress::finish();
    let (folder, outcome) = (folder(job, app)?, &delivery.outcome);
    let render = |format| report::render(outcome, format, Reader::PullRequest);
    let save = |name, bytes: &[u8]| files::write_atomically(&folder.join(name), bytes);
    save("report.json", render(Format::Json).as_bytes())?;
    save("report.md", render(Format::Markdown).as_bytes())?;
    save("report.html", html::outcome(outcome, exhibits, Reader::PullRequest).as_bytes())?;
    let mut summary = plan::summary(delivery, app, SUMMARY_LIMIT);
    match patch {
        Some(patch) => {
            save("fixes.patch", patch)?;
            summary += "\n### Patch\n\nThe verified fixes, for `git apply`, are in `fixes.patch` beside the JSON report.\n";
            if let Some(text) = std::str::from_utf8(patch)
                .ok()
                .filter(|text| text.len() <= LONGEST_SHOWN_PATCH && secrets::mask(text) == *text)
            {
                summary += &format!("\n{}\n", escape::block("diff", text.trim_end_matches('\n')));
            }
        }
        None => drop(std::fs::remove_file(folder.join("fixes.patch"))),
    }
    runner::summarize(&summary)?;
    let _ = std::io::stdout().write_all(render(Format::Text).as_bytes());
    runner::annotate(&delivery.head_findings, &job.inputs.working_directory);
    runner::set_outputs(&[
        ("status", outcome.status.name()),
        ("branch", outcome.branch.as_deref().unwrap_or_default()),
        ("commits", &outcome.commits().len().to_string()),
        ("findings", &delivery.head_findings.len().to_string()),
        ("report-path", &job.runner.for_later_steps(&folder.join("report.json"))),
    ])
}

pub fn write_bundle(job: &Job, app: &App, number: u64, head: &str, content: Content) -> Result<()> {
    let bundle = Bundle::new(number, head, &job.inputs.working_directory, content);
    let folder = folder(job, app)?;
    files::write_atomically(&folder.join(bundle::FILE_NAME), &serde_json::to_vec(&bundle)?)?;
    runner::set_outputs(&[("bundle-path", &job.runner.for_later_steps(&folder))])
}
