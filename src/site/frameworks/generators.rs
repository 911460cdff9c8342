//! The conventions of static site generators.

use super::{Output, Plan};
use crate::site::folder::{Folder, Settings, quoted};
use crate::site::tools::Packages;
use crate::source::{folder_of, join};

const HUGO_EXAMPLE: &str = "exampleSite";

pub fn eleventy(folder: &Folder) -> Plan {
    let settings = folder.settings(&["eleventy.config.", ".eleventy."]);
    Plan {
        output: Output::Files(settings.folder("output", "_site")),
        base: settings.get("pathPrefix").unwrap_or_default(),
        ..Plan::of_packages(folder, "eleventy")
    }
}

pub fn is_docusaurus(folder: &Folder) -> bool {
    folder.depends_on("@docusaurus/core")
        && folder.files().any(|file| file.starts_with("docusaurus.config."))
}

pub fn docusaurus(folder: &Folder) -> Plan {
    Plan {
        output: Output::Files("build".into()),
        base: folder.settings(&["docusaurus.config."]).get("baseUrl").unwrap_or_default(),
        has_folder_urls: true,
        ..Plan::of_documentation(folder, "docusaurus build", "")
    }
}

/// The folder that holds `.vitepress`, unless that is another package's.
fn vitepress_home(folder: &Folder) -> Option<String> {
    let homes = folder.files().filter_map(|file| file.split_once(".vitepress/"));
    let home = homes.map(|(home, _)| home.trim_end_matches('/')).min_by_key(|home| home.len());
    let home = home.unwrap_or(if folder.has("docs/index.md") { "docs" } else { "" });
    let is_own = home.is_empty() || !folder.inner(home).depends_on("vitepress");
    is_own.then(|| home.to_owned())
}

pub fn is_vitepress(folder: &Folder) -> bool {
    folder.depends_on("vitepress") && !folder.has_plain_site() && vitepress_home(folder).is_some()
}

pub fn vitepress(folder: &Folder) -> Plan {
    let home = vitepress_home(folder).unwrap_or_default();
    let settings =
        folder.inner(&home).settings(&[".vitepress/config.", ".vitepress/config/index."]);
    let output = match settings.get("outDir").as_deref().and_then(|path| path.strip_prefix("../")) {
        Some(beside) if !beside.contains("..") => join(folder_of(&home), beside),
        _ => join(&home, &settings.folder("outDir", ".vitepress/dist")),
    };
    // A sidebar's entries have a `base` of their own, deeper in.
    let base = settings
        .shallowest("base")
        .filter(|base| !folder.inner(&home).has_folder(base.trim_matches('/')));
    let arguments = if home.is_empty() { home } else { quoted(&home) };
    Plan {
        output: Output::Files(output),
        base: base.unwrap_or_default(),
        has_folder_urls: true,
        ..Plan::of_documentation(folder, "vitepress build", &arguments)
    }
}

fn hugo_settings(folder: &Folder) -> Settings {
    let endings = ["toml", "yaml", "yml", "json"];
    let stems = ["hugo", "config", "config/_default/hugo", "config/_default/config"];
    let files: Vec<_> =
        stems.iter().flat_map(|stem| endings.map(|ending| format!("{stem}.{ending}"))).collect();
    folder.settings(&files.iter().map(String::as_str).collect::<Vec<_>>())
}

fn is_hugo_site(folder: &Folder) -> bool {
    let is_named =
        folder.files().any(|file| file.trim_start_matches("config/_default/").starts_with("hugo."));
    // Zola keeps a config.toml and a content folder too, but writes `base_url`.
    let has_settings = is_named || hugo_settings(folder).says("(?i:baseurl)");
    has_settings
        && ["content", "layouts", "themes", "archetypes"].iter().any(|name| folder.has_folder(name))
}

fn is_hugo_theme(folder: &Folder) -> bool {
    folder.has_folder("layouts")
        && !folder.has_folder("content")
        && (folder.has("theme.toml") || folder.has_folder(HUGO_EXAMPLE))
}

