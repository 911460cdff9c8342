//! Gives one declaration another value.

use super::{CssRule, answer, editable};
use crate::model::Edit;
use crate::repair::Situation;
use crate::source::DeclarationRef;

/// In place, or as an override with `reason` for its comment. For an override, also gives the words that say where.
pub fn set_value(
    declaration: &DeclarationRef,
    value: &str,
    reason: &str,
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let source = declaration.source();
    if let Some(file) = editable(&source.document, situation) {
        let (first, last) =
            source.values.first().zip(source.values.last()).ok_or("It has no value to change.")?;
        return Ok((vec![Edit::replace(file, first.start..last.end, value)], String::new()));
    }
    let important = if declaration.important { " !important" } else { "" };
    let selectors: Vec<_> = declaration.selectors().into_iter().map(|own| own.text).collect();
    let rule =
        CssRule::new(&selectors, &[format!("{}: {value}{important}", declaration.written().0)]);
    answer(declaration, &[rule], reason, situation)
}
