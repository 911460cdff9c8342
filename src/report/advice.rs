//! What every report tells its reader to do, and what it says of the pages that it saw and missed.

use super::Reader;
use crate::model::text::count;
use crate::model::{Blocker, FoundBy, Outcome, Status, Unopened, Verdict, pages_line};
use std::collections::BTreeMap;

const MOST_ENTRIES: usize = 30;

/// What the author must do now. Like [`how_to_take`], sentences of ours with commands in backticks.
pub fn next_step(outcome: &Outcome, reader: Reader) -> String {
    let failures = outcome.open(Verdict::Fail).count();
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
    let take = how_to_take(outcome, reader);
    let own = match (outcome.blocker, outcome.status) {
        (Some(Blocker::CapReached), _) => more.to_owned(),
        (Some(Blocker::NotMeasured), _) if outcome.pages.is_empty() => format!("Do what the reason says, then {again}."),
        (Some(Blocker::NotMeasured), _) => format!("Make every page load, then {again}."),
        (Some(Blocker::DocReview), _) if outcome.open(Verdict::Fail).any(|finding| finding.rule == "doc-review") => {
            "Settle every finding in one comment, such as `/design-loop resolve 1 fix; 2 reject: WHY; 3 defer: parallel`.".into()
        }
        (Some(Blocker::DocReview), _) => {
            "Have a person read the design document, or comment `/design-loop doc-review` for a new round.".into()
        }
        (Some(Blocker::PipelineFailed), _) => format!("Mend the command that failed, then {again}."),
        (None, Status::Fail) if fixable == failures => format!("{fix} to try {}.", count(fixable, "automatic fix")),
        (None, Status::Fail) if fixable > 0 => format!(
            "{fix} to try {}. Fix or waive the other {} yourself.",
            count(fixable, "automatic fix"),
            count(failures - fixable, "failure")
        ),
        (Some(_), _) | (None, Status::Fail) => format!("Fix or waive the {} below, then {again}.", count(failures, "failure")),
        (None, Status::PassWithWarnings) => {
            let rest = "Nothing else fails; look over the warnings when you can.";
            return take.map_or(rest.replace(" else", ""), |take| format!("{take} {rest}"));
        }
        (None, _) => return take.unwrap_or("Nothing to do.".into()),
    };
    match take {
        Some(_) => format!("{own} Take the {} too.", count(outcome.changes.len(), "verified fix")),
        None => own,
    }
}

/// For the head of the list of changes; `None` where the next step has said it, or there is nothing to take.
pub fn beside_changes(outcome: &Outcome, reader: Reader) -> Option<String> {
    how_to_take(outcome, reader).filter(|_| !outcome.status.passes())
}

fn how_to_take(outcome: &Outcome, reader: Reader) -> Option<String> {
    let is_uncommitted = outcome.changes.iter().any(|change| change.commit.is_none());
    match (&outcome.branch, reader) {
        (Some(branch), Reader::Terminal) => Some(format!(
            "Look at the fixes with `git log -p ..{branch}`, and take them with `git merge {branch}`."
        )),
        (Some(branch), Reader::PullRequest) => Some(format!(
            "Comment `/design-loop apply` to take the fixes, or merge `{branch}` yourself."
        )),
        (None, Reader::PullRequest) if is_uncommitted => {
            Some("Accept the suggestions, or apply the patch in the run's summary.".into())
        }
        (None, _) => None,
    }
}

/// "Pages: 24 from the router's files, 2 from links."
pub fn how_found(outcome: &Outcome) -> Option<String> {
    let mut counts = BTreeMap::new();
    for by in outcome.pages.iter().filter_map(|page| page.found_by) {
        *counts.entry(by).or_insert(0) += 1;
    }
    let part = |(by, number): (&FoundBy, &usize)| match by {
        FoundBy::Configuration => format!("{number} as listed"),
        FoundBy::Files => format!("{number} from the site's HTML files"),
        FoundBy::Router => format!("{number} from the router's files"),
        FoundBy::Sitemap => format!("{number} from the sitemap"),
        FoundBy::Links => format!("{number} from links"),
        FoundBy::Stories => format!("{number} from Storybook"),
    };
    let parts: Vec<_> = counts.iter().map(part).collect();
    let states = outcome
        .states
        .iter()
        .filter_map(|view| view.state())
        .collect::<std::collections::HashSet<_>>();
    let states =
        if states.is_empty() { String::new() } else { format!(" States: {}.", states.len()) };
    (!parts.is_empty()).then(|| format!("Pages: {}.{states}", parts.join(", ")))
}

/// Those that are not among the findings.
pub fn unopened(outcome: &Outcome) -> impl Iterator<Item = &Unopened> {
    outcome.unopened.iter().filter(|route| !route.matters)
}

/// Lines for design-config.yaml, and the sentence that leads to them. The lines hold text from pages.
pub struct Setting {
    pub lead: &'static str,
    pub yaml: String,
}

fn setting(lead: &'static str, entries: impl Iterator<Item = String>) -> Option<Setting> {
    let entries: Vec<_> = entries.take(MOST_ENTRIES).collect();
    (!entries.is_empty())
        .then(|| Setting { lead, yaml: format!("site:\n  {}", pages_line(entries)) })
}

pub fn to_open(outcome: &Outcome) -> Option<Setting> {
    let lead =
        "To have them reviewed, put this in design-config.yaml, with real values for any capitals:";
    setting(lead, unopened(outcome).filter_map(|route| route.add.clone()))
}

/// Only where design-loop chose the pages, and some are left.
pub fn to_leave_out(outcome: &Outcome) -> Option<Setting> {
    let is_found = |by: Option<FoundBy>| by.is_some_and(|by| by != FoundBy::Configuration);
    let failed = outcome.pages.iter().filter(|page| !page.measured && is_found(page.found_by));
    let lead = "If they are not meant to load here, leave them out in design-config.yaml:";
    setting(lead, failed.map(|page| format!("!{}", page.path)))
        .filter(|_| outcome.pages.iter().any(|page| page.measured))
}
