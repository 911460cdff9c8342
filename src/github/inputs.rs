//! The action's inputs. Each arrives as a string, and empty means unset.

use crate::config::MOST_EXPLORATIONS;
use crate::model::Status;
use crate::system::{secrets, variable};
use anyhow::{Context, Result, anyhow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Auto,
    Review,
    Fix,
    Explore,
    DocReview,
    Task,
    Merge,
    Publish,
    Warm,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CommitTo {
    #[default]
    Branch,
    Pr,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailOn {
    NewFailures,
    Blocked,
    Never,
}

impl FailOn {
    pub fn fails(self, delivery: &super::Delivery) -> bool {
        match self {
            Self::NewFailures => !delivery.head_status.passes(),
            Self::Blocked => delivery.outcome.status == Status::Blocked,
            Self::Never => false,
        }
    }
}

pub struct Inputs {
    pub token: String,
    pub mode: Mode,
    /// Relative to the repository's top; empty at the top.
    pub working_directory: String,
    /// Relative to the working directory.
    pub config: Option<String>,
    pub commit_to: CommitTo,
    pub fail_on: FailOn,
    pub max_iterations: Option<u32>,
    pub shard: Option<crate::model::Shard>,
    /// An intent, a TaskSpec, or the path of one.
    pub task: Option<String>,
    pub reports: Option<String>,
    pub offline: bool,
    pub sign_commits: bool,
    pub allow_fork_code: bool,
}

impl Inputs {
    pub fn from_environment() -> Result<Self> {
        // A shell drops variables with hyphens, so the composite action passes underscores.
        Self::read(&mut |name| {
            let name = format!("INPUT_{}", name.to_ascii_uppercase());
            variable(&name).or_else(|| variable(&name.replace('-', "_")))
        })
    }

    fn read(source: &mut dyn FnMut(&str) -> Option<String>) -> Result<Self> {
        let mut get = |name: &'static str| {
            let value = source(name).map(|value| value.trim().to_owned());
            Input { name, value: value.filter(|value| !value.is_empty()) }
        };
        let token = get("github-token").value;
        let token = token.context(
            "the input `github-token` is empty; leave it out to use the workflow's own token",
        )?;
        secrets::remember(&token);
        Ok(Self {
            token,
            mode: get("mode").choice(&[
                ("auto", Mode::Auto),
                ("review", Mode::Review),
                ("fix", Mode::Fix),
                ("explore", Mode::Explore),
                ("doc-review", Mode::DocReview),
                ("task", Mode::Task),
                ("merge", Mode::Merge),
                ("publish", Mode::Publish),
                ("warm", Mode::Warm),
            ])?,
            working_directory: get("working-directory").path()?.unwrap_or_default(),
            config: get("config").path()?,
            commit_to: get("commit-to").choice(&[
                ("branch", CommitTo::Branch),
                ("pr", CommitTo::Pr),
                ("none", CommitTo::None),
            ])?,
            fail_on: get("fail-on").choice(&[
                ("new-failures", FailOn::NewFailures),
                ("blocked", FailOn::Blocked),
                ("never", FailOn::Never),
            ])?,
            max_iterations: get("max-iterations").iterations()?,
            shard: (get("shard").value.map(|text| text.parse()).transpose())
                .map_err(|why: String| anyhow!("the input `shard`: {why}"))?,
            task: get("task").value,
            reports: get("reports").value,
            offline: get("offline").flag()?,
            sign_commits: get("sign-commits").flag()?,
            allow_fork_code: get("allow-fork-code").flag()?,
        })
    }
}

struct Input {
    name: &'static str,
    value: Option<String>,
}

impl Input {
    /// `None` where it is unset. `rule` says what `parse` accepts.
    fn parse<T>(self, rule: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let name = self.name;
        let wrong = |value| format!("the input `{name}` is `{value}`; it must be {rule}");
        self.value.map(|value| parse(&value).with_context(|| wrong(value))).transpose()
    }

    /// The first choice is the default.
    fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let find = |value: &str| words.iter().position(|word| word.eq_ignore_ascii_case(value));
        let chosen = self.parse(&format!("one of {}", words.join(", ")), find)?;
        Ok(choices[chosen.unwrap_or(0)].1)
    }

    fn flag(self) -> Result<bool> {
        self.choice(&[("false", false), ("true", true)])
    }

    fn iterations(self) -> Result<Option<u32>> {
        self.parse(&format!("from 1 to {MOST_EXPLORATIONS}"), |value| {
            value.parse().ok().filter(|number| (1..=MOST_EXPLORATIONS).contains(number))
        })
    }

    fn path(self) -> Result<Option<String>> {
        self.parse("a relative path with no `..`", crate::config::relative_path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::github::runner::OUTPUTS;
    use serde_yaml::Value;

    fn keys(mapping: &Value) -> Vec<String> {
        let keys = mapping.as_mapping().unwrap().keys();
        keys.map(|key| key.as_str().unwrap().to_owned()).collect()
    }

    #[test]
    fn both_actions_declare_exactly_the_inputs_and_outputs_of_the_code() {
        for file in ["action.yml", "host/action.yml"] {
            let text =
                std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let action: Value = serde_yaml::from_str(&text).unwrap();
            let mut asked = Vec::new();
            let declared = Inputs::read(&mut |name| {
                asked.push(name.to_owned());
                action["inputs"][name]["default"].as_str().map(str::to_owned)
            });
            let mut inputs = keys(&action["inputs"]);
            if file.starts_with("host") {
                assert_eq!(inputs.pop().unwrap(), "binary");
                for name in &inputs {
                    let variable = format!("INPUT_{}", name.to_uppercase().replace('-', "_"));
                    assert!(
                        text.contains(&format!("{variable}: ${{{{ inputs.{name} }}}}")),
                        "{name} is not passed on"
                    );
                }
            }
            assert_eq!(inputs, asked, "{file}");
            assert_eq!(keys(&action["outputs"]), OUTPUTS, "{file}");

            let unset = Inputs::read(&mut |name| (name == "github-token").then(|| "t".into()));
            let settings = |i: Inputs| {
                let flags = (i.offline, i.sign_commits, i.allow_fork_code);
                (i.mode, i.commit_to, i.fail_on, i.working_directory, flags)
            };
            assert_eq!(settings(declared.unwrap()), settings(unset.unwrap()), "defaults of {file}");
        }
    }
}
