//! Where the very colour that a fix would change may be the point.

use super::Role;
use super::states::UNREADABLE;
use crate::assessment::Fault;
use crate::model::Area;
use crate::model::text::without_numbers;
use crate::observation::{Observation, Page, Place, Text, Variant};
use crate::source::TagRef;
use std::collections::HashSet;

/// In CSS pixels: how far from a sample its value may be written.
const CAPTION_GAP: f32 = 200.0;

/// Why it has to be left to a person.
pub fn of(faults: &[&Fault], role: Role) -> Option<&'static str> {
    let texts = faults.iter().filter_map(|own| Some((own.text()?, &*own.observation)));
    let mut at_rest = texts.filter(|(text, _)| text.is_at_rest());
    if at_rest.any(|(text, observation)| is_blacked_out(text, observation)) {
        return Some(
            "It cannot be read until it is revealed, as a spoiler cannot. If that is meant, waive this.",
        );
    }
    // A colour that also fails on other pages is in real use, though a style guide lists it.
    let is_swatch = |fault: &&Fault| {
        let shade =
            fault.text().and_then(|text| role.color_of(text)).filter(|_| role != Role::Fade);
        shade.is_some_and(|own| {
            names(&fault.observation.page, &own.css(), fault.sighting.element.area)
        })
    };
    let with_swatch: HashSet<_> =
        faults.iter().copied().filter(is_swatch).map(|own| own.view().page()).collect();
    let is_sample = faults.iter().all(|own| with_swatch.contains(own.view().page()));
    is_sample.then_some(
        "The page names this very colour, so it may be a sample of it. Choose its colours by hand.",
    )
}

/// Its whole text is the name of this class, as in a style guide.
pub fn is_sample_of(class: &str, tag: &TagRef) -> bool {
    let words: String =
        String::from_utf8_lossy(tag.content()).split(['<', '>']).step_by(2).collect();
    words.trim().trim_start_matches('.') == class
}

/// It is lost in a background of its own, and one of its states shows it.
fn is_blacked_out(text: &Text, observation: &Observation) -> bool {
    let is_shown = |other: &Text| {
        (other.pose.is_some() || matches!(other.variant, Some(Variant::State(_))))
            && other.node == text.node
            && other.contrast().is_some_and(|ratio| ratio >= 2.0 * UNREADABLE)
    };
    text.contrast().is_some_and(|ratio| ratio < UNREADABLE)
        && text.surface.as_ref().is_some_and(|own| own.place != Place::Around)
        && text.node.is_some()
        && observation.all_texts().any(is_shown)
}

fn names(page: &Page, shade: &str, beside: Area) -> bool {
    // A label has lost its digits, and the page's words include those of its scripts.
    let label = without_numbers(shade);
    page.words.to_lowercase().contains(shade)
        && page.content.iter().any(|own| {
            own.what.label.to_lowercase().contains(&label)
                && beside.grown(CAPTION_GAP, CAPTION_GAP).holds((own.x as usize, own.y as usize))
        })
}
