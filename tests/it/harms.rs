//! Pages on which the obvious fix does harm, or gives a wrong name. The folders in `tests/cases` are the inputs.

use crate::support::*;
use serde_json::Value;

/// A case after `fix --apply`, and the report.
fn fixed(case: &str) -> (Project, Value) {
    applied(Project::from_tests(&format!("cases/{case}")))
}

pub fn applied(project: Project) -> (Project, Value) {
    let report = project.run("fix --apply --format json").json();
    (project, report)
}

/// Why the findings that are left were left.
pub fn reasons(report: &Value) -> String {
    report["findings"].as_array().unwrap().iter().filter_map(|own| own["why"].as_str()).collect()
}

#[track_caller]
pub fn assert_refused((project, report): &(Project, Value), why: &str) {
    assert_eq!(project.git("diff"), "");
    assert_has(&reasons(report), why);
}

#[test]
fn h1_an_integrity_hash_is_brought_up_to_date_in_the_same_commit() {
    use base64::prelude::*;
    use sha2::Digest;
    let project = Project::from_tests("cases/H1");
    let report = project.report("fix", 0);
    let hash = BASE64_STANDARD.encode(sha2::Sha384::digest(project.fixed("style.css") + "\n"));
    assert_has(&project.fixed("index.html"), &format!("integrity=\"sha384-{hash}\""));
    assert_eq!(project.git("rev-list --count main..design-loop/fix"), "1");
    assert_eq!(report["changes"][0]["files"], serde_json::json!(["index.html", "style.css"]));

    project.configure("target_files: [style.css]");
    project.commit("Narrow");
    assert_refused(&applied(project), "it outdates a hash, and index.html is not among");
}

#[test]
fn h2_a_role_that_a_script_finds_its_tabs_by_stays() {
    assert_refused(&fixed("H2"), "a script's `[role=tab]` would no longer find button \"Bread\"");
}

#[test]
fn h3_what_a_script_finds_as_a_child_gets_an_attribute_and_no_wrapper() {
    let (project, report) = fixed("H3");
    assert_has(
        &project.read("index.html"),
        "<ul id=\"sizes\" role=\"none\"><li>Choose a size:</li>\n<button>Small",
    );
    assert_eq!(
        (&report["status"], &report["changes"][0]["safety"]),
        (&"pass".into(), &"needs-review".into())
    );
}

#[test]
fn h4_a_field_does_not_get_an_id_that_a_script_names() {
    assert_has(
        &fixed("H4").0.read("index.html"),
        r#"<label for="message-field">Message</label> <textarea name="body" id="message-field">"#,
    );
}

#[test]
fn h5_a_colour_stays_where_its_card_is_hovered() {
    let css = fixed("H5").0.read("style.css");
    assert_has(&css, ".note { color: #767676; }\n.note:where(.card:hover *) {\n  color: #b0b0b0;");
}

#[test]
fn h6_a_colour_stays_between_two_breakpoints_that_are_not_configured() {
    let css = fixed("H6").0.read("style.css");
    assert_has(
        &css,
        ".note { color: #767676; }\n@media (min-width: 600px) and (max-width: 1000px) {\n  .note:where(.card *) {\n    color: #b0b0b0;",
    );
}

#[test]
fn h7_a_colour_stays_on_a_page_that_is_not_listed_and_whose_faults_are_not_reported() {
    let project = Project::from_tests("cases/H7");
    project.replace("night.html", "</main>", "<button></button></main>");
    let (project, report) = applied(project);
    assert_has(
        &project.read("style.css"),
        ".note { color: #767676; }\n.note:where(.night *) {\n  color: #b0b0b0;",
    );
    assert_eq!((&report["status"], report["pages"].as_array().unwrap().len()), (&"pass".into(), 1));
}

#[test]
fn h8_only_the_failing_arm_of_light_dark_changes() {
    assert_has(&fixed("H8").0.read("style.css"), "color: light-dark(#767676, #dddddd);");
}

#[test]
fn h9_random_text_excuses_no_harm_elsewhere() {
    assert_refused(&fixed("H9"), "of a \"Order now\", through `.l > .cta`");
}

