//! Tokens as CSS custom properties, Tailwind's `@theme` among them.

use super::entry::{Entry, LONGEST_CHAIN};
use crate::source::{DeclarationRef, Document, Kind, Property};
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::sync::Arc;

pub fn read(sheets: &[(&str, String)]) -> Result<Vec<Entry>> {
    let mut defined = Vec::new();
    for (file, text) in sheets {
        let document =
            Document::parse(Kind::Css, file, Some(file.to_string()), text.as_bytes().into());
        let unclosed = document
            .rules
            .iter()
            .find(|rule| rule.end == text.len() && !text.trim_end().ends_with('}'));
        if let Some(place) = unclosed.and_then(|rule| document.locate(rule.selector.start)) {
            bail!("{place}: this `{{` is never closed");
        }
        let all = Arc::new(document).declaration_refs();
        defined.extend(all.filter(|own| matches!(own.property, Property::Variable(_))));
    }
    // The first definition stands for a variable; themes that redefine it add tokens of their own.
    let first: HashMap<_, _> = defined.iter().rev().map(|d| (d.property.name(), d)).collect();
    let mut entries = Vec::new();
    for declaration in &defined {
        let name = declaration.property.name();
        if let Some(text) = resolve(declaration, &first)? {
            entries.push(Entry::new(declaration.document.name(), name, "", text));
        }
    }
    Ok(entries)
}

/// Follows a value that is one `var()`. `None` where the variable is not in any token file.
fn resolve(
    start: &DeclarationRef,
    first: &HashMap<&str, &DeclarationRef>,
) -> Result<Option<String>> {
    let place = || start.location().map(|at| at.to_string()).unwrap_or_default();
    let (mut at, mut path) = (start, vec![start.property.name()]);
    while path.len() <= LONGEST_CHAIN {
        let (_, value) = at.written();
        let is_alias = at.values.len() == 1 && value.starts_with("var(");
        let Some(name) = at.reads.first().filter(|_| is_alias) else { return Ok(Some(value)) };
        let Some(&next) = first.get(name.as_str()) else {
            let rest = value.split_once(',').map(|(_, rest)| rest);
            let fallback =
                rest.map(|rest| rest.strip_suffix(')').unwrap_or(rest).trim().to_owned());
            if fallback.is_none() {
                // Not an error: fonts, above all, are often given their variable at run time.
                tracing::warn!(
                    "{}: unknown alias {name}, so {} is not a token; add its file to `tokens`",
                    place(),
                    path[0]
                );
            }
            return Ok(fallback);
        };
        path.push(name);
        if path[..path.len() - 1].contains(&name.as_str()) {
            break;
        }
        at = next;
    }
    bail!("{}: the variables form a cycle: {}", place(), path.join(" → "))
}
