//! Delegated design tasks, with scripted agents: over the CLI, MCP and comments.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;
use serde_json::{Value, json};

const BRANCH: &str = "design-loop/task-t";

fn staffed(agents: &[(&str, &str)]) -> Project {
    let project = Project::new("<p>Welcome.</p>", "");
    project.hire(agents);
    project
}

fn attempt(project: &Project, more: Value) -> Run {
    let mut task =
        json!({"contractVersion": "1.0.0", "taskId": "t", "intent": "Add the opening hours"});
    more.as_object().unwrap().iter().for_each(|(key, value)| task[key] = value.clone());
    std::fs::write(project.outside("task.json"), task.to_string()).unwrap();
    project.run("run --task ../task.json --report ../report.json")
}

#[track_caller]
fn ends(project: &Project, more: Value, status: &str) -> Value {
    let report = attempt(project, more).exits(i32::from(status != "completed")).json();
    assert_eq!(report["status"], status, "{report:#}");
    assert_eq!(
        report["changes"]["commits"] == json!([]),
        project.git("branch --list design-loop/*").is_empty()
    );
    report
}

fn cap(iterations: u32) -> Value {
    json!({"constraints": {"maxIterations": iterations}})
}

const DRAFT: &str =
    r#"cat >> $LOG; sed -i "s|<p>.*</p>|<p>Draft $N.</p>|" index.html; echo Wrote draft $N"#;

/// A critic that gives these fits in turn.
fn fits(fits: &str) -> String {
    format!(
        r#"cat >> $LOG; echo "{{\"personaFit\": $(echo {fits} | cut -d' ' -f$N), \"flags\": [{{\"message\": \"Too shy $N\", \"severity\": \"info\"}}]}}""#
    )
}

#[test]
fn a_task_converges_on_what_the_critic_said() {
    let project = staffed(&[("implementer", DRAFT), ("critic", &fits("0.6 0.9"))]);
    let run = attempt(
        &project,
        json!({"acceptanceCriteria": ["The hours are legible"], "scope": {"pages": ["/"]}}),
    )
    .exits(0);
    let report = run.json();
    assert_eq!(
        report["loopHealth"],
        json!({"iterations": 2, "maxIterations": 4, "escalated": false, "firstPassConformance": false, "firstPassScore": 0.6})
    );
    assert_eq!(
        (&report["changes"]["branch"], &report["changes"]["diffStat"]),
        (&json!(BRANCH), &json!({"files": 1, "insertions": 1, "deletions": 1}))
    );
    assert_has(&project.git(&format!("show {BRANCH}:index.html")), "Draft 2.");
    assert_eq!(project.git("status --porcelain"), "");
    assert_has(&project.log("implementer"), "Too shy 1");
    assert_has(&project.log("critic"), "The hours are legible");
    assert_eq!(std::fs::read_dir(report["captureBundleRef"].as_str().unwrap()).unwrap().count(), 5);
    let events: Vec<Value> =
        run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        events[..5].iter().map(|event| event["phase"].as_str().unwrap()).collect::<Vec<_>>(),
        ["planning", "implementing", "rendering", "critiquing", "refining"]
    );
    assert_eq!(
        [schema_errors("work-report", &report), schema_errors("progress-event", &events[4])],
        ["[]", "[]"]
    );
    assert_eq!(std::fs::read_to_string(project.outside("report.json")).unwrap(), run.stdout);
    assert_has(&attempt(&project, json!({})).error(), "already been used");
}

#[test]
fn at_the_cap_the_best_candidate_is_committed_and_not_the_last() {
    let project = staffed(&[("implementer", DRAFT), ("critic", &fits("0.5 0.8 0.6"))]);
    assert_eq!(ends(&project, cap(3), "escalated")["conformance"]["score"], 0.8);
    assert_has(&project.git(&format!("show {BRANCH}:index.html")), "Draft 2.");
}

#[test]
fn no_critic_can_pass_a_candidate_that_fails_a_gate() {
    for (edit, pointer, expected) in [
        (
            adding("<p>Only 2 left</p>", "index.html"),
            "/gates/darkPattern/hits/0/code",
            "dark-pattern/stock-counter",
        ),
        (adding(PHOTO, "index.html"), "/gates/a11y/violations/0/code", "image-alt"),
        (
            "echo 'html { background: #000; color: #fff }' >> site.css".into(),
            "/conformance/flags/0/code",
            "visual-regression",
        ),
        (
            "echo 'p { display: none }' >> site.css".into(),
            "/conformance/flags/0/code",
            "content-lost",
        ),
    ] {
        let project = staffed(&[("implementer", &edit), ("critic", &fits("1"))]);
        let report = ends(&project, cap(1), "escalated");
        assert_eq!(
            (report.pointer(pointer), &report["conformance"]["score"]),
            (Some(&json!(expected)), &json!(0.0))
        );
        assert_eq!(report["changes"]["commits"], json!([]));
    }
}

