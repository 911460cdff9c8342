//! The states that are found with no configuration, and what is said of those that are not.

use crate::support::*;
use serde_json::Value;

/// Plain buttons, none of which says that it opens anything.
const SETTINGS: &str = r#"<button onclick="menu.hidden = !menu.hidden">Settings</button>
<div id="menu" hidden><button onclick="ask.showModal()">Delete account</button></div>
<dialog id="ask" aria-label="Delete">
<p class="note">This cannot be undone.</p>
<button class="tool"><i class="fa fa-search"></i></button>
<button onclick="ask.close()">Cancel</button>
</dialog>"#;
const NOTE: &str = ".note { color: #999 } button { min-height: 30px }";

/// "rule file:line steps" for each finding, sorted.
pub fn told(findings: &Value) -> Vec<String> {
    let line = |finding: &Value| {
        let (at, steps) = (&finding["location"], &finding["occurrences"][0]["state"]["steps"]);
        let steps: Vec<_> =
            steps.as_array().into_iter().flatten().flat_map(Value::as_str).collect();
        let place = at["file"].as_str().map(|file| format!(" {file}:{}", at["line"]));
        let rule = finding["rule"].as_str().unwrap();
        format!("{rule}{} {}", place.unwrap_or_default(), steps.join(", ")).trim_end().to_owned()
    };
    let mut lines: Vec<_> = findings.as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

fn of_rule<'a>(report: &'a Value, rule: &str) -> &'a Value {
    let findings = report["findings"].as_array().unwrap();
    findings
        .iter()
        .find(|own| own["rule"] == rule)
        .unwrap_or_else(|| panic!("no {rule} in {report:#}"))
}

