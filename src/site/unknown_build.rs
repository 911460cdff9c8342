//! A project that plainly needs a build which we do not know gets a configuration to start from.

use super::folder::Folder;
use super::html_files::{self, Role};
use super::tools::Packages;
use super::{Content, frameworks};
use crate::config::Config;
use crate::model::text::{count, some_of};
use crate::source::{Dialect, Tree, ownership};
use anyhow::{Result, bail};

const OUTPUT_FOLDERS: [&str; 6] = ["dist", "build", "public", "out", "_site", "site"];
/// A file that gives a project away, and the lines for its `site:`.
const STARTERS: [(&str, &str); 6] = [
    (
        "manage.py",
        "install: python3 -m venv .venv && .venv/bin/pip install -r requirements.txt\n  serve: .venv/bin/python manage.py runserver $PORT",
    ),
    ("bin/rails", "install: bundle install\n  serve: bin/rails server --port $PORT"),
    ("artisan", "install: composer install\n  serve: php artisan serve --port $PORT"),
    ("book.toml", "build: mdbook build\n  root: book"),
    ("pelicanconf.py", "build: pelican content\n  root: output"),
    ("config.toml", "build: zola build --base-url /\n  root: public"),
];

/// `config` is completed already. One that says what to render, or that has other work, is left alone.
pub fn refuse(tree: &Tree, config: &Config) -> Result<()> {
    let site = &config.site;
    let has_other_work = !config.checks.is_empty() || config.eval_command.is_some();
    let names_pages = !site.pages.is_empty() || site.sitemap.is_some() || site.storybook.is_some();
    if site.is_built() || config.is_live() || names_pages || has_other_work {
        return Ok(());
    }
    let folder = Folder::of(tree);
    let mut files = html_files::survey(&Content::unbuilt(tree, site), config);
    files.retain(|(file, _)| !ownership::in_foreign_folder(file));
    let of = |wanted| {
        let chosen = files.iter().filter(|(_, role)| *role == wanted);
        chosen.map(|(file, _)| file.as_str()).collect::<Vec<_>>()
    };
    let (pages, mut templates) = (of(Role::Page), of(Role::Template));
    let has_home = pages.iter().any(|page| page.ends_with("index.html"));
    if !site.root.is_empty() && templates.is_empty() || pages.contains(&"index.html") {
        return Ok(());
    }
    if let Some(obstacle) = frameworks::recognise(&folder).and_then(|row| (row.obstacle)(&folder)) {
        bail!("{obstacle}");
    }
    let inner = html_files::inner_projects(tree);
    if let Some(first) = inner.keys().next().filter(|_| !has_home) {
        let all: Vec<_> =
            inner.iter().map(|(folder, title)| format!("{folder} ({title})")).collect();
        bail!(
            "this folder is no site, but holds {}. Name one, as in `design-loop review {first}`, or in the workflow:\n\nwith:\n  working-directory: {}",
            some_of(&all, 8),
            crate::source::join(tree.prefix(), first)
        );
    }
    let is_source = |file: &&str| {
        Dialect::of(file).is_some_and(|own| !own.is_stylesheet())
            && !file.ends_with(".js")
            && !file.contains(".htm")
    };
    if pages.is_empty() {
        templates.extend(tree.files().filter(is_source));
    }
    let sign = match STARTERS.iter().find(|(file, _)| folder.has(file)) {
        _ if templates.len() > pages.len() => {
            format!("it has {} ({})", count(templates.len(), "template"), some_of(&templates, 3))
        }
        _ if folder.script("build").is_some() && !has_home => {
            "it has a build script and no index page".into()
        }
        Some((file, _)) if pages.is_empty() => format!("it has {file} and no page"),
        _ => return Ok(()),
    };
    bail!(
        "this project needs a build or a server that design-loop does not know: {sign}. Put this in \
         design-config.yaml, and mend its commands:\n\nsite:\n  {}",
        starter(&folder)
    )
}

fn starter(folder: &Folder) -> String {
    if let Some((_, lines)) = STARTERS.iter().find(|(file, _)| folder.has(file)) {
        return lines.to_string();
    }
    let ignored = folder.text(".gitignore");
    let is_ignored =
        |name: &&str| ignored.lines().any(|line| line.trim().trim_matches(['/', '*']) == *name);
    let root = OUTPUT_FOLDERS.into_iter().find(is_ignored).unwrap_or("dist");
    let packages = Packages::of(folder);
    let (install, build, start) =
        (packages.install(), packages.run("build"), packages.run("start"));
    let routers = ["react-router", "react-router-dom", "vue-router"];
    let spa = if routers.iter().any(|name| folder.depends_on(name)) { "\n  spa: true" } else { "" };
    match (folder.script("build"), folder.script("start")) {
        (Some(_), _) => format!("install: {install}\n  build: {build}\n  root: {root}{spa}"),
        (None, Some(_)) => format!("install: {install}\n  serve: {start}   # must listen on $PORT"),
        (None, None) => format!(
            "build: make   # the command that writes the site\n  root: {root}   # where it writes it\n  # serve: ./server --port $PORT   # or else, one that serves it"
        ),
    }
}
