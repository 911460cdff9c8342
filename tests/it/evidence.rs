//! What a change carries besides its edit: its safety and its pictures.

use crate::support::hub::ASSETS_BRANCH;
use crate::support::*;

#[test]
fn safe_only_leaves_what_needs_review_and_each_change_has_its_pictures() {
    let project = Project::new(
        &format!("<p class=\"note\">Note.</p>\n{SEARCH_BUTTON}"),
        ".note { color: #888 }",
    );
    let report = project.report("fix --safe-only", 1);
    assert_eq!(
        [&report["changes"][0]["safety"], &report["findings"][0]["rule"]],
        ["safe", "button-name"]
    );
    let [before, after] = ["before", "after"].map(|when| {
        std::fs::read(project.path().join(report["changes"][0]["pictures"][when].as_str().unwrap()))
            .unwrap()
    });
    assert!(before.starts_with(b"\x89PNG") && before != after);
}

#[test]
fn a_fix_that_repaints_what_it_did_not_mean_to_is_not_kept() {
    let css =
        ".tool[aria-label] + .band { background: #c00 }\n.band { height: 60px; margin-top: 60px }";
    let report =
        Project::new(&format!("{SEARCH_BUTTON}<div class=\"band\"></div>"), css).report("fix", 1);
    assert_has(
        report["findings"][0]["why"].as_str().unwrap(),
        "looks outside what it was meant to",
    );
}

#[test]
fn a_comment_shows_pictures_from_a_branch_that_goes_with_the_pull_request() {
    let hub = Hub::adding(r#"<p style="color: #999">Note.</p>"#);
    hub.job().exits(1);
    for file in hub.git(&format!("ls-tree --name-only {ASSETS_BRANCH}")).lines() {
        assert_has(&hub.inline()[0].body, &format!("/blob/{ASSETS_BRANCH}/{file}?raw=true"));
    }
    hub.state().closed = true;
    hub.on("closed").exits(0);
    assert_eq!(hub.git("for-each-ref refs/heads/design-loop"), "");
}
