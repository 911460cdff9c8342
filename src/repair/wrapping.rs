//! Breaks a component's tag into lines where an edit makes it too long for the project's Prettier.

use crate::model::text::pattern;
use crate::model::{Edit, Patch};
use crate::source::{Dialect, Document, Tag, TagRef, Tree};
use regex::Regex;
use std::sync::LazyLock;

const DEFAULT_WIDTH: usize = 80;

static WIDTH: LazyLock<Regex> = LazyLock::new(|| pattern(r#"printWidth["']?\s*[:=]\s*(\d+)"#));

static SAME_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[bB]racketSameLine["']?\s*[:=]\s*true"#));

#[derive(Clone, Copy)]
struct Settings {
    width: usize,
    keeps_bracket: bool,
}

/// `None` for a project with no settings for Prettier.
fn settings(tree: &Tree) -> Option<Settings> {
    let name = tree
        .files()
        .find(|own| own.starts_with(".prettierrc") || own.starts_with("prettier.config."))?;
    let bytes = tree.read(name)?;
    let text = String::from_utf8_lossy(&bytes);
    let width = WIDTH.captures(&text).and_then(|own| own[1].parse().ok()).unwrap_or(DEFAULT_WIDTH);
    Some(Settings { width, keeps_bracket: SAME_LINE.is_match(&text) })
}

/// For the files that Prettier reads with no plug-in. Other HTML may be a template of any kind.
fn dialect_of(file: &str) -> Option<Dialect> {
    let is_markup = file.ends_with(".vue") || file.ends_with(".component.html");
    Dialect::of(file).filter(|own| is_markup || *own == Dialect::Jsx)
}

pub fn wrapped(mut patch: Patch, tree: &Tree) -> Patch {
    let formatted = |file: String| {
        let (dialect, settings) = (dialect_of(&file)?, settings(tree)?);
        Some((Document::template(dialect, &file, tree.read(&file)?)?, settings, file))
    };
    for (document, settings, file) in patch.files().into_iter().filter_map(formatted) {
        for tag in document.tags.iter().filter(|own| may_break(&document, own)) {
            let is_added = |edit: &&mut Edit| {
                edit.file == file
                    && edit.range.is_empty()
                    && edit.text.starts_with(' ')
                    && tag.attributes.last().is_some_and(|last| last.end == edit.range.start)
            };
            let Some(added) = patch.0.iter_mut().find(is_added) else { continue };
            let width = settings.width.saturating_sub(added.text.len());
            if let Some((gap, breaks)) = breaks(&document, tag, Settings { width, ..settings }) {
                added.text.replace_range(..1, &gap);
                patch.0.extend(
                    breaks.into_iter().map(|(range, text)| Edit::replace(&file, range, text)),
                );
            }
        }
    }
    patch
}

/// In markup, a break beside a tag may be a space on the page.
fn may_break(document: &Document, tag: &Tag) -> bool {
    let ends_line = document.bytes.get(tag.range.end).is_some_and(|own| b"\r\n".contains(own));
    tag.is_jsx || (document.dialect != Dialect::Jsx && ends_line)
}

/// Adds attributes that are too long for one line. Within one, a step of indentation is two spaces.
pub fn with_lines(tag: &TagRef, lines: &[String], tree: &Tree) -> Option<Vec<Edit>> {
    let (document, last) = (&*tag.document, tag.attributes.last()?);
    let file = document.source.as_deref()?;
    let already = document.indent_at(last.name_range.start);
    let already = already.map(|indent| (format!("{}{indent}", document.newline()), Vec::new()));
    let broken = || {
        let keeps_bracket = settings(tree).is_some_and(|own| own.keeps_bracket);
        breaks(document, tag, Settings { width: 0, keeps_bracket })
            .filter(|_| dialect_of(file).is_some() && may_break(document, tag))
    };
    let step = super::styles::indentation(&document.bytes);
    let (text, breaks) = match already.or_else(broken) {
        Some((gap, breaks)) => {
            let placed = |line: &String| gap.clone() + &super::styles::reindented(line, &step);
            (lines.iter().map(placed).collect::<String>(), breaks)
        }
        None => {
            // Statements that share a line need their semicolons.
            let end = |line: &str| if line.ends_with(')') { ";" } else { "" };
            (lines.iter().flat_map(|line| [" ", line.trim(), end(line)]).collect(), Vec::new())
        }
    };
    let breaks = breaks.into_iter().map(|(range, text)| Edit::replace(file, range, text));
    Some([Edit::insert(file, last.end, text)].into_iter().chain(breaks).collect())
}

type Break = (std::ops::Range<usize>, String);

/// What goes before each attribute, and the spaces to replace. `None` where it has room, or is not first on its line.
fn breaks(document: &Document, tag: &Tag, settings: Settings) -> Option<(String, Vec<Break>)> {
    let Settings { width: room, keeps_bracket } = settings;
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
    let end = document.text(&bracket);
    if !keeps_bracket || (tag.is_jsx && end.contains('/')) {
        breaks.push((bracket.clone(), outer + end.trim_start()));
    }
    ["/>", ">"].contains(&end.trim()).then_some((inner, breaks))
}
