//! Templates, and projects whose build we do not know.

use crate::support::*;

fn with_files(files: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    files.iter().for_each(|(file, text)| project.write(file, text));
    project
}

#[test]
fn templates_and_parts_beside_real_pages_are_named_and_not_reviewed() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.write("mail/order.html", page("{% for item in items %}<img src=a.png>{% endfor %}"));
    project.write("nav.html", "<nav><a href=/></a></nav>");
    let report = project.report("review", 0);
    assert_eq!(report["pages"].as_array().unwrap().len(), 1);
    assert_has(report["notes"][0].as_str().unwrap(), "2 files (mail/order.html, nav.html)");
}

#[test]
fn a_project_that_needs_a_build_is_told_what_to_add() {
    let template = page("{% block content %}{% endblock %}");
    let cases: [(&[(&str, &str)], &str); 4] = [
        (
            &[("manage.py", ""), ("shop/templates/base.html", &template)],
            "manage.py runserver $PORT",
        ),
        (
            &[("theme.toml", ""), ("layouts/baseof.html", "{{ block \"main\" . }}{{ end }}")],
            "site:\n  framework: hugo",
        ),
        (
            &[
                ("README.md", ""),
                ("web/package.json", r#"{"dependencies": {"vite": "7"}}"#),
                ("web/index.html", &page("")),
            ],
            "working-directory: web",
        ),
        (&[("views/home.erb", "<p><%= name %></p>")], "it has 1 template (views/home.erb)"),
    ];
    for (files, advice) in cases {
        assert_has(&with_files(files).run("review").error(), advice);
    }
}

#[test]
fn the_configuration_that_an_unknown_build_is_given_works_as_it_stands() {
    let build = "mkdir -p build && sed 's|</div>|<main><h1>Shop</h1></main>&|' public/index.html > build/index.html";
    let project = with_files(&[
        ("package.json", &serde_json::json!({"scripts": {"build": build}}).to_string()),
        (".gitignore", "/build\n"),
        (
            "public/index.html",
            "<!doctype html><html lang=en><title>Shop</title><div id=root></div></html>",
        ),
    ]);
    let error = project.run("review").error();
    project.write("design-config.yaml", error.split_once("\n\n").unwrap().1);
    assert_eq!(project.report("review --viewport desktop", 0)["pages"][0]["measured"], true);
}

#[test]
fn a_change_that_turns_a_page_into_a_template_is_no_bare_pass() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.write("mkdocs.yml", "site_name: Notes beside the site");
    project.write("about.html", page(""));
    project.commit("Start");
    project.write("about.html", page("{% include 'team.html' %}"));
    let report = project.report("review --base HEAD", 0);
    assert_eq!(report["status"], "pass_with_warnings");
    assert_has(report["findings"][0]["message"].as_str().unwrap(), "/about.html was not seen");
}
