//! What earlier runs, and what people did about them, mean for this one.

use super::Run;
use crate::github::Delivery;
use crate::github::inputs::CommitTo;
use crate::github::workflows::sources::BRANCHES;
use crate::loops::fix::Scope;
use crate::model::fingerprint;
use std::collections::BTreeSet;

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
        let resolved = resolved.map(|thread| {
            (thread.finding.clone(), "Its thread was resolved, so it was left alone. Reply `/design-loop ignore REASON` there to waive it.")
        });
        let reverted = reverted.into_iter().map(|id| {
            (id, "An earlier fix was reverted or was not enough, so it is not made again.")
        });
        Scope {
            old_too: self.state.old_too,
            held: resolved.chain(reverted).map(|(id, why)| (id, why.to_owned())).collect(),
            // Under a personal token our own push starts a run, which must not push again.
            all_held: (repo.is_ours_in_project(self.head)
                && self.order.commanded_at.is_none()
                && self.order.commit_to == CommitTo::Pr)
                .then(|| {
                    "The head is design-loop's own commit. Comment `/design-loop fix` to go on."
                        .into()
                }),
            ..Scope::of(&self.settings.config)
        }
    }

    pub(super) fn input_hash(&self, scope: &Scope) -> String {
        let (inputs, order) = (&self.job.inputs, &self.order);
        let held: BTreeSet<_> = scope.held.keys().chain(self.state.waivers.keys()).collect();
        let waived = self.state.waivers.len();
        let flags =
            (order.fixes, order.commit_to, scope.old_too, inputs.offline, inputs.sign_commits);
        let all = format!(
            "{:?}",
            (self.head, self.merge_base, &self.settings.config, flags, held, waived)
        );
        fingerprint([env!("CARGO_PKG_VERSION"), &all])
    }

    /// Whether a stored report's branch still holds what the report says.
    pub(super) fn is_intact(&self, delivery: &Delivery) -> bool {
        let tip = |branch| {
            self.sources.repo.resolve(&format!("{BRANCHES}/{branch}")).map(|tip| tip.to_string())
        };
        let outcome = &delivery.outcome;
        outcome
            .branch
            .as_ref()
            .is_none_or(|branch| tip(branch).as_deref() == outcome.commits().last().copied())
    }
}
