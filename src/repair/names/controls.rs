//! What a link or button does, from the strongest evidence to the weakest.

use super::{Name, icons};
use crate::locale::{MARKUP, Names, Words};
use crate::model::text::{capitalize, words};
use crate::observation::NameHints;
use url::Url;

pub fn name(hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let english = names.filter(|own| own.is_english());
    Name::quoting(&hints.hidden_text, "its own hidden text")
        .or_else(|| Name::quoting(&hints.tooltip, "its tooltip"))
        .map(Name::said_by_itself)
        .or_else(|| behaviour(hints, names?))
        .or_else(|| destination(&hints.href, names))
        .or_else(|| english.and(panel(hints)))
        .or_else(|| icons::in_place(hints, names?).filter(|_| !hints.has_picture))
        // An image says more than any icon beside it, and we cannot read it.
        .or_else(|| icons::name(hints, names).filter(|_| !hints.has_picture && !hints.is_mirrored))
        .or_else(|| by_mark(hints, names?))
        .or_else(|| Name::quoting(&hints.twin, "the link beside it to the same place"))
        .or_else(|| english.and(file_name(hints)))
        .or_else(|| Some(Name::english(names?.disclosures.get(&hints.toggles)?, "data-toggle")))
}

/// `search-button`; not `btn-warning`, which is how styles are named.
fn by_mark(hints: &NameHints, names: &Names) -> Option<Name> {
    hints.own_words.iter().flat_map(|own| own.split(' ')).find_map(|mark| {
        let said = words(mark);
        let [word, kind] = &said[..] else { return None };
        ["button", "btn"].contains(&kind.as_str()).then_some(())?;
        let meaning =
            icons::meaning(word, Some(names)).filter(|own| own.eq_ignore_ascii_case(word))?;
        Some(Name::english(meaning, format!("its id or class {mark}")))
    })
}

/// `#timeline` names a tab or a section; `#tab-2` and `#collapseOne` name nothing.
fn panel(hints: &NameHints) -> Option<Name> {
    let id = hints
        .href
        .strip_prefix('#')
        .filter(|_| hints.has_anchor && ["", "tab", "pill"].contains(&hints.toggles.as_str()))?;
    plain_words(id, "its target").map(Name::by_target)
}

fn file_name(hints: &NameHints) -> Option<Name> {
    let file = hints.href.strip_suffix(".html").filter(|path| !path.contains(':'))?;
    plain_words(file.rsplit('/').next()?, "the name of its target")
}

fn plain_words(slug: &str, evidence: &str) -> Option<Name> {
    let is_plain = |word: &str| {
        word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && !MARKUP.page_parts.has(word)
    };
    Name::quoting(&capitalize(&slug.replace('-', " ")), evidence)
        .filter(|_| slug.split('-').all(is_plain))
}

pub fn leads_home(href: &str) -> bool {
    !href.is_empty() && ["", "index.html"].contains(&href.trim_start_matches(['.', '/']))
}

fn behaviour(hints: &NameHints, names: &Names) -> Option<Name> {
    // A toggler that is drawn with bare lines has its name on those.
    let lines = hints.classes.iter().filter(|class| class.contains("toggler"));
    let own = hints.own_words.iter().chain(lines).flat_map(|own| own.split(' '));
    let groups: Vec<_> = own.map(words).collect();
    let has =
        |group: &[String], word| group.iter().any(|own| own.replace("toggler", "toggle") == word);
    let says = |wanted: &Words| {
        let says_no_more =
            |group: &[String]| group.iter().all(|word| wanted.has(word) || MARKUP.is_neutral(word));
        groups.iter().any(|group| {
            wanted.iter().all(|word| has(group, word.to_owned())) && says_no_more(group)
        })
    };
    let toggles = |wanted: &str| {
        wanted
            .strip_suffix('*')
            .map_or(wanted == hints.toggles, |start| hints.toggles.starts_with(start))
    };
    let found = names.behaviours.iter().find(|own| {
        (own.dismisses.is_none() || !hints.dismisses.is_empty())
            && own.slides.iter().all(|wanted| *wanted == hints.slides)
            && own.toggles.iter().all(|wanted| wanted.iter().any(toggles))
            && own.words.iter().all(|wanted| wanted.iter().any(says))
    })?;
    Some(Name::english(&found.name, found.from.as_deref().unwrap_or("its id or class")))
}

pub fn destination(href: &str, names: Option<&Names>) -> Option<Name> {
    let named = |phrase: Option<&String>, subject: &str| {
        let phrase = names.zip(phrase).and_then(|(names, phrase)| names.translated(phrase));
        let text = phrase.map_or(subject.into(), |phrase| phrase.replace("{}", subject));
        Some(Name::new(text, "its target").by_target())
    };
    if leads_home(href) {
        return named(Some(&names?.home), "");
    }
    let url = Url::parse(href).ok()?;
    let address = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy();
    match url.scheme() {
        "mailto" if url.path().contains('@') => named(names.map(|own| &own.email), &address),
        "tel" if !address.is_empty() => named(names.map(|own| &own.call), &address),
        _ => {
            let shares = MARKUP.sharing.iter().any(|word| url.path().contains(word));
            named(names.filter(|_| shares).map(|own| &own.share), icons::brand_at(url.host_str()?)?)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(english: bool, change: impl FnOnce(&mut NameHints)) -> Option<String> {
        let mut hints = NameHints::default();
        change(&mut hints);
        name(&hints, english.then(|| &*crate::locale::ENGLISH)).map(|name| name.text)
    }

    #[test]
    fn english_is_not_written_into_other_languages_but_brands_are() {
        let icon = |class: &'static str| move |c: &mut NameHints| c.classes = vec![class.into()];
        assert_eq!(named(true, icon("fa-trash-alt")).unwrap(), "Delete");
        assert_eq!(named(false, icon("fa-trash-alt")), None);
        assert_eq!(named(false, icon("bi-github")).unwrap(), "GitHub");
    }

    #[test]
    fn weak_or_conflicting_evidence_gives_no_name() {
        assert_eq!(named(true, |c| c.classes = vec!["fa-cube".into()]), None);
        assert_eq!(named(true, |c| c.tooltip = "Button 2".into()), None);
        assert_eq!(named(true, |c| c.href = "https://notgithub.com".into()), None);
        let both = vec!["fa-play".into(), "fa-pause".into()];
        assert_eq!(named(true, |c| c.classes = both), None);
    }

    #[test]
    fn a_word_in_a_buttons_id_names_it_unless_it_tells_its_style() {
        assert_eq!(named(true, |c| c.own_words = vec!["search-button".into()]).unwrap(), "Search");
        assert_eq!(
            named(true, |c| c.own_words =
                vec!["btn-link btn-info btn-warning btn-light btn-block".into()]),
            None
        );
    }

    #[test]
    fn behaviour_outranks_the_icon() {
        let toggle = |c: &mut NameHints| {
            c.own_words = vec!["sidebarToggleTop".into()];
            c.classes = vec!["fa-bars".into()];
        };
        assert_eq!(named(true, toggle).unwrap(), "Toggle sidebar");
        let lines = |c: &mut NameHints| c.classes = vec!["sidenav-toggler-line".into()];
        assert_eq!(named(true, lines).unwrap(), "Toggle sidebar");
    }
}
