//! A colour is mended where it comes from, and written as the project writes.

use crate::support::*;
use serde_json::Value;

/// "rule file:line" for each finding, sorted.
fn places(findings: &Value) -> Vec<String> {
    let line = |own: &Value| {
        format!("{} {}:{}", own["rule"], own["location"]["file"], own["location"]["line"])
            .replace('"', "")
    };
    let failures = findings.as_array().unwrap().iter().filter(|own| own["result"] == "fail");
    let mut places: Vec<_> = failures.map(line).collect();
    places.sort();
    places
}

/// The stylesheet after a fix that leaves no failure.
#[track_caller]
fn mended(content: &str, css: &str) -> String {
    let project = Project::loose(content, css);
    project.run("fix --apply").exits(0);
    project.read("site.css")
}

#[test]
fn a_variable_that_fails_as_text_and_as_a_background_is_one_finding_and_one_commit() {
    let css = ":root {\n  --brand: #3b82f6;\n  --brand-rgb: 59, 130, 246;\n  --brand-dark: #3479ea;\n  --brand-light: #93c5fd;\n}\n\
        a { color: var(--brand) }\n.note { color: var(--brand) }\n\
        .pill { color: #fff; background: var(--brand); box-shadow: 0 0 0 6px var(--brand) }";
    let project = Project::new(
        r#"<p><a href="/">Home</a></p><p class="note">Note</p><p class="pill">New</p>"#,
        css,
    );
    let report = project.report("fix", 0);
    assert_eq!(places(&report["resolved"]), ["color-contrast site.css:3"]);
    assert_has(report["resolved"][0]["message"].as_str().unwrap(), "comes from --brand");
    assert_eq!(project.git("rev-list --count main..design-loop/fix").trim(), "1");
    let expected = "  --brand: #2b71e4;\n  --brand-rgb: 43, 113, 228;\n  --brand-dark: #2368d8;\n  --brand-light: #93c5fd;\n";
    assert_has(&project.fixed("site.css"), expected);
}

