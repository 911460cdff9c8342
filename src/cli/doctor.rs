//! `design-loop doctor`.

use super::arguments::Folder;
use super::project::Project;
use crate::config::{Config, Provider};
use crate::model::text::count;
use crate::observe::Observer;
use crate::system::exit::{FAILED, PASSED, print};
use crate::system::process::Confinement;
use crate::system::{on_path, variable};
use crate::tokens::Tokens;
use crate::{agent, browser, site};
use anyhow::{Context, Result, anyhow, bail};

const NO_PAGE: &str =
    "there is no page to review; run `design-loop init`, and set `site.build` and `site.root`";

/// What is looked at, and what was found or is to be done.
type Line = (String, Result<String>);

pub async fn run(arguments: &Folder) -> Result<u8> {
    let project = Project::at(&arguments.dir, arguments.config.as_deref());
    let mut lines: Vec<Line> = Vec::new();
    let needs_browser =
        project.as_ref().map_or(true, |Project { working_tree, config, .. }| {
            site::has_pages(working_tree, config) || !has_other_work(config)
        });
    if needs_browser {
        let started = async {
            let rules =
                Observer::launch(true, &Confinement::default()).await?.ask_axe_for_rules().await?;
            anyhow::Ok(serde_json::from_str::<Vec<serde_json::Value>>(&rules)?.len())
        };
        let found = started.await.and_then(|rules| {
            Ok(format!("{} runs axe-core, with {} rules", browser::locate()?.display(), rules))
        });
        lines.push(("browser".into(), found));
    }
    match project {
        Ok(project) => lines.extend(of_project(&project)),
        Err(error) => lines.push(("project".into(), Err(error))),
    }
    let line = |(what, found): &Line| match found {
        Ok(found) => format!("ok       {what}: {found}\n"),
        Err(error) => format!("MISSING  {what}: {error:#}\n"),
    };
    let text = crate::system::progress::inert(&lines.iter().map(line).collect::<String>());
    Ok(print(&text, if lines.iter().all(|(_, found)| found.is_ok()) { PASSED } else { FAILED }))
}

/// Whether there is something to do apart from pages.
fn has_other_work(config: &Config) -> bool {
    !config.checks.is_empty() || !config.design_docs.is_empty() || config.eval_command.is_some()
}

fn of_project(project: &Project) -> Vec<Line> {
    let tree = &project.working_tree;
    let config = site::completed(&project.config, tree);
    let has_work = site::has_pages(tree, &config) || has_other_work(&config);
    let settings =
        project.config_file.clone().unwrap_or("no configuration, and none is needed".into());
    let absent = project.git_trouble.as_deref().unwrap_or("none");
    let git = project.repo.as_ref().map_or(format!("{absent}, so use `fix --apply`"), |repo| {
        repo.head()
            .map_or("no commit yet, so use `fix --apply`".into(), |head| format!("at {head:.7}"))
    });
    let settings = has_work.then_some(settings).context(NO_PAGE);
    let usable = site::refuse_unknown_build(tree, &config).and(settings);
    let mut lines = vec![("project".into(), usable), ("git".into(), Ok(git))];
    if !config.tokens.is_empty() {
        let tokens = Tokens::load(tree, &config.tokens);
        lines.push(("tokens".into(), tokens.map(|tokens| count(tokens.all.len(), "token"))));
    }
    let commands = commands(&config).into_iter().filter_map(|(key, line)| {
        let program = site::program_of(line)?;
        let is_supplied =
            ["pnpm", "yarn", "bun", "hugo"].contains(&program) && on_path("npm").is_some();
        let found = match on_path(program) {
            _ if ["exit", "if", "for", "exec", "set"].contains(&program) => return None,
            Some(_) => Ok(program.to_owned()),
            None if is_supplied => Ok(format!("{program}, which each run fetches")),
            None => Err(anyhow!("`{program}` is not on PATH; {}", site::remedy_for(program))),
        };
        Some((key, found))
    });
    lines.extend(commands);
    for (role, agent) in config.agents.all() {
        let has_variables = || {
            let mut names = agent.env.iter().chain(&agent.api_key_env);
            if let Some(unset) = names.find(|name| variable(name).is_none()) {
                bail!("the variable {unset} is not set; export it");
            }
            if agent.provider != Provider::Command {
                agent::key_for(agent).map_err(anyhow::Error::msg)?;
            }
            Ok(format!("{}; no call was made", agent::name_of(agent)))
        };
        lines.push((format!("agents.{role}"), has_variables()));
    }
    lines
}

fn commands(config: &Config) -> Vec<(String, &String)> {
    let site = &config.site;
    let own = [
        ("site.install", &site.install),
        ("site.build", &site.build),
        ("site.serve", &site.serve),
        ("verify", &config.verify),
        ("eval_command", &config.eval_command),
    ];
    let own = own.into_iter().filter_map(|(key, line)| Some((key.to_owned(), line.as_ref()?)));
    let checks =
        config.checks.iter().map(|check| (format!("check {}", check.name), &check.command));
    let agents = config.agents.all().filter_map(|(role, agent)| {
        Some((format!("agents.{role}.command"), agent.command.as_ref()?))
    });
    let pipeline = config.pipeline.iter().map(|pipeline| ("pipeline".into(), &pipeline.command));
    own.chain(checks).chain(pipeline).chain(agents).collect()
}
