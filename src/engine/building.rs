//! From a tree to the files that are served: a build, the last build again, or a base's from the cache.

use super::cache::Cache;
use super::{Engine, Reuse, Stamping};
use crate::site::{BuildFolder, Content};
use crate::source::{Templates, Tree};
use anyhow::Result;
use std::sync::Arc;

impl<'a> Engine<'a> {
    /// The inner `Err` says how the build failed.
    pub(super) async fn content_of(
        &mut self,
        tree: &Tree,
        reuse: Reuse<'_>,
    ) -> Result<Result<Content, String>> {
        if !self.config.site.is_built() {
            return Ok(Ok(Content::new(tree, None, Arc::default(), &self.config.site)));
        }
        // Taken first, as the user may go on typing during the build.
        let recipe = self.recipe(tree);
        if let Some(content) = recipe.as_ref().and_then(|own| self.recall_build(tree, own)) {
            return Ok(Ok(content));
        }
        // The proof of an edit begins with a build of its own.
        let may_repeat =
            matches!(reuse, Reuse::AllBut(..) | Reuse::Completing(_)) || tree.edited().is_empty();
        let last = self.last_build.take().filter(|(state, stamping, _)| {
            may_repeat && (state, stamping) == (&tree.state_hash(), &self.stamping)
        });
        let templates = match last {
            Some((.., templates)) => templates,
            None => match self.build(tree).await? {
                Ok(templates) => {
                    recipe.inspect(|own| self.keep_build(own));
                    Arc::new(templates)
                }
                Err(failure) => return Ok(Err(failure)),
            },
        };
        self.last_build = Some((tree.state_hash(), self.stamping, templates.clone()));
        if self.theme.is_none() {
            self.theme = Some(Arc::new(self.build_folder(tree)?.theme(tree, &templates).await?));
        }
        let top = self.build_folder(tree)?.top().to_owned();
        Ok(Ok(Content::new(tree, Some(top), templates, &self.config.site)))
    }

    /// The cache, and all that decides the output, where that is all that a review needs of the build.
    fn recipe(&self, tree: &Tree) -> Option<(&'a Cache, String)> {
        let site = &self.config.site;
        let is_enough = site.generates_root()
            && self.config.checks.is_empty()
            && tree.edited().is_empty()
            && matches!(self.stamping, Stamping::Untried | Stamping::On);
        let cache = self.services.cache_for(&self.config).filter(|_| is_enough)?;
        let settings = (&site.install, &site.build, &site.root, &site.storybook, tree.prefix());
        Some((cache, format!("{:?}", (settings, tree.digests(), tree.overlaid()))))
    }

    /// For a base only. A head is always built, as a build may read what no key holds.
    fn recall_build(&mut self, tree: &Tree, (cache, recipe): &(&Cache, String)) -> Option<Content> {
        self.looking.guide.as_ref()?;
        let (scratch, top) = BuildFolder::unpack(&cache.build(recipe)?).ok()?;
        self.recalled_build = Some(scratch);
        Some(Content::new(tree, Some(top), Arc::new(self.templates(tree)), &self.config.site))
    }

    /// Not of each edit that a coding agent asks about.
    fn keep_build(&self, (cache, recipe): &(&Cache, String)) {
        let is_passing = self.services.memory.is_some() && self.looking.guide.is_none();
        if !is_passing
            && self.stamping != Stamping::Failed
            && let Some(archive) = self.build_folder.as_ref().and_then(BuildFolder::pack)
        {
            cache.keep_build(recipe, &archive);
        }
    }

    pub(super) fn templates(&self, tree: &Tree) -> Templates {
        let site = &self.config.site;
        match self.stamping {
            Stamping::Untried | Stamping::On => {
                Templates::read(tree, site.generates_root().then_some(&site.root))
            }
            Stamping::Off | Stamping::Failed => Templates::default(),
        }
    }

    async fn build(&mut self, tree: &Tree) -> Result<Result<Templates, String>> {
        let (services, stamping, templates) = (self.services, self.stamping, self.templates(tree));
        let build_folder = self.build_folder(tree)?;
        if let Err(failure) = build_folder.install(tree, &services.installs).await? {
            return Ok(Err(failure));
        }
        let is_first = stamping == Stamping::Untried && !templates.stamped.is_empty();
        Ok(match build_folder.build(tree, &templates).await? {
            Err(failure) if is_first => {
                tracing::debug!("The stamped build failed: {failure}");
                let plain = build_folder.build(tree, &Templates::default()).await?;
                self.stamping = if plain.is_ok() { Stamping::Failed } else { stamping };
                plain.map(|()| Templates::default())
            }
            built => {
                self.stamping = if is_first { Stamping::On } else { stamping };
                built.map(|()| templates)
            }
        })
    }

    pub(super) fn build_folder(&mut self, tree: &Tree) -> Result<&mut BuildFolder> {
        if self.build_folder.is_none() {
            self.build_folder =
                Some(BuildFolder::new(tree, &self.config.site, self.confinement.clone())?);
        }
        Ok(self.build_folder.as_mut().expect("it was just made"))
    }
}
