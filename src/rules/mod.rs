//! What counts as a fault, what causes it, and which edit would mend it.

mod affordance;
mod assessment;
mod attributes;
pub mod catalogue;
pub mod contrast;
mod lang;
mod names;
pub mod outside_stylesheet;
mod proposal;
mod rulebook;
mod structure;
pub mod styles;
pub mod token_fidelity;
mod token_swap;
mod variables;
mod viewport;

pub use assessment::{Assessment, Fault};
pub use proposal::{Fix, Proposal, Proposer, Redraws, Situation};
pub use rulebook::{AxeRule, Rulebook, family};

use variables::Variables;

use crate::snapshot::Remedy;

/// The rules whose fixers go by what the page says about an element.
pub fn rules_with_clues() -> Vec<&'static str> {
    [&names::RULES[..], &structure::RULES, &[affordance::LINK_IN_TEXT, affordance::TARGET_SIZE]]
        .concat()
}

/// The built-in fixers, which need no model.
pub struct Fixers;

impl Proposer for Fixers {
    fn propose(&self, faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
        let first = faults[0];
        match first.remedy() {
            Some(Remedy::Edit(patch, description)) => {
                let subject = format!("Apply the fixes for {}", first.problem().rule);
                return Ok(Fix::new(patch.0.clone(), subject, description.clone())
                    .redrawing(Redraws::Targets));
            }
            Some(Remedy::ByHand(why)) => return Err(why.clone()),
            Some(_) => return Err("Its check carries no fix, and names no `fix_field`.".into()),
            None => {}
        }
        match first.problem().rule.as_str() {
            rule if contrast::RULES.contains(&rule) => contrast::fix(faults, situation),
            rule if names::RULES.contains(&rule) => names::fix(faults, situation),
            rule if structure::RULES.contains(&rule) => structure::fix(faults, situation),
            rule if lang::RULES.contains(&rule) => lang::fix(first, situation),
            rule if viewport::RULES.contains(&rule) => viewport::fix(first),
            affordance::LINK_IN_TEXT => affordance::underline(faults, situation),
            affordance::TARGET_SIZE => affordance::enlarge(faults, situation),
            "keyboard/invisible-focus" => affordance::show_focus(faults, situation),
            "scrollable-region-focusable" => attributes::reach_by_keyboard(first),
            "aria-valid-attr-value" => attributes::bind(first),
            "aria-hidden-focus" => attributes::expose(first),
            "label-content-name-mismatch" => attributes::name_by_its_words(first),
            "dark-pattern/pre-checked-upsell" => attributes::untick(first),
            token_swap::RULE => token_swap::fix(first, situation),
            rule if family(rule) != "axe" => Err(situation
                .assessment
                .rulebook
                .rule(rule)
                .map(|rule| rule.help.clone())
                .unwrap_or_default()),
            _ if first.problem().element.location().is_none() => Err(proposal::NOT_WRITTEN.into()),
            _ => Err("No rule can fix this truthfully; it needs a person's judgement.".into()),
        }
    }
}
