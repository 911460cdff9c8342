//! Breaks a JSX tag into lines where an edit makes it too long for the project's Prettier.

use crate::model::text::pattern;
use crate::model::{Edit, Patch};
use crate::source::{Dialect, Document, Tag, Tree};
use regex::Regex;
use std::sync::LazyLock;

const DEFAULT_WIDTH: usize = 80;

static WIDTH: LazyLock<Regex> = LazyLock::new(|| pattern(r#"printWidth["']?\s*[:=]\s*(\d+)"#));

/// `None` for a project with no settings for Prettier.
fn print_width(tree: &Tree) -> Option<usize> {
    let name = tree
        .files()
        .find(|own| own.starts_with(".prettierrc") || own.starts_with("prettier.config."))?;
    let settings = tree.read(name)?;
    let stated =
        WIDTH.captures(&String::from_utf8_lossy(&settings)).and_then(|own| own[1].parse().ok());
    Some(stated.unwrap_or(DEFAULT_WIDTH))
}

pub fn wrapped(mut patch: Patch, tree: &Tree) -> Patch {
    let scripts = patch.files().into_iter().filter(|file| Dialect::of(file) == Some(Dialect::Jsx));
    for (file, width) in scripts.filter_map(|file| Some((file, print_width(tree)?))) {
        let Some(document) =
            tree.read(&file).and_then(|bytes| Document::template(Dialect::Jsx, &file, bytes))
        else {
            continue;
        };
        for tag in document.tags.iter().filter(|own| own.is_jsx) {
            let is_added = |edit: &&mut Edit| {
                edit.file == file
                    && edit.range.is_empty()
                    && edit.text.starts_with(' ')
                    && tag.attributes.last().is_some_and(|last| last.end == edit.range.start)
            };
            let Some(added) = patch.0.iter_mut().find(is_added) else { continue };
            if let Some((gap, breaks)) =
                breaks(&document, tag, width.saturating_sub(added.text.len()))
            {
                added.text.replace_range(..1, &gap);
                patch.0.extend(
                    breaks.into_iter().map(|(range, text)| Edit::replace(&file, range, text)),
                );
            }
        }
    }
    patch
}

type Break = (std::ops::Range<usize>, String);

/// What goes before each attribute, and the spaces to replace. `None` where it has room, or is not first on its line.
fn breaks(document: &Document, tag: &Tag, room: usize) -> Option<(String, Vec<Break>)> {
    let indent = document.indent_at(tag.range.start)?;
    let written = document.text(&tag.range);
    let step = super::styles::indentation(&document.bytes);
    let outer = format!("{}{indent}", document.newline());
    let inner = format!("{outer}{step}");
    let inline = tag
        .closing
        .clone()
        .filter(|own| !document.bytes[tag.range.start..own.end].contains(&b'\n'));
    let length = |end: usize| indent.len() + document.text(&(tag.range.start..end)).chars().count();
    if written.contains('\n')
        || length(inline.as_ref().map_or(tag.range.end, |own| own.end)) <= room
    {
        return None;
    }
    let mut breaks = Vec::new();
    // On a line of its own, content would lose the spaces at its ends.
    let content = inline.as_ref().map_or(&[][..], |own| &document.bytes[tag.range.end..own.start]);
    (content == content.trim_ascii()).then_some(())?;
    // Prettier moves the content of a tag with several attributes to a line of its own.
    if let Some(closing) = inline.filter(|own| own.start > tag.range.end) {
        breaks.extend([
            (tag.range.end..tag.range.end, inner.clone()),
            (closing.start..closing.start, outer.clone()),
        ]);
    }
    if length(tag.range.end) <= room {
        return Some((" ".into(), breaks));
    }
    let ends = [tag.name_end].into_iter().chain(tag.attributes.iter().map(|own| own.end));
    let gaps: Vec<_> =
        ends.zip(&tag.attributes).map(|(end, next)| end..next.name_range.start).collect();
    let bracket = tag.attributes.last()?.end..tag.range.end;
    // Spread attributes lie in the gaps.
    gaps.iter().all(|gap| gap.len() == 1).then_some(())?;
    breaks.extend(gaps.into_iter().map(|gap| (gap, inner.clone())));
    breaks.push((bracket.clone(), outer + document.text(&bracket).trim_start()));
    ["/>", ">"].contains(&document.text(&bracket).trim()).then_some((inner, breaks))
}
