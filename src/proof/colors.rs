//! Texts keep their colours and their contrast: in closed menus, on gradients, and under every variant.

use super::comparison::Pair;
use super::harm::{Aspect, Harm, HarmKind};
use crate::model::{Rgba, is_lowered};
use crate::observation::{Look, Observation, Text};
use crate::source::DeclarationRef;
use std::collections::{BTreeMap, HashMap, VecDeque};

/// A text that a pose or a variant leaves as it is at rest is not listed for it, so that at rest stands in.
fn pairs<'a>(pair: &'a Pair) -> Vec<(&'a Text, &'a Text)> {
    let alignment = &pair.documents[0].alignment;
    // A variant that only one side has is made by the edit's own rules, and those are compared.
    let is_comparable = |text: &&Text| {
        let was_tried = |own: &&Observation, variant| {
            own.dissection.iter().any(|own| own.variants.contains(variant))
        };
        text.variant
            .iter()
            .all(|variant| [pair.old, pair.new].iter().all(|own| was_tried(own, variant)))
    };
    let index = |observation: &'a Observation, number: &dyn Fn(usize) -> Option<usize>| {
        let mut texts: HashMap<_, VecDeque<&Text>> = HashMap::new();
        for text in observation.all_texts().filter(is_comparable) {
            let name = text.node.and_then(number).ok_or(&text.label);
            texts.entry((name, text.pose, text.variant.as_ref())).or_default().push_back(text);
        }
        texts
    };
    let (then, now) = (
        index(pair.old, &Some),
        index(pair.new, &|at| alignment.earlier.get(at).copied().flatten()),
    );
    let mut pairs = Vec::new();
    for key in then.keys().chain(now.keys().filter(|key| !then.contains_key(key))) {
        let at_rest = (key.0, None, None);
        if let Some((old, new)) =
            then.get(key).or(then.get(&at_rest)).zip(now.get(key).or(now.get(&at_rest)))
        {
            pairs.extend(old.iter().copied().zip(new.iter().copied()));
        }
    }
    pairs.sort_by_key(|(old, new)| {
        (old.variant.is_some() || new.variant.is_some(), old.node, &old.label, &new.label)
    });
    pairs
}

fn harm(pair: &Pair, text: &Text, label: &str, aspect: Aspect, detail: &str) -> Harm {
    let kind = HarmKind::Changed { aspect, what: label.into(), detail: detail.into() };
    let area = text.node.and_then(|at| Some(pair.documents[0].old.nodes.get(at)?.area));
    Harm { spot: Some((0, text.node.unwrap_or(usize::MAX))), area, ..kind.in_view(&pair.old.view) }
}

pub fn only_those_meant_change(pair: &Pair) -> Vec<Harm> {
    let (comparison, before) = (pair.comparison, pair.comparison.before);
    let is_meant = |chain: &[DeclarationRef]| chain.iter().any(|link| comparison.recolors(link));
    let differs = |a: Option<Rgba>, b: Option<Rgba>| a.zip(b).is_some_and(|(a, b)| !a.resembles(b));
    let fill = |text: &Text| text.surface.as_ref().and_then(|surface| surface.fill);
    let of = |(a, b): (&Text, &Text)| {
        let floor = before.rulebook.level.least_contrast(a.large);
        // Under a variant the declarations are compared instead, as few of its texts were ever shown so.
        let is_shown = a.variant.is_none()
            && b.variant.is_none()
            && !a.node.is_some_and(|own| pair.documents[0].is_retinted(own));
        let (aspect, chains) = if is_shown && differs(a.color, b.color) && !is_meant(&a.chain) {
            (Aspect::Color, [&b.chain[..], &[]])
        } else if is_shown
            && differs(fill(a), fill(b))
            && !a.surface_chain().is_empty()
            && !is_meant(a.surface_chain())
        {
            (Aspect::Background, [b.surface_chain(), &[]])
        } else if !before.spares(pair.old, a) && is_lowered(a.contrast()?, b.contrast()?, floor) {
            (Aspect::Contrast, [&b.chain[..], b.surface_chain()])
        } else {
            return None;
        };
        let label = if b.label.len() > a.label.len() { &b.label } else { &a.label };
        Some(harm(pair, a, label, aspect, "").by(&chains))
    };
    let pairs = pairs(pair);
    pairs.iter().copied().filter_map(of).chain(merged(pair, &pairs)).collect()
}

/// Peers that only colour told apart, and that it no longer does.
fn merged(pair: &Pair, pairs: &[(&Text, &Text)]) -> Vec<Harm> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(old, new) in pairs
        .iter()
        .filter(|(old, new)| !old.unlike.is_empty() && old.is_at_rest() && new.is_at_rest())
    {
        let (Some(then), Some(now)) = (old.look(), new.look()) else { continue };
        let group = groups.entry(&old.peers).or_default();
        if group.iter().all(|(_, _, a, b)| (*a, *b) != (then, now)) {
            group.push((old, new, then, now));
        }
    }
    let harms = groups.values().flat_map(|group| {
        group.iter().filter(|own| own.2 != own.3).filter_map(|&(old, new, then, now)| {
            // The one that moved further has to give way.
            let mut others = group.iter().filter(|other| other.2.gap(other.3) <= then.gap(now));
            let other = others.find(|other| {
                then.is_distinct_from(other.2) && !Look::stay_apart([then, now], [other.2, other.3])
            })?;
            let chain = if then.behind == now.behind { &new.chain } else { new.surface_chain() };
            Some(harm(pair, old, &old.label, Aspect::Distinction, &other.0.label).by(&[chain]))
        })
    });
    harms.collect()
}
