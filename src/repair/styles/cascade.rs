//! What an override must not outrank.

use crate::observation::{Place, Text};
use crate::repair::{Situation, kin};
use crate::source::selector::Selector;
use crate::source::{DeclarationRef, Property};
use std::collections::BTreeSet;

/// The selector, less the elements on which a later rule of the same weight beat the original.
/// An override comes last, and would else take those from that rule, unless that is among those `overridden` after it.
pub fn yielding(
    selector: &Selector,
    declaration: &DeclarationRef,
    overridden: &[&DeclarationRef],
    situation: &Situation,
) -> Result<String, String> {
    let mut competitors = BTreeSet::new();
    let mut consider = |competitor: &DeclarationRef, fits: &dyn Fn(&Selector) -> bool| {
        if !overridden.contains(&competitor) {
            competitors
                .extend(outranked(selector, declaration, competitor).filter(fits).map(|s| s.text));
        }
    };
    for text in situation.assessment.all_texts() {
        let surface = text.surface.iter().map(|s| (&s.names, &s.chain));
        for (names, chain) in surface.chain([(&text.holder, &text.chain)]) {
            if !selector.subject.is_empty() && selector.may_match(names) {
                chain.iter().for_each(|competitor| consider(competitor, &|s| s.may_match(names)));
            }
        }
    }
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
        list => format!("{}:where(:not({list}))", selector.text),
    }
}
