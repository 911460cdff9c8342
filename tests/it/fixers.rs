//! What each fixer writes, and what it leaves to a person.

use crate::support::*;

/// Fixes to the end, and shows by a fresh review that nothing fails any more.
#[track_caller]
fn mended(project: Project) -> Project {
    assert_ne!(project.report("fix --apply", 0)["resolved"], serde_json::json!([]));
    let review = project.report("review", 0);
    let findings = review["findings"].as_array().unwrap();
    assert!(findings.iter().all(|finding| finding["result"] != "fail"), "{review:#}");
    project
}

/// Has the page load a minified stylesheet before its own.
fn vendor(project: &Project, content: &str, css: &str) {
    project.write("ui.min.css", css);
    let link = r#"<link rel="stylesheet" href="ui.min.css"><link"#;
    project.write("index.html", page(content).replacen("<link", link, 1));
}

#[test]
fn f7_one_colour_on_white_and_on_dark_passes_on_both() {
    let content = r#"<p class="note">Light.</p><div class="dark"><p class="note">Dark.</p></div>"#;
    let on = |dark: &str| {
        mended(Project::loose(
            content,
            &format!(".dark {{ background: {dark} }}\n.note {{ color: #999 }}"),
        ))
        .read("site.css")
    };
    assert!(on("#000").ends_with(".note { color: #767676 }\n"));
    assert!(
        on("#222")
            .ends_with(".note { color: #767676 }\n.note:where(.dark *) {\n  color: #999;\n}\n")
    );
}

#[test]
fn a_faded_text_that_no_shade_mends_does_not_hold_back_the_others() {
    let content = r#"<p>This month.</p><p class="other">Next month.</p>"#;
    let css = mended(Project::loose(content, "p { color: #888 }\n.other { opacity: .3 }"))
        .read("site.css");
    assert_has(&css, "p { color: #767676 }");
}

#[test]
fn text_in_a_closed_menu_is_not_made_unreadable() {
    let content =
        r#"<p class="note">Light.</p><div class="menu" hidden><p class="note">Dark.</p></div>"#;
    let css = mended(Project::loose(content, ".menu { background: #222 }\n.note { color: #999 }"))
        .read("site.css");
    assert_has(&css, ".note:where(.menu *) {\n  color: #999;");
}

