//! What a report says first, and what is said while it is made.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let places: Vec<_> = parts
        .iter()
        .map(|part| text.find(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")))
        .collect();
    assert!(places.is_sorted(), "{parts:?} at {places:?} in:\n{text}");
}

#[test]
fn every_report_leads_with_what_is_left_and_then_says_what_was_fixed_and_how_to_take_it() {
    let hub = Hub::adding(&format!("{SEARCH_BUTTON}\n{PHOTO}"));
    let order = |take| ["Fix or waive the 1 failure", "image-alt", "Changes ", take];
    let text = hub.clone.run("fix --out ../out").exits(1).stdout;
    let html = std::fs::read_to_string(hub.clone.outside("out/report.html")).unwrap();
    hub.job().exits(1);
    for (report, take) in [
        (text, "git merge design-loop/fix"),
        (html, "git merge design-loop/fix"),
        (hub.report(), "/design-loop apply"),
    ] {
        assert_in_order(&report, &order(take));
        assert_in_order(&report, &["Changes ", "button, no name", "1 from the site's HTML files"]);
    }
}

#[test]
fn apply_answers_with_what_it_moved() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    let commit = hub.git(&format!("log -1 --format=%H%x20%s {OUR_BRANCH}"));
    hub.comment("/design-loop apply").exits(0);
    assert_in_order(
        &hub.answer(),
        &["Moved 1 commit onto `feature`", &commit, "`index.html`", "design-loop: pass"],
    );
    hub.comment("/design-loop apply").exits(0);
    assert_has(&hub.answer(), "Nothing was moved");
    assert_eq!(hub.git("log -1 --format=%H%x20%s feature"), commit);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_log_keeps_moving_during_a_long_install_which_the_duration_includes() {
    let project = Project::new("<p>Welcome.</p>", "");
    // It ends only once the log has shown its line, so no clock decides the test.
    let log = project.outside("log");
    project.configure(&format!("  install: echo fetching-$((6 * 7)); until grep -q fetching-$((6 * 7)) {}; do sleep 0.2; done\n  build_timeout_seconds: 120", log.display()));
    let mut review = project.command("review --format json");
    let report = Run::from(review.stderr(std::fs::File::create(&log).unwrap()).output().unwrap())
        .exits(0)
        .json();
    let log = project.log("log");
    let said = log.split(" s so far: fetching-42").next().unwrap().rsplit(' ').next().unwrap();
    assert!(report["duration_seconds"].as_u64().unwrap() >= said.parse().unwrap(), "{log}");
}

#[test]
fn g4_sarif_and_rdjson_paths_start_at_the_repositorys_root_after_a_merge_too() {
    let project = Project::empty();
    project.write("apps/web/index.html", page(PHOTO));
    project.write("apps/web/site.css", "");
    project.commit("Start");
    let shard =
        project.run("review apps/web --viewport desktop --shard 1/1 --format json").exits(1);
    assert_eq!(shard.json()["findings"][0]["location"]["file"], "index.html");
    std::fs::write(project.outside("1.json"), shard.stdout).unwrap();
    let sarif = project.run("review apps/web --viewport desktop --format sarif").exits(1).json();
    assert_eq!(
        sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "apps/web/index.html"
    );
    let rdjson = project.run("merge ../1.json --format rdjson").exits(1).json();
    assert_eq!(rdjson["diagnostics"][0]["location"]["path"], "apps/web/index.html");
}
