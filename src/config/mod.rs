//! `design-config.yaml`: strict YAML into validated settings.

mod agents;
mod blanks;
mod checks;
mod constraints;
mod exploration;
mod lenient;
mod parse;
mod paths;
mod scenarios;
mod secret;
mod share;
mod viewport;

pub use agents::{Agent, Agents, Budget, Provider};
pub use checks::{Check, CheckFormat, Pipeline};
pub use exploration::{Axis, Direction, Evaluator, MOST_EXPLORATIONS};
pub use parse::decode;
pub use paths::{base_path, globs, relative_path};
pub use scenarios::{MOST_STEPS, Scenario, Session, States, WrittenStep};
use schemars::JsonSchema;
pub use secret::Secret;
pub use share::Share;
pub use viewport::Viewport;

use crate::model::{Route, Scheme};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// Looked for in this order.
pub const FILE_NAMES: [&str; 2] = ["design-config.yaml", "design-config.yml"];
pub const MOST_ITERATIONS: u32 = 20;

/// The settings of design-loop. Every key is optional.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// Tells apps apart in a monorepo.
    pub name: Option<String>,
    /// How the site is built, served and viewed.
    #[serde(deserialize_with = "lenient::or_default")]
    pub site: Site,
    /// Logins, by name.
    #[serde(deserialize_with = "lenient::or_default")]
    pub sessions: BTreeMap<String, Session>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub scenarios: Vec<Scenario>,
    /// Globs for what may be edited; by default the project's own source.
    #[serde(deserialize_with = "lenient::list")]
    pub target_files: Vec<String>,
    /// Files or globs that hold the brand's tokens.
    #[serde(deserialize_with = "lenient::list")]
    pub tokens: Vec<String>,
    /// Those that a task brings with it.
    #[serde(skip)]
    pub brand_tokens: serde_json::Value,
    /// Where the site is served, if not by design-loop.
    pub eval_target: Option<String>,
    /// The level at which WCAG failures fail.
    pub wcag: Level,
    /// By the id of a rule or a family.
    #[serde(deserialize_with = "lenient::or_default")]
    pub rules: BTreeMap<String, Setting>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub ignore: Vec<Waiver>,
    /// A command that must pass before a change is kept.
    pub verify: Option<String>,
    pub fixes: Fixes,
    /// The cap on the fix loop's rounds.
    pub max_iterations: u32,
    /// For each page, check or evaluation.
    pub timeout_seconds: u64,
    #[serde(deserialize_with = "lenient::or_default")]
    pub budget: Budget,
    #[serde(deserialize_with = "lenient::or_default")]
    pub checks: Vec<Check>,
    pub pipeline: Option<Pipeline>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub agents: Agents,
    /// Globs for the design documents that get an independent review.
    #[serde(deserialize_with = "lenient::list")]
    pub design_docs: Vec<String>,
    /// Turn off for design documents of another shape.
    pub validate_design_docs: bool,
    /// Exploration happens on the branch `design/<tag>`.
    pub tag: String,
    /// Scores an exploration's candidates, in place of the built-in evaluators.
    pub eval_command: Option<String>,
    pub metric_name: String,
    pub metric_direction: Direction,
    pub results_file: String,
    pub evaluators: Option<BTreeMap<Evaluator, exploration::Weight>>,
    /// Each key is a metric's name with `_min` or `_max`.
    #[serde(deserialize_with = "lenient::or_default")]
    pub constraints: BTreeMap<String, f64>,
    pub exploration_axes: Vec<Axis>,
    /// For one iteration of an exploration.
    pub iteration_seconds: u64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            name: None,
            site: Site::default(),
            sessions: BTreeMap::new(),
            scenarios: Vec::new(),
            target_files: Vec::new(),
            tokens: Vec::new(),
            brand_tokens: serde_json::Value::Null,
            eval_target: None,
            wcag: Level::AA,
            rules: BTreeMap::new(),
            ignore: Vec::new(),
            verify: None,
            fixes: Fixes::All,
            max_iterations: 3,
            timeout_seconds: 90,
            budget: Budget::default(),
            checks: Vec::new(),
            pipeline: None,
            agents: Agents::default(),
            design_docs: Vec::new(),
            validate_design_docs: true,
            tag: "explore".into(),
            eval_command: None,
            metric_name: "composite_score".into(),
            metric_direction: Direction::Higher,
            results_file: "design-results.tsv".into(),
            evaluators: None,
            constraints: BTreeMap::new(),
            exploration_axes: Axis::ALL.into(),
            iteration_seconds: 900,
        }
    }
}

impl Config {
    /// Whether pages come from a server other than ours.
    pub fn is_live(&self) -> bool {
        self.site.serve.is_some() || self.eval_target.is_some()
    }

    /// Whether the pages are a router's, rather than files.
    pub fn is_routed(&self) -> bool {
        self.site.spa || (self.is_live() && !self.site.routes.is_empty())
    }

    /// Whether every link is followed.
    pub fn crawls(&self) -> bool {
        let site = &self.site;
        let is_unlisted = site.sitemap.is_none() && site.routes.is_empty();
        site.crawl || (self.is_live() && site.takes_every_page() && is_unlisted)
    }

    pub fn time_budget(&self) -> Duration {
        Duration::from_secs_f64(self.budget.minutes * 60.0)
    }

