//! What earlier runs, and what people did about them, mean for this one.

use super::Run;
use crate::github::Delivery;
use crate::github::inputs::CommitTo;
use crate::github::workflows::sources::BRANCHES;
use crate::loops::fix::Scope;
use crate::model::fingerprint;
use std::collections::BTreeSet;

const RESOLVED: &str = "Its thread was resolved, so it was left alone. Reply `/design-loop ignore REASON` there to waive it.";
const REVERTED: &str = "An earlier fix was reverted or was not enough, so it is not made again.";
const OWN_HEAD: &str = "The head is design-loop's own commit. Comment `/design-loop fix` to go on.";

impl Run<'_> {
    /// What a person has dismissed is not fixed again.
    pub(super) fn scope(&self) -> Scope {
        let repo = &self.sources.repo;
        let mut reverted = repo.findings_fixed(self.merge_base, self.head);
        for (_, tip) in repo.branches_like(BRANCHES, &self.app.branch(self.api.number)) {
            reverted.extend(repo.findings_reverted(self.merge_base, tip));
        }
        let threads = self.conversation.threads.iter();
        let resolved = threads
            .filter(|thread| thread.is_resolved() && !self.state.settled.contains(&thread.finding));
        let resolved = resolved.map(|thread| (thread.finding.clone(), RESOLVED.to_owned()));
        let reverted = reverted.into_iter().map(|id| (id, REVERTED.to_owned()));
        // Under a personal token our own push starts a run, which must not push again.
        let is_own_push = repo.is_ours_in_project(self.head)
            && self.order.commanded_at.is_none()
            && self.order.commit_to == CommitTo::Pr;
        Scope {
            old_too: self.state.old_too,
            held: resolved.chain(reverted).collect(),
            all_held: is_own_push.then(|| OWN_HEAD.into()),
            ..Scope::of(&self.settings.config)
        }
    }

    pub(super) fn input_hash(&self, scope: &Scope) -> String {
        let (inputs, order) = (&self.job.inputs, &self.order);
        let held: BTreeSet<_> = scope.held.keys().chain(self.state.waivers.keys()).collect();
        let waived = self.state.waivers.len();
        let flags =
            (order.fixes, order.commit_to, scope.old_too, inputs.offline, inputs.sign_commits);
        let all = (self.head, self.merge_base, &self.settings.config, flags, held, waived);
        fingerprint([env!("CARGO_PKG_VERSION"), &format!("{all:?}")])
    }

    /// Whether a stored report's branch still holds what the report says.
    pub(super) fn is_intact(&self, delivery: &Delivery) -> bool {
        delivery.outcome.branch.as_ref().is_none_or(|branch| {
            let tip = self.sources.repo.resolve(&format!("{BRANCHES}/{branch}"));
            tip.map(|tip| tip.to_string()).as_deref() == delivery.outcome.commits().last().copied()
        })
    }
}
