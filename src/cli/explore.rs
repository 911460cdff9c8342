//! `design-loop explore`.

use super::arguments::Explore;
use super::output;
use super::project::Project;
use crate::loops::exploration_branch::{self, ExplorationBranch, Fates};
use crate::loops::exploration_run::ExplorationRun;
use crate::loops::explore::Exploration;
use crate::loops::explore::history::Row;
use crate::loops::fix::Store;
use crate::report::{Format, exploration, html};
use crate::system::exit::{PASSED, print};
use crate::system::files::{self, OwnerKeeper};
use crate::system::process::Confinement;
use anyhow::Result;

pub async fn run(arguments: Explore) -> Result<u8> {
    let (project, options) = (Project::open(&arguments.common)?, &arguments.common.options);
    let (config, branch) = (&project.config, format!("design/{}", project.config.tag));
    let file = &config.results_file;
    let stored = project.repo.iter().flat_map(|repo| {
        let branches = repo.branches_like("refs/heads", &branch);
        branches.into_iter().rev().filter_map(|(_, tip)| repo.file_at(tip, file))
    });
    let on_disk = project.working_tree.read(file).map(|bytes| bytes.to_vec());
    let rows = exploration_branch::longest(file, stored.chain(on_disk))?;
    let (metric, axes) = (config.metric_name.clone(), config.exploration_axes.clone());
    let mut run = Exploration { metric, axes, ..Exploration::default() };
    let (mut kept, mut diff) = (Vec::new(), String::new());
    let exploring = ExplorationRun {
        config,
        config_file: project.config_file.as_deref(),
        select: &options.select,
        offline: options.offline,
        confinement: Confinement::default(),
        iterations: arguments.iterations,
        hypothesis: arguments.hypothesis.as_deref(),
    };
    if arguments.score {
        let metrics = exploring.score(&project.working_tree).await?;
        let text = match options.format {
            Format::Json => {
                format!("{:#}\n", serde_json::json!({"version": 1, "metrics": metrics}))
            }
            _ => metrics.iter().map(|(name, value)| format!("{name}: {value:.2}\n")).collect(),
        };
        return Ok(print(&text, PASSED));
    } else if arguments.summary {
        run.rows = rows;
    } else {
        let repo = project
            .repo_for("exploration keeps its work on a branch, so run `git init` and commit")?;
        let (_lock, _owner) =
            (Store::open(&project.folder)?, OwnerKeeper::watch(repo.git_folder()));
        let mut kept_branch =
            ExplorationBranch::open(repo, config, ("refs/heads", &branch), repo.head()?)?;
        let mut resumed = kept_branch.resume(rows, &Fates::default())?;
        let note = "Uncommitted changes were left out: exploration starts from HEAD.";
        resumed.notes.extend(repo.has_uncommitted_changes().then(|| note.into()));
        let checkout = repo.checkout(kept_branch.last(), Some(project.working_tree.clone()))?;
        run = exploring.explore(&checkout.tree, resumed, &mut kept_branch).await?;
        kept = kept_branch.on_branch(&run.rows).into_iter().cloned().collect();
        diff = String::from_utf8_lossy(&repo.patch_text(repo.head()?, kept_branch.last())?)
            .into_owned();
    }
    for (name, bytes) in
        options.out.iter().flat_map(|out| run.album.iter().map(|own| (out.join(own.0), own.1)))
    {
        files::write_atomically(&name, bytes)?;
    }
    let pictures = |row: &Row| {
        let own = run
            .pictures
            .iter()
            .find(|(subject, _)| options.out.is_some() && *subject == row.subject());
        own.map(|own| own.1.clone())
    };
    let kept: Vec<_> = kept.iter().map(|row| (row, pictures(row))).collect();
    let markdown = || exploration::markdown(&run, &kept);
    output::save(options, || {
        [exploration::json(&run), markdown(), html::exploration(&run, &diff)]
    })?;
    let text = match options.format {
        Format::Json => exploration::json(&run),
        Format::Markdown => markdown(),
        _ => exploration::plain(&run),
    };
    Ok(print(&text, PASSED))
}
