//! What an image, a frame or a page is, where the page itself says so.

use super::{Name, icons, words};
use crate::model::Edit;
use crate::rules::Fix;
use crate::snapshot::Clues;
use crate::source::TagRef;

pub const ASK_THE_AUTHOR: &str = "Only someone who knows what the image is for can describe it. Write its \
    alternative text, or leave that empty if it is only decoration.";
/// In CSS pixels.
const LARGEST_ICON: f32 = 64.0;
const LARGEST_AVATAR: f32 = 200.0;

pub fn image(clues: &Clues, english: bool) -> Option<Name> {
    let said: Vec<_> =
        clues.own_words.iter().chain([&clues.source]).flat_map(|text| words(text)).collect();
    let is = |kinds: &[&str]| said.iter().any(|word| kinds.contains(&word.as_str()));
    let caption = clues.label.as_ref().map_or("", |label| &label.text);
    let is_avatar = is(&["avatar", "avatars", "profile", "user", "author", "face", "faces"])
        && clues.size <= LARGEST_AVATAR;
    let is_person = is_avatar && !is(&["logo", "logos"]);
    let person = || {
        [&clues.control_text, &clues.beside]
            .into_iter()
            .find(|text| is_person && is_personal_name(text))
    };
    let is_logo = is(&["logo", "brand"]) && super::controls::leads_home(&clues.href);
    // The control's own words say what its icon would.
    let is_icon = clues.size <= LARGEST_ICON
        && (is(&["icon", "icons", "flag", "flags", "logo"]) || is_avatar);
    let beside_words = Name::quoting(&clues.control_text, "").filter(|_| is_icon);
    Name::quoting(caption, "its caption")
        .or_else(|| Name::quoting(&clues.tooltip, "its tooltip"))
        .or_else(|| {
            beside_words.map(|words| {
                Name::new("", format!("\"{}\" beside it, which names the same control", words.text))
            })
        })
        .or_else(|| Name::quoting(person()?, "the name beside it"))
        .or_else(|| Name::quoting(&clues.site_name, "the site's name").filter(|_| is_logo))
        .or_else(|| {
            super::controls::destination(&clues.href, english).filter(|_| {
                clues.control_text.is_empty() && (is_logo || clues.size <= LARGEST_ICON)
            })
        })
}

fn is_personal_name(text: &str) -> bool {
    let is_capitalized = |word: &str| {
        word.starts_with(char::is_uppercase)
            && word.chars().all(|c| c.is_alphabetic() || ".'-".contains(c))
    };
    (2..=3).contains(&text.split(' ').count()) && text.split(' ').all(is_capitalized)
}

pub fn frame(clues: &Clues, english: bool) -> Option<Name> {
    let by_address = || {
        let url = url::Url::parse("https://site.invalid").ok()?.join(&clues.source).ok()?;
        let host = url.host_str()?.trim_start_matches("player.").replace("-nocookie", "");
        let name = match icons::brand_at(&host) {
            Some(brand @ ("YouTube" | "Vimeo")) if english => format!("{brand} video"),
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
    Name::quoting(&clues.inner_title, "the title of its page")
        .or_else(|| Name::quoting(&clues.label.as_ref()?.text, "the heading above it"))
        .or_else(by_address)
}

pub fn page_title(root: &TagRef, clues: &Clues) -> Result<Fix, String> {
    let name = Name::quoting(&clues.first_heading, "")
        .ok_or("The page has no heading to take a title from. Give it a <title>.")?;
    let (document, text) = (&root.document, root.document.escaped(&name.text));
    let find = |name: &str| {
        document.tags.iter().take_while(|tag| tag.name != "body").find(|tag| tag.name == name)
    };
    let edit = || {
        let file = document.source.as_deref()?;
        Some(match find("title") {
            Some(title) => {
                let inside = title.range.end..title.closing.as_ref()?.start;
                document
                    .text(&inside)
                    .trim()
                    .is_empty()
                    .then(|| Edit::replace(file, inside, text))?
            }
            None => Edit::insert(
                file,
                find("head")?.closing.as_ref()?.start,
                format!("<title>{text}</title>{}", document.newline()),
            ),
        })
    };
    let description = format!("Gave the page the title \"{}\", from its heading", name.text);
    Ok(Fix::new(
        vec![edit().ok_or("Give the page a <title> in its <head>.")?],
        "Give pages a title",
        description,
    )
    .for_review())
}
