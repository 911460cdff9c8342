//! Plays the Actions runner. Payloads are GitHub's own examples with our facts laid over them.

use super::grants::Grants;
use super::state::user;
use super::{FORK, Hub, NUMBER, Post, REPOSITORY, TOKEN};
use crate::support::{Run, certificates, command};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

static EXAMPLES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let path = "tools/node_modules/@octokit/webhooks-examples/api.github.com/index.json";
    let bytes = fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")))
        .expect("run scripts/setup --dev");
    serde_json::from_slice(&bytes).unwrap()
});

fn overlay(base: &mut Value, facts: Value) {
    match facts {
        Value::Object(fields) if base.is_object() => {
            fields.into_iter().for_each(|(key, value)| overlay(&mut base[key], value))
        }
        other => *base = other,
    }
}

pub struct Job<'a> {
    hub: &'a Hub,
    event: &'static str,
    pub payload: Value,
    variables: Vec<(String, String)>,
    grants: Option<Grants>,
}

pub struct Ran {
    pub run: Run,
    pub outputs: HashMap<String, String>,
    pub summary: String,
    pub workspace: PathBuf,
}

impl Hub {
    pub fn event(&self, event: &'static str, facts: Value) -> Job<'_> {
        let name = event.trim_end_matches("_target");
        let mut payload =
            EXAMPLES.iter().find(|hook| hook["name"] == name).unwrap()["examples"][0].clone();
        overlay(&mut payload, json!({"repository": {"full_name": REPOSITORY}}));
        overlay(&mut payload, facts);
        Job { hub: self, event, payload, variables: Vec::new(), grants: None }
    }

    pub fn on(&self, action: &str) -> Job<'_> {
        let pull = self.state().pull();
        self.event(
            "pull_request",
            json!({"action": action, "number": NUMBER, "pull_request": pull}),
        )
    }

    /// GitHub has no example of this one, and sends no repository with it.
    pub fn nightly(&self) -> Job<'_> {
        Job {
            hub: self,
            event: "schedule",
            payload: json!({"schedule": "17 3 * * *"}),
            variables: Vec::new(),
            grants: None,
        }
    }

    /// The run after a push.
    pub fn job(&self) -> Job<'_> {
        self.on("synchronize")
    }

    pub fn comment_by(&self, login: &str, body: &str) -> Job<'_> {
        let post = self.state().post(login, body);
        self.state().comments.push(post.clone());
        let issue = json!({"number": NUMBER, "pull_request": {"url": format!("{}/repos/{REPOSITORY}/pulls/7", self.url)}});
        self.event("issue_comment", json!({"action": "created", "issue": issue, "comment": post.json(), "sender": user(login)}))
    }

    /// A comment by someone with write access.
    pub fn comment(&self, body: &str) -> Job<'_> {
        self.comment_by("lead", body)
    }

    pub fn reply(&self, thread: &Post, body: &str) -> Job<'_> {
        let post = Post { reply_to: Some(thread.id), ..self.state().post("lead", body) };
        self.state().review_comments.push(post.clone());
        let pull = self.state().pull();
        self.event(
            "pull_request_review_comment",
            json!({"action": "created", "pull_request": pull, "comment": post.json()}),
        )
    }

    /// The publisher's run, after a fork's job on `head` left this bundle.
    pub fn relay(&self, head: &str, bundle: &str) -> Job<'_> {
        let run = json!({"event": "pull_request", "head_sha": head, "head_branch": "feature", "head_repository": {"full_name": FORK}});
        let job = self.event("workflow_run", json!({"action": "completed", "workflow_run": run}));
        job.input("mode", "publish").input("reports", bundle)
    }
}

