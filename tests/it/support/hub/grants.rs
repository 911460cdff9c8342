//! What a job's token may do, read from the workflow that a user would have pasted.

use serde_json::Value;

/// By scope: `read` or `write`. What is not named is not granted.
#[derive(Clone, Debug, Default)]
pub struct Grants(Value);

fn own_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn workflow(name: &str) -> Value {
    let text = match name {
        "README" => own_file("README.md")
            .split("```yaml\n")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
            .to_owned(),
        _ => own_file(&format!("examples/workflows/{name}.yml")),
    };
    serde_yaml::from_str(&text).unwrap()
}

impl Grants {
    /// As YAML, such as `{contents: read}`.
    pub fn written(permissions: &str) -> Self {
        Self(serde_yaml::from_str(permissions).unwrap())
    }

    /// Those of the job that our documentation gives for this event and input.
    pub fn usual(event: &str, has_input: impl Fn(&str, &str) -> bool) -> Self {
        let (name, job) = match event {
            "issue_comment" | "pull_request_review_comment" => ("comments", "design-loop"),
            "schedule" | "workflow_dispatch" => ("explore", "explore"),
            "workflow_run" => ("forks-publish", "publish"),
            _ if has_input("SHARD", "") => ("shards", "shard"),
            _ if has_input("MODE", "merge") => ("shards", "merge"),
            _ => ("README", "design-loop"),
        };
        Self(workflow(name)["jobs"][job]["permissions"].clone())
    }

    pub fn allow(&self, scope: &str, writes: bool) -> bool {
        self.0[scope] == "write" || (!writes && self.0[scope] == "read")
    }
}

/// The scope that a REST path lies in; `None` where any token may ask. Creating a label takes
/// `issues`, though the reference says that `pull-requests` will do.
pub fn scope_of(steps: &[&str]) -> Option<&'static str> {
    match steps {
        ["labels"] | ["issues", "comments", _, "reactions"] => Some("issues"),
        ["pulls" | "issues", ..] => Some("pull-requests"),
        ["statuses", _] => Some("statuses"),
        _ => None,
    }
}
