//! `design-loop review`.

use crate::support::*;
use serde_json::{Value, json};

fn rules(report: &Value) -> Vec<&str> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings
        .filter(|finding| finding["new"] == true)
        .map(|finding| finding["rule"].as_str().unwrap())
        .collect()
}

#[test]
fn one_cause_is_one_finding_at_its_line_with_every_occurrence() {
    let project = Project::loose(
        "<p class=\"note\">One.</p>\n<p class=\"note\"><b>Two.</b></p>",
        "p { color: red }\n.note {\n  color: #999;\n}",
    );
    project.write(
        "docs/more.html",
        page("<p class=\"note\">Three.</p>").replace("site.css", "../site.css"),
    );
    project.write("vendor/demo.html", page(PHOTO));
    std::fs::remove_file(project.path().join("design-config.yaml")).unwrap();
    let report = project.report("review", 1);
    assert_eq!(
        (&report["version"], &report["status"], rules(&report)),
        (&json!(1), &json!("fail"), vec!["color-contrast"])
    );
    let finding = &report["findings"][0];
    assert_eq!(finding["location"], json!({"file": "site.css", "line": 4}));
    assert_eq!(
        (&finding["measured"], &finding["required"], &finding["auto_fixable"]),
        (&json!(2.84), &json!(4.5), &json!(true))
    );
    let place = |o: &Value| {
        format!("{} {}:{}", o["viewport"], o["location"]["file"], o["location"]["line"])
            .replace('"', "")
    };
    let places: Vec<_> = finding["occurrences"].as_array().unwrap().iter().map(place).collect();
    let expected = [
        "mobile docs/more.html:11",
        "desktop docs/more.html:11",
        "mobile index.html:11",
        "mobile index.html:12",
        "desktop index.html:11",
        "desktop index.html:12",
    ];
    assert_eq!(places, expected);
    assert_eq!(project.read(".design-loop/.gitignore"), "*\n");
}

#[test]
fn a_location_is_absent_rather_than_guessed() {
    let script = r#"<p class="note">Styled by a script.</p><script>
document.head.append(Object.assign(document.createElement('style'), {textContent: 'main .note { color: #bbb }'}));
document.querySelector('main').append(document.createElement('img'))</script>"#;
    let report = Project::loose(script, ".note { color: #999 }\nimg { width: 9px; height: 9px }")
        .report("review", 1);
    assert_eq!(rules(&report), ["image-alt", "color-contrast"]);
    assert_eq!(report["findings"][0]["location"], Value::Null);
    let contrast = &report["findings"][1];
    assert_eq!(
        (&contrast["location"]["file"], &contrast["auto_fixable"]),
        (&json!("index.html"), &json!(false))
    );
}

#[test]
fn text_and_markdown_name_the_line_and_the_next_step() {
    let project = Project::loose(SEARCH_BUTTON, "");
    let out = project.outside("out");
    let text = project.run(&format!("review --out {}", out.display())).exits(1).stdout;
    assert_has(&text, "index.html:11  button-name [critical]");
    assert_has(&text, "Run `design-loop fix` to try 1 automatic fix.");
    assert_has(&project.run("review --format markdown").exits(1).stdout, "### Failures (1)");
    assert_has(&std::fs::read_to_string(out.join("report.json")).unwrap(), "\"button-name\"");
}

#[test]
fn rules_waivers_and_flags_choose_what_counts() {
    let project = Project::loose(
        &format!("{PHOTO}\n<p class=\"brand\">Logo {SEARCH_BUTTON}</p>"),
        ".brand { color: #999 }",
    );
    project.write("other.html", page("<p class=\"brand\">Logo</p>"));
    assert_eq!(rules(&project.report("review --select image-alt", 1)), ["image-alt"]);
    assert_eq!(
        rules(&project.report("review --page other.html --viewport 800x600", 1)),
        ["color-contrast"]
    );
    project.configure("rules: {image-alt: warn}\nignore: [{rule: color-contrast, selector: .brand, reason: A logotype.}]");
    let report = project.report("review", 1);
    assert_eq!(
        (rules(&report), &report["findings"][1]["result"]),
        (vec!["button-name", "image-alt"], &json!("warn"))
    );
}

