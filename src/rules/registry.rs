//! All rules together: which are in force, what they want seen, and which mends a fault.

use super::Rule;
use crate::assessment::{Fault, KnownBy, Rulebook, Standing};
use crate::config::Config;
use crate::model::{Family, Severity, Verdict};
use crate::observation::{Observation, Remedy};
use crate::observe::{AxeRule, Wanted};
use crate::repair::{Fix, NOT_WRITTEN, Proposer, Redraws, Situation, names};
use crate::tokens::Tokens;
use std::collections::BTreeSet;
use std::sync::Arc;

/// By folder.
pub static RULES: &[&Rule] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

// Of axe-core's rules that have no folder. A frame is a part of its page, and need not be a whole one.
const NOT_IN_FRAMES: [&str; 4] = ["region", "bypass", "landmark-one-main", "page-has-heading-one"];
const ONCE_A_PAGE: &str = "region";
const DESCRIBING: [&str; 4] = ["input-image-alt", "role-img-alt", "svg-img-alt", "area-alt"];

pub fn find(id: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.id == id)
}

pub fn known_by(id: &str) -> KnownBy {
    find(id).map_or(if id == ONCE_A_PAGE { KnownBy::Page } else { KnownBy::Element }, |rule| {
        rule.known_by
    })
}

pub fn rulebook(
    axe: Vec<AxeRule>,
    config: &Config,
    select: &[String],
    tokens: Tokens,
) -> anyhow::Result<Rulebook> {
    let own = RULES.iter().filter(|rule| Family::of(rule.id) != Family::Axe).map(|rule| {
        let fails = rule.fails_from.is_some_and(|level| config.wcag >= level);
        let verdict = Some(if fails { Verdict::Fail } else { Verdict::Warn });
        let (help, severity) = (rule.remedy.into(), rule.severity);
        (rule.id.into(), Standing { help, help_url: None, severity, verdict })
    });
    let axe = axe.into_iter().map(|rule| {
        let (verdict, severity) = (rule.verdict_at(config.wcag), Severity::Moderate);
        let help_url = rule.help_url.split('?').next().map(str::to_owned);
        (rule.rule_id, Standing { help: rule.help, help_url, severity, verdict })
    });
    Rulebook::new(own.chain(axe).collect(), config, select, tokens)
}

pub fn wanted(rulebook: &Rulebook) -> Wanted {
    let active = || RULES.iter().filter(|rule| rulebook.is_active(rule.id));
    let mut probes: Vec<_> = active().filter_map(|rule| Some((rule.id, rule.probe?))).collect();
    probes.sort_by_key(|(_, probe)| probe.disturbs);
    let axe = rulebook.active().filter(|id| Family::of(id) == Family::Axe);
    Wanted {
        axe: axe.map(|id| (id.into(), !NOT_IN_FRAMES.contains(&id))).collect(),
        probes,
        hints: active().filter_map(|rule| Some((rule.id.into(), rule.hints?))).collect(),
        selectors: rulebook.selectors(),
        style_uses: active().any(|rule| Family::of(rule.id) == Family::TokenFidelity),
    }
}

/// Says which rules did not run on the texts of some language.
pub fn unread(observations: &[Arc<Observation>], rulebook: &Rulebook) -> Option<String> {
    let languages = observations.iter().flat_map(|own| &own.page.unread_languages);
    let languages = Vec::from_iter(BTreeSet::from_iter(languages.map(|own| format!("`{own}`"))));
    let rules = RULES.iter().filter(|rule| rule.needs_words && rulebook.is_active(rule.id));
    let rules = Vec::from_iter(rules.map(|rule| rule.id));
    (!languages.is_empty() && !rules.is_empty()).then(|| {
        format!(
            "design-loop has no words for the language {}, so these rules did not run on its texts: {}.",
            languages.join(" or "),
            rules.join(", ")
        )
    })
}

/// The built-in fixers, which need no model.
pub struct Fixers;

impl Proposer for Fixers {
    fn propose(&self, faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
        let (sighting, id) = (&faults[0].sighting, faults[0].sighting.rule.as_str());
        match (faults[0].remedy(), find(id)) {
            (Some(Remedy::Edit(patch, description)), _) => {
                let subject = format!("Apply the fixes for {id}");
                Ok(Fix::new(patch.0.clone(), subject, description.clone())
                    // A linter's fix may spell any declaration anew.
                    .styling(&[""])
                    .redrawing(Redraws::Targets))
            }
            (Some(Remedy::ByHand(why)), _) => Err(why.clone()),
            (Some(_), _) => Err("Its check carries no fix, and names no `fix_field`.".into()),
            (_, Some(Rule { fix: Some((_, fixer)), .. })) => fixer(faults, situation).map(|fix| {
                Fix { patch: crate::repair::wrapping::wrapped(fix.patch, situation.tree), ..fix }
            }),
            (_, Some(rule)) => Err(rule.remedy.into()),
            _ if sighting.element.location().is_none() => Err(NOT_WRITTEN.into()),
            _ if DESCRIBING.contains(&id) => Err(names::ASK_THE_AUTHOR.into()),
            _ => Err("No rule can fix this truthfully; it needs a person's judgement.".into()),
        }
    }
}
