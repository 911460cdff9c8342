//! Workflows that grant less than ours do, and tokens that hold more than they seem to.

use crate::support::hub::{OUR_BRANCH, workflow};
use crate::support::*;
use serde_json::json;

/// What the first release's README gave.
const WITHOUT_ISSUES: &str = "{contents: write, pull-requests: write, statuses: write}";

#[test]
fn g1_a_workflow_that_may_not_create_labels_gets_all_the_rest_and_is_told_once() {
    let hub = Hub::adding(&format!("{SEARCH_BUTTON}\n{PHOTO}"));
    hub.state().defined_labels.insert("design-loop:needs-human".into());
    let ran = hub.comment("/design-loop").granted(WITHOUT_ISSUES).exits(1);
    assert_eq!((hub.inline().len(), hub.branches()), (2, vec![OUR_BRANCH.to_owned()]));
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
    assert_eq!(hub.labels(), ["design-loop:needs-human"], "a label that exists can be set");
    assert_has(&hub.answer(), "design-loop: blocked");
    for said in [hub.report(), ran.summary, ran.run.stdout + &ran.run.stderr] {
        assert_eq!(
            said.matches("`issues: write` to set labels and react to commands").count(),
            1,
            "{said}"
        );
        assert_eq!(said.matches(": write").count(), 1, "{said}");
    }

    hub.push();
    assert_lacks(&(hub.job().exits(1).summary + &hub.report()), ": write");
    assert_eq!(hub.labels().len(), 3);
}

#[test]
fn a_review_needs_only_to_read_the_code_and_write_on_the_pull_request() {
    let hub = Hub::adding(PHOTO);
    let review =
        || hub.job().input("mode", "review").granted("{contents: read, pull-requests: write}");
    review().exits(1);
    hub.clone.replace("index.html", "<img", "<img alt=\"A loaf\"");
    hub.push();
    let summary = review().exits(0).summary;
    assert_has(&hub.report(), "design-loop: pass");
    assert_has(&hub.inline()[0].body, "**Fixed**");
    for need in ["`contents: write` to resolve threads", "`issues: write`", "`statuses: write`"] {
        assert_eq!(summary.matches(need).count(), 1, "{summary}");
    }
}

#[test]
fn g3_a_merge_queue_gets_the_status_and_every_workflow_for_pull_requests_answers_it() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.configure("name: shop");
    project.commit("Start");
    let hub = Hub::open(project);
    let head = hub.push();
    let group = json!({"merge_group": {"head_sha": head, "base_ref": "refs/heads/main"}});
    assert_eq!(hub.event("merge_group", group).exits(0).outputs["status"], "skipped");
    assert_eq!(
        (hub.status("design-loop/shop").as_deref(), hub.review_count()),
        (Some("success"), 0)
    );
    for name in ["README", "pull-request", "forks", "monorepo", "shards"] {
        assert!(workflow(name)["on"].get("merge_group").is_some(), "{name}");
    }
}

#[test]
fn g5_dependabots_packages_do_not_run_as_our_own_user_beside_a_token_that_may_push() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.configure("  build: echo the build ran; exit 1");
    project.commit("Start");
    let hub = Hub::open(project);
    hub.state().author = "dependabot[bot]".into();
    hub.clone.add(PHOTO);
    hub.push();
    // As the host action does, it runs as a user that cannot become another.
    let binary = hub.clone.outside("design-loop");
    std::fs::copy(env!("CARGO_BIN_EXE_design-loop"), &binary).unwrap();
    let (top, binary) = (hub.clone.outside("").display().to_string(), binary.display().to_string());
    let demotion = format!(
        "chmod 755 {top} && chown -R nobody {top}tmp \"$GITHUB_WORKSPACE/..\"; \
         mkdir -p {top}cache && cp -r ~/.cache/design-loop {top}cache/; \
         XDG_CACHE_HOME={top}cache HOME={top}tmp exec setpriv --reuid=65534 --regid=65534 --clear-groups"
    );
    hub.clone.supply(
        "as-host",
        &format!("{} {binary} \"$@\"", if is_root() { &demotion } else { "exec" }),
    );
    let as_host = || {
        hub.job()
            .variable("DESIGN_LOOP_UNDER_TEST", hub.clone.outside("bin/as-host").to_str().unwrap())
    };

    assert_has(
        &hub.job().exits(1).summary,
        if is_root() { "the build ran" } else { "Nothing was built" },
    );
    let refused = as_host().exits(1).summary;
    assert_has(&refused, "Nothing was built");
    assert_lacks(&refused, "the build ran");
    assert_has(
        &as_host().granted("{contents: read, pull-requests: write}").exits(1).summary,
        "the build ran",
    );
}
