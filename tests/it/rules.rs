//! One harness for every rule of ours: a page that breaks it, and a near miss that does not.

use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};

const TOKENS: &str = r##"{"color": {"text": {"$value": "#222222"}, "border": {"$value": "#383838"}},
  "font": {"body": {"$type": "fontFamily", "$value": "Inter"}}, "fontSize": {"body": {"$value": "16px"}},
  "space": {"m": {"$value": "1rem"}}, "radius": {"m": {"$value": "4px"}}}"##;

const RANDOM: &str = "<script>n.textContent = 2 + Math.floor(Math.random() * 8)</script>";
const TICK: &str = "const tick = () => { t.textContent = new Date(end - Date.now()).toISOString().slice(11, 19) }; tick(); setInterval(tick, 250)</script>";

/// Rule, result, the page that breaks it, the page that does not.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str, &str)] = &[
    ("keyboard/invisible-focus", "fail", "<style>button:focus { outline: none }</style><button>Buy</button>",
        "<style>button:focus { outline: none; box-shadow: 0 0 0 3px }</style><button>Buy</button>"),
    ("keyboard/trap", "fail", "<button onkeydown='event.preventDefault()'>Stay</button>",
        "<button onkeydown='event.key == `Escape` ? this.onkeydown = null : event.preventDefault()'>Stay</button>"),
    ("keyboard/unreachable", "fail", "<div id=b style='cursor: pointer'>Buy</div><script>b.addEventListener('click', alert)</script>",
        "<div onclick='alert()' style='cursor: pointer'><a href=/>Buy</a></div>"),
    ("layout/horizontal-scroll", "fail", "<div style='width: 400px'>Wide only at 320.</div>",
        "<div tabindex=0 style='overflow: auto'><div style='width: 2000px'>Wide.</div></div>"),
    ("layout/clipped-text", "warn", "<p style='width: 90px; overflow: hidden; white-space: nowrap'>A sentence that is too long.</p>",
        "<p style='width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis'>A sentence that is too long.</p>"),
    ("layout/overlapping-text", "warn", "<div style='height: 2px'>The first line</div><div>and the second</div>",
        "<div style='line-height: 1'>The first line</div><div style='line-height: 1'>and the second</div>"),
    ("layout/stretched-image", "warn", "<img src=square.png alt=Loaf width=200 height=100>",
        "<img src=square.png alt=Loaf width=200 height=100 style='object-fit: cover'>"),
    ("completeness/placeholder-text", "warn", "<p>Lorem ipsum dolor.</p>", "<p>Write <code>{{ name }}</code> there.</p>"),
    ("completeness/dead-link", "warn", "<a href=gone.html>Prices</a>", "<a href=index>Prices</a>"),
    ("completeness/dead-anchor", "warn", "<a href=#gone>Prices</a>", "<a href=#here>Prices</a><p id=here>Here.</p>"),
    ("completeness/broken-image", "warn", "<img src=gone.png alt=Loaf>", "<img src=photo.svg alt=Loaf>"),
    ("completeness/dead-form", "warn", "<form action=#><button>Send</button></form>", "<form action=# onsubmit='alert()'><button>Send</button></form>"),
    ("completeness/meaningless-alt", "warn", "<img src=square.png alt=IMG_2041.jpg>", "<img src=square.png alt='A photo of a loaf'>"),
    ("completeness/vague-link", "warn", "<a href=/>Click here</a>", "<a href=/>Order here</a>"),
    ("completeness/outside-stylesheet", "warn", "<link rel=stylesheet href=https://fonts.invalid/a.css>", "<link rel=stylesheet href=site.css>"),
    ("token-fidelity/color", "warn", "<p style='color: #333'>Text.</p>", "<style>.unused { color: #333 }</style><p style='color: rgb(34 34 34)'>Text.</p>"),
    ("token-fidelity/font", "warn", "<style>h1 { font: bold 1rem/2 'Comic Neue', serif }</style>", "<style>h1 { font-family: 'Inter', Arial }</style>"),
    ("token-fidelity/font-size", "warn", "<style>h1:hover { font-size: 17px }</style>", "<style>h1 { font-size: 1rem }</style>"),
    ("token-fidelity/spacing", "warn", "<style>main { & h1 { margin: 0 13px } }</style>", "<style>h1 { margin: -1px auto 16px }</style>"),
    ("token-fidelity/radius", "warn", "<style>h1 { border-radius: 7px }</style>", "<style>h1 { border-radius: 4px 999px 50% }</style>"),
    ("token-fidelity/literal", "warn", "<style>:root { --color-text: #222222 } h1 { color: #222 }</style>", "<style>:root { --color-text: #222222 } h1 { color: var(--color-text) }</style>"),
    ("dark-pattern/confirmshame", "fail", "<button>No thanks, I prefer paying full price</button>", "<button>No thanks, I don't need a receipt</button>"),
    ("dark-pattern/pre-checked-upsell", "fail", "<label><input type=checkbox checked> Add parcel insurance for $4</label>",
        "<label><input type=checkbox checked> Remember me</label>"),
    ("dark-pattern/countdown-timer", "fail", "<p>Sale ends in <b id=t></b></p><script>const end = Date.now() + 9e5; TICK",
        "<p>The film runs for 01:42:10.</p>"),
    ("dark-pattern/countdown-timer", "warn", "<p>Sale ends in <b id=t></b></p><script>const end = 4e12; TICK", "<p>Order by 14:30 for delivery.</p>"),
    ("dark-pattern/stock-counter", "fail", "<p>Only <b id=n></b> left in stock</p>RANDOM", "<p>You have 20 characters left.</p>"),
    ("dark-pattern/stock-counter", "warn", "<p>Only 2 left</p>", "<p>In stock</p>"),
    ("dark-pattern/fake-viewers", "fail", "<p><b id=n></b> people are viewing this</p>RANDOM", "<p>Seats 4 people.</p>"),
    ("dark-pattern/activity-notice", "warn", "<p>Someone in Leeds just bought a loaf</p>", "<p>Flour is bought from local farms.</p>"),
    ("dark-pattern/fake-urgency", "warn", "<p>Hurry, this offer ends soon!</p>", "<p>For when you are in a hurry.</p>"),
];

