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
    let project = Project::new(&format!("{SEARCH_BUTTON}<div class=\"band\"></div>"), css);
    let report = project.report("fix", 1);
    assert_eq!(project.git("branch"), "* main");
    assert_has(report["findings"][0]["why"].as_str().unwrap(), "`background` of div.band");
}

#[test]
fn a_comment_shows_pictures_from_a_branch_that_goes_with_the_pull_request() {
    let hub = Hub::adding(r#"<p style="color: #999">Note.</p>"#);
    hub.job().exits(1);
    let files = hub.git(&format!("ls-tree --name-only {ASSETS_BRANCH}"));
    let pictures: Vec<_> = files.lines().filter(|file| file.ends_with(".png")).collect();
    assert_eq!(pictures.len(), 2);
    for file in pictures {
        assert_has(&hub.inline()[0].body, &format!("/blob/{ASSETS_BRANCH}/{file}?raw=true"));
    }
    // G10: neither Vercel nor the hosts that heed the commit's message build the branch.
    assert_has(
        &hub.git(&format!("show {ASSETS_BRANCH}:vercel.json")),
        r#""deploymentEnabled": false"#,
    );
    assert_has(&hub.git(&format!("log -1 --format=%s {ASSETS_BRANCH}")), "[skip ci]");
    hub.state().closed = true;
    hub.on("closed").exits(0);
    assert_eq!(hub.git("for-each-ref refs/heads/design-loop"), "");
}

#[test]
fn a_fix_that_shows_has_its_own_crop_and_one_that_does_not_has_what_is_announced() {
    let content = "<p class=\"a\">One</p>\n<p class=\"b\">Two words more</p>\n<a class=\"a\" href=\"https://github.com/acme\"><i class=\"tool\"></i></a>";
    let css = ".a { color: #999 }\n.b { color: #aaa; margin-top: 300px; text-align: right }\ni { display: block; background: currentColor }";
    let project = Project::new(content, css);
    let report = project.report("fix", 0);
    let of_rule = |rule: &'static str| {
        report["changes"].as_array().unwrap().iter().filter(move |change| change["rule"] == rule)
    };
    let widths = of_rule("color-contrast").map(|change| {
        assert!(change["screen_reader"].is_null());
        let [before, after] = ["before", "after"].map(|when| {
            std::fs::read(project.path().join(change["pictures"][when].as_str().unwrap())).unwrap()
        });
        assert_ne!(before, after);
        png::Decoder::new(std::io::Cursor::new(before)).read_header_info().unwrap().width
    });
    assert_eq!(widths.filter(|width| *width < 250).count(), 2, "each is cut to its own words");
    // The link's icon was recoloured too, by the other fix.
    let name = of_rule("link-name").next().unwrap();
    assert!(name["pictures"].is_null());
    assert_eq!(
        name["screen_reader"],
        serde_json::json!({"before": "link, no name", "after": "\"GitHub\", link"})
    );
}
