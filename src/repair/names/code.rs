//! Names from what a component's source says: its click handler, or the component's own name.

use super::{Name, icons, intent};
use crate::locale::{MARKUP, Names};
use crate::model::text::{capitalize, words};
use crate::source::{Dialect, TagRef};

pub fn control(tag: &TagRef, names: &Names) -> Option<Name> {
    intent::by_handler(tag).filter(|own| names.translated(&own.text).is_some()).or_else(|| {
        let (component, subject) = component(tag, &["button"])?;
        let known = names.components.get(&subject).map(String::as_str);
        let text = known.or_else(|| icons::meaning(&subject, Some(names)))?;
        Some(Name::english(text, format!("its component {component}")))
    })
}

pub fn field(tag: &TagRef) -> Option<Name> {
    by_component(tag).or_else(|| by_key_and_handler(tag))
}

/// A `name` may be any code. One that the handler spells out too, as `onStatusChange` does, is a word.
fn by_key_and_handler(tag: &TagRef) -> Option<Name> {
    let key = tag.written("name").filter(|own| own.len() > 3 && !MARKUP.is_neutral(own))?;
    let handler = intent::handler(tag, "change")?;
    (intent::said_by(&handler).into_iter().filter(|own| own != "change").eq([&*key]))
        .then(|| Name::english(capitalize(&key), format!("its name and its handler {handler}")))
}

fn by_component(tag: &TagRef) -> Option<Name> {
    let (component, subject) = component(tag, &["input", "select", "textarea"])?;
    let subject = subject.trim_end_matches("picker");
    MARKUP
        .field_components
        .has(subject)
        .then(|| Name::english(capitalize(subject), format!("its component {component}")))
}

/// The file's name and its subject, where the tag is the first of its kind there and so the main one.
fn component<'a>(tag: &'a TagRef, kinds: &[&str]) -> Option<(&'a str, String)> {
    let document = &tag.document;
    let is_first =
        document.tags[..tag.index].iter().all(|earlier| !kinds.contains(&earlier.name.as_str()));
    let name = document.name().rsplit('/').next()?.split('.').next()?;
    let subject: Vec<_> =
        words(name).into_iter().filter(|word| !MARKUP.component_parts.has(word)).collect();
    (is_first && document.dialect != Dialect::Html).then(|| (name, subject.join("-")))
}
