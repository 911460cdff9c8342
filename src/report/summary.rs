//! The phrases that every format of the report shares.

use crate::model::text::count;
use crate::model::{Finding, Outcome, Status, Verdict};

/// Where the report will be read, which decides the next step that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Terminal,
    PullRequest,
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
pub fn effort(outcome: &Outcome) -> String {
    let seen = |is_check: bool, noun: &str| {
        let own = || outcome.pages.iter().filter(move |page| page.is_check == is_check);
        match (own().filter(|page| page.measured).count(), own().count()) {
            (_, 0) if is_check || !outcome.pages.is_empty() => None,
            (measured, all) if measured == all => Some(count(all, noun)),
            (measured, all) => Some(format!("{measured} of {}", count(all, noun))),
        }
    };
    let mut parts: Vec<_> = seen(false, "page").into_iter().chain(seen(true, "check")).collect();
    if !outcome.is_review() {
        let most = count(outcome.max_iterations as usize, "iteration");
        parts.push(format!("{} of {most}", outcome.iterations));
    }
    format!("{}, {} s", parts.join(", "), outcome.seconds)
}

pub fn notes(outcome: &Outcome) -> Vec<String> {
    const MOST_NOTES: usize = 120;
    let old = outcome.old_failures;
    let debt =
        (old > 0).then(|| format!("Not counted: {} that the base has too.", count(old, "failure")));
    let spent = outcome.spent.map(|spent| spent.to_string());
    outcome.notes.iter().take(MOST_NOTES).cloned().chain(debt).chain(spent).collect()
}

/// "and 4 more elements on 3 pages", to follow the example.
pub fn spread(finding: &Finding) -> Option<String> {
    let counted = finding.occurrences.iter().filter(|o| o.new || !finding.new);
    let pages: std::collections::HashSet<_> = counted.map(|o| o.view.page()).collect();
    let more = finding.elements().checked_sub(1).filter(|more| *more > 0)?;
    Some(match pages.len() {
        1 => format!("and {more} more"),
        pages => format!("and {more} more on {pages} pages"),
    })
}
