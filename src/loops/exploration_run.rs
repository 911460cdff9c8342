//! One run of exploration, from a resumed branch to its result.

use crate::config::Config;
use crate::engine::{Engine, Services};
use crate::loops::exploration_branch::{ExplorationBranch, Resumed};
use crate::loops::explore::{Exploration, Explorer};
use crate::score::Metrics;
use crate::source::Tree;
use crate::system::process::Confinement;
use anyhow::{Result, ensure};

pub struct ExplorationRun<'a> {
    pub config: &'a Config,
    pub config_file: Option<&'a str>,
    pub select: &'a [String],
    pub offline: bool,
    pub confinement: Confinement,
    pub iterations: u32,
    pub hypothesis: Option<&'a str>,
}

impl ExplorationRun<'_> {
    /// `tree` is that of the branch's last kept change.
    pub async fn explore(
        &self,
        tree: &Tree,
        mut resumed: Resumed,
        kept_branch: &mut ExplorationBranch<'_>,
    ) -> Result<Exploration> {
        let started = std::time::Instant::now();
        let (config, services) = &self.open(tree, &mut resumed.notes).await?;
        ensure!(
            services.renders() || services.agents.implementer().is_some(),
            "with no page, the built-in proposer has no move; configure `agents.implementer`"
        );
        let engine = Engine::new(services, tree, config, self.config_file).await?;
        let mut engine = engine.for_proving(tree)?.with_scores().await?;
        engine.expect_verify().await?;
        let mut run = Explorer::new(&mut engine, self.hypothesis)
            .run(tree, resumed.rows, resumed.is_new, self.iterations, kept_branch)
            .await?;
        run.notes.splice(0..0, resumed.notes);
        run.branch = Some(kept_branch.landing.branch.clone());
        run.seconds = started.elapsed().as_secs();
        Ok(run)
    }

    /// Measured once, with nothing tried and nothing written.
    pub async fn score(&self, tree: &Tree) -> Result<Metrics> {
        let (config, services) = &self.open(tree, &mut Vec::new()).await?;
        let mut engine =
            Engine::new(services, tree, config, self.config_file).await?.with_scores().await?;
        Ok(Explorer::new(&mut engine, None).measure(tree).await?.1.metrics)
    }

    async fn open(&self, tree: &Tree, notes: &mut Vec<String>) -> Result<(Config, Services)> {
        let mut config = self.servable(tree, notes)?;
        for stub in crate::site::take_stubs(tree, &mut config) {
            notes.push(format!("{stub} was not scored, as that file only redirects."));
        }
        ensure!(
            crate::site::has_pages(tree, &config) || config.eval_command.is_some(),
            "there is nothing to score: no page was found, and there is no `eval_command`"
        );
        let services =
            Services::open(tree, &config, self.select, self.offline, self.confinement.clone())
                .await?;
        Ok((config, services))
    }

    /// A server that is already running shows no candidate, so the site is served by us in its place.
    fn servable(&self, tree: &Tree, notes: &mut Vec<String>) -> Result<Config> {
        let mut config = self.config.clone();
        let Some(target) = config.eval_target.take_if(|_| config.site.serve.is_none()) else {
            return Ok(crate::site::completed(&config, tree));
        };
        let path = url::Url::parse(&target)?.path().to_owned();
        if config.site.pages.is_empty() && path != "/" {
            config.site.pages.push(path);
        }
        let config = crate::site::completed(&config, tree);
        ensure!(
            crate::site::has_pages(tree, &config) || config.eval_command.is_some(),
            "the server at {target} cannot show a candidate; set `site.serve`, or `site.build` and `site.root`"
        );
        notes.push(format!(
            "A server at {target} would not show the candidates, so design-loop served them itself."
        ));
        Ok(config)
    }
}
