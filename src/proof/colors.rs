//! Texts keep their colours. This covers those that axe-core skips too: in closed menus, and on gradients.

use super::comparison::{Comparison, pair_up};
use super::{Harm, HarmKind};
use crate::model::Rgba;
use crate::observation::{Observation, Text};
use crate::source::DeclarationRef;

pub fn only_those_meant_change(comparison: &Comparison) -> Vec<Harm> {
    let is_meant =
        |chain: &[DeclarationRef]| chain.iter().any(|link| comparison.footprint.recolors(link));
    let differs = |a: Option<Rgba>, b: Option<Rgba>| a.zip(b).is_some_and(|(a, b)| !a.resembles(b));
    let fill = |text: &Text| text.surface.as_ref().and_then(|surface| surface.fill);
    let harm = |old: &Observation, a: &Text, b: &Text| {
        let (floor, label) = (if a.large { 3.0 } else { 4.5 }, || a.label.clone());
        let (kind, chains) = if differs(a.color, b.color) && !is_meant(&a.chain) {
            (HarmKind::Recolored(label()), [&b.chain[..], &[]])
        } else if differs(fill(a), fill(b))
            && !a.surface_chain().is_empty()
            && !is_meant(a.surface_chain())
        {
            (HarmKind::BackgroundRecolored(label()), [b.surface_chain(), &[]])
        } else if !comparison.before.spares(old, a)
            && b.contrast()? < a.contrast()?.min(floor) - 0.05
        {
            (HarmKind::ContrastLowered(label()), [&b.chain[..], b.surface_chain()])
        } else {
            return None;
        };
        Some(kind.in_view(&old.view).by(&chains))
    };
    let of_view = comparison.pairs().flat_map(|(old, new)| {
        let texts = pair_up(&old.page.texts, &new.page.texts, |text| &text.label);
        texts.into_iter().filter_map(|(a, b)| harm(old, a, b?))
    });
    of_view.collect()
}
