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
    /// What is done there, in words. A page at rest has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Environment {
    pub viewport: String,
    pub color_scheme: Scheme,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    Light,
    Dark,
}

impl View {
    pub fn at_rest(page: &str, viewport: &str, color_scheme: Scheme) -> Self {
        Self {
            scenario: Scenario { page: page.into(), steps: Vec::new() },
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

    pub fn page(&self) -> &String {
        &self.scenario.page
    }

    pub fn viewport(&self) -> &String {
        &self.environment.viewport
    }
}
