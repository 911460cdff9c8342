//! Writes CSS: in place in the project's own files, else as an override.

pub mod cascade;
mod css_rule;
mod host;
mod notation;
mod recolor;
mod value;

use css_rule::after_rule;
pub use css_rule::{CssRule, enclosed, indentation, reindented};
pub use host::{append_for, editable};
pub use notation::{arms, holds_channels, spelled};
pub use recolor::{Exception, NewValue, Scope, name_of, rewrite, set_color};
pub use value::set_value;

use super::Situation;
use crate::model::Edit;
use crate::source::{DeclarationRef, Dialect};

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
    let rule = declaration.rule();
    if let Some(file) = editable(document, situation) {
        let rule = rule.ok_or("The style is set in a `style` attribute; change it there.")?;
        if !rule.is_css {
            return Err(format!(
                "It needs a rule of its own beside {}, in {file}. Add that by hand.",
                name_of(declaration)
            ));
        }
        return Ok((vec![after_rule(file, document, rule, &lines)], String::new()));
    }
    if document.is_made_by_script() {
        return Err("A library's script sets the style, from no value that the project gives it. Set it in the library's theme.".into());
    }
    let origin = document.name();
    if rule.is_none_or(|rule| rule.nested) {
        return Err(format!("The style is set in {origin}, which design-loop may not edit."));
    }
    // A variable that is set once has no rival in its layer to yield to.
    let namesakes = document.declarations.iter().filter(|own| own.property == declaration.property);
    let is_unrivalled = declaration.is_variable() && namesakes.count() == 1;
    let is_needed = |condition: &&String| !is_unrivalled || !condition.starts_with("@layer");
    for condition in declaration.conditions().iter().rev().filter(is_needed) {
        lines = enclosed(condition, &lines);
    }
    let file = document.source.as_deref().and_then(|path| path.rsplit('/').next());
    let comment = format!("{reason} in {}", file.unwrap_or("a generated stylesheet"));
    lines.insert(0, format!("/* {} */", comment.replace("*/", "")));
    let (edits, host) = host::append(document, &lines, situation)?;
    Ok((edits, format!(", with an override in {host}")))
}

/// For a declaration of the project's that has no rule of CSS around it: a rule inside its own, after it.
pub fn nest(declaration: &DeclarationRef, rule: &CssRule, situation: &Situation) -> Option<Edit> {
    let source = declaration.source();
    let (document, file) = (&source.document, editable(&source.document, situation)?);
    let last = source
        .block()
        .last()
        .filter(|_| !source.is_entry && source.rule().is_some_and(|own| !own.is_css))?;
    let indent = document.indent_at(last.range.start)?;
    let end = last.range.end
        + document.bytes[last.range.end..].iter().position(|own| b"\r\n".contains(own))?;
    let is_indented = document.dialect == Dialect::IndentedSass;
    let lines = rule.lines().into_iter().filter(|line| !is_indented || line != "}");
    let lines: Vec<_> = lines
        .map(|line| if is_indented { line.trim_end_matches([' ', '{', ';']).into() } else { line })
        .collect();
    let text = css_rule::laid_out(&lines, document, &indent);
    (is_indented || (document.bytes[end - 1] == b';' && end <= source.rule()?.end))
        .then(|| Edit::insert(file, end, format!("{}{text}", document.newline())))
}
