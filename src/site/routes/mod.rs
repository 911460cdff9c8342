//! The routes that a project declares, by its folders or in its router's tables.

mod path;
mod tables;

use super::folder::Folder;
use crate::model::text::pattern;
use crate::model::{Location, Route};
use crate::source::ownership;
use std::collections::BTreeMap;

/// A page that only sends the visitor on is not one.
const LONGEST_REDIRECT: usize = 400;
const LARGEST_SCRIPT: usize = 1 << 20;
const HASH_ROUTERS: [&str; 5] = [
    "HashRouter",
    "createWebHashHistory",
    "createHashHistory",
    "withHashLocation(",
    "useHash: true",
];
const PATH_ROUTERS: [&str; 3] = ["BrowserRouter", "createWebHistory", "createBrowserHistory"];

fn in_file(path: String, file: &str) -> Route {
    Route { path, is_tentative: false, location: Location::new(file, 1) }
}

/// One for each path, in order. Where several declare a path, the surest counts.
fn distinct(routes: impl IntoIterator<Item = Route>) -> Vec<Route> {
    let mut routes: Vec<_> = routes.into_iter().collect();
    routes.sort();
    routes.dedup_by(|a, b| a.path == b.path);
    routes
}

/// `files` is a pattern whose one group that matches holds the route.
pub fn in_folders(folder: &Folder, files: &str) -> Vec<Route> {
    let files = pattern(files);
    let route = |file: &str| {
        let path =
            path::from_folders(files.captures(file)?.iter().skip(1).flatten().next()?.as_str())?;
        let text = folder.text(file);
        let redirects = text.len() < LONGEST_REDIRECT
            && (text.contains("redirect(") || text.contains("navigateTo("));
        (!redirects).then(|| in_file(path, file))
    };
    distinct(folder.files().filter_map(route))
}

pub fn of_shopify(folder: &Folder) -> Vec<Route> {
    let templates = [
        ("index", "/"),
        ("collection", "/collections/all"),
        ("cart", "/cart"),
        ("search", "/search"),
        ("product", "/products/:handle"),
    ];
    let route = |(name, path): (&str, &str)| {
        let mut files =
            ["json", "liquid"].into_iter().map(|ending| format!("templates/{name}.{ending}"));
        Some(in_file(path.into(), &files.find(|file| folder.has(file))?))
    };
    distinct(templates.into_iter().filter_map(route))
}

/// In framework mode: `routes.ts`, and the files that it may hand over to.
pub fn of_react_router(folder: &Folder, app: &str) -> Vec<Route> {
    let scripts = scripts(folder);
    let listed = tables::read(&scripts).into_iter();
    let is_flat = scripts.values().any(|text| text.contains("flatRoutes("));
    let flat =
        pattern(&format!(r"^{}/routes/([^/]+?)(?:/route)?\.(?:[jt]sx?|mdx)$", regex::escape(app)));
    let by_name = folder.files().filter(|_| is_flat).filter_map(|file| {
        let name = flat.captures(file)?.get(1)?.as_str();
        let start = format!("/routes/{name}.");
        let is_layout = folder.files().any(|other| other.contains(&start) && other != file);
        Some(Route { is_tentative: is_layout, ..in_file(path::from_flat_name(name)?, file) })
    });
    // A module with no default export answers with data, not with a page.
    let is_page = |route: &Route| {
        route.location.file.ends_with(".mdx")
            || folder.text(&route.location.file).contains("default")
    };
    distinct(listed.chain(by_name).filter(is_page))
}

/// From the tables of React Router, Vue Router, Angular and TanStack Router, and the last one's files.
pub fn in_scripts(folder: &Folder) -> Vec<Route> {
    let scripts = scripts(folder);
    let mentions =
        |names: &[&str]| scripts.values().any(|text| names.iter().any(|name| text.contains(name)));
    let uses_hash = mentions(&HASH_ROUTERS) && !mentions(&PATH_ROUTERS);
    let mut routes = distinct(tables::read(&scripts).into_iter().chain(tanstack_files(&scripts)));
    for route in routes.iter_mut().filter(|route| uses_hash && route.path != "/") {
        route.path.insert_str(0, "/#");
    }
    routes
}

/// The project's own scripts that say anything of routing, by path.
fn scripts(folder: &Folder) -> BTreeMap<String, String> {
    let is_script = pattern(r"\.m?[jt]sx?$");
    let is_aside =
        pattern(r"\.(?:test|spec|stories|gen|d|min)\.|(?:^|/)(?:__tests__|tests?|e2e|cypress)/");
    let own = folder.files().filter(|file| {
        is_script.is_match(file) && !is_aside.is_match(file) && !ownership::in_foreign_folder(file)
    });
    let is_telling = |file: &str, text: &str| {
        text.len() <= LARGEST_SCRIPT
            && ["route", "Route"].iter().any(|word| file.contains(word) || text.contains(word))
    };
    let texts = own.map(|file| (file.to_owned(), folder.text(file)));
    texts.filter(|(file, text)| is_telling(file, text)).collect()
}

/// Each file names its own place in the tree.
fn tanstack_files(scripts: &BTreeMap<String, String>) -> Vec<Route> {
    let call = pattern(r#"create(?:Lazy)?FileRoute\(\s*["'`]([^"'`]+)"#);
    let ids: Vec<_> = (scripts.iter())
        .filter(|(_, text)| text.contains("omponent") || !text.contains("handlers"))
        .filter_map(|(file, text)| Some((file, call.captures(text)?.get(1)?.as_str())))
        .collect();
    let route = |&(file, id): &(&String, &str)| {
        let is_layout =
            !id.ends_with('/') && ids.iter().any(|(_, other)| other.starts_with(&format!("{id}/")));
        Some(Route { is_tentative: is_layout, ..in_file(path::from_tanstack_id(id)?, file) })
    };
    ids.iter().filter_map(route).collect()
}
