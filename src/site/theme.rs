//! The colours that a project's Tailwind has, used or not.

use crate::model::Rgba;
use crate::source::{Document, Templates};
use std::collections::BTreeMap;

/// Prints the colours of the installed Tailwind as JSON, to the file that it is given.
pub const SCRIPT: &str = include_str!("scripts/tailwind-colors.cjs");

/// By name, such as `gray-500`. `printed` is what the script wrote; `@theme` blocks go over it.
pub fn colors(printed: &[u8], templates: &Templates) -> BTreeMap<String, Rgba> {
    let mut written: BTreeMap<String, String> = serde_json::from_slice(printed).unwrap_or_default();
    let declarations = templates.documents().flat_map(Document::declaration_refs);
    for declaration in declarations.filter(|own| own.rule.is_none()) {
        if let Some(name) = declaration.property.name().strip_prefix("--color-") {
            written.insert(name.to_owned(), declaration.written().1);
        }
    }
    written.into_iter().filter_map(|(name, value)| Some((name, Rgba::parse(&value)?))).collect()
}