#[test]
fn what_a_click_a_key_or_the_pointer_opens_is_reviewed_and_fixed() {
    let content = format!(
        r#"{SETTINGS}
<p><a class="more" href="index.html">Our story</a></p>
<p class="old">Baked today.</p>
<div class="drop"><div><a href="index.html">Bread</a></div><p>Rye and spelt</p></div>
<form novalidate onsubmit="event.preventDefault(); wrong.textContent = 'Give an address.'">
<button>Subscribe</button><p id="wrong"></p></form>
<p id="keys" hidden>Press G to go on.</p>
<script>addEventListener('keydown', (event) => event.key === '?' && (keys.hidden = false))</script>"#
    );
    let css = format!(
        "{NOTE}\n.more:hover {{ color: #aaa }}\n.more:focus {{ color: #bbb }}\n.old {{ color: #888 }}\n\
         .drop p {{ display: none; color: #9a9a9a }} .drop:hover p {{ display: block }} form {{ margin-top: 30px }}\n\
         #wrong {{ color: #f88 }}\n#keys {{ color: #abc }}"
    );
    let project = Project::new(&content, &css);
    let at_rest = project.report("review --states off", 1);
    assert_eq!(told(&at_rest["findings"]), ["color-contrast site.css:5"]);
    let report = project.report("fix", 0);
    assert_eq!(
        told(&report["resolved"]),
        [
            r#"button-name index.html:15 click "Settings", click "Delete account""#,
            r#"color-contrast site.css:2 click "Settings", click "Delete account""#,
            r#"color-contrast site.css:3 hover "Our story""#,
            r#"color-contrast site.css:4 focus "Our story""#,
            "color-contrast site.css:5",
            r#"color-contrast site.css:6 hover "Bread""#,
            r#"color-contrast site.css:7 click "Subscribe""#,
            "color-contrast site.css:8 press ?",
        ]
    );
    let old = report["resolved"]
        .as_array()
        .unwrap()
        .iter()
        .find(|own| own["location"]["line"] == 5)
        .unwrap();
    assert_eq!(
        (&old["id"], &old["occurrences"]),
        (&at_rest["findings"][0]["id"], &at_rest["findings"][0]["occurrences"])
    );
    let change = report["changes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|own| own["description"].to_string().contains(".note"))
        .unwrap();
    assert!(project.path().join(change["pictures"]["after"].as_str().unwrap()).exists());
}

#[test]
fn a_state_under_the_pointer_opens_again_in_a_tab_that_last_ended_there() {
    let tip = r#"<p onmouseenter="tip.hidden = false">Delivery</p><p id=tip class=note hidden>In two days.</p>"#;
    let report = Project::new(tip, NOTE).report("fix", 0);
    assert_eq!(told(&report["resolved"]), [r#"color-contrast site.css:2 hover "Delivery""#]);
}

#[test]
fn a_theme_is_switched_on_every_page_and_a_fix_must_suit_both_themes() {
    let switch = r#"<button onclick="document.body.classList.toggle('dark')">Night</button>"#;
    let css = format!("{NOTE}\n.dark {{ background: #222; color: #fff }}\n.dim {{ color: #555 }}");
    let project = Project::loose(&format!(r#"{switch}<p class="note">Baked today.</p>"#), &css);
    project.write("more.html", page(&format!(r#"{switch}<p class="dim">Sold by weight.</p>"#)));
    project.commit("Start");
    let report = project.report("fix", 0);
    assert_eq!(
        told(&report["resolved"]),
        ["color-contrast site.css:2", r#"color-contrast site.css:4 click "Night""#]
    );
    assert_eq!(report["states"].as_array().unwrap().len(), 2);
    // No one grey passes on both white and #222.
    assert!(
        project.fixed("site.css").matches(".note").count() == 2,
        "{}",
        project.fixed("site.css")
    );
}

#[test]
fn u1_u4_every_fault_behind_a_dialog_and_down_a_panel_is_found() {
    for (case, rules) in [
        ("U1", &["button-name", "color-contrast", "image-alt"][..]),
        ("U4", &["color-contrast", "image-alt"]),
    ] {
        let report = Project::from_tests(&format!("cases/{case}")).report("review", 1);
        let failures =
            report["findings"].as_array().unwrap().iter().filter(|own| own["result"] == "fail");
        let mut found: Vec<_> = failures.map(|own| own["rule"].as_str().unwrap()).collect();
        found.sort_unstable();
        assert_eq!(found, rules, "{case}");
    }
}

#[test]
fn u1_u4_a_covering_dialog_is_dismissed_or_named_and_panels_are_scrolled() {
    let behind = |button: &str| {
        page(&format!(
            r#"<p class="note">Baked today.</p>
{PHOTO}
<dialog aria-label="Cookies" closedby="none"><form method="dialog"><p>We use cookies.</p>{button}</form></dialog>
<script>document.querySelector('dialog').showModal()</script>"#
        ))
    };
    let panel = r#"<style>html, body { height: 100%; margin: 0; overflow: hidden } main { height: 100%; overflow: auto }</style>
<a href="index.html">Top</a><div style="height: 3000px"></div><p style="color: #bbb">Fired on Mondays.</p>
<div id="late" style="min-height: 50px"></div><script>
new IntersectionObserver(([entry]) => entry.isIntersecting && (late.innerHTML = '<img src="photo.svg" width="99">')).observe(late)</script>"#;
    let project = Project::loose(panel, NOTE);
    project.write("consent.html", behind("<button>Accept</button> <button>Decline</button>"));
    project.write(
        "walled.html",
        behind(r#"<button onclick="fetch('/consent', {method: 'POST'})">Agree</button>"#),
    );
    let report = project.report("review", 1);
    assert_eq!(
        told(&report["findings"]),
        [
            "color-contrast index.html:12",
            r#"color-contrast site.css:2 click "Accept""#,
            "dark-pattern/nagging consent.html:13",
            "image-alt",
            r#"image-alt consent.html:12 click "Accept""#,
            "page-covered",
        ]
    );
    assert_has(
        of_rule(&report, "page-covered")["message"].as_str().unwrap(),
        "covers /walled.html,",
    );
    assert_has(&report["notes"].to_string(), r#"click \"Agree\" on /walled.html"#);
}

#[test]
fn an_opener_that_leaves_or_asks_spoils_nothing_and_endless_states_end() {
    let openers = r#"<button onclick="location = 'gone.html'">Leave</button>
<button onclick="history.pushState(0, '', '/other'); last.hidden = false">Route</button>
<button onclick="Object.assign(document.createElement('a'), {href: 'photo.svg', download: ''}).click()">Save</button>
<button onclick="print(); window.open('gone.html'); alert('Hi')">Print</button>
<button onclick="onbeforeunload = () => 'Stay'; confirm('Sure?') && (last.hidden = false)">Ask</button>
<button onclick="last.hidden = false">Last</button><p id="last" class="note" hidden>Found it.</p>"#;
    let project = Project::loose(openers, NOTE);
    let rows = lines(1000, |n| {
        format!(r#"<p><button onclick="row.hidden = false">Edit {n}</button></p>"#)
    });
    project.write("rows.html", page(&format!(r#"<p id="row" hidden>A row.</p>{rows}"#)));
    let topic = |n| {
        format!(
            "<details><summary>On {0}</summary><p>About {0}.</p></details>",
            ["rye", "spelt", "oats", "corn"][n]
        )
    };
    project.write("topics.html", page(&lines(4, topic)));
    project.configure("  max_states: 2");
    let report = project.report("review --select color-contrast", 1);
    assert_eq!(
        told(&report["findings"]),
        [r#"color-contrast site.css:2 click "Last""#, "search-cut-short"]
    );
    assert_has(
        of_rule(&report, "search-cut-short")["message"].as_str().unwrap(),
        "limit of 2 states on /topics.html",
    );
    let names: Vec<_> =
        report["states"].as_array().unwrap().iter().map(|own| &own["state"]["name"]).collect();
    assert_eq!(names.len(), 4, "{names:?}");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_control_that_pages_share_is_opened_once_and_each_copy_of_its_fault_is_mended() {
    let menu = |more: &str| {
        page(&format!("<details><summary>Tools</summary>{SEARCH_BUTTON}{more}</details>"))
    };
    let project = Project::loose("", NOTE);
    for (file, more) in
        [("index.html", ""), ("same.html", ""), ("with.html", r#"<p class="note">New.</p>"#)]
    {
        project.write(file, menu(more));
    }
    project.commit("Start");
    let review = project.report("review", 1);
    let pages: Vec<_> =
        review["states"].as_array().unwrap().iter().map(|own| &own["page"]).collect();
    assert_eq!(pages, ["/index.html", "/with.html"]);
    project.report("fix", 0);
    assert_eq!(project.git("grep -c aria-label design-loop/fix").lines().count(), 3);
}

#[test]
fn a_pull_request_is_told_how_to_reach_its_fault_and_what_was_not_seen() {
    let help =
        r#"<button onclick="help.hidden = false">Help</button><p id="help" hidden>Call us.</p>"#;
    let hub = Hub::open(Project::new(&format!("{SETTINGS}\n{help}"), NOTE));
    hub.clone.replace(
        "index.html",
        "<button onclick=\"ask.close",
        "<p style=\"color: #aaa\">Orders stay.</p>\n<button onclick=\"ask.close",
    );
    hub.clone.replace("index.html", ">Settings<", ">Account<");
    hub.clone.replace("index.html", "help.hidden = false", "");
    hub.clone.add("<div hidden>\n<p>Your order is on its way.</p>\n</div>");
    hub.push();
    let ran = hub.job().exits(1);
    assert_eq!(ran.new_rules(), ["change-not-seen", "color-contrast", "state-lost"]);
    let comments: String = hub.inline().into_iter().map(|comment| comment.body).collect();
    assert_has(
        &comments.replace('\\', "").replace("&quot;", "\""),
        r#"click "Account", then "Delete account""#,
    );
    assert_has(&comments, "color: #767676");
    let report = ran.report();
    assert_has(
        of_rule(&report, "state-lost")["message"].as_str().unwrap(),
        r#"click "Help" on /index.html"#,
    );
    let unseen = of_rule(&report, "change-not-seen");
    assert_has(unseen["message"].as_str().unwrap(), "in index.html, at lines 19 to 21");
    assert_has(unseen["why"].as_str().unwrap(), r#"scenarios: [{name: NAME, page: "/index.html""#);
}

#[test]
fn a_fix_after_which_a_state_no_longer_opens_is_refused() {
    let opener = r#"<button class="tool" onclick="this.ariaLabel || (box.hidden = false)"><i class="fa fa-search"></i></button>
<p id="box" hidden>Type a word.</p>"#;
    let report = Project::new(opener, "").report("fix", 1);
    assert_eq!(report["changes"], serde_json::json!([]));
    assert_has(report["findings"][0]["why"].as_str().unwrap(), "is gone");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_task_may_reword_an_opener_and_may_not_spoil_its_dialog() {
    let project = Project::loose(SETTINGS, NOTE);
    let edit = "sed -i 's,>Settings<,>Settings <b>and more</b><,' index.html; [ $N = 1 ] && echo 'dialog button { color: #ccc }' >> site.css; \
                [ $N = 2 ] && sed -i /ccc/d site.css; echo Done";
    project.hire(&[("implementer", edit)]);
    std::fs::write(
        project.outside("task.json"),
        r#"{"taskId": "t", "intent": "Say that the menu holds more"}"#,
    )
    .unwrap();
    let report = project.run("run --task ../task.json").exits(0).json();
    assert_eq!(
        (&report["status"], &report["loopHealth"]["iterations"]),
        (&"completed".into(), &2.into()),
        "{report:#}"
    );
    assert_eq!(report["changes"]["touchedFiles"], serde_json::json!(["index.html"]));
}

#[test]
fn controls_are_found_behind_namesakes_delegates_and_overlays() {
    let add = |title: &str, class: &str| {
        page(&format!(
            r#"<h2>{title}</h2><button onclick="add()">Add</button><script>
const add = () => document.querySelector('main').insertAdjacentHTML('beforeend', '<p class="{class}">A new row.</p>')</script>"#
        ))
    };
    let hard = r#"<p><button class="pulse" onclick="a.hidden = false">Offer</button></p><p id="a" hidden>Two for one.</p>
<p class="under"><button onclick="b.hidden = false">Hours</button></p><p id="b" hidden>From six.</p>
<p>Sizes <button onclick="e.hidden = false"></button></p><p id="e" hidden>Large or small.</p>
<p><button>Idle</button> <button>Prices</button></p><p><span>Rye</span></p>
<p>Flour</p><p id="c" hidden>By weight.</p><p id="d" hidden>A dark bread.</p><script>
document.querySelectorAll('button')[4].$$click = () => { c.hidden = false };
document.querySelector('span').__props = { onMouseEnter: () => { d.hidden = false } };
onclick = ({ target }) => target.$$click?.();
onmouseover = ({ target }) => target.__props?.onMouseEnter()</script>"#;
    let css = format!(
        "{NOTE}\n#a {{ color: #aaa }}\n#b {{ color: #bbb }}\n#c {{ color: #ccc }}\n#d {{ color: #ddd }}\n#e {{ color: #eee }}\n\
         .pulse {{ animation: pulse 1s infinite }} @keyframes pulse {{ to {{ scale: 1.2 }} }}\n\
         .under {{ position: relative }} .under::after {{ content: ''; position: absolute; inset: 0 }}"
    );
    let project = Project::loose(hard, &css);
    project.write("bread.html", add("Bread", "row"));
    project.write("cake.html", add("Cake", "note"));
    let mut found = told(&project.report("review --select color-contrast", 1)["findings"]);
    found.retain(|own| own.contains("site.css"));
    assert_eq!(
        found,
        [
            r#"color-contrast site.css:2 click "Add""#,
            r#"color-contrast site.css:3 click "Offer""#,
            r#"color-contrast site.css:4 press Enter on "Hours""#,
            r#"color-contrast site.css:5 click "Prices""#,
            r#"color-contrast site.css:6 hover "Rye""#,
            r#"color-contrast site.css:7 click the unnamed <button> beside "Sizes""#,
        ]
    );
}

#[test]
fn a_theme_that_a_wrapper_paints_is_switched_on_every_page() {
    let themed = |text: &str| {
        page(&format!(
            r#"<button onclick="parentNode.classList.toggle('dark')">Night</button>{text}"#
        ))
    };
    let css = "body { margin: 0 } main { min-height: 100vh } .dark { background: #222; color: #fff }\n.dim { color: #555 }";
    let project = Project::loose("", css);
    project.write("index.html", themed("<p>Baked today.</p>"));
    project.write("more.html", themed(r#"<p>Sold by weight.</p><p class="dim">Or whole.</p>"#));
    let report = project.report("review --select color-contrast", 1);
    assert_eq!(told(&report["findings"]), [r#"color-contrast site.css:3 click "Night""#]);
}

#[test]
fn a_search_that_is_cut_short_still_tells_of_a_lost_state_whose_control_it_tried() {
    let topic = |name: &str| {
        format!(
            "<p><button onclick=\"{name}.hidden = false\">On {name}</button></p><p id=\"{name}\" hidden>About {name}.</p>\n"
        )
    };
    let project = Project::loose(&["rye", "spelt", "oats", "corn"].map(topic).concat(), "");
    project.configure("  max_states: 2");
    project.commit("Start");
    project.replace("index.html", "rye.hidden = false", "");
    let report = project.report("review --base HEAD --select color-contrast", 0);
    assert_has(
        of_rule(&report, "state-lost")["message"].as_str().unwrap(),
        r#"1 state of the base can no longer be reached: click "On rye""#,
    );
    of_rule(&report, "search-cut-short");
}

#[test]
fn a_class_that_is_swapped_in_a_shared_menu_is_swapped_in_each_copy() {
    let menu = r#"<details><summary>Alerts</summary><p class="text-gray-400">Today</p></details>"#;
    let project =
        Project::loose(menu, ".text-gray-400 { color: #aaa } .text-gray-700 { color: #555 }");
    project.write("same.html", page(menu));
    project.commit("Start");
    project.report("fix", 0);
    for file in ["index.html", "same.html"] {
        assert_has(&project.fixed(file), "text-gray-700");
    }
}

#[test]
fn what_the_load_sets_in_motion_is_not_put_down_to_a_control() {
    let content = r#"<button onclick="this.dataset.used = 1">Idle</button><p id="slow">Fresh today.</p>
<script>onload = () => requestAnimationFrame(() => { slow.className = 'done' })</script>"#;
    let project =
        Project::loose(content, "p { color: #000; transition: color 1.4s } .done { color: #444 }");
    assert_eq!(project.report("review", 0)["states"].as_array().map_or(0, Vec::len), 0);
}

#[test]
fn a_slow_load_turns_no_carousel() {
    let content = r#"<p id="slide">Fresh today.</p><script>
const turn = () => { slide.className = 'note' };
setTimeout(turn, 2100); setInterval(turn, 2100);
for (const end = Date.now() + 2200; Date.now() < end;);</script>"#;
    assert_eq!(Project::loose(content, NOTE).report("review", 0)["status"], "pass");
}

#[test]
fn a_timer_waits_for_the_end_of_a_click() {
    let buttons = ["More", "Rye", "Spelt", "Oats", "Wheat", "Corn"]
        .map(|name| format!(r#"<button id="{name}" onclick="">{name}</button>"#));
    let script = r#"<img id="tip" src="data:," width="30" height="30" hidden>
<p id="menu" class="note" hidden>Baked today</p><script>
let isOver = false;
for (const button of document.querySelectorAll('button')) {
  button.onpointermove = button.onpointerup = () => { isOver = true; setTimeout(() => { if (isOver) tip.hidden = false }) };
  button.onpointerleave = () => { isOver = false };
}
More.onclick = () => setTimeout(() => { menu.hidden = false });</script>"#;
    let report = Project::loose(&(buttons.join("\n") + script), NOTE).report("review", 1);
    assert_eq!(told(&report["findings"]), [r#"color-contrast site.css:2 click "More""#]);
}

#[test]
fn a_state_that_a_script_loses_behind_an_unchanged_menu_is_told() {
    let project = Project::loose(
        r#"<details><summary>More</summary><button id="go">Help</button></details>
<p id="help" hidden>Call us.</p><script src="app.js"></script>"#,
        "button { min-height: 30px; margin-top: 9px }",
    );
    project.write("app.js", "go.onclick = () => { help.hidden = false };\n");
    project.commit("Start");
    project.write("app.js", "go.onclick = () => {};\n");
    assert_has(
        of_rule(&project.report("review --base HEAD", 0), "state-lost")["message"]
            .as_str()
            .unwrap(),
        r#"click "More", then "Help""#,
    );
}