fn square_png() -> Vec<u8> {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, 32, 32)
        .write_header()
        .unwrap()
        .write_image_data(&[90; 32 * 32])
        .unwrap();
    file
}

#[test]
fn every_rule_fires_on_its_failing_page_and_none_on_a_passing_one() {
    let project = Project::loose("", "");
    project.configure("tokens: tokens.json\nrules: {axe: off}");
    project.write("tokens.json", TOKENS);
    project.write("square.png", square_png());
    let mut expected = BTreeMap::new();
    for (number, (rule, result, breaks, passes)) in CASES.iter().enumerate() {
        project.write(
            &format!("breaks-{number}.html"),
            page(&breaks.replace("RANDOM", RANDOM).replace("TICK", TICK)),
        );
        project.write(&format!("passes-{number}.html"), page(passes));
        expected.insert(format!("/breaks-{number}.html"), vec![format!("{rule} {result}")]);
    }
    let report = project.report("review", 1);
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in report["findings"].as_array().unwrap() {
        for occurrence in finding["occurrences"].as_array().unwrap() {
            let line = format!(
                "{} {}",
                finding["rule"].as_str().unwrap(),
                finding["result"].as_str().unwrap()
            );
            found.entry(occurrence["page"].as_str().unwrap().to_owned()).or_default().push(line);
        }
        let has_line = finding["rule"] == "completeness/outside-stylesheet"
            || finding["location"]["line"] == FIRST_LINE;
        assert!(has_line, "{finding:#}");
    }
    let pages: BTreeSet<_> = found.keys().chain(expected.keys()).collect();
    let wrong: Vec<_> = pages
        .into_iter()
        .map(|page| (page, found.get(page), expected.get(page)))
        .filter(|row| row.1 != row.2)
        .collect();
    assert!(wrong.is_empty(), "page, found, expected: {wrong:?}");
    assert_has(&report.to_string(), "the nearest is color.text (#222222)");
}

#[test]
fn the_harness_and_the_reference_cover_every_rule() {
    let rules = |arguments: &[&str]| {
        Run::from(
            command(env!("CARGO_BIN_EXE_design-loop"), "/".as_ref())
                .arg("rules")
                .args(arguments)
                .output()
                .unwrap(),
        )
    };
    let reference = rules(&[]).exits(0).stdout;
    let listed: BTreeSet<_> =
        reference.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert_eq!(listed, CASES.iter().map(|case| case.0).collect());
    assert_eq!(
        reference,
        include_str!("../../docs/rules.md"),
        "run `design-loop rules > docs/rules.md`"
    );
    assert_has(&rules(&["image-alt"]).exits(0).stdout, "Fails at level AA");
    assert_has(&rules(&["keyboard/trapp"]).error(), "did you mean `keyboard/trap`?");
}
