//! Styles for an element and its like, and the underline that keeps links apart from their text.

use super::styles::{self, CssRule};
use super::{Fix, Redraws, Situation};
use crate::assessment::Fault;
use crate::model::text::pattern;
use crate::model::{Edit, Patch, Rgba};
use crate::observation::{Hints, Observation};
use crate::source::{DeclarationRef, selector};
use regex::{Captures, Regex};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const LINKS_APART: f32 = 3.0;

/// Adds a rule after the styles of these pages. Also says what it is for, and where it went.
pub fn restyle<'a>(
    kin: &str,
    pages: impl Iterator<Item = &'a Observation>,
    reason: &str,
    declarations: &[&str],
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let selectors: Vec<_> =
        selector::parse_list(kin).into_iter().map(|own| unhashed(&own.text, situation)).collect();
    let (rule, kin) = (CssRule::new(&selectors, declarations), selectors.join(", "));
    let lines = [vec![format!("/* {reason} */")], rule.lines()].concat();
    let (mut patches, mut hosts, mut seen) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for observation in pages.filter(|observation| seen.insert(observation.view.page())) {
        let (edits, host) = styles::append_for(observation, &lines, situation)?;
        patches.push(Patch(edits));
        hosts.insert(host);
    }
    Ok((Patch::join(&patches).0, format!("{kin}, in {}", Vec::from_iter(hosts).join(" and "))))
}

/// In Tailwind's order, the classes up to those for a least size, and those after `underline`.
static SIZING: LazyLock<Regex> = LazyLock::new(|| {
    let places = "group|peer|static|fixed|absolute|relative|sticky|block|inline|flex|grid|hidden";
    let sizes =
        "inline|inset|top|right|bottom|left|z|order|col|m[trblxyse]?|size|[hw]|m(ax|in)-[hw]";
    pattern(&format!(r"^(({places})( |$)|-?({sizes})-)"))
});
static TRAILING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r":|^(decoration|opacity|shadow|ring|outline|transition|delay|duration|ease|select)\b")
});

fn precedes(other: &str, added: &str) -> bool {
    if SIZING.is_match(added) { SIZING.is_match(other) } else { !TRAILING.is_match(other) }
}

/// In a Tailwind project, the edits that give each element these classes.
pub fn add_class(faults: &[&Fault], class: &str, situation: &Situation) -> Option<Vec<Edit>> {
    let edit = |fault: &&Fault| {
        fault
            .sighting
            .element
            .tags
            .iter()
            .find_map(|tag| tag.add_class(class, |own| precedes(own, class)))
    };
    let edits = faults
        .iter()
        .filter(|_| !situation.assessment.theme.is_empty())
        .map(edit)
        .collect::<Option<Vec<_>>>()?;
    Some(Patch::join([&Patch(edits)]).0).filter(|edits| !edits.is_empty())
}

pub fn kin_of<'a>(faults: &[&'a Fault]) -> &'a str {
    match &faults[0].sighting.hints {
        Some(Hints::Kin { selector, .. }) => selector,
        _ => "",
    }
}

pub fn underlining<'a>(
    kin: &str,
    pages: impl Iterator<Item = &'a Observation>,
    important: bool,
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let line = if important {
        "text-decoration: underline !important"
    } else {
        "text-decoration: underline"
    };
    restyle(kin, pages, "Colour alone does not tell a link from its text", &[line], situation)
}

/// Underlines the links that a change of colour, theirs or their text's, would leave too like that text.
pub fn keep_links_apart(
    fix: &mut Fix,
    changed: &DeclarationRef,
    (old, new): (Rgba, Rgba),
    situation: &Situation,
) {
    let mut pages_by_kin: BTreeMap<&str, Vec<&Observation>> = BTreeMap::new();
    let faults = situation.assessment.faults.iter().filter(|own| own.is_to_be_fixed);
    let failing: BTreeSet<_> = faults.filter_map(|own| Some(own.text()?.color?.bytes())).collect();
    for observation in situation.assessment.with_guards() {
        for text in &observation.page.texts {
            let Some(((kin, around), own)) = text.in_text.as_ref().zip(text.color) else {
                continue;
            };
            let (after, other) = match text.chain.contains(changed) {
                true => (new.contrast_on(*around), *around),
                false if *around == old => (own.contrast_on(new), own),
                false => continue,
            };
            // Where the other colour fails somewhere, it may be changing in the same batch.
            let margin = if failing.contains(&other.bytes()) { 0.3 } else { 0.02 };
            if own.contrast_on(*around) >= LINKS_APART && after < LINKS_APART + margin {
                pages_by_kin.entry(kin).or_default().push(observation);
            }
        }
    }
    for (edits, place) in pages_by_kin
        .into_iter()
        .flat_map(|(kin, pages)| underlining(kin, pages.into_iter(), false, situation))
    {
        fix.patch = Patch::join([&fix.patch, &Patch(edits)]);
        fix.description += &format!("; underlined {place}");
        fix.redraws = Redraws::Links;
        fix.properties.push("text-decoration".into());
    }
}

