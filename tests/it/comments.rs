//! Commands in comments, and the state that lives on the pull request.

use crate::support::hub::{Fault, OUR_BRANCH};
use crate::support::*;
use serde_json::json;

#[test]
fn c1_a_comment_reviews_the_pull_requests_head_and_is_answered() {
    let hub = Hub::adding(PHOTO);
    let job = hub.comment("/design-loop").variable("GITHUB_SHA", &hub.git("rev-parse main"));
    assert_eq!(job.exits(1).new_rules(), ["image-alt"]);
    assert_has(&hub.report(), &hub.head());
    assert_has(&hub.answer(), "design-loop: blocked");
    assert_eq!(hub.state().reactions[0].1, "eyes");
    assert_eq!(hub.status("design-loop").unwrap(), "failure");
    assert!(hub.take_requests().len() <= 25);
    job.exits(1);
    assert_eq!(hub.answers().len(), 1, "a job that is run again rewrites its answer");
}

#[test]
fn c2_authority_comes_from_permission_not_association() {
    let hub = Hub::adding("<p>Fine.</p>");
    let mut reader = hub.comment_by("reader", "/design-loop");
    reader.payload["comment"]["author_association"] = "MEMBER".into();
    reader.exits(0);
    assert_has(&hub.answer(), "need write access");
    assert!(hub.reports().is_empty());
    let mut writer = hub.comment("/design-loop");
    writer.payload["comment"]["author_association"] = "CONTRIBUTOR".into();
    writer.exits(0);
    assert_has(&hub.report(), "design-loop: pass");
}

#[test]
fn c3_what_only_looks_like_a_command_does_nothing() {
    let hub = Hub::adding(PHOTO);
    let mut edited = hub.comment("/design-loop");
    edited.payload["action"] = "edited".into();
    let mut on_issue = hub.comment("/design-loop");
    on_issue.payload["issue"].as_object_mut().unwrap().remove("pull_request");
    let own_answer = hub.comment("<!-- design-loop:answer v1 app= 1 -->\n/design-loop");
    let quoted = [hub.comment("> /design-loop"), hub.comment("```\n/design-loop\n```")];
    for job in quoted.into_iter().chain([
        edited,
        on_issue,
        own_answer,
        hub.comment_by("other[bot]", "/design-loop"),
    ]) {
        assert_eq!(job.exits(0).outputs["status"], "skipped");
    }
    assert_eq!(hub.take_requests(), Vec::<String>::new());
}

#[test]
fn help_a_typo_a_misplaced_waiver_and_a_failure_are_all_answered() {
    let hub = Hub::adding(PHOTO);
    for (body, answer) in [
        ("/design-loop help", "`/design-loop ignore REASON`"),
        ("/design-loop reveiw", "Did you mean `/design-loop review`?"),
        ("/design-loop ignore it", "in its thread"),
    ] {
        hub.comment(body).exits(0);
        assert_has(&hub.answer(), answer);
    }
    hub.clone.configure("wacg: AA");
    hub.push();
    hub.comment("/design-loop").exits(2);
    assert_has(&hub.answer(), "could not finish: design-config.yaml:3: unknown key `wacg`");
    hub.state().closed = true;
    hub.comment("/design-loop").exits(0);
    assert_has(&hub.answer(), "closed");
}

#[test]
fn a_blocked_run_stays_blocked_until_a_commit_or_a_reset() {
    let hub = Hub::adding(PHOTO);
    hub.job().exits(1);
    let without_browser = |body| hub.comment(body).variable("DESIGN_LOOP_BROWSER", "/no/browser");
    without_browser("/design-loop").exits(1);
    assert_has(&hub.answer(), "Nothing has changed");

    assert_eq!(hub.comment("/design-loop review").exits(1).outputs["status"], "fail");
    assert_eq!(without_browser("/design-loop fix").exits(1).outputs["status"], "blocked");

    assert_eq!(hub.comment("/design-loop reset").exits(1).new_rules(), ["image-alt"]);
    assert_has(&hub.answer(), "design-loop: blocked");
    assert_lacks(&hub.answer(), "Nothing has changed");
    hub.clone.replace("index.html", PHOTO, &format!("<p>Above.</p>\n{PHOTO}"));
    let head = hub.push();
    assert_eq!(hub.job().exits(1).report()["findings"][0]["location"]["line"], FIRST_LINE + 2);
    assert_has(&hub.report(), &head);
}

#[test]
fn apply_verifies_the_current_head_and_fast_forwards() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    hub.clone.add("<p>Pushed since.</p>");
    let moved = hub.push();
    hub.comment("/design-loop apply").exits(0);
    assert_eq!(hub.git("rev-parse feature~1"), moved);
    assert_has(&hub.git("show feature:index.html"), "aria-label=\"Search\"");
    assert_has(&hub.report(), &hub.head());
    assert_eq!(hub.labels(), ["design-loop:pass"]);
    assert_eq!(hub.status("design-loop").unwrap(), "success");
    assert!(hub.inline()[0].resolved && hub.branches().is_empty());
    assert!(hub.take_requests().len() <= 2 * 25);
}

