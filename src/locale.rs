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
/// For the probes, by language.
pub static PHRASES: LazyLock<BTreeMap<&str, serde_json::Value>> = LazyLock::new(|| {
    let others = OTHERS.iter().map(|(language, phrases, _)| (*language, read(phrases)));
    others.chain([("en", read(include_str!("../locales/en/phrases.yaml")))]).collect()
});
static TRANSLATED: LazyLock<BTreeMap<&str, Names>> = LazyLock::new(|| {
    let names = |yaml| Names { translations: Some(read(yaml)), ..ENGLISH.clone() };
    OTHERS.iter().map(|(language, _, yaml)| (*language, names(yaml))).collect()
});

macro_rules! locales {
    ($($language:literal),*) => {
        [$((
            $language,
            include_str!(concat!("../locales/", $language, "/phrases.yaml")),
            include_str!(concat!("../locales/", $language, "/names.yaml")),
        )),*]
    };
}

/// Each language besides English, with its phrases and its names.
const OTHERS: [(&str, &str, &str); 8] = locales!["de", "es", "fr", "it", "ja", "nl", "pt", "zh"];

fn read<T: serde::de::DeserializeOwned>(yaml: &str) -> T {
    serde_yaml::from_str(yaml).expect("the locale is valid")
}

/// `None` for a language in which only the page's own words and brands' names can be written.
pub fn names_in(language: &str) -> Option<&'static Names> {
    let language = language.to_ascii_lowercase();
    let tags: Vec<_> = language.split(['-', '_']).collect();
    match tags[..] {
        ["en", ..] => Some(&ENGLISH),
        // Our names are in simplified characters.
        ["zh", "hant" | "tw" | "hk" | "mo", ..] => None,
        _ => TRANSLATED.get(tags[0]),
    }
}

#[derive(Clone, Deserialize)]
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

#[derive(Clone, Deserialize)]
pub struct Names {
    /// From each English name and phrase below; `None` in English itself.
    #[serde(skip)]
    translations: Option<BTreeMap<String, String>>,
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
    pub select_row: String,
    pub select_all: String,
    pub open_row: String,
    pub toggle: String,
    pub previous_page: String,
    pub next_page: String,
    pub reveal_password: String,
    pub code_character: String,
    pub behaviours: Vec<Behaviour>,
    pub disclosures: BTreeMap<String, String>,
    pub components: BTreeMap<String, String>,
    pub field_types: BTreeMap<String, String>,
    pub icons: BTreeMap<String, Words>,
    pub deeds: BTreeMap<String, Words>,
    pub prompting: Words,
    pub not_in_names: Words,
}

impl Names {
    /// Only then may the words of ids, handlers and file names be written as names.
    pub fn is_english(&self) -> bool {
        self.translations.is_none()
    }

    /// An English name or phrase in this language, if we have it.
    pub fn translated<'a>(&'a self, english: &'a str) -> Option<&'a str> {
        self.translations.as_ref().map_or(Some(english), |own| own.get(english).map(String::as_str))
    }
}

#[derive(Clone, Deserialize)]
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
    pub arrows: Words,
    pub opposite_icons: Vec<Words>,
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
    pub picture_fields: Words,
    pub naming_fields: Words,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_name() {
        let en = &*ENGLISH;
        let phrases = [&en.home, &en.email, &en.call, &en.share, &en.video, &en.avatar];
        let all = (phrases.into_iter().chain([&en.picture_in_series, &en.meter_in_series]))
            .chain([&en.select_row, &en.select_all, &en.open_row, &en.toggle])
            .chain([&en.previous_page, &en.next_page, &en.reveal_password, &en.code_character])
            .chain(en.behaviours.iter().map(|own| &own.name))
            .chain(
                [&en.disclosures, &en.components, &en.field_types]
                    .into_iter()
                    .flat_map(BTreeMap::values),
            )
            .chain(en.icons.keys());
        for english in all {
            for (language, names) in &*TRANSLATED {
                let gaps = names.translated(english).map(|own| own.matches("{}").count());
                assert_eq!(gaps, Some(english.matches("{}").count()), "{english} in {language}");
            }
        }
        assert_eq!(names_in("de-AT").unwrap().translated("Close"), Some("Schließen"));
        assert!(names_in("zh-TW").is_none() && names_in("pl").is_none());
    }

    #[test]
    fn every_language_has_the_same_patterns() {
        let names =
            |language| Vec::from_iter(PHRASES[language]["patterns"].as_object().unwrap().keys());
        for (language, ..) in OTHERS {
            assert_eq!(names(language), names("de"), "{language}");
            assert!(names(language).iter().all(|own| names("en").contains(own)), "{language}");
        }
    }
}
