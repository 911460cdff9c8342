//! Marks tags and declarations as a file is served, so that a rendered element names its source.
//!
//! A tag gets an attribute. A colour declaration gets twin custom properties in the same rule and
//! of the same importance, so the browser's own cascade reveals which declaration won.

use super::templates::key_of;
use super::{Declaration, Document, Property};
use crate::model::{Edit, Patch};

pub const ATTRIBUTE: &str = "data-design-loop";

/// A stamp is `s<document>_<index>`: valid as an identifier in CSS and unquoted in HTML.
pub fn parse(stamp: &str) -> Option<(usize, usize)> {
    let (document, index) = stamp.strip_prefix('s')?.split_once('_')?;
    Some((document.parse().ok()?, index.parse().ok()?))
}

/// What is marked besides tags and colours.
#[derive(Default)]
pub struct Extras {
    /// Each rule, so that the page can say which of them are in use.
    pub rules: bool,
    /// Sizes, spaces and durations, for exploration.
    pub craft: bool,
    /// The properties whose declarations rules ask for.
    pub properties: Vec<&'static str>,
}

/// The longhands, among those that craft is measured by, that a property sets.
pub fn crafted(property: &str) -> &'static [&'static str] {
    match property {
        "margin" | "margin-block" => &["margin-top", "margin-bottom"],
        "margin-top" | "margin-block-start" => &["margin-top"],
        "margin-bottom" | "margin-block-end" => &["margin-bottom"],
        "padding" | "padding-block" => &["padding-top", "padding-bottom"],
        "padding-top" | "padding-block-start" => &["padding-top"],
        "padding-bottom" | "padding-block-end" => &["padding-bottom"],
        "font" => &["font-size", "line-height"],
        "font-size" => &["font-size"],
        "line-height" => &["line-height"],
        "border-radius" => &["border-radius"],
        "transition" | "transition-duration" => &["transition-duration"],
        _ => &[],
    }
}

pub fn apply(document: &Document, number: usize, extras: &Extras) -> Vec<u8> {
    let mut edits: Vec<_> =
        document.spent.iter().map(|range| Edit::replace("", range.clone(), "")).collect();
    for (index, tag) in document.tags.iter().enumerate() {
        let text = format!(" {ATTRIBUTE}=\"s{number}_{index}\"");
        edits.push(Edit::insert("", tag.name_end, text));
        // A stamped stylesheet no longer has the hash that its link promises.
        if let ("link", Some(integrity)) = (tag.name.as_str(), tag.attribute("integrity")) {
            edits.push(Edit::insert("", integrity.name_range.start, "data-"));
        }
    }
    for (index, declaration) in document.declarations.iter().enumerate() {
        edits.push(Edit::insert(
            "",
            declaration.range.start,
            beside(document, (number, index), extras),
        ));
    }
    let patch = Patch(edits);
    let stamped = patch.apply_to("", &document.bytes);
    stamped.map_or_else(|| document.bytes.to_vec(), |stamped| stamped.bytes)
}

/// The custom properties that go with one declaration.
pub fn beside(document: &Document, (number, index): (usize, usize), extras: &Extras) -> String {
    let (declaration, stamp) = (&document.declarations[index], format!("s{number}_{index}"));
    let mut text = String::new();
    if extras.rules && (index == 0 || document.block_of(index) != document.block_of(index - 1)) {
        text += &format!("--dl-rule:{stamp};");
    }
    let key = key_of(document, index);
    let end = if declaration.important { "!important;" } else { ";" };
    let longhands = if extras.craft { crafted(&key) } else { &[] };
    for name in longhands.iter().chain(extras.properties.iter().filter(|name| **name == key)) {
        text += &format!("--dl-{name}:{stamp}{end}");
    }
    text + &twins(document, declaration, &stamp, end).unwrap_or_default()
}

/// The stamp is followed by that of the variable that the colour reads, and so on to a literal.
fn twins(document: &Document, declaration: &Declaration, stamp: &str, end: &str) -> Option<String> {
    // An unclosed bracket or string would swallow the real declaration.
    let is_closed = |color: &str| {
        color.matches('(').count() == color.matches(')').count()
            && !color.contains(['"', '\'', '\\', '{', '[', ';'])
    };
    let color = declaration.color.as_ref().map(|range| document.text(range));
    let color = color.filter(|color| is_closed(color));
    let chain = match declaration.reads.first() {
        Some(variable) => format!("{stamp}/var(--dl{variable},)"),
        None => stamp.to_owned(),
    };
    let role = match &declaration.property {
        Property::Color => "color",
        Property::Background => "background",
        Property::Fill => "fill",
        Property::Gradient => return Some(format!("--dl-gradient:{stamp}{end}")),
        Property::Variable(name) => {
            let stamped = color.is_some() && name.chars().all(super::css::is_in_name);
            return stamped.then(|| format!("--dl{name}:{chain}{end}"));
        }
        Property::Outline => return Some(format!("--dl-outline:{stamp}{end}")),
        Property::Opacity => return Some(format!("--dl-opacity:{stamp}{end}")),
        Property::BorderColor => return Some(format!("--dl-border:{chain}{end}")),
        Property::Other | Property::Definition(_) => return None,
    };
    Some(match color {
        Some(color) => format!("--dl-{role}:{chain}{end}--dl-{role}-value:{color}{end}"),
        None => format!("--dl-{role}:initial{end}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Kind;

    #[test]
    fn tags_and_colours_are_stamped_and_other_bytes_stay() {
        let html = b"<p style=color:red>\xE9<style>a{color:var(--x)!important}</style>";
        let document = Document::parse(Kind::Html, "a.html", None, html.as_slice().into());
        let expected: &[u8] = b"<p data-design-loop=\"s4_0\" \
            style=--dl-color:s4_1;--dl-color-value:red;color:red>\xE9\
            <style data-design-loop=\"s4_1\">a{--dl-color:s4_0/var(--dl--x,)!important;\
            --dl-color-value:var(--x)!important;color:var(--x)!important}</style>";
        assert_eq!(apply(&document, 4, &Extras::default()), expected);
        assert_eq!(parse("s4_1"), Some((4, 1)));
    }
}
