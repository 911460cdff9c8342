//! Hands a pull request's documents and pages to their reviews.

use super::Run;
use crate::github::inputs::Mode;
use crate::github::workflows::documents::{self};
use crate::github::workflows::examine::{self, Brief, Examined, Subject};
use crate::github::workflows::shards;
use crate::loops::fix::Scope;
use crate::model::{Diff, Status};
use anyhow::Result;

impl Run<'_> {
    pub(super) fn subject<'a>(&'a self, diff: &'a Diff) -> Subject<'a> {
        Subject {
            sources: &self.sources,
            settings: &self.settings,
            head: self.head,
            merge_base: self.merge_base,
            diff,
            is_fork: self.is_fork,
        }
    }

    /// The documents, then the pages. `Ok(Err)` is the answer to a command that came to nothing.
    pub(super) async fn examine(
        &mut self,
        scope: &Scope,
    ) -> Result<Result<Option<Examined>, String>> {
        let (diff, mut rounds) = (
            self.sources.repo.diff(self.merge_base, Some(self.head))?,
            self.state.documents.clone(),
        );
        let dossier = match documents::attend(
            self.job,
            &self.subject(&diff),
            &self.order.documents,
            &mut rounds,
        )
        .await?
        {
            Ok(dossier) => dossier,
            Err(answer) => return Ok(Err(answer)),
        };
        self.state.documents = rounds;
        let pages = self.examine_pages(&self.subject(&diff), scope).await?;
        Ok(Ok(match dossier {
            Some(dossier) => Some(dossier.join(pages)),
            // An earlier report must not outlive its documents.
            None => pages.or(self
                .conversation
                .report
                .as_ref()
                .map(|_| documents::Dossier::default().join(None))),
        }))
    }

    pub(super) async fn examine_pages(
        &self,
        subject: &Subject<'_>,
        scope: &Scope,
    ) -> Result<Option<Examined>> {
        let merges = self.job.inputs.mode == Mode::Merge && self.order.commanded_at.is_none();
        let review = merges
            .then(|| shards::read(self.job, self.api.number, &self.head.to_string()))
            .transpose()?
            .flatten();
        if let Some(review) = review.as_ref().filter(|review| review.status != Status::Fail) {
            return Ok(Some(Examined::of(review.clone())));
        }
        let may_skip = self.order.commanded_at.is_none()
            && self.conversation.report.is_none()
            && self.job.inputs.shard.is_none()
            && review.is_none();
        let brief = Brief {
            scope: self.order.fixes.then_some(scope),
            waivers: &self.state.waivers,
            may_skip,
            review: review.as_ref(),
        };
        examine::run(self.job, subject, &brief).await
    }
}
