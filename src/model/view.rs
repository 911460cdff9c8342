//! A view is a scenario in an environment. What comes after the browser does not care how one was reached.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct View {
    #[serde(flatten)]
    pub scenario: Scenario,
    #[serde(flatten)]
    pub environment: Environment,
}

/// How a state of the product is reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Scenario {
    pub page: String,
    /// `None` for the page at rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
}

/// Known by its id alone: its words change when a fix names a control.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct State {
    #[serde(default)]
    pub id: String,
    pub name: String,
    pub steps: Vec<String>,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl PartialOrd for State {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for State {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.id.cmp(&other.id)
    }
}

impl State {
    /// `click "Settings", then "Delete account"`.
    pub fn in_words(&self) -> String {
        let mut verb = "";
        let parts = self.steps.iter().map(|step| match step.split_once(' ') {
            Some((own, rest)) if std::mem::replace(&mut verb, own) == own => rest,
            _ => step,
        });
        match parts.collect::<Vec<_>>().join(", then ") {
            words if words.is_empty() => format!("start the scenario {}", self.name),
            words => words,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Environment {
    pub viewport: String,
    pub color_scheme: Scheme,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    ts_rs::TS,
)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    Light,
    Dark,
}

impl View {
    pub fn at_rest(page: &str, viewport: &str, color_scheme: Scheme) -> Self {
        Self {
            scenario: Scenario { page: page.into(), state: None },
            environment: Environment { viewport: viewport.into(), color_scheme },
        }
    }

    /// An outside check stands where a page would, with no viewport.
    pub fn of_check(name: &str) -> Self {
        Self::at_rest(name, "", Scheme::Light)
    }

    pub fn is_check(&self) -> bool {
        self.environment.viewport.is_empty()
    }

    /// With the steps that lead to its state.
    pub fn page_in_words(&self) -> String {
        let after = self.state().map(|state| format!(" (after {})", state.in_words()));
        format!("{}{}", self.page(), after.unwrap_or_default())
    }

    pub fn page(&self) -> &String {
        &self.scenario.page
    }

    pub fn state(&self) -> Option<&State> {
        self.scenario.state.as_ref()
    }

    pub fn in_state(&self, state: State) -> Self {
        let scenario = Scenario { page: self.page().clone(), state: Some(state) };
        Self { scenario, environment: self.environment.clone() }
    }

    /// The view that it starts from.
    pub fn rest(&self) -> Self {
        Self::at_rest(self.page(), self.viewport(), self.environment.color_scheme)
    }

    pub fn viewport(&self) -> &String {
        &self.environment.viewport
    }
}
