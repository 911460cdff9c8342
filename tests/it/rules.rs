//! One harness for the `cases` of every rule's folder, and what `design-loop rules` says.
//!
//! `RULE=keyboard/trap` runs one rule's or one family's cases, and `UPDATE=1` rewrites the
//! `fixed-*.html` pages and `docs/rules.md`.

use crate::support::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const CONFIG: &str = "design-config.yaml";

fn entries(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|_| panic!("{folder:?} is missing"));
    entries.flatten().map(|own| (own.file_name().into_string().unwrap(), own.path())).collect()
}

/// Each rule's `cases` folder, by the rule's id.
fn folders() -> BTreeMap<String, PathBuf> {
    let families = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules")).into_iter();
    let rules = families.filter(|(_, path)| path.is_dir()).flat_map(|(family, path)| {
        let id = move |name| format!("{family}/{name}").replace('_', "-").replace("axe/", "");
        entries(&path).into_iter().map(move |(name, path)| (id(name), path.join("cases")))
    });
    rules.collect()
}

/// Without the fixed pages, while those are written anew.
fn cases(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    entries(folder).into_iter().filter(|(name, _)| !(updates() && name.starts_with("fixed-")))
}

fn updates() -> bool {
    std::env::var_os("UPDATE").is_some()
}

fn rules(arguments: &[&str]) -> Run {
    let mut command = command(env!("CARGO_BIN_EXE_design-loop"), "/".as_ref());
    command.arg("rules").args(arguments).output().unwrap().into()
}

fn is_fixable(rule: &str) -> bool {
    rules(&[rule, "--format", "json"]).json()[0]["fixable"] == true
}

/// Tells how a generated file differs from what it should be.
fn differs(file: &Path, text: &str) -> Option<String> {
    if updates() {
        fs::write(file, text).unwrap();
    }
    let is_current = fs::read_to_string(file).is_ok_and(|stored| stored == text);
    (!is_current).then(|| format!("{file:?} should be this; UPDATE=1 writes it:\n{text}"))
}

/// By page, "rule result" for what it had at the start, of our own rules and of its folder's.
fn found(report: &Value) -> BTreeMap<&str, BTreeSet<String>> {
    let mut found: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for finding in ["findings", "resolved"].iter().flat_map(|key| report[key].as_array().unwrap()) {
        let [rule, result] = ["rule", "result"].map(|key| finding[key].as_str().unwrap());
        for occurrence in finding["occurrences"].as_array().unwrap() {
            let page = occurrence["page"].as_str().unwrap();
            if rule.contains('/') || page.starts_with(&format!("/{rule}/")) {
                found.entry(page).or_default().insert(format!("{rule} {result}"));
                let is_traced =
                    occurrence["location"]["file"] == page[1..] && !finding["location"].is_null();
                assert!(
                    is_traced || occurrence["selector"] == "link[rel=stylesheet]",
                    "{finding:#}"
                );
            }
        }
    }
    found
}

