//! One harness for every fixer: it mends its page, and a second run changes nothing.

use crate::support::*;
use std::collections::BTreeSet;

/// The rule, content that breaks it, and what the fix writes. `CSS:` begins a stylesheet.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("color-contrast", "<p class=a>Text</p>CSS:.a { color: hsl(0 0% 60%) }", "color: hsl("),
    ("color-contrast", "<p class=a>Text</p>CSS:.a { opacity: .4 }", "opacity: .5"),
    ("color-contrast", "<p class=a>Text</p>CSS:.a { color: #fff; background: linear-gradient(#3a9fe0, #4aafe8) }", "linear-gradient(#0"),
    ("button-name", SEARCH_BUTTON, "aria-label=\"Search\""),
    ("link-name", "<a class=tool href=https://github.com/acme style='display: block'></a>", "aria-label=\"GitHub\""),
    ("label", "<div><label>Email</label><input type=email></div>", "for=\"email\""),
    ("select-name", "<select><option value=''>Choose a size</option></select>", "aria-label=\"Choose a size\""),
    ("aria-progressbar-name", "<div><h2>Uploads</h2><div role=progressbar aria-valuenow=3 style='height: 9px'></div></div>", "aria-labelledby="),
    ("image-alt", "<figure><img src=photo.svg width=90 height=90><figcaption>Our rye loaf</figcaption></figure>", "alt=\"Our rye loaf\""),
    ("frame-title", "<iframe src=inner.htm></iframe>", "title=\"Opening hours\""),
    ("list", "<ul><li>Rye</li><div>Spelt</div></ul>", "<li"),
    ("link-in-text-block", "<p>Read <a class=a href=/>the menu</a> first.</p>CSS:.a { color: #004; text-decoration: none }", "underline"),
    ("target-size", "<div><button class=a>A</button><button class=a>B</button></div>CSS:.a { padding: 0; width: 14px; height: 14px; font-size: 9px }", "min-height: 24px"),
    ("scrollable-region-focusable", "<div style='height: 40px; overflow: auto'><p>One</p><p>Two</p><p>Three</p><p>Four</p></div>", "tabindex=\"0\""),
    ("aria-hidden-focus", "<button aria-hidden=true>Buy</button>", "<button>Buy"),
    ("keyboard/invisible-focus", "<button class=a>Buy</button>CSS:.a:focus { outline: none }", "outline: revert"),
    ("dark-pattern/pre-checked-upsell", "<label><input type=checkbox checked> Add parcel insurance for $4</label>", "<input type=checkbox>"),
];

#[test]
fn every_fixer_mends_its_page_and_then_has_nothing_to_do() {
    let project = Project::loose("", "");
    project.configure("  pages: ['*.html']");
    project.write(
        "inner.htm",
        page("<p>Nine to five.</p>").replace("<title>Shop", "<title>Opening hours"),
    );
    for (number, (_, content, _)) in CASES.iter().enumerate() {
        let (content, css) = content.split_once("CSS:").unwrap_or((content, ""));
        project.write(
            &format!("{number}.html"),
            page(content).replace("site.css", &format!("{number}.css")),
        );
        project.write(&format!("{number}.css"), format!("{CSS}{css}\n"));
    }
    project.commit("Start");
    let report = project.report("fix --apply", 0);
    let mended = |finding: &serde_json::Value| {
        format!(
            "{} {}",
            finding["rule"].as_str().unwrap(),
            finding["occurrences"][0]["page"].as_str().unwrap()
        )
    };
    let mended: BTreeSet<_> = report["resolved"].as_array().unwrap().iter().map(mended).collect();
    for (number, (rule, _, written)) in CASES.iter().enumerate() {
        assert!(mended.contains(&format!("{rule} /{number}.html")), "{rule} {number}: {mended:?}");
        assert_has(
            &(project.read(&format!("{number}.html")) + &project.read(&format!("{number}.css"))),
            written,
        );
    }
    assert_eq!(project.report("fix --apply", 0)["changes"], serde_json::json!([]));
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