#[test]
fn a_variable_that_cannot_change_gets_a_companion_in_each_theme() {
    let css = ":root {\n\t--sun: #facc15; /* brand */\n}\n.night {\n\t--sun: #fde047;\n}\n\
        .note { color: var(--sun) }\nsmall { color: var(--sun) }\n.pill { color: #111; background: var(--sun) }";
    let css =
        mended(r#"<p class="note">Note</p><small>Fine print</small><p class="pill">New</p>"#, css);
    assert_has(&css, "\t--sun: #facc15; /* brand */\n\t--sun-text: #8e730b;\n}");
    assert_has(&css, "\t--sun: #fde047;\n\t--sun-text: var(--sun);\n}");
    assert_has(&css, ".note { color: var(--sun-text) }\nsmall { color: var(--sun-text) }");
    assert_has(&css, "background: var(--sun) }");
}

#[test]
fn a_variable_darkens_though_a_dark_footer_uses_it_and_that_takes_a_lighter_step() {
    let css = ":root {\n  --leaf: #2e8555;\n  --leaf-light: #33925d;\n  --leaf-lightest: #5fc98e;\n  --footer-ink: var(--leaf);\n}\n\
        main p { color: var(--leaf); background: #eee }\n.end { color: var(--footer-ink); background: #303846 }";
    let css = mended(r#"<p>Rye</p><h2>Two</h2><p>Spelt</p><div class="end">Imprint</div>"#, css);
    assert_has(
        &css,
        "--leaf-light: #33925d;\n  --leaf-lightest: #5fc98e;\n  --footer-ink: var(--leaf-lightest);\n}",
    );
    assert_has(&css, "main p { color: var(--leaf);");
    assert_lacks(&css, "#2e8555");
}

#[test]
fn a_variable_that_both_themes_share_gets_a_value_in_each() {
    let note = r#"<p class="note">Fresh today</p>"#;
    let themes = ":root {\n  --paper: #fff;\n  --brand: #3b82f6;\n  --ink: #111;\n}\n\
        @media (prefers-color-scheme: dark) {\n  :root {\n    --paper: #1c1c1c;\n    --ink: #eee;\n  }\n}\n\
        body { background: var(--paper); color: var(--ink) }\n\
        .note { color: var(--brand); border: 1px solid var(--brand) }";
    let css = mended(note, themes);
    assert_has(&css, "    --paper: #1c1c1c;\n    --brand: #3b82f6;\n    --ink: #eee;");
    assert_lacks(&css, "#fff;\n  --brand: #3b82f6");
    assert_has(&css, ".note { color: var(--brand);");

    let project = Project::loose(note, &themes.replace("#3b82f6", "#2b71e4"));
    project.configure("  color_schemes: [light, dark]");
    project.run("fix --apply").exits(0);
    assert_has(&project.read("site.css"), "#fff;\n  --brand: #2b71e4;");
    assert_has(&project.read("site.css"), "#1c1c1c;\n    --brand: #");
}

#[test]
fn a_border_in_the_colour_that_changes_or_in_a_shade_of_it_moves_along() {
    let css = ".solid { color: #fff; background: #467fcf; border-color: #3f76c4 }\n\
        .hollow { color: #5eba00; border: 1px solid #5eba00 }\n\
        .framed { color: #999; border: 1px solid #ddd }";
    let css = mended(
        r#"<p class="solid">Rye</p><p class="hollow">Oat</p><p class="framed">Spelt</p>"#,
        css,
    );
    ["#467fcf", "#3f76c4", "#5eba00", "#999"].iter().for_each(|old| assert_lacks(&css, old));
    assert_has(&css, "border: 1px solid #ddd");
}

#[test]
fn a_long_tag_in_a_component_is_broken_as_the_projects_prettier_would() {
    let project = Project::loose("", "");
    project.write(".gitignore", "dist\n");
    project.write(".prettierrc", r#"{"printWidth": 50, "bracketSameLine": true}"#);
    let button = "<div>\n  <button class=\"tool\" type=\"button\">\n    <i class=\"fa fa-search\"></i>\n  </button>\n</div>\n";
    project.write("tool.component.html", button);
    project.configure("  root: dist\n  build: mkdir -p dist && sed '/<h1/r tool.component.html' index.html > dist/index.html && cp site.css dist");
    project.run("fix --apply").exits(0);
    assert_has(
        &project.read("tool.component.html"),
        "  <button\n    class=\"tool\"\n    type=\"button\"\n    aria-label=\"Search\">\n",
    );
}

#[test]
fn a_name_that_comes_from_data_is_bound_to_that_data() {
    let content = r#"<div><img src="{{ item.image }}" width="90" height="90"><p>{{ item.title }}</p></div>
<div><img src="{{ tool.logo }}" width="20" height="20">{{ tool.name }}</div>
<div><span>{{ group.label }}</span><button style="padding: 16px">{% if open %}<x-icon src="icons/minus.svg"></x-icon>{% else %}<x-icon src="icons/plus.svg"></x-icon>{% endif %}</button></div>"#;
    let project = Project::loose(content, "");
    project.write(".gitignore", "dist\n");
    project.write("dot.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
    project.write("data.sed", r"s/{{ [a-z]*\.\(image\|logo\) }}/dot.svg/; s/{{ item[^}]*}}/Rye loaf/g; s/{{[^}]*}}/Ovens/g; s/{% if.*else %}\|{% endif %}//g");
    project.configure("  root: dist\n  build: mkdir -p dist && sed -f data.sed index.html > dist/index.html && cp site.css dot.svg dist");
    project.run("fix --apply").exits(0);
    let page = project.read("index.html");
    assert_has(&page, r#"<img alt="{{ item.title | escape }}" src="{{ item.image }}""#);
    assert_has(&page, r#"<img alt="" src="{{ tool.logo }}""#);
    assert_has(&page, r#"aria-label="Toggle {{ group.label | escape }}""#);
}

#[test]
fn a_scale_keeps_its_steps_and_what_reads_one_takes_another() {
    let scale = ":root { --gray-400: #9ca3af; --gray-500: #8b93a1; --gray-600: #6b7280; --gray-700: #374151;";
    let css = format!(
        "{scale} --muted: var(--gray-400) }}\n.a {{ color: var(--muted) }}\n.b {{ color: var(--gray-400) }}"
    );
    let css = mended(r#"<p class="a">One</p><h2>Two</h2><p class="b">Three</p>"#, &css);
    assert_has(
        &css,
        &format!(
            "{scale} --muted: var(--gray-600) }}\n.a {{ color: var(--muted) }}\n.b {{ color: var(--gray-600) }}"
        ),
    );
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn styles_in_scripts_themes_less_sass_lit_and_mdx_are_traced_and_mended_at_their_cause() {
    let project = Project::sample("vite-styles");
    let report = project.report("fix --states off --page /", 1);
    let expected = [
        "button-name src/main.jsx:25",
        "button-name src/stock.js:15",
        "color-contrast src/_colors.scss:1",
        "color-contrast src/basket.less:1",
        "color-contrast src/main.jsx:18",
        "color-contrast src/main.jsx:20",
        "color-contrast src/parts.js:9",
        "color-contrast src/shipping.sass:3",
        "color-contrast src/stock.js:6",
        "color-contrast src/theme.js:10",
        "color-contrast src/theme.js:4",
        "color-contrast src/theme.js:9",
        "keyboard/invisible-focus src/parts.js:19",
        "label src/rows.jsx:7",
        "link-name src/about.mdx:3",
    ];
    assert_eq!(places(&report["resolved"]), expected);
    assert_eq!(places(&report["findings"]), ["link-name src/about.mdx:5"]);
    let main = project.fixed("src/main.jsx");
    assert_has(&main, "color: 'sand.600'");
    assert_has(
        &main,
        "      <Tool\n        type=\"button\"\n        className=\"toolbar-button\"\n        data-place=\"header-end\"\n        aria-label=\"Search\"\n      >\n",
    );
    assert_has(
        &project.fixed("src/parts.js"),
        "  outline: none;\n\n  &:focus-visible {\n    outline: revert;\n  }\n`;",
    );
    let rows = project.fixed("src/rows.jsx");
    assert_has(&rows, "<Checkbox slotProps={{ input: { 'aria-label': 'Select all rows' } }} />");
    assert_has(&rows, "<Checkbox slotProps={{ input: { 'aria-label': `Select ${tea.name}` } }} />");
    let diff = project.git("diff -U0 main design-loop/fix");
    ["theme.muted", "colors.$leaf", "color: @text-quiet", "dl-"]
        .iter()
        .for_each(|kept| assert_lacks(&diff, kept));
}

#[test]
fn an_override_goes_into_the_global_styles_of_an_app_that_has_no_stylesheet() {
    let project = Project::loose("", "");
    project.write(".gitignore", "dist\n");
    project.write(
        "index.html",
        r#"<!doctype html><html lang="en"><title>Tea</title><link rel="stylesheet" href="kit.min.css">
<main><h1>Tea</h1><a href="/">Our teas</a></main><script src="styles.js"></script>"#,
    );
    project.write("kit.min.css", "a:focus{outline:0}");
    let tag = "const createGlobalStyle = ([css]) => document.head.append(Object.assign(document.createElement('style'), { textContent: css }));";
    let rules = "  body {\n    color: #111;\n  }\n";
    project.write("styles.js", format!("{tag}\ncreateGlobalStyle`\n{rules}`;\n"));
    project.configure("  root: dist\n  build: mkdir -p dist && cp *.html *.css *.js dist");
    project.run("fix --apply").exits(0);
    let added =
        "  /* No focus outline in kit.min.css */\n  a:focus-visible {\n    outline: revert;\n  }\n";
    assert_has(&project.read("styles.js"), &format!("{rules}{added}`;"));
}

#[test]
fn a_name_in_a_translated_app_is_only_suggested() {
    let project =
        Project::loose(&format!("{SEARCH_BUTTON}\n<p>{{{{ i18n \"welcome\" }}}}</p>"), "");
    project.write(".gitignore", "dist\n");
    project.configure("  root: dist\n  build: mkdir -p dist && sed 's/{{.*}}/Welcome/' index.html > dist/index.html && cp site.css dist");
    let report = project.report("fix --apply", 1);
    assert_has(
        &report["findings"].to_string(),
        r#"Its name would be \"Search\", but the app is translated"#,
    );
    assert_lacks(&project.read("index.html"), "aria-label");
}

#[test]
fn an_attribute_takes_the_quotes_of_its_tag() {
    let project = Project::loose(&SEARCH_BUTTON.replace('"', "'"), "");
    project.run("fix --apply").exits(0);
    assert_has(&project.read("index.html"), "<button class='tool' aria-label='Search'>");
}

#[test]
fn a_button_that_is_to_look_disabled_stays_faded_and_one_under_a_sheen_darkens() {
    let css = ".btn { color: #fff; background: #0d6efd; border: 0; padding: 9px }\n.btn.disabled { background: #0d6efe; opacity: .65 }\n\
        .badge { color: #fff; background-color: #1a75ff; background-image: linear-gradient(rgba(255,255,255,.15), rgba(255,255,255,0)) }";
    let css = mended(r#"<button class="btn disabled">Send</button><p class="badge">News</p>"#, css);
    assert_has(&css, "opacity: .65");
    ["#0d6efe", "#1a75ff"].iter().for_each(|old| assert_lacks(&css, old));
}

#[test]
fn a_background_that_must_stay_elsewhere_darkens_on_one_kind_of_box() {
    let css =
        ".bg-sky { background-color: #3b9ae1 }\n.card { color: #fff }\n.label { color: #111 }";
    let css = mended(
        r#"<p class="card bg-sky">Sales</p><h2>Key</h2><p class="label bg-sky">Sky</p>"#,
        css,
    );
    assert_has(
        &css,
        ".bg-sky { background-color: #3b9ae1 }\n.bg-sky:where(.card) {\n  background-color: #",
    );
}

#[test]
fn white_text_on_a_pale_colour_takes_the_projects_dark_class() {
    let css = ".bg-sun { background: #ffc107 }\n.text-white { color: #fff }\n.text-dark { color: #212529 }";
    let project = Project::loose(r#"<p class="bg-sun text-white">Sale</p>"#, css);
    project.run("fix --apply").exits(0);
    assert_has(&project.read("index.html"), r#"class="bg-sun text-dark""#);
    assert_has(&project.read("site.css"), css);
}

#[test]
fn a_picture_under_white_text_is_dimmed() {
    let project = Project::loose(
        r#"<div class="hero"><p>Fresh from the garden</p></div>"#,
        ".hero { color: #fff; padding: 40px; background: url(sky.svg) }",
    );
    project.write("sky.svg", r##"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9H0z" fill="#8ab4d8"/></svg>"##);
    project.run("fix --apply").exits(0);
    let css = project.read("site.css");
    assert_has(&css, "color: #fff;");
    assert_has(
        &css,
        ".hero {\n  background-color: #999999;\n  background-blend-mode: multiply;\n}",
    );
}

#[test]
fn images_and_bars_in_a_set_are_named_by_its_heading_and_a_lone_one_by_its_card() {
    let bar = r#"<div><div role="progressbar" aria-valuenow="3" style="height: 9px"></div></div>"#;
    let content = format!(
        "<h2>Studio</h2><div>{PHOTO}\n{PHOTO}</div><article>{PHOTO}<h3>Spring harvest</h3></article><div><span>Monday</span><div>{bar}\n{bar}</div></div>"
    );
    let project = Project::loose(&content, "");
    project.run("fix --apply").exits(0);
    let page = project.read("index.html");
    let names = [
        "Studio, picture 1 of 2",
        "Studio, picture 2 of 2",
        "Spring harvest",
        "Monday, bar 2 of 2",
    ];
    names.iter().for_each(|name| assert_has(&page, &format!("=\"{name}\"")));
}

#[test]
fn a_box_between_a_list_and_its_items_becomes_the_list_though_a_script_has_the_word() {
    let content = r#"<ul><div class="menu"><li>Tea</li><li>Cake</li></div></ul>
        <script>const list = []; document.body.setAttribute('role', 'document'); document.body.removeAttribute('role')</script>"#;
    let project = Project::loose(content, "");
    project.run("fix --apply").exits(0);
    assert_has(&project.read("index.html"), r#"<ul role="none"><div class="menu" role="list">"#);
}

#[test]
fn inline_colours_that_a_build_and_a_script_write_are_overruled_once_each() {
    let script = "<script>for (const word of ['a', 'b']) document.querySelector('code').append(Object.assign(document.createElement('span'),
        {className: 'token string', textContent: 'word ' + word, style: 'color: #36acaa'}))</script>";
    let project =
        Project::loose(&format!("<pre><code>@comment@ @comment@</code></pre>{script}"), "");
    project.write(".gitignore", "dist\n");
    project.write("build.sh", "mkdir -p dist && cp site.css dist && sed 's|@comment@|<span style=color:#999>note</span>|g' index.html > dist/index.html");
    project.configure("  root: dist\n  build: sh build.sh");
    assert_eq!(project.report("fix --apply", 0)["resolved"].as_array().unwrap().len(), 2);
    let css = project.read("site.css");
    assert_has(&css, "span[style*='color:#999'] {\n  color: #767676 !important;\n}");
    assert_has(&css, ".token.string {\n  color: #");
}

#[test]
fn a_button_on_a_veiled_banner_darkens_though_only_its_pixels_show_its_contrast() {
    let css = ".banner { position: relative; padding: 40px }\n.banner::before { content: ''; position: absolute; inset: 0; background: #0008 }\n\
        .btn { position: relative; color: #fff; background: #f44336; padding: 9px }";
    let css = mended(r#"<div class="banner"><a class="btn" href="/">Watch</a></div>"#, css);
    assert_has(&css, "color: #fff; background: #e12d24");
}

#[test]
fn a_hover_colour_that_the_new_one_would_meet_moves_on() {
    let css = ".btn { color: #fff; background: #467fd0; padding: 9px }\n.btn:hover { background: #3c75c5 }";
    let css = mended(r#"<a class="btn" href="/">Order</a>"#, css);
    assert_has(&css, "background: #3c75c5; padding: 9px }\n.btn:hover { background: #326bba }");
}

#[test]
fn an_exception_repeats_only_the_selectors_that_it_needs_and_a_meter_takes_its_label_and_not_its_value()
 {
    let content = r#"<p class="note">Light</p><div class="dark"><p class="note">Dark</p></div>
        <div><div>Visits</div><strong>29 users (40%)</strong><div role="progressbar" aria-valuenow="40" style="height: 9px"></div></div>"#;
    let project =
        Project::loose(content, ".dark { background: #222 }\n.hint, .note { color: #999 }");
    project.run("fix --apply").exits(0);
    assert_has(&project.read("site.css"), "}\n.note:where(.dark *) {");
    assert_has(&project.read("index.html"), r#"<div id="visits-label">Visits"#);
}

#[test]
fn a_gradient_keeps_its_depth_and_its_prefixed_twin_follows() {
    let stops = "linear-gradient(#36b9cc, #258391)";
    let css = format!(".hero {{ color: #fff; background: -webkit-{stops}; background: {stops} }}");
    let css = mended(r#"<p class="hero">Fresh bread</p>"#, &css);
    assert_eq!(css.matches("linear-gradient(#008292, #026370)").count(), 2, "{css}");
}

#[test]
fn a_rare_surface_gets_its_own_colour_and_a_hovered_button_keeps_its_resting_one() {
    let content = "<p class=note>Rye</p>".repeat(30)
        + r#"<div class="tray"><p class=note>Spelt</p></div><button class="btn">Plain</button><button class="btn brand">Brand</button>"#;
    let css = ".note { color: #888 }\n.tray { background: #aaa }\n\
        .btn { background: #fff; padding: 9px }\n.brand { color: #fff; background: #234 }\n.btn:hover { color: #444 }";
    let css = mended(&content, css);
    assert_has(&css, ".note { color: #767676 }\n.note:where(.tray *) {");
    assert_has(&css, ".btn:hover:where(.brand) {\n  color: #fff;");
}

#[test]
fn a_state_that_is_tried_after_print_is_seen_in_the_colours_of_the_screen() {
    let css = ".note { color: #999 }\na:active { color: #f66 }\n@media print { body { background: #222 } a, h1 { color: #fff } }";
    let css = mended(r#"<p class="note">Rye</p><a href="/">Home</a>"#, css);
    assert_has(&css, ".note { color: #767676 }\n@media print {\n  .note {");
}

#[test]
fn a_colour_that_fails_on_a_card_in_both_themes_gets_one_for_each() {
    let content = r#"<button onclick="document.body.classList.toggle('bright')">Theme</button><div class="card"><p class="note">Rye</p></div>"#;
    let css = "body { background: #111; color: #fff }\n.bright { background: #fff; color: #111 }\n\
        .card { background: #27293d }\n.bright .card { background: #fff }\n.note { color: #d63cb6 }";
    let project = Project::loose(content, css);
    project.run("fix --apply --states auto").exits(0);
    assert_lacks(&project.read("site.css"), "#d63cb6");
}

#[test]
fn a_hover_colour_that_also_shows_on_dark_is_split_by_itself() {
    let content = r#"<p><a href="/">Rye</a></p><div class="end"><a href="/">Spelt</a></div>"#;
    let css = "a { color: #16a085 }\na:hover { color: #1abc9c }\n.end { background: #222 }";
    let project = Project::loose(content, css);
    project.run("fix --apply --states auto").exits(0);
    assert_has(&project.read("site.css"), "a:hover:where(.end *) {");
}

#[test]
fn a_pale_background_darkens_where_its_white_text_cannot_turn_dark() {
    let content =
        r#"<div class="go">Order</div><div style="background: #234" class="go">Pay</div>"#;
    let css = mended(content, ".go { color: #fff; background: #85ce36 }");
    assert_has(&css, ".go { color: #fff; background: #");
    assert_lacks(&css, "#85ce36");
}

#[test]
fn a_brand_colour_does_not_darken_further_than_muted_white_on_it_would_need_less_faded() {
    let css = ":root { --brand: #bd5d38 }\n.note { color: var(--brand) }\n.bar { background: var(--brand) }\n.bar p { color: rgba(255, 255, 255, 0.55) }";
    let css = mended(r#"<p class="note">Rye</p><div class="bar"><p>Spelt</p></div>"#, css);
    assert_has(&css, "--brand: #a");
    assert_has(&css, "rgba(255, 255, 255, 0.85)");
}

#[test]
fn a_page_that_starts_dark_keeps_its_light_theme_readable() {
    let content = r#"<p class="note">Rye</p><script>document.body.className = ['da', 'rk'].join('')</script>"#;
    let css = "body { background: #fff }\n.dark { background: #111; color: #fff }\n.note { color: #854d0e }";
    let css = mended(content, css);
    assert_has(&css, ".note:where(body:not(.dark) *) {\n  color: #854d0e;");
    assert_lacks(&css, ".note { color: #854d0e }");
}

#[test]
fn a_colour_that_the_page_names_far_from_its_use_is_no_sample() {
    let content =
        r#"<p class="note">Rye</p><p style="margin-top: 600px">Our green is #7c9a72.</p>"#;
    assert_lacks(&mended(content, ".note { color: #7c9a72 }"), "#7c9a72");
}

#[test]
fn a_sample_that_names_its_class_keeps_it_while_other_uses_are_swapped() {
    let samples = r#"<p class="text-gray-400"><code>.text-gray-400</code></p><p class="bg-gray-400">bg-gray-400</p>"#;
    let css = ".text-gray-400 { color: #999 }\n.text-gray-700 { color: #555 }\n\
        p[class^=bg] { color: #fff }\n\
        .bg-gray-400 { background: #888 }\n.bg-gray-700 { background: #555 }";
    let project = Project::new(&format!(r#"<p class="text-gray-400">Rye</p>{samples}"#), css);
    let report = project.report("fix", 1);
    assert_has(
        &project.fixed("index.html"),
        &format!(r#"<p class="text-gray-700">Rye</p>{samples}"#),
    );
    for rule in css.lines().filter(|own| own.contains("gray-400")) {
        assert_has(&project.fixed("site.css"), rule);
    }
    assert_has(&report["findings"].to_string(), "It is a sample of the class text-gray-400");
}

#[test]
fn of_several_small_targets_those_that_would_push_the_page_get_room_and_the_others_grow() {
    let pair = |class: &str| format!(r#"<button class="{class}">a</button>"#).repeat(2);
    let pinned =
        ["one", "two", "three"].map(|own| format!(r#"<div class="tray">{}</div>"#, pair(own)));
    let menu = "<details><summary>More</summary>Spelt</details>";
    let content =
        format!("<div>{}</div>{}{menu}{}", pair("top"), "<p>Rye</p>".repeat(200), pinned.concat());
    let css = "div { display: flex }\n.tray { height: 60px; align-items: start }\n\
        button { width: 10px; height: 10px; padding: 0; border: 0; overflow: hidden }\n\
        .top { order: 0 }\n.one { order: 1 }\n.two { order: 2 }\n.three { order: 3 }\nsummary { padding: 9px }";
    let project = Project::loose(&content, css);
    project.run("fix --apply --states auto").exits(0);
    let css = project.read("site.css");
    assert_eq!(css.matches("min-height: 24px").count(), 3, "{css}");
    assert_has(&css, "button.top {\n  margin-inline-end: 14px;");
}

#[test]
fn a_target_whose_edge_lies_under_its_neighbours_gets_a_little_more_than_the_least_size() {
    let links =
        ["1", "2", "3"].map(|own| format!(r#"<a class="leaf" href="/?{own}">{own}</a>"#)).concat();
    let content = "<p>Rye</p>".repeat(60) + &format!(r#"<div class="pager">{links}</div>"#);
    let css = ".pager { display: flex }\n.leaf { position: relative; width: 24px; height: 30px; margin-left: -2px; background: #fff }";
    assert_has(&mended(&content, css), "min-width: 28px");
}

#[test]
fn an_exception_does_not_repeat_the_state_of_its_rule() {
    let content = r#"<button class="btn">Plain</button><button class="btn brand">Brand</button>"#;
    let css = ".btn { color: #000; background: #fff; padding: 9px }\n.btn:hover { color: #999 }\n\
        .brand:hover { background: #111 }";
    let project = Project::loose(content, css);
    project.run("fix --apply --states auto").exits(0);
    assert_has(&project.read("site.css"), ".btn:hover:where(.brand) {");
}

#[test]
fn a_closed_menu_on_a_nearly_opaque_bar_over_a_picture_does_not_hold_its_colour_back() {
    let content = r#"<div class="hero"><div class="bar"><p class="note">Rye</p><p class="note" hidden>Spelt</p></div></div>"#;
    let css = ".hero { background: url(\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E\") }\n\
        .bar { background: rgba(255, 255, 255, 0.9) }\n.note { color: #50c1e9 }";
    assert_lacks(&mended(content, css), "#50c1e9");
}

#[test]
fn a_faded_hover_colour_stays_stronger_than_its_resting_one() {
    let css = ".bar { background: #555 }\n.bar a { color: rgba(255, 255, 255, 0.4) }\n.bar a:hover { color: rgba(255, 255, 255, 0.6) }";
    let css = mended(r#"<p class="bar"><a href="/">Rye</a></p>"#, css);
    let alphas = css.split("255, 255, 255, ").skip(1).map(|own| own.split(')').next().unwrap());
    let alphas: Vec<f32> = alphas.map(|own| own.parse().unwrap()).collect();
    assert!((alphas[1] - alphas[0] - 0.2).abs() < 0.011, "{css}");
}
