//! `design-loop explore`.

use super::cli::Explore;
use super::project::Project;
use super::trail::{self, Fates, Resumed, Trail};
use super::{PASSED, output};
use crate::bench::{Bench, Lab};
use crate::config::Config;
use crate::loops::explore::{Exploration, Explorer};
use crate::loops::fix::Store;
use crate::report::{Format, exploration, html};
use crate::source::Tree;
use crate::system::files::OwnerKeeper;
use crate::system::process::Confinement;
use anyhow::{Result, ensure};

pub struct Expedition<'a> {
    pub config: &'a Config,
    pub config_file: Option<&'a str>,
    pub select: &'a [String],
    pub offline: bool,
    pub confinement: Confinement,
    pub iterations: u32,
    pub hypothesis: Option<&'a str>,
}

pub async fn run(arguments: Explore) -> Result<u8> {
    let (project, options) = (Project::open(&arguments.common)?, &arguments.common.options);
    let (config, branch) = (&project.config, format!("design/{}", project.config.tag));
    let stored = project.repo.iter().flat_map(|repo| {
        repo.branches_like("refs/heads", &branch)
            .into_iter()
            .rev()
            .filter_map(|(_, tip)| repo.file_at(tip, &config.results_file))
    });
    let rows = trail::longest(
        &config.results_file,
        stored.chain(project.working_tree.read(&config.results_file).map(|bytes| bytes.to_vec())),
    )?;
    let (mut run, mut kept, mut diff) = (
        Exploration {
            metric: config.metric_name.clone(),
            axes: config.exploration_axes.clone(),
            ..Exploration::default()
        },
        Vec::new(),
        String::new(),
    );
    if arguments.summary {
        run.rows = rows;
    } else {
        let repo = project
            .repo_for("exploration keeps its work on a branch, so run `git init` and commit")?;
        let (_lock, _owner) =
            (Store::open(&project.folder)?, OwnerKeeper::watch(repo.git_folder()));
        let mut trail = Trail::open(repo, config, ("refs/heads", &branch), repo.head()?)?;
        let mut resumed = trail.resume(rows, &Fates::default())?;
        resumed
            .notes
            .extend(repo.has_uncommitted_changes().then(|| {
                "Uncommitted changes were left out: exploration starts from HEAD.".into()
            }));
        let checkout = repo.checkout(trail.last(), Some(project.working_tree.clone()))?;
        let expedition = Expedition {
            config,
            config_file: project.config_file.as_deref(),
            select: &options.select,
            offline: options.offline,
            confinement: Confinement::default(),
            iterations: arguments.iterations,
            hypothesis: arguments.hypothesis.as_deref(),
        };
        run = expedition.explore(&checkout.tree, resumed, &mut trail).await?;
        kept = trail.on_branch(&run.rows).into_iter().cloned().collect();
        diff = String::from_utf8_lossy(&repo.patch_text(repo.head()?, trail.last())?).into_owned();
    }
    let markdown = || {
        exploration::markdown(
            &run,
            &kept.iter().map(|row| (row, String::new())).collect::<Vec<_>>(),
        )
    };
    output::save(options, || {
        [exploration::json(&run), markdown(), html::exploration(&run, &diff)]
    })?;
    let text = match options.format {
        Format::Json => exploration::json(&run),
        Format::Markdown => markdown(),
        _ => exploration::plain(&run),
    };
    Ok(output::print(&text, PASSED))
}

impl Expedition<'_> {
    /// `tree` is that of the trail's last kept change.
    pub async fn explore(
        &self,
        tree: &Tree,
        mut resumed: Resumed,
        trail: &mut Trail<'_>,
    ) -> Result<Exploration> {
        let started = std::time::Instant::now();
        let mut config = self.servable(tree, &mut resumed.notes)?;
        for stub in crate::site::take_stubs(tree, &mut config) {
            resumed.notes.push(format!("{stub} was not scored, as that file only redirects."));
        }
        let config = &config;
        let has_pages = crate::site::has_pages(tree, config);
        ensure!(
            has_pages || config.eval_command.is_some(),
            "there is nothing to score: no page was found, and there is no `eval_command`"
        );
        let lab =
            Lab::open(tree, config, self.select, self.offline, self.confinement.clone()).await?;
        ensure!(
            has_pages || lab.agents.implementer().is_some(),
            "with no page, the built-in proposer has no move; configure `agents.implementer`"
        );
        let mut bench = Bench::new(&lab, tree, config, self.config_file)
            .await?
            .with_pictures()?
            .with_scores()
            .await?;
        bench.expect_verify().await?;
        let mut run = Explorer::new(&mut bench, self.hypothesis)
            .run(tree, resumed.rows, resumed.is_new, self.iterations, trail)
            .await?;
        run.notes.splice(0..0, resumed.notes);
        Ok(Exploration {
            branch: Some(trail.landing.branch.clone()),
            seconds: started.elapsed().as_secs(),
            ..run
        })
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
