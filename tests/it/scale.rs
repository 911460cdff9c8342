//! Rendering only what a change can reach, and shards.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;
use serde_json::Value;

/// Five pages share a stylesheet with a pale class; one frames another; one has a sheet of its own.
fn site() -> Project {
    let project = Project::loose("<a href=\"a.html\">About us</a>", ".pale { color: #999 }");
    project.write("a.html", page("<p class=\"pale\">About.</p>"));
    project.write("b.html", page("<link rel=\"stylesheet\" href=\"own.css\">"));
    project.write("own.css", "@import 'inner.css';");
    project.write("inner.css", "");
    project.write("c.html", page("<p class=\"pale\" style=\"background: #fafafa\">Contact.</p>"));
    project.write("d.html", page(SEARCH_BUTTON));
    project.commit("Start");
    project
}

fn pages(report: &Value) -> Vec<&str> {
    report["pages"].as_array().unwrap().iter().map(|page| page["path"].as_str().unwrap()).collect()
}

#[test]
fn only_the_pages_that_a_change_can_reach_are_rendered_and_all_when_unsure() {
    let project = site();
    project.replace("a.html", "About.", "About us.");
    project.write("inner.css", "h1 { margin: 0 }");
    let narrow = project.report("review --base HEAD", 0);
    assert_eq!(pages(&narrow), ["/a.html", "/b.html"]);
    assert_has(&narrow["notes"].to_string(), "Not rendered: 3 pages");
    project.write("data.json", "{}");
    assert_eq!(pages(&project.report("review --base HEAD", 0)).len(), 5);
    project.git("clean -qf");
    project.git("rm -qf a.html");
    assert_eq!(
        project.report("review --base HEAD", 0)["findings"][0]["rule"],
        "completeness/dead-link"
    );
}

#[test]
fn a_fix_to_a_shared_file_is_proved_on_every_page_that_it_reaches() {
    let project = site();
    project.add(SEARCH_BUTTON);
    project.commit("Add a button");
    assert_eq!(pages(&project.report("fix --base HEAD~", 0)), ["/index.html"]);
    project.add("<p class=\"pale\">New.</p>");
    project.commit("Add a note");
    let wide = project.report("fix --base HEAD~", 0);
    assert_eq!((pages(&wide).len(), &wide["changes"][0]["files"][0]), (5, &"site.css".into()));
}

#[test]
fn four_shards_merged_equal_one_run_and_a_missing_one_is_never_a_pass() {
    let project = site();
    for index in 1..=4 {
        std::fs::write(
            project.outside(&format!("{index}.json")),
            project.run(&format!("review --shard {index}/4 --format json")).stdout,
        )
        .unwrap();
    }
    let [mut whole, mut merged] = ["review", "merge ../3.json ../1.json ../4.json ../2.json"]
        .map(|line| project.report(line, 1));
    (whole["duration_seconds"], merged["duration_seconds"]) = (Value::Null, Value::Null);
    assert_eq!(whole, merged);
    assert_has(
        project.report("merge ../1.json ../2.json ../4.json", 1)["reason"].as_str().unwrap(),
        "missing: 3",
    );
    assert_has(&project.run("merge ../1.json ../1.json").error(), "twice");
    assert_has(&project.run("review --shard 5/4").exits(2).stderr, "I from 1 to N");
    assert_eq!(
        project.report("merge ../1.json ../2.json ../3.json ../4.json --fix .", 0)["resolved"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn shards_of_a_pull_request_say_nothing_and_their_merge_fixes_and_reviews_once() {
    let hub = Hub::open(site());
    hub.clone.add(SEARCH_BUTTON);
    hub.clone.write("site.css", format!("{CSS}.pale {{ color: #999 }}\nh1 {{ margin: 0 }}\n"));
    hub.push();
    let bundles = ["1/2", "2/2"]
        .map(|shard| hub.job().input("shard", shard).exits(0).outputs["bundle-path"].clone());
    assert_eq!((hub.review_count(), hub.branches().len()), (0, 0));
    hub.job().input("mode", "merge").input("reports", &bundles[0]).exits(1);
    assert_eq!(hub.labels(), ["design-loop:needs-human", "design-loop:not-measured"]);
    let merged = hub.job().input("mode", "merge").input("reports", &bundles.join("\n")).exits(1);
    assert_eq!(
        (merged.new_rules(), pages(&merged.report()).len(), &merged.report()["old_failures"]),
        (vec!["button-name".into()], 5, &2.into())
    );
    assert_eq!(
        (hub.reports().len(), hub.git(&format!("diff --name-only feature {OUR_BRANCH}"))),
        (1, "index.html".into())
    );
}
