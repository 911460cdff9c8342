//! Pull requests whose code comes from outside.

use crate::support::hub::Ran;
use crate::support::*;
use serde_json::{Value, json};

fn unprivileged(hub: &Hub) -> Ran {
    hub.state().read_only = true;
    let ran = hub.job().run();
    hub.state().read_only = false;
    ran
}

#[test]
fn c4_a_read_only_token_gives_annotations_a_summary_and_a_patch() {
    let fork = Hub::fork_adding(SEARCH_BUTTON);
    let dependabot = Hub::adding(SEARCH_BUTTON);
    dependabot.state().author = "dependabot[bot]".into();
    for hub in [fork, dependabot] {
        let ran = unprivileged(&hub);
        assert_has(&ran.summary, "+<button class=\"tool\" aria-label=\"Search\">");
        hub.clone.git(&format!("apply --check {}", ran.file("fixes.patch").display()));
        assert_has(&ran.run.exits(1).stdout, "::error file=index.html,line=12,title=button-name::");
        assert!(hub.reports().is_empty() && hub.branches().is_empty());
    }
}

#[test]
fn c5_fork_code_does_not_run_beside_secrets_unless_the_workflow_allows_it() {
    let hub = Hub::fork_adding(SEARCH_BUTTON);
    hub.comment("/design-loop").exits(0);
    assert_eq!((hub.review_count(), hub.status("design-loop")), (0, None));
    assert_has(&hub.answer(), "re-run its `pull_request` workflow");
    let target = hub
        .event("pull_request_target", json!({"action": "opened", "pull_request": {"number": 7}}));
    assert_has(&target.run().run.error(), "allow-fork-code");
    assert!(hub.reports().is_empty());

    let allowed = |body| hub.comment(body).input("allow-fork-code", "true");
    allowed("/design-loop").exits(1);
    assert!(hub.inline()[0].suggestion().is_some() && hub.branches().is_empty());
    allowed("/design-loop apply").exits(0);
    assert_has(&hub.answer(), "does not push to a fork");
    hub.state().fork_pushed_at = "2099-01-01T00:00:00Z".into();
    let report = hub.report();
    hub.push();
    allowed("/design-loop").exits(0);
    assert_eq!((hub.report(), hub.status("design-loop")), (report, None));
    assert_has(&hub.answer(), "pushed to after this command");
}

#[test]
fn a_fork_is_built_by_the_bases_rules_and_gets_none_of_site_env() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.configure("  env: [NPM_TOKEN]\n  build: test -z \"$NPM_TOKEN\"");
    project.commit("Start");
    let hub = Hub::open(project);
    hub.state().is_fork = true;
    hub.clone.configure("  build: exit 1\n  pages: [/none.html]");
    hub.clone.add(PHOTO);
    hub.push();
    assert_eq!(
        hub.job().variable("NPM_TOKEN", "npm_0123456789").exits(1).new_rules(),
        ["image-alt"]
    );
}

#[test]
fn the_publisher_posts_a_forks_bundle_once_and_starts_no_browser() {
    let hub = Hub::fork_adding(&format!("{SEARCH_BUTTON}\n{PHOTO}"));
    let first = unprivileged(&hub);
    let relay = hub
        .relay(&hub.head(), &first.outputs["bundle-path"])
        .variable("DESIGN_LOOP_BROWSER", "/no/browser");
    relay.exits(0);
    relay.exits(0);
    assert_has(&hub.report(), "also ran the pull request's own code");
    assert_eq!(hub.inline().iter().filter_map(|comment| comment.suggestion()).count(), 1);
    assert_eq!(hub.inline().len(), 2);
    assert_eq!(hub.labels(), ["design-loop:cannot-fix", "design-loop:needs-human"]);
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
}

#[test]
fn the_publisher_trusts_nothing_in_a_bundle() {
    let hub = Hub::fork_adding(SEARCH_BUTTON);
    let (head, path) = (hub.head(), unprivileged(&hub).file("bundle.json"));
    let honest: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let relay = |change: &dyn Fn(&mut Value)| {
        let mut bundle = honest.clone();
        change(&mut bundle);
        std::fs::write(&path, bundle.to_string()).unwrap();
        hub.relay(&head, path.to_str().unwrap())
    };
    let mut other_run = relay(&|_| ());
    other_run.payload["workflow_run"]["head_repository"]["full_name"] = "another/site".into();
    assert_has(&other_run.run().run.error(), "not what the workflow ran on");
    let other_head = |bundle: &mut Value| {
        bundle["head"] = "0".repeat(40).into();
        bundle["content"]["unpublished"]["head"] = "0".repeat(40).into();
    };
    assert_has(&relay(&other_head).run().run.error(), "not what the workflow ran on");
    assert_has(
        &relay(&|bundle| bundle["version"] = 2.into()).run().run.error(),
        "not of version 1",
    );
    let forged_id = |bundle: &mut Value| {
        bundle["content"]["unpublished"]["head_findings"][0]["id"] = "x -->\n@team".into()
    };
    assert_has(&relay(&forged_id).run().run.error(), "malformed");
    assert_has(&hub.relay(&head, "nowhere").run().run.error(), "no bundle");
    assert!(hub.reports().is_empty());

    let hostile = |bundle: &mut Value| {
        let delivery = &mut bundle["content"]["unpublished"];
        delivery["outcome"]["branch"] = "evil`@team".into();
        delivery["outcome"]["notes"] = json!(["<img src=x> [click](https://evil.example)"]);
        delivery["head_findings"][0]["help_url"] = "https://evil.example".into();
        delivery["head_findings"][0]["location"] = json!({"file": "site.css", "line": 1});
    };
    relay(&hostile).exits(0);
    for body in [hub.report(), hub.inline().remove(0).body] {
        ["@team", "<img", ")(https://evil", "`](https://evil"]
            .iter()
            .for_each(|part| assert_lacks(&body, part));
    }
    assert_eq!(hub.inline()[0].path, "index.html");

    let report = hub.report();
    hub.push();
    assert_has(&relay(&|_| ()).exits(0).summary, "moved on");
    assert_eq!(hub.report(), report);
}

#[test]
fn a_forks_finding_is_waived_by_its_link() {
    let hub = Hub::fork_adding(PHOTO);
    hub.relay(&hub.head(), &unprivileged(&hub).outputs["bundle-path"]).exits(0);
    hub.comment(&format!(
        "/design-loop ignore https://github.example/acme/site/pull/7#discussion_r{} a stand-in",
        hub.inline()[0].id
    ))
    .exits(0);
    assert_has(&hub.answer(), "The waiver is recorded");
    let waived = unprivileged(&hub);
    assert_eq!((waived.outputs["status"].as_str(), waived.new_rules()), ("pass", vec![]));
    waived.run.exits(0);
}

#[test]
fn a_reply_on_dependabots_branch_runs_nothing() {
    let hub = Hub::adding(PHOTO);
    hub.state().author = "dependabot[bot]".into();
    hub.job().exits(1);
    let said = || (hub.report(), hub.labels());
    let before = said();
    hub.state().statuses.clear();
    hub.reply(&hub.inline()[0], "/design-loop reset").exits(0);
    assert_eq!((said(), hub.status("design-loop")), (before, None));
}
