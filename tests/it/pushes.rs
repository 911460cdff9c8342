//! Where fixes go, and whose work is never touched.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;
use std::os::unix::fs::PermissionsExt;

fn pushes(hub: &Hub) -> usize {
    hub.take_requests().iter().filter(|request| request.ends_with("git-receive-pack")).count()
}

/// Runs git commands as a person on our branch, pushes, and returns the tip.
fn on_our_branch(hub: &Hub, work: impl FnOnce(&Project)) -> String {
    hub.clone.git("fetch -q origin");
    hub.clone.git(&format!("checkout -q {OUR_BRANCH}"));
    work(&hub.clone);
    hub.clone.git(&format!("push -q -f origin {OUR_BRANCH}"));
    let tip = hub.clone.git("rev-parse HEAD");
    hub.clone.git("checkout -q feature");
    tip
}

#[test]
fn p8_a_persons_commit_or_amendment_on_our_branch_survives() {
    for amend in [false, true] {
        let hub = Hub::adding(SEARCH_BUTTON);
        hub.job().exits(1);
        let theirs = on_our_branch(&hub, |clone| {
            clone.replace("index.html", "\"Search\"", "\"Search the shop\"");
            clone.git(if amend { "commit -qa --amend --no-edit" } else { "commit -qam Reword" });
        });
        hub.push();
        assert_eq!(hub.job().exits(1).outputs["branch"], "design-loop/pr-7-2");
        assert_eq!(hub.git(&format!("rev-parse {OUR_BRANCH}")), theirs);
        assert_has(&hub.report(), "has commits that are not design-loop's, so it was left alone");

        hub.state().closed = true;
        assert_has(&hub.on("closed").exits(0).summary, "so it was kept");
        assert_eq!(hub.branches(), [OUR_BRANCH]);
    }
}

#[test]
fn p9_nothing_stale_is_pushed_when_the_head_moves() {
    // Before our last look at the pull request, and in the instant before the push.
    for (request, skip, code) in
        [("GET /repos/acme/site/pulls/7", 3, 0), ("git-receive-pack", 0, 2)]
    {
        let hub = Hub::adding(SEARCH_BUTTON);
        hub.clone.add("<p>Later.</p>");
        let (later, clone) = (hub.clone.commit("Later"), hub.clone.path());
        hub.state().hook = Some((
            request.into(),
            skip,
            Box::new(move || drop(git(&clone, &["push", "-q", "origin", "feature"]))),
        ));
        let ran = hub.job().input("commit-to", "pr").exits(code);
        assert_eq!(hub.head(), later);
        assert_has(&ran.summary, if code == 0 { "moved on" } else { "was rejected" });
    }
}

#[test]
fn p9_a_build_that_flips_modes_changes_none() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.configure("  build: chmod +x index.html && chmod -x site.css");
    std::fs::set_permissions(project.path().join("site.css"), PermissionsExt::from_mode(0o755))
        .unwrap();
    project.commit("Start");
    let hub = Hub::open(project);
    hub.clone.add(&format!("{SEARCH_BUTTON}\n<p class=\"note\">Note.</p>"));
    hub.clone.write("site.css", format!("{CSS}.note {{ color: #999 }}\n"));
    let head = hub.push();
    hub.job().exits(1);
    let changes = hub.git(&format!("diff --raw {head} {OUR_BRANCH}"));
    assert_eq!(
        changes.lines().map(|line| &line[..14]).collect::<Vec<_>>(),
        [":100644 100644", ":100755 100755"]
    );
}

#[test]
fn p10_our_own_commit_as_the_head_brings_no_push() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    assert_eq!(pushes(&hub), 1);
    hub.job().exits(1);
    assert_eq!(pushes(&hub), 0);
    hub.git(&format!("update-ref refs/heads/feature {OUR_BRANCH}"));
    hub.job().exits(0);
    assert_eq!(pushes(&hub), 0);
    assert_has(&hub.report(), "design-loop: pass");
    assert_eq!(hub.labels(), ["design-loop:pass"]);
}

#[test]
fn commit_to_pr_does_not_loop_under_a_personal_token() {
    // The faded text can only be mended in a second iteration, which the cap forbids.
    let hub = Hub::adding(
        r#"<div style="background: #58f"><p style="color: #fff">Sale</p>
<p style="color: rgba(255, 255, 255, 0.7)">Today only</p></div>"#,
    );
    hub.state().login = "lead".into();
    let run = || hub.job().input("commit-to", "pr").input("max-iterations", "1").exits(1);
    let first = hub.head();
    run();
    let ours = hub.head();
    assert_eq!(hub.git("rev-parse feature~1"), first);
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
    assert_has(&hub.labels().join(" "), "cap-reached");
    run();
    assert_eq!((hub.head(), hub.reports().len(), hub.branches().len()), (ours, 1, 0));
    assert_has(&hub.report(), "The head is design-loop's own commit");
}

#[test]
fn commit_to_none_gives_suggestions_and_a_patch_that_applies() {
    let hub = Hub::adding(SEARCH_BUTTON);
    let ran = hub.job().input("commit-to", "none").exits(1);
    assert_eq!((pushes(&hub), hub.labels().len(), ran.outputs["branch"].as_str()), (0, 0, ""));
    hub.clone.git(&format!("apply {}", ran.file("fixes.patch").display()));
    assert_has(&hub.clone.read("index.html"), hub.inline()[0].suggestion().unwrap());
}

