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
        let one_line = self.selectors.join(", ");
        let mut head = match one_line.len() > 90 {
            true => self.selectors.join(",\n").lines().map(str::to_owned).collect(),
            false => vec![one_line],
        };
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

pub fn after_rule(file: &str, document: &Document, rule: &Rule, lines: &[String]) -> Edit {
    let indent = document.indent_at(rule.selector.start).unwrap_or_default();
    let text: String = lines.iter().flat_map(|line| [document.newline(), &indent, line]).collect();
    Edit::insert(file, rule.end, text)
}
