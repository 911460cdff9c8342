//! Outside checkers, and the pipeline that draws a spec.

use super::{Config, relative_path};
use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

/// A command whose findings join those of the pages.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub name: String,
    pub command: String,
    #[serde(default)]
    pub format: CheckFormat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CheckFormat {
    #[default]
    Items,
    #[serde(alias = "SARIF")]
    Sarif,
}

/// Runs after each edit, and must write every output anew.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pipeline {
    pub command: String,
    #[serde(default, deserialize_with = "super::lenient::list")]
    pub outputs: Vec<String>,
}

impl Config {
    pub(super) fn validate_checks(&mut self) -> Result<()> {
        for (index, check) in self.checks.iter().enumerate() {
            ensure!(
                !check.name.trim().is_empty() && !check.command.trim().is_empty(),
                "each of `checks` needs a `name` and a `command`"
            );
            ensure!(
                self.checks[..index].iter().all(|earlier| earlier.name != check.name),
                "two of `checks` are named {}; rename one",
                check.name
            );
        }
        for output in self.pipeline.iter_mut().flat_map(|pipeline| &mut pipeline.outputs) {
            let inside = relative_path(output).filter(|path| !path.is_empty());
            *output = inside.with_context(|| {
                format!("`pipeline.outputs` must lie inside the project; one is `{output}`")
            })?;
        }
        Ok(())
    }
}
