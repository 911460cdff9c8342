//! Real frameworks: each is recognised, built, traced and repaired with no configuration.
//!
//! `scripts/test-frameworks` runs the ignored ones.

use crate::support::*;
use serde_json::Value;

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
fn repairs(project: &Project, button: &str, note: &str) {
    let report = installing(project, "fix").exits(0).json();
    assert_eq!(
        places(&report),
        [format!("button-name {button}"), format!("color-contrast {note}")]
    );
    let changed = project.git("diff -U0 main design-loop/fix");
    assert_eq!(changed.matches("\n@@").count(), 2, "{changed}");
    assert_has(&changed, r#"aria-label="Search""#);
    assert_has(&changed, ".note { color: #767676; }");
    assert_no_stamp(project);
}

/// For a sample with a nameless search button on an inner page. Its theme's own faults are left aside.
#[track_caller]
fn names_the_button(project: &Project, page: &str, button: &str) -> Value {
    let report = installing(project, "fix --select button-name").json();
    assert_eq!(places(&report), [format!("button-name {button}")], "{report:#}");
    assert_eq!(report["resolved"][0]["occurrences"][0]["page"], page);
    assert!(
        report["pages"].as_array().unwrap().iter().all(|page| page["measured"] == true),
        "{report:#}"
    );
    assert_no_stamp(project);
    report
}

fn installing(project: &Project, line: &str) -> Run {
    let mut command = project.command(&format!("{line} --viewport desktop --format json"));
    command.envs(certificates()).output().unwrap().into()
}

fn uninstalled(name: &str) -> Project {
    Project::from_tests(&format!("projects/{name}"))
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
#[ignore = "long; run scripts/test-frameworks"]
fn a_tailwind_class_that_suits_only_the_dark_theme_stays_there_as_a_twin() {
    let project = Project::sample("vite-react");
    let night = "@media (prefers-color-scheme: dark) { body { background: #000; color: #fff } }";
    project.write("src/main.css", format!("@import \"tailwindcss\";\n{night}"));
    project.commit("Add a dark theme");
    project.report("fix --select color-contrast --states off", 0);
    assert_has(&project.fixed("src/Delivery.jsx"), "\"text-slate-500 dark:text-slate-400\"");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_faded_tailwind_class_is_judged_in_each_theme_by_that_themes_colour() {
    let project = Project::sample("vite-react");
    let themes = "@theme { --color-soft: #555 }\n.dark { --color-soft: #aaa; background: #000; color: #fff }";
    project.write("src/main.css", format!("@import \"tailwindcss\";\n{themes}"));
    project.replace("index.html", "<body>", "<body class=\"dark\">");
    project.replace("src/Delivery.jsx", "text-slate-400", "text-soft/50");
    project.commit("Start dark");
    project.run("fix --select color-contrast --states off");
    assert_has(&project.fixed("src/Delivery.jsx"), "\"text-soft/70\"");
}

#[test]
fn eleventy_is_repaired_once_in_its_shared_layout() {
    repairs(&Project::sample("eleventy"), "_includes/base.liquid:11", "site.css:2");
}

#[test]
fn a_shopify_theme_is_served_with_its_password_and_takes_its_own_colours() {
    let project = Project::sample("shopify");
    let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-ins/shopify.mjs");
    project.supply("shopify", &format!("exec node {stand_in} \"$@\""));
    let fix = |password: &str| -> Run {
        let mut fix = project.command("fix --format json");
        fix.env("PATH", project.path_variable())
            .env("SHOPIFY_FLAG_STORE_PASSWORD", password)
            .output()
            .unwrap()
            .into()
    };
    let refused = fix("wrong").exits(1).json();
    assert_eq!((&refused["status"], &refused["branch"]), (&"blocked".into(), &Value::Null));
    assert_has(refused["reason"].as_str().unwrap(), "The store password is wrong");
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
    repairs(&uninstalled("next"), "src/app/page.tsx:8", "src/app/page.module.css:2");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn vue_with_hash_routes_and_scss() {
    repairs(&uninstalled("vue"), "src/Shop.vue:9", "src/Shop.vue:17");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn nuxt() {
    repairs(&uninstalled("nuxt"), "pages/index.vue:9", "pages/index.vue:15");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn sveltekit() {
    repairs(&uninstalled("sveltekit"), "src/routes/+page.svelte:4", "src/routes/+page.svelte:9");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn astro() {
    repairs(&uninstalled("astro"), "src/pages/index.astro:13", "src/pages/index.astro:20");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn docusaurus() {
    names_the_button(&uninstalled("docusaurus"), "/manual/tools/", "src/pages/tools.js:8");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn vitepress() {
    names_the_button(&uninstalled("vitepress"), "/manual/tools.html", "docs/Search.vue:2");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn hugo() {
    names_the_button(&uninstalled("hugo"), "/tools/", "layouts/_default/single.html:2");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn jekyll() {
    names_the_button(&uninstalled("jekyll"), "/manual/tools.html", "tools.html:5");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn mkdocs() {
    names_the_button(&uninstalled("mkdocs"), "/manual/tools/", "overrides/tools.html:4");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn angular() {
    names_the_button(&uninstalled("angular"), "/shop/tools", "src/tools.html:1");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn react_router_with_a_server_and_without() {
    let project = uninstalled("react-router");
    names_the_button(&project, "/shop/tools/saws", "app/tools.jsx:2");
    project.write("react-router.config.js", "export default { ssr: false };");
    project.replace("app/routes.js", "  route('health', 'health.js'),\n", "");
    project.commit("Render in the browser");
    names_the_button(&project, "/shop/tools/saws", "app/tools.jsx:2");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn tanstack_router() {
    names_the_button(&uninstalled("tanstack-router"), "/tools", "src/routes/(shop)/tools.tsx:7");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn g8_sveltekit_3_keeps_its_base_in_vites_file() {
    names_the_button(&uninstalled("sveltekit-3"), "/shop/tools", "src/routes/tools/+page.svelte:3");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn g8_astro_with_an_adapter_renders_on_demand_or_ahead() {
    let project = uninstalled("astro-server");
    names_the_button(&project, "/tools", "src/pages/tools.astro:13");
    project.replace("src/pages/tools.astro", "false", "true");
    project.commit("Prerender");
    names_the_button(&project, "/tools/index.html", "src/pages/tools.astro:13");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn every_story_of_a_storybook_is_a_page_once_it_has_played() {
    let project = uninstalled("storybook");
    repairs(&project, "src/Order.jsx:10", "src/order.css:2");
    let state = project.read(".design-loop/session_state.json");
    assert_has(&state, "/iframe.html?viewMode=story&id=order--redeemed");
    assert_has(&state, r#""status": "pass""#);
}
