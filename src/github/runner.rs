//! The Actions runner: its environment, outputs, step summary and annotations.

use crate::model::text::{one_line, shorten};
use crate::model::{Finding, Verdict};
use crate::source::join;
use crate::system::{secrets, variable};
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

pub const OUTPUTS: [&str; 6] =
    ["status", "branch", "commits", "findings", "report-path", "bundle-path"];
/// GitHub rejects a larger summary outright.
pub const SUMMARY_LIMIT: usize = 900_000;
/// For each severity; GitHub drops the rest.
const MOST_ANNOTATIONS: usize = 10;
const CONTAINER_WORKSPACE: &str = "/github/workspace";

pub struct Runner {
    /// `owner/name`.
    pub repository: String,
    pub api_url: String,
    pub graphql_url: String,
    pub server_url: String,
    pub workspace: PathBuf,
}

impl Runner {
    pub fn from_environment() -> Result<Self> {
        let url = |name: &str| variable(name).map(|url| url.trim_end_matches('/').to_owned());
        let api_url = url("GITHUB_API_URL").unwrap_or_else(|| "https://api.github.com".into());
        let beside_rest = || format!("{}/graphql", api_url.trim_end_matches("/v3"));
        Ok(Self {
            repository: variable("GITHUB_REPOSITORY").context(
                "GITHUB_REPOSITORY is not set: `design-loop action` runs inside GitHub Actions. \
                 Elsewhere, use `design-loop review` or `design-loop fix`",
            )?,
            graphql_url: url("GITHUB_GRAPHQL_URL").unwrap_or_else(beside_rest),
            api_url,
            server_url: url("GITHUB_SERVER_URL").unwrap_or_else(|| "https://github.com".into()),
            workspace: variable("GITHUB_WORKSPACE")
                .map_or_else(std::env::current_dir, |path| Ok(path.into()))?,
        })
    }

    pub fn git_url(&self) -> String {
        format!("{}/{}.git", self.server_url, self.repository)
    }

    /// The address under which a branch's files are shown.
    pub fn files_of(&self, branch: &str) -> String {
        format!("{}/{}/blob/{branch}", self.server_url, self.repository)
    }

    pub fn run_url(&self) -> Option<String> {
        let id = variable("GITHUB_RUN_ID")?;
        Some(format!("{}/{}/actions/runs/{id}", self.server_url, self.repository))
    }

    /// A path as later steps can use it. They do not share a container's mount points.
    pub fn for_later_steps(&self, path: &Path) -> String {
        path.strip_prefix(CONTAINER_WORKSPACE).unwrap_or(path).display().to_string()
    }

    /// What the pull request's code must not read: stored tokens, later steps' files, Docker.
    pub fn private_paths(&self) -> Vec<PathBuf> {
        let folders =
            ["RUNNER_TEMP", "GITHUB_WORKSPACE", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH"];
        let docker =
            variable("DOCKER_HOST").unwrap_or_else(|| "unix:///var/run/docker.sock".into());
        let socket = docker.strip_prefix("unix://").map(str::to_owned);
        let mounts = self.workspace.starts_with(CONTAINER_WORKSPACE).then(|| "/github".to_owned());
        let paths = folders.into_iter().filter_map(variable).chain(socket).chain(mounts);
        paths.map(PathBuf::from).collect()
    }
}

pub fn set_outputs(outputs: &[(&str, &str)]) -> Result<()> {
    let line = |(name, value): &(&str, &str)| {
        assert!(OUTPUTS.contains(name), "action.yml does not declare {name}");
        format!("{name}={}\n", value.replace(['\r', '\n'], " "))
    };
    append("GITHUB_OUTPUT", &outputs.iter().map(line).collect::<String>())
}

pub fn summarize(markdown: &str) -> Result<()> {
    append("GITHUB_STEP_SUMMARY", &format!("{}\n", secrets::mask(markdown)))
}

fn append(name: &str, text: &str) -> Result<()> {
    let Some(path) = variable(name) else { return Ok(()) };
    let file = std::fs::File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write to {name} ({path})"))
}

/// `prefix` is the project's folder in the repository.
pub fn annotate(findings: &[Finding], prefix: &str) {
    for (result, level) in [(Verdict::Fail, "error"), (Verdict::Warn, "warning")] {
        for finding in findings.iter().filter(|f| f.result == result).take(MOST_ANNOTATIONS) {
            let element = || finding.example()?.location.as_ref();
            let has_old = finding.occurrences.iter().any(|occurrence| !occurrence.new);
            let place =
                if has_old { element() } else { finding.location.as_ref().or_else(element) };
            let place = place
                .map(|at| format!("file={},line={},", property(&join(prefix, &at.file)), at.line));
            let message =
                format!("{}. {}", finding.message, finding.why.as_deref().unwrap_or_default());
            let (place, title) = (place.unwrap_or_default(), property(&finding.rule));
            say(&format!("::{level} {place}title={title}::{}", data(&message)));
        }
    }
}

/// Shows an error of our own on the run's page.
pub fn annotate_error(message: &str) {
    say(&format!("::error title=design-loop::{}", data(message)));
}

pub fn annotate_warning(message: &str) {
    say(&format!("::warning title=design-loop::{}", data(message)));
}

fn say(command: &str) {
    let _ = writeln!(std::io::stdout(), "{command}");
}

fn data(text: &str) -> String {
    shorten(&one_line(&secrets::mask(text)), 2000).replace('%', "%25").replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
