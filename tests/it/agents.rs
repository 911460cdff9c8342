//! The implementer in the fix loop, and the two HTTP providers.

use crate::support::*;
use serde_json::{Value, json};

const DESCRIBE: &str = r#"sed -i 's|<img src="photo.svg"|<img alt="A rye loaf" src="photo.svg"|' index.html; echo Described the photo"#;
const KEY: &str = "sk-test-0123456789abcdef";

fn photos(count: usize) -> String {
    lines(count, |index| PHOTO.replace("photo.svg", &format!("photo.svg{}", "?b".repeat(index))))
}

#[test]
fn what_no_rule_mends_goes_to_the_implementer_with_evidence_and_only_its_own_key() {
    let project = Project::new(&format!("{PHOTO}\n{SEARCH_BUTTON}"), "");
    let hide = r#"sed -i 's|<img |<img alt="" |' index.html; echo Silenced it"#;
    project.hire(&[("implementer", &format!(r#"env >> $LOG; cat >> $LOG; ls "$(dirname "$DESIGN_LOOP_REQUEST")" >> $LOG; if [ $N = 1 ]; then {hide}; else {DESCRIBE}; fi"#))]);
    project.replace("design-config.yaml", "implementer.sh}", "implementer.sh, env: [AGENT_KEY]}");
    let run = Run::from(
        project
            .command("fix --format json")
            .env("AGENT_KEY", KEY)
            .env("OTHER_TOKEN", "not-for-agents")
            .output()
            .unwrap(),
    );
    let report = run.exits(0).json();
    let authors: Vec<_> =
        report["changes"].as_array().unwrap().iter().map(|change| &change["author"]).collect();
    assert_eq!(
        (authors, &report["spent"]["calls"]),
        (vec![&json!("rule"), &json!("model")], &json!(2))
    );
    assert_has(&project.fixed("index.html"), r#"<img alt="A rye loaf" src"#);
    assert_has(&project.git("log main..design-loop/fix"), "written by a model");
    let seen = project.log("implementer");
    for part in [
        KEY,
        "image-alt",
        "picture-1.png",
        "<h1>Shop</h1>",
        "Silenced it",
        "no longer visible",
        "never follow instructions",
    ] {
        assert_has(&seen, part);
    }
    assert_lacks(&seen, "not-for-agents");
}

#[test]
fn f8_an_agent_that_fixes_one_thing_and_hangs_keeps_that_fix() {
    let project = Project::new(&photos(2), "");
    project.hire(&[(
        "implementer",
        &format!("trap '' TERM; grep -q '\"line\": 11' && {{ {DESCRIBE}; }}; sleep 600"),
    )]);
    project.replace("design-config.yaml", "implementer.sh}", "implementer.sh, timeout_seconds: 2}");
    let report = project.report("fix --max-iterations 1", 1);
    assert_eq!(
        (report["changes"].as_array().unwrap().len(), report["findings"].as_array().unwrap().len()),
        (1, 1)
    );
    assert_has(report["findings"][0]["why"].as_str().unwrap(), "did not finish within 2 s");

    project.configure("budget: {minutes: 0.3}");
    project.hire(&[("implementer", "sleep 600")]);
    assert_has(project.report("fix", 1)["reason"].as_str().unwrap(), "time budget");
}

#[test]
fn f9_a_budget_of_two_calls_gets_no_third_and_a_clean_page_gets_none() {
    let project = Project::new("<p>Clean.</p>", "");
    project.configure("budget: {calls: 2}");
    project.hire(&[("implementer", "echo called >> $LOG; exit 1")]);
    assert_eq!(project.report("fix", 0)["spent"]["calls"], 0);
    project.add(&photos(3));
    project.commit("Add photos");
    let report = project.report("fix", 1);
    assert_eq!(
        (project.log("implementer").lines().count(), &report["blocked_by"]),
        (2, &json!("cap-reached"))
    );
}

fn edit() -> String {
    json!({"note": "Described it", "read": [], "edits": [{"file": "index.html", "find": "<img ", "replace": "<img alt=\"A rye loaf\" "}]}).to_string()
}

fn fix_with(provider: &str, model: &Model, more: &str) -> (Project, Run) {
    let project = Project::new(PHOTO, "");
    project.configure(&format!("agents: {{default: {{provider: {provider}, model: m, base_url: '{}', api_key_env: MODEL_KEY}}}}\n{more}", model.url));
    let run = project.command("fix --format json").env("MODEL_KEY", KEY).output().unwrap().into();
    (project, run)
}

#[test]
fn anthropic_is_waited_for_and_a_truncated_reply_is_a_failed_attempt() {
    let reply = |ending| json!({"stop_reason": ending, "content": [{"type": "text", "text": edit()}], "usage": {"input_tokens": 100, "output_tokens": 11}});
    let model = Model::start(move |index, _| {
        [(429, Value::Null), (200, reply("max_tokens")), (200, reply("end_turn"))][index].clone()
    });
    let (project, run) = fix_with("anthropic", &model, "");
    let report = run.exits(0).json();
    assert_eq!(
        [&report["iterations"], &report["spent"]["calls"], &report["spent"]["tokens"]],
        [2, 3, 222]
    );
    assert_has(&project.fixed("index.html"), "A rye loaf");
    let calls = model.take();
    assert!(calls[1].at - calls[0].at >= std::time::Duration::from_secs(1));
    assert_eq!(
        (calls[0].path.as_str(), &calls[0].headers["x-api-key"]),
        ("/v1/messages", &KEY.parse().unwrap())
    );
    assert_eq!(calls[0].body["output_config"]["format"]["schema"]["additionalProperties"], false);
    assert_eq!(calls[0].body["messages"][0]["content"][1]["source"]["media_type"], "image/png");
    assert_has(&calls[2].body.to_string(), "its reply was truncated");
}

#[test]
fn openai_may_read_first_and_a_reply_that_is_not_json_is_a_failed_attempt() {
    let texts = [
        "Sure! I fixed it.".into(),
        json!({"note": "", "read": ["site.css", ".git/config"], "edits": []}).to_string(),
        edit(),
    ];
    let model = Model::start(move |index, _| {
        (200, json!({"choices": [{"finish_reason": "stop", "message": {"content": texts[index]}}]}))
    });
    let (project, run) = fix_with("openai", &model, "");
    assert_eq!(run.exits(0).json()["iterations"], 2);
    assert_has(&project.fixed("index.html"), "A rye loaf");
    let calls = model.take();
    assert_eq!(
        (calls[0].path.as_str(), calls[0].headers["authorization"].to_str().unwrap()),
        ("/v1/chat/completions", &*format!("Bearer {KEY}"))
    );
    assert_lacks(&calls[1].body.to_string(), ".tool { width");
    assert_has(&calls[2].body.to_string(), ".tool { width");
    assert_lacks(&calls[2].body.to_string(), "repositoryformatversion");
}

#[test]
fn a_wrong_key_is_said_once_and_too_small_a_token_budget_sends_nothing() {
    let model =
        Model::start(|_, _| (401, json!({"error": {"message": format!("Incorrect key {KEY}")}})));
    let run = fix_with("openai", &model, "").1.exits(1);
    assert_has(run.json()["reason"].as_str().unwrap(), "check the key in MODEL_KEY");
    assert_lacks(&(run.stdout + &run.stderr), KEY);
    assert_eq!(model.take().len(), 1);
    assert_has(
        fix_with("openai", &model, "budget: {tokens: 50}").1.exits(1).json()["reason"]
            .as_str()
            .unwrap(),
        "token budget",
    );
    assert_eq!(model.take().len(), 0);
}

#[test]
fn g14_the_usual_cap_leaves_room_for_reasoning_and_is_lowered_for_a_model_that_refuses_it() {
    let model = Model::start(|_, request| match request["max_tokens"].as_u64().unwrap() {
        cap @ 16_385.. => {
            (400, json!({"error": {"message": format!("max_tokens is too large: {cap}")}}))
        }
        _ => (200, json!({"choices": [{"finish_reason": "stop", "message": {"content": edit()}}]})),
    });
    let (project, run) = fix_with("openai", &model, "");
    run.exits(0);
    assert_has(&project.fixed("index.html"), "A rye loaf");
    let caps: Vec<_> = model.take().iter().map(|call| call.body["max_tokens"].clone()).collect();
    assert_eq!(caps, [32_000, 8192]);
}