/// Reviews or fixes the cases of rules that have the same configuration, as one site. Returns what is wrong.
fn run_together((config, fixes): &(String, bool), rules: &[(String, PathBuf)]) -> Vec<String> {
    let project = Project::empty();
    // A proof renders each of its pages several times, and those that pass have nothing to prove.
    let cases = |rule: &str, folder| {
        let is_fixable = is_fixable(rule);
        cases(folder).filter(move |(name, _)| {
            let breaks = name.starts_with("fail-") || name.starts_with("warn-");
            !name.ends_with(".html") || (is_fixable && breaks) == *fixes
        })
    };
    // While the fixed pages are written anew, a rule may have no other that passes.
    if !rules.iter().any(|own| cases(&own.0, &own.1).any(|(name, _)| name.ends_with(".html"))) {
        return Vec::new();
    }
    for (rule, folder) in rules {
        for (name, path) in cases(rule, folder) {
            // What the configuration names lies beside it.
            let place = if config.contains(&name) { name } else { format!("{rule}/{name}") };
            project.write(&place, fs::read(path).unwrap());
        }
    }
    project.configure(&format!("{config}ignore: [{{rule: region, reason: Cases are bare.}}]"));
    let report = project
        .run(if *fixes { "fix --apply --format json" } else { "review --format json" })
        .json();
    assert!(
        report["pages"].as_array().unwrap().iter().all(|own| own["measured"] == true),
        "{report:#}"
    );
    let (mut found, mut wrong) = (found(&report), Vec::new());
    for (rule, folder) in rules {
        for (name, path) in cases(rule, folder).filter(|own| own.0.ends_with(".html")) {
            let (page, (kind, case)) = (format!("/{rule}/{name}"), name.split_once('-').unwrap());
            assert!(["pass", "fail", "warn", "fixed"].contains(&kind), "{page} is no case");
            assert!(report["pages"].to_string().contains(&page), "{page} was not taken for a page");
            let expected =
                ["fail", "warn"].contains(&kind).then(|| [format!("{rule} {kind}")].into());
            let (found, now) = (found.remove(page.as_str()), project.read(&page[1..]));
            let (fixed, is_changed) =
                (folder.join(format!("fixed-{case}")), now != fs::read_to_string(path).unwrap());
            if found != expected {
                wrong.push(format!("{page} has {found:?}, and should have {expected:?}"));
            } else if expected.is_some() && is_changed {
                wrong.extend(differs(&fixed, &now));
            } else if is_changed || (expected.is_some() && fixed.exists()) {
                let left =
                    report["findings"].as_array().unwrap().iter().find(|own| own["rule"] == **rule);
                wrong.push(format!(
                    "{page} was changed: {is_changed}; {:?}",
                    left.map(|own| &own["why"])
                ));
            }
        }
    }
    wrong
}

/// A fixed page is a case too, and must pass: that shows that its fix converges.
#[test]
fn every_case_gets_its_verdict_and_its_fix() {
    let chosen = std::env::var("RULE").unwrap_or_default();
    let mut by_config: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (rule, folder) in folders().into_iter().filter(|(rule, _)| rule.starts_with(&chosen)) {
        let kinds: BTreeSet<_> =
            entries(&folder).into_keys().map(|name| name[..4].to_owned()).collect();
        let has_near_miss = kinds.contains("pass") || !rule.contains('/');
        assert!(
            (kinds.contains("fail") || kinds.contains("warn")) && has_near_miss,
            "{rule} needs a case that breaks it, and one that passes"
        );
        let config = fs::read_to_string(folder.join(CONFIG)).unwrap_or_default();
        for fixes in [false, true].into_iter().filter(|&fixes| !fixes || is_fixable(&rule)) {
            by_config
                .entry((config.clone(), fixes))
                .or_default()
                .push((rule.clone(), folder.clone()));
        }
    }
    assert!(!by_config.is_empty(), "no rule's id begins with {chosen}");
    let wrong: Vec<_> =
        by_config.iter().flat_map(|(config, rules)| run_together(config, rules)).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_reference_is_generated_from_the_rules() {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/rules.md");
    assert_eq!(differs(&reference, &rules(&[]).exits(0).stdout), None);
    assert_has(&rules(&["image-alt"]).exits(0).stdout, "Fails at level AA");
    assert_has(&rules(&["keyboard/trapp"]).error(), "did you mean `keyboard/trap`?");
}

#[test]
fn the_json_list_has_every_rule_with_its_criteria() {
    let list = rules(&["--format", "json"]).exits(0).json();
    let entry =
        |id: &str| list.as_array().unwrap().iter().find(|own| own["id"] == id).expect(id).clone();
    for (id, folder) in folders() {
        let is_fixed = entries(&folder).keys().any(|name| name.starts_with("fixed-"));
        assert!(entry(&id)["fixable"] == true || (!is_fixed && id.contains('/')), "{id}");
    }
    let trap =
        json!({"id": "keyboard/trap", "wcag": ["2.1.2"], "act": ["a1b64e"], "fixable": false});
    assert_eq!(rules(&["keyboard/trap", "--format", "json"]).exits(0).json(), json!([trap]));
    assert_eq!(
        entry("image-alt"),
        json!({"id": "image-alt", "wcag": ["1.1.1"], "act": ["23a2a8"], "fixable": true})
    );
    assert_eq!(entry("avoid-inline-spacing")["wcag"], json!(["1.4.12"]));
    assert_eq!(entry("region"), json!({"id": "region", "wcag": [], "act": [], "fixable": false}));
}
