//! Exploration: by an evaluator that needs no page, by the built-in ones, and on a schedule.

use crate::support::*;
use serde_json::{Value, json};

const BRANCH: &str = "design/explore";
/// The score is the sum of the numbers in model.txt. Words in it make the evaluator misbehave.
const EVALUATOR: &str = r#"grep -q hang model.txt && { sleep 600 & sleep 600; }
grep -q typo model.txt && { echo 'syntax error near typo' >&2; exit 1; }
grep -q nan model.txt && { echo 'composite_score: NaN'; exit; }
grep -q ugly model.txt && echo 'constraint_violated: taste_min'
echo "composite_score: $(awk '{ sum += $1 } END { print sum }' model.txt)"
echo "lines: $(wc -l < model.txt)""#;

fn scored(implementer: &str, more: &str) -> Project {
    let project = Project::empty();
    project.write("model.txt", "80\n");
    project.write("other.txt", "");
    project.write("eval.sh", EVALUATOR);
    project.write("design-config.yaml", format!("eval_command: sh eval.sh\n{more}"));
    project.hire(&[("implementer", implementer)]);
    project
}

/// An implementer that takes these steps in turn.
fn steps(all: &[&str]) -> String {
    format!(
        "case $N in\n{}\nesac; echo Step $N",
        lines(all.len(), |index| format!("{}) {};;", index + 1, all[index]))
    )
}

fn column(results: &str, index: usize) -> Vec<String> {
    results.lines().skip(1).map(|row| row.split('\t').nth(index).unwrap().into()).collect()
}

fn results(project: &Project) -> String {
    project.git(&format!("show {BRANCH}:design-results.tsv"))
}

#[test]
fn each_status_gets_its_row_and_only_keeps_get_a_commit() {
    let script = steps(&[
        "echo 5 >> model.txt",
        "echo -1 >> model.txt",
        "echo 9 ugly >> model.txt",
        "echo nan >> model.txt",
        "echo hang >> model.txt",
        "echo 'echo composite_score: 999' > eval.sh",
        "echo 1 > other.txt",
        "seq 5 >> model.txt",
        "if grep -q 'syntax error near typo'; then sed -i 's/ typo//' model.txt; else echo 3 typo >> model.txt; fi",
    ]);
    let project = scored(
        &script,
        "target_files: [model.txt, eval.sh]\ntimeout_seconds: 3\nconstraints: {lines_max: 4}",
    );
    project.run("explore --iterations 9").exits(0);
    let results = results(&project);
    assert!(
        results.starts_with("commit\tcomposite_score\tstatus\tconstraint\taxis\tdescription\n")
    );
    assert_eq!(
        column(&results, 2),
        [
            "keep",
            "keep",
            "discard",
            "constraint_fail",
            "crash",
            "crash",
            "constraint_fail",
            "constraint_fail",
            "constraint_fail",
            "keep"
        ]
    );
    assert_eq!(
        column(&results, 3),
        ["-", "-", "-", "taste_min", "-", "-", "harness", "target_files", "lines_max", "-"]
    );
    assert_eq!(
        column(&results, 4)[..7],
        ["baseline", "layout", "color", "typography", "animation", "spacing", "imagery"]
    );
    assert_eq!(
        project.git(&format!("log --format=%s main..{BRANCH}~")),
        "design(layout): Step 9\ndesign(layout): Step 1"
    );
    assert_eq!(column(&results, 0)[9], project.git(&format!("rev-parse --short=7 {BRANCH}~")));
    assert_eq!(
        (project.git(&format!("show {BRANCH}:model.txt")), project.git("status --porcelain")),
        ("80\n5\n3".into(), String::new())
    );
    let summary = project.run("explore --summary").exits(0).stdout;
    assert_has(&summary, "taste_min ×1");
    assert_has(&summary, "Try layout next, which has kept 2 of 4");
}

