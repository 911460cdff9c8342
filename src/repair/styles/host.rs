//! Where a new rule goes when it cannot stand beside the one that it answers.

use super::css_rule::{after_rule, indentation, reindented};
use crate::model::Edit;
use crate::observation::{Observation, Sheet};
use crate::repair::Situation;
use crate::source::{Document, folder_of, join, ownership};
use std::sync::Arc;

const FILE_NAME: &str = "design-loop.css";
const HEADER: &str = "/* Overrides for stylesheets that are vendored, minified or generated. */\n";

/// Adds lines to a stylesheet that comes after `foreign` wherever that is used. Also names it.
pub fn append(
    foreign: &Document,
    lines: &[String],
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    append_also_for(None, foreign, lines, situation)
}

/// `page` may be outside the review.
fn append_also_for(
    page: Option<&Observation>,
    foreign: &Document,
    lines: &[String],
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let reviewed = &situation.assessment.observations;
    let outside = page.filter(|page| reviewed.iter().all(|own| own.view != page.view));
    let users: Vec<_> = (reviewed.iter().map(Arc::as_ref).chain(outside))
        .filter(|observation| sheets(observation).any(|(_, sheet)| sheet.served == foreign.served))
        .collect();
    let own_sheet = own_sheet_after(foreign, &users, situation);
    if own_sheet.is_none()
        && let Some(found) = in_global_styles(lines, situation)
    {
        return Ok(found);
    }
    let (file, mut edits) = match own_sheet {
        Some(file) => (file, Vec::new()),
        None => dedicated_sheet(foreign, &users, situation).ok_or_else(|| {
            format!(
                "The style is set in {}, which design-loop may not edit, and there is no \
                 stylesheet or page that it may put an override in.",
                foreign.name()
            )
        })?,
    };
    edits.extend(at_end(&file, lines, situation));
    Ok((edits, file))
}

/// Adds lines after all of a page's styles.
pub fn append_for(
    observation: &Observation,
    lines: &[String],
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let Some((_, last)) = sheets(observation).rfind(|(sheet, _)| !sheet.conditional) else {
        let written = observation
            .documents()
            .flat_map(Document::declaration_refs)
            .map(|own| own.source().clone());
        let inline = written.filter_map(|own| {
            let rule = own
                .rule()
                .filter(|rule| rule.is_css && !rule.nested && rule.conditions.is_empty())?;
            let file = editable(&own.document, situation)?;
            Some((vec![after_rule(file, &own.document, rule, lines)], file.to_owned()))
        });
        let inline = in_global_styles(lines, situation).or_else(|| inline.last());
        return inline.ok_or("The page has no stylesheet that design-loop may add to.".into());
    };
    // The main one, rather than an odd small one after it, unless that has shown itself to win.
    let own = sheets(observation).rev().filter(|(sheet, _)| !sheet.conditional);
    let own = own.map(|(_, document)| document);
    let own =
        own.take_while(|document| editable(document, situation).is_some() && !situation.fell_short);
    let host = own.max_by_key(|document| document.declarations.len()).unwrap_or(last);
    let host =
        host.last_source.as_ref().filter(|own| editable(own, situation).is_some()).unwrap_or(host);
    match editable(host, situation) {
        Some(file) => Ok((at_end(file, lines, situation), file.to_owned())),
        None => append_also_for(Some(observation), last, lines, situation),
    }
}

/// In an app that keeps its global rules in a script's template, unless that has shown itself to lose.
fn in_global_styles(lines: &[String], situation: &Situation) -> Option<(Vec<Edit>, String)> {
    let is_literal = lines.iter().all(|own| !own.contains(['\\', '`', '$']));
    let templates = situation.assessment.templates().filter(|_| is_literal)?;
    templates.documents().filter(|_| !situation.fell_short).find_map(|document| {
        let file = editable(document, situation)?;
        let mut rules = document.rules.iter().skip_while(|own| !own.is_global);
        let end = rules.next()?.end;
        let inside = rules.filter(|own| own.end <= end && own.is_css && own.conditions.is_empty());
        let last = inside.max_by_key(|own| own.end)?;
        Some((vec![after_rule(file, document, last, lines)], file.to_owned()))
    })
}