#[test]
fn white_text_stays_white_and_its_button_darkens_border_and_all() {
    let css = ".buy { color: #fff; background: #3a9fe0; border: 1px solid #3a9fe0 }";
    let css = mended(Project::loose(r#"<p class="buy">Buy now</p>"#, css)).read("site.css");
    assert_has(&css, ".buy { color: #fff; background: #0a7cb9; border: 1px solid #0a7cb9 }");
}

#[test]
fn a_variable_moves_far_only_where_it_has_no_other_role() {
    let css = ":root { --muted: #999; --line: #aaa; --rgb: 160, 160, 160 }\n.a { color: var(--muted) }\n\
        .b { color: var(--line); border: 1px solid var(--line) }\n.c { color: rgba(var(--rgb), 1) }";
    let css = mended(Project::loose(
        r#"<p class="a">One</p><p class="b">Two</p><p class="c">Three</p>"#,
        css,
    ))
    .read("site.css");
    assert_has(
        &css,
        ":root { --muted: #767676; --line: #aaa; --line-text: #767676; --rgb: 118, 118, 118 }",
    );
    assert_has(&css, ".b { color: var(--line-text); border: 1px solid var(--line) }");
}

#[test]
fn a_themes_variable_is_changed_in_that_theme_alone() {
    let css = "\
        :root { --page: #fff; --ink: #111; --muted: #999; --good: #10b981 }\n\
        .night { --page: #111; --ink: #eee; --muted: #aaa; --good: #34d399 }\n\
        body { background: var(--page); color: var(--ink) }\n\
        .hint { color: var(--muted) }\nsmall { color: var(--muted) }\n::placeholder { color: var(--muted) }\n\
        .dot { background: var(--muted); height: 9px }\n\
        .gain { color: var(--good) }\n.pill { color: #fff; background: var(--good) }";
    let content = r#"<p class="hint">Hint</p><input aria-label="Search" placeholder="Search the whole shop"><div class="dot"></div><p class="gain">Up</p><p class="pill">New</p>"#;
    let project = Project::loose(content, css);
    project.run("fix --apply --safe-only").exits(1);
    assert_has(&project.read("site.css"), "--muted: #999;");
    let css = mended(project).read("site.css");
    assert_has(&css, ":root { --page: #fff; --ink: #111; --muted: #767676; --good: #0c865d }");
    assert_has(&css, ".night { --page: #111; --ink: #eee; --muted: #aaa; --good: #34d399 }");
    assert_has(
        &css,
        ".gain { color: var(--good) }\n.pill { color: #fff; background: var(--good) }",
    );
}

#[test]
fn a_vendors_variable_that_cannot_change_is_mixed_where_it_is_used() {
    let content = r#"<link rel="stylesheet" href="vendor/kit.css"><p class="gain">Up</p><p class="pill">New</p>"#;
    let project = Project::loose(content, ".gain { color: var(--good) }");
    project.write(
        "vendor/kit.css",
        ":root { --good: #10b981 }\n.pill { color: #111; background: var(--good) }",
    );
    assert_has(
        &mended(project).read("site.css"),
        ".gain { color: color-mix(in srgb, var(--good) 70%, black) }",
    );
}

#[test]
fn colours_that_a_script_hands_out_are_not_replaced_by_one() {
    let content = r#"<p class="event">Call</p><p class="event">Lunch</p><script>
        document.querySelectorAll('.event').forEach((event, at) => event.style.setProperty('--kind', ['#f59e0b', '#10b981'][at]))
        </script>"#;
    let project = Project::loose(content, ".event { color: var(--kind) }");
    project.run("fix --apply").exits(1);
    assert_has(&project.read("site.css"), ".event { color: var(--kind) }");
}

#[test]
fn muted_white_is_mended_where_solid_white_would_only_just_pass() {
    let css = ".band { background: #1d809f }\n.band p { color: rgba(255, 255, 255, 0.7) }";
    let css =
        mended(Project::loose(r#"<div class="band"><p>Services</p></div>"#, css)).read("site.css");
    assert_has(&css, ".band { background: #075c74 }\n.band p { color: rgba(255, 255, 255, 0.7) }");
}

#[test]
fn a_page_of_labels_takes_the_language_of_the_readme_only_if_they_look_like_it() {
    let project = Project::loose("<p>Welcome</p>", "");
    let undeclared = |content| page(content).replace(" lang=\"en\"", "");
    project.write(
        "index.html",
        undeclared(
            "<p>Mailboxes Updated just now Inbox Drafts Sent Trash Flagged Everything Nothing</p>",
        ),
    );
    project.write(
        "other.html",
        undeclared("<p>Kasse Konto Profil Anmelden Hilfe Suche Karte Preise Einstellungen</p>"),
    );
    project.run("fix --apply").exits(1);
    assert_lacks(&project.read("index.html"), "lang=");
    project.write(
        "README.md",
        "This is the mail client that we have built for you and all of your team.",
    );
    project.run("fix --apply --reset").exits(1);
    assert_has(&project.read("index.html"), "<html lang=\"en\">");
    assert_lacks(&project.read("other.html"), "lang=");
}

#[test]
fn a_page_with_no_prose_takes_the_language_of_pages_with_the_same_words() {
    let menu = "<p>Dashboard Icons Google Profile Tables Login Register Upgrade Plugins</p>";
    let project = Project::loose(menu, "");
    let undeclared = |content| page(content).replace(" lang=\"en\"", "");
    project.write("same.html", undeclared(menu));
    project.write(
        "other.html",
        undeclared("<p>Kasse Konto Profil Login Hilfe Suche Karte Preise Start</p>"),
    );
    project.run("fix --apply").exits(1);
    assert_has(&project.read("same.html"), "<html lang=\"en\">");
    assert_lacks(&project.read("other.html"), "lang=\"en\"");
}

#[test]
fn a_colour_is_traced_past_a_declaration_that_reads_an_empty_variable() {
    let css = "main { color: #999 }\n.card { --card-color: ; color: var(--card-color) }";
    let css =
        mended(Project::loose(r#"<div class="card"><p>Body</p></div>"#, css)).read("site.css");
    assert_has(&css, "main { color: #767676 }");
}

#[test]
fn a_gradient_that_fills_letters_is_not_taken_for_a_background() {
    let css = ".loss { color: #f44335 }\n\
        .shiny { background: linear-gradient(#c00, #900); background-clip: text; -webkit-text-fill-color: transparent }";
    let project =
        Project::loose(r#"<p class="loss">Down</p><p class="loss shiny">Far down</p>"#, css);
    project.run("fix --apply");
    assert_has(&project.read("site.css"), ".loss { color: #e12d23 }\n.shiny");
}

#[test]
fn a_page_that_fades_in_is_compared_at_rest() {
    let css = "@keyframes rise { from { opacity: 0; transform: translateY(12px) } to { opacity: 1; transform: none } }\n\
        main { animation: rise 1s both }\n.note { color: #999 }";
    let project = Project::loose(r#"<h2>Welcome to the shop</h2><p class="note">Note</p>"#, css);
    // A picture taken halfway can pass for noise in the end, so the comparisons themselves are read.
    let run = project.command("fix --apply").env("DESIGN_LOOP_LOG", "debug").output().unwrap();
    let log = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success(), "{log}");
    assert_has(&log, "texts undecided");
    assert_lacks(&log, "differs at");
    assert_has(&project.read("site.css"), &css.replace("#999", "#767676"));
}

#[test]
fn a_switch_takes_its_own_heading_and_a_checkbox_does_not_take_its_groups() {
    let switch = |heading| {
        format!(
            r#"<div><h3>{heading}</h3></div><div class="form-switch"><input type="checkbox"></div>"#
        )
    };
    let group = r#"<div><h3>Toppings</h3><input type="checkbox"></div>"#;
    let project = Project::loose(&(switch("Dark mode") + &switch("Fixed header") + group), "");
    project.run("fix --apply").exits(1);
    let html = project.read("index.html");
    for name in ["Dark mode", "Fixed header"] {
        assert_has(
            &html,
            &switch(name).replace("\"checkbox\"", &format!("\"checkbox\" aria-label=\"{name}\"")),
        );
    }
    assert_has(&html, group);
}

#[test]
fn a_minified_stylesheet_is_overridden_in_one_readable_file() {
    let project = Project::loose("", "");
    let vendored = "@media screen{.tag{color:#999}}.tag-go{color:#060}.hint{color:#aaa!important}";
    let content = r#"<p class="tag">Tag</p><p class="tag tag-go">Go</p><p class="hint">Hint</p>"#;
    project.write("css/ui.min.css", vendored);
    project.write("index.html", page(content).replace("site.css", "css/ui.min.css"));
    project.write("docs/a.html", page("<p>Plain.</p>").replace("site.css", "../css/ui.min.css"));
    let with_base = page("<p>Plain.</p>").replace("<link", "<base href='../'><link");
    project.write("docs/b.html", with_base.replace("site.css", "./css/ui.min.css?from=/b"));
    let project = mended(project);
    assert_has(&project.read("docs/b.html"), "href=\"./css/design-loop.css\"");
    assert_eq!(project.read("css/ui.min.css"), vendored);
    let overrides = project.read("css/design-loop.css");
    assert_has(
        &overrides,
        "@media screen {\n  .tag:where(:not(.tag-go)) {\n    color: #767676;\n  }\n}",
    );
    assert_has(&overrides, ".hint {\n  color: #767676 !important;\n}");
    assert_eq!(
        project
            .read("index.html")
            .matches("\n  <link href=\"css/design-loop.css\" rel=\"stylesheet\">")
            .count(),
        1
    );
    assert_has(&project.read("docs/a.html"), "href=\"../css/design-loop.css\"");
}

#[test]
fn names_come_from_evidence_on_the_page() {
    let cases = [
        (
            r#"<a class="tool" href="https://github.com/acme"><svg></svg></a>"#,
            r#"aria-label="GitHub""#,
        ),
        (r#"<button class="tool" data-bs-dismiss="modal"></button>"#, r#"aria-label="Close""#),
        (
            r#"<button class="tool"><span hidden>Save "draft"</span></button>"#,
            r#"aria-label="Save &quot;draft&quot;""#,
        ),
        (
            r#"<div><label>Email:</label><input type="email"></div>"#,
            r#"<label for="email">Email:</label><input type="email" id="email">"#,
        ),
        (r#"<div><label for="gone">Email</label><input id="work"></div>"#, r#"<label for="work">"#),
        (
            r#"<div><select><option value="">Choose a size</option></select></div>"#,
            r#"aria-label="Choose a size""#,
        ),
        (r#"<div><input name="firstName"></div>"#, r#"aria-label="First name""#),
    ];
    let content = cases.map(|case| case.0).join("\n");
    let html =
        mended(Project::loose(&content, "a, input, select { display: block; min-height: 30px }"))
            .read("index.html");
    cases.iter().for_each(|(_, name)| assert_has(&html, name));
}

#[test]
fn where_a_control_stands_names_it() {
    let arrow = |side| format!(r#"<button><i class="fa fa-chevron-{side}"></i></button>"#);
    let (left, right, code) = (arrow("left"), arrow("right"), r#"<input maxlength="1">"#.repeat(4));
    let content = format!(
        r#"<table><thead><tr><th><input type="checkbox"></th><th>Loaf</th><td></td></tr></thead>
<tbody><tr><td><input type="checkbox"></td><td>Dark rye</td><td>{right}</td></tr></tbody></table>
<div>{left}<button>1</button><button>2</button>{right}</div><div>{code}</div>
<div><input type="password" aria-label="Password"><button><x-icon name="eye"></x-icon><x-icon name="eye-off" hidden></x-icon></button></div>"#
    );
    let css = "button, input { min-width: 30px; min-height: 30px }";
    let page = mended(Project::loose(&content, css)).read("index.html");
    let names = page.split("aria-label=\"").skip(1).flat_map(|rest| rest.split('"').next());
    assert_eq!(
        Vec::from_iter(names).join(", "),
        "Select all rows, Select Dark rye, Open Dark rye, Previous page, Next page, Code character 1/4, \
        Code character 2/4, Code character 3/4, Code character 4/4, Password, Show or hide password"
    );
}

#[test]
fn without_evidence_or_in_another_language_nothing_is_made_up() {
    let content = format!(
        "{}\n<div><input name=\"f3\"></div>\n{PHOTO}\n<div lang=\"pl\">{SEARCH_BUTTON}</div>",
        SEARCH_BUTTON.replace("search", "cube")
    );
    let project = Project::loose(&content, "");
    let report = project.report("fix --apply", 1);
    assert_eq!(report["findings"].as_array().unwrap().len(), 4);
    assert_eq!(project.read("index.html"), page(&content));
}

#[test]
fn the_language_comes_from_the_text_and_zoom_is_unlocked() {
    let undeclared = |text: &str| {
        let project = Project::loose(&format!("<p>{text}</p>"), "");
        project.replace("index.html", " lang=\"en\"", "");
        project.replace(
            "index.html",
            "<title>",
            "<meta name=viewport content='width=device-width, maximum-scale=1'><title>",
        );
        project
    };
    let german = "Wir mahlen unser Mehl selbst und lassen den Teig zwei Tage ruhen, bevor wir ihn vor Sonnenaufgang backen.";
    let html = mended(undeclared(german)).read("index.html");
    assert_has(&html, "<html lang=\"de\">");
    assert_has(&html, "content='width=device-width'>");
    let placeholder = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore.";
    assert_eq!(
        undeclared(placeholder).report("fix --apply", 1)["findings"][0]["rule"],
        "html-has-lang"
    );
}

#[test]
fn a_hover_colour_follows_unless_it_is_meant_for_another_background() {
    let css = ".quiet { color: #999 }\n.quiet:hover { color: #888 }\n\
        .ghost { color: #5cb85c }\n.ghost:hover { color: white }\n.fills:hover { background: #255625 }\n\
        .btn { color: var(--btn-color) }\n\
        .btn:hover { color: var(--btn-hover-color); background: var(--btn-hover-bg) }\n\
        .outline { --btn-color: #dc6575; --btn-hover-color: #fff; --btn-hover-bg: #a52834 }";
    let content = r#"<p class="quiet">Quiet</p><p class="ghost fills">Ghost</p><p class="btn outline">Outline</p>"#;
    let css = mended(Project::loose(content, css)).read("site.css");
    assert_lacks(&css, ".quiet:hover { color: #888 }");
    assert_has(&css, ".ghost:hover { color: white }");
    assert_has(&css, "--btn-hover-color: #fff; --btn-hover-bg: #a52834");
}

#[test]
fn what_is_faded_to_look_disabled_stays_so() {
    let css = ".btn { color: #555 }\n.btn.disabled { opacity: .5 }";
    let project = Project::loose(r#"<p><a class="btn disabled" href="/">Pay now</a></p>"#, css);
    let report = project.report("fix --apply", 1).to_string();
    assert_has(&report, "It is faded to look disabled");
    assert_has(&project.read("site.css"), "opacity: .5");
}

#[test]
fn an_override_does_not_exclude_a_state_that_is_overridden_after_it() {
    let content = r#"<a class="go" href="/">Order</a>"#;
    let project = Project::loose(content, "");
    let states = ".go:hover{background-color:#4cae4c}.go:focus{background-color:#4cae4d}";
    vendor(&project, content, &format!(".go{{color:#fff;background-color:#5cb85c}}{states}"));
    let css = mended(project).read("site.css");
    assert_has(&css, ".go:hover {");
    assert_lacks(&css, ":where(");
}

#[test]
fn an_override_leaves_a_background_that_a_later_rule_clears() {
    let content = r#"<p class="go">Filled</p><p class="go outline">Outlined</p>"#;
    let project = Project::loose(content, ".outline { color: #060; background: transparent }");
    vendor(&project, content, ".go{color:#fff;background-color:#5cb85c}");
    assert_has(&mended(project).read("site.css"), ".go:where(:not(.outline)) {");
}

#[test]
fn f3_of_two_tokens_with_one_value_that_of_the_right_role_is_chosen_and_neither_redefined() {
    let tokens = ":root { --color-border: #555555; --color-text-muted: #555555; --color-text-faint: #aaaaaa }\n";
    let project = Project::loose(
        "<p class=\"a\">One</p><p class=\"b\">Two</p>",
        ".a { color: var(--color-text-faint) }\n.b { color: #555 }",
    );
    project.write("tokens.css", tokens);
    project.replace(
        "index.html",
        "</title>",
        "</title><link rel=\"stylesheet\" href=\"tokens.css\">",
    );
    project.configure("tokens: tokens.css");
    project.report("fix --apply", 0);
    assert_has(
        &project.read("site.css"),
        ".a { color: var(--color-text-muted) }\n.b { color: var(--color-text-muted) }",
    );
    assert_eq!(project.read("tokens.css"), tokens);
}

#[test]
fn an_override_does_not_exclude_a_later_rule_that_meets_none_of_its_elements() {
    let content = r#"<div class="top"><p class="item">Top</p></div><div class="side"><p class="item">Side</p></div>"#;
    let project = Project::loose(content, "");
    vendor(&project, content, ".top .item{color:#999}.side .item{color:#060}");
    assert_has(&mended(project).read("site.css"), ".top .item {");
}

#[test]
fn a_field_is_named_by_the_sentence_that_it_stands_in_or_by_its_key_and_handler() {
    let options = "<option>10</option></select>";
    let content = format!(
        r#"<p>Show <select>{options} per page</p><div><select name="flavour" onchange="onFlavourChange()">{options}</div>"#
    );
    let page = mended(Project::loose(&content, "select { min-height: 30px }")).read("index.html");
    assert_has(&page, r#"aria-label="Show per page""#);
    assert_has(&page, r#"aria-label="Flavour""#);
}

#[test]
fn a_new_tab_stop_may_be_found_by_a_script_that_gathers_them() {
    let lines = "Rye<br>".repeat(9);
    let content = format!(
        "<div class=list>{lines}</div><script>const stops = document.querySelectorAll('a[href], [tabindex]')</script>"
    );
    let project = mended(Project::loose(&content, ".list { height: 40px; overflow: auto }"));
    assert_has(&project.read("index.html"), r#"tabindex="0""#);
}

#[test]
fn a_class_that_a_script_sets_is_not_imagined_on_every_element_that_can_be_hovered() {
    let content = r#"<div class="tags"><a href="/">Rye</a></div><script>const tag = (own) => own.classList.add('tag')</script>"#;
    let css = "a { color: #16a085 }\n.tags .tag:hover { background: #222 }";
    let css = mended(Project::loose(content, css)).read("site.css");
    assert_lacks(&css, "#16a085");
}
