//! What rejecting and deferring write into a document. Neither needs a model.

use super::Remark;
use super::outline::{Line, Outline, UNAVAILABLE};
use super::validator::{DECISIONS, REVIEW_VALUES, RISKS};
use std::ops::Range;

/// After the last line of a range that is not blank.
fn append(text: &str, outline: &Outline, within: Range<usize>, lines: &[&str]) -> String {
    let is_content = |line: &&Line| !line.is_blank && !line.text.starts_with(UNAVAILABLE);
    let end =
        outline.lines[within].iter().rfind(is_content).map_or(text.len(), |line| line.range.end);
    let added: String = lines.iter().flat_map(|line| [outline.newline, line]).collect();
    format!("{}{added}{}", &text[..end], &text[end..])
}

fn inert(text: &str) -> String {
    text.replace('<', "&lt;")
}

/// The requirement that a finding is about, by its number in the document as it was reviewed.
pub fn requirement_of(reviewed: &str, remark: &Remark) -> Option<usize> {
    let outline = Outline::of(reviewed);
    let (all, index) = (outline.requirements(), remark.line.map(|line| line as usize - 1));
    let holder = all.iter().find(|&&heading| {
        all.len() == 1 || index.is_some_and(|index| outline.section(heading).contains(&index))
    });
    Some(outline.lines[*holder?].requirement()?.0)
}

fn section_of(outline: &Outline, requirement: Option<usize>) -> Option<Range<usize>> {
    outline.numbered(requirement).map(|heading| outline.section(heading))
}

pub fn reject(text: &str, remark: &Remark, requirement: Option<usize>, reason: &str) -> String {
    let outline = Outline::of(text);
    let entry =
        inert(&format!("- {} (rejected: {reason})", remark.recommendation.trim_end_matches('.')));
    let first = outline.requirements().first().copied().unwrap_or(outline.lines.len());
    let places = section_of(&outline, requirement).into_iter().chain([0..first, outline.all()]);
    let mut labels = places.flat_map(|at| outline.find(at, |line| line.label(DECISIONS).is_some()));
    let Some(label) = labels.next() else {
        let part = (1..first).rfind(|&index| outline.lines[index].level == 2).unwrap_or(first);
        let within = if part == 0 { outline.all() } else { 0..part };
        return append(text, &outline, within, &["", &format!("**{DECISIONS}**"), "", &entry]);
    };
    // The list ends where prose begins again.
    let passage = outline.passage(label);
    let is_prose = |&index: &usize| {
        outline.lines[index - 1].is_blank
            && text[outline.lines[index].range.clone()].starts_with(char::is_alphabetic)
    };
    let end = (label + 1..passage.end).find(is_prose).unwrap_or(passage.end);
    append(text, &outline, label..end, &[&entry])
}

/// `Err` asks the person for what only they may choose.
pub fn defer(
    text: &str,
    remark: &Remark,
    requirement: Option<usize>,
    detail: &str,
) -> Result<String, String> {
    let (outline, number) = (Outline::of(text), remark.number);
    let lower = detail.to_lowercase();
    let (named, rest): (Vec<_>, Vec<_>) = lower
        .split([' ', ',', ':'])
        .filter(|word| !["", "on", "for", "review", "to"].contains(word))
        .partition(|word| {
            word.strip_prefix('r').is_some_and(|digits| digits.parse::<usize>().is_ok())
        });
    let section =
        section_of(&outline, named.first().and_then(|word| word[1..].parse().ok()).or(requirement));
    match (&rest[..], section) {
        (words, _)
            if outline.requirements().is_empty()
                && words.iter().all(|own| REVIEW_VALUES.contains(own)) =>
        {
            Err(format!(
                "The document has no requirement whose review could be set. Defer {number} with a note of the risk: `{number} defer: RISK`."
            ))
        }
        ([], _) => Err(format!(
            "Deferring {number} needs your choice: `{number} defer: inline`, `{number} defer: parallel`, or a note of the risk."
        )),
        ([value], None) if REVIEW_VALUES.contains(value) => Err(format!(
            "Finding {number} names no requirement of the document. Say which, as in `{number} defer: R1 {value}`."
        )),
        ([value], Some(section)) if REVIEW_VALUES.contains(value) => {
            let tag = format!("### Review: {value}");
            let is_tag = |line: &&Line| line.level > 2 && line.tag("Review").is_some();
            Ok(match outline.lines[section.clone()].iter().rfind(is_tag).map(|line| &line.range) {
                Some(range) => format!("{}{tag}{}", &text[..range.start], &text[range.end..]),
                None => append(text, &outline, section, &["", &tag]),
            })
        }
        (_, section) => {
            let (section, entry) =
                (section.unwrap_or(outline.all()), inert(&format!("- {detail}")));
            Ok(match outline.find(section.clone(), |line| line.tag(RISKS).is_some()).pop() {
                Some(heading) => append(text, &outline, outline.passage(heading), &[&entry]),
                None => append(text, &outline, section, &["", &format!("### {RISKS}"), "", &entry]),
            })
        }
    }
}
