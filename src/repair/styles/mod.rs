//! Writes CSS: in place in the project's own files, else as an override.

pub mod cascade;
mod css_rule;
mod host;
mod notation;
mod recolor;

pub use css_rule::CssRule;
use css_rule::after_rule;
pub use host::{append_for, editable};
pub use notation::{holds_channels, spelled};
pub use recolor::{Exception, NewValue, name_of, rewrite};

use super::Situation;
use crate::model::Edit;
use crate::source::DeclarationRef;

/// Puts rules where they beat a declaration's own. For an override, also gives the words that say where.
pub fn answer(
    declaration: &DeclarationRef,
    rules: &[CssRule],
    reason: &str,
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let declaration = declaration.source();
    let document = &declaration.document;
    let mut lines: Vec<_> = rules.iter().flat_map(CssRule::lines).collect();
    let rule = match (editable(document, situation), declaration.rule()) {
        (Some(file), Some(rule)) => {
            return Ok((vec![after_rule(file, document, rule, &lines)], String::new()));
        }
        (Some(_), None) => {
            return Err("The style is set in a `style` attribute; change it there.".into());
        }
        (None, rule) => rule,
    };
    let origin = document.name();
    if rule.is_none_or(|rule| rule.nested) {
        return Err(format!("The style is set in {origin}, which design-loop may not edit."));
    }
    for condition in declaration.conditions().iter().rev() {
        let inner = lines.iter().map(|line| format!("  {line}"));
        lines = [format!("{condition} {{")].into_iter().chain(inner).chain(["}".into()]).collect();
    }
    let file = document.source.as_deref().and_then(|path| path.rsplit('/').next());
    let comment = format!("{reason} in {}", file.unwrap_or("a generated stylesheet"));
    lines.insert(0, format!("/* {} */", comment.replace("*/", "")));
    let (edits, host) = host::append(document, &lines, situation)?;
    Ok((edits, format!(", with an override in {host}")))
}
