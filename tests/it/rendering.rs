//! What is rendered: settling, pixels, frames, and sites that another server serves.

use crate::support::*;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde_json::Value;
use std::sync::{Arc, Mutex};

/// "rule result selector" for each occurrence, sorted.
fn seen(report: &Value) -> Vec<String> {
    let line = |f: &Value, o: &Value| {
        format!("{} {} {}", f["rule"], f["result"], o["selector"]).replace('"', "")
    };
    let findings = report["findings"].as_array().unwrap().iter();
    let mut lines: Vec<_> = findings
        .flat_map(|f| f["occurrences"].as_array().unwrap().iter().map(move |o| line(f, o)))
        .collect();
    lines.sort();
    lines
}

/// A server on loopback that records each request's path and headers.
struct Preview {
    url: String,
    requests: Arc<Mutex<Vec<String>>>,
    _runtime: tokio::runtime::Runtime,
}

fn preview(
    answer: impl Fn(&str, &HeaderMap) -> Response + Clone + Send + Sync + 'static,
) -> Preview {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let (url, requests) =
        (format!("http://{}", listener.local_addr().unwrap()), Arc::<Mutex<Vec<_>>>::default());
    let log = requests.clone();
    let handler = async move |uri: Uri, headers: HeaderMap| {
        log.lock().unwrap().push(format!("{uri} {headers:?}"));
        if uri.path() == "/slow.woff2" {
            tokio::time::sleep(std::time::Duration::from_millis(1500)).await;
        }
        if uri.path() == "/site.css" {
            ([("content-type", "text/css")], CSS).into_response()
        } else {
            answer(uri.path(), &headers)
        }
    };
    runtime.spawn(async { axum::serve(listener, axum::Router::new().fallback(handler)).await });
    Preview { url, requests, _runtime: runtime }
}

fn project_for(preview: &Preview, site: &str) -> Project {
    let project = Project::empty();
    project.configure(&format!("{site}\neval_target: {}", preview.url));
    project
}

#[test]
fn r1_a_shell_that_fills_late_and_polls_for_ever_shows_its_real_fault() {
    let project = Project::loose("", "");
    let fill = format!(
        "setTimeout(() => root.innerHTML = `<main><h1>Shop</h1>{PHOTO}</main>`, 800); setInterval(() => fetch('site.css'), 50)"
    );
    project.write("index.html", format!("<!doctype html><html lang=en><title>Shop</title><div id=root></div><script>{fill}</script>"));
    assert_eq!(seen(&project.report("review", 1)), ["image-alt fail img"]);
}

#[test]
fn r2_a_login_page_or_an_error_is_not_measured_and_nothing_is_edited() {
    let server = preview(|path, _| match path {
        "/private" => Redirect::temporary("/password").into_response(),
        "/away" => Redirect::temporary("https://login.invalid/sso").into_response(),
        "/broken" => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        _ => Html(page(SEARCH_BUTTON)).into_response(),
    });
    let report =
        project_for(&server, "  pages: [/private, /away, /broken]").report("fix --apply", 1);
    for (index, reason) in [
        "/private redirects to /password",
        "/away redirects to https://login.invalid/sso",
        "answered 500 for /broken",
    ]
    .iter()
    .enumerate()
    {
        assert_has(report["pages"][index]["reason"].as_str().unwrap(), reason);
    }
    assert_eq!((seen(&report).len(), report["changes"].as_array().unwrap().len()), (0, 0));
}

