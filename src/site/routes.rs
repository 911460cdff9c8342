//! The routes that a framework's conventions or a router's table define. Those with parameters are left out.

use super::detect::text_of;
use crate::config::Framework;
use crate::source::{Tree, ownership};
use regex::Regex;
use std::collections::BTreeSet;

/// A page that only sends the visitor on is not one.
const LONGEST_REDIRECT: usize = 400;

pub fn of(framework: Framework, tree: &Tree) -> Vec<String> {
    let by_files = |pattern: &str| -> BTreeSet<String> {
        let pattern = Regex::new(pattern).expect("the pattern is valid");
        let route = |file: &str| {
            let text = pattern.is_match(file).then(|| text_of(tree, file))?;
            let redirects = text.len() < LONGEST_REDIRECT
                && (text.contains("redirect(") || text.contains("navigateTo("));
            from_folders(pattern.captures(file)?.iter().skip(1).flatten().next()?.as_str())
                .filter(|_| !redirects)
        };
        tree.files().filter_map(route).collect()
    };
    let routes = match framework {
        Framework::Next => by_files(r"^(?:src/)?(?:app(.*)/page|pages(/.*))\.(?:[jt]sx?|mdx)$"),
        Framework::SvelteKit => by_files(r"^src/routes(.*)/\+page\.(?:svelte|md|svx)$"),
        Framework::Nuxt => by_files(r"^(?:app/)?pages(/.*)\.vue$"),
        Framework::Shopify => {
            let pages = [
                ("index", "/"),
                ("collection", "/collections/all"),
                ("cart", "/cart"),
                ("search", "/search"),
            ];
            let has = |name: &str| {
                ["json", "liquid"]
                    .iter()
                    .any(|ending| tree.has(&format!("templates/{name}.{ending}")))
            };
            pages.into_iter().filter(|(name, _)| has(name)).map(|(_, path)| path.into()).collect()
        }
        _ => by_router(tree),
    };
    routes.into_iter().collect()
}

fn from_folders(path: &str) -> Option<String> {
    let steps: Vec<_> = path
        .split('/')
        .filter(|step| !["", "index"].contains(step))
        .filter(|step| !(step.starts_with('(') && step.ends_with(')')))
        .collect();
    let is_page = !steps.iter().any(|step| step.contains(['[', '(', '@']) || step.starts_with('_'))
        && !matches!(steps[..], ["api", ..] | ["404" | "500"]);
    is_page.then(|| format!("/{}", steps.join("/")))
}

/// Absolute paths in files that use a router.
fn by_router(tree: &Tree) -> BTreeSet<String> {
    let path =
        Regex::new(r#"\bpath\s*[:=]\s*\{?["'](/[\w./-]*)["']"#).expect("the pattern is valid");
    let (mut routes, mut uses_hash) = (BTreeSet::new(), false);
    let is_script = |file: &&str| {
        [".js", ".jsx", ".ts", ".tsx"].iter().any(|ending| file.ends_with(ending))
            && !file.contains(".test.")
    };
    for text in tree
        .files()
        .filter(is_script)
        .filter(|file| !ownership::in_foreign_folder(file))
        .map(|file| text_of(tree, file))
    {
        uses_hash |= ["HashRouter", "createWebHashHistory"].iter().any(|name| text.contains(name));
        let defines = [
            "<Route",
            "createRouter(",
            "createBrowserRouter(",
            "createHashRouter(",
            "RouteRecordRaw",
            "RouteObject",
        ];
        for found in
            path.captures_iter(&text).filter(|_| defines.iter().any(|sign| text.contains(sign)))
        {
            let entry = text[found.get_match().end()..].split("path").next().unwrap_or_default();
            let redirects = entry.contains("<Navigate") || entry.contains("redirect:");
            routes.extend((!redirects).then(|| found[1].to_owned()));
        }
    }
    routes
        .into_iter()
        .map(|route| if uses_hash && route != "/" { format!("/#{route}") } else { route })
        .collect()
}
