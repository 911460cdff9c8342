//! What the release 825af03 stored still opens, and what it offered is still there.
//!
//! The README in `tests/stored/825af03` says which command wrote each fixture.

use crate::support::hub::{OUR_BRANCH, Post};
use crate::support::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/825af03");
const SESSION: &str = ".design-loop/session_state.json";
const NO_BROWSER: (&str, &str) = ("DESIGN_LOOP_BROWSER", "/no/browser");

fn stored(name: &str) -> String {
    fs::read_to_string(format!("{STORED}/{name}")).unwrap()
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn stored_json(name: &str) -> Value {
    parsed(&stored(name))
}

/// The repository in a stream, with the commit ids that it had, on main.
fn imported(stream: &str) -> Project {
    let project = Project::empty();
    project.git("init -q -b main");
    let mut import = command("git", &project.path());
    import.args(["fast-import", "--quiet"]);
    import.stdin(fs::File::open(format!("{STORED}/{stream}")).unwrap());
    Run::from(import.output().unwrap()).exits(0);
    project.git("reset -q --hard");
    project
}

/// Each value that holds no other, with its JSON pointer.
fn leaves(value: &Value, at: &str) -> Vec<(String, Value)> {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().flat_map(|(key, field)| leaves(field, &format!("{at}/{key}"))).collect()
        }
        Value::Array(items) if !items.is_empty() => {
            let numbered = items.iter().enumerate();
            numbered.flat_map(|(index, item)| leaves(item, &format!("{at}/{index}"))).collect()
        }
        _ => vec![(at.into(), value.clone())],
    }
}

/// Fields may have been added, but each old one has its old value.
#[track_caller]
fn assert_holds(now: &Value, old: &Value) {
    for (pointer, value) in leaves(old, "") {
        assert_eq!(now.pointer(&pointer), Some(&value), "at {pointer} in:\n{now:#}");
    }
}

/// The path of each key at any depth, with all the items of a list taken as one.
fn keys(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| {
                let inner = keys(field).into_iter().map(move |inner| format!("{key}.{inner}"));
                inner.chain([key.clone()])
            })
            .collect(),
        Value::Array(items) => items.iter().flat_map(keys).collect(),
        _ => BTreeSet::new(),
    }
}

#[track_caller]
fn assert_none_gone(what: &str, now: &BTreeSet<String>, old: &BTreeSet<String>) {
    let gone: Vec<_> = old.difference(now).collect();
    assert!(!old.is_empty() && gone.is_empty(), "gone from {what}: {gone:?}");
}

