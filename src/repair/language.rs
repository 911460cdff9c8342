//! Declares the page's language, where the page shows which it is.

use super::proposal::{set_attribute, written_tag};
use super::{Fix, Situation};
use crate::assessment::{Assessment, Fault};
use crate::locale::LANGUAGES;
use crate::observation::Language;
use std::collections::HashSet;

const AS_DECLARED: &str = "the value that was there";
const FEWEST_COMMON_WORDS: usize = 3;
/// Names and quotations bring a few letters of other languages.
const FOREIGN_LETTERS: f32 = 0.005;
const FEWEST_WORDS: usize = 8;
const SHARED_WORDS: f32 = 0.6;
const MOST_VIEWS_COMPARED: usize = 20;
/// In bytes.
const README_SAMPLE: usize = 8000;

pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let tag = written_tag(faults[0])?;
    let (code, evidence) = infer(&faults[0].observation.page.language, situation).ok_or(
        "The page's text does not tell its language for certain. Set `lang` on its <html> tag.",
    )?;
    let scripts = situation.assessment.scripts_of(&faults[0].observation);
    if evidence != AS_DECLARED && scripts.iter().any(|own| own.asks_for_language()) {
        return Err("A script asks for the visitor's language, and may show the page in it. Have it set `lang` too.".into());
    }
    if scripts.iter().any(|own| own.reads_language()) {
        return Err(format!(
            "A script uses the page's `lang`, and may act differently with it. Set lang=\"{code}\", and check that script."
        ));
    }
    let description = format!("Set lang=\"{code}\", from {evidence}");
    let fix = Fix::new(
        vec![set_attribute(tag, "lang", &code)?],
        "Declare the language of pages",
        description,
    );
    Ok(Fix { needs_review: evidence != AS_DECLARED, ..fix })
}

/// The language tag, and what shows it.
pub fn infer(language: &Language, situation: &Situation) -> Option<(String, &'static str)> {
    let site = situation.assessment;
    let stated = tidy_tag(&language.declared).map(|code| (code, AS_DECLARED));
    match stated.or_else(|| Some((tidy_tag(&language.hinted)?, "the page's metadata"))) {
        Some((code, evidence)) => (!is_contradicted(&code, language)
            && keeps_to_letters(&code, &language.sample))
        .then_some((code, evidence)),
        None => by_text(language, site)
            .or_else(|| by_shared_words(language, site))
            .or_else(|| by_readme(language, situation)),
    }
}

/// Whether the page's text is plainly in another language than this.
pub fn is_contradicted(tag: &str, language: &Language) -> bool {
    detected(&language.sample).is_some_and(|(code, is_reliable)| {
        is_reliable
            && code != primary(tag)
            && !has_common_words(&primary(tag), &language.sample)
            && has_common_words(code, &language.sample)
    })
}

fn primary(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}

/// The nearest of the languages that the detector knows, and whether it is sure.
fn detected(sample: &str) -> Option<(&'static str, bool)> {
    let guess = whatlang::detect(sample)?;
    let code = match guess.lang() {
        whatlang::Lang::Cmn => "zh",
        whatlang::Lang::Pes => "fa",
        other => isolang::Language::from_639_3(other.code())?.to_639_1()?,
    };
    Some((code, guess.is_reliable()))
}

fn has_common_words(code: &str, sample: &str) -> bool {
    let sample = sample.to_lowercase();
    let written: HashSet<_> =
        sample.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation()).collect();
    LANGUAGES.get(code).is_some_and(|profile| {
        let is_there = |word: &&str| {
            if profile.is_unspaced { sample.contains(word) } else { written.contains(word) }
        };
        profile.words.iter().filter(is_there).count() >= FEWEST_COMMON_WORDS
    })
}

fn keeps_to_letters(tag: &str, sample: &str) -> bool {
    let Some(own) = LANGUAGES.get(&primary(tag)).and_then(|profile| profile.letters.as_ref())
    else {
        return true;
    };
    let letters: Vec<_> =
        sample.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let foreign =
        letters.iter().filter(|c| c.is_alphabetic() && !c.is_ascii() && !own.contains(**c));
    foreign.count() as f32 <= FOREIGN_LETTERS * letters.len() as f32
}

fn by_text(language: &Language, site: &Assessment) -> Option<(String, &'static str)> {
    let sample = &language.sample;
    let (code, is_reliable) =
        detected(sample).filter(|(code, _)| keeps_to_letters(code, sample))?;
    if is_reliable && has_common_words(code, sample) {
        return Some((code.to_owned(), "the page's text"));
    }
    // On a site in several languages, another page's says nothing of this one.
    let mut others = declared_on(site);
    let agreeing =
        others.next().filter(|tag| primary(tag) == code && LANGUAGES.contains_key(code))?;
    let is_unopposed = others.all(|tag| primary(&tag) == code);
    (is_unopposed && (!is_reliable || has_common_words(code, sample)))
        .then_some((agreeing, "the page's text and the site's other pages"))
}

/// Menus and tables are no prose to tell a language by, but a translation would not share their words.
fn by_shared_words(language: &Language, site: &Assessment) -> Option<(String, &'static str)> {
    let own = words_in(&language.sample);
    let declaring = site.observations.iter().filter(|_| own.len() >= FEWEST_WORDS);
    let declaring = declaring.filter_map(|s| Some((tidy_tag(&s.page.language.declared)?, s)));
    let mut alike = declaring.take(MOST_VIEWS_COMPARED).filter_map(|(code, other)| {
        let shared = own.intersection(&words_in(&other.page.words)).count();
        (shared as f32 >= SHARED_WORDS * own.len() as f32).then_some(code)
    });
    let code = alike.next()?;
    alike.all(|other| other == code).then_some((code, "the words that it shares with other pages"))
}

/// Labels alone give the detector only a guess, which seldom hits the project's own language by chance.
fn by_readme(language: &Language, situation: &Situation) -> Option<(String, &'static str)> {
    let (sample, tree) = (&language.sample, situation.tree);
    let (code, _) = detected(sample).filter(|(code, _)| {
        words_in(sample).len() >= FEWEST_WORDS
            && keeps_to_letters(code, sample)
            && declared_on(situation.assessment).all(|tag| primary(&tag) == *code)
    })?;
    let readme = tree.read(tree.files().find(|own| own.eq_ignore_ascii_case("readme.md"))?)?;
    let readme = String::from_utf8_lossy(&readme[..readme.len().min(README_SAMPLE)]);
    (detected(&readme)?.0 == code && has_common_words(code, &readme))
        .then(|| (code.to_owned(), "the page's words and the project's README"))
}

fn declared_on(site: &Assessment) -> impl Iterator<Item = String> {
    site.observations.iter().filter_map(|s| tidy_tag(&s.page.language.declared))
}

fn words_in(text: &str) -> HashSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.chars().count() > 2).map(str::to_lowercase).collect()
}

/// `en_US` as `en-US`; `None` where it does not begin with a language.
fn tidy_tag(tag: &str) -> Option<String> {
    let tag = tag.replace('_', "-");
    let is_plain = tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let primary = tag.split('-').next()?.to_ascii_lowercase();
    (is_plain && isolang::Language::from_639_1(&primary).is_some()).then_some(tag)
}