    pub fn page_timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds)
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    /// Runs once, before the first build.
    pub install: Option<String>,
    /// Makes the site.
    pub build: Option<String>,
    pub build_timeout_seconds: u64,
    /// Names of variables that those commands get; never for a fork.
    #[serde(deserialize_with = "lenient::list")]
    pub env: Vec<String>,
    /// The folder to serve. Once validated, with no dot or slash at either end.
    pub root: String,
    /// Paths; globs, which choose among the pages that are found; and `!globs`, which leave some out.
    #[serde(deserialize_with = "lenient::list")]
    pub pages: Vec<String>,
    /// Reviewed besides those that are listed or found.
    #[serde(skip)]
    pub further_pages: Vec<String>,
    /// Narrows the pages to those that one run is to render.
    #[serde(skip)]
    pub share: Share,
    /// Those that the project's router declares.
    #[serde(skip)]
    pub routes: Vec<Route>,
    /// The folder inside `root` that is published, where the build makes one beside a server's files.
    #[serde(skip)]
    pub published: &'static str,
    /// Pages are known as `/docs/`, not as `/docs/index.html`.
    #[serde(skip)]
    pub has_folder_urls: bool,
    /// With a slash at each end.
    pub base: String,
    pub framework: Option<Framework>,
    /// Not even a framework's own variables are passed on.
    #[serde(skip)]
    pub is_secretless: bool,
    /// Unknown routes get index.html.
    pub spa: bool,
    /// A selector to wait for.
    pub ready: Option<String>,
    /// mobile, tablet, desktop, or a size such as 1280x720.
    #[schemars(with = "Vec<String>")]
    pub viewports: Vec<Viewport>,
    pub color_schemes: Vec<Scheme>,
    /// A command that serves the site on $PORT.
    pub serve: Option<String>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub headers: BTreeMap<String, Secret>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub cookies: BTreeMap<String, Secret>,
    /// Take the pages from this sitemap.
    pub sitemap: Option<String>,
    /// Also follow the site's own links.
    pub crawl: bool,
    pub states: States,
    /// For each page and viewport.
    pub max_states: usize,
    /// Pages are opened in this one of `sessions`.
    pub session: Option<String>,
    /// The folder of a built Storybook. Every story is a page.
    pub storybook: Option<String>,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            install: None,
            build: None,
            build_timeout_seconds: 600,
            env: Vec::new(),
            root: String::new(),
            pages: Vec::new(),
            further_pages: Vec::new(),
            share: Share::All,
            routes: Vec::new(),
            published: "",
            has_folder_urls: false,
            base: "/".into(),
            framework: None,
            is_secretless: false,
            spa: false,
            ready: None,
            viewports: Viewport::defaults(),
            color_schemes: vec![Scheme::Light],
            serve: None,
            headers: BTreeMap::new(),
            cookies: BTreeMap::new(),
            sitemap: None,
            crawl: false,
            states: States::Auto,
            max_states: 30,
            session: None,
            storybook: None,
        }
    }
}

impl Site {
    /// Whether the files under `root` are a build's output rather than source.
    pub fn generates_root(&self) -> bool {
        self.build.is_some() && !self.root.is_empty()
    }

    /// Whether `pages` asks for all that are found, apart from those that it leaves out.
    pub fn takes_every_page(&self) -> bool {
        let mut entries = self.pages.iter().map(|entry| entry.trim());
        entries.clone().all(|entry| entry.starts_with('!'))
            || entries.any(|entry| entry.trim_start_matches('/') == "**")
    }

    pub fn has_only_stories(&self) -> bool {
        self.storybook.as_ref() == Some(&self.root)
    }

    /// Whether a command has to run before there is anything to serve.
    pub fn is_built(&self) -> bool {
        self.install.is_some() || self.build.is_some() || self.serve.is_some()
    }

    /// For a fork: nothing of the job's environment.
    pub fn withhold_secrets(&mut self) {
        self.env.clear();
        self.is_secretless = true;
        for values in [&mut self.headers, &mut self.cookies] {
            values.retain(|_, value| matches!(value, Secret::Written(_)));
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, Deserialize, JsonSchema,
)]
#[allow(clippy::upper_case_acronyms)]
pub enum Level {
    #[serde(alias = "a")]
    A,
    #[serde(alias = "aa")]
    AA,
    #[serde(alias = "aaa")]
    AAA,
}

impl Level {
    pub fn least_contrast(self, is_large: bool) -> f32 {
        match (self, is_large) {
            (Self::AAA, false) => 7.0,
            (Self::AAA, true) | (_, false) => 4.5,
            (_, true) => 3.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    #[serde(alias = "Off", alias = "OFF", alias = "false")]
    Off,
    #[serde(alias = "Warn", alias = "WARN")]
    Warn,
    #[serde(alias = "Fail", alias = "FAIL")]
    Fail,
}

/// Whose conventions fill in what `site:` leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    None,
    Vite,
    Next,
    Astro,
    SvelteKit,
    Nuxt,
    Eleventy,
    Shopify,
    Docusaurus,
    VitePress,
    Hugo,
    Jekyll,
    MkDocs,
    Angular,
    #[serde(rename = "react-router")]
    ReactRouter,
    #[serde(rename = "tanstack-router")]
    TanStackRouter,
}

/// Which fixes the loop may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fixes {
    #[serde(alias = "All", alias = "ALL")]
    All,
    #[serde(alias = "Safe", alias = "SAFE")]
    Safe,
}

/// Excuses a rule, on some pages or elements or everywhere.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub rule: String,
    pub selector: Option<String>,
    pub page: Option<String>,
    pub reason: String,
}
