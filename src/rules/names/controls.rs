//! What a link or button does, from the strongest evidence to the weakest.

use super::{Name, icons, words};
use crate::model::text::capitalize;
use crate::snapshot::Clues;
use url::Url;

/// Only the page's own words and brands' names are used on a page that is not in English.
pub fn name(clues: &Clues, english: bool) -> Option<Name> {
    let in_english = |name: fn(&Clues) -> Option<Name>| name(clues).filter(|_| english);
    Name::quoting(&clues.hidden_text, "its own hidden text")
        .or_else(|| Name::quoting(&clues.tooltip, "its tooltip"))
        .or_else(|| in_english(behaviour))
        .or_else(|| destination(&clues.href, english))
        .or_else(|| in_english(panel))
        // An image says more than any icon beside it, and we cannot read it.
        .or_else(|| icons::name(clues, english).filter(|_| !clues.has_picture))
        .or_else(|| Name::quoting(&clues.twin, "the link beside it to the same place"))
        .or_else(|| in_english(file_name))
        .or_else(|| in_english(disclosure))
}

fn disclosure(clues: &Clues) -> Option<Name> {
    let name = match clues.toggles.as_str() {
        "dropdown" => "Toggle menu",
        "collapse" => "Collapse or expand",
        _ => return None,
    };
    Some(Name::new(name, "data-toggle"))
}

/// `#timeline` names a tab or a section; `#tab-2` and `#collapseOne` name nothing.
fn panel(clues: &Clues) -> Option<Name> {
    let id = clues
        .href
        .strip_prefix('#')
        .filter(|_| clues.has_anchor && ["", "tab", "pill"].contains(&clues.toggles.as_str()))?;
    plain_words(id, "its target")
}

fn file_name(clues: &Clues) -> Option<Name> {
    let file = clues.href.strip_suffix(".html").filter(|path| !path.contains(':'))?;
    plain_words(file.rsplit('/').next()?, "the name of its target")
}

fn plain_words(slug: &str, evidence: &str) -> Option<Name> {
    const MECHANICAL: &str = "tab pane panel page section content main collapse modal carousel index example demo item top wrapper";
    let is_plain = |word: &str| {
        word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && !MECHANICAL.split(' ').any(|known| known == word)
    };
    Name::quoting(&capitalize(&slug.replace('-', " ")), evidence)
        .filter(|_| slug.split('-').all(is_plain))
}

fn behaviour(clues: &Clues) -> Option<Name> {
    // A toggler that is drawn with bare lines has its name on those.
    let lines = clues.classes.iter().filter(|class| class.contains("toggler"));
    let own = clues.own_words.iter().chain(lines);
    let groups: Vec<_> = own.flat_map(|w| w.split(' ')).map(words).collect();
    let says = |wanted: &[&str]| {
        let has_all = |group: &Vec<String>| wanted.iter().all(|w| group.iter().any(|g| g == w));
        groups.iter().any(has_all)
    };
    let toggles = |thing: &str| says(&["toggle", thing]) || says(&["toggler", thing]);
    let by_class = |name: &str| Some(Name::new(name, "its id or class"));
    match (clues.slides.as_str(), clues.toggles.as_str()) {
        _ if !clues.dismisses.is_empty() => Some(Name::new("Close", "data-dismiss")),
        ("prev", _) => Some(Name::new("Previous slide", "data-slide")),
        ("next", _) => Some(Name::new("Next slide", "data-slide")),
        (_, "card-collapse") => Some(Name::new("Collapse or expand card", "data-toggle")),
        (_, "card-fullscreen" | "maximize") => {
            Some(Name::new("Show card in full screen", "data-toggle"))
        }
        (_, "pushmenu") => Some(Name::new("Toggle sidebar", "data-widget")),
        (_, "control-sidebar") => Some(Name::new("Toggle side panel", "data-widget")),
        (_, "card-remove" | "remove") => Some(Name::new("Remove card", "data-toggle")),
        _ if toggles("sidebar") || toggles("sidenav") => by_class("Toggle sidebar"),
        _ if says(&["sidebar", "minimizer"]) => by_class("Minimize sidebar"),
        _ if clues.toggles.starts_with("aside") || toggles("aside") => {
            by_class("Toggle side panel")
        }
        _ if ["navbar", "nav", "navigation", "header"].into_iter().any(toggles) => {
            by_class("Toggle navigation")
        }
        _ if toggles("menu") || says(&["hamburger"]) || says(&["burger"]) => {
            by_class("Toggle menu")
        }
        _ if says(&["collapse", "link"]) || (clues.toggles == "collapse" && says(&["tool"])) => {
            by_class("Collapse or expand")
        }
        _ if toggles("theme") => by_class("Toggle theme"),
        _ if says(&["to", "top"]) || says(&["scroll", "top"]) => by_class("Back to top"),
        _ if says(&["close"]) => by_class("Close"),
        _ => None,
    }
}

pub fn leads_home(href: &str) -> bool {
    !href.is_empty() && ["", "index.html"].contains(&href.trim_start_matches(['.', '/']))
}

pub fn destination(href: &str, english: bool) -> Option<Name> {
    let named = |name: String| Some(Name::new(name, "its target"));
    if english && leads_home(href) {
        return named("Home".into());
    }
    let url = Url::parse(href).ok()?;
    let verb = match url.scheme() {
        "mailto" if url.path().contains('@') => "Email ",
        "tel" if !url.path().is_empty() => "Call ",
        _ => {
            let brand = icons::brand_at(url.host_str()?)?;
            let shares = ["share", "intent/", "pin/create"];
            let shares = shares.iter().any(|word| url.path().contains(word));
            return named(match english && shares {
                true => format!("Share on {brand}"),
                false => brand.to_owned(),
            });
        }
    };
    let address = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy();
    named(format!("{}{address}", if english { verb } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(english: bool, change: impl FnOnce(&mut Clues)) -> Option<String> {
        let mut clues = Clues::default();
        change(&mut clues);
        name(&clues, english).map(|name| name.text)
    }

    #[test]
    fn english_is_not_written_into_other_languages_but_brands_are() {
        let icon = |class: &'static str| move |c: &mut Clues| c.classes = vec![class.into()];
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
    fn behaviour_outranks_the_icon() {
        let toggle = |c: &mut Clues| {
            c.own_words = vec!["sidebarToggleTop".into()];
            c.classes = vec!["fa-bars".into()];
        };
        assert_eq!(named(true, toggle).unwrap(), "Toggle sidebar");
        let lines = |c: &mut Clues| c.classes = vec!["sidenav-toggler-line".into()];
        assert_eq!(named(true, lines).unwrap(), "Toggle sidebar");
    }
}
