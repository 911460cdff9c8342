//! The MCP tools for an agent that edits by itself, through the official client.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

struct Agent(Child, BufReader<ChildStdout>);

impl Agent {
    fn on(project: &Project) -> Self {
        let mut client = tool("call-mcp", &project.path());
        client.arg(env!("CARGO_BIN_EXE_design-loop")).env("TMPDIR", project.outside("tmp"));
        let mut child = client
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self(child, answers)
    }

    fn call(&mut self, name: &str, arguments: Value) -> Value {
        writeln!(
            self.0.stdin.as_ref().unwrap(),
            "{}",
            json!({"name": name, "arguments": arguments})
        )
        .unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    #[track_caller]
    fn check(&mut self, status: &str) -> Value {
        let answer = self.call("check_changes", json!({}));
        assert_eq!(answer["structuredContent"]["status"], status, "{answer:#}");
        answer
    }

    #[track_caller]
    fn refusal(&mut self, name: &str, arguments: Value) -> String {
        let answer = self.call(name, arguments);
        assert_eq!(answer["isError"], true, "{answer:#}");
        text(&answer).into()
    }

    fn picture_size(&mut self, arguments: Value) -> (u32, u32) {
        let answer = self.call("screenshot_page", arguments);
        let png = BASE64_STANDARD
            .decode(answer["content"][0]["data"].as_str().unwrap_or_else(|| panic!("{answer:#}")))
            .unwrap();
        png::Decoder::new(std::io::Cursor::new(png)).read_header_info().unwrap().size()
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

fn text(answer: &Value) -> &str {
    answer["content"][0]["text"].as_str().unwrap()
}

const PALE: &str = r#"<p style="color: #aaa">Prices include tax.</p>"#;

#[test]
fn edit_check_apply_and_check_again_ends_in_a_short_pass() {
    let project = Project::new("<p class=old>An old fault.</p>", ".old { color: #bbb }");
    let mut agent = Agent::on(&project);
    assert_has(text(&agent.check("pass")), "nothing has changed since HEAD");
    assert_has(&agent.refusal("apply_fixes", json!({})), "call `check_changes` first");
    project.add(PALE);
    let (edited, answer) = (project.read("index.html"), agent.check("fail"));
    assert_has(text(&answer), &format!("index.html:{} color-contrast", FIRST_LINE + 1));
    assert_has(text(&answer), r##"+<p style="color: #767676">"##);
    assert_lacks(&answer.to_string(), "site.css");
    assert_eq!(project.read("index.html"), edited);

    project.add("<p>Typed since.</p>");
    let typed = project.read("index.html");
    assert_has(
        &agent.refusal("apply_fixes", json!({})),
        "index.html has changed since its edit was proved",
    );
    assert_eq!(project.read("index.html"), typed);
    project.write("index.html", &edited);
    assert_has(text(&agent.call("apply_fixes", json!({}))), "Wrote 1 proved edit to index.html");
    assert_eq!(project.read("index.html"), edited.replace("#aaa", "#767676"));
    let pass = agent.check("pass");
    assert!(pass.to_string().len() < 1000 && !text(&pass).contains('\n'), "{pass}");
    drop(agent);
    project.assert_tidy();
}

#[test]
fn a_chosen_edit_is_proved_by_itself_and_a_changed_setting_counts_at_once() {
    let project = Project::new("", "");
    let mut agent = Agent::on(&project);
    project.add(&format!("{PALE}\n{SEARCH_BUTTON}"));
    let answer = agent.check("fail");
    let findings = answer["structuredContent"]["findings"].as_array().unwrap();
    let id = &findings.iter().find(|own| own["rule"] == "button-name").unwrap()["id"];
    assert_has(&agent.refusal("apply_fixes", json!({"ids": ["nope"]})), "`nope`");
    agent.call("apply_fixes", json!({"ids": [id]}));
    ["aria-label=\"Search\"", "#aaa"]
        .iter()
        .for_each(|part| assert_has(&project.read("index.html"), part));
    project.configure("rules: {color-contrast: \"off\"}");
    agent.check("pass");
}

#[test]
fn a_warm_check_renders_what_an_edit_reaches_and_still_sees_dialogs_and_themes() {
    let controls = "<button onclick=\"document.body.classList.toggle('dark')\">Theme</button>\n\
        <button onclick=\"more.hidden = false\">More</button>\n<div id=more hidden>\n<p>Gift wrap.</p>\n</div>";
    let project = Project::loose(
        controls,
        ".dark { background: #111; color: #eee }\n.lead { color: #222 }\n.dark .lead { color: #eee }",
    );
    (1..5).for_each(|number| {
        project.write(
            &format!("{number}.html"),
            page(if number == 1 { "<p class=lead>One.</p>" } else { "<p>More.</p>" }),
        )
    });
    project.configure("target_files: [nothing]");
    project.commit("Start");
    let mut agent = Agent::on(&project);
    agent.check("pass");
    let mut after = |file: &str, old: &str, new: &str, status: &str| {
        project.git("checkout -q .");
        project.replace(file, old, new);
        agent.check(status)
    };
    assert_eq!(
        after("index.html", "</main>", "<p>Welcome.</p>\n</main>", "pass")["structuredContent"]["pages"],
        1
    );
    assert_has(
        text(&after(
            "index.html",
            "</main>",
            "<p style=\"color: #222\">Welcome.</p>\n</main>",
            "fail",
        )),
        "click \"Theme\"",
    );
    assert_has(text(&after("index.html", "<p>Gift wrap.</p>", PALE, "fail")), "click \"More\"");
    let restyled = after("site.css", "#222", "#aaa", "fail");
    assert_has(text(&restyled), "on /1.html");
    assert_eq!(restyled["structuredContent"]["pages"], 1);
    assert_eq!(
        after("site.css", ".tool {", "p { color: #aaa }\n.tool {", "fail")["structuredContent"]["pages"],
        5
    );
}

#[test]
fn pictures_are_of_a_page_a_scenario_or_an_element_and_a_bad_argument_is_named() {
    let content = "<button onclick='box.hidden = false'>Open</button><div id=box hidden style='width: 200px; height: 100px; margin: 20px'>Box</div><div style='height: 1500px'></div>";
    let project = Project::loose(content, "");
    project.configure("scenarios: [{name: open, steps: [{click: text/Open}]}]");
    let mut agent = Agent::on(&project);
    for (name, arguments, part) in [
        ("check_changes", json!({"bse": "HEAD"}), "unknown field `bse`"),
        ("check_changes", json!({"pages": "/"}), "`pages`"),
        ("check_changes", json!({}), "git init"),
        ("apply_fixes", json!({"ids": [7]}), "`ids[0]`"),
        ("review_design", json!({"page": "/"}), "unknown field `page`"),
        ("get_work_report", json!({"task_id": 1}), "`task_id`"),
        ("screenshot_page", json!({}), "missing field `page`"),
        ("screenshot_page", json!({"page": "/", "viewport": "phone"}), "`viewport`"),
        ("screenshot_page", json!({"page": "/", "scenario": "opne"}), "did you mean `open`?"),
        ("screenshot_page", json!({"page": "/gone.html"}), "404"),
    ] {
        assert_has(&agent.refusal(name, arguments), part);
    }
    let (width, height) = agent.picture_size(json!({"page": "/", "viewport": "mobile"}));
    assert!(width == 390 && height > 1500, "{width} by {height}");
    assert_eq!(agent.picture_size(json!({"page": "/", "scenario": "open"})), (1440, 900));
    assert_eq!(
        agent.picture_size(json!({"page": "/", "scenario": "open", "target": "#box"})),
        (224, 124)
    );
}

#[test]
fn a_new_page_a_moved_picture_and_a_page_outside_the_list_get_no_bare_pass() {
    let picture = r#"<img src="loaf.svg" alt="A rye loaf">"#;
    let project = Project::loose(picture, "");
    project
        .write("loaf.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"/>"#);
    (1..5).for_each(|number| {
        project.write(&format!("{number}.html"), page(if number == 1 { picture } else { "" }))
    });
    project.configure("  pages: ['**', '!4.html']\ntarget_files: [nothing]");
    project.commit("Start");
    let mut agent = Agent::on(&project);
    agent.check("pass");
    project.write("new.html", page(PALE));
    agent.check("fail");
    project.git("clean -fq");
    project.replace("4.html", "</main>", &format!("{PALE}</main>"));
    assert_has(
        text(&agent.check("pass_with_warnings")),
        "Changed, but not among the pages: 4.html",
    );
    project.git("checkout -q .");
    std::fs::rename(project.path().join("loaf.svg"), project.path().join("rye.svg")).unwrap();
    project.replace("index.html", "loaf.svg", "rye.svg");
    assert_has(text(&agent.call("check_changes", json!({}))), "on /1.html");
}
