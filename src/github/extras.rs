//! What a run can do without. When GitHub refuses one of these the run goes on, and says so once.

use super::failure::Failure;
use anyhow::Result;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    Labels,
    Reactions,
    Threads,
    Status,
}

impl Extra {
    /// The permission that it takes beyond the review's own, and what for.
    fn needs(self) -> (&'static str, &'static str) {
        match self {
            Self::Labels => ("issues", "set labels"),
            Self::Reactions => ("issues", "react to commands"),
            Self::Threads => ("contents", "resolve threads"),
            Self::Status => ("statuses", "set the commit status"),
        }
    }
}

#[derive(Default)]
pub struct Refusals(RefCell<BTreeSet<Extra>>);

impl Refusals {
    /// `None` where the request failed.
    pub fn tolerate<T>(&self, extra: Extra, result: Result<T>) -> Option<T> {
        match &result {
            Err(error) if Failure::is_refusal(error) => drop(self.0.borrow_mut().insert(extra)),
            Err(error) => tracing::warn!("design-loop could not {}: {error}", extra.needs().1),
            Ok(_) => {}
        }
        result.ok()
    }

    /// For a token that no workflow can raise, such as a fork's.
    pub fn forget(&self) {
        self.0.take();
    }

    /// One sentence of Markdown, with each permission in it once.
    pub fn advice(&self) -> Option<String> {
        let mut uses: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (permission, purpose) in self.0.borrow().iter().map(|extra| extra.needs()) {
            uses.entry(permission).or_default().push(purpose);
        }
        let clause = |(permission, purposes): (_, Vec<_>)| {
            format!("`{permission}: write` to {}", purposes.join(" and "))
        };
        let clauses: Vec<_> = uses.into_iter().map(clause).collect();
        (!clauses.is_empty()).then(|| {
            format!("In the job's `permissions:`, design-loop needs {}.", clauses.join(", and "))
        })
    }
}
