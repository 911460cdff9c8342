//! Names in templates, whose tags are drawn with other data too, on pages that were seen and on others.

use super::Name;
use crate::assessment::Assessment;
use crate::locale::MARKUP;
use crate::model::text::one_line;
use crate::observation::NameHints;
use crate::source::{Dialect, Field, TagRef};

pub const DIFFERS_BY_USE: &str =
    "It is drawn in several places that need different names. Pass the name in where it is used.";

/// A phrase, and the field that takes the place of its `{}`.
pub type Binding = (String, Field);

/// `Ok(None)` where the name can be written as it stands.
pub fn binding(
    tag: &TagRef,
    hints: &NameHints,
    name: &Name,
    site: &Assessment,
) -> Result<Option<Binding>, String> {
    let document = &tag.document;
    if document.dialect == Dialect::Html {
        return Ok(None);
    }
    let is_it =
        |other: &TagRef| other.index == tag.index && other.document.served == document.served;
    let mut namesakes = site.observations.iter().flat_map(|own| &own.page.namesakes);
    if namesakes.any(|other| other.words != name.text && other.tags.iter().any(is_it)) {
        return Err(DIFFERS_BY_USE.into());
    }
    let binding = name.quote.as_ref().and_then(|quote| {
        let mut shown = hints.near.iter().filter(|near| near.text == *quote);
        let field =
            shown.find_map(|near| near.tags.iter().find_map(|by| tag.field_shown_by(by)))?;
        let (before, after) = name.text.rsplit_once(quote)?;
        Some((format!("{before}{{}}{after}"), field))
    });
    let is_same_everywhere = name.text.is_empty()
        || binding.as_ref().is_some_and(|own| own.0 == "{}")
        || MARKUP.brands.iter().any(|own| own.name == name.text);
    if !is_same_everywhere && site.templates().is_some_and(|own| own.is_translated) {
        return Err(format!(
            "Its name would be \"{}\", but the app is translated. Add that to its message files.",
            name.text
        ));
    }
    let follows_data = match &name.quote {
        Some(quote) => {
            // The words may stand on both sides of the element, or in it.
            let length = document.bytes.len();
            let around = [0..tag.range.start, tag.end()..length].map(|own| document.text(&own));
            let lacks = |text: &str| !one_line(text).contains(quote);
            lacks(&around.join(" ")) && lacks(&document.text(&(0..length)))
        }
        None => name.is_by_target && has_computed_target(tag),
    };
    match binding {
        None if follows_data => Err(from_data(name)),
        binding => Ok(binding),
    }
}

pub fn has_computed_target(tag: &TagRef) -> bool {
    tag.attribute("href").is_some_and(|href| href.computed)
}

pub fn from_data(name: &Name) -> String {
    format!(
        "Its name would be \"{}\", but that comes from data. Bind it to the same data.",
        name.text
    )
}
