//! What `site.pages` asks for, and how pages are named.

use crate::config::{Site, globs};
use anyhow::{Result, ensure};
use globset::GlobSet;
use percent_encoding::percent_decode_str;

const EVERYTHING: &str = "**";

pub struct Choice {
    pub named: Vec<String>,
    /// Pages are looked for, besides those that are named.
    pub searches: bool,
    pub takes_all: bool,
    chosen: GlobSet,
    left_out: GlobSet,
}

impl Choice {
    pub fn of(site: &Site) -> Result<Self> {
        let (mut named, mut chosen, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for entry in site.pages.iter().map(|entry| entry.trim()) {
            ensure!(
                !entry.contains("://"),
                "the page `{entry}` is an address; give its path on the site, such as /pricing"
            );
            match entry.strip_prefix('!') {
                Some(glob) => left_out.push(glob),
                None if entry.contains(['*', '{']) => chosen.push(entry),
                None => {
                    named.push(entry.trim_start_matches("./").trim_start_matches('/').to_owned())
                }
            }
        }
        let takes_all = site.takes_every_page();
        chosen.retain(|glob| glob.trim_start_matches('/') != EVERYTHING);
        let searches = takes_all || !chosen.is_empty();
        let (chosen, left_out) = (globs(&chosen)?, globs(&left_out)?);
        Ok(Self { named, searches, takes_all, chosen, left_out })
    }

    /// For a page that was found. Here and below, `path` lies below the site's base, with no slash before it.
    pub fn takes(&self, path: &str) -> bool {
        !self.leaves_out(path) && (self.takes_all || self.singles_out(path))
    }

    pub fn leaves_out(&self, path: &str) -> bool {
        matches(&self.left_out, path)
    }

    /// Whether a glob asks for it in particular.
    pub fn singles_out(&self, path: &str) -> bool {
        matches(&self.chosen, path)
    }
}

fn matches(globs: &GlobSet, path: &str) -> bool {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    let as_file = crate::source::join(decoded.trim_end_matches('/'), "index.html");
    let is_folder = decoded.is_empty() || decoded.ends_with('/');
    globs.is_match(path)
        || globs.is_match(decoded.trim_end_matches('/'))
        || (is_folder && globs.is_match(as_file))
}

/// A file's path as a page's. Only what would end or change a URL's path is escaped, as waivers and ids hold the rest.
pub fn page_of(file: &str) -> String {
    file.replace('%', "%25").replace('#', "%23").replace('?', "%3F").replace('\\', "%5C")
}

/// The same for every way of writing a page's address. A hash counts where it is a route.
pub fn place_of(page: &str) -> String {
    let (path, hash) = page.split_once('#').unwrap_or((page, ""));
    let bare = |part: &str| {
        let part = part.split('?').next().unwrap_or_default();
        let part = part.strip_suffix("/index.html").or(part.strip_suffix(".html")).unwrap_or(part);
        percent_decode_str(part.trim_end_matches('/')).decode_utf8_lossy().into_owned()
    };
    match bare(hash) {
        route if route.starts_with('/') => format!("{}/#{route}", bare(path)),
        _ => bare(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_address_have_one_place() {
        for page in ["/a b/", "/a%20b", "/a b.html", "/a b/index.html?x=1#top", "/a b/#/"] {
            assert_eq!(place_of(page), "/a b", "{page}");
        }
        assert_eq!(place_of("/#/shop/?q=1"), "/#/shop");
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_url_gives_a_files_name_back(name in r"a([ #?%\\é&+]|20){0,8}z") {
            let url = url::Url::parse(&format!("http://site/{}", page_of(&name))).unwrap();
            proptest::prop_assert_eq!(percent_decode_str(&url.path()[1..]).decode_utf8_lossy(), name);
        }
    }
}