static MADE_UP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\.(_|css-|sc-|svelte-|astro-|ng-)|\d|[^\w.-]"));
static UTILITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\.([mp][trblxyse]?-|col(-|$)|row$|[dwhg]-|bg-|text-|flex|float-|order-|align-|justify-|rounded|shadow|active$|show$)",
    )
});

/// The first class that all of these elements have, that says what they are and that a stylesheet can name.
pub fn shared_class(elements: Vec<Vec<String>>) -> Option<String> {
    let is_fit =
        |name: &&String| name.starts_with('.') && is_lasting(name) && !UTILITY.is_match(name);
    elements
        .first()?
        .iter()
        .filter(is_fit)
        .find(|name| elements.iter().all(|own| own.contains(name)))
        .cloned()
}

/// As [`shared_class`], for the failing elements: the one that most others with their fault have too, so that one rule serves.
pub fn class_of(faults: &[&Fault], situation: &Situation) -> Option<String> {
    let classes = |own: &Fault| -> Vec<_> {
        own.sighting.element.classes.split_whitespace().map(|own| format!(".{own}")).collect()
    };
    let is_alike = |own: &&Fault| own.sighting.rule == faults[0].sighting.rule;
    let alike: Vec<_> = situation.assessment.faults.iter().filter(is_alike).map(classes).collect();
    let mut elements: Vec<_> = faults.iter().map(|own| classes(own)).collect();
    elements[0].sort_by_cached_key(|name| alike.iter().filter(|own| !own.contains(name)).count());
    shared_class(elements)
}

/// Whether a class will have this name after the next build too.
pub fn is_lasting(class: &str) -> bool {
    !MADE_UP.is_match(class)
}

static HASHED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\.([A-Za-z]+_|\w+?__|_[A-Za-z]+_)([\w-]{4,5}(?:_\d+)?)\b"));

/// A CSS module's class is matched by the part of its name that a build keeps.
pub fn unhashed(selector: &str, situation: &Situation) -> String {
    let built = situation.assessment.observations.first().filter(|own| own.is_generated());
    let stable = |found: &Captures| {
        let (class, is_word) =
            (&found[0][1..], found[2].bytes().all(|own| own.is_ascii_lowercase()));
        let is_written = |own: &Observation| {
            own.sources
                .templates
                .documents()
                .any(|own| own.text(&(0..own.bytes.len())).contains(class))
        };
        match built.is_none_or(|own| is_written(own)) || (is_word && found[1].ends_with("__")) {
            true => found[0].to_owned(),
            false => format!("[class*='{}']", &found[1]),
        }
    };
    HASHED.replace_all(selector, stable).replace(":where(:not([class]))", ":not([class])")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Document, Kind, TagRef};

    #[test]
    fn a_class_goes_where_tailwind_sorts_it() {
        for (old, added, new) in [
            ("flex h-4 p-2 text-sm", "min-w-6", "flex h-4 min-w-6 p-2 text-sm"),
            ("text-sm md:flex", "inline-block min-h-6", "inline-block min-h-6 text-sm md:flex"),
            (
                "text-sm shadow hover:text-red-700",
                "underline",
                "text-sm underline shadow hover:text-red-700",
            ),
            ("", "underline", "underline"),
        ] {
            let html = format!(r#"<a class="{old}">"#);
            let document = Document::parse(
                Kind::Html,
                "a.html",
                Some("a.html".into()),
                html.as_bytes().into(),
            );
            let tag = TagRef { document: document.into(), index: 0 };
            let edit = tag.add_class(added, |own| precedes(own, added)).unwrap();
            let patch = Patch(vec![edit]);
            let patched = patch.apply_to("a.html", html.as_bytes()).unwrap();
            assert_eq!(String::from_utf8_lossy(&patched.bytes), format!(r#"<a class="{new}">"#));
        }
    }
}
