//! Each kind of bad input gives one clear message and the right exit code, and leaves nothing behind.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use std::process::Stdio;

#[test]
fn a_missing_or_broken_browser_is_named() {
    let project = Project::loose("", "");
    let with = |name: &str, value: &str| {
        Run::from(
            project
                .command("review")
                .env_remove("DESIGN_LOOP_BROWSER")
                .env(name, value)
                .output()
                .unwrap(),
        )
        .error()
    };
    assert_has(&with("DESIGN_LOOP_BROWSER", "/no/browser"), "/no/browser, which does not exist");
    assert_has(&with("DESIGN_LOOP_BROWSER", "false"), "did not start");
    #[cfg(target_os = "linux")]
    assert_has(&with("PATH", "/nowhere"), "no browser was found; install Chromium");
    project.assert_tidy();
}

#[test]
fn a_wrong_key_rule_or_selector_is_named() {
    let project = Project::loose("", "");
    for (yaml, message) in [
        (
            "max_iteration: 2",
            "design-config.yaml:3: unknown key `max_iteration`; did you mean `max_iterations`?",
        ),
        (
            "rules: {colour-contrast: off}",
            "unknown rule `colour-contrast`; did you mean `color-contrast`?",
        ),
        (
            "ignore: [{rule: label, selector: '..a', reason: x}]",
            "`..a` is not a valid CSS selector",
        ),
        ("wcag: [", "design-config.yaml:"),
    ] {
        project.configure(yaml);
        assert_has(&project.run("review").error(), message);
    }
}

#[test]
fn a_folder_with_nothing_to_review_is_an_error_not_a_pass() {
    let project = Project::empty();
    project.write("node_modules/x/index.html", page(""));
    assert_has(&project.run("review").error(), "there is nothing to review");
    assert_has(&project.run("review missing").error(), "cannot open the folder missing");
    assert_has(&project.run("fix").error(), "use --apply");
}

#[test]
fn a_page_that_hangs_blocks_and_the_others_go_on() {
    let project = Project::loose(&format!("{PHOTO}<script>alert(1); confirm(2)</script>"), "");
    project.write("hangs.html", page("<script>for (;;);</script>"));
    project.configure("timeout_seconds: 8");
    let report = project.report("review", 1);
    assert_eq!(report["status"], "blocked");
    assert_has(report["pages"][0]["reason"].as_str().unwrap(), "did not finish within 8 s");
    assert_eq!(
        (&report["pages"][1]["measured"], &report["findings"][0]["rule"]),
        (&true.into(), &"image-alt".into())
    );
}

#[test]
fn a_build_that_fails_or_hangs_blocks_with_its_last_words() {
    let project = Project::loose("", "");
    project.configure("  build: echo out of cheese; exit 3");
    assert_has(project.report("review", 1)["reason"].as_str().unwrap(), "out of cheese");
    project.configure("  build: sleep 600 & sleep 600\n  build_timeout_seconds: 1");
    assert_has(
        project.report("review", 1)["reason"].as_str().unwrap(),
        "did not finish within 1 s",
    );
}

#[test]
fn ctrl_c_leaves_no_process_no_scratch_folder_and_no_change() {
    let project = Project::new(SEARCH_BUTTON, "");
    let started = project.outside("started");
    project.configure(&format!("verify: sleep 600 & touch {}; sleep 600", started.display()));
    project.commit("Verify slowly");
    let child =
        project.command("fix").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the check has started", || started.exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(130);
    project.assert_tidy();
    assert_eq!(
        (project.git("status --porcelain"), project.git("branch")),
        (String::new(), "* main".into())
    );
}

#[test]
fn an_unreadable_event_or_a_wrong_input_is_named() {
    let hub = Hub::adding(PHOTO);
    let mut job = hub.job();
    job.payload = "not an event".into();
    assert_has(&job.run().run.error(), "cannot read the event");
    assert_has(
        &hub.job().variable("GITHUB_EVENT_NAME", "push").run().run.error(),
        "nothing to do on `push`",
    );
    let ran = hub.job().input("commit-to", "main").run();
    assert_has(&ran.summary, "could not run");
    assert_has(&ran.run.error(), "it must be one of branch, pr, none");
}

#[test]
fn a_token_without_permission_is_named_and_the_summary_is_still_written() {
    let hub = Hub::adding(PHOTO);
    assert_has(
        &hub.job().input("github-token", "wrong").run().run.error(),
        "check the `github-token` input",
    );
    hub.state().read_only = true;
    let ran = hub.job().run();
    assert_has(&ran.summary, "image-alt");
    assert_has(&ran.run.error(), "`pull-requests: write`");
}

#[test]
fn when_our_own_machinery_fails_a_report_still_replaces_the_pass() {
    let hub = Hub::adding("<p>Fine.</p>");
    hub.job().exits(0);
    hub.push();
    hub.job().variable("DESIGN_LOOP_BROWSER", "/no/browser").exits(2);
    assert_has(&hub.report(), "design-loop could not run");
    assert_eq!(hub.labels(), ["design-loop:needs-human", "design-loop:not-measured"]);

    hub.clone.configure("wacg: AA");
    hub.push();
    hub.job().exits(2);
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
}

#[test]
fn a_wrong_working_directory_is_an_error_not_a_pass() {
    let hub = Hub::adding(PHOTO);
    assert_has(&hub.job().input("working-directory", "app").run().run.error(), "no folder `app`");
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
}

#[test]
fn the_time_budget_covers_the_review_itself() {
    let project = Project::loose("", "");
    project.configure("  ready: '#never'\nbudget: {minutes: 0.02}");
    assert_has(project.report("review", 1)["reason"].as_str().unwrap(), "time budget");
}