fn at_end(file: &str, lines: &[String], situation: &Situation) -> Vec<Edit> {
    let mut edits = Vec::new();
    let existing = situation.tree.read(file);
    let bytes = existing.as_deref().unwrap_or_default();
    let newline = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
    // A source map's comment has to stay the last line.
    let last_line = bytes.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let map = last_line
        .starts_with(b"/*# sourceMappingURL")
        .then(|| bytes.trim_ascii_end().len() - last_line.len());
    let end = map
        .map_or(bytes.len(), |start| bytes[..start].trim_ascii_end().len() + newline.len())
        .min(map.unwrap_or(bytes.len()));
    if existing.is_none() {
        edits.push(Edit::insert(file, 0, HEADER));
    } else if !bytes[..end].ends_with(b"\n") {
        edits.push(Edit::insert(file, end, newline));
    }
    let step = indentation(bytes);
    let lines: Vec<_> = lines.iter().map(|line| reindented(line, &step)).collect();
    let text = format!("{newline}{}{newline}", lines.join(newline));
    edits.push(Edit::insert(file, end, text));
    edits
}

fn sheets(observation: &Observation) -> impl DoubleEndedIterator<Item = (&Sheet, &Arc<Document>)> {
    let sheets = observation.page.sheets.iter();
    sheets.filter_map(|sheet| Some((sheet, observation.document_at(&sheet.path)?)))
}

pub fn editable<'a>(document: &'a Document, situation: &Situation) -> Option<&'a str> {
    document.source.as_deref().filter(|file| (situation.may_edit)(file))
}

fn own_sheet_after(
    foreign: &Document,
    users: &[&Observation],
    situation: &Situation,
) -> Option<String> {
    let later = |observation: &Observation| -> Vec<String> {
        let after = sheets(observation).rev().take_while(|(_, d)| d.served != foreign.served);
        let usable =
            after.filter(|(sheet, _)| !sheet.conditional).map(|(_, document)| document.as_ref());
        let sources = usable.chain([foreign]).map(|own| own.last_source.as_deref().unwrap_or(own));
        sources.filter_map(|source| editable(source, situation)).map(str::to_owned).collect()
    };
    let mut shared = later(users.first()?);
    shared.retain(|file| users.iter().all(|user| later(user).contains(file)));
    let ours = shared.iter().find(|file| file.ends_with(FILE_NAME));
    ours.or(shared.first()).cloned()
}

/// Our own stylesheet, with the edits that link it in each page that lacks it.
fn dedicated_sheet(
    foreign: &Document,
    users: &[&Observation],
    situation: &Situation,
) -> Option<(String, Vec<Edit>)> {
    let mut all_sheets = users.iter().flat_map(|user| sheets(user));
    let beside = all_sheets.rfind(|(_, sheet)| !ownership::in_foreign_folder(&sheet.served));
    let served = join(beside.map_or("", |(_, d)| folder_of(&d.served)), FILE_NAME);
    let (mut file, mut edits) = (None, Vec::new());
    for user in users {
        // After the last sheet that is not the project's, so that one link serves for them all.
        let is_foreign =
            |d: &Document| d.served == foreign.served || editable(d, situation).is_none();
        let last = sheets(user).rfind(|(sheet, d)| is_foreign(d) && sheet.owner.is_some());
        let Some(link) = last.and_then(|(sheet, _)| sheet.owner.as_ref()) else { continue };
        let page = &link.document;
        let Some(source) = editable(page, situation).filter(|_| link.name == "link") else {
            continue;
        };
        file = Some(format!("{}{served}", source.strip_suffix(&page.served)?));
        if sheets(user).all(|(_, sheet)| sheet.served != served) {
            // A link's own sheet comes after those that it imports.
            let (_, linked) = sheets(user)
                .rfind(|(own, _)| own.owner.as_ref().is_some_and(|own| own.index == link.index))?;
            let href = match link.written("href") {
                Some(href) => spelled_like((&href, &linked.served), &served),
                None => spelled_like(("", &page.served), &served),
            };
            let indent = page.indent_at(link.range.start);
            let gap =
                indent.map(|indent| format!("{}{indent}", page.newline())).unwrap_or_default();
            let close = if page.text(&link.range).ends_with("/>") { " />" } else { ">" };
            let text = format!("{gap}<link href=\"{href}\" rel=\"stylesheet\"{close}");
            edits.push(Edit::insert(source, link.range.end, text));
        }
    }
    edits.dedup();
    Some((file.filter(|file| (situation.may_edit)(file))?, edits))
}

/// The address of `target` for a page on which `href` leads to `linked`, whatever its `<base>` and the site's base path.
fn spelled_like((href, linked): (&str, &str), target: &str) -> String {
    let path = href.split(['?', '#']).next().unwrap_or(href);
    let [mut written, mut folder, to] =
        [path, linked, target].map(|own| own.split('/').collect::<Vec<_>>());
    _ = (written.pop(), folder.pop());
    while !folder.is_empty() && written.last() == folder.last() {
        _ = (written.pop(), folder.pop());
    }
    let shared = folder.iter().zip(&to).take_while(|(a, b)| a == b).count();
    [written, vec![".."; folder.len() - shared], to[shared..].to_vec()].concat().join("/")
}
