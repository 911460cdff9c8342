//! The report for a terminal.

use super::advice::{self, Setting};
use super::sections::{self, Advice, Item, Section};
use super::summary::effort;
use super::summary::notes;
use super::{Reader, spread, tally};
use crate::model::Excerpt;
use crate::model::text::{count, one_line, shorten};
use crate::model::{Change, Finding, Outcome, Unopened};
use crate::system::progress::inert;
use std::fmt::Write;

/// A longer report scrolls its head out of sight, so that is said again at the end.
const SCREEN_LINES: usize = 24;

pub fn render(outcome: &Outcome, reader: Reader) -> String {
    let verdict = format!(
        "{}: {} ({})\n",
        outcome.status.name().to_uppercase(),
        tally(outcome),
        effort(outcome)
    );
    let next = format!("Next Step: {}\n", advice::next_step(outcome, reader));
    let reason = outcome.reason.as_ref().map(|reason| format!("Reason: {reason}\n"));
    let mut report = format!("{verdict}{next}{}\n", reason.unwrap_or_default());
    for Section { title, items, advice } in sections::of(outcome, reader) {
        let _ = writeln!(report, "{title} ({})", items.len());
        let advice = advice.map(|advice| match advice {
            Advice::Sentence(sentence) => sentence,
            Advice::Setting(Setting { lead, yaml }) => {
                format!("{lead}\n    {}", yaml.replace('\n', "\n    "))
            }
        });
        for line in items.iter().map(item).chain(advice) {
            let _ = writeln!(report, "  {line}");
        }
        report.push('\n');
    }
    report.extend(advice::how_found(outcome).map(|line| line + "\n"));
    for note in notes(outcome) {
        let _ = writeln!(report, "Note: {note}");
    }
    if report.lines().count() > SCREEN_LINES {
        let _ = write!(report, "\n{verdict}{next}");
    }
    inert(&format!("{}\n", report.trim_end()))
}

fn item(item: &Item) -> String {
    match item {
        Item::Unmeasured { page, reason } => format!("{page}: {reason}"),
        Item::Open(open) => finding(open),
        Item::Change(made) => change(made),
        Item::Resolved(resolved) => heading(resolved),
        Item::Route(missed) => route(missed),
    }
}

fn route(route: &Unopened) -> String {
    let place = route.location.as_ref().map(|at| format!(" ({at})"));
    one_line(&format!("{}{}: {}", route.route, place.unwrap_or_default(), route.reason))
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
    line += change.caveat();
    if let Some(speech) = &change.speech {
        let _ = write!(
            line,
            "\n      a screen reader said: {}\n      and now says: {}",
            speech.before, speech.after
        );
    }
    if let Some(pictures) = &change.pictures {
        let _ = write!(line, "\n      pictures: {} and {}", pictures.before, pictures.after);
    }
    line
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
