//! Recognises a project's framework, and fills in what its configuration leaves out.

use super::folder::Folder;
use super::frameworks::{self, Output, Plan};
use super::routes;
use crate::config::{Config, Framework, base_path};
use crate::source::Tree;

/// As its makers write it.
pub fn title_of(framework: Framework) -> Option<&'static str> {
    frameworks::row(framework).map(|row| row.title)
}

/// A configuration that says how the site is made is left as it is, unless it names a framework.
pub fn completed(config: &Config, tree: &Tree) -> Config {
    let (mut config, folder) = (config.clone(), Folder::of(tree));
    if let Some(storybook) = config.site.storybook.clone().filter(|_| {
        config.site.root.is_empty() && !config.is_live() && config.site.framework.is_none()
    }) {
        let command =
            format!("storybook build --quiet --disable-telemetry --output-dir '{storybook}'");
        let builds = config.site.build.is_none() && folder.depends_on("storybook");
        let plan =
            if builds { Plan::with_script(&folder, None, &command) } else { Plan::default() };
        follow(Plan { output: Output::Files(storybook), ..plan }, &mut config);
        return config;
    }
    let site = &config.site;
    let is_explicit = site.build.is_some() || !site.root.is_empty() || config.is_live();
    let row = match site.framework {
        Some(framework) => frameworks::row(framework),
        None if is_explicit => None,
        None => frameworks::recognise(&folder).filter(|row| (row.obstacle)(&folder).is_none()),
    };
    match row {
        Some(row) => {
            config.site.framework = Some(row.framework);
            follow((row.plan)(&folder), &mut config);
        }
        None if site.spa => config.site.routes = routes::in_scripts(&folder),
        None => {}
    }
    config
}

fn follow(plan: Plan, config: &mut Config) {
    let site = &mut config.site;
    site.install = site.install.take().or(plan.install);
    site.build = site.build.take().or(plan.build);
    if site.root.is_empty() && site.serve.is_none() {
        match plan.output {
            Output::Files(root) => (site.root, site.published) = (root, plan.published),
            Output::Server(command) => site.serve = Some(command),
        }
    }
    if site.base == "/" {
        site.base = base_path(&plan.base);
    }
    site.spa |= plan.is_spa;
    site.has_folder_urls = plan.has_folder_urls;
    site.routes = plan.routes;
    site.env
        .extend(plan.variables.iter().filter(|_| !site.is_secretless).map(|name| name.to_string()));
    if config.tokens.is_empty() {
        config.tokens.extend(plan.tokens.map(str::to_owned));
    }
}