fn of(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn old_shards_merge_into_the_review_that_the_old_release_gave() {
    let (project, old) = (Project::empty(), stored_json("review.json"));
    for shard in ["shard-1.json", "shard-2.json"] {
        project.write(shard, stored(shard));
    }
    let merged = project.report("merge shard-2.json shard-1.json", 1);
    assert_eq!(of(&merged["findings"], "id"), of(&old["findings"], "id"));
    for part in ["status", "pages", "findings"] {
        assert_holds(&merged[part], &old[part]);
    }
}

#[test]
fn a_fresh_review_has_the_old_finding_ids_and_json_keys() {
    let project = imported("site.fast-import");
    project.git("checkout -q proposed");
    let (review, old) = (project.report("review --shard 1/1", 1), stored_json("review.json"));
    for field in ["id", "rule", "location"] {
        assert_eq!(of(&review["findings"], field), of(&old["findings"], field));
    }
    let old_keys = &keys(&old) | &keys(&stored_json("shard-1.json"));
    assert_none_gone("a review's JSON", &keys(&review), &old_keys);
}

#[test]
fn an_old_session_is_read_and_under_todays_input_hash_its_steps_and_report_are_taken_up() {
    let (project, old) = (imported("site.fast-import"), stored_json("fix.json"));
    project.git("checkout -q proposed");
    let old_tip = project.git("rev-parse design-loop/fix");
    project.write(SESSION, stored("halted/session_state.json"));
    let fresh = project.report("fix", 1);
    assert!(!project.path().join(".design-loop/session_state.unreadable.json").exists());
    assert_eq!(fresh["branch"], "design-loop/fix");
    for list in ["findings", "resolved"] {
        assert_eq!(of(&fresh[list], "id"), of(&old[list], "id"));
    }
    assert_none_gone("a fix's JSON", &keys(&fresh), &keys(&old));

    // The hash covers the release and its settings, so no other release's session matches as it is.
    let input_hash = parsed(&project.read(SESSION))["input_hash"].clone();
    let restore = |name: &str| {
        let mut session = stored_json(&format!("{name}/session_state.json"));
        session["input_hash"] = input_hash.clone();
        project.write(SESSION, session.to_string());
        session
    };
    restore("halted");
    project.git(&format!("branch -f design-loop/fix {old_tip}"));
    let again = project.command("fix --format json").envs([NO_BROWSER]).output().unwrap();
    assert_holds(&Run::from(again).exits(1).json(), &old);

    let interrupted = restore("interrupted");
    project.git("branch -q -D design-loop/fix");
    let resumed = project.report("fix", 1);
    let session = parsed(&project.read(SESSION));
    assert_eq!(session["session_id"], interrupted["session_id"]);
    assert_holds(&session["tried"], &interrupted["tried"]);
    assert_eq!(of(&resumed["changes"], "description"), of(&old["changes"], "description"));
    assert_eq!(project.git(&format!("diff {old_tip} design-loop/fix")), "");
}

/// The pull request as the old release left it: its branch, four threads, and a waiver in one.
fn old_pull_request() -> Hub {
    let hub = Hub::open(imported("site.fast-import"));
    hub.clone.git("reset -q --hard proposed");
    hub.clone.git(&format!("push -q origin feature {OUR_BRANCH}"));
    let (posts, mut state) = (stored_json("posts.json"), hub.state());
    let mut load = |list: &str| -> Vec<Post> {
        let post = |old: &Value| {
            let text = |key: &str| old[key].as_str().unwrap();
            let number = |key: &str| old[key].as_u64().unwrap();
            // `State::post` counts it, so that no later post gets an old one's id.
            Post {
                id: number("id"),
                path: text("path").into(),
                start_line: number("start_line"),
                line: number("line"),
                reply_to: old["reply_to"].as_u64(),
                resolved: old["resolved"] == true,
                ..state.post(text("author"), text("body"))
            }
        };
        posts[list].as_array().unwrap().iter().map(post).collect()
    };
    let loaded = ["reviews", "review_comments"].map(&mut load);
    [state.reviews, state.review_comments] = loaded;
    drop(state);
    hub
}

#[test]
fn old_markers_bring_no_second_comment_the_waiver_holds_and_the_old_branch_is_rebuilt() {
    let hub = old_pull_request();
    let threads = || hub.inline().iter().map(|post| (post.id, post.resolved)).collect::<Vec<_>>();
    let before = threads();
    hub.clone.add("<p>Pushed since.</p>");
    let head = hub.push();
    let ran = hub.job().exits(1);
    assert_eq!(ran.new_rules(), ["button-name", "color-contrast", "label"]);
    assert_eq!((threads(), hub.review_count()), (before, 1));
    assert_has(&hub.report(), &head);
    assert_has(&hub.report(), "lead waived image-alt at index.html:14: a placeholder");

    assert_eq!(hub.branches(), [OUR_BRANCH]);
    assert_eq!(hub.git(&format!("rev-parse {OUR_BRANCH}~2")), head);
    assert_has(&hub.git(&format!("show {OUR_BRANCH}:index.html")), "aria-label=\"Search\"");
}

#[test]
fn old_fixes_that_were_reverted_are_not_made_again() {
    let hub = old_pull_request();
    hub.clone.git(&format!("merge -q --ff-only {OUR_BRANCH}"));
    hub.clone.git("revert --no-edit proposed..HEAD");
    hub.push();
    assert_eq!(hub.job().exits(1).report()["changes"], json!([]));
    assert_eq!(hub.report().matches("An earlier fix was reverted").count(), 2);
}

#[test]
fn an_old_branch_goes_when_its_pull_request_closes() {
    let hub = old_pull_request();
    assert_eq!(hub.branches(), [OUR_BRANCH]);
    hub.state().closed = true;
    hub.on("closed").exits(0);
    assert_eq!(hub.branches(), Vec::<String>::new());
}

#[test]
fn an_old_bundle_is_published_with_every_finding_and_suggestion() {
    let hub = Hub::open(imported("site.fast-import"));
    hub.state().is_fork = true;
    hub.clone.git("push -q origin proposed:refs/pull/7/head");
    let relay = hub.relay(&hub.head(), &format!("{STORED}/bundle.json"));
    relay.variable(NO_BROWSER.0, NO_BROWSER.1).exits(0);

    let bundle = stored_json("bundle.json");
    let (delivery, inline) = (&bundle["content"]["unpublished"], hub.inline());
    let ids = of(&delivery["head_findings"], "id");
    assert_eq!((ids.len(), inline.len()), (4, 4));
    for id in ids {
        assert!(inline.iter().any(|post| post.body.contains(id.as_str().unwrap())), "{id}");
    }
    let suggested: BTreeSet<_> = inline.iter().filter_map(Post::suggestion).collect();
    let fixed = hub.clone.fixed("index.html");
    assert_eq!(suggested, fixed.lines().skip(FIRST_LINE as usize).take(2).collect());
    assert_has(&hub.report(), "Remaining Open Issues (2)");
    assert_eq!(hub.labels(), ["design-loop:cannot-fix", "design-loop:needs-human"]);
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
}

/// What `design-loop mcp` answers to `get_work_report`.
fn work_report(project: &Project, task: &str) -> Value {
    let mut mcp = project.command("mcp");
    let mut server = mcp.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let client = json!({"name": "test", "version": "1"});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let call = json!({"name": "get_work_report", "arguments": {"task_id": task}});
    for message in [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call}),
    ] {
        writeln!(server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }
    let answers = BufReader::new(server.stdout.take().unwrap()).lines();
    let answer = answers.map(|line| parsed(&line.unwrap())).find(|answer| answer["id"] == 2);
    server.wait().unwrap();
    answer.unwrap()["result"]["structuredContent"].clone()
}