#[test]
fn r3_pixels_decide_gradients_pseudo_elements_and_overlays() {
    let css = ".sky { background: linear-gradient(#001a33, #202060) } .white { color: #fff } .grey { color: #333 }
        .veil { position: relative; z-index: 0 } .veil::before { content: ''; position: absolute; inset: 0; z-index: -1; background: #111 }
        .fog { position: relative } .fog::after { content: ''; position: absolute; inset: 0; background: #fffc }";
    let content = r#"<div class="sky"><p class="white">White on sky.</p></div><div class="veil"><p class="white">White on veil.</p></div>
        <div style="height: 2000px"></div><div class="sky"><p id="a" class="grey">Grey on sky.</p></div>
        <div class="veil"><p id="b" class="grey">Grey on veil.</p></div><p id="c" class="fog">Black under fog.</p>"#;
    let project = Project::loose(content, css);
    assert_eq!(
        seen(&project.report("review", 1)),
        ["a", "b", "c"].map(|id| format!("color-contrast fail #{id}"))
    );
    project.run("fix --apply");
    assert_has(&project.read("site.css"), ".white { color: #fff }");
}

#[test]
fn text_on_a_picture_that_did_not_load_stays_undecided() {
    let project = Project::loose(
        "<p>On a photo.</p>",
        "p { color: #fff; background: url(https://photos.invalid/a.jpg) }",
    );
    assert_eq!(seen(&project.report("review", 0)), ["color-contrast cannot_verify p"]);
}

#[test]
fn r4_and_r5_modern_colours_and_fading_text_are_measured_at_their_end() {
    let css = "#a { color: oklch(0.8 0 0) } #b { color: oklch(0.8 none none) } #c { color: oklch(8e-1 0 0) } #d { color: #999 }
        #d, #e { animation: 3s fade } @keyframes fade { from { opacity: 0 } }";
    let content = ["a", "b", "c", "d", "e"].map(|id| format!("<p id={id}>Some text.</p>")).concat();
    let report = Project::loose(&content, css).report("review", 1);
    assert_eq!(seen(&report), ["a", "b", "c", "d"].map(|id| format!("color-contrast fail #{id}")));
    let mut ratios: Vec<_> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|f| format!("{:.1}", f["measured"].as_f64().unwrap()))
        .collect();
    ratios.sort();
    assert_eq!(ratios, ["1.9", "1.9", "1.9", "2.8"]);
}

#[test]
fn what_jquery_animates_is_measured_at_its_end() {
    let content = "<p id=a>Dark text.</p><p id=b>Pale text.</p><script src=jquery.min.js></script>
        <script>$('p').animate({opacity: 1}, 60000)</script>";
    let project = Project::loose(content, "#a { opacity: .2 } #b { opacity: 0; color: #999 }");
    let jquery =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tools/node_modules/jquery/dist/jquery.min.js");
    project.write("jquery.min.js", std::fs::read(jquery).unwrap());
    assert_eq!(seen(&project.report("review", 1)), ["color-contrast fail #b"]);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn r6_a_late_font_is_waited_for_and_ten_reviews_agree() {
    let late = "<style>@font-face { font-family: Late; src: url(slow.woff2) } p { font-family: Late }</style><p>Text.</p>
        <script>document.fonts.load('1em Late').catch(() => document.querySelector('p').style.color = '#999')</script>";
    let server = preview(move |_, _| Html(page(late)).into_response());
    let project = project_for(&server, "  pages: [/]");
    let first = project.report("review", 1);
    assert_eq!(seen(&first), ["color-contrast fail p"]);
    for _ in 1..10 {
        assert_eq!(project.report("review", 1)["findings"], first["findings"]);
    }
}

#[test]
fn a_load_listener_that_a_ready_callback_adds_always_runs() {
    // As jQuery 3 defers `ready`. With nothing else to fetch, `load` would win.
    let body = "<p>Text.</p><script>addEventListener('DOMContentLoaded', () => setTimeout(() => setTimeout(() =>
        addEventListener('load', () => document.querySelector('p').style.color = '#999'))))</script>";
    let server = preview(move |_, _| Html(page(body)).into_response());
    let report = project_for(&server, "  pages: [/]").report("review", 1);
    assert_eq!(seen(&report), ["color-contrast fail p"]);
}

#[test]
fn r7_a_waiver_spares_one_rule_in_one_place_and_an_unused_one_is_named() {
    let project = Project::loose(
        &format!("<div class=brand><p>Logo</p>{SEARCH_BUTTON}</div><p id=note>Note</p>"),
        "p { color: #999 }",
    );
    project.configure("ignore:\n- {rule: color-contrast, selector: .brand, reason: Logo.}\n- {rule: layout, page: /old/*, reason: Old.}");
    let report = project.report("review", 1);
    assert_eq!(seen(&report), ["button-name fail button.tool", "color-contrast fail #note"]);
    assert_eq!(
        report["notes"],
        serde_json::json!([
            "Waiver 2 under `ignore` (layout, /old/*) is unused on the pages reviewed."
        ])
    );
}

