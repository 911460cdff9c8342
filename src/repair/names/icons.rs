//! What a control's icon means.

use super::Name;
use crate::locale::{MARKUP, Names};
use crate::model::text::words;
use crate::observation::NameHints;

pub fn brand_at(host: &str) -> Option<&'static str> {
    let host = host.trim_start_matches("www.");
    let brand = MARKUP.brands.iter().find(|brand| brand.domains.has(host));
    brand.map(|brand| brand.name.as_str())
}

/// `None` where the icons disagree, as a play button's two do.
pub fn name(hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let by_class = hints.classes.iter().filter_map(|c| Some((c, in_set(c)?)));
    let written = hints.icons.iter().chain(&hints.icon_components);
    let as_class = |icon: &String| match icon.starts_with(char::is_uppercase) {
        true => words(icon).join("-"),
        false => icon.clone(),
    };
    let plain: Vec<_> = written.clone().map(as_class).collect();
    let by_name =
        written.zip(&plain).map(|(written, icon)| (written, in_set(icon).unwrap_or(icon)));
    let mut known = by_class
        .chain(by_name)
        .filter_map(|(written, icon)| Some((written, meaning(icon, names)?)));
    let (written, text) = known.next()?;
    known
        .all(|(_, other)| other == text)
        .then(|| Name::english(text, format!("its icon {written}")))
}

pub fn in_set(class: &str) -> Option<&str> {
    let mut sets = MARKUP.icon_sets.iter();
    sets.find_map(|set| class.strip_prefix(set)?.strip_prefix('-'))
        .or_else(|| class.strip_suffix("-icon"))
}

pub fn meaning<'a>(icon: &str, names: Option<&'a Names>) -> Option<&'a str> {
    let whole = icon.to_ascii_lowercase().replace('_', "-");
    let is_style =
        |word: &&str| MARKUP.icon_styles.has(word) || word.bytes().all(|b| b.is_ascii_digit());
    let subject: Vec<_> = whole.split('-').filter(|word| !is_style(word)).collect();
    let subject = subject.join("-");
    let brands = MARKUP.brands.iter().map(|brand| (&brand.name, &brand.icons));
    let known = brands.chain(names.into_iter().flat_map(|names| &names.icons));
    let find = |icon: &str| known.clone().find(|(_, icons)| icons.has(icon));
    find(&whole).or_else(|| find(&subject)).map(|found| found.0.as_str())
}
