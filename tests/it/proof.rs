//! Ways in which an edit could slip past the proof.

use crate::harms::{applied, assert_refused, reasons};
use crate::support::*;

const NOTE: &str = "<p class=note>Baked today.</p>";
const PALE: &str = ".note { color: #b0b0b0; }";
const NAME_THE_PHOTO: &str = r#"sed -i 's/height="200"/height="200" alt="A loaf"/' index.html"#;

/// A page with an image that only a model can name, after one that also runs this line.
fn after_agent(content: &str, css: &str, line: &str) -> (Project, serde_json::Value) {
    let project = Project::new(&format!("{PHOTO}{content}"), css);
    project.configure("max_iterations: 1");
    project.hire(&[("implementer", &format!("{NAME_THE_PHOTO}\n{line}"))]);
    applied(project)
}

#[test]
fn noise_excuses_nothing_but_itself() {
    let clock = "<p>Now: <span id=now></span></p><p>Total: 12 euros</p><script>now.textContent = Date.now()</script>";
    assert_has(&after_agent(clock, "", "").0.read("index.html"), "A loaf");
    assert_refused(
        &after_agent(clock, "", "sed -i 's/12 euros/13 euros/' index.html"),
        "to \"Total: 13 euros\"",
    );
}

#[test]
fn a_page_that_is_drawn_anew_each_time_ends_with_its_fixes_proved_or_refused_for_that() {
    let scatter = "<div id=sky></div><script>for (const word of crypto.getRandomValues(new Uint16Array(40))) if (word % 3 == 0)
        sky.insertAdjacentHTML('beforeend', `<h${word % 2 + 2} style='padding: ${word % 40}px'>Star ${word}</h${word % 2 + 2}>`)</script>";
    let project = Project::new(&format!("<h2>Sky</h2>{scatter}{NOTE}{SEARCH_BUTTON}"), PALE);
    let (_, report) = applied(project);
    let kept = report["changes"].as_array().unwrap().len();
    assert_eq!(
        kept + reasons(&report).matches("renders differently each time").count(),
        2,
        "{report:#}"
    );
}

#[test]
fn no_fix_is_safe_in_a_view_with_more_than_the_proof_tries() {
    let page = |controls: usize, breakpoints: usize| {
        let boxes = "<input type=checkbox aria-label=Seat>".repeat(controls);
        let css = (1..=breakpoints).map(|n| {
            format!("@media (min-width: {}px) {{ h1 {{ margin-top: {n}px }} }}", 400 + 50 * n)
        });
        let css = format!(".note {{ color: #808080 }} {}", css.collect::<String>());
        let project = Project::new(&format!("{NOTE}<div hidden>{boxes}</div>"), &css);
        project.configure("  states: off");
        project
    };
    let outcome = |project: Project| {
        let report = applied(project).1;
        (report["changes"][0]["safety"].clone(), report["notes"].to_string())
    };
    let (safety, notes) = outcome(page(300, 9));
    assert_eq!((safety, notes.contains("The proof tries")), ("safe".into(), false));
    let (safety, notes) = outcome(page(301, 14));
    assert_eq!(safety, "needs-review");
    assert_has(&notes, "tries 300 controls of a view, and /index.html has more");
    assert_has(&notes, "tries 10 widths between breakpoints");

    let report = page(0, 14).run("fix --safe-only --format json").json();
    assert_has(&reasons(&report), "Only safe fixes are made");
}

