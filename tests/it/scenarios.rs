//! Sessions, scenarios and recordings, against a shop with a real login.

use crate::states::told;
use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

const PASSWORD: &str = "open-sesame-42";
const LOGIN: &str = r#"<form method="post" onsubmit="localStorage.member = 'gold'">
<label>Password <input type="password" name="password"></label> <button>Sign in</button></form>"#;
const READER: &str = r#"sessions:
  reader:
    page: /login.html
    steps:
      - fill: {target: "input[name=password]", value: {env: SHOP_WORD}}
      - click: text/Sign in"#;
const NOTE: &str = ".note { color: #999 } button, input, select { min-height: 30px }";

/// Serves a project's files as another server would.
struct Shop {
    server: Child,
    address: String,
}

impl Shop {
    fn serving(project: &Project) -> Self {
        let mut node = command("node", &project.path());
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-ins/shop.mjs"));
        let mut server = node
            .arg(project.path())
            .arg(project.outside("log"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let address =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, address }
    }
}

impl Drop for Shop {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn writes(project: &Project) -> Vec<String> {
    let log = project.log("log");
    log.lines()
        .filter(|line| !line.starts_with("GET ") && !line.starts_with("HEAD "))
        .map(str::to_owned)
        .collect()
}

fn reason(report: &Value) -> &str {
    assert_eq!(report["status"], "blocked", "{report:#}");
    report["reason"].as_str().unwrap()
}

#[test]
fn a_login_is_played_once_or_taken_from_playwright_and_its_secrets_reach_nothing() {
    let project = Project::loose("", NOTE);
    project.write("login.html", page(LOGIN));
    let account = r#"<p class="note" id="member" hidden>Your keys, which nobody else should ever be shown, are {secrets}</p>
<iframe title="Keys" srcdoc='<link rel="stylesheet" href="site.css"><p class="note">Once more, and in a frame this time, they are {secrets}</p>'></iframe>
<script>member.hidden = localStorage.member !== 'gold'</script>"#;
    project.write("account/index.html", page(account).replace("site.css", "/site.css"));
    let shop = Shop::serving(&project);
    let site =
        format!("site: {{pages: [/account/], session: reader}}\neval_target: {}\n", shop.address);
    let review = |sessions: &str, word: &str| {
        project.write("design-config.yaml", format!("{site}{sessions}"));
        let mut review = project.command("review --format json --out ../out");
        Run::from(review.env("SHOP_WORD", word).env("DESIGN_LOOP_LOG", "trace").output().unwrap())
            .exits(1)
    };
    let run = review(READER, PASSWORD);
    assert_eq!(told(&run.json()["findings"]), ["color-contrast site.css:2"]);
    assert_eq!(writes(&project), ["POST /login.html"]);
    let html = std::fs::read_to_string(project.outside("out/report.html")).unwrap();
    for secret in ["open-sesam", "token-5f3a"] {
        [&run.stdout, &run.stderr, &html].iter().for_each(|text| assert_lacks(text, secret));
    }
    assert_has(reason(&review(READER, "wrong-word").json()), "still asks for a password");

    let mut save = tool("save-session", &project.path());
    Run::from(
        save.args([&format!("{}/login.html", shop.address), PASSWORD, "auth.json"])
            .output()
            .unwrap(),
    )
    .exits(0);
    let saved = "sessions: {reader: {storage_state: auth.json}}";
    assert_eq!(told(&review(saved, "").json()["findings"]), ["color-contrast site.css:2"]);
    std::fs::write(project.outside("log.expired"), "").unwrap();
    assert_has(reason(&review(saved, "").json()), "the session has expired");
    std::fs::remove_file(project.outside("log.expired")).unwrap();
    project.write("account/index.html", page(LOGIN).replace("site.css", "/site.css"));
    assert_has(reason(&review(saved, "").json()), "every page asks for a password");

    let both = site.replace("/account/", "/account/, /index.html");
    project.write("design-config.yaml", format!("{both}{saved}"));
    for shard in ["1/2", "2/2"] {
        let run = project.run(&format!("review --format json --shard {shard}"));
        assert_lacks(&run.stdout, "asks for a password");
    }
}

#[test]
fn a_fork_is_given_no_secret() {
    let project = Project::loose(LOGIN, "");
    project.configure(&format!("  session: reader\n{}", READER.replace("/login.html", "/")));
    project.commit("Start");
    let hub = Hub::open(project);
    hub.state().is_fork = true;
    hub.clone.add("<p>Welcome.</p>");
    hub.push();
    let ran = hub.job().variable("SHOP_WORD", PASSWORD).exits(1);
    assert_has(
        reason(&ran.report()),
        "it needs SHOP_WORD, and a pull request from outside is given no secrets",
    );
}

/// Not `--offline`, which would keep the page from the shop's socket. It loads nothing but loopback.
#[test]
fn looking_around_writes_nothing_and_a_scenario_may() {
    let writers = r#"<p id="done" class="note" hidden>Saved.</p><script>
const shop = 'http://127.0.0.1' + ':{port}';
const socket = new WebSocket(shop.replace('http', 'ws'));
const worker = new Worker(URL.createObjectURL(new Blob([`onmessage = () => fetch('${shop}/worker', {method: 'POST'})`])));
const show = () => { done.hidden = false };
socket.onopen = () => document.body.classList.add('connected');
</script>
<button onclick="fetch('/fetch', {method: 'POST'}); show()">Fetch</button>
<button onclick="const own = new XMLHttpRequest(); own.open('DELETE', '/xhr'); own.send(); show()">Request</button>
<button onclick="socket.send('hello'); show()">Send</button>
<button onclick="navigator.sendBeacon('/beacon'); onpagehide = () => navigator.sendBeacon('/bye')">Count</button>
<button onclick="worker.postMessage(1)">Work</button>
<button onclick="location = '/logout'">Leave</button>
<label>Note <input onblur="fetch('/draft', {method: 'PUT'})"></label>
<div tabindex="0" data-lazy style="height: 50px; overflow: auto" onscroll="fetch('/read', {method: 'POST'})"><p style="height: 200px">News</p></div>
<iframe name="aside" title="Aside" hidden></iframe>
<form method="post" action="/form"><button>Order</button> <button formtarget="aside">Quietly</button> <button formtarget="_blank">Apart</button></form>"#;
    let project = Project::loose(writers, NOTE);
    let shop = Shop::serving(&project);
    let review = |more: &str| {
        project.configure(&format!("  pages: [/]\neval_target: {}\n{more}", shop.address));
        let mut review = command(env!("CARGO_BIN_EXE_design-loop"), &project.path());
        Run::from(review.args(["review", "--format", "json"]).output().unwrap()).json()
    };
    let report = review("");
    assert_eq!((told(&report["findings"]), writes(&project)), (vec![], vec![]));
    assert_lacks(&project.log("log"), "/logout");
    assert_has(&report["notes"].to_string(), r#"click \"Fetch\" on /"#);
    let steps = "[{wait: .connected}, {click: aria/Send}, {click: text/Fetch}, {click: text/Work}]";
    let report = review(&format!("scenarios: [{{name: save, steps: {steps}}}]"));
    assert_eq!(
        told(&report["findings"]),
        [r#"color-contrast site.css:2 wait for .connected, click "Send""#]
    );
    assert_eq!(writes(&project), ["MESSAGE", "POST /fetch", "POST /worker"]);
}

const VOUCHER: &str = r#"<label>Code <input id="code" onkeydown="event.key === 'Enter' && value === 'SPRING' && (worth.hidden = false)"></label>
<div id="worth" hidden><p class="note">Worth ten per cent.</p>
<label>For <select onchange="then.hidden = false"><option>Me<option value="f">A friend</select></label></div>
<p id="then" hidden><a id="next" href="thanks.html">Redeem</a></p>"#;

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_recording_that_chromes_own_player_plays_is_reviewed_after_each_step_and_fixed() {
    let project = Project::loose(VOUCHER, NOTE);
    project.write("thanks.html", page(&format!("<p>Thank you.</p>\n{SEARCH_BUTTON}")));
    let shop = Shop::serving(&project);
    let click = |selectors: Value| json!({"type": "click", "target": "main", "selectors": selectors, "offsetX": 5, "offsetY": 5});
    let mut redeem = click(json!([["aria/Redeem[role=\"link\"]"], ["#next"]]));
    redeem["assertedEvents"] = json!([{"type": "navigation"}]);
    let steps = json!([
        {"type": "setViewport", "width": 900, "height": 700, "deviceScaleFactor": 1, "isMobile": false, "hasTouch": false, "isLandscape": false},
        {"type": "navigate", "url": format!("{}/index.html", shop.address), "assertedEvents": [{"type": "navigation"}]},
        click(json!([["#renamed"], ["xpath///*[@id=\"code\"]"]])),
        {"type": "change", "value": "SPRING", "selectors": [["aria/Code"], ["pierce/#code"]], "target": "main"},
        {"type": "keyDown", "target": "main", "key": "Enter"},
        {"type": "keyUp", "target": "main", "key": "Enter"},
        {"type": "waitForElement", "selectors": ["text/Worth ten"], "visible": true},
        {"type": "change", "value": "f", "selectors": [["#worth", "select"]], "target": "main"},
        redeem,
    ]);
    project.write(
        "flows/redeem.json",
        format!("\u{feff}{}", json!({"title": "Redeem", "steps": steps})),
    );
    std::fs::write(
        project.outside("plain.json"),
        json!({"title": "Redeem", "steps": steps}).to_string(),
    )
    .unwrap();
    let played =
        tool("replay", &project.path()).arg(project.outside("plain.json")).output().unwrap();
    assert_has(&Run::from(played).exits(0).stdout, "Thank you.");

    project.configure("  pages: [/index.html]\n  states: off\nscenarios: [{name: redeem, recording: flows/redeem.json}]");
    project.commit("Start");
    let report = project.report("fix", 0);
    let entering = r##"click #renamed, fill "Code", press Enter"##;
    assert_eq!(
        told(&report["resolved"]),
        [
            format!(
                r#"button-name thanks.html:12 {entering}, wait for "Worth ten", fill select, click "Redeem""#
            ),
            format!("color-contrast site.css:2 {entering}"),
        ]
    );
}

#[test]
fn a_step_that_cannot_be_played_blocks_the_run_and_is_named() {
    let project =
        Project::loose("<button>Check out</button> <button>Empty the basket</button>", NOTE);
    project.configure("scenarios: [{name: buy, steps: [{press: Tab}, {click: text/Checkout}]}]");
    let report = project.report("review", 1);
    assert_has(
        reason(&report),
        r#"step 2 (click "Checkout") failed: nothing matches it; the nearest targets are `text/Check out`"#,
    );
    let picture = reason(&report).rsplit(' ').next().unwrap();
    assert!(std::fs::read(project.path().join(picture)).unwrap().starts_with(b"\x89PNG"));

    project.write("flow.json", r#"{"steps": [{"type": "customStep", "name": "x"}]}"#);
    project.configure("scenarios: [{name: buy, recording: flow.json}]");
    assert_has(
        reason(&project.report("review", 1)),
        "flow.json: step 1 (customStep) cannot be played",
    );
    for (config, error) in [
        ("scenarios: [{name: a, steps: [{clik: b}]}]", "did you mean `click`?"),
        ("scenarios: [{name: a, steps: [{click: b, hover: c}]}]", "step 1 must be exactly one of"),
        ("scenarios: [{name: a, steps: [{wait: '500'}]}]", "name what it waits for"),
        ("scenarios:\n- name: a\n  steps:\n  - click: #buy", "put it in quotes"),
        ("  session: admin", "there is no session `admin`"),
        ("sessions: {a: {page: /login}}", "needs either `page` and `steps`, or `storage_state`"),
        ("  max_states: 0", "from 1 to 1000"),
        ("  storybook: book", "has no index.json"),
    ] {
        project.configure(config);
        assert_has(&project.run("review").error(), error);
    }
}

#[test]
fn what_arrives_while_a_step_is_being_measured_is_judged_at_the_next() {
    // The attribute is set as a measurement begins.
    let order = r#"<button onclick="sent.hidden = false">Order</button>
<p id="sent" hidden>Sent.</p><p id="done" class="note" hidden>Accepted.</p><script>
new MutationObserver(() => { done.hidden = sent.hidden }).observe(document, {subtree: true, attributeFilter: ['data-design-loop-listens']})</script>"#;
    let project = Project::loose(order, NOTE);
    project.configure("  states: off\nscenarios: [{name: order, steps: [{click: text/Order}, {wait: text/Accepted}]}]");
    assert_eq!(project.report("review", 1)["findings"][0]["location"]["line"], 2);
}

#[test]
fn a_fee_that_a_later_page_adds_and_an_error_that_nobody_hears_are_found() {
    let project = Project::loose("<p>One ticket: $20</p><p><a href=till.html>Buy</a></p>", NOTE);
    let till = "<p>Booking fee: $4</p><p>Total: $24</p><button onclick='why.hidden = false'>Pay</button><p id=why class=error hidden>Your card was refused.</p>";
    project.write("till.html", page(till));
    project.configure("  pages: [/]\nscenarios: [{name: buy, page: /, steps: [{click: text/Buy}, {click: text/Pay}]}]");
    let findings = project.report("review", 1)["findings"].to_string();
    assert_has(&findings, "dark-pattern/hidden-cost");
    assert_has(&findings, "widget/unannounced");
}