#[test]
fn an_old_task_is_read_back_and_revised_on_its_own_branch() {
    const FOLDER: &str = ".design-loop/tasks/hours";
    let (project, old) = (imported("task/site.fast-import"), stored_json("task/record.json"));
    let capture = old["report"]["captureBundleRef"].as_str().unwrap().replace("/project/", "")
        + "/capture.json";
    project.write(&format!("{FOLDER}/record.json"), stored("task/record.json"));
    project.write(&capture, stored("task/capture.json"));
    let read = work_report(&project, "hours");
    assert_holds(&read, &old["report"]);
    assert_holds(&read["progress"], &old["events"]);

    let revision = json!({"taskId": "hours", "feedback": "Add Sundays"});
    fs::write(project.outside("revision.json"), revision.to_string()).unwrap();
    let revised = project.run("run --revise ../revision.json").exits(0).json();
    let branch = "design-loop/task-hours";
    let commits = [
        &old["report"]["changes"]["commits"][0],
        &project.git(&format!("rev-parse {branch}")).into(),
    ];
    assert_holds(&revised["changes"], &json!({"branch": branch, "commits": commits}));
    assert_has(
        &project.git(&format!("show {branch}:index.html")),
        "<p>Nine to five.</p><p>Sundays too.</p>",
    );
    assert_holds(&parsed(&project.read(&format!("{FOLDER}/record.json")))["task"], &old["task"]);

    // Only people and their scripts read a capture: the old one stays, and the new one has its keys.
    assert_eq!(project.read(&capture), stored("task/capture.json"));
    let new = format!("{}/capture.json", revised["captureBundleRef"].as_str().unwrap());
    let new = parsed(&fs::read_to_string(new).unwrap());
    assert_none_gone("capture.json", &keys(&new), &keys(&stored_json("task/capture.json")));
}

#[test]
fn an_old_document_review_is_resolved() {
    let (project, document) = (Project::empty(), stored("document/pay-design.md"));
    project.write("pay-design.md", &document);
    project.commit("Start");
    let record = fs::read_dir(format!("{STORED}/document/doc-reviews")).unwrap().next().unwrap();
    let record = format!("doc-reviews/{}", record.unwrap().file_name().display());
    project.write(&format!(".design-loop/{record}"), stored(&format!("document/{record}")));
    let reply = "1 reject: fees; 2 defer: It moves money";
    let report = project.run_with("doc-review pay-design.md --format json --resolve", reply);
    let (report, old) = (report.exits(0).json(), stored_json(&format!("document/{record}")));
    for field in ["number", "severity", "location", "issue", "recommendation"] {
        assert_eq!(of(&report["findings"], field), of(&old["round"]["findings"], field));
    }
    assert_eq!(
        project.read("pay-design.md"),
        document
            .replace("only.\n", "only.\n- Take wallets (rejected: fees)\n")
            .replace("fast.\n", "fast.\n\n### Production-risk notes\n\n- It moves money\n")
    );
}