pub fn is_hugo(folder: &Folder) -> bool {
    is_hugo_theme(folder) || is_hugo_site(folder)
}

pub fn hugo_obstacle(folder: &Folder) -> Option<&'static str> {
    (is_hugo_theme(folder) && !folder.has_folder(HUGO_EXAMPLE)).then_some(
        "this is a Hugo theme, with no site to show it. Add one in exampleSite/, and it is built with no \
         configuration. To review just the pages that the theme makes without content, put this in \
         design-config.yaml:\n\nsite:\n  framework: hugo",
    )
}

pub fn hugo(folder: &Folder) -> Plan {
    // Its own address would send the browser to the published site for its styles.
    let mut build = "hugo --baseURL /".to_owned();
    let mut root = hugo_settings(folder).folder("publishDir", "public");
    if is_hugo_theme(folder) && folder.has_folder(HUGO_EXAMPLE) {
        // Hugo looks for a theme by its folder's name, which a scratch copy does not have.
        // Newer releases prefer the site's own `themesDir` to the flag, but not to the variable.
        let name = hugo_settings(&folder.inner(HUGO_EXAMPLE)).get("theme");
        let name = name.filter(|name| !name.contains('/'));
        let link = format!(r#""$TMPDIR/themes/"{}"#, quoted(name.as_deref().unwrap_or("theme")));
        let choice =
            if name.is_some() || folder.has("exampleSite/go.mod") { "" } else { " --theme theme" };
        build = format!(
            r#"mkdir -p "$TMPDIR/themes" && ln -sfn "$PWD" {link} && HUGO_THEMESDIR="$TMPDIR/themes" {build} --source {HUGO_EXAMPLE} --themesDir "$TMPDIR/themes"{choice} --destination public"#
        );
        root = format!("{HUGO_EXAMPLE}/public");
    }
    let uses_packages = folder.has("package.json");
    if uses_packages {
        build = format!(r#"export PATH="$PWD/node_modules/.bin:$PATH" && {build}"#);
    }
    Plan {
        install: (uses_packages && !folder.has_packages()).then(|| Packages::of(folder).install()),
        build: Some(build),
        output: Output::Files(root),
        has_folder_urls: true,
        ..Plan::default()
    }
}

/// A `_config.yml` alone is not enough: GitHub Pages publishes plain HTML beside one.
pub fn is_jekyll(folder: &Folder) -> bool {
    let has_front_matter = |file: &&str| folder.text(file).starts_with("---");
    let is_in_use = ["_layouts", "_posts", "_includes"].iter().any(|name| folder.has_folder(name))
        || ["index.html", "index.md", "index.markdown"].iter().any(has_front_matter)
        || (!folder.has("index.html") && folder.settings(&["Gemfile"]).says("jekyll|github-pages"));
    is_in_use && (folder.has("_config.yml") || folder.has("_config.yaml"))
}

pub fn jekyll(folder: &Folder) -> Plan {
    let file = if folder.has("_config.yaml") { "_config.yaml" } else { "_config.yml" };
    let (settings, has_gems) = (folder.settings(&[file]), folder.has("Gemfile"));
    let install =
        r#"bundle check || { bundle config set --local path "$TMPDIR/gems" && bundle install; }"#;
    let runner = if has_gems { "bundle exec " } else { "" };
    Plan {
        install: has_gems.then(|| install.into()),
        // Its own address would send the browser to the published site for its styles.
        build: Some(format!(
            r#"echo 'url: ""' >"$TMPDIR/local.yml" && LC_ALL=C.UTF-8 {runner}jekyll build --config {file},"$TMPDIR/local.yml""#
        )),
        output: Output::Files(settings.folder("destination", "_site")),
        base: settings.get("baseurl").unwrap_or_default(),
        has_folder_urls: true,
        ..Plan::default()
    }
}
