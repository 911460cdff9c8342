//! A rule of CSS, as it is written.

use crate::model::Edit;
use crate::source::{Document, Rule};

pub struct CssRule {
    pub selectors: Vec<String>,
    pub declarations: Vec<String>,
    pub media: Option<String>,
}

impl CssRule {
    pub fn new(selectors: &[impl ToString], declarations: &[impl ToString]) -> Self {
        let selectors = selectors.iter().map(ToString::to_string).collect();
        Self {
            selectors,
            media: None,
            declarations: declarations.iter().map(ToString::to_string).collect(),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut head: Vec<_> = self.selectors.join(",\n").lines().map(str::to_owned).collect();
        head.last_mut().into_iter().for_each(|last| last.push_str(" {"));
        let body = self.declarations.iter().map(|line| format!("  {line};"));
        let lines: Vec<_> = head.into_iter().chain(body).chain(["}".into()]).collect();
        self.media
            .as_ref()
            .map_or(lines.clone(), |query| enclosed(&format!("@media {query}"), &lines))
    }
}

/// The lines inside an at-rule such as `@media print`.
pub fn enclosed(condition: &str, lines: &[String]) -> Vec<String> {
    let inner = lines.iter().map(|line| format!("  {line}"));
    [format!("{condition} {{")].into_iter().chain(inner).chain(["}".into()]).collect()
}

/// One step of a file's indentation.
pub fn indentation(bytes: &[u8]) -> String {
    let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
    let depth = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let steps = lines.windows(2).filter(|pair| {
        pair[0].trim_ascii_end().ends_with(b"{") && !pair[1].trim_ascii().is_empty()
    });
    let mut steps = steps.filter_map(|pair| {
        pair[1].get(depth(pair[0])..depth(pair[1])).filter(|own| !own.is_empty())
    });
    steps.next().map_or("  ".into(), |own| String::from_utf8_lossy(own).into())
}

/// The line, indented in steps of this kind.
pub fn reindented(line: &str, step: &str) -> String {
    step.repeat((line.len() - line.trim_start().len()) / 2) + line.trim_start()
}

/// Each line after a line break, indented as the document is.
pub fn laid_out(lines: &[String], document: &Document, indent: &str) -> String {
    let step = indentation(&document.bytes);
    lines
        .iter()
        .map(|line| format!("{}{indent}{}", document.newline(), reindented(line, &step)))
        .collect()
}

/// With a blank line before it, where the file has one beside that rule.
pub fn after_rule(file: &str, document: &Document, rule: &Rule, lines: &[String]) -> Edit {
    let indent = document.indent_at(rule.selector.start).unwrap_or_default();
    let is_blank = |space: &[u8]| space.iter().filter(|&&byte| byte == b'\n').count() > 1;
    let (before, after) = (&document.bytes[..rule.selector.start], &document.bytes[rule.end..]);
    let is_spaced = is_blank(&before[before.trim_ascii_end().len()..])
        || is_blank(&after[..after.len() - after.trim_ascii_start().len()]);
    let gap = if is_spaced { document.newline() } else { "" };
    let rules = lines
        .split_inclusive(|line| line == "}")
        .map(|own| gap.to_owned() + &laid_out(own, document, &indent));
    Edit::insert(file, rule.end, rules.collect::<String>())
}