#[test]
fn an_old_results_file_is_summarised_with_every_row() {
    let (project, results) = (Project::empty(), stored("design-results.tsv"));
    project.write("design-results.tsv", &results);
    let (summary, old) = (project.report("explore --summary", 0), stored_json("summary.json"));
    assert_eq!(summary["rows"].as_array().unwrap().len(), results.lines().count() - 1);
    assert_holds(&summary["rows"], &old["rows"]);
    assert_holds(&summary["axes"], &old["axes"]);
    assert_none_gone("an exploration's JSON", &keys(&summary), &keys(&old));
}

fn printed(arguments: &[&str]) -> String {
    let mut program = command(env!("CARGO_BIN_EXE_design-loop"), "/".as_ref());
    Run::from(program.args(arguments).output().unwrap()).exits(0).stdout
}

fn names(list: &Value) -> BTreeSet<String> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn every_old_command_and_flag_is_still_there() {
    for (name, old) in stored_json("interface.json")["flags"].as_object().unwrap() {
        let help = printed(&name.split(' ').skip(1).chain(["--help"]).collect::<Vec<_>>());
        // Only those that begin a line, as examples and descriptions name flags too.
        let flags = help.lines().flat_map(|line| {
            let words = line.split_whitespace().take_while(|word| word.starts_with('-'));
            words.map(|word| word.trim_end_matches(',').to_owned())
        });
        assert_none_gone(name, &flags.collect(), &names(old));
    }
}

#[test]
fn every_old_input_and_output_of_both_actions_is_still_there() {
    for (file, old) in stored_json("interface.json")["actions"].as_object().unwrap() {
        let text = fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let action: Value = serde_yaml::from_str(&text).unwrap();
        for part in ["inputs", "outputs"] {
            assert_none_gone(file, &keys(&action[part]), &names(&old[part]));
        }
    }
}

/// Each key that a schema allows, by its path, and each named value as "path=value".
fn settings(root: &Value, schema: &Value, at: &str) -> BTreeSet<String> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let target = schema["$ref"].as_str().map(|target| root.pointer(&target[1..]).unwrap());
    let inner = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
    let alike = ["anyOf", "oneOf", "allOf"].into_iter().flat_map(list).chain(target).chain(inner);
    let mut all: BTreeSet<_> = alike.flat_map(|schema| settings(root, schema, at)).collect();
    all.extend(list("enum").chain(schema.get("const")).map(|value| format!("{at}={value}")));
    for (key, field) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{at}.{key}");
        all.extend(settings(root, field, &path));
        all.insert(path);
    }
    all
}

#[test]
fn every_old_configuration_key_and_value_is_still_there() {
    let [now, old] = [parsed(&printed(&["schema", "config"])), stored_json("config-schema.json")]
        .map(|schema| settings(&schema, &schema, ""));
    assert!(old.contains(".site.framework=\"shopify\""), "{old:#?}");
    assert_none_gone("the configuration", &now, &old);
}

#[test]
fn a_thread_and_a_waiver_under_the_id_of_a_use_still_match_the_finding_of_its_variable() {
    const RELEASED_ID: &str = "b8cd54724e6e34ab";
    let css = ":root { --line: #999 }\n.note { color: var(--line); border: 1px solid var(--line) }";
    let hub = Hub::open(Project::new("<p>Welcome.</p>", css));
    hub.clone.add(r#"<p class="note">Note</p>"#);
    hub.push();
    let report = hub.job().exits(1).report();
    let id = report["resolved"][0]["id"].as_str().unwrap();
    assert_ne!(id, RELEASED_ID);
    hub.state()
        .review_comments
        .iter_mut()
        .for_each(|own| own.body = own.body.replace(id, RELEASED_ID));
    let threads = hub.inline();
    assert_has(&threads[0].body, RELEASED_ID);

    hub.clone.add("<p>More.</p>");
    hub.push();
    hub.job().exits(1);
    assert_eq!(hub.inline(), threads);
    hub.reply(&threads[0], "/design-loop ignore it is a watermark").exits(0);
    assert_has(&hub.report(), "waived color-contrast at site.css:2");
}
