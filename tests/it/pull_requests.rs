//! What is said on a pull request, and what is not.

use crate::support::hub::{BOT, Fault, OUR_BRANCH};
use crate::support::*;

fn image(number: usize) -> String {
    format!(r#"<img src="photo.svg?{number}" name="photo-{number}" width="30" height="30">"#)
}

#[test]
fn p1_old_failures_are_a_count_and_fixing_some_excuses_nothing() {
    let hub = Hub::open(Project::new(&lines(40, image), ""));
    hub.clone.replace(
        "index.html",
        &image(0),
        &format!("{PHOTO}\n{}", image(0).replace('>', r#" alt="Rye">"#)),
    );
    hub.clone.replace("index.html", &image(1), &image(1).replace('>', r#" alt="Wheat">"#));
    hub.push();
    let ran = hub.job().exits(1);
    assert_eq!(ran.new_rules(), ["image-alt"]);
    assert_eq!(hub.inline().iter().map(|comment| comment.line).collect::<Vec<_>>(), [FIRST_LINE]);
    assert_has(&hub.report(), "Not counted: 38 failures");
    assert_has(&hub.report(), "Remaining Open Issues (1)");
}

#[test]
fn p2_a_restyled_wrapped_and_renamed_fault_is_old_but_its_twin_is_new() {
    let random_ids =
        "<script>for (const i of document.images) i.id = 'i' + crypto.randomUUID()</script>";
    let text =
        lines(12, |n| format!("<p>Paragraph {}.</p>", "abcdefghijkl".chars().nth(n).unwrap()));
    let hub = Hub::open(Project::new(&format!("{PHOTO}\n{text}\n{random_ids}"), ""));
    let restyled =
        format!("<div class=\"frame\">{}</div>", PHOTO.replace("<img", "<img class=\"wide\""));
    hub.clone.replace("index.html", PHOTO, &restyled);
    hub.clone.git("mv index.html home.html");
    hub.push();
    assert!(hub.job().exits(0).new_rules().is_empty());
    assert_eq!(hub.labels(), ["design-loop:pass"]);

    let hub = Hub::open(Project::new(&format!("<p>Above.</p>\n{PHOTO}"), ""));
    hub.clone.replace("index.html", "<p>Above.</p>", &format!("{PHOTO}\n<p>Above.</p>"));
    hub.push();
    assert_eq!(hub.job().exits(1).new_rules(), ["image-alt"]);
    assert_eq!(hub.inline()[0].line, FIRST_LINE);
}

#[test]
fn p3_a_finding_outside_the_diff_is_in_the_report_and_a_422_loses_nothing() {
    let open = || {
        let filler = lines(187, |_| "<br>".into());
        let hub = Hub::open(Project::new(
            &format!("<p>Top.</p>\n{filler}\n<div hidden>{}</div>", image(1)),
            "",
        ));
        hub.clone.replace("index.html", "<p>Top.</p>", &format!("<p>Top.</p>\n{PHOTO}"));
        hub.clone.write("site.css", "div[hidden] { display: block }\n");
        hub.push();
        hub
    };
    let hub = open();
    hub.job().exits(1);
    assert_eq!(hub.inline().iter().map(|comment| comment.line).collect::<Vec<_>>(), [12]);
    assert_has(&hub.report(), "index.html:200");

    let hub = open();
    hub.state().faults.push(Fault::once("POST /repos/acme/site/pulls/7/reviews", 422));
    hub.job().exits(1);
    assert_has(&hub.report(), "index.html:12");
    assert_has(&hub.report(), "index.html:200");
}

#[test]
fn p4_shifted_lines_and_a_rebase_bring_no_new_comment() {
    let hub = Hub::adding(&format!("{PHOTO}\n{SEARCH_BUTTON}"));
    hub.job().exits(1);
    let comments = hub.inline();
    hub.clone.replace("index.html", "<h1>", &format!("{}<h1>", "<!-- room -->\n".repeat(10)));
    hub.clone.commit("Shift");
    hub.clone.git("checkout -q main");
    hub.clone.write("notes.txt", "Main has moved on.");
    hub.clone.commit("Move on");
    hub.clone.git("push -q origin main");
    hub.clone.git("rebase -q main feature");
    let head = hub.push();
    hub.job().exits(1);
    assert_eq!((hub.inline(), hub.review_count()), (comments, 1));
    assert_has(&hub.report(), "index.html:22");
    assert_eq!(hub.branches(), [OUR_BRANCH]);
    assert_eq!(hub.git(&format!("rev-parse {OUR_BRANCH}~1")), head);
}

#[test]
fn p5_our_report_is_found_on_a_later_page_and_a_pasted_marker_is_ignored() {
    let hub = Hub::adding(PHOTO);
    hub.job().exits(1);
    let pasted = hub.report();
    {
        let mut state = hub.state();
        let ours = state.reviews.remove(0);
        for number in 0..149 {
            let review = match number {
                0 => state.post("stranger", &pasted),
                1 => state.post("other-app[bot]", &pasted),
                _ => state.post("reviewer", "Looks good."),
            };
            state.reviews.push(review);
        }
        state.reviews.insert(120, ours);
    }
    hub.clone.replace("index.html", "<img", "<img alt=\"A loaf\"");
    hub.push();
    hub.job().exits(0);
    assert_has(&hub.report(), "design-loop: pass");
    let state = hub.state();
    assert_eq!((state.reviews.len(), state.reviews[120].author.as_str()), (150, BOT));
    assert_eq!([&state.reviews[0].body, &state.reviews[1].body], [&pasted; 2]);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn p6_three_thousand_findings_fit_with_true_totals() {
    let hub =
        Hub::adding(&lines(3000, |n| format!(r#"<img src="data:,{n}" width="9" height="9">"#)));
    let ran = hub.job().exits(1);
    assert_has(&hub.report(), "Remaining Open Issues (3000)");
    assert_has(&hub.report(), "more, in the JSON report");
    assert_eq!((ran.new_rules().len(), hub.inline().len()), (3000, 20));
    assert!(ran.summary.len() < 1 << 20);
    assert_eq!(ran.run.stdout.matches("\n::error ").count(), 10);
    hub.job().exits(1);
    assert_eq!(hub.inline().len(), 20);
}

#[test]
fn p7_a_huge_lockfile_change_does_not_hide_the_comment() {
    let hub = Hub::adding(PHOTO);
    hub.clone.write("package-lock.json", lines(25_000, |n| format!("\"package-{n}\": \"1.0.0\",")));
    hub.push();
    hub.job().exits(1);
    assert_eq!(hub.inline()[0].path, "index.html");
}

#[test]
fn p13_a_pull_request_cannot_switch_a_rule_off() {
    let hub = Hub::adding(PHOTO);
    hub.clone.configure("rules: {image-alt: off}");
    hub.push();
    assert_eq!(hub.job().exits(1).new_rules(), ["image-alt"]);
    assert_has(&hub.report(), "main's version applies");
}

#[test]
fn a_first_configuration_is_used_and_the_report_says_so() {
    let project = Project::loose("<p>Welcome.</p>", "");
    std::fs::remove_file(project.path().join("design-config.yaml")).unwrap();
    project.commit("Start");
    let hub = Hub::open(project);
    hub.clone.configure("rules: {image-alt: warn}");
    hub.clone.add(PHOTO);
    hub.push();
    hub.job().exits(0);
    assert_has(&hub.report(), "this pull request's own was used");
    assert_eq!(hub.labels(), ["design-loop:warnings"]);
}

#[test]
fn pages_that_a_pull_request_drops_from_the_site_are_reported() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.write("about.html", page(PHOTO));
    project.commit("Start");
    let hub = Hub::open(project);
    hub.clone.configure("  pages: [/index.html]");
    hub.push();
    hub.job().exits(0);
    assert_has(&hub.report(), "No longer reviewed: 1 page of the base (/about.html)");
}

#[test]
fn a_new_element_in_an_old_failing_class_is_commented_on_where_it_is_written() {
    let hub = Hub::open(Project::new(r#"<p class="note">Old.</p>"#, ".note { color: #999; }"));
    hub.clone.add(r#"<p class="note">Fresh text.</p>"#);
    hub.push();
    hub.job().exits(1);
    let [comment] = &hub.inline()[..] else { panic!("{:?}", hub.inline()) };
    assert_eq!(
        (comment.path.as_str(), comment.line, comment.suggestion()),
        ("index.html", FIRST_LINE + 1, None)
    );
    assert_has(&comment.body, "It also mends 1 old occurrence");
    assert_eq!(hub.labels(), ["design-loop:fixes-ready"]);
}

#[test]
fn editing_the_words_of_an_old_fault_is_not_new_but_making_it_worse_is() {
    let hub =
        Hub::open(Project::new(r#"<p class="note">Open on Monday.</p>"#, ".note { color: #999; }"));
    hub.clone.replace("index.html", "Open on Monday.", "Closed for the winter.");
    hub.push();
    assert!(hub.job().exits(0).new_rules().is_empty());
    hub.clone.replace("site.css", "#999", "#ccc");
    hub.push();
    assert_eq!(hub.job().exits(1).new_rules(), ["color-contrast"]);
    assert_eq!(hub.inline()[0].suggestion(), Some(".note { color: #767676; }"));
}

#[test]
fn a_pull_request_that_changes_no_page_gets_no_review_or_label() {
    let hub = Hub::open(Project::new(PHOTO, ""));
    for file in ["README.md", "server/main.py"] {
        hub.clone.write(file, "Changed.");
        hub.push();
        let ran = hub.job().exits(0);
        assert_has(&ran.summary, "changes nothing that design-loop reviews");
        assert_eq!((hub.reports().len(), hub.labels().len()), (0, 0));
        assert_eq!(hub.status("design-loop").unwrap(), "success");
    }
}

#[test]
fn a_page_that_was_not_seen_never_passes() {
    let hub = Hub::adding("<p>Fine.</p>");
    hub.state().labels.insert("bug".into());
    hub.job().exits(0);
    hub.clone.git("rm -q site.css");
    hub.push();
    hub.job().exits(1);
    assert_has(&hub.report(), "its stylesheet /site.css is missing");
    assert_eq!(hub.labels(), ["bug", "design-loop:needs-human", "design-loop:not-measured"]);
}

#[test]
fn where_the_base_cannot_be_built_only_changed_lines_are_new() {
    let project = Project::loose(&image(1), "");
    project.configure("  build: test -e mended");
    project.commit("Start");
    let hub = Hub::open(project);
    hub.clone.write("mended", "");
    hub.clone.add(PHOTO);
    hub.push();
    assert_eq!(hub.job().exits(1).new_rules(), ["image-alt"]);
    assert_has(&hub.report(), "The base could not be built");
}

#[test]
fn fail_on_and_mode_decide_the_exit_code() {
    let hub = Hub::adding(SEARCH_BUTTON);
    let ran = hub.job().input("mode", "review").input("fail-on", "never").exits(0);
    assert_eq!((ran.outputs["status"].as_str(), hub.branches().len()), ("fail", 0));
    assert_eq!(hub.job().input("fail-on", "blocked").exits(0).outputs["status"], "pass");
    assert_eq!(hub.branches(), [OUR_BRANCH]);
    assert_eq!(hub.job().exits(1).new_rules(), ["button-name"]);
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
    hub.clone.add(PHOTO);
    hub.push();
    assert_eq!(hub.job().input("fail-on", "blocked").exits(1).outputs["status"], "blocked");
    assert_has(&hub.report(), "design-loop: blocked");
}

#[test]
fn enterprise_addresses_and_a_long_branch_work() {
    let hub = Hub::adding(PHOTO);
    hub.state().enterprise = true;
    (0..40).for_each(|_| drop(hub.clone.commit("More")));
    hub.push();
    hub.job().exits(1);
    hub.clone.replace("index.html", PHOTO, "<p>No photo.</p>");
    hub.push();
    hub.job().exits(0);
    assert!(hub.inline()[0].resolved);
}
