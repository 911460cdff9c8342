//! How a site's pages were found, and what of it nobody saw.

use super::{Finding, Location, Severity, Verdict, fingerprint};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A kind of thing that was not seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    Route,
    Markup,
    Covered,
    CutShort,
    Unreached,
    LostState,
}

impl Gap {
    pub fn rule(self) -> &'static str {
        match self {
            Self::Route => "route-not-opened",
            Self::Markup => "change-not-seen",
            Self::Covered => "page-covered",
            Self::CutShort => "search-cut-short",
            Self::Unreached => "state-not-reached",
            Self::LostState => "state-lost",
        }
    }

    /// `subject` tells it from others of its kind.
    pub fn finding(
        self,
        subject: &str,
        message: String,
        why: String,
        location: Option<Location>,
    ) -> Finding {
        Finding {
            former_ids: Vec::new(),
            id: fingerprint([self.rule(), subject]),
            rule: self.rule().into(),
            result: Verdict::CannotVerify,
            severity: Severity::Moderate,
            message,
            measured: None,
            required: None,
            new: true,
            auto_fixable: false,
            location,
            occurrences: Vec::new(),
            why: Some(why),
            help_url: None,
            excerpt: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FoundBy {
    Configuration,
    Files,
    Router,
    Sitemap,
    Links,
    Stories,
}

/// An address that the project's router declares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    /// A parameter is `:name`, and `*` stands for the rest.
    pub path: String,
    /// It may be no page by itself: a layout, or a path whose parent is unknown.
    pub is_tentative: bool,
    pub location: Location,
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|step| !step.is_empty())
}

impl Route {
    pub fn has_parameters(&self) -> bool {
        self.path.contains([':', '*'])
    }

    pub fn matches(&self, page: &str) -> bool {
        let mut given = steps(page);
        for wanted in steps(&self.path) {
            match given.next() {
                Some(_) if wanted == "*" => return true,
                Some(step) if step == wanted || wanted.contains(':') => {}
                _ => return false,
            }
        }
        given.next().is_none()
    }

    /// `/users/ID`, for a person to fill in.
    pub fn placeholder(&self) -> String {
        let step = |step: &str| match step.split_once(':') {
            Some((_, name)) => name.to_uppercase(),
            None => step.replace('*', "PATH"),
        };
        self.path.split('/').map(step).collect::<Vec<_>>().join("/")
    }
}

/// A route or a linked page that was not reviewed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unopened {
    pub route: String,
    /// A clause, such as "it takes a parameter".
    pub reason: String,
    pub location: Option<Location>,
    /// The entry of `site.pages` that would have it reviewed.
    pub add: Option<String>,
    /// The run is no bare pass without it.
    #[serde(default)]
    pub matters: bool,
}

impl Unopened {
    pub fn finding(&self) -> Finding {
        let line = pages_line([self.add.clone().unwrap_or_else(|| format!("!{}", self.route))]);
        let advice = match self.add {
            Some(_) => format!(", or add it under `site:` with `{line}`"),
            None => format!(". To leave it out for good, put `{line}` under `site:`"),
        };
        let message = format!("{} was not seen: {}", self.route, self.reason);
        let why = format!("Look at it yourself{advice}.");
        Gap::Route.finding(&self.route, message, why, self.location.clone())
    }
}

/// The line of configuration for every page that is found, and these entries.
pub fn pages_line<S: AsRef<str>>(entries: impl IntoIterator<Item = S>) -> String {
    let quoted =
        entries.into_iter().map(|entry| format!(", {}", serde_json::json!(entry.as_ref())));
    format!("pages: [\"/**\"{}]", quoted.collect::<String>())
}

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// By page.
    pub found_by: BTreeMap<String, FoundBy>,
    pub unopened: Vec<Unopened>,
    /// The pages that HTML files would be, were they not templates or parts.
    pub passed_over: Vec<String>,
    /// Sentences on what else was passed over.
    pub notes: Vec<String>,
    /// What was not seen, besides routes.
    pub gaps: Vec<Finding>,
    /// In words, the steps that a search which was cut short did not come to.
    pub untried: BTreeSet<Vec<String>>,
    /// Where states were looked for on some pages only.
    pub searched: Option<BTreeSet<String>>,
}

impl Coverage {
    pub fn has(&self, gap: Gap) -> bool {
        self.gaps.iter().any(|own| own.rule == gap.rule())
    }
}
