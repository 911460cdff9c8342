//! Which faults have one cause, and so are one finding. Finding ids rest on this, and are stored.

use crate::assessment::{Fault, KnownBy, Variables};
use crate::model::{Location, fingerprint};
use crate::observation::{Element, Observation, Sighting};
use crate::repair::contrast;
use crate::source::{DeclarationRef, Dialect, TagRef};
use std::collections::BTreeMap;

/// What tells this cause from others, without lines or ids, and where it is written.
pub fn cause_of(
    sighting: &Sighting,
    known_by: KnownBy,
    observation: &Observation,
    variables: &Variables,
) -> (String, Option<Location>) {
    if let Some(item) = &sighting.item {
        return (String::new(), item.location.clone());
    }
    let element = &sighting.element;
    let text = sighting.text.and_then(|at| observation.page.texts.get(at));
    let culprit = text.and_then(|text| contrast::culprit(text, variables));
    if let Some((tag, class)) = culprit
        .as_ref()
        .zip(text)
        .and_then(|(culprit, text)| contrast::written_utility(culprit, text))
    {
        return (fingerprint([tag.document.name(), &class]), tag.location());
    }
    if let Some(identity) = culprit.as_ref().and_then(contrast::Culprit::identity) {
        // What a library's script styles is changed where it is used.
        let used =
            |own: &DeclarationRef| element.location().filter(|_| own.document.is_made_by_script());
        return (
            identity,
            culprit.and_then(|own| own.declaration.location().or(used(&own.declaration))),
        );
    }
    if let Some(color) = text.and_then(contrast::given_color) {
        return (fingerprint(["given", &color.css()]), element.location());
    }
    if let Some(declaration) = &sighting.declaration {
        let inline = || {
            [
                declaration.document.name().into(),
                String::new(),
                format!("{} {}", element.text, element.ordinal),
            ]
        };
        let identity = declaration
            .identity()
            .unwrap_or_else(inline)
            .into_iter()
            .chain(<[_; 2]>::from(declaration.source().written()));
        return (fingerprint(identity), declaration.location().or_else(|| element.location()));
    }
    if let Some(cause) = &sighting.cause {
        return (cause.clone(), element.location());
    }
    let file = element.tag.as_ref().map(|tag| tag.document.name());
    let identity = match known_by {
        KnownBy::Page => observation.view.page().clone(),
        _ => by_element(element, file),
    };
    let inline_style = culprit.and_then(|culprit| culprit.declaration.location());
    (identity, inline_style.or_else(|| element.location()))
}

fn by_element(element: &Element, file: Option<&str>) -> String {
    match file {
        // Made by a script, which most likely makes all that look like it.
        None => fingerprint([&element.name, &element.classes]),
        Some(file) => {
            let ordinal = element.ordinal.to_string();
            fingerprint([file, &element.name, &element.purpose, &element.text, &ordinal])
        }
    }
}

/// What told this cause from others in the first release. That stopped at a variable with several roles, and read
/// no Markdown, Less or indented Sass, and no styles or templates in scripts.
pub fn former_identities(
    sighting: &Sighting,
    observation: &Observation,
    variables: &Variables,
) -> Vec<String> {
    let (element, mut all) = (&sighting.element, Vec::new());
    let text = sighting.text.and_then(|at| observation.page.texts.get(at));
    let culprit = text.and_then(|text| contrast::culprit_in_role(text, variables));
    if let Some((culprit, text)) = culprit.as_ref().zip(text) {
        let class = contrast::written_utility(culprit, text);
        all.extend(class.map(|(tag, class)| fingerprint([tag.document.name(), &class])));
        all.extend(culprit.identity());
        all.extend(culprit.declaration.identity_as_served().map(|own| culprit.known_by(own)));
    }
    if let Some(own) = &sighting.declaration {
        let place = own.identity_as_served().filter(|_| own.source() != own);
        all.extend(
            place.map(|place| fingerprint(place.into_iter().chain(<[_; 2]>::from(own.written())))),
        );
    }
    let mut declaration = culprit.iter().map(|own| &own.declaration).chain(&sighting.declaration);
    let was_by_element =
        declaration.next().is_none_or(|own| own.rule.is_none() || own.document.is_made_by_script());
    let was_unread = |tag: &&TagRef| {
        let is_new_ending = [".md", ".markdown", ".mdx", ".mjs", ".cjs", ".gohtml", ".tmpl"]
            .iter()
            .any(|own| tag.document.served.ends_with(own));
        is_new_ending || (!tag.is_jsx && tag.document.dialect == Dialect::Jsx)
    };
    match element.tag.as_ref().filter(|own| !was_unread(own)) {
        _ if !was_by_element || sighting.cause.is_some() || sighting.item.is_some() => {}
        None if element.tag.is_some() => {
            let pages = observation.documents().filter(|own| own.dialect == Dialect::Html);
            all.extend(
                pages
                    .map(|own| Some(own.name()))
                    .chain([None])
                    .map(|file| by_element(element, file)),
            );
        }
        tag => all.extend(text.map(|_| by_element(element, tag.map(|own| own.document.name())))),
    }
    all
}

/// One written tag is one cause, though scripts copy it or views show it with different text.
pub fn share_findings_by_tag(faults: &mut [Fault]) {
    let mut first = BTreeMap::new();
    for fault in faults {
        let sighting = &fault.sighting;
        let inline = fault.text().and_then(|text| text.chain.first());
        let written = match (fault.text(), &sighting.element.tag) {
            (Some(_), _) => inline
                .filter(|d| d.rule.is_none() && d.location() == fault.cause)
                .map(|d| (d.document.served.clone(), d.range.start)),
            (None, Some(tag))
                if fault.known_by != KnownBy::Page
                    && sighting.declaration.is_none()
                    && sighting.cause.is_none() =>
            {
                Some((tag.document.served.clone(), tag.range.start))
            }
            _ => None,
        };
        if let Some(written) = written {
            let key = (sighting.rule.clone(), sighting.undecided, written);
            fault.finding = first.entry(key).or_insert(fault.finding.clone()).clone();
        }
    }
}
