//! What a control's icon means.

use super::Name;
use crate::locale::{MARKUP, Names, Words};
use crate::model::text::words;
use crate::observation::NameHints;

pub fn brand_at(host: &str) -> Option<&'static str> {
    let host = host.trim_start_matches("www.");
    let brand = MARKUP.brands.iter().find(|brand| brand.domains.has(host));
    brand.map(|brand| brand.name.as_str())
}

/// Each as it is written, and as a bare name with dashes.
fn all(hints: &NameHints) -> impl Iterator<Item = (&String, String)> {
    let by_class = hints.classes.iter().filter_map(|own| Some((own, in_set(own)?.to_owned())));
    let named = hints.icons.iter().chain(&hints.icon_components).chain(&hints.written_icons);
    by_class.chain(named.map(|own| (own, bare(own))))
}

fn bare(icon: &str) -> String {
    let is_component = icon.starts_with(char::is_uppercase);
    let dashed = if is_component { words(icon).join("-") } else { icon.to_owned() };
    in_set(&dashed).unwrap_or(&dashed).to_owned()
}

/// `None` where the icons disagree, as a play button's two do.
pub fn name(hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let mut known =
        all(hints).filter_map(|(written, icon)| Some((written, meaning(&icon, names)?)));
    let (written, text) = known.next()?;
    let agrees = |icon: &String| meaning(&bare(icon), names) == Some(text);
    let has_no_other = hints.written_icons.len() < 2 || hints.written_icons.iter().all(agrees);
    (has_no_other && known.all(|(_, other)| other == text))
        .then(|| Name::english(text, format!("its icon {written}")))
}

/// For icons that mean something only where they stand: an arrow, or two that take turns.
pub fn in_place(hints: &NameHints, names: &Names) -> Option<Name> {
    if let [one, other] = &hints.written_icons[..] {
        return toggling([one, other].map(|own| words(own)), hints, names);
    }
    let is_arrow = |said: &Vec<String>| said.iter().any(|word| MARKUP.arrows.has(word));
    let said = all(hints).map(|own| words(&own.1)).find(is_arrow)?;
    let has = |word: &str| said.iter().any(|own| own == word);
    let evidence = "its arrow among page numbers";
    match (has("left"), has("right")) {
        _ if hints.is_mirrored || ["double", "up", "down"].into_iter().any(has) => None,
        (true, false) if hints.is_in_pager => Some(Name::english(&names.previous_page, evidence)),
        (false, true) if hints.is_in_pager => Some(Name::english(&names.next_page, evidence)),
        (false, true) => {
            Name::quoting(&hints.row, "its arrow and its row")?.within(&names.open_row, names)
        }
        _ => None,
    }
}

fn toggling(pair: [Vec<String>; 2], hints: &NameHints, names: &Names) -> Option<Name> {
    let is_eye = |said: &Vec<String>| meaning(&said.join("-"), Some(names)) == Some("View");
    if hints.is_by_password && pair.iter().any(is_eye) {
        return Some(Name::english(&names.reveal_password, "its icons and the field beside it"));
    }
    let shows = |word: &str| pair.iter().position(|said| said.iter().any(|own| own == word));
    let are_opposite = |sides: &Words| {
        let shown: Vec<_> = sides.iter().filter_map(shows).collect();
        shown.contains(&0) && shown.contains(&1)
    };
    let label = &hints.near.first()?.text;
    let is_sure = hints.near.iter().all(|own| own.text == *label)
        && MARKUP.opposite_icons.iter().any(are_opposite);
    let name = Name::quoting(label, "its two icons and the words beside it").filter(|_| is_sure)?;
    name.within(&names.toggle, names)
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
    // `LinkedInIcon` has been split into words.
    let joined = || find(&whole.replace('-', ""));
    find(&whole).or_else(joined).or_else(|| find(&subject)).map(|found| found.0.as_str())
}
