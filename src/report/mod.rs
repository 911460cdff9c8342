//! An outcome as text, JSON or Markdown.

pub mod escape;
mod exchange;
pub mod exploration;
pub mod html;
pub mod json;
pub mod markdown;
pub mod merge;
mod text;
pub mod work;

pub use text::colored;

use crate::model::text::count;
use crate::model::{Blocker, Finding, Outcome, Status, Verdict};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Sarif,
    Rdjson,
}

/// Where the report will be read, which decides the next step that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Terminal,
    PullRequest,
}

pub fn render(outcome: &Outcome, format: Format, reader: Reader) -> String {
    match format {
        Format::Text => text::render(outcome, reader),
        Format::Sarif => exchange::sarif(outcome),
        Format::Rdjson => exchange::rdjson(outcome),
        Format::Json => json::render(outcome),
        Format::Markdown => markdown::render(outcome, reader, usize::MAX),
    }
}

/// "2 failures, 1 warning".
pub fn tally(outcome: &Outcome) -> String {
    let open = |result| outcome.open(result).count();
    let parts = [
        (open(Verdict::Fail), count(open(Verdict::Fail), "failure")),
        (open(Verdict::Warn), count(open(Verdict::Warn), "warning")),
        (open(Verdict::CannotVerify), format!("{} to check by eye", open(Verdict::CannotVerify))),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1).collect();
    match (parts.is_empty(), outcome.changes.len()) {
        (true, 0) if outcome.status == Status::Blocked => "not everything was measured".into(),
        (true, 0) => "no findings".into(),
        (true, fixes) => format!("{}, nothing left", count(fixes, "verified fix")),
        (false, 0) => parts.join(", "),
        (false, fixes) => format!("{}; left: {}", count(fixes, "verified fix"), parts.join(", ")),
    }
}

/// "3 pages, 2 of 3 iterations, 41 s".
fn effort(outcome: &Outcome) -> String {
    let seen = |is_check: bool, noun: &str| {
        let own = || outcome.pages.iter().filter(move |page| page.is_check == is_check);
        match (own().filter(|page| page.measured).count(), own().count()) {
            (_, 0) if is_check || !outcome.pages.is_empty() => None,
            (measured, all) if measured == all => Some(count(all, noun)),
            (measured, all) => Some(format!("{measured} of {}", count(all, noun))),
        }
    };
    let pages = [seen(false, "page"), seen(true, "check")]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ");
    let iterations = match outcome.is_review() {
        true => String::new(),
        false => format!(
            ", {} of {}",
            outcome.iterations,
            count(outcome.max_iterations as usize, "iteration")
        ),
    };
    format!("{pages}{iterations}, {} s", outcome.seconds)
}

fn notes(outcome: &Outcome) -> Vec<String> {
    const MOST_NOTES: usize = 120;
    let old = outcome.old_failures;
    let debt =
        (old > 0).then(|| format!("Not counted: {} that the base has too.", count(old, "failure")));
    outcome
        .notes
        .iter()
        .take(MOST_NOTES)
        .cloned()
        .chain(debt)
        .chain(outcome.spent.map(|spent| spent.to_string()))
        .collect()
}

/// "and 4 more elements on 3 pages", to follow the example.
pub fn spread(finding: &Finding) -> Option<String> {
    let counted = finding.occurrences.iter().filter(|o| o.new || !finding.new);
    let pages: std::collections::HashSet<_> = counted.map(|o| &o.view.page).collect();
    let more = finding.elements().checked_sub(1).filter(|more| *more > 0)?;
    Some(match pages.len() {
        1 => format!("and {more} more"),
        pages => format!("and {more} more on {pages} pages"),
    })
}

/// Sentences of ours, with commands in backticks.
fn next_steps(outcome: &Outcome, reader: Reader) -> Vec<String> {
    let fixable = outcome.open(Verdict::Fail).filter(|finding| finding.auto_fixable).count();
    let (fix, again, more) = match reader {
        Reader::Terminal => {
            ("Run `design-loop fix`", "run again", "Run again with a higher `--max-iterations`.")
        }
        Reader::PullRequest => (
            "Comment `/design-loop fix`",
            "push",
            "Take the fixes so far, and the next run goes on from there.",
        ),
    };
    let take = outcome.branch.as_ref().map(|branch| match reader {
        Reader::Terminal => format!("Look at the fixes with `git log -p ..{branch}`, and take them with `git merge {branch}`."),
        Reader::PullRequest => format!("Comment `/design-loop apply` to take the fixes, or merge `{branch}` yourself."),
    });
    let then = match (outcome.blocker, outcome.status) {
        (Some(Blocker::CapReached), _) => Some(more.to_owned()),
        (Some(Blocker::NotMeasured), _) => Some(format!("Make every page load, then {again}.")),
        (Some(Blocker::DocReview), Status::Blocked) if outcome.open(Verdict::Fail).any(|finding| finding.rule == "doc-review") => {
Some("Settle every finding in one comment, such as `/design-loop resolve 1 fix; 2 reject: WHY; 3 defer: parallel`.".into())
}
(Some(Blocker::DocReview), _) => Some("Have a person read the design document, or comment `/design-loop doc-review` for a new round.".into()),
(Some(Blocker::PipelineFailed), _) => {
            Some(format!("Mend the command that failed, then {again}."))
        }
        (None, Status::Fail) if fixable > 0 => {
            Some(format!("{fix} to try {}.", count(fixable, "automatic fix")))
        }
        (Some(_), _) | (None, Status::Fail) => {
            Some(format!("Fix or waive the failures that are left, then {again}."))
        }
        (None, Status::PassWithWarnings) => {
            Some("Nothing fails. Look over the warnings when you can.".to_owned())
        }
        (None, _) => Some("Nothing to do.".to_owned()),
    };
    let is_uncommitted = outcome.changes.iter().any(|change| change.commit.is_none());
    let take = take.or((is_uncommitted && reader == Reader::PullRequest)
        .then(|| "Accept the suggestions, or apply the patch in the run's summary.".to_owned()));
    let then = then.filter(|_| take.is_none() || outcome.status != Status::Pass);
    take.into_iter().chain(then).collect()
}
