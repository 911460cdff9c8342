//! Writes CSS: in place in the project's own files, else as an override.

pub mod cascade;
mod host;
mod notation;
mod recolor;

pub use host::{append_for, editable};
pub use notation::{holds_channels, spelled};
pub use recolor::{Exception, NewValue, name_of, rewrite};

use super::Situation;
use crate::model::Edit;
use crate::source::{DeclarationRef, Document, Rule};

pub struct CssRule {
    pub selectors: Vec<String>,
    pub declarations: Vec<String>,
}

impl CssRule {
    pub fn lines(&self) -> Vec<String> {
        let one_line = self.selectors.join(", ");
        let mut head = match one_line.len() > 90 {
            true => self.selectors.join(",\n").lines().map(str::to_owned).collect(),
            false => vec![one_line],
        };
        head.last_mut().into_iter().for_each(|last| last.push_str(" {"));
        let body = self.declarations.iter().map(|line| format!("  {line};"));
        head.into_iter().chain(body).chain(["}".into()]).collect()
    }
}

fn after_rule(file: &str, document: &Document, rule: &Rule, lines: &[String]) -> Edit {
    let indent = document.indent_at(rule.selector.start).unwrap_or_default();
    let text: String = lines.iter().flat_map(|line| [document.newline(), &indent, line]).collect();
    Edit::insert(file, rule.end, text)
}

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