#[test]
fn a_rejected_push_is_one_error_and_the_review_is_still_posted() {
    let hub = Hub::adding(SEARCH_BUTTON);
    let hook = hub.state().repository.path().join("hooks/pre-receive");
    std::fs::write(&hook, "#!/bin/sh\nexit 1\n").unwrap();
    std::fs::set_permissions(&hook, PermissionsExt::from_mode(0o755)).unwrap();
    let error = hub.job().run().run.error();
    assert_has(&error, "the push to design-loop/pr-7 was rejected (pre-receive hook declined)");
    assert_has(&error, "contents: write");
    assert_has(&hub.report(), "The fixes are on no branch");
    assert!(hub.inline()[0].suggestion().is_some());
    assert!(hub.labels().is_empty());
}

#[test]
fn c6_a_reverted_fix_is_not_made_again() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().input("commit-to", "pr").exits(0);
    hub.clone.git("pull -q origin feature");
    hub.clone.git("revert --no-edit HEAD");
    let head = hub.push();
    hub.job().input("commit-to", "pr").exits(1);
    assert_eq!(hub.head(), head);
    assert_has(&hub.report(), "An earlier fix was reverted");

    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    on_our_branch(&hub, |clone| drop(clone.git("revert --no-edit HEAD")));
    hub.job().exits(1);
    assert_eq!((hub.branches().len(), hub.inline().len()), (1, 1));
    assert_has(&hub.report(), "An earlier fix was reverted");
}

#[test]
fn our_branch_goes_when_the_pull_request_closes() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    hub.git("branch design-loop/pr-70 main");
    hub.state().closed = true;
    hub.git("update-ref refs/heads/main feature");
    hub.on("closed").exits(0);
    assert_eq!(hub.branches(), ["design-loop/pr-70"]);
}

#[test]
fn signed_commits_are_made_by_github_once_and_can_be_applied() {
    let hub = Hub::adding(&format!("{SEARCH_BUTTON}\n<p style=\"color: #999\">Note.</p>"));
    let ran = hub.job().input("sign-commits", "true").exits(1);
    let signed = hub.git(&format!("rev-parse {OUR_BRANCH}"));
    assert_eq!(hub.git(&format!("log --format=%cn feature..{OUR_BRANCH}")), "GitHub\nGitHub");
    assert_eq!(ran.report()["changes"][1]["commit"], signed);
    hub.take_requests();
    hub.job().input("sign-commits", "true").exits(1);
    assert_eq!(pushes(&hub), 0);
    hub.comment("/design-loop apply").input("sign-commits", "true").exits(0);
    assert_eq!((hub.head(), hub.branches().len()), (signed, 0));
}

fn set_hook(hub: &Hub, script: &str) {
    let hook = hub.state().repository.path().join("hooks/update");
    std::fs::write(&hook, format!("#!/bin/sh\n{script}\n")).unwrap();
    std::fs::set_permissions(&hook, PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn g2_a_branch_that_blocks_our_names_costs_no_fix_and_no_picture() {
    let hub = Hub::adding(r#"<p style="color: #999">Note.</p>"#);
    hub.git("branch design-loop main");
    assert_eq!(hub.job().exits(1).outputs["branch"], "design-loop-pr-7");
    assert_has(&hub.report(), "cannot exist beside the branch design-loop");
    assert_has(&hub.inline()[0].body, "/blob/design-loop-assets-pr-7/");
    hub.comment("/design-loop apply").exits(0);
    assert_has(&hub.git("show feature:index.html"), "#767676");
    hub.state().closed = true;
    hub.on("closed").exits(0);
    assert_eq!(
        hub.git("for-each-ref --format=%(refname:short) refs/heads"),
        "design-loop\nfeature\nmain"
    );

    hub.clone.git("branch design-loop/fix/mine");
    assert_eq!(hub.clone.report("fix", 0)["branch"], "design-loop/fix-2");
    hub.clone.git("branch design");
    hub.clone.run("explore --iterations 0").exits(0);
    assert_has(&hub.clone.git("show design-explore:design-results.tsv"), "baseline");
}

#[test]
fn g9_a_push_that_is_refused_over_inherited_workflows_starts_from_the_head() {
    const REFUSAL: &str =
        "echo 'refusing to allow a GitHub App to create or update workflow `a.yml`' >&2; exit 1";
    let hub = Hub::adding(SEARCH_BUTTON);
    let head = hub.head();
    set_hook(&hub, &format!("case $3 in {head}|0000*) exit 0;; esac; {REFUSAL}"));
    let error = hub.job().run().run.error();
    assert_has(&error, "merge main into the branch");
    assert_lacks(&error, "contents: write");
    assert!(hub.branches().is_empty());

    set_hook(&hub, &format!("test $2 = {head} -o $3 = {head} && exit 0; {REFUSAL}"));
    hub.job().exits(1);
    assert_has(&hub.git(&format!("show {OUR_BRANCH}:index.html")), "aria-label");
}

#[test]
fn g11_the_branches_of_a_pull_request_that_closed_without_a_run_go_with_the_next() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    for (number, is_closed, tip) in
        [(3, true, OUR_BRANCH), (4, false, OUR_BRANCH), (5, true, "feature")]
    {
        hub.git(&format!("branch design-loop/pr-{number} {tip}"));
        hub.state().others.insert(number, is_closed);
    }
    hub.state().closed = true;
    hub.on("closed").exits(0);
    assert_eq!(hub.branches(), ["design-loop/pr-4", "design-loop/pr-5"]);
}

#[test]
fn pictures_that_are_refused_cost_nothing_else() {
    let hub = Hub::adding(r#"<p style="color: #999">Note.</p>"#);
    set_hook(&hub, "case $1 in */assets/*) echo 'creations are restricted' >&2; exit 1;; esac");
    assert_eq!(hub.job().exits(1).outputs["branch"], OUR_BRANCH);
    assert_eq!(hub.report().matches("creations are restricted").count(), 1);
    assert_lacks(&hub.inline()[0].body, "![Before]");
}
