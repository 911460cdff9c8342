//! The words that rules, fixers and tasks go by. They are data, in `locales/`, which says what each is for.

use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static ENGLISH: LazyLock<Names> =
    LazyLock::new(|| read(include_str!("../locales/en/names.yaml")));
pub static MARKUP: LazyLock<Markup> =
    LazyLock::new(|| read(include_str!("../locales/en/markup.yaml")));
pub static REQUESTS: LazyLock<Requests> =
    LazyLock::new(|| read(include_str!("../locales/en/requests.yaml")));
/// By language tag.
pub static LANGUAGES: LazyLock<BTreeMap<String, Profile>> =
    LazyLock::new(|| read(include_str!("../locales/languages.yaml")));
/// For the probes.
pub static PHRASES: LazyLock<serde_json::Value> =
    LazyLock::new(|| read(include_str!("../locales/en/phrases.yaml")));

fn read<T: serde::de::DeserializeOwned>(yaml: &str) -> T {
    serde_yaml::from_str(yaml).expect("the locale is valid")
}

/// `None` for a language in which only the page's own words and brands' names can be written.
pub fn names_in(language: &str) -> Option<&'static Names> {
    language.split(['-', '_']).next()?.eq_ignore_ascii_case("en").then(|| &*ENGLISH)
}

#[derive(Deserialize)]
pub struct Words(String);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|own| own == word)
    }
}

#[derive(Deserialize)]
pub struct Profile {
    pub letters: Option<String>,
    pub words: Words,
    #[serde(default)]
    pub is_unspaced: bool,
}

#[derive(Deserialize)]
pub struct Names {
    pub filler: Words,
    pub filler_prose: Vec<String>,
    pub home: String,
    pub email: String,
    pub call: String,
    pub share: String,
    pub video: String,
    pub avatar: String,
    pub picture_in_series: String,
    pub meter_in_series: String,
    pub behaviours: Vec<Behaviour>,
    pub disclosures: BTreeMap<String, String>,
    pub components: BTreeMap<String, String>,
    pub field_types: BTreeMap<String, String>,
    pub icons: BTreeMap<String, Words>,
    pub deeds: BTreeMap<String, Words>,
    pub prompting: Words,
    pub not_in_names: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    pub name: String,
    pub dismisses: Option<bool>,
    pub slides: Option<String>,
    pub toggles: Option<Words>,
    pub words: Option<Vec<Words>>,
    pub from: Option<String>,
}

#[derive(Deserialize)]
pub struct Markup {
    pub icon_sets: Words,
    pub icon_styles: Words,
    pub field_words: Words,
    pub field_components: Words,
    pub verbs: Words,
    pub handler_words: Words,
    pub component_parts: Words,
    pub page_parts: Words,
    pub neutral: Words,
    pub either_way: Words,
    pub avatars: Words,
    pub logos: Words,
    pub site_logos: Words,
    pub small_images: Words,
    pub sharing: Words,
    pub signing_out: Words,
    pub brands: Vec<Brand>,
}

impl Markup {
    /// Whether a word of a class or a handler says nothing of what is done, or to what.
    pub fn is_neutral(&self, word: &str) -> bool {
        word.len() <= 2
            || [&self.component_parts, &self.page_parts, &self.neutral]
                .iter()
                .any(|own| own.has(word))
    }
}

#[derive(Deserialize)]
pub struct Brand {
    pub name: String,
    pub icons: Words,
    pub domains: Words,
}

#[derive(Deserialize)]
pub struct Requests {
    pub clauses: Pattern,
    pub against: Pattern,
    pub dark: Pattern,
    pub taking: Pattern,
    pub foreign: Pattern,
    pub inspiration: String,
    pub removing: Words,
    pub axes: BTreeMap<String, Words>,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Pattern(pub Regex);

impl TryFrom<Vec<String>> for Pattern {
    type Error = regex::Error;

    fn try_from(lines: Vec<String>) -> Result<Self, Self::Error> {
        Regex::new(&lines.concat()).map(Self)
    }
}
