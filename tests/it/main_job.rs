//! The main job from end to end, on a real site with old debt.
//!
//! `DESIGN_LOOP_TEST_SITE` names another site to try it on; it needs an index.html with an `<h1>`.
//! For the test of an app, `DESIGN_LOOP_TEST_FILE` names the JSX of one of its inner routes, with a heading in it.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;

#[test]
fn a_pull_request_gets_verified_fixes_a_review_and_labels() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bakery");
    let site = std::env::var("DESIGN_LOOP_TEST_SITE").unwrap_or(example.into());
    let hub = Hub::open(Project::copy_of(site.as_ref()));
    let added = [
        r#"<p style="color: #b0b0b0">Prices include tax.</p>"#,
        r#"<button style="width: 40px; height: 40px"><i class="fas fa-print"></i></button>"#,
        r#"<img src="team.svg" width="240" height="160">"#,
    ];
    hub.clone.replace("index.html", "</h1>", &format!("</h1>\n{}\n", added.join("\n")));
    hub.clone.write("team.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
    let head = hub.push();

    let ran = hub.on("opened").exits(1);
    assert_eq!(ran.new_rules(), ["button-name", "color-contrast", "image-alt"]);
    assert!(ran.report()["old_failures"].as_u64().unwrap() >= 10);
    let output = |name: &str| ran.outputs[name].as_str();
    assert_eq!(
        ["status", "branch", "commits", "findings"].map(output),
        ["blocked", OUR_BRANCH, "2", "3"]
    );
    assert_eq!(ran.run.stdout.matches("::error file=index.html,line=").count(), 3);

    assert_eq!(hub.head(), head);
    assert_eq!(hub.git(&format!("rev-parse {OUR_BRANCH}~2")), head);
    assert_eq!(hub.git(&format!("diff --numstat {head} {OUR_BRANCH}")), "2\t2\tindex.html");
    let fixed = hub.git(&format!("show {OUR_BRANCH}:index.html"));
    assert_has(&fixed, r#"aria-label="Print""#);
    assert_has(&fixed, added[2]);

    let (source, mut inline) = (hub.clone.read("index.html"), hub.inline());
    inline.sort_by_key(|comment| comment.line);
    assert_eq!(inline.len(), 3);
    for (comment, line) in inline.iter().zip(added) {
        let index = comment.line as usize - 1;
        assert_eq!(source.lines().nth(index), Some(line));
        let expected = fixed.lines().nth(index).filter(|fixed| *fixed != line);
        assert_eq!(comment.suggestion(), expected);
    }
    assert_has(&inline[2].body, "Only someone who knows what the image is for");

    for part in [
        "blocked",
        "Changes Made (2)",
        "Resolved Issues (2)",
        "Remaining Open Issues (1)",
        "Next Step",
        &head,
    ] {
        assert_has(&hub.report(), part);
        assert_has(&ran.summary, part);
    }
    let labels = ["design-loop:cannot-fix", "design-loop:fixes-ready", "design-loop:needs-human"];
    assert_eq!(hub.labels(), labels);
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
    assert!(hub.take_requests().len() <= 25);

    let said = |hub: &Hub| {
        (
            hub.review_count(),
            hub.inline(),
            hub.report(),
            hub.git(&format!("rev-parse {OUR_BRANCH}")),
        )
    };
    let before = said(&hub);
    let again = hub.job().exits(1);
    assert_eq!(said(&hub), before);
    assert_eq!(hub.labels(), labels);
    assert_eq!(again.new_rules(), ran.new_rules());
    let mut writes = hub.take_requests();
    writes.retain(|request| !request.starts_with("GET") && !request.ends_with("graphql"));
    assert_eq!(writes, [format!("POST /repos/acme/site/statuses/{head}")]);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_fault_on_an_apps_inner_route_is_fixed_and_labelled_with_no_configuration() {
    fix_an_inner_route(&["design-loop:fixes-ready"]);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_fault_on_an_apps_inner_route_is_fixed_where_labels_are_refused() {
    fix_an_inner_route(&[]);
}

fn fix_an_inner_route(labels: &[&str]) {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/projects/tanstack-router");
    let site = std::env::var("DESIGN_LOOP_TEST_SITE").unwrap_or(sample.into());
    let file =
        std::env::var("DESIGN_LOOP_TEST_FILE").unwrap_or("src/routes/(shop)/tools.tsx".into());
    let hub = Hub::open(Project::copy_of(site.as_ref()));
    let heading =
        ["</h1>", "</h2>"].into_iter().find(|end| hub.clone.read(&file).contains(end)).unwrap();
    // On its own background, as no one grey would pass in both themes of an app that has two.
    let added =
        "<p style={{ color: '#b0b0b0', backgroundColor: '#ffffff' }}>Prices include tax.</p>";
    hub.clone.replace(&file, heading, &format!("{heading}\n{added}\n"));
    hub.push();

    let job = hub.on("opened").with_certificates();
    let refusing = "{contents: write, pull-requests: write, statuses: write}";
    let ran = if labels.is_empty() { job.granted(refusing) } else { job }.exits(1);
    println!("{}\n{}", ran.run.stderr, hub.report());
    // A large app has more states than the limit.
    let mut rules = ran.new_rules();
    rules.retain(|rule| rule != "search-cut-short");
    assert_eq!(rules, ["color-contrast"]);
    assert_ne!(ran.report()["resolved"][0]["occurrences"][0]["page"], "/");
    assert_eq!(hub.git(&format!("diff --numstat feature {OUR_BRANCH}")), format!("1\t1\t{file}"));
    let inline = hub.inline();
    assert_eq!((hub.review_count(), inline.len(), &inline[0].path), (1, 1, &file));
    assert_has(&inline[0].body, "![After]");
    assert_eq!(hub.labels(), labels);
    assert_eq!(hub.report().contains("`issues: write`"), labels.is_empty());
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
}
