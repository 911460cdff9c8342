//! A finding is one cause, with every place where it shows.

use super::View;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
    #[serde(skip)]
    pub column: Column,
}

/// In bytes from the line's start, where it is known. It only places a caret, and tells no two locations apart.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Column(pub Option<usize>);

impl PartialEq for Column {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialOrd for Column {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Column {
    fn cmp(&self, _: &Self) -> std::cmp::Ordering {
        std::cmp::Ordering::Equal
    }
}

impl Location {
    pub fn new(file: &str, line: u32) -> Self {
        Self { file: file.to_owned(), line, column: Column(None) }
    }
}

/// A finding's source line, in three parts, and the edit that is proposed for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub before: String,
    pub marked: String,
    pub after: String,
    pub proposal: Option<String>,
    /// The line as the proposal would leave it.
    pub mended: Option<String>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fail,
    Warn,
    CannotVerify,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Minor,
    Moderate,
    Serious,
    Critical,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Minor => "minor",
            Self::Moderate => "moderate",
            Self::Serious => "serious",
            Self::Critical => "critical",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occurrence {
    #[serde(flatten)]
    pub view: View,
    pub selector: String,
    /// Where the element is written.
    pub location: Option<Location>,
    pub new: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Holds no line number, commit or generated id.
    pub id: String,
    /// The ids that earlier releases gave to parts of it, and that markers and waivers may hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_ids: Vec<String>,
    pub rule: String,
    pub result: Verdict,
    pub severity: Severity,
    pub message: String,
    pub measured: Option<f64>,
    pub required: Option<f64>,
    pub new: bool,
    pub auto_fixable: bool,
    /// Where to change it.
    pub location: Option<Location>,
    pub occurrences: Vec<Occurrence>,
    /// Why it was left to a person, or what that person should look at.
    pub why: Option<String>,
    pub help_url: Option<String>,
    #[serde(skip)]
    pub excerpt: Option<Excerpt>,
}

impl Finding {
    pub fn answers_to(&self, id: &str) -> bool {
        self.id == id || self.former_ids.iter().any(|own| own == id)
    }

    /// The gravest and widest first.
    pub fn sort(findings: &mut [Self]) {
        findings.sort_by_cached_key(|f| {
            (!f.new, f.result, std::cmp::Reverse((f.severity, f.elements())), f.location.clone())
        });
    }

    /// Distinct elements among the occurrences that count; viewports are not counted twice.
    pub fn elements(&self) -> usize {
        let counted = self.occurrences.iter().filter(|o| o.new || !self.new);
        let places = counted.map(|o| (o.view.page(), &o.selector));
        places.collect::<std::collections::HashSet<_>>().len()
    }

    /// `To see it: click "Settings"`; `None` where the example is there at rest.
    pub fn way(&self) -> Option<String> {
        let view = &self.example()?.view;
        let is_everywhere =
            self.occurrences.iter().any(|own| own.view.viewport() != view.viewport());
        let at = if is_everywhere { String::new() } else { format!(" at {}", view.viewport()) };
        Some(format!("To see it{at}: {}", view.state()?.in_words()))
    }

    /// The occurrence to show as the example.
    pub fn example(&self) -> Option<&Occurrence> {
        let first_new = self.occurrences.iter().find(|o| o.new);
        first_new.or(self.occurrences.first())
    }
}
