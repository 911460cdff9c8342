//! A name, with its evidence.

use crate::locale::{ENGLISH, MARKUP, Names};
use crate::observation::NameHints;

const LONGEST_NAME: usize = 80;

/// A name, and what on the page gave it.
#[derive(Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub evidence: String,
    /// The words of the page that it repeats, which may have come from data.
    pub quote: Option<String>,
    /// It rests on where a link leads, which may have too.
    pub is_by_target: bool,
    /// The control itself says it, so nothing outranks it.
    pub is_own: bool,
    /// It is in our words, and has yet to be put into the page's language.
    pub(super) is_english: bool,
}

impl Name {
    pub fn new(text: impl Into<String>, evidence: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            evidence: evidence.into(),
            quote: None,
            is_by_target: false,
            is_own: false,
            is_english: false,
        }
    }

    pub fn english(text: impl Into<String>, evidence: impl Into<String>) -> Self {
        let name = Self::new(text, evidence);
        Self { is_english: MARKUP.brands.iter().all(|own| own.name != name.text), ..name }
    }

    pub fn said_by_itself(self) -> Self {
        Self { is_own: true, ..self }
    }

    /// `None` where that language has no such name.
    pub fn in_language(self, names: Option<&Names>) -> Option<Self> {
        let text = if self.is_english { names?.translated(&self.text)? } else { &self.text };
        Some(Self { text: text.into(), is_english: false, ..self })
    }

    pub fn by_target(self) -> Self {
        Self { is_by_target: true, ..self }
    }

    /// It tells one of several from the others, and not what each shows.
    pub fn in_series(hints: &NameHints, phrase: &str) -> Option<Self> {
        let (heading, number, count) = hints.series.as_ref()?;
        let name = Self::quoting(heading, "the heading of its set, and its place in that")?;
        let place =
            phrase.replacen("{}", &number.to_string(), 1).replacen("{}", &count.to_string(), 1);
        let text = format!("{heading}, {place}");
        Some(Self { quote: Some(text.clone()), text, ..name })
    }

    /// In the place of the `{}` of one of our phrases.
    pub fn within(self, phrase: &str, names: &Names) -> Option<Self> {
        Some(Self { text: names.translated(phrase)?.replace("{}", &self.text), ..self })
    }

    /// The page's own words, if they say anything.
    pub fn quoting(text: &str, evidence: &str) -> Option<Self> {
        let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
        let is_filler = ENGLISH.filler.iter().any(|f| f.eq_ignore_ascii_case(&letters));
        // One letter is a word in some scripts, but an "x" is a picture of a cross.
        let says_something = letters.len() >= 2 && !is_filler;
        let is_plain = !text.contains(['<', '{']) && text.chars().count() <= LONGEST_NAME;
        (says_something && is_plain)
            .then(|| Self { quote: Some(text.into()), ..Self::new(text, evidence) })
    }
}
