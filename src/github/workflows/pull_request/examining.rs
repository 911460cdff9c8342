//! Hands a pull request's documents and pages to their reviews.

use super::Run;
use crate::github::inputs::Mode;
use crate::github::workflows::documents::{self, Dossier};
use crate::github::workflows::examine::{self, Brief, Examined, Subject};
use crate::github::workflows::shards;
use crate::loops::fix::Scope;
use crate::model::{Diff, Status};
use anyhow::Result;

impl Run<'_> {
    pub(super) fn subject<'a>(&'a self, diff: &'a Diff) -> Subject<'a> {
        let Self { sources, settings, head, merge_base, is_fork, .. } = self;
        Subject { sources, settings, head: *head, merge_base: *merge_base, diff, is_fork: *is_fork }
    }

    /// The documents, then the pages. `Ok(Err)` is the answer to a command that came to nothing.
    pub(super) async fn examine(
        &mut self,
        scope: &Scope,
    ) -> Result<Result<Option<Examined>, String>> {
        let diff = self.sources.repo.diff(self.merge_base, Some(self.head))?;
        let (subject, mut rounds) = (self.subject(&diff), self.state.documents.clone());
        let attended = documents::attend(self.job, &subject, &self.order.documents, &mut rounds);
        let dossier = match attended.await? {
            Ok(dossier) => dossier,
            Err(answer) => return Ok(Err(answer)),
        };
        self.state.documents = rounds;
        let pages = self.examine_pages(&self.subject(&diff), scope).await?;
        // An earlier report must not outlive its documents.
        let dossier = dossier
            .or((pages.is_none() && self.conversation.report.is_some()).then(Dossier::default));
        Ok(Ok(match dossier {
            Some(dossier) => Some(dossier.join(pages)),
            None => pages,
        }))
    }

    pub(super) async fn examine_pages(
        &self,
        subject: &Subject<'_>,
        scope: &Scope,
    ) -> Result<Option<Examined>> {
        let merges = self.job.inputs.mode == Mode::Merge && self.order.commanded_at.is_none();
        let read = || shards::read(self.job, self.api.number, &self.head.to_string());
        let review = if merges { read()? } else { None };
        if let Some(review) = review.as_ref().filter(|review| review.status != Status::Fail) {
            return Ok(Some(Examined::of(review.clone())));
        }
        let may_skip = self.order.commanded_at.is_none()
            && self.conversation.report.is_none()
            && self.job.inputs.shard.is_none()
            && review.is_none();
        let (scope, waivers) = (self.order.fixes.then_some(scope), &self.state.waivers);
        let brief = Brief { scope, waivers, may_skip, review: review.as_ref() };
        examine::run(self.job, subject, &brief).await
    }
}
