//! Design-document review, locally and on a pull request.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;

const PATH: &str = "docs/pay-design.md";
const DOCUMENT: &str = "# Pay\n\n**Key decisions**\n\n- Cards only.\n\n### R1: Pay\n\n**Acceptance criteria**\n\n- It is fast.\n\n### R2: Refund\n\n**Acceptance criteria**\n\n- It refunds.\n\n## Feature acceptance\n\n- A card pays.\n";
const REPORT: &str = r"printf '1. major | R1 | Fast cannot be tested | Give a time\n2. minor | line 5 | No wallets | Take wallets\n3. blocker | R2 | Refunds can repeat | Make them idempotent\n4. major | R1 | Money moves | Say the risk\nEND OF REVIEW\n'";
const MEND: &str = "if grep -q 'two seconds'; then sed -i 's/is fast/takes two seconds/' docs/pay-design.md; echo Mended; else echo 'QUESTIONS: How fast?'; fi";
const REPLY: &str =
    "#1 FIX: two seconds, 2 reject: fees\n3 defer: parallel; 4 defer: It moves money";

fn documented(agents: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.write(PATH, DOCUMENT);
    project.write("design-config.yaml", "design_docs: ['docs/*-design.md']");
    project.hire(agents);
    project
}

fn review(project: &Project) -> Run {
    project.run(&format!("doc-review {PATH}"))
}

fn settled() -> String {
    DOCUMENT
        .replace(
            "is fast.\n",
            "takes two seconds.\n\n### Production-risk notes\n\n- It moves money\n",
        )
        .replace("only.\n", "only.\n- Take wallets (rejected: fees)\n")
        .replace("refunds.\n", "refunds.\n\n### Review: parallel\n")
}

#[test]
fn an_invalid_document_gets_its_lines_and_no_reviewer() {
    let project = documented(&[("reviewer", "echo called >> $LOG")]);
    assert_has(
        &project.run(&format!("doc-review {PATH} --validate-only")).exits(0).stdout,
        "That is no review",
    );
    project.replace(PATH, "R2", "R3");
    assert_eq!(
        review(&project).exits(1).stdout,
        format!("{PATH}:13: R3 is out of order; R2 comes next\n")
    );
    assert_eq!(project.log("reviewer"), "");
}

#[test]
fn a_failed_empty_or_truncated_report_is_retried_once_and_then_the_next_rung_is_taken() {
    for broken in [
        "echo 'No findings'; echo 'END OF REVIEW'; exit 1",
        "true",
        "echo '1. major | R1 | Cut | off'",
        "echo 'END OF REVIEW'",
    ] {
        let project = documented(&[
            ("reviewer", &format!("echo $N >> $LOG; {broken}")),
            ("default", &format!("cat >> $LOG; [ $N = 2 ] && {REPORT}")),
        ]);
        project.write(".agents/agents/pwk-design-reviewer.md", "Our own role.");
        assert_has(&review(&project).exits(1).stdout, "3. blocker | R2 | Refunds can repeat");
        assert_eq!(
            (
                project.log("reviewer").as_str(),
                project.log("default").matches("Our own role.").count()
            ),
            ("1\n2\n", 2)
        );
    }
}

#[test]
fn with_no_reviewer_the_unavailable_line_is_written_once() {
    let project = documented(&[("reviewer", "exit 1")]);
    project.write(PATH, DOCUMENT.replace('\n', "\r\n"));
    for _ in 0..2 {
        assert_has(&review(&project).exits(1).stdout, "needs a person's approval");
    }
    let added = project.read(PATH).replace(&DOCUMENT.replace('\n', "\r\n"), "");
    assert!(
        added.starts_with("\r\n> Design review: unavailable — agents.reviewer failed twice")
            && added.matches('\n').count() == 2,
        "{added}"
    );
}

#[test]
fn a_reviewer_reads_a_copy_with_its_umbrella_and_its_edits_are_lost() {
    let project = documented(&[(
        "reviewer",
        "cat - code.txt >> $LOG; echo spoilt | tee code.txt > docs/pay-design.md; printf 'No findings\\nEND OF REVIEW'",
    )]);
    project.write("code.txt", "The code.");
    project.write("docs/overview.md", "First the till, then pay, then the archive.");
    project.write("docs/till-design.md", "An earlier leaf.");
    project.write("docs/archive-design.md", "A later leaf.");
    review(&project).exits(0);
    ["The code.", "An earlier leaf.", "Missing states and failure paths"]
        .iter()
        .for_each(|part| assert_has(&project.log("reviewer"), part));
    assert_lacks(&project.log("reviewer"), "A later leaf.");
    assert_eq!([project.read(PATH), project.read("code.txt")], [DOCUMENT, "The code."]);
}

#[test]
fn one_reply_settles_every_finding_or_nothing_is_applied() {
    let project = documented(&[("reviewer", REPORT), ("implementer", MEND)]);
    let resolve = |reply| project.run_with(&format!("doc-review {PATH} --resolve"), reply);
    assert_has(&resolve(REPLY).error(), "has not been reviewed");
    review(&project).exits(1);
    for (reply, answer) in [
        ("1-2 fix; 4 reject", "missing: 3."),
        ("1 fix; 2-4 reject: no", "\n1. How fast?"),
        ("1-3 reject; 4 defer", "needs your choice"),
    ] {
        assert_has(&resolve(reply).exits(1).stdout, answer);
    }
    project.write(PATH, format!("{DOCUMENT}\n"));
    assert_has(&resolve(REPLY).exits(1).stdout, "has changed since it was reviewed");
    project.write(PATH, DOCUMENT);
    assert_has(&resolve(REPLY).exits(0).stdout, "was rejected on the word of");
    assert_eq!(project.read(PATH), settled());
}

#[test]
fn a_pull_request_waits_for_one_reply_and_gets_no_second_round_unless_asked() {
    let project = documented(&[
        (
            "reviewer",
            &format!(
                "env | cat - - \"$DESIGN_LOOP_REQUEST\" | grep -q -e pitch -e Aside && exit 1; grep -q -e pitch -e Aside && exit 1; {REPORT}"
            ),
        ),
        ("implementer", MEND),
    ]);
    project.git(&format!("rm -q {PATH}"));
    project.commit("Not written yet");
    let hub = Hub::open(project);
    hub.clone.write(PATH, DOCUMENT);
    hub.push();
    hub.comment("Aside: I think it is fine.");
    hub.job().variable("DESIGN_LOOP_BROWSER", "/no/such/browser").exits(1);
    let waiting = ["design-loop:doc-review", "design-loop:needs-human"];
    assert_eq!(
        (hub.inline().iter().map(|comment| comment.line).collect::<Vec<_>>(), hub.labels()),
        (vec![7, 5, 13, 7], waiting.map(String::from).into())
    );

    hub.comment("/design-loop resolve 1 fix").exits(0);
    assert_has(&hub.answer(), "missing: 2, 3, 4");
    hub.comment(&format!("/design-loop resolve {REPLY}")).exits(0);
    assert_eq!(hub.git(&format!("show {OUR_BRANCH}:{PATH}")), settled().trim_end());
    assert_has(&hub.report(), "was deferred on the word of lead: parallel");
    assert_eq!(hub.labels(), ["design-loop:fixes-ready", "design-loop:pass"]);

    hub.comment("/design-loop apply").exits(0);
    hub.job().exits(0);
    assert_eq!((hub.inline().len(), hub.labels()), (4, vec!["design-loop:pass".into()]));
    hub.comment("/design-loop doc-review").exits(1);
    assert_eq!((hub.inline().len(), hub.labels()), (8, waiting.map(String::from).into()));
}
