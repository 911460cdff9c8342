//! Rules, fixers and the proof on stored observations, with no browser.
//!
//! `tests/observations` holds one page as it was, mended, and with two harmful edits. The last test
//! is the one that renders; with `UPDATE=1` it records them anew.

use super::*;
use crate::config::Config;
use crate::engine::{Engine, Reuse, Services};
use crate::model::Finding;
use crate::observation::Observation;
use crate::repair::{Proposal, Proposer, Situation};
use crate::rules::{self, Fixers};
use crate::source::Tree;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const CONFIG: &[u8] = b"site: {viewports: [360x300]}";
/// What each version has in place of the pale colour.
const VERSIONS: [(&str, &str); 4] = [
    ("before", "#999"),
    ("mended", "#767676"),
    ("hidden", "#999; display: none"),
    ("repainted", "#767676 } h1 { text-decoration: underline"),
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/observations")
}

fn stored(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(folder().join(format!("{name}.json"))).unwrap()).unwrap()
}

fn tree() -> Tree {
    Tree::new(&folder(), "", ["index.html".to_owned()].into(), None)
}

fn assess(observation: Value) -> Assessment {
    let axe = json!([{"ruleId": "color-contrast", "description": "", "help": "", "helpUrl": "", "tags": ["wcag2aa"]}]);
    let config = Config::parse("config", CONFIG).unwrap();
    let rulebook =
        rules::rulebook(serde_json::from_value(axe).unwrap(), &config, &[], Default::default());
    rules::assess(
        vec![Arc::new(serde_json::from_value(observation).unwrap())],
        Vec::new(),
        Arc::new(rulebook.unwrap()),
    )
}

fn proposal(site: &Assessment) -> Proposal {
    let fault = site.faults.iter().find(|own| own.sighting.rule == "color-contrast").unwrap();
    let situation = Situation {
        tree: &tree(),
        assessment: site,
        may_edit: &|_| true,
        fell_short: false,
        rejections: 0,
    };
    let fix = Fixers.propose(&[fault], &situation).unwrap();
    Proposal::new(&[fault], fix)
}

fn harms_of(after: Value) -> Vec<HarmKind> {
    let before = assess(stored("before"));
    let harms = harms(&before, &mut assess(after), &[&proposal(&before)], &Noise::default());
    harms.into_iter().map(|harm| harm.kind).collect()
}

#[test]
fn rules_find_trace_and_mend_what_a_stored_observation_shows() {
    let site = assess(stored("before"));
    let line = |own: Finding| format!("{} {:?} {}", own.rule, own.result, own.location.unwrap());
    assert_eq!(
        site.findings().into_iter().map(line).collect::<Vec<_>>(),
        [
            "color-contrast Fail index.html:3",
            "dark-pattern/stock-counter Fail index.html:8",
            "completeness/dead-link Warn index.html:7"
        ]
    );
    let mended = tree().patched(&proposal(&site).fix.patch).unwrap().read("index.html").unwrap();
    assert!(String::from_utf8_lossy(&mended).contains(".note { color: #767676 }"));
}

#[test]
fn a_check_goes_by_what_the_observation_holds() {
    let mut observation = stored("before");
    (observation["referred"]["/gone.html"], observation["reloads"]) = (true.into(), json!([]));
    let results: Vec<_> = assess(observation)
        .findings()
        .into_iter()
        .map(|own| format!("{} {:?}", own.rule, own.result))
        .collect();
    assert_eq!(results, ["color-contrast Fail", "dark-pattern/stock-counter Warn"]);
}

#[test]
fn the_proof_passes_the_fix_and_names_each_harm() {
    assert_eq!(harms_of(stored("mended")), []);
    assert!(
        matches!(&harms_of(stored("repainted"))[..], [HarmKind::Changed { what, .. }] if what == "h1 \"Shop\"")
    );
    let mut same_but_for_pixels = stored("mended");
    same_but_for_pixels["photo"]["png"] = stored("repainted")["photo"]["png"].take();
    assert_eq!(harms_of(same_but_for_pixels), [HarmKind::Repainted]);
    assert!(
        matches!(&harms_of(stored("hidden"))[..], [HarmKind::Lost(what), ..] if what.label == "Baked today.")
    );
    let mut unseen = stored("mended");
    unseen["failure"] = "it crashed".into();
    assert_eq!(harms_of(unseen), [HarmKind::NotMeasured("it crashed".into())]);
}

#[test]
fn a_view_after_a_step_is_another_view_than_the_page_at_rest() {
    let mut after = stored("before");
    after["view"]["state"] = json!({"name": "Gift options", "steps": ["click \"Gift options\""]});
    let harms = harms_of(after);
    assert!(
        matches!(&harms[..], [HarmKind::NewFault { .. }, _, _, HarmKind::ViewGone]),
        "{harms:?}"
    );
}

/// The JSON pointer of each object's each field.
fn fields(value: &Value, at: &str) -> Vec<(String, String)> {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, own)| fields(own, &format!("{at}/{index}")))
            .collect(),
        Value::Object(all) => {
            let inner = all.iter().flat_map(|(key, own)| fields(own, &format!("{at}/{key}")));
            all.keys().map(|key| (at.to_owned(), key.clone())).chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_field_that_a_probe_did_not_send_is_an_error() {
    let page = stored("before")["page"].take();
    assert!(fields(&page, "").len() > 200);
    for (object, key) in fields(&page, "") {
        let mut page = page.clone();
        page.pointer_mut(&object).unwrap().as_object_mut().unwrap().remove(&key);
        assert!(
            serde_json::from_value::<crate::observation::Page>(page).is_err(),
            "{object}/{key}"
        );
    }
}

#[tokio::test]
async fn what_is_stored_gives_the_findings_of_a_fresh_rendering() {
    let (config, start) = (Config::parse("config", CONFIG).unwrap(), tree());
    let services = Services::open(&start, &config, &[], true, Default::default()).await.unwrap();
    let mut engine =
        Engine::new(&services, &start, &config, None).await.unwrap().for_proving(&start).unwrap();
    let (page, updates) = (start.read("index.html").unwrap(), std::env::var_os("UPDATE").is_some());
    for (name, color) in VERSIONS.into_iter().take(if updates { 4 } else { 1 }) {
        let edited = String::from_utf8_lossy(&page).replace("#999", color);
        let patch = crate::model::Patch::between("index.html", &page, edited.as_bytes()).unwrap();
        let site = engine
            .measure(&start.patched(&patch).unwrap(), Reuse::Nothing)
            .await
            .unwrap()
            .unwrap()
            .assessment;
        let text = serde_json::to_string(&site.observations[0]).unwrap();
        let again: Observation = serde_json::from_str(&text).unwrap();
        assert_eq!(rules::reassess(&site, vec![again.into()]).findings(), site.findings());
        if updates {
            std::fs::write(folder().join(format!("{name}.json")), text + "\n").unwrap();
        }
    }
}
