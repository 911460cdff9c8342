//! States, sessions and scenarios, as they are written.

use super::secret::Secret;
use super::{Config, lenient, relative_path};
use crate::model::text::nearest;
use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

pub const MOST_STEPS: usize = 500;
const MOST_STATES: usize = 1000;

/// Whether what a click, a key or the pointer opens is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum States {
    #[serde(alias = "Auto", alias = "AUTO")]
    Auto,
    #[serde(alias = "Off", alias = "OFF", alias = "false")]
    Off,
}

/// A login, whose cookies and storage pages are opened with.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Session {
    /// Where the steps begin.
    pub page: Option<String>,
    #[serde(default)]
    pub steps: Vec<WrittenStep>,
    /// In place of steps: a file as Playwright saves it.
    pub storage_state: Option<String>,
}

/// Steps after each of which the page is reviewed.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    /// Where it begins.
    pub page: Option<String>,
    /// By default `site.session`.
    pub session: Option<String>,
    #[serde(default)]
    pub steps: Vec<WrittenStep>,
    /// In place of steps: a file as Chrome's Recorder exports it.
    pub recording: Option<String>,
    /// The names of those that it is played at; by default all.
    #[serde(default, deserialize_with = "lenient::list")]
    pub viewports: Vec<String>,
}

/// One of these. A target is a CSS selector, text/WORDS or aria/NAME.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a step such as {click: text/Sign in}")]
pub struct WrittenStep {
    pub click: Option<String>,
    pub fill: Option<Entry>,
    pub select: Option<Entry>,
    /// A key such as Tab, or a chord such as Control+k.
    pub press: Option<String>,
    pub hover: Option<String>,
    /// Until this target is shown.
    pub wait: Option<String>,
    /// A path on the site.
    pub goto: Option<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "{target: TARGET, value: VALUE}")]
pub struct Entry {
    pub target: String,
    pub value: Secret,
}

impl Config {
    pub fn has_steps(&self) -> bool {
        !self.sessions.is_empty() || !self.scenarios.is_empty()
    }

    pub(super) fn validate_scenarios(&mut self) -> Result<()> {
        let site = &mut self.site;
        let is_within = (1..=MOST_STATES).contains(&site.max_states);
        ensure!(is_within, "`site.max_states` must be from 1 to {MOST_STATES}");
        if let Some(folder) = &mut site.storybook {
            *folder = relative_path(folder).context(
                "`site.storybook` must be a folder inside the project, such as storybook-static",
            )?;
        }
        for (name, Session { page, steps, storage_state }) in &self.sessions {
            ensure!(
                storage_state.is_some() == steps.is_empty() && page.is_some() != steps.is_empty(),
                "the session `{name}` needs either `page` and `steps`, or `storage_state`"
            );
            validate(page, steps).with_context(|| format!("the session `{name}`"))?;
        }
        for (index, Scenario { name, page, steps, recording, .. }) in
            self.scenarios.iter().enumerate()
        {
            ensure!(
                recording.is_some() == steps.is_empty(),
                "the scenario `{name}` needs either `steps` or `recording`"
            );
            let is_first = self.scenarios[..index].iter().all(|other| other.name != *name);
            ensure!(is_first, "two scenarios are called `{name}`; rename one");
            validate(page, steps).with_context(|| format!("the scenario `{name}`"))?;
        }
        for name in self.scenarios.iter().flat_map(|scenario| &scenario.viewports) {
            let is_configured = self.site.viewports.iter().any(|own| own.name == *name);
            ensure!(
                is_configured,
                "a scenario names the viewport `{name}`; add it to `site.viewports`"
            );
        }
        let of_scenarios = self.scenarios.iter().flat_map(|scenario| &scenario.session);
        let mut named = of_scenarios.chain(&self.site.session);
        match named.find(|name| !self.sessions.contains_key(*name)) {
            Some(name) => match nearest(name, self.sessions.keys().map(String::as_str)) {
                Some(known) => bail!("there is no session `{name}`; did you mean `{known}`?"),
                None => bail!("there is no session `{name}`; describe it under `sessions`"),
            },
            None => Ok(()),
        }
    }
}

fn validate(page: &Option<String>, steps: &[WrittenStep]) -> Result<()> {
    ensure!(steps.len() <= MOST_STEPS, "it has more than {MOST_STEPS} steps; split it");
    for (index, step) in steps.iter().enumerate() {
        let plain = [&step.click, &step.press, &step.hover, &step.wait, &step.goto];
        let kinds =
            plain.into_iter().flatten().count() + step.fill.iter().chain(&step.select).count();
        ensure!(
            kinds == 1,
            "step {} must be exactly one of click, fill, select, press, hover, wait and goto",
            index + 1
        );
        ensure!(
            step.wait.as_ref().is_none_or(|own| own.parse::<f64>().is_err()),
            "step {} waits for a time; name what it waits for, such as {{wait: text/Saved}}",
            index + 1
        );
    }
    let mut paths = page.iter().chain(steps.iter().flat_map(|step| &step.goto));
    match paths.find(|path| path.split('?').next().is_some_and(|own| own.contains("://"))) {
        Some(path) => bail!("`{path}` is an address; give its path on the site, such as /login"),
        None => Ok(()),
    }
}
