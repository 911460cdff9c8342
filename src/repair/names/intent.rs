//! What a control's code says that it does, which no name from weaker evidence may contradict.

use super::{Name, icons};
use crate::locale::{MARKUP, Names};
use crate::model::text::{capitalize, words};
use crate::observation::NameHints;
use crate::source::TagRef;

/// The function that an event calls, where that is all that it does: `deleteAccount(7)`, or `{toggleTheme}`.
pub fn handler(tag: &TagRef, event: &str) -> Option<String> {
    let value = tag.handler(event)?.value.as_ref()?;
    let written = tag.document.text(value);
    let call =
        written.rsplit("=>").next()?.trim_matches(['{', '}', ' ']).trim_start_matches("return ");
    let name = call.split('(').next()?.rsplit('.').next()?;
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    is_plain.then(|| name.to_owned())
}

pub fn said_by(handler: &str) -> Vec<String> {
    let said = words(handler);
    // It sets a state, whose name does not say to what.
    let is_setter = said.first().is_some_and(|verb| verb == "set");
    said.into_iter().filter(|word| !is_setter && !MARKUP.handler_words.has(word)).collect()
}

/// `toggleTheme` or `handleDeleteComment`; not `handleClick`, nor an expression.
pub fn by_handler(tag: &TagRef) -> Option<Name> {
    let handler = handler(tag, "click")?;
    let said = said_by(&handler);
    let says_what = matches!(&said[..], [verb, thing] if MARKUP.verbs.has(verb) && !MARKUP.component_parts.has(thing) && !MARKUP.verbs.has(thing));
    says_what.then(|| Name::english(capitalize(&said.join(" ")), format!("its handler {handler}")))
}

/// The deeds that some words name, such as "Delete" for `remove`.
fn deeds<'a>(said: &[String], names: &'a Names) -> Vec<&'a String> {
    let pairs: Vec<_> = said.windows(2).map(<[_]>::concat).collect();
    let is_named =
        |synonyms: &crate::locale::Words| said.iter().chain(&pairs).any(|word| synonyms.has(word));
    names.deeds.iter().filter(|(_, synonyms)| is_named(synonyms)).map(|own| own.0).collect()
}

/// The evidence that says something else than a name that is not the page's own words. `writes` if a click was seen to.
pub fn objection(name: &Name, (tag, hints): (&TagRef, &NameHints), writes: bool) -> Option<String> {
    let (names, own) = (&*crate::locale::ENGLISH, words(&name.text));
    let claimed = deeds(&own, names);
    let contradicts =
        |said: &[String]| deeds(said, names).iter().any(|deed| !claimed.contains(deed));
    let by_handler = handler(tag, "click").filter(|handler| {
        let mut said = said_by(handler);
        let means_it = |word: &String| {
            own.contains(word) || icons::meaning(word, Some(names)) == Some(&name.text)
        };
        let agrees =
            said.iter().any(means_it) || (!claimed.is_empty() && deeds(&said, names) == claimed);
        let is_contrary = contradicts(&said);
        said.retain(|word| !MARKUP.is_neutral(word));
        is_contrary || (!agrees && !said.is_empty())
    });
    let mut marks = hints
        .own_words
        .iter()
        .flat_map(|own| own.split(' '))
        .filter(|own| icons::in_set(own).is_none());
    // "Close" on `close-account` would hide what is closed.
    let is_narrower = |said: &[String]| matches!(said, [verb, thing] if own == [verb.clone()] && claimed.is_empty() && MARKUP.verbs.has(verb) && !MARKUP.is_neutral(thing));
    let by_mark = marks.find(|own| contradicts(&words(own)) || is_narrower(&words(own)));
    let by_icon = icons::name(hints, Some(names)).filter(|icon| contradicts(&words(&icon.text)));
    let path = hints.href.split(['?', '#']).next().unwrap_or_default();
    let by_target = (!name.is_by_target && !path.contains("//") && contradicts(&words(path)))
        .then(|| "its target".to_owned());
    (by_handler.map(|own| format!("its handler {own}")))
        .or(by_mark.map(|own| format!("its id or class {own}")))
        .or(by_icon.map(|own| own.evidence))
        .or(by_target)
        .or((writes && claimed.is_empty())
            .then(|| "a click, which sends or stores something,".into()))
}