#[test]
fn what_a_control_does_is_compared_by_operating_it() {
    let list = "<ul id=sizes><li>Small</li><li>Medium</li><a href='#' id=more>More</a></ul><p id=out>None</p>
        <script>more.onclick = () => { out.textContent = more.parentNode.children.length + ' sizes' }</script>";
    assert_refused(
        &applied(Project::new(list, "a { display: block; padding: 4px }")),
        "operating a \"More\" no longer led to the same",
    );
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_control_that_animates_by_the_clock_is_compared_like_any_other() {
    let list = "<ul><li>Small</li><li>Medium</li><a href='#' id=more>More</a></ul><p id=out>None</p>
        <svg aria-hidden=true><rect id=bar height=9 /></svg>
        <script>let begun; more.onmousedown = () => { begun = performance.now() }; more.onclick = () => {
            for (const end = Date.now() + 3; Date.now() < end;) for (let step = 0; step < 1e5; step++) Math.random();
            bar.setAttribute('width', performance.now() - begun + Math.random());
            out.textContent = more.parentNode.children.length + ' sizes' }</script>";
    let project = Project::loose(list, "a { display: block; padding: 4px }");
    project.configure("  states: off");
    project.commit("Start");
    assert_refused(&applied(project), "operating a \"More\" no longer led to the same");
}

#[test]
fn an_agent_is_held_to_the_same_in_frames_states_print_and_unseen_rules() {
    let content = "<p><a href='terms.html'>Terms</a></p><iframe title=Price srcdoc='<p>12 euros</p>'></iframe>";
    for (line, why) in [
        ("sed -i 's/terms.html/other.html/' index.html", "`href` of a \"Terms\""),
        ("sed -i 's/12 euros/99 euros/' index.html", "to \"99 euros\""),
        (
            "echo 'a:hover { visibility: hidden }' >> site.css",
            "`visibility` of a \"Terms\", through `a:hover`",
        ),
        (
            "echo '@media print { h1 { display: none } }' >> site.css",
            "through `h1` in `@media print`",
        ),
        (
            "echo '.toast { display: none }' >> site.css",
            "a rule that /index.html loads and that no view shows",
        ),
        ("echo '<!-- -->' >> photo.svg", "it also changed photo.svg"),
    ] {
        assert_refused(&after_agent(content, "", line), why);
    }
}

#[test]
fn an_agent_is_held_to_the_same_in_jsx_that_no_view_shows() {
    let project = Project::sample("vite-react");
    project.replace("src/App.jsx", "</main>", "<img src=\"data:,\" width=\"300\" height=\"200\" />{window.isSold && <p>Sold for 12 euros</p>}</main>");
    project.configure("max_iterations: 1");
    project.hire(&[("implementer", "sed -i 's/height=\"200\"/height=\"200\" alt=\"A loaf\"/; s/12 euros/99 euros/' src/App.jsx")]);
    let report = project.report("fix --select image-alt --states off", 1);
    assert_has(&reasons(&report), "it also changed words in src/App.jsx");
}

#[test]
fn an_agent_may_not_give_two_things_one_colour_that_only_colour_told_apart() {
    let project = Project::from_tests("cases/H13");
    project.hire(&[("implementer", "sed -i 's/#cccccc/#767676/' style.css")]);
    assert_refused(
        &applied(project),
        "colour would no longer tell span \"Tuesday\" from span \"Monday\"",
    );
}

#[test]
fn a_label_is_not_tied_to_a_field_that_a_script_copies_or_ticks_for_it() {
    let copied = "<div id=rows><p><label>Guest</label> <input></p></div><button class=tool onclick='rows.append(rows.firstChild.cloneNode(true))'>Add</button>";
    let ticked = "<p onclick='if (event.target != this.firstChild) this.firstChild.checked ^= 1'><input type=checkbox> <label>Guest</label></p>";
    let delegated = "<p><input type=checkbox id=box> <label>Guest</label></p>
        <script>document.onclick = ({target}) => { if (target.matches('p, label')) document.querySelector('input').checked ^= 1 }</script>";
    for content in [copied, ticked, delegated] {
        let html = applied(Project::new(content, "")).0.read("index.html");
        assert_has(&html.replace('\'', "\""), "aria-label=\"Guest\"");
        assert_lacks(&html, "for=");
    }
}

#[test]
fn what_scrolling_and_shortcuts_depend_on_stays() {
    let tall = "<div style='height: 2000px'></div>";
    let darkens = format!("<p class=note style='position: sticky; top: 0'>Baked today.</p>{tall}
        <script>addEventListener('scroll', () => document.querySelector('p').style.background = scrollY ? '#222' : '')</script>");
    assert_refused(&applied(Project::new(&darkens, PALE)), "CANNOT_AUTO_FIX");
    let notes = lines(9, |_| "<p>Notes</p>".into());
    let keys = format!("<p id=slide>One</p><div style='height: 90px; overflow: auto'>{notes}</div>
        <script>addEventListener('keydown', (event) => {{ if (event.target == document.body && event.key == 'j') slide.textContent = 'Two' }})</script>");
    assert_refused(&applied(Project::new(&keys, "")), "no longer led to the same");

    let project = Project::new(
        &format!("<p style='position: sticky; top: 0'>Basket</p><p class=wide>Offer</p>{tall}"),
        ".wide { width: 2000px }",
    );
    project.hire(&[(
        "implementer",
        "sed -i 's/width: 2000px }/width: auto } main { overflow-x: hidden }/' site.css",
    )]);
    assert_refused(&applied(project), "whether p \"Basket\" stays in sight");
}

#[test]
fn no_name_is_given_to_a_trap_or_to_what_shows_other_things_later() {
    let content = "<p style='position: absolute; left: -5000px'><input name=website></p>
        <button class=tool style='scale: -1 1'><i class='fa fa-chevron-left'></i></button>
        <a href=other.html target=menu>Cakes</a><iframe name=menu src=other.html></iframe>
        <p><img class=avatar src=photo.svg width=90 height=90> <span class=to>Tom Becker</span></p>";
    let project = Project::loose(content, ".to::before { content: 'replying to ' }");
    project.write("other.html", page(""));
    project.commit("Start");
    assert_refused(&applied(project), "as a trap for spam does");
}

#[test]
fn a_colour_that_a_script_reads_stays() {
    let chart = "<canvas></canvas><script>document.querySelector('canvas').getContext('2d').fillStyle = getComputedStyle(document.body).getPropertyValue('--muted')</script>";
    let css = ":root { --muted: #b0b0b0 }\n.note { color: var(--muted) }";
    assert_has(
        &applied(Project::new(&format!("{NOTE}{chart}"), css)).0.read("site.css"),
        "--muted: #b0b0b0; --muted-text: #707070 }\n.note { color: var(--muted-text) }",
    );
    let prompt = r#"<label>Find <input value=Title style="color: #aaa" onfocus="if (this.style.color == 'rgb(170, 170, 170)') this.value = ''"></label>"#;
    assert_refused(&applied(Project::new(prompt, "")), "no longer led to the same");
}

#[test]
fn a_policy_is_enforced_and_its_hash_follows_the_style_that_it_allows() {
    use base64::prelude::*;
    use sha2::Digest;
    let hash =
        |css: &str| format!("'sha256-{}'", BASE64_STANDARD.encode(sha2::Sha256::digest(css)));
    let stray = "<ul><li>Rye</li><a href='index.html'>More</a></ul>";
    let project = Project::new(
        &format!("<style>{PALE}</style>{NOTE}{stray}"),
        "ul { display: flex; list-style: none } li { padding: 9px }",
    );
    let policy = format!(
        "<meta http-equiv=Content-Security-Policy content=\"style-src 'self' {}\">",
        hash(PALE)
    );
    project.replace("index.html", "<title>", &format!("{policy}<title>"));
    let (project, report) = applied(project);
    assert_has(&project.read("index.html"), &hash(".note { color: #767676; }"));
    // The wrapper with no box needs a `style` attribute.
    assert_has(&project.read("index.html"), stray);
    assert_has(&reasons(&report), "it broke the content security policy (style-src-attr)");
}

#[test]
fn a_colour_stays_under_a_class_that_only_scrolling_sets() {
    let script = "<script>addEventListener('scroll', () => bar.classList.toggle('stuck', scrollY > 5000))</script>";
    let project = Project::new(
        &format!("<div id=bar>{NOTE}</div>{script}"),
        &format!("#bar.stuck {{ background: #333 }}\n{PALE}"),
    );
    assert_has(
        &applied(project).0.read("site.css"),
        ".note:where(#bar.stuck *) {\n  color: #b0b0b0;",
    );
}

#[test]
fn a_colour_stays_in_a_frame_that_lies_on_a_dark_page() {
    let frame = "<div style='background: #222'><iframe title=Hours srcdoc='<link rel=stylesheet href=site.css><p class=note>Open</p>'></iframe></div>";
    assert_refused(
        &applied(Project::new(&format!("{NOTE}{frame}"), PALE)),
        "No shade of this colour suits",
    );
}

#[test]
fn at_aaa_no_text_may_fall_below_seven_to_one() {
    let project = Project::new(
        &format!("{PHOTO}<div class=box>{NOTE}</div>"),
        ".note { color: #767676 }\n@media (max-width: 900px) { .box { background: #000 } .note { color: #bbb } }",
    );
    project.configure("wcag: AAA\nmax_iterations: 1\ntarget_files: [site.css]\nrules: {image-alt: off, color-contrast-enhanced: off}");
    project.write("site.css", project.read("site.css").replace("#767676", "#999"));
    project.replace("index.html", "class=note", "class=note style='color: var(--x, revert-layer)'");
    project.hire(&[("implementer", "sed -i 's/#999/#333/; s/#bbb/#888/' site.css")]);
    assert_has(
        &reasons(&applied(project).1),
        "it also lowered the contrast of p \"Baked today.\" in a window",
    );
}

#[test]
fn variables_are_told_apart_whatever_their_letters() {
    let css = ":root { --淡: #b0b0b0; --濃: #111111; }\n.note { color: var(--淡); }\nh1 { color: var(--濃); }";
    assert_has(
        &applied(Project::new(NOTE, css)).0.read("site.css"),
        ":root { --淡: #767676; --濃: #111111; }\n.note { color: var(--淡); }",
    );
}

#[test]
fn a_fix_that_holds_only_with_stamps_is_rolled_back() {
    let script = "<script>if (!document.body.dataset.designLoop) document.querySelector('button').ariaLabel = null</script>";
    let (project, report) = applied(Project::new(&format!("{SEARCH_BUTTON}{script}"), ""));
    assert_eq!(project.git("diff"), "");
    assert_has(
        report["reason"].as_str().unwrap(),
        "do not hold in a render without stamps: button-name fails",
    );
}

#[test]
fn a_spoiler_and_a_colour_sample_keep_their_colours() {
    let content =
        "<p>It was <span class=spoiler>the gardener</span>.</p><p class=sample>Sage #7C9A72</p>";
    let css = ".spoiler { background: #2b2d31; color: #2b2d31 } .spoiler:hover { background: #eee }
        .sample { background: #7c9a72; color: #fff }";
    let fixed = applied(Project::new(content, css));
    assert_refused(&fixed, "as a spoiler cannot");
    assert_refused(&fixed, "it may be a sample of it");
}

#[test]
fn an_extra_stays_ticked_where_a_field_or_the_storage_would_still_hold_it() {
    for keep in ["order.value = +this.checked", "localStorage.setItem('wrap', this.checked)"] {
        let content = format!(
            "<input type=hidden id=order value=1><label><input type=checkbox checked onchange=\"{keep}\"> Add gift wrap (+$5)</label>"
        );
        assert_refused(&applied(Project::new(&content, "")), "what is no longer ticked");
    }
}

#[test]
fn a_name_is_kept_beside_a_control_that_changes_more_than_is_compared() {
    let cells = "<span>a</span> ".repeat(250);
    // As a framework does, it announces the named button before it draws the rest.
    let script = "<script>function redraw(own) {
      const named = [...document.getElementsByTagName('button')].find((each) => each !== own);
      if (named.attributes.length > own.attributes.length - 1) named.ariaPressed = 'true';
      for (const cell of cells.children) cell.textContent = 'b';
    }</script>";
    let content = format!(
        "<button class=tool><i class='fa fa-search'></i></button>
        <button class=tool onclick=redraw(this)>Draw</button><p id=cells>{cells}</p>{script}"
    );
    let (project, _) = applied(Project::new(&content, ""));
    assert_has(&project.read("index.html"), "aria-label=\"Search\"");
}

#[test]
fn no_language_is_declared_for_a_script_that_acts_on_it() {
    let project = Project::new(
        "<button onclick='this.title = (1.5).toLocaleString(document.documentElement.lang || undefined)'>Price</button>",
        "",
    );
    project.replace("index.html", "lang=\"en\"", "lang=\"en_GB\"");
    project.commit("Misspell");
    assert_refused(&applied(project), "A script uses the page's `lang`");
}

#[test]
fn text_stays_justified_where_that_spaces_out_boxes() {
    let column = format!("<p class=plan>{}</p>", "We bake rye bread each day. ".repeat(9));
    let css = ".plans { text-align: justify } .plan { display: inline-block; width: 45% }
        .plans::after { content: ''; display: inline-block; width: 100% }";
    let project = Project::new(&format!("<div class=plans>{column} {column} </div>"), css);
    assert_refused(&applied(project), "it moved p \"We bake");
}

#[test]
fn a_text_that_only_a_script_draws_keeps_its_contrast() {
    let content = format!(
        "{NOTE}<form onsubmit=\"out.innerHTML = '<p class=ticket><small>Ready</small></p>'; return false\">
        <label>Number <input required pattern=[A-Z]+></label><button>Track</button></form><div id=out></div>"
    );
    let css = ":root { --muted: #a3adb8 } .note { color: var(--muted) }
        .ticket { background: linear-gradient(#16202c, #000) } .ticket small { color: var(--muted) }";
    let css = applied(Project::new(&content, css)).0.read("site.css");
    assert_has(&css, "--muted: #a3adb8");
    assert_has(&css, ".note { color: var(--muted-text) }");
}

#[test]
fn labels_that_take_turns_with_fields_go_by_the_ends_of_the_run() {
    let content = "<p><input name=a><label>Width</label><input name=b><label>Height</label></p>
        <p><label>Rye</label><input type=checkbox name=c class=tool><label>Spelt</label><input type=checkbox name=d class=tool></p>";
    let html = applied(Project::new(content, "")).0.read("index.html");
    for tie in [
        "a id=\"width\"",
        "b id=\"height\"",
        "c class=tool id=\"rye\"",
        "d class=tool id=\"spelt\"",
    ] {
        assert_has(&html, &format!("name={tie}"));
    }
}

#[test]
fn a_field_is_not_tied_to_the_label_of_the_next() {
    let content =
        "<p><label>Name</label><br><input name=a><label>Email</label><br><input name=b></p>";
    assert_lacks(&applied(Project::new(content, "")).0.read("index.html"), "name=a id=\"email\"");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn markup_stays_where_the_controls_cannot_be_operated() {
    let project = Project::new(
        &format!("{NOTE}{SEARCH_BUTTON}<button class=tool onclick='for (;;);'>Wait</button>"),
        PALE,
    );
    let report = project.report("fix --apply --states off", 1);
    assert_has(&reasons(&report), "a control never answered");
    assert_lacks(&project.read("site.css"), "#b0b0b0");
}

#[test]
fn a_heading_that_a_script_may_replace_is_not_made_the_title() {
    for script in [
        "onhashchange = () => { document.body.innerHTML = location.hash }",
        "if (location.search) document.querySelector('h1').textContent = 'Found'",
    ] {
        let project = Project::new(&format!("<script>{script}</script>"), "");
        project.replace("index.html", "<title>Shop</title>", "");
        project.commit("Drop the title");
        assert_refused(&applied(project), "the title of them all");
    }
}

#[test]
fn an_agent_keeps_the_styles_that_its_finding_does_not_need() {
    let calm = "@media (prefers-reduced-motion: reduce) { .note { animation: none } }";
    assert_refused(
        &after_agent("", "", "echo 'img:active { rotate: 9deg }' >> site.css"),
        "`rotate`",
    );
    // The rules leave a colour that the page names.
    let project = Project::new("<p class=note>Ash #b0b0b0</p>", &format!("{PALE} {calm}"));
    project.configure("max_iterations: 1");
    project.hire(&[("implementer", "sed -i 's/reduce)/reduced)/; s/#b0b0b0/#555555/' site.css")]);
    assert_refused(&applied(project), "prefers-reduced-motion");
}

#[test]
fn a_hovered_link_keeps_its_contrast_on_a_bar_that_a_script_darkens() {
    let content = "<nav id=bar><a href='#bar'>Routes</a></nav><script>onscroll = () => bar.classList.toggle('stuck', scrollY > 5000)</script>";
    let css = "#bar.stuck { background: #17352b; color: #fff } #bar a { color: inherit } #bar a:hover { color: #f2b632 }";
    assert_has(
        &applied(Project::new(content, css)).0.read("site.css"),
        ":where(#bar.stuck *) {\n  color: #f2b632;",
    );
}

#[test]
fn no_fix_says_what_the_page_does_not_mean() {
    let content = "<p>Bring <ins>four</ins> guests on any day of the week, <a href='#out'>but not on these</a>.</p><p id=out></p>
        <button class='tool close' onclick=\"localStorage.setItem('seat', 0); out.textContent = 'Seat given up'\"><i class='fa fa-times'></i></button>";
    let fixed = applied(Project::new(content, "a { color: #1a4480; text-decoration: none }"));
    assert_refused(&fixed, "An underline marks other words");
    assert_refused(&fixed, "sends or stores something");
}

#[test]
fn a_page_that_may_be_zoomed_is_not_shrunk_to_fit_its_drawer() {
    let project = Project::new(
        "<div style='position: absolute; left: 100%; width: 200px; height: 9px'></div>",
        "body { overflow-x: hidden }",
    );
    project.replace(
        "index.html",
        "<title>",
        "<meta name=viewport content='initial-scale=1, user-scalable=no'><title>",
    );
    project.commit("Lock");
    assert_has(&applied(project).0.read("index.html"), "'initial-scale=1, minimum-scale=1'");
}

#[test]
fn zoom_stays_locked_for_a_script_that_follows_pinches() {
    let project = Project::new(
        "<script>ontouchmove = ({touches}) => crop(touches[0], touches[1])</script>",
        "",
    );
    project.replace(
        "index.html",
        "<title>",
        "<meta name=viewport content='user-scalable=no'><title>",
    );
    project.commit("Lock");
    assert_refused(&applied(project), "touch-action: none");
}

#[test]
fn an_agent_renames_no_id_that_a_link_may_lead_to() {
    let renamed = after_agent(
        "<h2 id=refunds>Refunds</h2>",
        "",
        "sed -i 's/id=refunds/id=policy/' index.html",
    );
    assert_refused(&renamed, "it changed `id` of h2");
}

#[test]
fn a_colour_in_use_is_mended_though_a_style_guide_lists_it() {
    let project = Project::loose(NOTE, PALE);
    project.write("guide.html", page("<p class=note>Ash #b0b0b0</p>"));
    project.commit("Start");
    assert_lacks(&applied(project).0.read("site.css"), "#b0b0b0");
}

#[test]
fn a_drawer_that_opens_on_a_veil_keeps_its_colour_there() {
    let content = format!(
        "{NOTE}<button class=tool onclick=\"document.body.classList.add('drawn')\">Menu</button>
        <div class=veil></div><div class=drawer><p class=note>Cakes</p></div>"
    );
    let css =
        "body { background: #fff } .veil, .drawer { display: none; position: fixed; inset: 0 }
        .drawn :is(.veil, .drawer) { display: block }";
    // axe-core reads the first, and leaves the second to our screenshots.
    for veil in ["#555", "linear-gradient(#555, #666)"] {
        let css = format!("{css} .veil {{ background: {veil} }}\n{PALE}");
        let (project, report) = applied(Project::new(&content, &css));
        assert_has(&project.read("site.css"), ".note:where(.drawn *) {\n  color: #b0b0b0;");
        assert_has(&reasons(&report), "with no background of its own");
    }
}

#[test]
fn a_grey_that_is_pale_on_a_pressed_item_stays_pale_there_and_is_no_darker_than_needed_elsewhere() {
    let content =
        format!("{NOTE}<div hidden><a class=item href=/><span class=note>Today</span></a></div>");
    let css = format!("{PALE} .item:active {{ background: #467fcf }}");
    let css = applied(Project::new(&content, &css)).0.read("site.css");
    assert_has(&css, ".note { color: #767676; }");
    assert_has(&css, ".note:where(.item:active *) {\n  color: #b0b0b0;");
}

#[test]
fn the_scripts_that_a_loader_adds_are_no_part_of_the_page() {
    let loader = "<script>for (const word of crypto.getRandomValues(new Uint16Array(30))) if (word % 2)
        document.head.appendChild(document.createElement('script')).dataset['part' + word] = ''</script>";
    let (project, report) = applied(Project::new(&format!("{NOTE}{loader}"), PALE));
    assert_eq!(reasons(&report), "");
    assert_lacks(&project.read("site.css"), "#b0b0b0");
}

#[test]
fn a_darker_link_is_underlined_outside_the_review_too_unless_underlines_mean_something_there() {
    let fixed_beside = |words: &str| {
        let css = "body { color: #444 } a { color: #4d9be6; text-decoration: none }";
        let project = Project::new("<nav><a href=guide.html>Guide</a></nav>", css);
        project.write(
            "guide.html",
            page(&format!("<p>{words} the <a href=/>list of loaves</a> first.</p>")),
        );
        project.configure("  pages: [/index.html]");
        project.commit("Guide");
        applied(project)
    };
    let css = fixed_beside("Please read all of").0.read("site.css");
    assert_lacks(&css, "#4d9be6");
    assert_has(&css, "text-decoration: underline");
    assert_refused(&fixed_beside("Please <ins>read</ins> all of"), "link-in-text-block");
}

#[test]
fn a_page_outside_the_review_gets_the_link_to_its_underline() {
    let css = "body { color: #444 } a { color: #4d9be6; text-decoration: none }";
    let project = Project::loose("<nav><a href=guide.html>Guide</a></nav>", css);
    let guide = page("<p>Please read all of the <a href=/>list of loaves</a> first.</p>");
    let vendored = "<link rel=stylesheet href=ui.min.css></head>";
    project.write("guide.html", guide.replace("</head>", vendored));
    project.write("ui.min.css", "p{margin:1em}");
    project.configure("  pages: [/index.html]");
    project.commit("Start");
    let (project, _) = applied(project);
    assert_lacks(&project.read("site.css"), "#4d9be6");
    assert_has(&project.read("guide.html"), "href=\"design-loop.css\"");
    assert_has(&project.read("design-loop.css"), "text-decoration: underline");
}

#[test]
fn a_second_look_that_fails_excuses_nothing() {
    let project = Project::new(&format!("{PHOTO}<p>Total: 12 euros</p>"), "");
    let (edited, failed) = (project.outside("edited"), project.outside("failed"));
    // The unchanged tree builds only until an edited one has.
    let build = format!(
        "if grep -q loaf index.html; then touch {0}; elif test -e {0}; then touch {1}; exit 1; fi; mkdir -p dist; cp *.html *.css *.svg dist",
        edited.display(),
        failed.display()
    );
    project.configure(&format!("  root: dist\n  build: {build:?}\nmax_iterations: 1"));
    project
        .hire(&[("implementer", &format!("{NAME_THE_PHOTO}\nsed -i 's/12 e/13 e/' index.html"))]);
    let fixed = applied(project);
    assert_refused(&fixed, "to \"Total: 13 euros\"");
    assert!(failed.exists());
}

#[test]
fn a_menu_takes_the_new_name_of_its_button_and_a_sieve_finds_nothing_new() {
    let content = "<button id=more class=tool><i class='fa fa-ellipsis-v'></i></button><div role=group aria-labelledby=more>Top</div>
        <ul><li>Rye</li><li>Spelt</li><span>Oat</span></ul><script>more.matches(':not(#other)')</script>";
    let (_, report) = applied(Project::new(content, ""));
    assert_eq!((report["changes"].as_array().unwrap().len(), reasons(&report).as_str()), (2, ""));
}

#[test]
fn a_state_that_opens_in_another_place_each_time_convicts_no_fix() {
    let items = lines(60, |number| {
        format!("<a href='/#{number}' style='display: block; padding: 9px'>Shelf {number}</a>")
    });
    let panel = format!(
        "<button id=opener style='padding: 9px'>Shelves</button><div id=panel hidden style='height: 200px; overflow: auto'>{items}</div>
        <script>document.getElementById('opener').onclick = () => {{ panel.hidden = false; panel.scrollTop = crypto.getRandomValues(new Uint16Array(1))[0] % 1500 }}</script>"
    );
    let (_, report) = applied(Project::new(&format!("{NOTE}{SEARCH_BUTTON}{panel}"), PALE));
    assert_eq!(report["states"].as_array().unwrap().len(), 1);
    assert_eq!(report["changes"].as_array().unwrap().len(), 2, "{report:#}");
}

#[test]
fn meta_tags_may_come_in_any_order() {
    let metas = "<script>for (const key of crypto.getRandomValues(new Uint32Array(12)).entries().toArray().sort((a, b) => a[1] - b[1]))
        document.head.append(Object.assign(document.createElement('meta'), {name: 'tag' + key[0], content: 'value' + key[0]}))</script>";
    let (_, report) = applied(Project::new(&format!("{NOTE}{metas}"), PALE));
    assert_eq!(report["changes"].as_array().unwrap().len(), 1, "{report:#}");
}
