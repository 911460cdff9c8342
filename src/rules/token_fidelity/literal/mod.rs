use crate::assessment::Variables;
use crate::model::Rgba;
use crate::rules::drift::{self, Slot, slot_of};
use crate::rules::prelude::*;
use crate::source::DeclarationRef;
use crate::tokens::Value;
use std::collections::BTreeSet;
use std::ops::Range;

pub static RULE: Rule = Rule {
    id: "token-fidelity/literal",
    severity: Severity::Minor,
    finds: "A literal that is exactly a token of the right role, where the page has that token as a custom property. `fix` swaps it, though it is only a warning.",
    remedy: "Use the token.",
    check: Some(check),
    known_by: KnownBy::Declaration,
    fix: Some(("Writes `var(…)` in its place.", fix)),
    fixes_warnings: true,
    ..Rule::DEFAULT
};

/// Each such literal of a declaration, with the variables of the right role that it could be.
fn swaps<'a>(
    declaration: &DeclarationRef,
    tokens: &Tokens,
    variables: &'a Variables,
) -> Vec<(Range<usize>, BTreeSet<&'a str>)> {
    let slot = slot_of(&declaration.written().0);
    let swap = |range: &Range<usize>| {
        let written = declaration.document.text(range);
        let fitting: Vec<_> = match slot? {
            Slot::Color(role) => {
                let color = Rgba::parse(&written)?;
                tokens.colors_for(Some(role?), color).into_iter().filter(|(_, own)| *own == color).map(|(token, _)| token).collect()
            }
            Slot::Size(scale) => tokens.all.iter().filter(|token| matches!(token.value, Value::Pixels(own, size) if own == scale && size > 1.0)).collect(),
        };
        // A size in another unit, or a value that a theme changes, would not always be the same.
        let is_same = |name: &&str| {
            let color = variables.color(&format!("var({name})"));
            variables.value(name).is_some_and(|value| value == written)
                || (color.is_some() && color == Rgba::parse(&written))
        };
        let names: BTreeSet<_> = fitting
            .into_iter()
            .filter_map(|token| variables.for_token(token))
            .filter(is_same)
            .collect();
        (!names.is_empty()).then(|| (range.clone(), names))
    };
    declaration.values.iter().filter_map(swap).collect()
}

fn check(_: Vec<Sighting>, observation: &Observation, tokens: &Tokens) -> Vec<Sighting> {
    let variables = Variables::index(observation.documents(), tokens);
    drift::sightings(observation, tokens, |own| {
        let (range, names) = swaps(own, tokens, &variables).into_iter().next()?;
        let (written, names) = (own.document.text(&range), Vec::from_iter(names).join(" and of "));
        drift::drift(own, tokens).is_none().then(|| format!("{written} is the value of {names}"))
    })
}

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let declaration =
        faults[0].sighting.declaration.as_ref().ok_or("Its declaration was not found.")?.source();
    let file = styles::editable(&declaration.document, situation)
        .ok_or("It is in a file that design-loop may not edit.")?;
    let (site, mut edits, mut deeds) = (situation.assessment, Vec::new(), Vec::new());
    for (range, names) in swaps(declaration, &site.rulebook.tokens, &site.variables) {
        let [name] = Vec::from_iter(names)[..] else {
            return Err(
                "Several tokens of this role have the value. Choose the one that is meant.".into(),
            );
        };
        deeds.push(format!("{} with var({name})", declaration.document.text(&range)));
        edits.push(Edit::replace(file, range, format!("var({name})")));
    }
    match edits.is_empty() {
        true => {
            Err("The token has another value on other pages. Swap it by hand if that is meant."
                .into())
        }
        false => Ok(Fix::new(
            edits,
            "Use tokens in place of their values",
            format!("Replaced {}", deeds.join(" and ")),
        )
        .styling(&[declaration
            .written()
            .0
            .to_ascii_lowercase()
            .split('-')
            .next()
            .unwrap_or_default()])),
    }
}