#[test]
fn r8_a_serve_command_is_used_and_one_that_exits_or_never_listens_is_an_error() {
    let project = Project::loose(SEARCH_BUTTON, "");
    project.write(
        "serve.js",
        "require('http').createServer((q, r) => require('fs').readFile(q.url == '/' ? 'index.html' : q.url.slice(1), (e, body) =>
            r.writeHead(e ? 404 : 200, {'content-type': q.url.endsWith('css') ? 'text/css' : 'text/html'}).end(body))).listen(process.env.PORT)",
    );
    project.configure("  serve: node serve.js");
    assert_eq!(project.report("fix --apply", 0)["changes"][0]["files"][0], "index.html");
    for (serve, ending) in [
        ("echo no port today", "exited before it listened"),
        ("echo no port today; sleep 600", "did not listen within 2 s"),
    ] {
        project.configure(&format!("  serve: {serve}\ntimeout_seconds: 2"));
        let report = project.report("review", 1);
        assert_has(report["reason"].as_str().unwrap(), ending);
        assert!(report["reason"].as_str().unwrap().ends_with("\nno port today"));
    }
}

#[test]
fn r9_a_previews_header_and_cookie_go_to_it_alone_and_into_no_report() {
    let second = preview(|_, _| StatusCode::NO_CONTENT.into_response());
    // With no referrer, a frame and a request by script, as who asks must not decide where a header goes.
    let url = &second.url;
    let content = format!("<meta name=referrer content=no-referrer><img src='{url}/a.png' alt=Loaf>{PHOTO}
        <iframe title=Map src='{url}/map'></iframe><script>fetch('{url}/data', {{mode: 'no-cors', credentials: 'include'}})</script>");
    let first =
        preview(move |_, headers| match (headers.get("x-preview-key"), headers.get("cookie")) {
            (Some(key), Some(cookie))
                if key == "open-sesame-42" && cookie == "session=crumb-of-bread" =>
            {
                Html(page(&content)).into_response()
            }
            _ => StatusCode::UNAUTHORIZED.into_response(),
        });
    let project = project_for(
        &first,
        "  pages: [/]\n  headers: {x-preview-key: {env: PREVIEW}}\n  cookies: {session: crumb-of-bread}",
    );
    // Not offline, so that the second origin is really asked. Both are on loopback.
    let mut review = command(env!("CARGO_BIN_EXE_design-loop"), &project.path());
    let run = Run::from(
        review
            .args(["review", "--format", "json"])
            .env("PREVIEW", "open-sesame-42")
            .output()
            .unwrap(),
    )
    .exits(1);
    let report = run.json();
    assert_eq!([&report["status"], &report["findings"][0]["rule"]], ["fail", "image-alt"]);
    let elsewhere = second.requests.lock().unwrap().concat();
    ["/a.png", "/map", "/data"].iter().for_each(|path| assert_has(&elsewhere, path));
    for secret in ["open-sesame", "crumb"] {
        assert_lacks(&format!("{elsewhere}{}{}", run.stdout, run.stderr), secret);
    }
    assert_has(&project.run("review").error(), "PREVIEW, which is not set");
}

#[test]
fn r10_a_frozen_server_proves_nothing() {
    let server = preview(|_, _| Html(page(SEARCH_BUTTON)).into_response());
    let project = project_for(&server, "");
    project.write("index.html", page(SEARCH_BUTTON));
    assert_has(
        project.report("fix --apply", 1)["findings"][0]["why"].as_str().unwrap(),
        "the render did not change",
    );
    assert_eq!(project.read("index.html"), page(SEARCH_BUTTON));
}

#[test]
fn shadow_roots_frames_lazy_content_and_the_dark_scheme_are_seen() {
    let content = r#"<div id="host"><template shadowrootmode="open"><p style="color: #999">In shadow.</p></template></div>
<iframe title="Part" src="part.html"></iframe><p id="night">Dark only.</p><div id="late" style="margin-top: 3000px">Below.</div>
<script>new IntersectionObserver(([seen]) => seen.isIntersecting && (late.innerHTML = '<input>')).observe(late)</script>"#;
    let project =
        Project::loose(content, "@media (prefers-color-scheme: dark) { #night { color: #ccc } }");
    project.write("part.html", format!("<!doctype html><title>Part</title>\n{PHOTO}"));
    project.configure("  pages: [/]\n  color_schemes: [dark]");
    let report = project.report("review", 1);
    let expected = [
        "color-contrast fail #host >>> p",
        "color-contrast fail #night",
        "image-alt fail iframe(/part.html) >>> img",
        "label fail input",
    ];
    assert_eq!(seen(&report), expected);
    assert_has(&report.to_string(), r#"{"file":"part.html","line":2}"#);
}

#[test]
fn pages_come_from_a_sitemap_or_a_crawl() {
    let project =
        Project::loose("<a href=a.html>First page</a> <a href=photo.svg>The photo</a>", "");
    project.write("a.html", page("<a href=b.html#top>Second page</a> <a href=index.html>Home</a>"));
    project.write("b.html", page(""));
    project.write("orphan.html", page(""));
    project.write(
        "map.xml",
        "<sitemapindex><sitemap><loc>https://shop.example/pages.xml</loc></sitemap></sitemapindex>",
    );
    project.write(
        "pages.xml",
        "<urlset><url><loc> https://shop.example/orphan.html </loc></url></urlset>",
    );
    for (yaml, pages) in [
        ("  crawl: true", vec!["/", "/a.html", "/b.html"]),
        ("  sitemap: map.xml", vec!["/orphan.html"]),
    ] {
        project.configure(yaml);
        let report = project.report("review --select image-alt", 0);
        assert_eq!(
            report["pages"]
                .as_array()
                .unwrap()
                .iter()
                .map(|page| page["path"].as_str().unwrap())
                .collect::<Vec<_>>(),
            pages
        );
    }
}

#[test]
fn a_page_past_the_limit_is_refused_and_the_others_go_on() {
    let project = Project::loose(PHOTO, "");
    project.write("huge.html", page(&"<i></i>".repeat(70_000)));
    project.write(
        "grown.html",
        page("<script>document.body.innerHTML = '<i></i>'.repeat(70000)</script>"),
    );
    let report = project.report("review", 1);
    for page in &report["pages"].as_array().unwrap()[..2] {
        assert_has(page["reason"].as_str().unwrap(), "the limit of 60000");
    }
    assert_eq!(seen(&report), ["image-alt fail img"]);
}

#[test]
fn sarif_and_rdjson_carry_the_line_and_never_hide_an_unseen_page() {
    let project = Project::loose(PHOTO, "");
    project.configure("  pages: [/, /gone.html]");
    let sarif = &project.run("review --format sarif").exits(1).json()["runs"][0];
    assert_eq!(
        sarif["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"],
        FIRST_LINE
    );
    assert_eq!(sarif["invocations"][0]["executionSuccessful"], false);
    let diagnostics = &project.run("review --format rdjson").exits(1).json()["diagnostics"];
    assert_has(diagnostics[0]["message"].as_str().unwrap(), "/gone.html");
    assert_eq!(
        (&diagnostics[1]["location"]["range"]["start"]["line"], &diagnostics[1]["severity"]),
        (&FIRST_LINE.into(), &"ERROR".into())
    );
}

#[test]
fn a_page_that_starts_a_worker_is_measured() {
    let project = Project::loose(&format!("{PHOTO}<script>new Worker('search.js')</script>"), "");
    project.write("search.js", "onmessage = () => {};");
    project.configure("timeout_seconds: 30");
    let report = project.report("review", 1);
    assert_eq!([&report["status"], &report["findings"][0]["rule"]], ["fail", "image-alt"]);
}

#[test]
fn a_page_that_renders_in_slices_is_measured_after_the_last() {
    let script = format!(
        "<script>onload = () => {{ const {{ port1, port2 }} = new MessageChannel(), end = Date.now() + 1500;
        port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : document.querySelector('main').insertAdjacentHTML('beforeend', `{PHOTO}`);
        port2.postMessage(0) }}</script>"
    );
    assert_eq!(Project::loose(&script, "").report("review", 1)["findings"][0]["rule"], "image-alt");
}

