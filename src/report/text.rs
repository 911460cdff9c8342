//! The report for a terminal. The verdict comes last, where the eye is when the run ends.

use super::{Reader, effort, next_steps, notes, spread, tally};
use crate::model::Excerpt;
use crate::model::text::{count, one_line, shorten};
use crate::model::{Change, Finding, Outcome, Verdict};
use crate::system::progress::inert;
use std::fmt::Write;

pub fn render(outcome: &Outcome, reader: Reader) -> String {
    let open = |result| outcome.open(result).map(finding).collect();
    let unmeasured = outcome.pages.iter();
    let unmeasured =
        unmeasured.filter_map(|page| Some(format!("{}: {}", page.path, page.reason.as_ref()?)));
    let failures = if outcome.is_review() { "Failures" } else { "Remaining Open Issues" };
    let sections: [(&str, Vec<String>); 6] = [
        ("Changes Made", outcome.changes.iter().map(change).collect()),
        ("Resolved Issues", outcome.resolved.iter().map(heading).collect()),
        ("Cannot Verify", open(Verdict::CannotVerify)),
        ("Warnings", open(Verdict::Warn)),
        (failures, open(Verdict::Fail)),
        ("Pages Not Measured", unmeasured.collect()),
    ];
    let mut report = String::new();
    for (title, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
        let _ = writeln!(report, "{title} ({})", items.len());
        for item in items {
            let _ = writeln!(report, "  {item}");
        }
        report.push('\n');
    }
    for note in notes(outcome) {
        let _ = writeln!(report, "Note: {note}");
    }
    let status = outcome.status.name().to_uppercase();
    let _ = writeln!(report, "{status}: {} ({})", tally(outcome), effort(outcome));
    if let Some(reason) = &outcome.reason {
        let _ = writeln!(report, "Reason: {reason}");
    }
    let _ = writeln!(report, "Next Step: {}", next_steps(outcome, reader).join(" "));
    inert(&report)
}

fn heading(finding: &Finding) -> String {
    let place = finding.location.as_ref().map_or("(no source line)".into(), ToString::to_string);
    format!("{place}  {} [{}]  {}", finding.rule, finding.severity.name(), finding.message)
}

fn finding(finding: &Finding) -> String {
    let mut lines = vec![heading(finding)];
    let excerpt = finding.excerpt.as_ref();
    if let Some((Excerpt { before, marked, after, mended, .. }, at)) =
        excerpt.zip(finding.location.as_ref())
    {
        let gutter = " ".repeat(at.line.to_string().len());
        lines.push(format!("{} | {before}{marked}{after}", at.line));
        lines.push(format!(
            "{gutter} | {}{}",
            " ".repeat(before.chars().count()),
            "^".repeat(marked.chars().count().max(1))
        ));
        lines.extend(mended.as_ref().map(|mended| format!("{gutter} + {mended}")));
    }
    if let Some(example) = finding.example().filter(|example| !example.view.is_check()) {
        let written = example.location.as_ref().filter(|at| finding.location.as_ref() != Some(at));
        lines.push(format!(
            "at {} on {}{}{}",
            shorten(&one_line(&example.selector), 100),
            example.view.page,
            written.map(|at| format!(" ({at})")).unwrap_or_default(),
            spread(finding).map(|more| format!(", {more}")).unwrap_or_default(),
        ));
    }
    lines.extend(finding.why.as_deref().map(one_line));
    let proposal = excerpt
        .and_then(|excerpt| excerpt.proposal.as_deref())
        .map(|proposal| format!("fix, yet to be proved: {}", one_line(proposal)));
    lines.extend(proposal.or(Some("A fix can be tried.".into())).filter(|_| finding.auto_fixable));
    lines.join("\n      ")
}

fn change(change: &Change) -> String {
    let commit = change.commit.as_ref().map(|id| format!("{id:.7} ")).unwrap_or_default();
    let files = match &change.files[..] {
        [file] => file.clone(),
        files => count(files.len(), "file"),
    };
    let mut line = format!("{commit}{files}: {}", change.description);
    if let Some(measures) = change.measures() {
        let _ = write!(line, " ({measures})");
    }
    if change.old_occurrences > 0 {
        let _ = write!(line, "; also mends {}", count(change.old_occurrences, "old occurrence"));
    }
    line + change.caveat()
}

/// For a terminal. The text is inert already, so no page can add a colour of its own.
pub fn colored(report: &str) -> String {
    let style = |line: &str| match line.trim_start() {
        _ if line.starts_with("PASS") => "1;32",
        _ if line.starts_with("FAIL") || line.starts_with("BLOCKED") => "1;31",
        _ if !line.starts_with(' ') && line.ends_with(')') => "1",
        marks if marks.starts_with('|') && marks.ends_with('^') => "31",
        own if own.starts_with("+ ") || own.starts_with("fix, ") => "32",
        _ => "",
    };
    let paint = |line: &str| {
        if style(line).is_empty() {
            format!("{line}\n")
        } else {
            format!("\x1b[{}m{line}\x1b[0m\n", style(line))
        }
    };
    report.lines().map(paint).collect()
}
