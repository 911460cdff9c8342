//! The report for a terminal.

use super::advice::{self, Setting};
use super::sections::{self, Advice, Item, Section};
use super::summary::{effort, notes};
use super::{Reader, spread, tally};
use crate::model::text::{count, one_line, shorten};
use crate::model::{Change, Excerpt, Finding, Outcome, Speech, Unopened};
use crate::system::progress::inert;
use Style::{Bad, Failed, Good, Heading, Passed, Plain};
use std::fmt::Write;

/// A longer report scrolls its head out of sight, so that is said again at the end.
const SCREEN_LINES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Heading,
    Bad,
    Good,
    Failed,
    Passed,
}

impl Style {
    fn code(self) -> Option<&'static str> {
        match self {
            Plain => None,
            Heading => Some("1"),
            Bad => Some("31"),
            Good => Some("32"),
            Failed => Some("1;31"),
            Passed => Some("1;32"),
        }
    }
}

type Lines = Vec<(Style, String)>;

/// Text is made inert first, so no page can add a colour of its own.
pub fn render(outcome: &Outcome, reader: Reader, has_color: bool) -> String {
    let status = outcome.status.name().to_uppercase();
    let style = if outcome.status.passes() { Passed } else { Failed };
    let head = [
        (style, format!("{status}: {} ({})", tally(outcome), effort(outcome))),
        (Plain, format!("Next Step: {}", advice::next_step(outcome, reader))),
    ];
    let (mut lines, blank) = (head.to_vec(), (Plain, String::new()));
    lines.extend(outcome.reason.as_ref().map(|reason| (Plain, format!("Reason: {reason}"))));
    lines.push(blank.clone());
    for Section { title, items, advice } in sections::of(outcome, reader) {
        lines.push((Heading, format!("{title} ({})", items.len())));
        for own in items.iter().map(item) {
            let indents = ["  "].into_iter().chain(std::iter::repeat("      "));
            for (indent, (style, line)) in indents.zip(own) {
                lines.push((style, format!("{indent}{line}")));
            }
        }
        lines.extend(advice.map(|advice| match advice {
            Advice::Sentence(sentence) => (Plain, format!("  {sentence}")),
            Advice::Setting(Setting { lead, yaml }) => {
                (Plain, format!("  {lead}\n    {}", yaml.replace('\n', "\n    ")))
            }
        }));
        lines.push(blank.clone());
    }
    let notes = notes(outcome).into_iter().map(|note| format!("Note: {note}"));
    lines.extend(advice::how_found(outcome).into_iter().chain(notes).map(|line| (Plain, line)));
    if lines.iter().map(|(_, line)| line.lines().count().max(1)).sum::<usize>() > SCREEN_LINES {
        lines.extend([blank].into_iter().chain(head));
    }
    let paint = |(style, line): &(Style, String)| match style.code().filter(|_| has_color) {
        Some(code) => format!("\x1b[{code}m{}\x1b[0m\n", inert(line)),
        None => inert(line) + "\n",
    };
    format!("{}\n", lines.iter().map(paint).collect::<String>().trim_end())
}

fn item(item: &Item) -> Lines {
    let line = match item {
        Item::Unmeasured { page, reason } => format!("{page}: {reason}"),
        Item::Open(open) => return finding(open),
        Item::Change(made) => change(made),
        Item::Resolved(resolved) => heading(resolved),
        Item::Route(missed) => route(missed),
    };
    vec![(Plain, line)]
}

fn route(route: &Unopened) -> String {
    let place = route.location.as_ref().map(|at| format!(" ({at})"));
    one_line(&format!("{}{}: {}", route.route, place.unwrap_or_default(), route.reason))
}

fn heading(finding: &Finding) -> String {
    let place = finding.location.as_ref().map_or("(no source line)".into(), ToString::to_string);
    format!("{place}  {} [{}]  {}", finding.rule, finding.severity.name(), finding.message)
}

fn finding(finding: &Finding) -> Lines {
    let (mut lines, excerpt) = (vec![(Plain, heading(finding))], finding.excerpt.as_ref());
    if let Some((Excerpt { before, marked, after, mended, .. }, at)) =
        excerpt.zip(finding.location.as_ref())
    {
        let gutter = " ".repeat(at.line.to_string().len());
        let (gap, carets) = (before.chars().count(), "^".repeat(marked.chars().count().max(1)));
        lines.push((Plain, format!("{} | {before}{marked}{after}", at.line)));
        lines.push((Bad, format!("{gutter} | {:gap$}{carets}", "")));
        lines.extend(mended.as_ref().map(|mended| (Good, format!("{gutter} + {mended}"))));
    }
    if let Some(example) = finding.example().filter(|example| !example.view.is_check()) {
        let written = example.location.as_ref().filter(|at| finding.location.as_ref() != Some(at));
        let written = written.map(|at| format!(" ({at})")).unwrap_or_default();
        let more = spread(finding).map(|more| format!(", {more}")).unwrap_or_default();
        let selector = shorten(&one_line(&example.selector), 100);
        lines.push((Plain, format!("at {selector} on {}{written}{more}", example.view.page())));
    }
    lines.extend(finding.way().map(|way| (Plain, one_line(&way))));
    lines.extend(finding.why.as_deref().map(|why| (Plain, one_line(why))));
    let proposal = match excerpt.and_then(|excerpt| excerpt.proposal.as_deref()) {
        Some(proposal) => format!("fix, yet to be proved: {}", one_line(proposal)),
        None => "A fix can be tried.".into(),
    };
    lines.extend(finding.auto_fixable.then_some((Good, proposal)));
    lines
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
    if let Some(Speech { before, after }) = &change.speech {
        let _ = write!(line, "\n      a screen reader said: {before}\n      and now says: {after}");
    }
    if let Some(pictures) = &change.pictures {
        let _ = write!(line, "\n      pictures: {} and {}", pictures.before, pictures.after);
    }
    line
}
