//! The loop's iterations and limits, and its saved session.

use crate::support::*;
use serde_json::Value;

/// The faded text cannot pass until the background is darker, so it needs a second iteration.
fn two_steps() -> Project {
    let content = r#"<div class="sale"><p>Sale</p><p class="faded">Rye and spelt</p></div>"#;
    Project::new(
        content,
        ".sale { color: #fff; background: #58f }\n.faded { color: rgba(255, 255, 255, 0.7) }",
    )
}

fn state(project: &Project) -> Value {
    serde_json::from_str(&project.read(".design-loop/session_state.json")).unwrap()
}

#[test]
fn a_success_in_two_iterations_is_not_an_oscillation() {
    let project = two_steps();
    let report = project.report("fix", 0);
    assert_eq!((&report["status"], &report["iterations"]), (&"pass".into(), &2.into()));
    assert_eq!(
        (&report["changes"][0]["iteration"], &report["changes"][1]["iteration"]),
        (&1.into(), &2.into())
    );
    let state = state(&project);
    assert_eq!(
        (state["spec_hashes_seen"].as_array().unwrap().len(), &state["last_qa_verdict"]),
        (3, &"PASS".into())
    );
    assert_has(&project.read(".design-loop/review_2.json"), "color-contrast");
    assert_eq!(project.read(".design-loop/session_log.md").lines().count(), 3);
    assert_eq!(project.git("status --porcelain"), "");
}

#[test]
fn the_cap_keeps_what_was_proved() {
    let project = two_steps();
    let report = project.report("fix --max-iterations 1", 1);
    assert!(report["reason"].as_str().unwrap().starts_with("Max iterations"), "{report:#}");
    assert_eq!(project.git("rev-list --count main..design-loop/fix"), "1");
}

#[test]
fn the_time_budget_ends_a_check_that_hangs_and_the_report_is_written() {
    let project = Project::new(SEARCH_BUTTON, "");
    project.configure("verify: sleep 600\nbudget: {minutes: 0.25}");
    assert_has(project.report("fix", 1)["reason"].as_str().unwrap(), "time budget");
}

#[test]
fn the_same_input_halts_at_once_while_a_person_is_awaited() {
    let project = Project::new(&format!("{PHOTO}\n{SEARCH_BUTTON}"), "");
    let first = project.run("fix").exits(1).stdout;
    assert_eq!(state(&project)["awaiting_human"], true);
    let without_browser = |line| {
        Run::from(project.command(line).env("DESIGN_LOOP_BROWSER", "/no/browser").output().unwrap())
    };
    assert_eq!(without_browser("fix").exits(1).stdout, first);
    for changed in ["fix --reset", "fix --max-iterations 2", "review"] {
        assert_has(&without_browser(changed).error(), "/no/browser");
    }
    project.git("branch -q -D design-loop/fix");
    project.run("fix").exits(1);
    assert_has(&project.fixed("index.html"), "aria-label");
    project.replace("index.html", PHOTO, "");
    project.commit("Drop the photo");
    assert_eq!(project.report("fix", 0)["resolved"][0]["rule"], "button-name");
    assert_eq!(state(&project)["awaiting_human"], false);
    assert_eq!(project.git("rev-parse design-loop/fix~"), project.git("rev-parse main"));
}

#[test]
fn a_run_resumes_after_kill_9() {
    let project = two_steps();
    let (calls, waiting) = (project.outside("calls"), project.outside("waiting"));
    let (log, flag) = (calls.display(), waiting.display());
    project.configure(&format!(
        "verify: echo x >> {log}; if [ $(wc -l < {log}) = 2 ]; then touch {flag}; sleep 600; fi"
    ));
    let mut child = project.command("fix").stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until("the second iteration has begun", || waiting.exists());
    assert_has(
        &Run::from(project.command("fix").output().unwrap()).error(),
        "another design-loop is running",
    );
    child.kill().unwrap();
    child.wait().unwrap();
    project.wait_for_no_process();
    let interrupted = state(&project);
    assert_eq!(
        (&interrupted["status"], &interrupted["iteration"]),
        (&"in_progress".into(), &1.into())
    );

    let report = project.report("fix", 0);
    assert_eq!(
        (&report["iterations"], report["changes"].as_array().unwrap().len()),
        (&2.into(), 2)
    );
    assert_eq!(state(&project)["session_id"], interrupted["session_id"]);
    assert_eq!(
        std::fs::read_to_string(calls).unwrap().lines().count(),
        3,
        "the first fix is not proved again"
    );
}

#[test]
fn a_damaged_session_is_set_aside_and_a_newer_one_is_refused() {
    let project = Project::new("<p>Fine.</p>", "");
    project.write(".design-loop/session_state.json", "{\"version\": 2}");
    assert_has(&project.run("fix").error(), "newer design-loop");
    assert_eq!(state(&project), serde_json::json!({"version": 2}));
    project.write(".design-loop/session_state.json", "{\"vers");
    project.run("fix").exits(0);
    assert_eq!(project.read(".design-loop/session_state.unreadable.json"), "{\"vers");
    assert_eq!(state(&project)["status"], "pass");
}