impl Job<'_> {
    pub fn input(self, name: &str, value: &str) -> Self {
        self.variable(&format!("INPUT_{}", name.to_uppercase()), value)
    }

    /// In place of the `permissions:` of our own workflows.
    pub fn granted(self, permissions: &str) -> Self {
        Self { grants: Some(Grants::written(permissions)), ..self }
    }

    /// For a job that installs packages.
    pub fn with_certificates(self) -> Self {
        certificates().into_iter().fold(self, |job, (name, value)| job.variable(name, &value))
    }

    pub fn variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> Ran {
        let ran = self.run();
        Ran { run: ran.run.exits(code), ..ran }
    }

    /// `DESIGN_LOOP_UNDER_TEST` names a stand-in for the binary, such as one that runs the image.
    pub fn run(&self) -> Ran {
        let Hub { clone, url, .. } = self.hub;
        let has_input = |input: &str, part: &str| {
            self.variables
                .iter()
                .any(|(name, value)| *name == format!("INPUT_{input}") && value.contains(part))
        };
        self.hub.state().grants =
            self.grants.clone().unwrap_or_else(|| Grants::usual(self.event, has_input));
        let folder = tempfile::tempdir_in(clone.outside("")).unwrap().keep();
        let workspace = folder.join("workspace");
        fs::create_dir(&workspace).unwrap();
        fs::write(folder.join("event.json"), self.payload.to_string()).unwrap();
        let (rest, graphql) = if self.hub.state().enterprise {
            ("/api/v3", "/api/graphql")
        } else {
            ("", "/graphql")
        };
        let given = self.variables.iter().find(|(name, _)| name == "DESIGN_LOOP_UNDER_TEST");
        let program = (given.map(|(_, program)| program.clone()))
            .or(std::env::var("DESIGN_LOOP_UNDER_TEST").ok())
            .unwrap_or(env!("CARGO_BIN_EXE_design-loop").into());
        let mut action = command(program, &workspace);
        action.arg("action").env("TMPDIR", clone.outside("tmp")).envs([
            ("GITHUB_ACTIONS", "true"),
            ("GITHUB_REPOSITORY", REPOSITORY),
            ("GITHUB_RUN_ID", "99"),
            ("GITHUB_EVENT_NAME", self.event),
            ("GITHUB_SERVER_URL", url),
            ("GITHUB_API_URL", &format!("{url}{rest}")),
            ("GITHUB_GRAPHQL_URL", &format!("{url}{graphql}")),
            ("INPUT_GITHUB-TOKEN", TOKEN),
            ("INPUT_OFFLINE", "true"),
        ]);
        action.envs([
            ("GITHUB_WORKSPACE", workspace.clone()),
            ("GITHUB_EVENT_PATH", folder.join("event.json")),
            ("GITHUB_OUTPUT", folder.join("output")),
            ("GITHUB_STEP_SUMMARY", folder.join("summary")),
        ]);
        action.env("DOCKER_HOST", format!("unix://{}", folder.join("no-docker.sock").display()));
        let run = Run::from(action.envs(self.variables.iter().cloned()).output().unwrap());
        clone.assert_tidy();
        assert_eq!(self.hub.state().violations, Vec::<String>::new());
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let outputs = read("output");
        let outputs = outputs.lines().filter_map(|line| line.split_once('='));
        Ran {
            run,
            outputs: outputs.map(|(name, value)| (name.into(), value.into())).collect(),
            summary: read("summary"),
            workspace,
        }
    }
}

impl Ran {
    /// A file beside the JSON report.
    pub fn file(&self, name: &str) -> PathBuf {
        self.workspace.join(&self.outputs["report-path"]).with_file_name(name)
    }

    pub fn report(&self) -> Value {
        serde_json::from_slice(&fs::read(self.file("report.json")).unwrap()).unwrap()
    }

    /// The rules of the findings that count, fixed or not, sorted.
    pub fn new_rules(&self) -> Vec<String> {
        let report = self.report();
        let all = ["findings", "resolved"].iter().flat_map(|list| report[list].as_array().unwrap());
        let mut rules: Vec<_> = all
            .filter(|f| f["new"] == true)
            .map(|f| f["rule"].as_str().unwrap().to_owned())
            .collect();
        rules.sort();
        rules
    }
}