#[test]
fn a_page_that_is_missing_empty_or_elsewhere_is_not_measured() {
    let project = Project::loose("", "");
    project.write("empty.html", "<!doctype html><title>App</title><div id=app></div>");
    project.write("private.html", page("<script>location.replace('index.html')</script>"));
    project.configure("  pages: [/, /gone.html, /empty.html, /private.html]");
    let report = project.report("review", 1);
    assert_eq!(
        (&report["status"], &report["pages"][0]["measured"]),
        (&json!("blocked"), &json!(true))
    );
    for (index, reason) in
        [(1, "answered 404"), (2, "shows nothing"), (3, "/private.html redirects to /index.html")]
    {
        assert_has(report["pages"][index]["reason"].as_str().unwrap(), reason);
    }
}

#[test]
fn only_new_findings_count_against_a_base() {
    let project = Project::new(PHOTO, "");
    project.git("checkout -q -b feature");
    project.add("<p>Fine.</p>");
    assert_eq!(project.report("review --base main", 0)["old_failures"], 1);
    project.add(SEARCH_BUTTON);
    assert_eq!(rules(&project.report("review --base main", 1)), ["button-name"]);
    project.commit("Add a button");
    assert_eq!(project.report("fix --base main", 0)["changes"][0]["rule"], "button-name");
}

#[test]
fn p11_a_shallow_clone_names_the_remedy() {
    let origin = Project::new("<p>Welcome.</p>", "");
    origin.git("checkout -q -b feature");
    origin.add(PHOTO);
    origin.commit("Add a photo");
    let clone = Project::empty();
    clone.git(&format!("clone -q --depth 1 --branch feature file://{} .", origin.path().display()));
    assert_has(&clone.run("review --base origin/main").error(), "git fetch --unshallow");
    clone.git("fetch -q --depth 1 origin main:main");
    assert_has(&clone.run("review --base main").error(), "git fetch --unshallow");
    clone.git("fetch -q --unshallow");
    assert_eq!(rules(&clone.report("review --base main", 1)), ["image-alt"]);
}

#[test]
fn a_changed_page_in_a_vendored_folder_is_named_and_can_be_listed() {
    let project = Project::new("<p>Welcome.</p>", "");
    project.write(
        "plugins/index.html",
        page(PHOTO).replace("site.css", "/site.css").replace("photo", "/photo"),
    );
    assert_has(&project.report("review --base main", 0)["notes"].to_string(), "plugins/index.html");
    assert_eq!(rules(&project.report("review --page plugins/*.html", 1)), ["image-alt"]);
}

#[test]
fn a_small_page_that_really_loaded_is_measured_and_an_empty_shell_is_not() {
    let project = Project::empty();
    let pages = [
        ("untitled", "<html lang=en><p hidden>Soon</p>", true),
        (
            "moved",
            "<html lang=en><meta http-equiv=refresh content='0; url=https://example.com'>",
            true,
        ),
        (
            "reloads",
            "<html lang=en><title>News</title><meta http-equiv=refresh content=1><p>News",
            true,
        ),
        ("unbuilt", "<html lang=en><title>App</title><div id=root></div>", false),
        ("no-bytes", "", false),
    ];
    pages.iter().for_each(|(name, html, _)| project.write(&format!("{name}.html"), html));
    let listed = pages.map(|own| format!("/{}.html", own.0)).join(", ");
    project.configure(&format!("  pages: [{listed}]"));
    let report = project.report("review", 1);
    for (index, (name, _, is_measured)) in pages.iter().enumerate() {
        assert_eq!(report["pages"][index]["measured"], *is_measured, "{name}: {report:#}");
    }
    for rule in ["document-title", "completeness/blank-page", "meta-refresh"] {
        assert_has(&report["findings"].to_string(), rule);
    }
}
