//! `design-loop fix`: proof, git, and the user's files.

use crate::support::*;
use std::fs;
use std::os::unix::fs::MetadataExt;

#[test]
fn fixes_go_to_a_branch_and_the_users_branch_index_and_files_stay() {
    let project = Project::new(
        &format!("{SEARCH_BUTTON}\n<p class=\"note\">Note.</p>"),
        ".note { color: #999; }",
    );
    project.write("staged.txt", "staged");
    project.git("add staged.txt");
    project.add("<p>Not committed.</p>");
    let snapshot = || {
        (
            project.git("status --porcelain --branch"),
            fs::read(project.path().join(".git/index")).unwrap(),
            project.read("index.html"),
        )
    };
    let before = snapshot();
    let report = project.report("fix", 0);
    assert_eq!(snapshot(), before);
    assert_eq!(
        (report["status"].as_str(), report["branch"].as_str()),
        (Some("pass"), Some("design-loop/fix"))
    );
    assert_eq!(report["changes"][1]["commit"], project.git("rev-parse design-loop/fix"));
    assert_eq!(
        (&report["changes"][1]["measured_before"], &report["changes"][1]["measured_after"]),
        (&2.84.into(), &4.54.into())
    );
    assert_eq!(project.git("rev-parse design-loop/fix~2"), project.git("rev-parse HEAD"));
    assert_lacks(&project.git("diff main design-loop/fix"), "design-loop=");
    assert_has(&report["notes"].to_string(), "Uncommitted changes were left out");
}

#[test]
fn apply_needs_no_git_and_a_second_run_changes_nothing() {
    let project = Project::loose(SEARCH_BUTTON, "");
    assert_eq!(project.report("fix --apply", 0)["resolved"][0]["rule"], "button-name");
    assert_has(&project.read("index.html"), "aria-label=\"Search\"");
    assert_eq!(project.report("fix --apply", 0)["changes"], serde_json::json!([]));
}

#[test]
fn apply_does_not_write_over_what_the_user_typed_meanwhile() {
    let project = Project::loose(SEARCH_BUTTON, "");
    project.configure(&format!("verify: echo typed >> {}/index.html", project.path().display()));
    assert_has(&project.run("fix --apply").error(), "index.html changed during the run");
    assert_eq!(project.read("index.html"), format!("{}typed\n", page(SEARCH_BUTTON)));
}

#[test]
fn a_checked_out_branch_or_a_persons_is_never_moved() {
    let project = Project::new(SEARCH_BUTTON, "");
    let head = project.git("rev-parse HEAD");
    assert_eq!(project.report("fix --branch main", 0)["branch"], "main-2");
    project.git("checkout -q -b design-loop/fix");
    let theirs = project.commit("Mine");
    project.git("checkout -q main");
    project.git(&format!(
        "worktree add -q -b design-loop/fix-2 {}",
        project.outside("other").display()
    ));
    assert_eq!(project.report("fix", 0)["branch"], "design-loop/fix-3");
    assert_eq!(
        project.git("rev-parse main design-loop/fix design-loop/fix-2"),
        format!("{head}\n{theirs}\n{head}")
    );
}

#[test]
fn p12_a_checkout_of_another_user_works_and_keeps_its_owner() {
    let project = Project::new(SEARCH_BUTTON, "");
    let everything = || walkdir::WalkDir::new(project.path()).into_iter().flatten();
    // Only root can give files away; for anyone else this checks that their own stay theirs.
    let owner = if is_root() { 1001 } else { rustix::process::geteuid().as_raw() };
    everything()
        .for_each(|entry| std::os::unix::fs::lchown(entry.path(), Some(owner), None).unwrap());
    let global = project.outside("gitconfig");
    for line in ["fix", "fix --apply"] {
        Run::from(project.command(line).env("GIT_CONFIG_GLOBAL", &global).output().unwrap())
            .exits(0);
    }
    assert_has(&project.fixed("index.html"), "aria-label");
    let foreign: Vec<_> =
        everything().filter(|entry| entry.metadata().unwrap().uid() != owner).collect();
    assert!(foreign.is_empty() && !global.exists(), "{foreign:?}");
}

#[test]
fn f2_a_fix_that_hides_or_deletes_is_reverted_and_the_others_are_kept() {
    let remover = "<script>document.querySelector('[aria-label=Print]')?.remove()</script>";
    let buttons =
        ["search", "print", "edit", "trash"].map(|icon| SEARCH_BUTTON.replace("search", icon));
    let project = Project::new(
        &format!("{}\n{remover}", buttons.join("\n")),
        "[aria-label=Search] { visibility: hidden }",
    );
    let report = project.report("fix", 1);
    assert_eq!(report["findings"].as_array().unwrap().len(), 2);
    for finding in report["findings"].as_array().unwrap() {
        assert_has(finding["why"].as_str().unwrap(), "was no longer visible");
    }
    let fixed = project.fixed("index.html");
    assert_eq!(
        ["Search", "Print", "Edit", "Delete"].map(|name| fixed.contains(&format!("=\"{name}\""))),
        [false, false, true, true]
    );
}

