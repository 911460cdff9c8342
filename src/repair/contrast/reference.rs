//! Where a declaration's source names a variable, and how another is defined beside that one.

use crate::model::Edit;
use crate::model::text::capitalize;
use crate::repair::{Situation, styles};
use crate::source::{DeclarationRef, Dialect, ascii_mask};
use std::ops::Range;

/// Whether the project's own source gives it a variable or an expression, which no literal may replace.
pub fn reads_variable(declaration: &DeclarationRef, situation: &Situation) -> bool {
    let source = declaration.source();
    let is_spelled_out = source
        .color_text()
        .is_some_and(|own| !own.contains("var(") || own.starts_with("light-dark("));
    styles::editable(&source.document, situation).is_some()
        && !is_spelled_out
        && source.literal().is_none()
}

/// The first variable after `reader` in a chain that its source names, and where that name's last step stands.
pub fn named<'a>(
    reader: &DeclarationRef,
    chain: &'a [DeclarationRef],
) -> Option<(&'a DeclarationRef, Range<usize>)> {
    let later = chain.iter().skip_while(|own| *own != reader).skip(1);
    later
        .filter(|own| !own.key().is_empty())
        .find_map(|own| Some((own, place_of(own.key(), reader.source())?)))
}

pub fn place_of(key: &str, source: &DeclarationRef) -> Option<Range<usize>> {
    let start = source.values.first().filter(|_| !key.is_empty())?.start;
    let value = ascii_mask(&source.document.bytes[start..source.values.last()?.end]);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let is_whole = |&at: &usize| {
        !value[..at].ends_with(is_in_name) && !value[at + key.len()..].starts_with(is_in_name)
    };
    let at = value.rmatch_indices(key).map(|own| own.0).find(is_whole)?;
    Some(start + at..start + at + key.len())
}

/// `--brand-text`, `$brand-text` or `brandText`. `None` where no variable can be added beside this one.
pub fn kin_name(variable: &DeclarationRef, suffix: &str, is_snake_case: bool) -> Option<String> {
    let (key, document) = (variable.key(), &variable.source().document);
    match document.dialect {
        _ if key.starts_with(['-', '$', '@']) => Some(format!("{key}-{suffix}")),
        // A type may list the keys that an object can have.
        Dialect::Jsx
            if !document.served.contains(".ts")
                && key.starts_with(char::is_alphabetic)
                && !variable.owner().is_empty() =>
        {
            Some(match is_snake_case {
                true => format!("{key}_{}", suffix.replace('-', "_")),
                false => key.to_owned() + &suffix.split('-').map(capitalize).collect::<String>(),
            })
        }
        _ => None,
    }
}

/// A copy of the variable's own definition, with another name and value.
pub fn define_beside(
    variable: &DeclarationRef,
    (name, value): (&str, &str),
    situation: &Situation,
) -> Option<Edit> {
    let (source, key) = (variable.source(), variable.key());
    let (document, file) = (&source.document, styles::editable(&source.document, situation)?);
    let old = source.values.first()?.start..source.values.last()?.end;
    let head = document.text(&(source.range.start..old.start));
    let head = head.contains(key).then(|| head.replacen(key, name, 1))?;
    let rest = document.bytes[old.end..].split(|byte| b"\r\n".contains(byte)).next()?;
    let ending = ascii_mask(rest);
    let ending = ending.split("//").next()?.split("/*").next()?.trim_end();
    let closers = if document.dialect == Dialect::Jsx { "\"'," } else { ";" };
    let bare = ending.replace("!default", "");
    let is_statement = bare.trim().chars().all(|c| closers.contains(c))
        && (bare.ends_with([';', ',']) || document.dialect == Dialect::IndentedSass);
    match document.indent_at(source.range.start).filter(|_| is_statement) {
        Some(indent) => {
            let line = format!("{}{indent}{head}{value}{ending}", document.newline());
            Some(Edit::insert(file, old.end + rest.len(), line))
        }
        // On a line with others, where its own semicolon or brace ends the new one.
        None => {
            let gap = if head.ends_with(' ') { " " } else { "" };
            let is_css = !variable.is_definition() && !source.important;
            is_css.then(|| Edit::insert(file, old.end, format!(";{gap}{head}{value}")))
        }
    }
}