#[test]
fn h10_one_fixs_allowance_does_not_cover_another() {
    let (project, report) = fixed("H10");
    assert_eq!(project.git("diff --name-only"), "style.css");
    assert_has(&project.read("style.css"), "min-width: 24px");
    assert_has(&reasons(&report), "through `.l > .cta`");
}

#[test]
fn h11_an_agent_that_also_changes_a_price_is_refused_and_one_that_does_not_is_kept() {
    let refused = fixed("H11");
    assert_refused(&refused, "it changed p \"Total: 12 euros.\" to \"Total: 99 euros.\"");
    refused.0.replace("agent.sh", "99 euros", "12 euros");
    assert_has(&applied(refused.0).0.read("style.css"), "max-width: 2000px");
}

#[test]
fn h12_an_agent_that_also_turns_the_pointer_off_is_refused() {
    assert_refused(&fixed("H12"), "the pointer no longer reached button#b");
}

#[test]
fn h13_two_colours_that_tell_things_apart_do_not_become_one() {
    assert_refused(&fixed("H13"), "Only its colour tells span \"Tuesday\" from");
}

#[test]
fn h14_an_extra_is_unticked_only_where_the_total_follows() {
    let refused = fixed("H14");
    assert_refused(&refused, "span \"25\" would still count what is no longer ticked");
    refused.0.replace(
        "index.html",
        "g.onchange=()=>t.textContent=+t.textContent+(g.checked?5:-5)",
        "(g.onchange=()=>t.textContent=g.checked?25:20)()",
    );
    assert_has(&applied(refused.0).0.read("index.html"), "name=\"wrap\"> Add gift wrap");
}

#[test]
fn h15_a_viewport_without_commas_loses_only_its_limits() {
    assert_has(
        &fixed("H15").0.read("index.html"),
        r#"content="width=device-width, initial-scale=1, viewport-fit=cover""#,
    );
}

fn names(project: &Project) -> Vec<String> {
    let written = regex::Regex::new(r#"(?:aria-label|alt|for)="([^"]*)""#).unwrap();
    written.captures_iter(&project.read("index.html")).map(|own| own[1].to_owned()).collect()
}

#[test]
fn n1_a_message_or_a_unit_is_no_fields_name() {
    assert_eq!(names(&fixed("N1").0), ["Email address", "Weight"]);
}

#[test]
fn n2_a_name_that_other_evidence_contradicts_is_not_written() {
    let (project, report) = fixed("N2");
    assert_eq!(
        names(&project),
        ["Delete account", "Delete account", "Show password", "Country", "Email"]
    );
    assert_has(
        &reasons(&report),
        "would be \"Home\", from its target, but its handler logOut says otherwise",
    );
}

#[test]
fn n3_a_control_whose_face_a_script_changes_gets_no_fixed_name() {
    assert_refused(&fixed("N3"), "a fixed name would go stale");
}

#[test]
fn n4_a_language_is_the_pages_own_or_is_not_set_and_is_never_safe() {
    let (project, report) = fixed("N4");
    assert_eq!(project.git("diff --name-only"), "de.html\nfr.html");
    ["de", "fr"].iter().for_each(|code| {
        assert_has(&project.read(&format!("{code}.html")), &format!("lang=\"{code}\""))
    });
    assert!(
        report["changes"].as_array().unwrap().iter().all(|own| own["safety"] == "needs-review")
    );
}

#[test]
fn no_language_is_set_where_a_script_may_show_another() {
    let project = Project::from_tests("cases/N4");
    project.replace(
        "de.html",
        "</main>",
        "</main><script>if (navigator.language == 'fr') document.title = 'Pain'</script>",
    );
    project.configure("  pages: [/de.html]");
    project.commit("Translate");
    assert_refused(&applied(project), "asks for the visitor's language");
}

#[test]
fn n5_metadata_that_the_text_contradicts_sets_no_language_and_brings_no_english() {
    assert_refused(&fixed("N5"), "does not tell its language for certain");
}