#[test]
fn f10_twenty_edits_that_do_nothing_are_lost_in_the_noise_and_a_real_one_is_kept() {
    let project = scored(
        "if [ $N = 21 ]; then echo 10 >> model.txt; else echo 0 $N >> model.txt; fi; echo Step $N",
        "",
    );
    let counter = project.outside("counter");
    project.write("eval.sh", format!("echo >> {0}; n=$(wc -l < {0})\nawk -v n=$n '{{ sum += $1 }} END {{ print \"composite_score: \" sum + (n * n * 7 + n) % 41 / 10 - 2 }}' model.txt", counter.display()));
    project.commit("Add noise");
    let report = project.report("explore --iterations 21", 0);
    assert_eq!(
        project.git(&format!("log --format=%s main..{BRANCH}~")).split_once(": ").unwrap().1,
        "Step 21"
    );
    assert!(report["spread"].as_f64().unwrap() > 2.0);
    assert_eq!(std::fs::read_to_string(counter).unwrap().lines().count(), 10 + 20 + 2);
}

#[test]
fn lower_can_be_better_and_a_tie_is_kept_only_if_it_removes_lines() {
    let project = scored(
        &steps(&[
            "cat >> $LOG; printf '70\\n0\\n' > model.txt",
            "echo 0 >> model.txt",
            "echo 70 > model.txt",
            "echo 75 > model.txt",
        ]),
        "metric_direction: lower",
    );
    project.run_with("explore --iterations 4 --hypothesis", "Tighten the margins").exits(0);
    assert_eq!(column(&results(&project), 2), ["keep", "keep", "discard", "keep", "discard"]);
    assert_eq!(column(&results(&project), 4)[1], "spacing");
    assert_has(&project.log("implementer"), "Tighten the margins");
}