#[test]
fn a_chart_that_is_caught_at_another_moment_is_not_held_against_a_fix() {
    // It ends elsewhere once the button has a name, as it might by chance.
    let chart = "<svg width=300 height=60 aria-hidden=true style='display: block; margin-top: 80px'><rect height=60 /></svg>
        <script>for (const step of [1, 2, 3, 4, 5]) document.querySelector('rect').setAttribute('width', step * (document.querySelector('button').ariaLabel ? 50 : 10))</script>";
    let project = Project::new(&format!("{SEARCH_BUTTON}{chart}"), "");
    assert_eq!(project.report("fix", 0)["changes"][0]["rule"], "button-name");
}

#[test]
fn a_timer_that_follows_slow_rendering_is_still_run() {
    let script = "<p id=bar style='color: #ccc'>Loading</p><script>onload = () => setTimeout(() => {
        const { port1, port2 } = new MessageChannel(), end = Date.now() + 1500;
        port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : setTimeout(() => bar.remove(), 1500);
        port2.postMessage(0) }, 100)</script>";
    assert_eq!(Project::loose(script, "").report("review", 0)["status"], "pass");
}

#[test]
fn what_a_script_animates_frame_by_frame_is_measured_at_its_end() {
    let fading = "<p id=note>Baked today.</p><script>const start = Date.now();
        (function draw() { const share = Math.min((Date.now() - start) / 1900, 1);
          note.style.color = share < 1 ? '#000' : '#b0b0b0'; if (share < 1) requestAnimationFrame(draw) })()</script>";
    let report = Project::new(fading, "").report("review --states off", 1);
    assert_has(report["findings"][0]["message"].as_str().unwrap(), "#b0b0b0");
}

