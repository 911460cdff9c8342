//! The models and commands that fill each role, and what they may spend.

use super::parse::MOST_SECONDS;
use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

/// All optional. `default` serves every role that has no agent of its own.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Agents {
    pub default: Option<Agent>,
    pub implementer: Option<Agent>,
    pub critic: Option<Agent>,
    pub reviewer: Option<Agent>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    pub provider: Provider,
    pub model: Option<String>,
    pub base_url: Option<String>,
    /// The name of the variable that holds the key.
    pub api_key_env: Option<String>,
    /// Runs through the shell, in a scratch copy of the project.
    pub command: Option<String>,
    /// Names of variables that the command gets.
    #[serde(default, deserialize_with = "super::lenient::list")]
    pub env: Vec<String>,
    /// For one call; 600 by default.
    pub timeout_seconds: Option<u64>,
    /// For one reply, reasoning included; 32,000 by default.
    pub max_output_tokens: Option<u64>,
    /// Set to false for a model that cannot see pictures.
    pub vision: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    #[serde(alias = "Anthropic")]
    Anthropic,
    #[serde(alias = "OpenAI")]
    OpenAi,
    Command,
}

/// For a whole run. What is proved when one runs out is kept.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    pub minutes: f64,
    /// Requests to models, retries included, and runs of command agents.
    pub calls: u64,
    pub tokens: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { minutes: 40.0, calls: 60, tokens: 1_000_000 }
    }
}

impl Agents {
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &Agent)> {
        let roles = [
            ("default", &self.default),
            ("implementer", &self.implementer),
            ("critic", &self.critic),
            ("reviewer", &self.reviewer),
        ];
        roles.into_iter().filter_map(|(role, agent)| Some((role, agent.as_ref()?)))
    }

    pub(super) fn validate(&self) -> Result<()> {
        for (role, agent) in self.all() {
            let (key, value) = match agent.provider {
                Provider::Command => ("command", &agent.command),
                _ => ("model", &agent.model),
            };
            ensure!(
                value.as_ref().is_some_and(|value| !value.trim().is_empty()),
                "`agents.{role}` needs a `{key}`"
            );
            let is_address = |url: &String| {
                url::Url::parse(url).is_ok_and(|url| url.scheme().starts_with("http"))
            };
            ensure!(
                agent.base_url.iter().all(is_address),
                "`agents.{role}.base_url` must be an address such as http://localhost:11434/v1"
            );
            let is_name = |name: &String| {
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            };
            ensure!(
                agent.api_key_env.iter().chain(&agent.env).all(is_name),
                "`agents.{role}` takes the names of variables in `api_key_env` and `env`, never a key itself"
            );
            ensure!(
                agent.timeout_seconds.is_none_or(|seconds| (1..=MOST_SECONDS).contains(&seconds)),
                "`agents.{role}.timeout_seconds` must be from 1 to {MOST_SECONDS}"
            );
        }
        Ok(())
    }
}