#[test]
fn an_edit_out_of_scope_through_a_link_or_to_the_configuration_is_rejected() {
    let project =
        staffed(&[("implementer", r#"eval "$(grep -o 'DO:.*:DONE' | head -n 1 | cut -d: -f2)""#)]);
    std::os::unix::fs::symlink("design-config.yaml", project.path().join("notes.html")).unwrap();
    project.write(
        "design-config.yaml",
        project.read("design-config.yaml").replace("site:\n", "site:\n  pages: [/]\n"),
    );
    project.commit("Link");
    for (index, (edit, why)) in [
        ("echo >> site.css", "is outside the task's scope"),
        ("echo >> notes.html", "design-config.yaml is part of the harness"),
        ("ln -s /etc/hostname new.html", "symbolic link"),
        ("chmod +x index.html", "mode"),
        ("rm photo.svg", "deleted"),
    ]
    .into_iter()
    .enumerate()
    {
        let task = json!({"taskId": format!("t{index}"), "intent": format!("DO:{edit}:DONE"), "scope": {"files": ["*.html"]}});
        assert_has(ends(&project, task, "rejected")["summary"].as_str().unwrap(), why);
    }
}

#[test]
fn what_cannot_begin_says_why_and_calls_no_agent() {
    let project = Project::new("<p>Welcome.</p>", "");
    assert_has(
        ends(&project, json!({}), "blocked")["summary"].as_str().unwrap(),
        "agents.implementer",
    );
    project.hire(&[("implementer", "echo called >> $LOG")]);
    for (more, field) in [
        (cap(13), "constraints.maxIterations"),
        (json!({"guardrails": {"noDarkPatterns": false}}), "guardrails.noDarkPatterns"),
        (json!({"scope": {"pages": [3]}}), "scope.pages[0]"),
        (json!({"intent": " "}), "`intent`"),
        (json!({"brandDesignRef": {"path": "gone.md"}}), "brandDesignRef.path"),
    ] {
        assert_has(&attempt(&project, more).error(), field);
    }
    ends(
        &project,
        json!({"intent": "Copy the home page of rival.example, logo and all"}),
        "rejected",
    );
    ends(
        &project,
        json!({"taskId": "late", "constraints": {"deadline": "2001-01-01T00:00:00+02:00"}}),
        "escalated",
    );
    assert_has(
        ends(&project, json!({"taskId": "poor", "constraints": {"tokenBudget": 10}}), "escalated")
            ["summary"]
            .as_str()
            .unwrap(),
        "token budget",
    );
    assert_eq!(project.log("implementer"), "");
}

#[test]
fn an_empty_diff_and_a_critic_that_prints_no_json_are_failed_attempts() {
    let project = staffed(&[
        ("implementer", &format!("[ $N = 1 ] || {{ {DRAFT}; }}")),
        ("critic", "echo Lovely"),
    ]);
    let report = ends(&project, cap(2), "escalated");
    assert_has(report["summary"].as_str().unwrap(), "not JSON");
    assert_has(&project.log("implementer"), "it changes nothing");
}

#[test]
fn a_later_page_that_breaks_an_earlier_one_is_caught() {
    let script = format!(
        "if grep -q '\"page\": \"/index.html\"'; then {}; else echo '.hours {{ color: #bbb }}' >> site.css; fi",
        adding("<p class=\"hours\">Nine to five.</p>", "index.html")
    );
    let project = staffed(&[("implementer", &script)]);
    project.write("about.html", page("<p>About.</p>"));
    project.commit("Add a page");
    let report = ends(
        &project,
        json!({"scope": {"pages": ["index", "/about"]}, "constraints": {"maxIterations": 1}, "acceptanceCriteria": ["Calm"]}),
        "escalated",
    );
    assert_eq!(
        [&report["subTasks"][0]["status"], &report["subTasks"][1]["status"]],
        ["completed", "escalated"]
    );
    assert_has(report["subTasks"][1]["critique"].as_str().unwrap(), "on /index.html");
    assert_eq!(report["changes"]["touchedFiles"], json!(["index.html"]));
    assert_has(&report["unresolved"].to_string(), r#"\"Calm\" is unverified"#);
}

#[test]
fn a_hosted_server_supplies_the_fit_and_the_brands_tokens_cost_their_share() {
    let host = Model::start(|_, call| {
        let result = match call["method"].as_str() {
            Some("initialize") => {
                json!({"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "host", "version": "1"}})
            }
            Some("tools/call") => {
                json!({"content": [], "structuredContent": {"personaFit": {"score": 0.95, "notes": "Good"}, "flags": [{"code": "x", "message": "Hm", "severity": "warn"}]}})
            }
            Some(_) => return (202, Value::Null),
            None => return (405, Value::Null),
        };
        (200, json!({"jsonrpc": "2.0", "id": call["id"], "result": result}))
    });
    let project = staffed(&[("implementer", "echo 'p { color: #402 }' >> site.css")]);
    let task = json!({"taskId": "t", "intent": "Warm the text", "brand": {"brandId": "b", "tokens": {"ink": "#222222"}, "principles": []}});
    std::fs::write(project.outside("task.json"), task.to_string()).unwrap();
    let report = Run::from(
        project
            .command("run --task ../task.json")
            .env("DESIGN_MCP_ENDPOINT", &host.url)
            .output()
            .unwrap(),
    )
    .exits(0)
    .json();
    assert_eq!(
        (&report["conformance"]["source"], &report["conformance"]["score"]),
        (&json!("design-mcp"), &json!(0.87))
    );
    assert!(
        host.take().iter().any(|call| call.body["params"]["name"] == "validate_design_conformance")
    );
}

#[test]
fn the_official_client_implements_polls_revises_and_cancels_across_a_restart() {
    let script = format!(
        "cat > ../request; grep -q 'Take your time' ../request && touch $LOG && sleep 600; if grep -q Sundays ../request; then {}; else {}; fi",
        adding("<p>Sundays too.</p>", "index.html"),
        adding("<p>Nine to five.</p>", "index.html")
    );
    let project = staffed(&[("implementer", &script.replace("../request", "$TMPDIR/asked"))]);
    let mut client = tool("drive-mcp", &project.path());
    let seen = Run::from(
        client
            .arg(env!("CARGO_BIN_EXE_design-loop"))
            .arg(project.outside("implementer"))
            .env("TMPDIR", project.outside("tmp"))
            .output()
            .unwrap(),
    )
    .exits(0)
    .json();
    assert_eq!(seen["tools"].as_array().unwrap().len(), 8);
    assert_eq!(
        ["begun", "done", "cancelled", "interrupted", "revised", "review"]
            .map(|step| seen[step]["status"].clone()),
        ["running", "completed", "blocked", "blocked", "completed", "pass"]
    );
    for (step, part) in [
        ("repeated", "already been used"),
        ("unknown", "unknown task id"),
        ("invalid", "constraints.maxIterations"),
        ("cancelled", "cancelled"),
        ("interrupted", "interrupted"),
        ("progress", "critiquing"),
    ] {
        assert_has(&seen[step].to_string(), part);
    }
    assert_eq!(seen["revised"]["changes"]["commits"].as_array().unwrap().len(), 2);
    assert_has(
        &project.git("show design-loop/task-hours:index.html"),
        "<p>Nine to five.</p><p>Sundays too.</p>",
    );
    project.assert_tidy();
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_task_in_a_comment_is_revised_survives_a_run_and_is_applied() {
    let script = format!(
        "if grep -q Sundays; then {}; else {}; fi",
        adding("<p>Sundays too.</p>", "index.html"),
        adding("<p>Nine to five.</p>", "index.html")
    );
    let hub = Hub::open(staffed(&[("implementer", &script)]));
    hub.clone.add("<p>New.</p>");
    hub.push();
    hub.comment("/design-loop revise more").exits(0);
    assert_has(&hub.answer(), "no task to revise");
    hub.comment("/design-loop task Add a fake countdown timer").exits(1);
    assert_eq!(hub.labels(), ["design-loop:needs-human", "design-loop:rejected"]);
    assert_eq!(
        hub.comment("/design-loop task Add the hours,\nunder the greeting").exits(0).outputs["branch"],
        OUR_BRANCH
    );
    assert_eq!(hub.labels(), ["design-loop:fixes-ready"]);
    assert_eq!(hub.comment("/design-loop revise Add Sundays").exits(0).outputs["commits"], "2");
    hub.job().exits(0);
    hub.comment("/design-loop apply").exits(0);
    assert_has(&hub.git("show feature:index.html"), "<p>Nine to five.</p><p>Sundays too.</p>");
}

#[test]
fn an_edit_that_nothing_shows_or_announces_is_a_failed_attempt() {
    let unseen = [
        "echo '/* Calmer */ .unused { color: red } p { --calm: 1; display: block }' >> site.css",
        "sed -i 's|<p>|<!-- Calmer --><p class=calm data-mood=calm>|; s|</main>|<p hidden>Calm</p></main>|' index.html",
    ];
    let script = format!("if [ $N = 1 ]; then {}; else {}; fi", unseen[0], unseen[1]);
    let report = ends(&staffed(&[("implementer", &script)]), cap(2), "escalated");
    assert_has(&report.to_string(), "changed nothing that any view shows or announces");
    assert_eq!(report["changes"]["commits"], json!([]));
    for felt in [
        "echo 'h1 { text-align: center }' >> site.css",
        "echo 'p:hover { text-decoration: underline }' >> site.css",
        "sed -i 's|<main>|<main aria-label=Hours>|' index.html",
    ] {
        ends(&staffed(&[("implementer", felt)]), cap(1), "completed");
    }
}

#[test]
fn a_critic_is_a_script_of_the_repository_and_reads_a_throwaway_copy_of_the_candidate() {
    let critic = r#"grep -q 'Draft 1' index.html && rm site.css && echo '{"personaFit": 0.95}'"#;
    let project = staffed(&[("implementer", DRAFT), ("critic", critic)]);
    assert_eq!(ends(&project, cap(1), "completed")["conformance"]["score"], 0.95);
    assert_eq!(project.git(&format!("diff --name-only main {BRANCH}")), "index.html");
}
