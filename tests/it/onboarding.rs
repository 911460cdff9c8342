//! The first five minutes: `init`, `doctor`, schemas, the terminal's report and the HTML one.

use crate::support::*;
use serde_json::json;

fn bare(arguments: &[&str]) -> String {
    Run::from(
        command(env!("CARGO_BIN_EXE_design-loop"), "/".as_ref()).args(arguments).output().unwrap(),
    )
    .exits(0)
    .stdout
}

#[test]
fn init_writes_what_works_as_it_stands_and_overwrites_nothing() {
    let project = Project::empty();
    project
        .write("web/public/index.html", page("<p>Welcome.</p>").replace("site.css", "/site.css"));
    project.write("web/public/site.css", "");
    project.commit("Start");
    project.run("init web").exits(0);
    assert_has(&project.read(".github/workflows/design-web.yml"), "working-directory: \"web\"");
    assert_eq!(project.report("review web", 0)["pages"][0]["path"], "/index.html");
    assert_eq!(
        schema_errors(
            "config",
            &serde_yaml::from_str(&project.read("web/design-config.yaml")).unwrap()
        ),
        "[]"
    );
    project.write("web/design-config.yaml", "# Mine");
    assert_has(&project.run("init web").exits(0).stdout, "Kept web/design-config.yaml");
    assert_eq!(project.read("web/design-config.yaml"), "# Mine");

    project.write("app/package.json", r#"{"dependencies": {"astro": "5"}}"#);
    project.run("init app").exits(0);
    assert_has(&project.read("app/design-config.yaml"), "framework: astro");
}

#[test]
fn doctor_names_what_is_missing_and_how_to_get_it() {
    let project = Project::new("<p>Welcome.</p>", "");
    assert_lacks(&project.run("doctor").exits(0).stdout, "MISSING");
    project.configure("  build: no-such-tool build\nagents: {critic: {provider: anthropic, model: m, api_key_env: UNSET_KEY}}");
    let said = Run::from(
        project.command("doctor").env("DESIGN_LOOP_BROWSER", "/nowhere").output().unwrap(),
    )
    .exits(1)
    .stdout;
    ["point it at Chromium", "`no-such-tool` is not on PATH", "UNSET_KEY is not set"]
        .iter()
        .for_each(|part| assert_has(&said, part));
}

#[test]
fn the_published_schemas_are_current_and_shells_get_completions() {
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/schemas")).unwrap().flatten()
    {
        let name = entry.path().file_stem().unwrap().to_str().unwrap().to_owned();
        assert_eq!(
            bare(&["schema", &name]),
            std::fs::read_to_string(entry.path()).unwrap(),
            "run `design-loop schema {name} > schemas/{name}.json`"
        );
    }
    assert_has(&schema_errors("config", &json!({"site": {"pagez": []}})), "pagez");
    assert_has(&bare(&["completions", "zsh"]), "doc-review");
}

#[test]
fn a_finding_shows_its_line_a_caret_and_the_fix_and_colour_can_be_refused() {
    let project = Project::loose("<p class=\"note\">Note.</p>", ".note { margin: 0; color: #999 }");
    let review = |variables: &[(&str, &str)]| {
        Run::from(
            project
                .command("review")
                .env_remove("NO_COLOR")
                .envs(variables.iter().copied())
                .output()
                .unwrap(),
        )
        .exits(1)
        .stdout
    };
    assert_has(
        &review(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]),
        "
      2 | .note { margin: 0; color: #999 }
        |                    ^^^^^^^^^^^
        + .note { margin: 0; color: #767676 }
",
    );
    assert_has(&review(&[("CLICOLOR_FORCE", "1")]), "\x1b[1;31mFAIL");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn the_html_report_works_in_a_browser_and_passes_our_own_review_in_light_and_dark() {
    let hostile = "<p>Hurry, &lt;/code&gt;&lt;script&gt;throw 1&lt;/script&gt; ends soon</p>";
    let project = Project::new(
        &format!("<p class=\"note\">Note.</p>\n{PHOTO}\n{hostile}"),
        ".note { color: #999 }",
    );
    project.run("fix --out ../out").exits(1);
    let seen = Run::from(
        tool("drive-report", &project.path())
            .arg(project.outside("out/report.html"))
            .arg("image-alt")
            .output()
            .unwrap(),
    )
    .exits(0)
    .json();
    assert_eq!(
        [&seen["errors"], &seen["requests"], &seen["all"], &seen["filtered"]],
        [&json!([]), &json!(["file"]), &json!([2, 2]), &json!([1, 1])]
    );
    assert_has(seen["clip"].as_str().unwrap(), "80%");
    assert_has(&seen["added"].to_string(), "#767676");
    std::fs::write(
        project.outside("out/design-config.yaml"),
        "site: {color_schemes: [light, dark]}",
    )
    .unwrap();
    assert_eq!(project.report("review ../out", 0)["findings"], json!([]));
}