#[test]
fn f4_only_the_target_bytes_change() {
    let html = |button: &str, color: &str| {
        let link = r#"<a href="{% url 'shop' %}" class="{{ a > b }}">Caf@ menu</a>"#;
        let content = format!("{link}\n<p style='margin:0;color:{color}'>Note</p>\n{button}");
        let text = page(&content).replace('\n', "\r\n");
        let latin = text.bytes().map(|byte| if byte == b'@' { 0xE9 } else { byte });
        b"\xEF\xBB\xBF".iter().copied().chain(latin).collect::<Vec<_>>()
    };
    let button =
        r#"<BUTTON class="tool {% if x > 1 %}on{% endif %}" data-tooltip="Cr&egrave;me"></BUTTON>"#;
    let project = Project::loose("", "");
    project.write("index.html", html(button, "#99A"));
    project.write(".gitattributes", "* -text\n");
    project.commit("Start");
    project.run("fix").exits(0);
    project.git("checkout -q design-loop/fix");
    let named = button.replace("<BUTTON", "<BUTTON aria-label=\"Cr&#232;me\"");
    assert_eq!(
        fs::read(project.path().join("index.html")).unwrap().escape_ascii().to_string(),
        html(&named, "#747484").escape_ascii().to_string()
    );
}

#[test]
fn a_fix_that_does_not_help_is_tried_once() {
    let project = Project::new(
        &format!(
            "{SEARCH_BUTTON}<script>document.querySelector('button').ariaLabel = null</script>"
        ),
        "",
    );
    let report = project.report("fix", 1);
    assert_eq!((&report["iterations"], &report["blocked_by"]), (&1.into(), &"cannot-fix".into()));
    assert_has(report["findings"][0]["why"].as_str().unwrap(), "CANNOT_AUTO_FIX");
    assert_eq!(project.git("branch"), "* main");
}

#[test]
fn verify_decides_what_is_kept() {
    let project = Project::new(
        &format!("{SEARCH_BUTTON}\n<p class=\"note\">Note.</p>"),
        ".note { color: #999; }",
    );
    project.configure("verify: grep -q '#999' site.css");
    let report = project.report("fix", 1);
    assert_eq!(
        (&report["resolved"][0]["rule"], &report["findings"][0]["rule"]),
        (&"button-name".into(), &"color-contrast".into())
    );
    project.configure("verify: exit 1");
    assert_has(
        project.report("fix", 1)["reason"].as_str().unwrap(),
        "`verify` fails before any fix",
    );
}

#[test]
fn a_copying_build_is_fixed_in_its_source() {
    let project = Project::empty();
    project.write("src/index.html", page(&format!("{SEARCH_BUTTON}\n<p class=\"note\">Note.</p>")));
    project.write("src/site.css", format!("{CSS}.note {{ color: #999 }}"));
    project.configure("  build: cp -R src dist\n  root: dist");
    project.commit("Start");
    project.run("fix").exits(0);
    assert_eq!(
        project.git("diff --name-only main design-loop/fix"),
        "src/index.html\nsrc/site.css"
    );
    assert!(!project.path().join("dist").exists());
}

#[test]
fn a_file_that_an_unmeasured_page_uses_or_outside_the_targets_is_not_edited() {
    let project = Project::new(
        &format!("{SEARCH_BUTTON}\n<p class=\"note\">Note.</p>"),
        ".note { color: #999; }",
    );
    project.write("broken.html", page("<link rel=stylesheet href=gone.css>"));
    project.configure("target_files: ['*.css']");
    project.commit("Break a page");
    let report = project.report("fix", 1);
    assert_eq!(
        (&report["blocked_by"], &report["branch"]),
        (&"not-measured".into(), &serde_json::Value::Null)
    );
    assert_has(report["findings"][0]["why"].as_str().unwrap(), "not among `target_files`");
    assert_has(report["findings"][1]["why"].as_str().unwrap(), "also used by /broken.html");
}

#[test]
fn a_page_that_differs_on_each_load_can_still_be_fixed() {
    let quote = "<p id=quote></p><script>quote.textContent = crypto.randomUUID().replace(/\\d/g, 'x')</script>";
    assert_eq!(
        Project::new(&format!("{SEARCH_BUTTON}{quote}"), "").report("fix", 0)["resolved"][0]["rule"],
        "button-name"
    );
}