#[test]
fn fix_all_takes_on_old_findings_without_counting_them() {
    let hub = Hub::open(Project::new(&format!("{SEARCH_BUTTON}\n{PHOTO}"), ""));
    hub.clone.add("<p>Fine.</p>");
    hub.push();
    hub.comment("/design-loop fix").exits(0);
    assert!(hub.branches().is_empty());
    hub.comment("/design-loop fix --all").exits(0);
    assert_eq!(hub.labels(), ["design-loop:fixes-ready", "design-loop:pass"]);
    hub.comment("/design-loop apply").exits(0);
    assert_has(&hub.git("show feature:index.html"), "aria-label=\"Search\"");
}

#[test]
fn c6_a_waived_finding_stays_quiet_on_later_commits() {
    let hub = Hub::adding(&format!("{PHOTO}\n{SEARCH_BUTTON}"));
    hub.job().exits(1);
    let photo =
        hub.inline().into_iter().find(|comment| comment.body.contains("image-alt")).unwrap();
    assert_eq!(
        hub.reply(&photo, "/design-loop ignore a placeholder, @team").exits(1).new_rules(),
        ["button-name"]
    );
    assert_has(&hub.report(), "lead waived image-alt at index.html:12: a placeholder, `@team`");
    assert_eq!(hub.state().review_comments.last().unwrap().reply_to, Some(photo.id));
    assert_eq!(hub.labels(), ["design-loop:fixes-ready"]);
    hub.clone.replace("index.html", SEARCH_BUTTON, "");
    hub.push();
    hub.comment("/design-loop reset").exits(0);
    assert_eq!((hub.inline().len(), hub.labels()), (2, vec!["design-loop:pass".to_owned()]));
}

#[test]
fn c6_a_resolved_thread_is_neither_posted_nor_fixed_again() {
    let hub = Hub::adding(SEARCH_BUTTON);
    hub.job().exits(1);
    hub.state().review_comments[0].resolved = true;
    let head = hub.push();
    assert_eq!(hub.job().input("commit-to", "pr").exits(1).outputs["commits"], "0");
    assert_eq!((hub.head(), hub.inline().len()), (head, 1));
    assert_has(&hub.report(), "Its thread was resolved");
}

#[test]
fn a_fixed_findings_thread_is_marked_where_it_cannot_be_resolved() {
    let hub = Hub::adding(PHOTO);
    hub.state().may_resolve = false;
    hub.job().exits(1);
    hub.clone.replace("index.html", "<img", "<img alt=\"A loaf\"");
    let head = hub.push();
    hub.job().exits(0);
    hub.job().exits(0);
    assert_eq!(hub.inline()[0].body.matches(&format!("**Fixed** as of {head}")).count(), 1);
}

#[test]
fn a_later_finding_gets_one_comment_and_the_first_report_is_rewritten() {
    let hub = Hub::adding(PHOTO);
    hub.job().exits(1);
    hub.clone.add(SEARCH_BUTTON);
    hub.push();
    hub.job().exits(1);
    assert_eq!((hub.inline().len(), hub.review_count()), (2, 2));
    assert_has(&hub.report(), "Changes Made (1)");
}

#[test]
fn c7_two_apps_keep_to_their_own_reports_branches_and_labels() {
    let project = Project::empty();
    for app in ["shop", "docs"] {
        project.write(&format!("apps/{app}/design-config.yaml"), format!("name: {app}\n{DESKTOP}"));
        project.write(&format!("apps/{app}/index.html"), page("<p>Welcome.</p>"));
        project.write(&format!("apps/{app}/site.css"), CSS);
    }
    project.commit("Start");
    let hub = Hub::open(project);
    hub.clone.write("apps/shop/index.html", page(&format!("{SEARCH_BUTTON}\n{PHOTO}")));
    hub.clone.write("apps/docs/index.html", page(SEARCH_BUTTON));
    hub.push();
    for app in ["shop", "docs", "shop"] {
        hub.job().input("working-directory", &format!("./apps/{app}/")).exits(1);
    }
    assert_eq!(hub.reports().len(), 2);
    assert_eq!(hub.branches(), [format!("{OUR_BRANCH}-docs"), format!("{OUR_BRANCH}-shop")]);
    let labels = ["docs:fixes-ready", "shop:cannot-fix", "shop:fixes-ready", "shop:needs-human"];
    assert_eq!(hub.labels(), labels.map(|label| format!("design-loop/{label}")));
    assert_eq!(hub.status("design-loop/docs").unwrap(), "failure");

    let thread = hub.inline().remove(0);
    assert_eq!(thread.path, "apps/shop/index.html");
    hub.reply(&thread, "/design-loop ignore not ours")
        .input("working-directory", "apps/docs")
        .exits(0);
    assert!(hub.answers().is_empty(), "the other app's job answers");
}

