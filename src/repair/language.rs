//! Declares the page's language, where the page shows which it is.

use super::proposal::{set_attribute, written_tag};
use super::{Fix, Situation};
use crate::assessment::{Assessment, Fault};
use crate::observation::Language;
use std::collections::HashSet;

const FEWEST_WORDS: usize = 8;
const SHARED_WORDS: f32 = 0.6;
const MOST_VIEWS_COMPARED: usize = 20;

pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let tag = written_tag(faults[0])?;
    let (code, evidence) = infer(&faults[0].observation.page.language, situation.assessment)
        .ok_or(
            "The page has too little text to tell its language. Set `lang` on its <html> tag.",
        )?;
    Ok(Fix::new(
        vec![set_attribute(tag, "lang", &code)?],
        "Declare the language of pages",
        format!("Set lang=\"{code}\", from {evidence}"),
    ))
}

/// The language tag, and what shows it.
pub fn infer(language: &Language, site: &Assessment) -> Option<(String, &'static str)> {
    if let Some(code) = tidy_tag(&language.declared) {
        return Some((code, "the value that was there"));
    }
    if let Some(code) = tidy_tag(&language.hinted) {
        return Some((code, "the page's metadata"));
    }
    by_text(language, site).or_else(|| by_shared_words(language, site))
}

fn by_text(language: &Language, site: &Assessment) -> Option<(String, &'static str)> {
    let guess = whatlang::detect(&language.sample)?;
    let code = match guess.lang() {
        // Nearly always placeholder text.
        whatlang::Lang::Lat => return None,
        whatlang::Lang::Cmn => "zh",
        whatlang::Lang::Pes => "fa",
        other => isolang::Language::from_639_3(other.code())?.to_639_1()?,
    };
    if guess.is_reliable() {
        return Some((code.to_owned(), "the page's text"));
    }
    let others = site.observations.iter();
    let mut others = others.filter_map(|s| tidy_tag(&s.page.language.declared));
    let agreeing = others.find(|tag| tag.split('-').next() == Some(code))?;
    Some((agreeing, "the page's text and the site's other pages"))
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
