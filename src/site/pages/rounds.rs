//! What rendering adds to the list of pages, and takes off it.

use super::{Discovery, place_of};
use crate::config::Share;
use crate::model::text::count;
use crate::model::{Coverage, FoundBy, Route, Unopened};
use crate::observation::Observation;
use crate::site::Target;
use crate::site::upstream::signs_out;
use anyhow::{Result, ensure};
use std::sync::Arc;

const MOST_CRAWLED: usize = 1000;
/// Of one route with parameters, or of addresses that differ only where they have digits.
const SAMPLES: usize = 3;
const MOST_SAMPLED: usize = 60;

impl Discovery<'_> {
    /// Whether links and an unnamed sitemap are searched for the routes that the router's files do not give.
    pub(super) fn guesses(&self) -> bool {
        self.config.is_routed() && self.choice.searches && self.config.site.sitemap.is_none()
    }

    fn shape_of(&self, page: &str) -> String {
        let place = place_of(page);
        let step =
            |step| if str::contains(step, |c: char| c.is_ascii_digit()) { "*" } else { step };
        let by_digits = || place.split('/').map(step).collect::<Vec<_>>().join("/");
        self.pattern_of(page).map_or_else(by_digits, |route| route.path.clone())
    }

    pub(super) fn count_as_sample(&mut self, page: &str) {
        self.sampled.entry(self.shape_of(page)).or_default().0 += 1;
    }

    /// Takes a page that nothing declares, unless enough like it are taken.
    pub(super) async fn offer(&mut self, page: &str, by: FoundBy) {
        let path = self.below_base(page);
        // Where routes are in the hash, any other path shows the same app again.
        let uses_hash = self.routes.iter().any(|route| route.path.contains('#'));
        let is_fit = format!("{page}/").starts_with(&self.config.site.base)
            && (path.starts_with('#') || !(uses_hash || path.contains('#')))
            // On a server a link may sign out or delete, so only those to its router's own pages are followed.
            && (!self.config.is_live() || self.pattern_of(page).is_some());
        if !is_fit || self.known.contains(&place_of(page)) || !self.choice.takes(&path) {
            return;
        }
        let shape = self.shape_of(page);
        let taken = self.sampled.get(&shape).map_or(0, |(taken, _)| *taken);
        let in_all: usize = self.sampled.values().map(|(taken, _)| taken).sum();
        if (taken >= SAMPLES || in_all >= MOST_SAMPLED) && !self.choice.singles_out(&path) {
            self.known.insert(place_of(page));
            self.sampled.entry(shape).or_default().1 += 1;
        } else if let Target::Page | Target::Unknown =
            self.server.target(page.split(['#', '?']).next().unwrap_or(page)).await
        {
            self.count_as_sample(page);
            self.add(page.to_owned(), by);
            self.guessed.insert(page.to_owned());
        }
    }

    /// Keeps the renderings that show the page they were to, and returns the pages that they lead to.
    pub async fn absorb(&mut self, round: &mut Vec<Arc<Observation>>) -> Result<Vec<String>> {
        let is_whole = self.config.site.share == Share::All;
        let rehashed = self.rehash(round);
        let before = self.pages.len();
        rehashed.iter().for_each(|route| self.add_route(route));
        let mut kept = Vec::new();
        for views in round.chunk_by(|a, b| a.view.page() == b.view.page()) {
            if !views.iter().all(|view| self.is_astray(view)) {
                self.known.extend(views[0].destination().map(place_of));
                kept.extend_from_slice(views);
                continue;
            }
            self.set_aside.push(views[0].clone());
            if let Some(path) = views[0].destination()
                && is_whole
                && path.starts_with('/')
                && self.add(path.to_owned(), FoundBy::Links)
            {
                self.guessed.insert(path.to_owned());
            }
        }
        *round = kept;
        let keeps_session = |link: &&String| self.config.site.session.is_none() || !signs_out(link);
        let links =
            round.iter().flat_map(|observation| &observation.page.links).filter(keeps_session);
        for link in links.collect::<Vec<_>>() {
            if self.config.crawls() {
                let is_new = !link.contains('#') && !self.known.contains(&place_of(link));
                if is_new && self.server.target(link).await == Target::Page {
                    self.add_crawled(link);
                }
            } else if self.guesses() && is_whole {
                self.offer(link, FoundBy::Links).await;
            }
        }
        ensure!(
            self.pages.len() == before || !self.config.crawls() || self.pages.len() <= MOST_CRAWLED,
            "the crawl found more than {MOST_CRAWLED} pages; choose some with `site.pages` or `site.sitemap`"
        );
        Ok(self.pages[before..].to_vec())
    }

    /// Where the router's files name both kinds of address, the front page shows which is in use. If that
    /// is the hash, the other routes showed the front page again: drops those, and returns them as they really are.
    fn rehash(&mut self, round: &mut Vec<Arc<Observation>>) -> Vec<Route> {
        let base = &self.config.site.base;
        let hashed = |route: &Route| Route {
            path: format!("{base}#/{}", self.below_base(&route.path)),
            ..route.clone()
        };
        let inner = || self.routes.iter().filter(|route| route.path != *base);
        let shows_hash = |front: &Arc<Observation>| {
            let leads_to_a_route = |link: &String| inner().any(|route| hashed(route).matches(link));
            front.page.address.contains("#/") || front.page.links.iter().any(leads_to_a_route)
        };
        let is_unhashed = self.config.site.spa && inner().all(|route| !route.path.contains('#'));
        let mut fronts = round.iter().filter(|observation| observation.view.page() == base);
        if !is_unhashed || !fronts.any(shows_hash) {
            return Vec::new();
        }
        let routes: Vec<_> = inner().map(hashed).collect();
        let found_by = &self.coverage.found_by;
        let stays = |page: &String| page == base || found_by.get(page) != Some(&FoundBy::Router);
        round.retain(|observation| stays(observation.view.page()));
        self.pages.retain(stays);
        self.routes.clone_from(&routes);
        routes
    }

    fn add_crawled(&mut self, link: &str) {
        self.known.insert(place_of(link));
        if !self.choice.leaves_out(&self.below_base(link)) {
            self.coverage.found_by.insert(link.to_owned(), FoundBy::Links);
            self.pages.push(link.to_owned());
        }
    }

    fn is_astray(&self, observation: &Observation) -> bool {
        // A session that has expired blocks the run.
        if self.config.site.session.is_some() && observation.page.asks_password {
            return false;
        }
        let page = observation.view.page();
        let is_found =
            self.guesses() && self.coverage.found_by.get(page) != Some(&FoundBy::Configuration);
        let (place, has_failed) = (place_of(page), observation.failure.is_some());
        let Some(destination) = observation.destination().map(place_of).filter(|own| *own != place)
        else {
            return is_found && has_failed && self.guessed.contains(page);
        };
        // A page that only refines its own address is still the page that was asked for.
        let refines = !self.known.contains(&destination) && lies_below(&destination, &place);
        is_found && (has_failed || !refines)
    }

    /// `seen` holds what every round kept. Where that is nothing, it gets what was set aside, to block the run.
    pub fn finish(mut self, seen: &mut Vec<Arc<Observation>>) -> Coverage {
        let is_whole = self.config.site.share == Share::All;
        if seen.is_empty() && is_whole {
            *seen = std::mem::take(&mut self.set_aside);
        }
        let is_aside = |page: &String| {
            self.set_aside.iter().any(|observation| observation.view.page() == page)
        };
        let opened: Vec<_> = self.pages.iter().filter(|page| !is_aside(page)).collect();
        let astray = self.set_aside.iter().filter_map(|observation| self.astray(observation, seen));
        let wanted =
            self.routes.iter().filter(|route| self.choice.takes(&self.below_base(&route.path)));
        let mut unopened: Vec<_> =
            astray.chain(wanted.filter_map(|route| self.unserved(route, &opened))).collect();
        for (shape, &(taken, left)) in self.sampled.iter().filter(|(_, (_, left))| *left > 0) {
            let reason =
                format!("{taken} of {} were taken as a sample", count(taken + left, "page"));
            let steps = shape.split('/').map(|step| if step.contains(':') { "*" } else { step });
            let (route, add) = (shape.clone(), Some(steps.collect::<Vec<_>>().join("/")));
            unopened.push(Unopened { route, reason, location: None, add, matters: false });
        }
        unopened.sort_by(|a, b| a.route.cmp(&b.route));
        if self.guesses() && matches!(self.config.site.share, Share::Shard(_)) {
            self.coverage.notes.push("A shard follows no links, so only the routes in the router's files and the sitemap were found.".into());
        }
        Coverage { unopened, ..self.coverage }
    }

    /// `None` for a route that only leads on to a page of its own, which was seen.
    fn astray(&self, observation: &Observation, seen: &[Arc<Observation>]) -> Option<Unopened> {
        let (page, place) = (observation.view.page(), place_of(observation.view.page()));
        let declared = self.routes.iter().find(|route| place_of(&route.path) == place);
        let at = |other: &Observation| place_of(other.view.page());
        let destination = observation.destination().filter(|own| place_of(own) != place);
        let (reason, matters) = match destination {
            Some(destination) => {
                let arrival = seen.iter().find(|other| at(other) == place_of(destination));
                let is_locked = observation.page.asks_password
                    || arrival.is_some_and(|other| other.page.asks_password);
                if !is_locked && lies_below(&place_of(destination), &place) {
                    return None;
                }
                let what = if is_locked { ", which asks for a password" } else { "" };
                (format!("it leads to {destination}{what}"), !self.guessed.contains(page))
            }
            None => {
                // A layout need show nothing by itself.
                let is_layout = seen.iter().any(|other| lies_below(&at(other), &place));
                let reason = observation.failure.as_deref()?.split(';').next()?;
                (reason.to_owned(), declared.is_some() && !is_layout)
            }
        };
        let location = declared.or(self.pattern_of(page)).map(|route| route.location.clone());
        Some(Unopened { route: page.clone(), reason, location, add: None, matters })
    }

    fn unserved(&self, route: &Route, opened: &[&String]) -> Option<Unopened> {
        let serves = |page: &&String| match route.has_parameters() {
            true => self.pattern_of(page) == Some(route),
            false => self.config.is_routed() || route.matches(&place_of(page)),
        };
        let is_routed = self.config.is_routed();
        let reason = if is_routed {
            "it takes a parameter, and no page that gives one was found"
        } else {
            "the build writes no file for it; set `site.serve` to a command that serves the site"
        };
        (!opened.iter().any(serves)).then(|| Unopened {
            route: route.path.clone(),
            reason: reason.into(),
            location: Some(route.location.clone()),
            add: is_routed.then(|| route.placeholder()),
            matters: !is_routed,
        })
    }
}

fn lies_below(place: &str, above: &str) -> bool {
    place.strip_prefix(above).is_some_and(|rest| rest.starts_with('/'))
}
