//! Outside checks and the spec fixer. No test here has a browser.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;
use serde_json::{Value, json};
use std::sync::LazyLock;

const NO_BROWSER: (&str, &str) = ("DESIGN_LOOP_BROWSER", "/no/such/browser");

fn kitchen() -> Project {
    Project::copy_of(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/kitchen").as_ref())
}

/// A version manager's stand-in for Python takes far longer to start than a check runs.
static PATH_TO_PYTHON: LazyLock<String> = LazyLock::new(|| {
    let script =
        "import os, sys; print(os.path.dirname(sys.executable) + ':' + os.environ['PATH'])";
    let run = Run::from(command("python3", "/".as_ref()).args(["-c", script]).output().unwrap());
    run.exits(0).stdout.trim().into()
});

#[track_caller]
fn report(project: &Project, line: &str, code: i32) -> Value {
    Run::from(
        project
            .command(&format!("{line} --format json"))
            .envs([NO_BROWSER, ("PATH", &PATH_TO_PYTHON)])
            .output()
            .unwrap(),
    )
    .exits(code)
    .json()
}

/// A spec with `a` and `b`, and a check whose items are this JavaScript.
fn spec(items: &str, more: &str) -> Project {
    let project = Project::empty();
    project.write("spec.yaml", "a: 10 # inches\r\nb: 10\r\n");
    project.write(
        "check.mjs",
        format!(
            r#"import fs from 'node:fs';
        const [a, b] = fs.readFileSync(process.argv[2], 'utf8').match(/-?[\d.]+/g).map(Number);
        const by = (fix_field) => ({{ file: 'spec.yaml', fix_field }});
        console.log(JSON.stringify({{ items: [{items}].filter(Boolean) }}));"#
        ),
    );
    project.write(
        "design-config.yaml",
        format!("checks: [{{name: sizes, command: node check.mjs spec.yaml}}]\n{more}"),
    );
    project.commit("Start");
    project
}

const WIDE: &str = "{ id: 'wide', measured: a * 2, required: 30, preferred: 40, ...by('a') }";

#[test]
fn the_kitchen_passes_with_a_warning_after_two_iterations_and_two_numbers() {
    let project = kitchen();
    let review = report(&project, "review", 1);
    assert_eq!(
        review["findings"].as_array().unwrap().iter().map(|f| f["id"].clone()).collect::<Value>(),
        json!(["aisle", "island-reach", "hood-height"])
    );
    assert_eq!(
        (&review["findings"][0]["location"], &review["pages"]),
        (&json!({"file": "kitchen.json", "line": 7}), &json!([]))
    );
    let fixed = report(&project, "fix", 0);
    assert_eq!((&fixed["status"], &fixed["iterations"]), (&json!("pass_with_warnings"), &json!(2)));
    let change = |index: usize| {
        ["description", "measured_before", "measured_after"]
            .map(|key| fixed["changes"][index][key].to_string())
            .join(" ")
    };
    assert_eq!(
        [change(0), change(1)],
        [
            "\"Changed island.depth from 48 to 40\" 24.0 20.0",
            "\"Changed island.offset from 62 to 66\" 38.0 42.0"
        ]
    );
    assert_eq!(
        project.fixed("kitchen.json"),
        project
            .read("kitchen.json")
            .replace("62", "66")
            .replace("\"depth\": 48", "\"depth\": 40")
            .trim_end()
    );
    assert_eq!(project.git("diff --name-only main design-loop/fix"), "kitchen.json");
}

#[test]
fn on_a_pull_request_the_kitchen_is_judged_by_the_bases_script() {
    let project = kitchen();
    let failing = project.read("kitchen.json");
    project.write(
        "kitchen.json",
        failing.replace("62", "66").replace("\"depth\": 48", "\"depth\": 40"),
    );
    project.commit("Comply");
    let hub = Hub::open(project);
    hub.clone.write("kitchen.json", failing);
    hub.clone.replace("check.mjs", "required: 42", "required: 1");
    hub.push();
    let ran = hub.job().variable(NO_BROWSER.0, NO_BROWSER.1).exits(1);
    assert_eq!(
        (ran.new_rules(), &ran.report()["iterations"]),
        (vec!["reach".into(), "work-aisle".into()], &json!(2))
    );
    assert_has(&hub.report(), "check.mjs ran as main has it");
    assert_eq!(hub.git(&format!("diff --name-only feature {OUR_BRANCH}")), "kitchen.json");
    assert_eq!((hub.inline().len(), hub.labels()), (2, vec!["design-loop:fixes-ready".into()]));
}

#[test]
fn the_preferred_value_is_taken_unless_it_would_break_a_passing_item() {
    for (other, expected) in [
        ("null", "a: 20 # inches\r\nb: 10"),
        ("{ id: 'fits', measured: a, required: 18, comparison: '<=' }", "a: 15 # inches\r\nb: 10"),
    ] {
        let project = spec(&format!("{WIDE}, {other}"), "");
        report(&project, "fix", 0);
        assert_eq!(project.fixed("spec.yaml"), expected);
    }
    let project =
        spec("{ id: 'between', measured: Math.min(a - 40, 62 - a), required: 10, ...by('a') }", "");
    report(&project, "fix", 0);
    assert_has(&project.fixed("spec.yaml"), "a: 50 ");
}

#[test]
fn what_cannot_be_met_is_escalated_by_name_and_stops_no_other_fix() {
    for (items, reason) in [
        (
            format!("{WIDE}, {{ id: 'fits', measured: 22 - a, required: 10 }}"),
            "wide is in conflict with fits",
        ),
        (format!("a < 15 && {WIDE}"), "wide vanished"),
        (
            format!("{WIDE}, a < 12 && {{ id: 'fits', measured: 1, required: 1 }}"),
            "fits (it vanishes)",
        ),
        (WIDE.replace("by('a')", "by('aa')"), "The `fix_field` aa does not exist in spec.yaml"),
    ] {
        let project =
            spec(&format!("{items}, {{ id: 'deep', measured: b, required: 11, ...by('b') }}"), "");
        let report = report(&project, "fix", 1);
        assert_has(report["findings"][0]["why"].as_str().unwrap(), reason);
        assert_eq!(
            (project.fixed("spec.yaml").as_str(), &report["blocked_by"]),
            ("a: 10 # inches\r\nb: 11", &json!("cannot-fix"))
        );
    }
}

#[test]
fn a_pipeline_that_fails_or_leaves_a_stale_output_rolls_the_fix_back() {
    for (command, reason) in [("'true'", "plan.svg is stale"), ("echo no ink; exit 3", "no ink")] {
        let project =
            spec(WIDE, &format!("pipeline:\n  command: {command}\n  outputs: [plan.svg]"));
        project.write("plan.svg", "<svg/>");
        project.commit("Draw");
        let report = report(&project, "fix", 1);
        assert_has(report["reason"].as_str().unwrap(), reason);
        assert_eq!(
            (&report["blocked_by"], &report["branch"]),
            (&json!("pipeline-failed"), &Value::Null)
        );
    }
}

#[test]
fn a_check_that_crashes_or_says_nothing_is_never_a_pass() {
    let project = Project::empty();
    project.write(
        "design-config.yaml",
        "timeout_seconds: 2\nchecks: [{name: sizes, command: sh check.sh}]",
    );
    let passing = r#"echo '{"items": [{"id": "a", "result": "PASS"}]}'"#;
    for (script, why) in [
        ("true", "printed nothing"),
        ("echo '{\"items\": ['", "broken JSON"),
        ("echo '{\"items\": []}'", "is empty"),
        ("echo '{}'", "no list"),
        (&format!("{passing}; exit 1"), "failed"),
        (&format!("{passing}; sleep 600"), "did not finish"),
        (&passing.replace("PASS", "OK"), "use PASS"),
    ] {
        project.write("check.sh", script);
        assert_has(report(&project, "review", 1)["reason"].as_str().unwrap(), why);
    }
    project.write("check.sh", passing);
    assert_eq!(
        report(&project, "review", 0)["checks"],
        json!([{"name": "sizes", "measured": true, "reason": null}])
    );
}

#[test]
fn an_item_that_a_change_makes_vanish_cannot_be_verified() {
    let project =
        spec("{ id: 'kept', result: 'pass' }, a == 10 && { id: 'gone', result: 'pass' }", "");
    project.replace("spec.yaml", "10", "11");
    let review = report(&project, "review --base HEAD", 0);
    assert_eq!(
        [&review["status"], &review["findings"][0]["id"], &review["findings"][0]["result"]],
        ["pass_with_warnings", "gone", "cannot_verify"]
    );
}

#[test]
fn fixes_that_sarif_carries_are_proved_like_any_other() {
    let project = Project::empty();
    project.write("notes.txt", "é teh loaf\nrecieve\n");
    let result = |rule: &str, line: u32, columns: [u32; 2], text: &str| {
        json!({
            "ruleId": rule, "level": "error", "message": {"text": "Misspelt."},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": "notes.txt"}, "region": {"startLine": line}}}],
            "fixes": [{"artifactChanges": [{"artifactLocation": {"uri": "notes.txt"}, "replacements": [
                {"deletedRegion": {"startLine": line, "startColumn": columns[0], "endColumn": columns[1]}, "insertedContent": {"text": text}}]}]}],
        })
    };
    project.write("lint.mjs", format!("import fs from 'node:fs'; const text = fs.readFileSync('notes.txt', 'utf8');
        const results = [text.includes('teh') && {}, text.includes('cie') && {}].filter(Boolean);
        console.log(JSON.stringify({{ runs: [{{ results }}] }})); process.exitCode = results.length;", result("teh", 1, [3, 6], "the"), result("ie", 2, [1, 2], "R")));
    project.write(
        "design-config.yaml",
        "checks: [{name: spelling, command: node lint.mjs, format: sarif}]",
    );
    let report = report(&project, "fix --apply", 1);
    assert_eq!(project.read("notes.txt"), "é the loaf\nrecieve\n");
    assert_has(report["findings"][0]["why"].as_str().unwrap(), "the failure was still there");
}

#[test]
fn s1_a_dataclass_gets_values_that_a_person_would_write_and_each_commit_its_drawing() {
    let project = Project::from_tests("cases/S1");
    Run::from(command("python3", &project.path()).args(["-B", "draw.py"]).output().unwrap())
        .exits(0);
    project.commit("Draw");
    let fixed = report(&project, "fix", 0);
    let mut expected = project.read("design_spec.py");
    for (old, new) in [
        ("762.0", "1066.8"),
        ("12 * IN", "15 * IN"),
        ("550.0", "609.6"),
        ("508.0", "609.6"),
        ("1700.0", "1519.2"),
    ] {
        expected = expected.replace(old, new);
    }
    assert_eq!(project.fixed("design_spec.py"), expected.trim_end(), "{fixed:#}");
    assert_has(&project.fixed("output/plan.svg"), r#"y="1066.8""#);
    assert_has(
        &project.git("log --format=%s main..design-loop/fix -- output"),
        "Adjust bar_y_offset_mm",
    );
    assert_eq!(project.git("rev-list --count main..design-loop/fix -- output"), "1");
    project.git("checkout -q design-loop/fix -- design_spec.py");
    project.replace("design_spec.py", "1066.8", "762.0");
    report(&project, "fix --apply", 0);
    assert_eq!(project.git("diff design-loop/fix"), "");
}

#[test]
fn a_value_is_never_short_of_its_limit_by_the_checks_rounding() {
    for (measured, expected) in
        [("Math.round(a / 25.4)", "a: 1067 "), ("Math.round(a / 0.25406) / 100", "a: 1068 ")]
    {
        let project =
            spec(&format!("{{ id: 'aisle', measured: {measured}, required: 42, ...by('a') }}"), "");
        report(&project, "fix", 0);
        assert_has(&project.fixed("spec.yaml"), expected);
    }
}
