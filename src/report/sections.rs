//! The lists of an exit report, in the order in which its reader needs them.

use super::Reader;
use super::advice::{self, Setting};
use crate::model::{Change, Finding, Outcome, Unopened, Verdict};

pub struct Section<'a> {
    pub title: &'static str,
    /// Never empty.
    pub items: Vec<Item<'a>>,
    pub advice: Option<Advice>,
}

pub enum Item<'a> {
    Unmeasured { page: &'a str, reason: &'a str },
    Open(&'a Finding),
    Change(&'a Change),
    Resolved(&'a Finding),
    Route(&'a Unopened),
}

pub enum Advice {
    /// Ours, with commands in backticks.
    Sentence(String),
    Setting(Setting),
}

pub fn of(outcome: &Outcome, reader: Reader) -> impl Iterator<Item = Section<'_>> {
    let open = |result| outcome.open(result).map(Item::Open).collect();
    let unmeasured = outcome.pages.iter().filter_map(|page| {
        Some(Item::Unmeasured { page: &page.path, reason: page.reason.as_ref()? })
    });
    let failures = if outcome.is_review() { "Failures" } else { "Remaining Open Issues" };
    let to_leave_out = advice::to_leave_out(outcome).map(Advice::Setting);
    let to_take = advice::beside_changes(outcome, reader).map(Advice::Sentence);
    let to_open = advice::to_open(outcome).map(Advice::Setting);
    let sections: [(_, Vec<_>, _); 7] = [
        ("Pages Not Measured", unmeasured.collect(), to_leave_out),
        (failures, open(Verdict::Fail), None),
        ("Changes Made", outcome.changes.iter().map(Item::Change).collect(), to_take),
        ("Resolved Issues", outcome.resolved.iter().map(Item::Resolved).collect(), None),
        ("Cannot Verify", open(Verdict::CannotVerify), None),
        ("Warnings", open(Verdict::Warn), None),
        ("Routes Not Opened", advice::unopened(outcome).map(Item::Route).collect(), to_open),
    ];
    let sections =
        sections.into_iter().map(|(title, items, advice)| Section { title, items, advice });
    sections.filter(|section| !section.items.is_empty())
}