#[test]
fn a_loading_bar_that_waits_for_an_idle_machine_comes_to_its_end() {
    let script = "<p id=bar style='color: #ccc'>Loading</p><script>let last = performance.now(), punctual = 0;
        const id = setInterval(() => { const now = performance.now();
          punctual += Math.abs(now - last - 100) < 20; last = now;
          if (punctual === 15) { clearInterval(id); bar.remove() } }, 100)</script>";
    assert_eq!(Project::loose(script, "").report("review", 0)["status"], "pass");
}

#[test]
fn a_timer_that_checks_the_clock_finds_itself_on_time() {
    let script = "<p id=bar style='color: #ccc'>Loading</p><script>const end = Date.now() + 1800;
        (function wait() { if (Date.now() < end) setTimeout(wait, end - Date.now()); else bar.remove() })()</script>";
    assert_eq!(Project::loose(script, "").report("review", 0)["status"], "pass");
}

#[test]
fn a_tab_that_has_followed_many_links_follows_the_next() {
    let script = "<p id=bar style='color: #ccc'>Loading</p><script>for (let n = 1; n <= 300; n++) history.replaceState(0, '', '#' + n);
        if (location.hash === '#300') bar.remove()</script>";
    assert_eq!(Project::loose(script, "").report("review", 0)["status"], "pass");
}

#[test]
fn a_script_that_a_loader_asks_for_at_once_runs_before_the_load_event() {
    // As RequireJS waits 4 ms before each request.
    let loader = "<p>Text.</p><script>setTimeout(() => document.head.append(Object.assign(document.createElement('script'), {src: 'late.js'})), 4)</script>";
    let project = Project::loose(loader, "");
    project.write(
        "late.js",
        "addEventListener('load', () => document.querySelector('p').style.color = '#999')",
    );
    assert_eq!(seen(&project.report("review", 1)), ["color-contrast fail p"]);
}

#[test]
fn text_on_a_gradient_is_held_to_level_aaa_where_that_is_asked_for() {
    let project = Project::loose(
        "<p>Some text</p>",
        "p { color: #666; background: linear-gradient(#fff, #eee) }",
    );
    project.configure("wcag: AAA");
    assert_eq!(seen(&project.report("review", 1)), ["color-contrast-enhanced fail p"]);
}
