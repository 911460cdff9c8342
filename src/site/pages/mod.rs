//! Which pages a site has: those that are listed, its files, its routes, its sitemap and its links.
//!
//! A page that a person listed, a file and a declared route must be measured, or the run is blocked.
//! What is only guessed at may fail, and is then named as not opened.

mod choice;
mod listing;
mod rounds;

pub use choice::place_of;

use super::Server;
use crate::config::Config;
use crate::model::{Coverage, FoundBy, Route};
use crate::observation::Observation;
use choice::Choice;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub struct Discovery<'a> {
    server: &'a Server,
    config: &'a Config,
    choice: Choice,
    /// With the site's base before their paths.
    routes: Vec<Route>,
    pages: Vec<String>,
    /// The places of those, and of what was passed over.
    known: HashSet<String>,
    /// Pages that may fail without blocking the run.
    guessed: HashSet<String>,
    /// How many pages of each shape were taken, and how many left.
    sampled: BTreeMap<String, (usize, usize)>,
    /// Renderings that showed another page, or none.
    set_aside: Vec<Arc<Observation>>,
    coverage: Coverage,
}

impl Discovery<'_> {
    /// Those known so far.
    pub fn pages(&self) -> &[String] {
        &self.pages
    }

    /// Tells whether the page is new.
    fn add(&mut self, page: String, by: FoundBy) -> bool {
        let is_named = by == FoundBy::Configuration;
        // What a person or a file names is a page of its own, though only its query or its ending tell it from another.
        let is_exact = is_named
            || matches!(by, FoundBy::Files | FoundBy::Stories)
            || (by == FoundBy::Sitemap && self.config.site.sitemap.is_some());
        let is_new = self.known.insert(place_of(&page))
            || (is_exact && !self.coverage.found_by.contains_key(&page));
        let is_wanted = is_new && (is_named || self.choice.takes(&self.below_base(&page)));
        if is_wanted {
            self.coverage.found_by.insert(page.clone(), by);
            self.pages.push(page);
        }
        is_wanted
    }

    fn add_route(&mut self, route: &Route) {
        let is_added = !route.has_parameters() && self.add(route.path.clone(), FoundBy::Router);
        if is_added && route.is_tentative && route.path != self.config.site.base {
            self.guessed.insert(route.path.clone());
        }
    }

    fn based(&self, path: &str) -> String {
        let (base, path) = (&self.config.site.base, path.trim_start_matches('/'));
        let start = if format!("/{path}/").starts_with(base) { "/" } else { base };
        format!("{start}{path}")
    }

    fn below_base(&self, page: &str) -> String {
        page.strip_prefix(&self.config.site.base).unwrap_or(page).trim_start_matches('/').to_owned()
    }

    /// The route with parameters that serves a page, unless one without does.
    fn pattern_of(&self, page: &str) -> Option<&Route> {
        let place = place_of(page);
        let matching = self.routes.iter().filter(|route| route.matches(&place));
        let vagueness =
            |route: &&Route| (route.path.contains('*'), route.path.matches(':').count());
        matching.min_by_key(vagueness).filter(|route| route.has_parameters())
    }
}
