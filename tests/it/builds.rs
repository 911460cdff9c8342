//! What a run costs in installs and builds, and what it does when they fail.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;
use std::fs;

const BUILD: &str =
    "mkdir -p dist && sed s/Shop/Store/ index.html > dist/index.html && cp site.css dist";

fn building(content: &str, build: &str) -> Project {
    let project = Project::loose(content, "");
    project.write(".gitignore", "dist\nnode_modules\n");
    project.configure(&format!("  root: dist\n  build: {build:?}"));
    project.commit("Start");
    project
}

#[test]
fn base_and_head_share_one_install_and_need_at_most_five_builds() {
    let project = Project::loose("<p>Welcome.</p>", "");
    let log = project.outside("log");
    project.write(".gitignore", "dist\nnode_modules\n");
    let install = format!("mkdir -p node_modules/kit && echo install >> {}", log.display());
    project
        .write("package.json", serde_json::json!({"scripts": {"packages": install}}).to_string());
    project.write("package-lock.json", "{}");
    let build = format!("test -d node_modules/kit && echo build >> {} && {BUILD}", log.display());
    project.configure(&format!("  install: npm run packages\n  root: dist\n  build: {build:?}"));
    project.commit("Start");
    project.add(&format!("{SEARCH_BUTTON}\n<p style=\"color: #999\">Note</p>"));
    project.commit("Add faults");

    let report = project.report("fix --base HEAD~1", 0);
    assert_eq!(report["changes"].as_array().unwrap().len(), 2);
    let log = fs::read_to_string(log).unwrap();
    assert_eq!(log.matches("install").count(), 1);
    assert!((3..=5).contains(&log.matches("build").count()), "{log}");
}

#[test]
fn a_failing_build_blocks_with_its_log_and_a_failing_base_does_not() {
    let check = "if grep -q Broken index.html; then echo 'error: no such module'; seq -f '    at frame%g' 200; exit 1; fi";
    let hub = Hub::open(building("<p>Broken.</p>", &format!("{check}; {BUILD}")));
    hub.clone.add(SEARCH_BUTTON);
    hub.push();
    hub.job().exits(1);
    assert_has(&hub.report(), "error: no such module");
    assert_eq!(hub.labels(), ["design-loop:needs-human", "design-loop:pipeline-failed"]);

    hub.clone.replace("index.html", "Broken", "Mended");
    hub.push();
    assert_eq!(hub.job().exits(1).new_rules(), ["button-name"]);
    assert_has(&hub.report(), "The base could not be built");
    assert_has(&hub.git(&format!("show {OUR_BRANCH}:index.html")), r#"aria-label="Search""#);
}

#[test]
fn a_file_that_does_not_parse_and_a_widget_lose_their_locations_only() {
    let widget = format!(
        "<script>document.querySelector('main').insertAdjacentHTML('beforeend', `{PHOTO}`)</script>"
    );
    let project = building(&format!("{SEARCH_BUTTON}\n{widget}"), BUILD);
    project.write("Broken.jsx", "export const Broken = () => <p>{</p>;");
    project.commit("Add a broken file");
    let report = project.report("fix", 1);
    assert_eq!(report["resolved"][0]["location"]["line"], FIRST_LINE);
    let left =
        report["findings"].as_array().unwrap().iter().find(|f| f["rule"] == "image-alt").unwrap();
    assert!(left["location"].is_null());
    assert_has(left["why"].as_str().unwrap(), "No edit of ours can reach it");
}

#[test]
fn a_build_that_refuses_stamps_is_reviewed_without_lines() {
    let project = building(SEARCH_BUTTON, &format!("! grep -q data-dl index.html && {BUILD}"));
    let report = project.report("review", 1);
    assert!(report["findings"][0]["location"].is_null());
    assert_has(&report["notes"].to_string(), "builds only without design-loop's stamps");
}

#[test]
fn submodules_and_lfs_files_are_served_and_never_edited() {
    use sha2::Digest;
    let theme = Project::loose("", ".note { color: #999 }");
    ["index.html", "design-config.yaml"]
        .iter()
        .for_each(|file| fs::remove_file(theme.path().join(file)).unwrap());
    theme.commit("Start");
    let project = Project::new("<p class=\"note\">Note</p><p class=\"hint\">Hint</p>", "");
    project.git(&format!(
        "-c protocol.file.allow=always submodule -q add {} theme",
        theme.path().display()
    ));

    let large = ".hint { color: #aaa }";
    let id = hex::encode(sha2::Sha256::digest(large));
    project.write(&format!(".git/lfs/objects/{}/{}/{id}", &id[..2], &id[2..4]), large);
    project.write(
        "large.css",
        format!(
            "version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize {}\n",
            large.len()
        ),
    );
    let links = "<link rel=\"stylesheet\" href=\"theme/site.css\"><link rel=\"stylesheet\" href=\"large.css\">";
    project.replace("index.html", "</title>", &format!("</title>{links}"));
    project.commit("Borrow styles");

    assert_eq!(project.report("fix", 0)["resolved"].as_array().unwrap().len(), 2);
    assert_eq!(project.git("diff --name-only main design-loop/fix"), "site.css");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn states_are_looked_for_where_a_change_or_its_fixes_can_show() {
    let folded =
        |title: &str| format!("<details><summary>{title}</summary><p>Daily.</p></details>");
    let build = format!("{BUILD} && sed s/Shop/Store/ cake.html > dist/cake.html");
    let project = building(&folded("Bread"), &build);
    project.write("cake.html", page(&folded("Cake")));
    project.write("site.css", ".note { color: #999 }\n");
    project.commit("Add a page");
    let searched = |look: &str| {
        project.replace("index.html", "</details>", &format!("<p {look}>New.</p></details>"));
        project.commit("Add a fault");
        let report = project.report(&format!("fix --base HEAD~1 --branch {}", &look[..5]), 0);
        assert_eq!(report["changes"].as_array().unwrap().len(), 1);
        let is_told = report["notes"].to_string().contains("Seen at rest only: 1 page");
        (report["states"].as_array().unwrap().len(), is_told)
    };
    assert_eq!(searched(r#"style="color: #aaa""#), (1, true));
    assert_eq!(searched(r#"class="note""#), (2, false));
}