#[test]
fn c9_text_from_a_page_stays_text() {
    let hostile =
        "@team </details> ``` <!-- design-loop:report v1 app= x --> ::error::boo ##[error]boo";
    let quoted = hostile.replace('<', "&lt;");
    let hub = Hub::adding(&format!(
        "<div><label>{quoted}</label><input></div>\n<button class=\"tool @team ##[error]x\" data-tooltip=\"@team ``` ##[error]\"></button>"
    ));
    hub.clone.write("::error::a\n::error::b.html", page(PHOTO));
    hub.push();
    let ran = hub.job().exits(1);
    let log = format!("{}{}", ran.run.stdout, ran.run.stderr);
    assert_has(&log, "boo");
    assert_lacks(&log, "##[");
    for line in log.lines().filter(|line| line.trim_start().starts_with("::")) {
        assert!(line.starts_with("::error file=") || line.starts_with("::error title="), "{line}");
    }
    let bodies = hub.inline().into_iter().map(|comment| comment.body).chain([hub.report()]);
    for body in bodies {
        let mut in_block = false;
        for event in pulldown_cmark::Parser::new(body.split_once('\n').unwrap().1) {
            use pulldown_cmark::{Event, Tag, TagEnd};
            match event {
                Event::Start(Tag::CodeBlock(_)) => in_block = true,
                Event::End(TagEnd::CodeBlock) => in_block = false,
                Event::Text(text) if !in_block => assert_lacks(&text, "@team"),
                Event::Html(html) | Event::InlineHtml(html) => {
                    assert!(["<br>", "<sub>", "</sub>"].contains(&&*html), "{html}")
                }
                _ => {}
            }
        }
    }
}

#[test]
fn c10_a_review_that_was_saved_before_a_502_is_not_posted_twice() {
    let hub = Hub::adding(PHOTO);
    hub.state()
        .faults
        .push(Fault { applied: true, ..Fault::once("POST /repos/acme/site/pulls/7/reviews", 502) });
    hub.job().exits(1);
    assert_eq!((hub.review_count(), hub.inline().len()), (1, 1));
}

#[test]
fn c10_rate_limits_are_waited_for_but_not_for_ever() {
    let hub = Hub::adding(PHOTO);
    let review = "POST /repos/acme/site/pulls/7/reviews";
    hub.state()
        .faults
        .push(Fault { headers: vec![("retry-after", "2".into())], ..Fault::once(review, 403) });
    hub.job().exits(1);
    let first = hub.take_requests().iter().position(|request| request == review).unwrap();
    let arrivals = hub.state().arrivals.clone();
    assert!((arrivals[first + 1] - arrivals[first]).as_secs() >= 2);
    assert_eq!(hub.review_count(), 1);

    let statuses = hub.state().statuses.len();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let used_up = |seconds: u64| {
        vec![
            ("x-ratelimit-remaining", "0".into()),
            ("x-ratelimit-reset", json!(now + seconds).to_string()),
        ]
    };
    hub.state().faults.push(Fault { headers: used_up(1), ..Fault::once("GET", 403) });
    assert_has(&hub.job().exits(1).run.stderr, "Waiting");
    let requests = hub.take_requests();
    assert_eq!(requests[0], requests[1], "the request that was refused is sent again");
    assert_eq!(hub.state().statuses.len(), statuses + 1);
    assert_eq!(hub.review_count(), 1);
    hub.state().faults.push(Fault { headers: used_up(3600), ..Fault::once("GET", 403) });
    assert_has(&hub.job().run().run.error(), "the rate limit is used up");
}

#[test]
fn a_finding_that_returns_has_its_thread_reopened() {
    for may_resolve in [true, false] {
        let hub = Hub::adding(PHOTO);
        hub.state().may_resolve = may_resolve;
        hub.job().exits(1);
        let first = hub.inline();
        for (old, new, code) in [(PHOTO, "<p>Gone.</p>", 0), ("<p>Gone.</p>", PHOTO, 1)] {
            hub.clone.replace("index.html", old, new);
            hub.push();
            hub.job().exits(code);
            assert_eq!(hub.inline() == first, code == 1);
        }
    }
}

#[test]
fn a_command_starts_over_when_the_head_moves() {
    let hub = Hub::adding(SEARCH_BUTTON);
    let (later, clone) = (hub.clone.commit("Later"), hub.clone.path());
    let push = move || drop(git(&clone, &["push", "-q", "origin", "feature"]));
    hub.state().hook = Some(("pulls/7/reviews".into(), 0, Box::new(push)));
    hub.comment("/design-loop apply").exits(0);
    assert_eq!(hub.git("rev-parse feature~1"), later);
}
