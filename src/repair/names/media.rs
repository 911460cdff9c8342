//! What an image or a frame is, where the page itself says so.

use super::{Name, icons};
use crate::locale::{MARKUP, Names, Words};
use crate::model::text::words;
use crate::observation::NameHints;
use crate::source::{Field, TagRef};

/// In CSS pixels.
const LARGEST_ICON: f32 = 64.0;
const LARGEST_AVATAR: f32 = 200.0;

pub fn image(tag: &TagRef, hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let said: Vec<_> =
        hints.own_words.iter().chain([&hints.source]).flat_map(|text| words(text)).collect();
    let is = |kinds: &Words| said.iter().any(|word| kinds.has(word));
    let caption = hints.label.as_ref().map_or("", |label| &label.text);
    let is_avatar = is(&MARKUP.avatars) && hints.size <= LARGEST_AVATAR;
    let is_person = is_avatar && !is(&MARKUP.logos);
    let person = || {
        [&hints.control_text, &hints.beside]
            .into_iter()
            .find(|text| is_person && is_personal_name(text))
    };
    let is_logo = is(&MARKUP.site_logos) && super::controls::leads_home(&hints.href);
    // The control's own words say what its icon would.
    let is_icon = hints.size <= LARGEST_ICON && (is(&MARKUP.small_images) || is_avatar);
    let beside_words = Name::quoting(&hints.control_text, "").filter(|_| is_icon);
    Name::quoting(caption, "its caption")
        .or_else(|| Name::quoting(&hints.tooltip, "its tooltip"))
        .or_else(|| {
            beside_words.map(|words| {
                Name::new("", format!("\"{}\" beside it, which names the same control", words.text))
            })
        })
        .or_else(|| of_record(tag, hints))
        .or_else(|| Name::quoting(person()?, "the name beside it"))
        .or_else(|| Name::quoting(&hints.site_name, "the site's name").filter(|_| is_logo))
        .or_else(|| {
            super::controls::destination(&hints.href, names).filter(|_| {
                hints.control_text.is_empty() && (is_logo || hints.size <= LARGEST_ICON)
            })
        })
        .or_else(|| {
            Name::quoting(&hints.card, "the heading of its card")
                .filter(|_| hints.size > LARGEST_ICON)
        })
        .or_else(|| {
            Some(Name::english(&names?.avatar, "its class or file name"))
                .filter(|_| is_person && hints.href.is_empty() && hints.beside.is_empty())
        })
        .or_else(|| {
            Name::in_series(hints, names?.translated(&names?.picture_in_series)?)
                .filter(|_| hints.href.is_empty())
        })
}

/// For the picture of a record whose words stand beside it, as `item.image` beside `item.name`.
fn of_record(tag: &TagRef, hints: &NameHints) -> Option<Name> {
    let is_among = |field: &Field, keys: &Words| words(field.key()).iter().all(|own| keys.has(own));
    let picture = tag.field_of("src").filter(|own| is_among(own, &MARKUP.picture_fields))?;
    let mut beside = hints.near.iter().filter_map(|near| {
        let field = near.tags.iter().find_map(|own| tag.field_shown_by(own))?;
        field.is_of_one_record_with(&picture).then_some((field, &near.text))
    });
    let is_all_of_a_link = !hints.href.is_empty() && hints.control_text.is_empty();
    if hints.size <= LARGEST_ICON && !is_all_of_a_link {
        let field = beside.next()?.0;
        return Some(Name::new("", format!("{field} beside it, which says what {picture} shows")));
    }
    let (_, text) = beside.find(|own| is_among(&own.0, &MARKUP.naming_fields))?;
    Name::quoting(text, &format!("the record that {picture} belongs to"))
}

fn is_personal_name(text: &str) -> bool {
    let is_capitalized = |word: &str| {
        word.starts_with(char::is_uppercase)
            && !crate::locale::ENGLISH.not_in_names.has(&word.to_lowercase())
            && word.chars().all(|c| c.is_alphabetic() || ".'-".contains(c))
    };
    (2..=3).contains(&text.split(' ').count()) && text.split(' ').all(is_capitalized)
}

pub fn frame(hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let by_address = || {
        let url = url::Url::parse("https://site.invalid").ok()?.join(&hints.source).ok()?;
        let host = url.host_str()?.trim_start_matches("player.").replace("-nocookie", "");
        let name = match icons::brand_at(&host) {
            Some(brand @ ("YouTube" | "Vimeo")) => names
                .and_then(|own| own.translated(&own.video))
                .unwrap_or("{}")
                .replace("{}", brand),
            Some(brand) => brand.to_owned(),
            None if host.contains("google.")
                && format!("{host}{}", url.path()).contains("maps") =>
            {
                "Google Maps".into()
            }
            None if host.ends_with("openstreetmap.org") => "OpenStreetMap".into(),
            None => return None,
        };
        Some(Name::new(name, "its address"))
    };
    Name::quoting(&hints.inner_title, "the title of its page")
        .or_else(|| Name::quoting(&hints.label.as_ref()?.text, "the heading above it"))
        .or_else(by_address)
}
