//! The pages that are known before any is rendered.

use super::choice::{Choice, page_of};
use super::{Discovery, place_of};
use crate::config::Config;
use crate::model::text::{count, some_of};
use crate::model::{FoundBy, Route};
use crate::site::html_files::{self, Role};
use crate::site::{Content, Server, Target, sitemap, stories};
use crate::source::{join, ownership, within};
use anyhow::{Result, ensure};

const MOST_PAGES: usize = 10_000;
const USUAL_SITEMAPS: [&str; 2] = ["sitemap.xml", "sitemap-index.xml"];

impl<'a> Discovery<'a> {
    pub async fn start(content: &Content, server: &'a Server, config: &'a Config) -> Result<Self> {
        let site = &config.site;
        let mut found = Self {
            server,
            config,
            choice: Choice::of(site)?,
            routes: Vec::new(),
            pages: Vec::new(),
            known: Default::default(),
            guessed: Default::default(),
            sampled: Default::default(),
            set_aside: Vec::new(),
            coverage: Default::default(),
        };
        if found.choice.searches && site.sitemap.is_none() {
            let based = |route: &Route| Route {
                path: format!("{}{}", site.base, &route.path[1..]),
                ..route.clone()
            };
            found.routes = site.routes.iter().map(based).collect();
        }
        for path in found.choice.named.clone() {
            let is_file = !config.is_live() && content.read(&path).is_some();
            let page = if is_file { page_of(&path) } else { path };
            found.add(found.based(&page), FoundBy::Configuration);
        }
        if found.choice.searches && !site.has_only_stories() {
            found.search(content).await?;
        }
        for story in stories::pages(content, site)? {
            found.add(found.based(&story), FoundBy::Stories);
        }
        for page in &site.further_pages {
            if !found.coverage.found_by.contains_key(page) {
                found.count_as_sample(page);
                found.add(page.clone(), FoundBy::Configuration);
            }
        }
        if found.guesses() {
            for name in USUAL_SITEMAPS {
                for page in sitemap::pages(server, &found.based(name)).await.unwrap_or_default() {
                    found.offer(&page, FoundBy::Sitemap).await;
                }
            }
        }
        ensure!(
            found.pages.len() <= MOST_PAGES,
            "the site has {} pages and the limit is {MOST_PAGES}; choose some with `site.pages`",
            found.pages.len()
        );
        Ok(found)
    }

    async fn search(&mut self, content: &Content) -> Result<()> {
        let (config, site) = (self.config, &self.config.site);
        if let Some(sitemap) = &site.sitemap {
            for page in sitemap::pages(self.server, sitemap).await? {
                if !self.is_download(&self.based(&page)).await {
                    self.add(self.based(&page), FoundBy::Sitemap);
                }
            }
            return Ok(());
        }
        if config.is_routed() {
            self.routes.clone().iter().for_each(|route| self.add_route(route));
        }
        if config.is_live() && config.is_routed() {
            // The router knows its pages.
        } else if self.choice.takes_all && (site.crawl || config.is_live()) {
            let target =
                config.eval_target.as_deref().and_then(|target| url::Url::parse(target).ok());
            self.add(self.based(target.as_ref().map_or("/", url::Url::path)), FoundBy::Links);
        } else {
            self.add_files(content);
        }
        // Where every route takes a parameter, the links of the front page are all there is to go by.
        if config.is_routed() && self.pages.is_empty() {
            self.add(self.based("/"), FoundBy::Links);
        }
        Ok(())
    }

    /// A sitemap lists documents and pictures too. A page that is missing stays, to be reported.
    async fn is_download(&self, page: &str) -> bool {
        let path = page.split('?').next().unwrap_or(page);
        match self.server.target(path).await {
            Target::Nothing => {
                mime_guess::from_path(path).first().is_some_and(|kind| kind.subtype() != "html")
            }
            target => target == Target::File,
        }
    }

    fn add_files(&mut self, content: &Content) {
        let (site, mut passed_over) = (&self.config.site, Vec::new());
        for (file, role) in html_files::survey(content, self.config) {
            // What is published is a page, whatever its folders are called.
            let is_own = site.generates_root()
                || !ownership::in_foreign_folder(&file)
                || self.choice.singles_out(&file);
            let is_shell =
                site.spa && Content::SHELLS.contains(&file.as_str()) && file != "index.html";
            let mut page = page_of(&file);
            // A router would take `/index.html` for a route that it does not have.
            if (site.spa && self.choice.takes_all) || site.has_folder_urls {
                page = format!("/{page}")
                    .strip_suffix("/index.html")
                    .map_or(page, |folder| format!("{folder}/"));
            }
            match role {
                _ if !is_own || is_shell => {}
                Role::Page => drop(self.add(self.based(&page), FoundBy::Files)),
                Role::Stub => drop(self.known.insert(place_of(&self.based(&page)))),
                Role::Template | Role::Fragment => {
                    passed_over.extend(self.choice.takes(&file).then_some(file))
                }
            }
        }
        let inner = (!site.is_built()).then(|| html_files::inner_projects(content.tree()));
        let is_wanted =
            |folder: &str| self.choice.takes_all && within(&site.root, folder).is_some();
        for (folder, title) in inner.iter().flatten().filter(|(folder, _)| is_wanted(folder)) {
            passed_over.retain(|file| within(folder, &join(&site.root, file)).is_none());
            self.coverage.notes.push(format!(
                "Not reviewed: {folder}, a project of {title}. Run design-loop in that folder too, or with it as `working-directory`."
            ));
        }
        self.coverage.passed_over =
            passed_over.iter().map(|file| self.based(&page_of(file))).collect();
        if !passed_over.is_empty() {
            self.coverage.notes.push(format!(
                "Not reviewed, as templates and parts are no pages: {} ({}).",
                count(passed_over.len(), "file"),
                some_of(&passed_over, 5)
            ));
        }
    }
}
