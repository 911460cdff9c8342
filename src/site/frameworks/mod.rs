//! The frameworks that need no configuration, one row each.

mod apps;
mod generators;
mod mkdocs;
mod plan;

pub use plan::{Output, Plan};

use super::folder::Folder;
use crate::config::Framework;

pub struct Row {
    pub framework: Framework,
    pub title: &'static str,
    is_used: fn(&Folder) -> bool,
    pub plan: fn(&Folder) -> Plan,
    /// Why a project that uses it has no site to build, and what to do.
    pub obstacle: fn(&Folder) -> Option<&'static str>,
}

const fn of(
    framework: Framework,
    title: &'static str,
    is_used: fn(&Folder) -> bool,
    plan: fn(&Folder) -> Plan,
) -> Row {
    Row { framework, title, is_used, plan, obstacle: |_| None }
}

/// The first that is used counts: most depend on Vite too, and an app comes before its documentation.
#[rustfmt::skip]
static TABLE: [Row; 15] = [
    of(Framework::Shopify, "Shopify", |at| at.has("layout/theme.liquid"), apps::shopify),
    of(Framework::Next, "Next.js", |at| at.depends_on("next"), apps::next),
    of(Framework::Nuxt, "Nuxt", |at| at.depends_on("nuxt"), apps::nuxt),
    of(Framework::Astro, "Astro", |at| at.depends_on("astro"), apps::astro),
    of(Framework::SvelteKit, "SvelteKit", |at| at.depends_on("@sveltejs/kit"), apps::sveltekit),
    of(Framework::Eleventy, "Eleventy", |at| at.depends_on("@11ty/eleventy"), generators::eleventy),
    of(Framework::Docusaurus, "Docusaurus", generators::is_docusaurus, generators::docusaurus),
    of(Framework::ReactRouter, "React Router", |at| at.depends_on("@react-router/dev"), apps::react_router),
    of(Framework::TanStackRouter, "TanStack Router", apps::is_tanstack, apps::tanstack),
    of(Framework::Angular, "Angular", apps::is_angular, apps::angular),
    of(Framework::Vite, "Vite", apps::is_vite, apps::vite),
    of(Framework::VitePress, "VitePress", generators::is_vitepress, generators::vitepress),
    Row { obstacle: generators::hugo_obstacle, ..of(Framework::Hugo, "Hugo", generators::is_hugo, generators::hugo) },
    of(Framework::Jekyll, "Jekyll", generators::is_jekyll, generators::jekyll),
    of(Framework::MkDocs, "MkDocs", mkdocs::is_used, mkdocs::plan),
];

pub fn row(framework: Framework) -> Option<&'static Row> {
    TABLE.iter().find(|row| row.framework == framework)
}

pub fn recognise(folder: &Folder) -> Option<&'static Row> {
    TABLE.iter().find(|row| (row.is_used)(folder))
}
