//! Recognises a project's framework, and fills in what its configuration leaves out.

use super::routes;
use crate::config::{Config, Framework, base_path};
use crate::source::{Tree, read_inside};
use regex::Regex;
use serde_json::Value;

/// The more specific first: most of the others depend on Vite too.
const PACKAGES: [(&str, Framework); 6] = [
    ("next", Framework::Next),
    ("nuxt", Framework::Nuxt),
    ("astro", Framework::Astro),
    ("@sveltejs/kit", Framework::SvelteKit),
    ("@11ty/eleventy", Framework::Eleventy),
    ("vite", Framework::Vite),
];
const SHOPIFY_VARIABLES: [&str; 3] =
    ["SHOPIFY_FLAG_STORE", "SHOPIFY_CLI_THEME_TOKEN", "SHOPIFY_FLAG_STORE_PASSWORD"];
const SHOPIFY_SETTINGS: &str = "config/settings_data.json";

pub(super) fn text_of(tree: &Tree, file: &str) -> String {
    tree.read(file).and_then(|bytes| crate::config::decode(&bytes)).unwrap_or_default()
}

fn manifest(tree: &Tree) -> Value {
    serde_json::from_str(&text_of(tree, "package.json")).unwrap_or_default()
}

pub(super) fn depends_on(tree: &Tree, package: &str) -> bool {
    let manifest = manifest(tree);
    ["dependencies", "devDependencies"].iter().any(|kind| manifest[kind][package].is_string())
}

fn recognise(tree: &Tree) -> Framework {
    if tree.has("layout/theme.liquid") {
        return Framework::Shopify;
    }
    match PACKAGES.iter().find(|(package, _)| depends_on(tree, package)) {
        // With no page of its own, it builds a library or runs tests.
        Some((_, Framework::Vite)) if !tree.has("index.html") => Framework::None,
        found => found.map_or(Framework::None, |found| found.1),
    }
}

/// A string that a framework's configuration file gives to a key.
fn setting(tree: &Tree, stems: &[&str], key: &str) -> Option<String> {
    let file = tree
        .files()
        .find(|file| !file.contains('/') && stems.iter().any(|stem| file.starts_with(stem)))?;
    let pattern = Regex::new(&format!(r#"(?m)^[^/\n]*\b{key}\s*:\s*["']([^"'\n]*)["']"#)).ok()?;
    Some(pattern.captures(&text_of(tree, file))?[1].to_owned())
}

/// Each release refuses the lockfiles of earlier ones.
fn pnpm_for(lockfile: &[u8]) -> &'static str {
    match lockfile.iter().find(|byte| byte.is_ascii_digit()) {
        Some(b'5') => "pnpm@7",
        Some(b'6') => "pnpm@8",
        _ => "pnpm@10",
    }
}

/// By the nearest lockfile, which in a workspace lies above the project.
fn install_command(tree: &Tree) -> String {
    let mut folder = tree.prefix();
    for depth in 0.. {
        let read = |name: &str| read_inside(tree.top(), &crate::source::join(folder, name));
        let manifest: Value = read("package.json")
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let pinned = manifest["packageManager"].as_str().and_then(|name| name.split('+').next());
        let is_plain = |name: &&str| {
            name.starts_with("pnpm@")
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "@.-".contains(c))
        };
        let command = match read("yarn.lock") {
            _ if let Some(lock) = read("pnpm-lock.yaml") => format!(
                "npx --yes {} install --frozen-lockfile",
                pinned.filter(is_plain).unwrap_or(pnpm_for(&lock))
            ),
            _ if read("package-lock.json").is_some() => "npm ci".into(),
            Some(lock) if String::from_utf8_lossy(&lock).contains("__metadata:") => {
                "npx --yes corepack@0.34 yarn install --immutable".into()
            }
            Some(_) => "npx --yes yarn@1 install --frozen-lockfile".into(),
            None if folder.is_empty() => break,
            None => {
                folder = crate::source::folder_of(folder);
                continue;
            }
        };
        return if depth == 0 {
            command
        } else {
            format!("cd {} && {command}", "../".repeat(depth))
        };
    }
    "npm install".into()
}

/// A configuration that says how the site is made is left as it is, unless it names a framework.
pub fn completed(config: &Config, tree: &Tree) -> Config {
    let mut config = config.clone();
    let site = &mut config.site;
    let is_explicit = site.build.is_some()
        || site.serve.is_some()
        || !site.root.is_empty()
        || config.eval_target.is_some();
    let framework = site
        .framework
        .unwrap_or_else(|| if is_explicit { Framework::None } else { recognise(tree) });
    let (stems, own_build): (&[&str], _) = match framework {
        Framework::None => return config,
        Framework::Shopify => return shopify(config, tree),
        Framework::Vite => (&["vite.config."], "npx vite build"),
        Framework::Next => (&["next.config."], "npx next build"),
        Framework::Astro => (&["astro.config."], "npx astro build"),
        Framework::SvelteKit => (&["svelte.config."], "npx vite build"),
        Framework::Nuxt => (&["nuxt.config."], "npx nuxt build"),
        Framework::Eleventy => (&["eleventy.config.", ".eleventy."], "npx @11ty/eleventy"),
    };
    let setting = |key| setting(tree, stems, key);
    let folder = |key, usual: &str| {
        setting(key).and_then(|path| crate::config::relative_path(&path)).unwrap_or(usual.into())
    };
    let (root, serve) = match framework {
        Framework::Next if setting("output").is_some_and(|output| output == "export") => {
            (folder("distDir", "out"), None)
        }
        Framework::Next => (String::new(), Some("npx next start --port $PORT")),
        Framework::SvelteKit => (String::new(), Some("npx vite preview --port $PORT")),
        Framework::Nuxt => (String::new(), Some("node .output/server/index.mjs")),
        Framework::Eleventy => (folder("output", "_site"), None),
        _ => (folder("outDir", "dist"), None),
    };
    let has_packages = tree.top_with_ignored().join(tree.prefix()).join("node_modules").is_dir();
    site.install = site.install.take().or((!has_packages).then(|| install_command(tree)));
    site.build.get_or_insert(
        if manifest(tree)["scripts"]["build"].is_string() { "npm run build" } else { own_build }
            .into(),
    );
    if site.root.is_empty() && site.serve.is_none() {
        (site.root, site.serve) = (root, serve.map(str::to_owned));
    }
    if site.base == "/" {
        site.base = base_path(&setting("(?:base|basePath|baseURL|pathPrefix)").unwrap_or_default());
    }
    site.spa |= framework == Framework::Vite;
    if site.pages.is_empty() && site.sitemap.is_none() && (site.serve.is_some() || site.spa) {
        site.routes = routes::of(framework, tree);
    }
    site.framework = Some(framework);
    config
}

/// The CLI reads the store, its token and the storefront's password from these variables.
fn shopify(mut config: Config, tree: &Tree) -> Config {
    let site = &mut config.site;
    site.framework = Some(Framework::Shopify);
    site.serve.get_or_insert("shopify theme dev --port $PORT --live-reload off".into());
    site.env
        .extend(SHOPIFY_VARIABLES.map(String::from).into_iter().filter(|_| !site.is_secretless));
    if site.pages.is_empty() && site.sitemap.is_none() {
        site.routes = routes::of(Framework::Shopify, tree);
    }
    if config.tokens.is_empty() && text_of(tree, SHOPIFY_SETTINGS).contains("\"#") {
        config.tokens.push(SHOPIFY_SETTINGS.into());
    }
    config
}