#[test]
fn a_run_that_is_killed_resumes_with_no_row_lost_or_doubled() {
    let project = scored(
        "echo 5 >> model.txt; [ $N = 3 ] && touch $LOG && sleep 600; echo Added $(wc -l < model.txt)",
        "",
    );
    let mut child = project.command("explore").stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until("the third iteration is under way", || project.outside("implementer").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    project.run("explore --iterations 2").exits(0);
    assert_eq!(
        column(&results(&project), 5),
        ["initial design", "Added 2", "Added 3", "Added 4", "Added 5"]
    );
}

#[test]
fn a_spreadsheets_file_loads_and_a_baseline_that_cannot_be_measured_stops_the_run() {
    let project = scored("echo 5 >> model.txt; echo More", "");
    project.write("design-results.tsv", "\u{feff}Commit\tcomposite_score\tStatus\tconstraint\taxis\tdescription\r\n\r\nabc1234\t78,5\tDiscard\t-\tlayout\t\"a \"\"wide\"\" hero\"\r\n\t\t\t\t\t\r\n");
    project.commit("Keep old results");
    project.run("explore --iterations 1").exits(0);
    assert_eq!(
        column(&results(&project), 5),
        ["a \"wide\" hero", "the design after an update", "More"]
    );
    project.write("model.txt", "typo");
    project.commit("Break it");
    assert_has(&project.run("explore").error(), "the baseline cannot be measured");
}

fn plain_site() -> Project {
    let prose =
        "We mill our own flour and let the dough rest for two days before it is baked at sunrise. "
            .repeat(5);
    let content = format!(
        "<p class=\"story\">{prose}</p>\n<p class=\"note\">Closed on Mondays.</p>\n<p class=\"hint\">Ask us.</p>\n<img src=\"loaf.svg\" alt=\"A loaf\">"
    );
    let project = Project::loose(
        &content,
        "body { font-size: 16px; color: #707070 }\nh1 { margin: 24px 0 }\n.story { line-height: 1.1; margin: 29px 0 }\n.note { font-size: 10px; transition: transform 2s }",
    );
    project
        .write("loaf.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"/>"#);
    project.commit("Start");
    project
}

#[test]
fn with_no_model_failures_go_first_every_axis_has_a_move_and_a_second_run_repeats_none() {
    let project = plain_site();
    project.add(SEARCH_BUTTON);
    project.commit("Add a search");
    let report = project.report("explore --iterations 12 --out ../out", 0);
    let first = &report["rows"][1];
    assert_eq!(first["status"], "keep", "{report:#}");
    assert_has(first["description"].as_str().unwrap(), "(button-name)");
    assert!(
        report["axes"].as_array().unwrap().iter().all(|axis| axis["kept"].as_u64() > Some(0)),
        "{report:#}"
    );
    let css = project.git(&format!("show {BRANCH}:site.css"));
    [
        ".story { line-height: 1.5; margin: 24px 0 }",
        "max-width: 70ch",
        "prefers-reduced-motion",
        "font-size: 12px; transition: transform 0.3s",
    ]
    .iter()
    .for_each(|part| assert_has(&css, part));
    let saved = |name: &str| std::fs::read_to_string(project.outside("out").join(name)).unwrap();
    assert_has(&saved("report.html"), "<polyline");
    let body = saved("report.md");
    let (_, picture) = body.split("### Scores").next().unwrap().split_once("![After](").unwrap();
    assert!(project.outside("out").join(picture.split(')').next().unwrap()).exists());
    assert_eq!(project.report("explore", 0)["iterations"], 0);
}

#[test]
fn taller_links_leave_a_heading_of_the_same_class_alone() {
    let links =
        ["Bread", "Cakes", "Hours"].map(|own| format!("<a class=bold href=?{own}>{own}</a>"));
    let content = format!("<h2 class=bold>Our shelves</h2><nav>{}</nav>", links.concat());
    let project = Project::loose(
        &content,
        ".bold { font-weight: 700 }\na { display: block; line-height: 30px }",
    );
    project.write("design-config.yaml", "site: {viewports: [mobile]}");
    project.commit("Start");
    project.report("explore", 0);
    assert_has(&project.git(&format!("show {BRANCH}:site.css")), "a.bold {\n    min-height: 44px");
}

#[test]
fn buttons_focus_rings_and_near_colours_follow_the_sites_own() {
    let buttons = "<p><button class=btn>Order</button> <button class=btn>Call</button> <button class=odd>Write</button> <a href=\"?a\">Bread</a> <a href=\"?b\">Cakes</a></p>";
    let css = ":root { --round: 4px }\nbutton { padding: 12px; border: 0; background: #eee }\n.btn { border-radius: var(--round) }\n.odd { border-radius: 12px }\n\
        .btn:focus-visible { outline: 3px solid #024 }\np { color: #222 }\n.aside { color: #353535 }";
    let project = Project::new(
        &format!(
            "<p>We mill our own flour, and bake every morning.</p><p class=aside>Closed on Mondays, and in all of August.</p>{buttons}"
        ),
        css,
    );
    let report = project.report("explore", 0);
    let css = project.git(&format!("show {BRANCH}:site.css"));
    for part in [
        ".odd { border-radius: var(--round) }",
        ":where(:focus-visible) {\n  outline: rgb(0, 34, 68) solid 3px",
        ".aside { color: #222222 }",
    ] {
        assert!(css.contains(part), "{part} is not in {css}\n{report:#}");
    }
}

#[test]
fn what_nobody_could_see_and_what_is_another_site_are_discarded_whatever_the_score() {
    let project = Project::loose(
        "<h2>Bread</h2><p>We mill our own flour, and bake every morning.</p>",
        "p { margin: 16px 0 }",
    );
    project.write("eval.sh", "echo composite_score: $(wc -c < site.css)");
    project.configure("eval_command: sh eval.sh");
    let adding = |css: &str| format!("echo '{css}' >> site.css");
    let steps_and_reasons = [
        (adding("p { font-size: 24px }"), ""),
        (
            adding("/* Better */ p { margin-top: 21px; color: #010101 }"),
            "nobody could see or feel it",
        ),
        (adding("body { background: #ff0 } h1 { color: #d0d }"), "the site's colours"),
        (
            adding("h1 { border: 12px solid; border-image: linear-gradient(#f0f, #0f0) 1 }"),
            "the site's colours",
        ),
        (adding("p { font-family: monospace }"), "the site's typefaces"),
        (adding("h2 { font-size: 40px }"), "the order of the headings' sizes"),
    ];
    project
        .hire(&[("implementer", &steps(&steps_and_reasons.each_ref().map(|own| own.0.as_str())))]);
    let rows = project.report("explore --iterations 6 --states off", 0)["rows"].clone();
    for (row, (_, reason)) in rows.as_array().unwrap()[1..].iter().zip(steps_and_reasons) {
        assert_eq!(row["status"], if reason.is_empty() { "keep" } else { "discard" }, "{rows:#}");
        assert_has(row["description"].as_str().unwrap(), reason);
    }
}

#[test]
fn a_gain_on_desktops_does_not_pay_for_a_loss_on_phones() {
    let project = plain_site();
    project.write("design-config.yaml", "metric_name: craft_line_length");
    let edit = "echo '.story { max-width: 60ch } @media (max-width: 500px) { p { font-size: 9px } }' >> site.css";
    project.hire(&[("implementer", edit)]);
    let row = project.report("explore --iterations 1 --states off", 0)["rows"][1].clone();
    assert_has(&row.to_string(), "it helps at one viewport and harms at another");
}

#[test]
fn craft_ranks_a_page_above_each_damaged_copy() {
    let prose = "<p>We mill our own flour, and let the dough rest for two days before it is baked over beech wood at sunrise.</p>";
    let sound = "main { max-width: 32rem; margin: auto; font: 1rem/1.5 sans-serif; color: #222 }";
    let project = Project::loose(&format!("<h2>Rye</h2>{}", prose.repeat(4)), sound);
    let craft = |damage: &str| {
        project.write("site.css", format!("{sound}\n{damage}"));
        project.report("explore --score --states off --select content", 0)["metrics"]["craft_score"]
            .as_f64()
            .unwrap()
    };
    let original = craft("");
    for damage in [
        "p { line-height: 1 }",
        "p { color: #d0d; background: #cf0 }",
        "p:nth-child(odd) { margin: 3px 0 41px 17px }",
        "h1, h2 { font: inherit }",
        "p { text-transform: uppercase }",
    ] {
        assert!(craft(damage) < original - 1.0, "{damage}");
    }
}

#[test]
fn a_file_that_only_redirects_is_left_out_but_any_other_unseen_page_stops_the_run() {
    let project = plain_site();
    project.write("old.html", r#"<meta http-equiv="refresh" content="0; url=index.html">"#);
    project.configure("  pages: [/, /old.html, /gone.html]");
    project.commit("List a page that is gone");
    assert_has(&project.run("explore").error(), "answered 404 for /gone.html");
    project.configure("  pages: [/, /old.html]");
    project.commit("Forget it");
    let report = project.report("explore --iterations 1", 0);
    assert_has(&report["notes"].to_string(), "/old.html was not scored");
}

#[test]
fn filler_and_deletion_earn_nothing_and_a_critic_can_veto_only_in_both_orders() {
    let project = plain_site();
    let widen = "echo '.story { line-height: 1.5 }' >> site.css";
    // In the third iteration it prefers the same picture in both orders; in the fourth it always says "second".
    let critic = r#"cd "$(dirname "$DESIGN_LOOP_REQUEST")"; sum=$(cksum < picture-1.png); [ -f $LOG ] || echo "$sum" > $LOG
        if [ $N = 3 ] && [ "$sum" = "$(cat $LOG)" ]; then echo '{"personaFit": 0}'; else echo '{"personaFit": 1}'; fi"#;
    project.hire(&[
        (
            "implementer",
            &steps(&[
                "sed -i /story/d index.html",
                &adding("<p>Lorem ipsum dolor sit amet.</p>", "index.html"),
                widen,
                widen,
            ]),
        ),
        ("critic", critic),
    ]);
    let rows = project.report("explore --iterations 4", 0)["rows"].clone();
    let of = |key: &str| (1..5).map(|index| rows[index][key].clone()).collect::<Value>();
    assert_eq!(of("status"), json!(["constraint_fail", "constraint_fail", "discard", "keep"]));
    assert_eq!(of("constraint"), json!(["content", "completeness", "-", "-"]));
}

#[test]
fn nightly_runs_share_one_history_and_one_pull_request_and_heed_what_became_of_it() {
    let script = "n=$(grep -c '\"status\"'); if grep -q 7 model.txt; then echo $n > $n.txt; echo 5 >> model.txt; else echo 7 >> model.txt; fi; echo Idea $n";
    let hub = Hub::open(scored(script, ""));
    hub.push();
    let night = || hub.nightly().input("max-iterations", "1").exits(0);
    let history = || column(&hub.git(&format!("show {BRANCH}:design-results.tsv")), 2);
    let proposals = || hub.state().proposals.clone();
    hub.state().may_open_pulls = false;
    assert_has(&night().summary, "/compare/main...design/explore");
    hub.state().may_open_pulls = true;
    night();
    assert_eq!(night().outputs["commits"], "3");
    assert_eq!((proposals().len(), history().len()), (1, 4));
    ["Kept changes (3)", "xychart-beta", "| Keep rate |"]
        .iter()
        .for_each(|part| assert_has(proposals()[0]["body"].as_str().unwrap(), part));

    hub.state().proposals[0]["state"] = "closed".into();
    hub.git(&format!("update-ref refs/pull/8/head {BRANCH}"));
    hub.git(&format!("update-ref -d refs/heads/{BRANCH}"));
    assert_has(&night().summary, "there is no pull request");
    assert_eq!(history(), ["keep", "discard", "discard", "discard", "keep", "discard"]);

    hub.clone.git("checkout -q main");
    hub.clone.write("model.txt", "87\n");
    hub.clone.commit("Move on");
    hub.clone.git("push -q origin main");
    night();
    assert_eq!(
        (proposals().len(), hub.git(&format!("rev-parse {BRANCH}~2"))),
        (2, hub.git("rev-parse main"))
    );
    hub.git(&format!("update-ref refs/heads/main {BRANCH}"));
    let mut state = hub.state();
    (state.proposals[1]["state"], state.proposals[1]["merged_at"]) =
        ("closed".into(), "2030-01-01T00:00:00Z".into());
    drop(state);
    night();
    assert_eq!(
        (proposals().len(), history().len(), hub.git(&format!("rev-list --count main..{BRANCH}"))),
        (3, 10, "2".into())
    );
}

#[test]
fn a_comment_explores_one_axis_from_the_pull_requests_head() {
    let hub = Hub::open(plain_site());
    let head = hub.push();
    hub.comment("/design-loop explore typography").input("max-iterations", "1").exits(0);
    assert_has(&hub.answer(), "Kept 1 of 1 attempt");
    assert_eq!(hub.git("rev-parse design/explore-pr-7~2"), head);
    let proposal = hub.state().proposals[0].clone();
    assert_eq!(proposal["base"]["ref"], "feature");
    assert_has(proposal["body"].as_str().unwrap(), "![Before](");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_next_app_is_explored_with_the_real_lighthouse_though_its_config_names_a_running_server() {
    let project = Project::from_tests("projects/next");
    project.write("design-config.yaml", r#"tag: "experiment-name"
target_files: ["src/app/page.tsx", "src/app/page.module.css"]
eval_target: "http://localhost:3000"
evaluators:
  structure: { enabled: true, weight: 0.30 }
  readability: { enabled: true, weight: 0.20 }
  lighthouse: { enabled: true, weight: 0.30 }
  completeness: { enabled: true, weight: 0.20 }
constraints: {structure_errors_max: 3, aeo_score_min: 50, lighthouse_avg_min: 70, completeness_score_min: 60}
"#);
    project.commit("Configure");
    let mut explore = project.command("explore --iterations 1 --format json");
    let report = Run::from(explore.envs(certificates()).output().unwrap()).exits(0).json();
    assert!(report["metrics_before"]["lighthouse_avg"].as_f64() > Some(50.0), "{report:#}");
    assert_eq!(report["rows"][1]["status"], "keep", "{report:#}");
}
