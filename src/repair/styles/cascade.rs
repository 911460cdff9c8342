//! What an override must not outrank.

use crate::observation::{Anatomy, Observation, Place, Text};
use crate::repair::{Situation, kin};
use crate::source::selector::Selector;
use crate::source::{DeclarationRef, Property};
use std::collections::BTreeSet;

const GUARD: &str = ":where(:not(";

/// The selector, less the elements on which a later rule of the same weight beat the original.
/// An override comes last, and would else take those from that rule, unless that is among those `overridden` after it.
pub fn yielding(
    selector: &Selector,
    declaration: &DeclarationRef,
    overridden: &[&DeclarationRef],
    situation: &Situation,
) -> Result<String, String> {
    let rivals = |competitor: &DeclarationRef, fits: &dyn Fn(&Selector) -> bool| -> Vec<_> {
        // An earlier override may have made way for this very selector.
        let yields = |own: &Selector| own.text.ends_with(&format!("{GUARD}{}))", selector.text));
        let theirs = outranked(selector, declaration, competitor)
            .filter(|own| fits(own) && !yields(own) && !overridden.contains(&competitor));
        theirs.map(|own| own.text).collect()
    };
    let mut competitors = BTreeSet::new();
    for observation in situation.assessment.with_guards().filter(|_| !selector.subject.is_empty()) {
        let mut asked = Vec::new();
        for text in observation.all_texts() {
            let surface = text.surface.iter().map(|s| (&s.names, &s.chain));
            let sides = surface.chain([(&text.holder, &text.chain)]);
            for (names, chain) in sides.filter(|(names, _)| selector.may_match(names)) {
                for competitor in chain {
                    let mut found = rivals(competitor, &|s| s.may_match(names));
                    found.retain(|own| !competitors.contains(own) && !asked.contains(own));
                    asked.extend(found.iter().cloned());
                    if !found.is_empty() && may_meet(declaration, competitor, observation) {
                        competitors.extend(found);
                    }
                }
            }
        }
    }
    let mut consider = |competitor: &DeclarationRef, fits: &dyn Fn(&Selector) -> bool| {
        competitors.extend(rivals(competitor, fits));
    };
    // A rule that clears the background is in no text's chain.
    let observations = situation.assessment.observations.iter();
    for observation in observations.filter(|_| declaration.property == Property::Background) {
        let is_cleared = |text: &&Text| {
            !selector.subject.is_empty()
                && selector.may_match(&text.holder)
                && text.surface.as_ref().is_none_or(|surface| surface.place == Place::Around)
        };
        let holders: BTreeSet<_> =
            observation.page.texts.iter().filter(is_cleared).map(|text| &text.holder).collect();
        for document in observation.documents().filter(|_| !holders.is_empty()) {
            for competitor in document.declaration_refs().filter(clears_background) {
                consider(&competitor, &|s| holders.iter().any(|names| s.may_match(names)));
            }
        }
    }
    // Themes that no page shows now redefine the same variables.
    let is_theme = selector.is_root() && matches!(declaration.property, Property::Variable(_));
    if is_theme {
        declaration.document.declaration_refs().for_each(|other| consider(&other, &|_| true));
    }
    if competitors.remove(&selector.text) && is_theme {
        return Err(format!(
            "{} changes with the theme in {}, which design-loop may not edit.",
            declaration.property.name(),
            declaration.document.name()
        ));
    }
    Ok(kin::unhashed(&without(selector, competitors), situation))
}

/// Whether some element of a view takes both, in any state. It is assumed where the view was not dissected.
fn may_meet(one: &DeclarationRef, other: &DeclarationRef, observation: &Observation) -> bool {
    let Some(parts) = observation.dissection.as_ref().and_then(|own| own.parts()) else {
        return true;
    };
    let nodes = |anatomy: &Anatomy, wanted: &DeclarationRef| -> BTreeSet<usize> {
        let is_it = |stamp: &String| observation.declaration(stamp).as_ref() == Some(wanted);
        let rules = anatomy.rules.iter().filter(|rule| rule.stamps.iter().any(is_it));
        rules.flat_map(|rule| rule.nodes.iter().copied()).collect()
    };
    parts.documents.iter().any(|own| !nodes(own, one).is_disjoint(&nodes(own, other)))
}

fn clears_background(declaration: &DeclarationRef) -> bool {
    declaration.property == Property::Background
        && ["transparent", "none", "0 0"].contains(&declaration.written().1.as_str())
}

/// Those of a competitor's selectors that beat `selector` by coming later, and no more would after an override.
pub fn outranked(
    selector: &Selector,
    declaration: &DeclarationRef,
    competitor: &DeclarationRef,
) -> impl Iterator<Item = Selector> + use<> {
    let is_earlier = competitor.document.served == declaration.document.served
        && competitor.index <= declaration.index;
    let competes = !is_earlier
        && competitor.property == declaration.property
        && competitor.important == declaration.important;
    let (theirs, weight) =
        (if competes { competitor.selectors() } else { Vec::new() }, selector.specificity);
    theirs.into_iter().filter(move |own| own.specificity == weight)
}

pub fn without(selector: &Selector, competitors: BTreeSet<String>) -> String {
    match Vec::from_iter(competitors).join(", ") {
        list if list.is_empty() => selector.text.clone(),
        list => format!("{}{GUARD}{list}))", selector.text),
    }
}
