//! The exit report as Markdown, cut to fit where it has to.

use super::advice;
use super::escape::{block, code, text};
use super::sections::{self, Advice, Item, Section};
use super::summary::{effort, notes};
use super::{Reader, spread, tally};
use crate::model::text::{count, shorten};
use crate::model::{Change, Finding, Outcome, Unopened};
use std::fmt::Write;

/// A section's further items are folded.
const SHOWN: usize = 8;
const LONGEST_LOG: usize = 3000;

/// At most `limit` bytes, if that is a few thousand. Totals count what is cut, too.
pub fn render(outcome: &Outcome, reader: Reader, limit: usize) -> String {
    let mut most = usize::MAX;
    loop {
        let report = with_items(outcome, reader, most);
        if report.len() <= limit || most == 0 {
            return report;
        }
        most = most.min(400) * 3 / 4;
    }
}

fn with_items(outcome: &Outcome, reader: Reader, most: usize) -> String {
    let status = outcome.status.name().replace('_', " ");
    let mut report =
        format!("## design-loop: {status}\n\n**{}** ({})\n", tally(outcome), effort(outcome));
    let _ = write!(report, "\n### Next Step\n\n{}\n", advice::next_step(outcome, reader));
    if let Some(reason) = &outcome.reason {
        let (sentence, log) = reason.split_once('\n').unwrap_or((reason, ""));
        let _ = write!(report, "\nReason: {}\n", text(sentence));
        if !log.is_empty() {
            let _ = write!(report, "\n{}\n", quoted("text", log.trim_start_matches('\n')));
        }
    }
    for Section { title, items, advice } in sections::of(outcome, reader) {
        let mut lines: Vec<_> =
            items.iter().take(most).map(|own| format!("- {}\n", item(own))).collect();
        if items.len() > most {
            lines.push(format!("- … and {} more, in the JSON report\n", items.len() - most));
        }
        let folded = lines.split_off(lines.len().min(SHOWN));
        let _ = write!(report, "\n### {title} ({})\n\n{}", items.len(), lines.concat());
        if !folded.is_empty() {
            let rest = folded.concat();
            report +=
                &format!("\n<details><summary>Show the rest</summary>\n\n{rest}\n</details>\n");
        }
        report.extend(advice.map(|advice| match advice {
            Advice::Sentence(sentence) => format!("\n{sentence}\n"),
            Advice::Setting(own) => format!("\n{}\n\n{}\n", own.lead, quoted("yaml", &own.yaml)),
        }));
    }
    let notes: Vec<_> =
        advice::how_found(outcome).into_iter().chain(notes(outcome)).take(most.max(20)).collect();
    if !notes.is_empty() {
        report += "\n### About This Run\n\n";
    }
    for note in notes {
        let _ = writeln!(report, "- {}", text(&note));
    }
    report
}

/// The raw body is searched for markers, and a block hides nothing from that.
fn quoted(language: &str, lines: &str) -> String {
    block(language, &shorten(lines, LONGEST_LOG).replace("<!--", "<!- -"))
}

fn item(item: &Item) -> String {
    match item {
        Item::Unmeasured { page, reason } => format!("{}: {}", code(page), text(reason)),
        Item::Open(own) | Item::Resolved(own) => finding(own),
        Item::Change(made) => change(made),
        Item::Route(missed) => route(missed),
    }
}

fn route(route: &Unopened) -> String {
    let place = route.location.as_ref().map(|at| format!(" ({})", code(&at.to_string())));
    format!("{}{}: {}", code(&route.route), place.unwrap_or_default(), text(&route.reason))
}

/// The rule's id, linked to its explanation.
pub fn rule(finding: &Finding) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ":/.-".contains(c);
    let trusted = |url: &&String| {
        url.starts_with("https://dequeuniversity.com/rules/") && url.chars().all(is_plain)
    };
    match finding.help_url.as_ref().filter(trusted) {
        Some(url) => format!("[{}]({url})", code(&finding.rule)),
        None => code(&finding.rule),
    }
}

/// Where a finding shows: one element, and how many more.
pub fn seen_at(finding: &Finding) -> String {
    let Some(example) = finding.example() else { return String::new() };
    let more = spread(finding).map(|more| format!(", {more}")).unwrap_or_default();
    match example.view.is_check() {
        true => format!("From {}.", code(example.view.page())),
        false => {
            let way = finding.way().map(|way| format!(" {}.", text(&way))).unwrap_or_default();
            format!("At {} on {}{more}.{way}", code(&example.selector), code(example.view.page()))
        }
    }
}

fn finding(finding: &Finding) -> String {
    let place = finding.location.as_ref().map(|at| format!(" {}", code(&at.to_string())));
    let why = finding.why.as_ref().map(|why| format!("<br>{}", text(why)));
    let (place, why) = (place.unwrap_or_default(), why.unwrap_or_default());
    format!("{}{place}: {}. {}{why}", rule(finding), text(&finding.message), seen_at(finding))
}

/// What was done, with the measures before and after.
pub fn described(change: &Change) -> String {
    let mut line = text(&change.description);
    if let Some(measures) = change.measures() {
        let _ = write!(line, " ({measures})");
    }
    line.push('.');
    if change.old_occurrences > 0 {
        let _ = write!(line, " It also mends {}.", count(change.old_occurrences, "old occurrence"));
    }
    line + match (change.by_model, change.needs_review) {
        (true, _) => " **Written by a model. Needs review.**",
        (_, true) => " **Needs review.**",
        _ => " Safe.",
    }
}

/// Pictures side by side, and what a screen reader says; as far as the change has them.
pub fn evidence(change: &Change) -> Vec<String> {
    let image = |alt: &str, address: &str| {
        let unsafe_in_link = |c: char| c.is_whitespace() || "<>()\\".contains(c);
        format!("![{alt}]({})", address.replace(unsafe_in_link, ""))
    };
    let pictures = change.pictures.as_ref();
    let pair = pictures
        .map(|at| format!("{} → {}", image("Before", &at.before), image("After", &at.after)));
    let speech = (change.speech.as_ref()).map(|said| {
        format!("A screen reader said {}, and now says {}.", code(&said.before), code(&said.after))
    });
    pair.into_iter().chain(speech).collect()
}

fn change(change: &Change) -> String {
    let files = match &change.files[..] {
        [file] => code(file),
        files => count(files.len(), "file"),
    };
    let commit = change.commit.as_ref().map(|id| format!(" {}", text(id)));
    let line = format!("{files}: {}{}", described(change), commit.unwrap_or_default());
    [line].into_iter().chain(evidence(change)).collect::<Vec<_>>().join("<br>")
}
