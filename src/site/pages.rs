//! Which pages a site has.

use super::content::Answer;
use super::{Content, Server, sitemap};
use crate::config::{Config, globs};
use crate::source::{Document, Kind, ownership};
use anyhow::{Result, ensure};

const MOST_PAGES: usize = 10_000;

/// The listed pages, those of the sitemap, or with neither every HTML file. Globs choose among the last two.
pub async fn find(content: &Content, server: &Server, config: &Config) -> Result<Vec<String>> {
    let site = &config.site;
    let listed = &site.pages;
    let is_glob = |entry: &str| entry.contains(['*', '{']);
    let (mut found, mut pages) = (Vec::new(), Vec::new());
    if let Some(sitemap) = &site.sitemap {
        found
            .extend(sitemap::pages(server, sitemap).await?.iter().map(|page| page[1..].to_owned()));
    } else if !site.routes.is_empty() && config.is_live() {
        // The framework knows its routes.
    } else if listed.is_empty() && (site.crawl || config.is_live()) {
        let target = config.eval_target.as_deref().and_then(|target| url::Url::parse(target).ok());
        pages.push(target.map_or("/".into(), |target| target.path().into()));
    } else if listed.is_empty() || listed.iter().any(|entry| is_glob(entry)) {
        found = content.files();
        found.retain(|path| is_page(content, path));
    }
    if listed.is_empty() {
        // What is published is a page, whatever its folders are called.
        let is_published = site.generates_root() || site.sitemap.is_some();
        let own = found.iter().filter(|path| is_published || !ownership::in_foreign_folder(path));
        pages.extend(own.map(|path| format!("/{path}")));
    }
    for entry in listed {
        ensure!(
            !entry.contains("://"),
            "the page `{entry}` is an address; give its path on the site, such as /pricing"
        );
        if is_glob(entry) {
            let glob = globs(&[entry])?;
            let matching = found.iter().filter(|path| glob.is_match(path));
            pages.extend(matching.map(|path| format!("/{path}")));
        } else {
            let path = entry.trim().trim_start_matches("./").trim_start_matches('/');
            pages.push(format!("/{path}"));
        }
    }
    pages.extend_from_slice(&site.routes);
    for page in &mut pages {
        // A router would take `/index.html` for a route that it does not have.
        if site.spa && listed.is_empty() && page == "/index.html" {
            *page = "/".into();
        }
        if !format!("{page}/").starts_with(&site.base) {
            *page = format!("{}{}", site.base, &page[1..]);
        }
    }
    pages.extend_from_slice(&site.further_pages);
    let mut seen = std::collections::HashSet::new();
    pages.retain(|page| seen.insert(page.clone()));
    ensure!(
        pages.len() <= MOST_PAGES,
        "the site has {} pages and the limit is {MOST_PAGES}; choose some with `site.pages`",
        pages.len()
    );
    Ok(pages)
}

/// Whether the configuration names a site, or the project has an HTML file of its own.
pub fn exist(tree: &crate::source::Tree, config: &Config) -> bool {
    let site = &config.site;
    let is_named = site.serve.is_some()
        || !site.root.is_empty()
        || !site.pages.is_empty()
        || site.sitemap.is_some();
    let is_own =
        |file: &str| Kind::of(file) == Some(Kind::Html) && !ownership::in_foreign_folder(file);
    is_named || config.is_live() || tree.files().any(is_own)
}

/// Takes the files that only redirect off a static site's list of pages, unless no page would be left.
pub fn take_stubs(tree: &crate::source::Tree, config: &mut Config) -> Vec<String> {
    if config.is_live() || config.site.build.is_some() {
        return Vec::new();
    }
    let content = Content::new(tree, None, Default::default(), &config.site);
    let (stubs, pages): (_, Vec<_>) = config.site.pages.iter().cloned().partition(|page| {
        let path = format!("/{}", page.trim_start_matches('/'));
        matches!(content.answer(&path), Answer::File(file) if is_redirect(file.bytes.clone()))
    });
    if pages.is_empty() {
        return Vec::new();
    }
    config.site.pages = pages;
    stubs
}

fn is_page(content: &Content, path: &str) -> bool {
    Kind::of(path) == Some(Kind::Html)
        && !path.split('/').any(|part| part.starts_with('.'))
        && content.read(path).is_some_and(|file| !is_redirect(file.bytes))
}

/// A stub that only sends the visitor on has nothing to review.
fn is_redirect(bytes: std::sync::Arc<[u8]>) -> bool {
    const LARGEST_STUB: usize = 2000;
    if bytes.len() > LARGEST_STUB {
        return false;
    }
    let document = Document::parse(Kind::Html, "", None, bytes);
    document.tags.iter().any(|tag| {
        let value = |name| {
            let range = tag.attribute(name).and_then(|a| a.value.as_ref());
            range.map_or(String::new(), |r| document.text(r).to_ascii_lowercase())
        };
        let content = value("content");
        value("http-equiv") == "refresh" && content.starts_with('0') && content.contains("url")
    })
}
