//! Real frameworks: each is recognised, built, traced and repaired with no configuration.
//!
//! `scripts/test-frameworks` runs the ignored ones.

use crate::support::*;
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;

/// "rule file:line" for each finding that was fixed, sorted.
fn places(report: &Value) -> Vec<String> {
    let line = |finding: &Value| {
        let at = &finding["location"];
        format!("{} {}:{}", finding["rule"], at["file"], at["line"]).replace('"', "")
    };
    let mut places: Vec<_> = report["resolved"].as_array().unwrap().iter().map(line).collect();
    places.sort();
    places
}

#[track_caller]
fn assert_no_stamp(project: &Project) {
    let history = project.git("log -p main..design-loop/fix");
    assert_has(&history, "diff --git");
    ["data-dl-", "--dl-", "data-design-loop"]
        .iter()
        .for_each(|stamp| assert_lacks(&history, stamp));
}

/// For a sample with a nameless search button and a pale note.
#[track_caller]
fn repairs(name: &str, button: &str, note: &str) {
    let project = Project::sample(name);
    let report = project.report("fix", 0);
    assert_eq!(
        places(&report),
        [format!("button-name {button}"), format!("color-contrast {note}")]
    );
    let changed = project.git("diff -U0 main design-loop/fix");
    assert_eq!(changed.matches("\n@@").count(), 2, "{changed}");
    assert_has(&changed, r#"aria-label="Search""#);
    assert_has(&changed, ".note { color: #767676; }");
    assert_no_stamp(&project);
}

#[test]
fn f6_vite_react_and_tailwind_are_repaired_in_the_right_one_of_two_twins() {
    let project = Project::sample("vite-react");
    let report = project.report("fix", 0);
    assert_eq!(report["pages"][0]["path"], "/shop/");
    let expected = [
        "button-name src/App.jsx:15",
        "button-name src/App.jsx:16",
        "color-contrast src/App.jsx:10",
        "color-contrast src/Delivery.jsx:2",
        "label src/App.jsx:19",
    ];
    assert_eq!(places(&report), expected);
    assert_eq!(
        project.git("diff --name-only main design-loop/fix"),
        "src/App.jsx\nsrc/Delivery.jsx"
    );
    let app = project.fixed("src/App.jsx");
    for part in [
        "clsx('text-gray-500 dark:text-gray-300',",
        r#"<IconButton aria-label="Delete"><TrashIcon />"#,
        r#"<IconButton aria-label="Print"><PrintIcon />"#,
        r#"<label htmlFor="email">"#,
    ] {
        assert_has(&app, part);
    }
    assert_no_stamp(&project);
}

#[test]
fn eleventy_is_repaired_once_in_its_shared_layout() {
    repairs("eleventy", "_includes/base.liquid:11", "site.css:2");
}

#[test]
fn a_shopify_theme_is_served_with_its_password_and_takes_its_own_colours() {
    let project = Project::sample("shopify");
    let script = format!(
        "#!/bin/sh\nexec node {}/tests/stand-ins/shopify.mjs \"$@\"\n",
        env!("CARGO_MANIFEST_DIR")
    );
    let program = project.outside("shopify");
    std::fs::write(&program, script).unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
    let fix = |password: &str| -> Run {
        let path = format!("{}:{}", project.outside("").display(), std::env::var("PATH").unwrap());
        let mut fix = project.command("fix --format json");
        fix.env("PATH", path).env("SHOPIFY_FLAG_STORE_PASSWORD", password).output().unwrap().into()
    };
    assert_has(&fix("wrong").exits(1).stdout, "The store password is wrong");
    let report = fix("open sesame").exits(0).json();
    assert_eq!(
        places(&report),
        ["button-name snippets/search.liquid:1", "color-contrast assets/base.css:2"]
    );
    assert_has(&project.fixed("assets/base.css"), ".note { color: #3b3b58; }");
    assert_no_stamp(&project);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn next_with_css_modules() {
    repairs("next", "src/app/page.tsx:8", "src/app/page.module.css:2");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn vue_with_hash_routes_and_scss() {
    repairs("vue", "src/Shop.vue:9", "src/Shop.vue:17");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn nuxt() {
    repairs("nuxt", "pages/index.vue:9", "pages/index.vue:15");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn sveltekit() {
    repairs("sveltekit", "src/routes/+page.svelte:4", "src/routes/+page.svelte:9");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn astro() {
    repairs("astro", "src/pages/index.astro:13", "src/pages/index.astro:20");
}
