//! Files and settings as people really have them. The folders in `tests/cases` are the inputs.

use crate::support::*;
use serde_json::{Value, json};

fn of(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn o1_a_sitemaps_pdf_is_skipped_and_its_missing_page_is_not() {
    let project = Project::from_tests("cases/O1");
    assert_eq!(of(&project.report("review", 0)["pages"], "path"), json!(["/"]));
    project.replace("sitemap.xml", "</urlset>", "<url><loc>https://a.example/gone</loc></url><url><loc>https://a.example/gone.zip</loc></url></urlset>");
    assert_eq!(of(&project.report("review", 1)["pages"], "path"), json!(["/", "/gone"]));
}

#[test]
fn o2_a_search_engines_ownership_file_is_no_page() {
    let report = Project::from_tests("cases/O2").report("review", 0);
    assert_eq!(
        [of(&report["pages"], "path"), report["notes"].clone()],
        [json!(["/index.html"]), json!([])]
    );
}

#[test]
fn o3_a_result_takes_its_level_from_its_own_rule_in_an_extension() {
    let project = Project::from_tests("cases/O3");
    assert_eq!(of(&project.report("review", 1)["findings"], "result"), json!(["fail", "fail"]));
    project.replace("lint.sarif", "\"error\"", "\"note\"");
    let findings = &project.report("review", 1)["findings"];
    assert_eq!(
        [of(findings, "rule"), of(findings, "result")],
        [json!(["in-pack", "in-driver"]), json!(["fail", "warn"])]
    );
}

#[test]
fn o4_a_modified_colour_is_the_token_and_an_unknown_modifier_is_named() {
    let project = Project::from_tests("cases/O4");
    let finding = &project.report("review", 0)["findings"][0];
    assert_has(finding["message"].as_str().unwrap(), "--text-strong");
    assert_eq!(finding["auto_fixable"], true);
    project.replace("tokens.json", "darken", "saturate");
    assert_has(
        &project.run("review").error(),
        "tokens.json: at text.strong: its modifier `saturate`",
    );
}

#[test]
fn u8_an_empty_value_is_an_error_that_says_what_to_write() {
    let project = Project::from_tests("cases/U8");
    assert_has(
        &project.run("review").error(),
        "design-config.yaml:4: `selector` is empty, as YAML reads `#logo` as a comment; put it in quotes: \"#logo\"",
    );
    for (yaml, message) in [
        ("verify:\r\nwcag: AA", ":1: `verify` is empty"),
        ("site:\n  ready: main #app", "put it in quotes: \"main #app\""),
        ("target_files:\n", "`target_files` is empty"),
        ("site:\n  pages:\n    - /\n    -\n", ":4: an item of `pages` is empty"),
        ("ignore: [{rule: label, page: '', reason: Old}]", "`page` is empty"),
    ] {
        project.write("design-config.yaml", yaml);
        assert_has(&project.run("review").error(), message);
    }
    project.write(
        "design-config.yaml",
        "site:\n  viewports: [desktop] #one\n  root: ''\nverify: ~\nignore: # none yet\n",
    );
    assert_eq!(project.report("review", 1)["findings"][0]["rule"], "color-contrast");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn files_whose_names_hold_a_hash_a_question_mark_or_a_space_are_reviewed_and_fixed() {
    let hub = Hub::open(Project::new("<p>Welcome.</p>", ""));
    let names = ["100%25.html", "c# notes.html", "what now?.html"];
    names.iter().for_each(|name| hub.clone.write(name, page(SEARCH_BUTTON)));
    hub.push();
    let report = hub.job().exits(1).report();
    assert_eq!(report["status"], "pass");
    let mut commented: Vec<_> = hub.inline().into_iter().map(|comment| comment.path).collect();
    commented.sort();
    assert_eq!(commented, names);
    let chosen = hub.clone.run_with("review --format json --page", names[1]).exits(1).json();
    assert_eq!(chosen["findings"][0]["location"]["file"], names[1]);
}

#[test]
fn an_out_folder_that_cannot_be_written_is_found_before_the_build() {
    let project = Project::new("<p>Welcome.</p>", "");
    project.configure(&format!("  build: echo built > {}", project.outside("log").display()));
    assert_has(&project.run("review --out site.css/report").error(), "site.css is not a folder");
    assert_has(
        &project.run("fix --out /proc/report").error(),
        "name a place that you can write to",
    );
    assert_eq!(project.log("log"), "");
}

#[test]
fn g12_a_repository_that_libgit2_cannot_open_is_still_reviewed_and_fixed_in_place() {
    let project = Project::loose(SEARCH_BUTTON, "");
    project.write(".gitignore", "old.html\n");
    project.write("old.html", page(PHOTO));
    project.git("init -q -b main --object-format=sha256");
    project.commit("Start");
    assert_has(&project.run("fix").error(), "SHA-1 repositories only. Or else use --apply");
    assert_eq!(of(&project.report("fix --apply", 0)["pages"], "path"), json!(["/index.html"]));

    // What marks a reftable repository, which older releases of git cannot make.
    project.write(
        ".git/config",
        "[core]\nrepositoryformatversion = 1\n[extensions]\nrefStorage = reftable\n",
    );
    assert_has(&project.run("review --base main").error(), "git refs migrate");
    assert_eq!(of(&project.report("review", 0)["pages"], "path"), json!(["/index.html"]));
}
