//! What an engine does only for a proof: anatomies, the pages outside the review, and the render without stamps.

use super::{Engine, Reuse, Stamping};
use crate::assessment::{Assessment, MeasuredTree};
use crate::proof::matching;
use crate::source::{Mentions, Tree};
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

/// Without the last render nothing is kept, so it may outlast the time budget by this much.
pub const OVERTIME: Duration = Duration::from_secs(5 * 60);

impl Engine<'_> {
    /// Keeps all that proving a change to this tree needs, and a review does not.
    pub fn for_proving(self, tree: &Tree) -> Result<Self> {
        let site = &self.config.site;
        let mentions = Mentions::read(tree, site.generates_root().then_some(&site.root));
        let scripted = mentions.scripted();
        Self { mentions: Some((Arc::new(mentions), scripted)), ..self }.with_pictures()
    }

    /// From now on also renders the unlisted pages that may load these files, or with `None` any file.
    /// Returns the tree with those, where there are new ones.
    pub async fn guard_unlisted(
        &mut self,
        state: &MeasuredTree,
        files: Option<&[String]>,
    ) -> Result<Option<MeasuredTree>> {
        let Some(unlisted) = &self.unlisted else { return Ok(None) };
        let Some(mut pages) = unlisted.loading(files, &state.tree, &self.config, &self.site_pages)
        else {
            return Ok((!std::mem::replace(&mut self.guard.has_unchecked_pages, true))
                .then(|| state.clone()));
        };
        pages.retain(|page| {
            !self.guarded.contains(page)
                && state.assessment.observations.iter().all(|own| own.view.page() != page)
        });
        if pages.is_empty() {
            return Ok(None);
        }
        self.guarded.append(&mut pages);
        let measured = self.measure(&state.tree, Reuse::AllBut(&state.assessment, &[])).await?;
        let mut wider =
            measured.map_err(|failure| anyhow::anyhow!("the site no longer builds: {failure}"))?;
        matching::inherit(&mut wider.assessment, &state.assessment);
        wider.assessment.coverage = state.assessment.coverage.clone();
        Ok(Some(wider))
    }

    /// As a visitor gets it. Views that load the same as in `unchanged` are taken from there.
    pub async fn measure_plain(
        &mut self,
        tree: &Tree,
        unchanged: Option<&Assessment>,
    ) -> Result<Result<MeasuredTree, String>> {
        let stamping = std::mem::replace(&mut self.stamping, Stamping::Off);
        let (pictures, guarded) = (self.picture_folder.take(), std::mem::take(&mut self.guarded));
        (self.looking.is_plain, self.looking.overtime) = (true, OVERTIME);
        let plain = self.measure(tree, unchanged.map_or(Reuse::Nothing, Reuse::Unchanged)).await;
        (self.looking.is_plain, self.looking.overtime) = (false, Duration::ZERO);
        (self.stamping, self.picture_folder, self.guarded) = (stamping, pictures, guarded);
        plain
    }
}
