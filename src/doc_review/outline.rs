//! The headings and bold labels of a Markdown document, with fenced code and comments left out.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use std::ops::Range;

pub(super) const UNAVAILABLE: &str = "> Design review: unavailable";

pub struct Line<'a> {
    /// Trimmed; empty in fenced code and comments.
    pub text: &'a str,
    /// Without its line end.
    pub range: Range<usize>,
    pub is_blank: bool,
    /// From 1 to 6 for a heading, else 0.
    pub level: usize,
}

pub struct Outline<'a> {
    pub lines: Vec<Line<'a>>,
    pub newline: &'static str,
}

/// In any case, and with any kind of space.
fn is_named(text: &str, name: &str) -> bool {
    text.split_whitespace().collect::<Vec<_>>().join(" ").eq_ignore_ascii_case(name)
}

impl<'a> Line<'a> {
    /// A heading's words.
    pub fn title(&self) -> &'a str {
        self.text[self.level..].trim().trim_end_matches('#').trim_end()
    }

    /// What follows a heading's name and its colon, as in `### Review: inline`.
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        let (own, value) = self.title().split_once(':').unwrap_or((self.title(), ""));
        (self.level > 0 && is_named(own, name)).then(|| value.trim().trim_matches(['`', '*']))
    }

    /// What follows a bold label that begins the line.
    pub fn label(&self, name: &str) -> Option<&'a str> {
        let (own, rest) = self.text.strip_prefix("**")?.split_once("**")?;
        is_named(own.trim_end_matches(':'), name)
            .then(|| rest.trim_start_matches([':', ' ', '—', '-']))
    }

    /// A requirement's number and what follows it.
    pub fn requirement(&self) -> Option<(usize, &'a str)> {
        let rest = self.title().strip_prefix(['R', 'r']).filter(|_| self.level > 0)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        Some((rest[..digits].parse().ok()?, &rest[digits..]))
            .filter(|(_, rest)| !rest.starts_with(char::is_alphanumeric))
    }

    fn is_label(&self) -> bool {
        self.label("Key decisions").is_some()
            || self.text.strip_prefix("**").is_some_and(|rest| {
                rest.trim_end_matches(':').ends_with("**") && rest.matches("**").count() == 1
            })
    }
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let start = text.len() - text.trim_start_matches('\u{feff}').len();
        let is_comment =
            |range: Range<usize>| text[start..][range].trim_start().starts_with("<!--");
        let events = Parser::new(&text[start..]).into_offset_iter();
        let ignored = events.filter_map(|(event, range)| match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => Some(range),
            Event::Start(Tag::HtmlBlock) if is_comment(range.clone()) => Some(range),
            _ => None,
        });
        let (ignored, mut at): (Vec<_>, _) = (ignored.collect(), start);
        let line = |whole: &'a str| {
            let range = at..at + whole.trim_end_matches(['\r', '\n']).len();
            at += whole.len();
            let next = ignored.partition_point(|block| block.end + start <= range.start);
            let is_ignored = ignored.get(next).is_some_and(|block| block.start + start < range.end);
            let text = if is_ignored { "" } else { whole.trim() };
            let hashes = text.bytes().take_while(|byte| *byte == b'#').count();
            let is_heading = hashes <= 6
                && text[hashes..].starts_with(char::is_whitespace)
                && !whole.starts_with("    ");
            let level = if is_heading { hashes } else { 0 };
            Line { text, range, is_blank: whole.trim().is_empty(), level }
        };
        let newline =
            ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let end = if newline == "\r" { '\r' } else { '\n' };
        Self { lines: text[start..].split_inclusive(end).map(line).collect(), newline }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.lines.len()
    }

    /// The indexes of the lines within a range that pass a test.
    pub fn find(&self, within: Range<usize>, test: impl Fn(&Line<'a>) -> bool) -> Vec<usize> {
        within.filter(|&index| test(&self.lines[index])).collect()
    }

    fn until(&self, start: usize, ends: impl Fn(&Line) -> bool) -> Range<usize> {
        let last = self.lines.len();
        start..(start + 1..last).find(|&index| ends(&self.lines[index])).unwrap_or(last)
    }

    /// From a requirement's or a part's heading, with its tags, to the next such heading.
    pub fn section(&self, heading: usize) -> Range<usize> {
        self.until(heading, |line| (1..=2).contains(&line.level) || line.requirement().is_some())
    }

    /// From a heading or a label to the next of either.
    pub fn passage(&self, start: usize) -> Range<usize> {
        let is_under_label = self.lines[start].level == 0;
        self.until(start, |line| {
            (1..=3).contains(&line.level) || (is_under_label && line.is_label())
        })
    }

    pub fn has_content(&self, start: usize) -> bool {
        let says = |line: &Line| {
            line.level == 0
                && line.text.trim_start_matches("- [ ]").contains(char::is_alphanumeric)
                && !line.text.starts_with(UNAVAILABLE)
        };
        self.lines[self.passage(start)][1..].iter().any(says)
    }

    pub fn requirements(&self) -> Vec<usize> {
        self.find(self.all(), |line| line.requirement().is_some())
    }

    /// The heading of the requirement that has this number.
    pub fn numbered(&self, number: Option<usize>) -> Option<usize> {
        self.lines
            .iter()
            .position(|line| line.requirement().is_some_and(|own| Some(own.0) == number))
    }

    /// Where a reviewer's `R2`, `line 14` or a heading's words lead, as an index.
    pub fn locate(&self, location: &str) -> Option<usize> {
        let lower = location.to_lowercase();
        let number_after = |mark: &str| {
            lower.match_indices(mark).find_map(|(at, _)| {
                let digits: String =
                    lower[at + mark.len()..].chars().take_while(char::is_ascii_digit).collect();
                let stands_alone = mark == ":" || !lower[..at].ends_with(char::is_alphanumeric);
                digits.parse::<usize>().ok().filter(|_| stands_alone)
            })
        };
        let line = ["line ", "lines ", "l", ":"].into_iter().find_map(number_after);
        let line = line.or(lower.trim().parse().ok());
        let by_line =
            line.and_then(|line| line.checked_sub(1)).filter(|&index| index < self.lines.len());
        let is_meant = |line: &Line| {
            line.level > 0 && line.title().len() > 3 && lower.contains(&line.title().to_lowercase())
        };
        let by_words = || self.lines.iter().rposition(is_meant);
        by_line.or_else(|| self.numbered(number_after("r"))).or_else(by_words)
    }
}
