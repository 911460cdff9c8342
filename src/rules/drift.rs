//! Literals in the project's own styles that are not among the brand's tokens.

use crate::model::Rgba;
use crate::observation::{Observation, Sighting};
use crate::source::{DeclarationRef, Property, ownership};
use crate::tokens::{Role, Scale, Tokens, Value, first_family, pixels};
use std::collections::HashMap;

const GENERIC_FONTS: &str = "inherit initial unset revert serif sans-serif monospace system-ui ui-monospace ui-sans-serif ui-serif";
/// A radius from here up only means "round".
const ROUND: f32 = 99.0;

/// What kind of token a property takes.
#[derive(Clone, Copy)]
pub enum Slot {
    Color(Option<Role>),
    Size(Scale),
}

pub fn slot_of(property: &str) -> Option<Slot> {
    let name = property.to_ascii_lowercase();
    Some(match name.split('-').next()? {
        _ if name.starts_with("--") => Slot::Color(None),
        _ if name.ends_with("radius") => Slot::Size(Scale::Radius),
        _ if name == "font-size" => Slot::Size(Scale::FontSize),
        "margin" | "padding" | "gap" => Slot::Size(Scale::Spacing),
        "row" | "column" if name.ends_with("gap") => Slot::Size(Scale::Spacing),
        "color" if name == "color" => Slot::Color(Some(Role::Text)),
        "background" => Slot::Color(Some(Role::Surface)),
        "border" | "outline" => Slot::Color(Some(Role::Border)),
        "fill" | "stroke" => Slot::Color(None),
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Drift {
    Color,
    Font,
    Size(Scale),
}

/// The declarations whose first value off the tokens is of this kind.
pub fn of_kind(kind: Drift, observation: &Observation, tokens: &Tokens) -> Vec<Sighting> {
    sightings(observation, tokens, |own| {
        drift(own, tokens).filter(|own| own.0 == kind).map(|own| own.1)
    })
}

/// One for each declaration in use, of the project's own, that `detail` has something to say about.
pub fn sightings(
    observation: &Observation,
    tokens: &Tokens,
    detail: impl Fn(&DeclarationRef) -> Option<String>,
) -> Vec<Sighting> {
    let (mut is_own, mut sightings) = (HashMap::new(), Vec::new());
    for used in &observation.page.style_uses {
        let Some(first @ DeclarationRef { document, .. }) = &used.first else { continue };
        let is_own = *is_own.entry(&document.served).or_insert_with(|| {
            document
                .source
                .as_ref()
                .is_some_and(|file| ownership::foreign(file, &document.bytes).is_none())
        });
        for declaration in first.and_following().filter(|own| is_own || own.source() != own) {
            let source = declaration.source();
            let defines_token = matches!(declaration.property, Property::Variable(_))
                && tokens.files.iter().any(|file| file == source.document.name());
            sightings.extend(detail(source).filter(|_| !defines_token).map(|detail| Sighting {
                detail,
                element: used.element.clone(),
                spared_by: used.spared_by.clone(),
                declaration: Some(declaration),
                ..Sighting::default()
            }));
        }
    }
    sightings
}

/// The first value of the declaration that is off the tokens: its kind, and the message.
pub fn drift(declaration: &DeclarationRef, tokens: &Tokens) -> Option<(Drift, String)> {
    let (name, value) = declaration.written();
    let name = name.to_ascii_lowercase();
    let parts: Vec<_> =
        declaration.values.iter().map(|range| declaration.document.text(range)).collect();
    let size = |scale, parts: &[std::borrow::Cow<str>]| {
        Some((Drift::Size(scale), parts.iter().find_map(|part| size(part, scale, tokens))?))
    };
    let color =
        |role| Some((Drift::Color, parts.iter().find_map(|part| color(part, role, tokens))?));
    match slot_of(&name) {
        Some(Slot::Color(role)) => {
            color(role).filter(|_| parts.len() == 1 || !name.starts_with("--"))
        }
        Some(Slot::Size(scale)) => size(scale, &parts),
        _ if name == "font-family" => Some((Drift::Font, font(&value, tokens)?)),
        _ if name == "font" => {
            let at = parts.iter().position(|part| pixels(part).is_some())?;
            let family = at + if parts.get(at + 1)? == "/" { 3 } else { 1 };
            let family = || Some((Drift::Font, font(&parts.get(family..)?.join(" "), tokens)?));
            size(Scale::FontSize, &parts[at..=at]).or_else(family)
        }
        _ => None,
    }
}

fn color(written: &str, role: Option<Role>, tokens: &Tokens) -> Option<String> {
    let color = Rgba::parse(written).filter(|color| color.alpha() > 0.0)?;
    let all = tokens.colors_for(None, color);
    if all.iter().any(|(_, known)| known.with_alpha(1.0).resembles(color.with_alpha(1.0))) {
        return None;
    }
    all.first()?;
    let nearest = tokens
        .colors_for(role, color)
        .first()
        .map(|(token, known)| format!("the nearest is {} ({})", token.name, known.css()));
    Some(format!(
        "{written} is not a colour of the brand; {}",
        nearest.unwrap_or("no token has this role".into())
    ))
}

fn font(stack: &str, tokens: &Tokens) -> Option<String> {
    let family = first_family(stack);
    let fonts = tokens.all.iter().filter_map(|token| match &token.value {
        Value::Font(known) => Some((known, &token.name)),
        _ => None,
    });
    let likeness = |known: &str| strsim::jaro(known, &family);
    let (known, name) = fonts.max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0)))?;
    let is_fine = *known == family
        || family.contains('(')
        || GENERIC_FONTS.split(' ').any(|generic| generic == family);
    (!is_fine).then(|| {
        format!("\"{family}\" is not a font of the brand; the nearest is {name} ({known})")
    })
}

fn size(written: &str, scale: Scale, tokens: &Tokens) -> Option<String> {
    // A single pixel makes up for a border.
    let size = pixels(written)
        .map(f32::abs)
        .filter(|&size| size > 1.0 && !(scale == Scale::Radius && size >= ROUND))?;
    let steps = tokens.all.iter().filter_map(|token| match token.value {
        Value::Pixels(own, step) if own == scale => Some((step.abs(), &token.name)),
        Value::SpacingUnit(unit) if scale == Scale::Spacing && unit > 0.0 => {
            Some(((size / unit * 2.0).round() * unit / 2.0, &token.name))
        }
        _ => None,
    });
    let (step, name) = steps.min_by(|a, b| (a.0 - size).abs().total_cmp(&(b.0 - size).abs()))?;
    ((step - size).abs() > 0.1)
        .then(|| format!("{written} is not on the brand's scale; the nearest is {name} ({step}px)"))
}
