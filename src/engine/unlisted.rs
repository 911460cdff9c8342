//! The pages that are not reviewed, and that an edit must not harm all the same.

use crate::config::Config;
use crate::site::{Content, Discovery, Reach, Server, place_of, signs_out};
use crate::source::Tree;
use std::collections::{BTreeSet, HashSet};

const MOST_GUARDED: usize = 300;

pub struct Unlisted {
    /// `None` where there are too many to list.
    pages: Option<Vec<String>>,
}

impl Unlisted {
    /// The site's files and routes, apart from those that are `listed`.
    pub async fn find(
        content: &Content,
        server: &Server,
        config: &Config,
        listed: &[String],
    ) -> Self {
        let site = &config.site;
        if site.pages.is_empty() && site.sitemap.is_none() && !site.crawl {
            return Self { pages: Some(Vec::new()) };
        }
        let mut everything = config.clone();
        let all = &mut everything.site;
        (all.pages, all.sitemap, all.crawl) = (Vec::new(), None, false);
        let known: HashSet<_> = listed.iter().map(|page| place_of(page)).collect();
        let is_unlisted = |page: &&String| {
            // Stories differ only in their queries.
            let is_story = crate::site::is_story(site, page);
            (is_story || !known.contains(&place_of(page)))
                && !listed.contains(page)
                && !signs_out(page)
        };
        let found = Discovery::start(content, server, &everything).await.ok();
        Self { pages: found.map(|own| own.pages().iter().filter(is_unlisted).cloned().collect()) }
    }

    /// Those that may load any of these files, or with `None` any file. `None` where there are too many.
    pub fn loading(
        &self,
        files: Option<&[String]>,
        tree: &Tree,
        config: &Config,
        listed: &[String],
    ) -> Option<BTreeSet<String>> {
        let unlisted = self.pages.as_ref()?;
        let reach = files.filter(|_| !unlisted.is_empty()).and_then(|files| {
            // A new file is loaded only through an edit to another.
            Reach::of(tree, config, &[listed, unlisted].concat())?
                .pages(files.iter().filter(|file| tree.has(file)))
        });
        let pages: BTreeSet<_> = unlisted
            .iter()
            .filter(|page| reach.as_ref().is_none_or(|own| own.contains(*page)))
            .cloned()
            .collect();
        (pages.len() <= MOST_GUARDED).then_some(pages)
    }
}
