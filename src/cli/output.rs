//! How a report leaves the process.

use super::arguments::{Command, Options, Run};
use crate::model::Outcome;
use crate::report::html::{self, Exhibits};
use crate::report::{self, Format, Reader};
use crate::system::exit::{FAILED, PASSED, print};
use crate::system::{files, secrets, variable};
use anyhow::{Result, anyhow};
use std::io::IsTerminal;
use std::path::Path;

const FILES: [&str; 3] = ["report.json", "report.md", "report.html"];

/// Before any work, whose report would else have nowhere to go.
pub fn check_destinations(command: &Command) -> Result<()> {
    let check = |flag: &str, given: &Path, file: &Path| {
        files::check_writable(file).map_err(|error| {
            let given = given.display();
            anyhow!(
                "{flag} {given} cannot be written ({error}); name a place that you can write to"
            )
        })
    };
    if let Some(folder) = command.options().and_then(|options| options.out.as_ref()) {
        FILES.iter().try_for_each(|name| check("--out", folder, &folder.join(name)))?;
    }
    match command {
        Command::Run(Run { report: Some(file), .. }) => check("--report", file, file),
        _ => Ok(()),
    }
}

/// To the folder that `--out` names, if it names one.
pub fn save(options: &Options, reports: impl FnOnce() -> [String; 3]) -> Result<()> {
    let Some(folder) = options.out.as_ref().map(std::path::absolute).transpose()? else {
        return Ok(());
    };
    let mut named = FILES.into_iter().zip(reports());
    named.try_for_each(|(name, text)| files::write_atomically(&folder.join(name), text.as_bytes()))
}

/// Secrets out, excerpts included.
pub fn masked(outcome: &Outcome) -> Result<Outcome> {
    let mut masked: Outcome = secrets::masked(outcome)?;
    for (finding, original) in masked.findings.iter_mut().zip(&outcome.findings) {
        let is_clean = |excerpt: &crate::model::Excerpt| {
            let whole = format!("{}{}{}", excerpt.before, excerpt.marked, excerpt.after);
            [whole, format!("{excerpt:?}")].iter().all(|text| secrets::mask(text) == *text)
        };
        finding.excerpt = original.excerpt.clone().filter(is_clean);
    }
    Ok(masked)
}

/// Prints the report, and returns the exit code.
pub fn deliver(outcome: &Outcome, exhibits: &Exhibits, options: &Options) -> Result<u8> {
    let outcome = masked(outcome)?;
    let render = |format| report::render(&outcome, format, Reader::Terminal);
    let has_color = variable("NO_COLOR").is_none()
        && (variable("CLICOLOR_FORCE").is_some()
            || (std::io::stdout().is_terminal() && variable("TERM").as_deref() != Some("dumb")));
    let text = if has_color && matches!(options.format, Format::Text) {
        report::text(&outcome, Reader::Terminal, true)
    } else {
        render(options.format)
    };
    let code = print(&text, if outcome.status.passes() { PASSED } else { FAILED });
    let page = || html::outcome(&outcome, exhibits, Reader::Terminal);
    save(options, || [render(Format::Json), render(Format::Markdown), page()])?;
    Ok(code)
}
