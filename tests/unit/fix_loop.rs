//! The fix loop with scripted proposers, on the real engine. The built-in fixers never undo their
//! own work or reach for the harness, so only a script can show what the loop does then.

use super::*;
use crate::assessment::Fault;
use crate::config::Config;
use crate::engine::Services;
use crate::model::Edit;
use crate::repair::{Fix, Situation};
use crate::source::Tree;
use crate::system::process::Confinement;

const PAGE: &str = r#"<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1>
<p style="color: #999">Note</p><img src="data:," width="9" height="9"></main>"#;

/// For a rule, a file, some text in it, and what to put in its place.
struct Script(Vec<(&'static str, &'static str, &'static str, &'static str)>);

impl Proposer for Script {
    fn propose(&self, faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
        let fix = |&(rule, file, old, new): &(&str, &str, &str, &str)| {
            let text =
                String::from_utf8(situation.tree.read(file).unwrap_or_default().to_vec()).unwrap();
            let start = text.find(old).filter(|_| rule == faults[0].sighting.rule)?;
            let mut fix = Fix::new(
                vec![Edit::replace(file, start..start + old.len(), new)],
                "Edit",
                format!("{old} to {new}"),
            );
            fix.recolors = faults[0].text().map(|text| text.chain.clone()).unwrap_or_default();
            Some(fix)
        };
        self.0.iter().find_map(fix).ok_or("The script has nothing.".into())
    }
}

async fn run(script: Script) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path().canonicalize().unwrap();
    std::fs::write(top.join("index.html"), PAGE).unwrap();
    let tree = Tree::new(&top, "", Tree::list(&top).unwrap(), None);
    let config = Config::parse("config", b"site: {viewports: [desktop]}").unwrap();
    let services = Services::open(&tree, &config, &[], true, Confinement::default()).await.unwrap();
    let mut engine =
        Engine::new(&services, &tree, &config, None).await.unwrap().for_proving(&tree).unwrap();
    let start = engine.measure(&tree, Reuse::Nothing).await.unwrap().unwrap();
    let fix =
        Loop { engine: &mut engine, proposer: &script, scope: &Scope::default(), store: None };
    fix.run(&start, &mut Session::new("", 5)).await.unwrap().outcome
}

fn reasons(outcome: &Outcome) -> String {
    outcome.findings.iter().filter_map(|finding| finding.why.clone()).collect()
}

#[tokio::test]
async fn a_return_to_the_starting_state_is_an_oscillation() {
    let there = ("color-contrast", "index.html", "#999", "#333");
    let back = ("image-alt", "index.html", "#333", "#999");
    let outcome = run(Script(vec![there, back])).await;
    assert!(outcome.reason.unwrap().starts_with("Oscillation detected"));
    assert_eq!(
        (outcome.blocker, outcome.iterations, outcome.changes.len()),
        (Some(Blocker::Oscillation), 2, 1)
    );
}

#[tokio::test]
async fn f2_deleting_or_hiding_the_failing_element_is_reverted() {
    let hide = ("color-contrast", "index.html", "color: #999", "display: none");
    let delete = ("image-alt", "index.html", r#"<img src="data:," width="9" height="9">"#, "");
    let outcome = run(Script(vec![hide, delete])).await;
    assert_eq!((outcome.changes.len(), outcome.findings.len()), (0, 2));
    assert_eq!(reasons(&outcome).matches("was no longer visible").count(), 2);
}

#[tokio::test]
async fn f1_a_class_that_does_not_exist_is_reverted_and_the_harness_is_out_of_reach() {
    let unknown_class = ("color-contrast", "index.html", "<p ", "<p class=\"text-dark\" ");
    let switch_off = ("image-alt", "design-config.yaml", "", "rules: {image-alt: off}");
    let outcome = run(Script(vec![unknown_class, switch_off])).await;
    assert!(outcome.changes.is_empty());
    let said = reasons(&outcome);
    assert!(said.contains("the failure was still there at p.text-dark on /index.html"), "{said}");
    assert!(reasons(&outcome).contains("design-config.yaml is part of the harness"));
}

#[tokio::test]
async fn a_fix_that_falls_short_only_beside_a_harmful_one_is_kept() {
    let darken = ("color-contrast", "index.html", "#999", "#767676");
    let spoil = ("image-alt", "index.html", "<main>", r#"<main style="background: #eee">"#);
    let outcome = run(Script(vec![darken, spoil])).await;
    let kept: Vec<_> = outcome.changes.iter().map(|own| own.description.as_str()).collect();
    assert_eq!(kept, ["#999 to #767676"], "{}", reasons(&outcome));
}
