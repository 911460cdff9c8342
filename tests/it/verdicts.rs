//! Pages on which a checker is easily wrong. The folders in `tests/cases` are the inputs.

use crate::support::*;
use std::collections::BTreeSet;

/// "page selector rule", for each occurrence of any finding.
fn found(project: &Project) -> Vec<String> {
    let report = project.run("review --format json").json();
    let lines = report["findings"].as_array().unwrap().iter().flat_map(|finding| {
        let line = |own: &serde_json::Value| {
            format!("{} {} {} {}", own["page"], own["selector"], finding["rule"], finding["result"])
                .replace('"', "")
        };
        finding["occurrences"].as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    });
    Vec::from_iter(lines.collect::<BTreeSet<_>>())
}

fn case(name: &str) -> Project {
    Project::from_tests(&format!("cases/{name}"))
}

#[test]
fn n6_a_reports_ticked_filters_are_no_upsell() {
    assert_eq!(found(&case("N6")), [""; 0]);
}

#[test]
fn u2_the_canvas_of_a_dark_scheme_is_dark() {
    assert_eq!(found(&case("U2")), ["/index.html p.bad color-contrast fail"]);
}

#[test]
fn u3_pale_text_fails_in_every_script() {
    let places = [
        "/ar-long.html p.bad:nth-child(2)",
        "/ar-long.html p.bad:nth-child(3)",
        "/ar.html p",
        "/fa.html p",
        "/he.html p",
    ];
    let found = found(&case("U3"));
    assert_eq!(found.len(), places.len(), "{found:?}");
    assert!(
        found
            .iter()
            .zip(places)
            .all(|(own, place)| own.starts_with(place) && own.ends_with("color-contrast fail")),
        "{found:?}"
    );
}

#[test]
fn u5_a_filter_counts_and_a_fade_that_scrolls_clear_does_not() {
    let project = case("U5");
    let list = lines(12, |number| format!("<p>Firing number {number}</p>"));
    let style = "<style>.list { height: 200px; overflow: auto; padding-bottom: 150px; box-sizing: border-box }
        .frame { position: relative } .fade { position: absolute; inset: 140px 0 0; background: linear-gradient(#fffc, #fff) }</style>";
    let content = format!(
        "{style}<div class=frame><div class=list tabindex=0>{list}</div><div class=fade></div></div>"
    );
    project.write("fade.html", page(&content));
    project.write("site.css", "");
    assert_eq!(found(&project), ["/index.html p.faint color-contrast fail"]);
}

#[test]
fn u6_roles_and_labels_that_a_script_gives_without_attributes_count() {
    assert_eq!(found(&case("U6")), [""; 0]);
}

#[test]
fn u7_vertical_text_may_scroll_sideways() {
    assert_eq!(found(&case("U7")), [""; 0]);
}

#[test]
fn u9_a_ring_that_a_script_draws_on_its_next_frame_counts() {
    let project = case("U9");
    assert_eq!(found(&project), [""; 0]);
    project.replace("index.html", "classList.add('ringed')", "classList.contains('ringed')");
    assert_eq!(found(&project), ["/index.html button keyboard/invisible-focus fail"]);
}

#[test]
fn a_frame_that_the_page_writes_is_inspected_as_its_own() {
    let project =
        Project::new("<iframe title=Menu srcdoc='<img src=gone.png alt=Loaf>'></iframe>", "");
    assert_eq!(
        found(&project),
        ["/index.html iframe(srcdoc) >>> img completeness/broken-image warn"]
    );
}

#[test]
fn a_waiver_reaches_into_a_shadow_root() {
    let card = "<div id=logo><template shadowrootmode=open><p style='color: #bbb'>Shop</p></template></div>";
    let project = Project::new(card, "");
    assert_eq!(found(&project), ["/index.html #logo >>> p color-contrast fail"]);
    project.configure("ignore: [{rule: color-contrast, selector: '#logo', reason: A logotype.}]");
    assert_eq!(found(&project), [""; 0]);
}
