//! Operating a control leads to what it led to, and nothing new goes wrong in the page.

use super::comparison::{Comparison, Pair, Sides, pair_up};
use super::harm::{Aspect, Harm, HarmKind};
use crate::locale::MARKUP;
use crate::model::is_lowered;
use crate::model::text::words;
use crate::observation::{Deed, Drawn, Effect, Fact, Observation, Operation};
use crate::source::Kind;
use std::collections::{BTreeSet, HashMap, HashSet};

fn operations(observation: &Observation) -> Option<&[Operation]> {
    observation.dissection.as_ref()?.operations.as_deref()
}

/// The boxes that a fix has unticked.
fn unticked(sides: &Sides) -> Vec<usize> {
    let nodes =
        sides.nodes().filter(|(_, _, old, new)| old.has(Fact::Checked) && !new.has(Fact::Checked));
    nodes
        .map(|own| own.0)
        .filter(|&at| sides.allows(|own| own.may_set(&sides.old, at, "checked")))
        .collect()
}

/// The nodes whose words a visitor would change by unticking those.
pub fn following_a_tick(sides: &Sides) -> BTreeSet<usize> {
    let boxes = if sides.frame == 0 { unticked(sides) } else { Vec::new() };
    let Some(all) = operations(sides.observations[0]) else {
        // The view in which the controls were operated says whether the right ones changed.
        let changed =
            sides.nodes().filter(|(_, _, old, new)| !boxes.is_empty() && old.text != new.text);
        return changed.map(|own| own.0).collect();
    };
    let effects = all.iter().filter(|own| boxes.contains(&own.node)).flat_map(|own| &own.effects);
    effects.filter(|own| own.deed == Deed::Content).filter_map(|own| own.node).collect()
}

pub fn controls_do_the_same(pair: &Pair) -> Vec<Harm> {
    let (sides, Some(then)) = (&pair.documents[0], operations(pair.old)) else {
        return unproved(pair);
    };
    let Some(now) = operations(pair.new) else {
        return vec![
            HarmKind::Trouble("kept a control from ever answering".into()).in_view(&pair.old.view),
        ];
    };
    let (boxes, following) = (unticked(sides), following_a_tick(sides));
    let now: HashMap<_, _> = now.iter().map(|own| (own.node, &own.effects)).collect();
    let is_meant = |effect: &&Effect| match (&effect.deed, effect.node) {
        // A library keeps notes of its own there, such as on which side a menu found room.
        (Deed::Attribute(name), _) if name.contains('-') && !name.starts_with("aria-") => {
            !sides.scripts.iter().any(|own| own.uses_attribute(name))
        }
        (Deed::Attribute(name), Some(at)) if name != "class" && name != "style" => {
            // One that is bound to data follows it, and is noted at the box whose content is drawn anew.
            sides.allows(|own| {
                let inside = own.targets().iter().copied().filter(|&own| sides.old.holds(at, own));
                !own.is_by_model() && inside.chain([at]).any(|at| own.may_set(&sides.old, at, name))
            })
        }
        (Deed::Writes | Deed::Reads | Deed::Stores | Deed::Asks, _) => !boxes.is_empty(),
        (_, at) => at.is_some_and(|at| {
            following.contains(&at)
                || sides.old.nodes[at].is_restless
                || sides.allows(|own| own.may_reword(&sides.old, at))
        }),
    };
    let mut harms = Vec::new();
    for Operation { node, effects, .. } in then.iter().filter(|own| !boxes.contains(&own.node)) {
        let Some(later) = sides.alignment.later[*node] else { continue };
        let old: HashSet<_> = effects.iter().cloned().collect();
        let renumber =
            |own: &Effect| Effect { node: own.node.map(|at| sides.anchor(at)), ..own.clone() };
        let new: HashSet<_> =
            now.get(&later).into_iter().copied().flatten().map(renumber).collect();
        let may_do_more = sides.old.nodes[*node].name == "label"
            || sides.allows(|own| own.proposal.fix.edits_code && own.holds(&sides.old, *node));
        // A library keeps a role's states up to date once the role is there.
        let announces = |own: &&Effect| matches!(&own.deed, Deed::Attribute(name) if name.starts_with("aria-") || name == "tabindex");
        let gained = new.difference(&old).filter(|own| !may_do_more && !announces(own));
        if let Some(effect) = old.difference(&new).chain(gained).find(|own| !is_meant(own)) {
            let (control, place) =
                (sides.old.label(*node), effect.node.map(|at| sides.old.label(at)));
            let change = if old.contains(effect) { "lost" } else { "gained" };
            tracing::debug!("operating {control} {change} {effect:?} at {place:?}");
            harms.push(sides.harm(*node, Aspect::Operation, ""));
        }
    }
    let is_unchanged = |&&at: &&usize| {
        let mut inside = sides.nodes().filter(|own| sides.old.holds(at, own.0));
        inside.all(|(_, _, old, new)| old.text == new.text)
    };
    let tick = boxes.first().and_then(|&at| sides.alignment.later[at]);
    let stale = following.iter().filter(is_unchanged).copied();
    let stale = stale.chain(left_ticked(sides, then, &boxes)).zip(tick);
    harms.extend(
        stale.map(|(at, tick)| sides.by_markup(sides.harm(at, Aspect::OutOfStep, ""), tick)),
    );
    harms
}

/// Where the controls could not be operated, nothing shows that they survive a change of markup.
fn unproved(pair: &Pair) -> Vec<Harm> {
    if !pair.old.dissection.as_ref().is_some_and(|own| own.is_stuck) {
        return Vec::new();
    }
    let sides = &pair.documents[0];
    let edited = sides.nodes().filter(|own| sides.is_edited(own.0, own.1)).map(|own| own.1);
    let harm =
        |later| sides.by_markup(sides.harm(sides.anchor(later), Aspect::Unoperated, ""), later);
    edited.chain(sides.added()).map(harm).collect()
}

/// A receipt or an error that only valid input brings up is in no view, and may share an edited colour.
pub fn what_they_draw_stays_legible(pair: &Pair) -> Vec<Harm> {
    let sides = &pair.documents[0];
    let floor = pair.comparison.before.rulebook.level.least_contrast(false);
    let now: HashMap<_, _> =
        operations(pair.new).into_iter().flatten().map(|own| (own.node, &own.drawn)).collect();
    let is_dimmed = |(old, new): (&Drawn, Option<&Drawn>)| {
        let ratios = old.contrast().zip(new.and_then(Drawn::contrast));
        ratios.is_some_and(|(then, now)| is_lowered(then, now, floor))
    };
    let harms = operations(pair.old).into_iter().flatten().filter_map(|own| {
        let later = now.get(&sides.alignment.later[own.node]?)?;
        let mut texts = pair_up(&own.drawn, later, |text| &text.digest).into_iter();
        texts.any(is_dimmed).then(|| sides.harm(own.node, Aspect::DrawnContrast, ""))
    });
    harms.collect()
}

/// What a visitor's click on these boxes would change besides words, and the fix has left as it was.
/// A box stands for what it tells a server or the storage.
fn left_ticked(sides: &Sides, operations: &[Operation], boxes: &[usize]) -> Vec<usize> {
    let is_as_it_was = |at: usize, name: Option<&str>| {
        let (old, new) = (&sides.old.nodes[at], &sides.new.nodes[sides.alignment.later[at]?]);
        let is_same = name.map_or(old.facts == new.facts, |n| old.attribute(n) == new.attribute(n));
        is_same.then_some(at)
    };
    let of = |Operation { node, effects, .. }: &Operation| {
        effects.iter().find_map(|effect| match &effect.deed {
            Deed::Writes | Deed::Stores | Deed::Submits => Some(*node),
            Deed::Fills => is_as_it_was(effect.node?, None),
            Deed::Attribute(name) if name != "style" => is_as_it_was(effect.node?, Some(name)),
            _ => None,
        })
    };
    operations.iter().filter(|own| boxes.contains(&own.node)).filter_map(of).collect()
}

/// A play button that becomes a pause button cannot be called "Play" for good.
pub fn names_stay_true(pair: &Pair) -> Vec<Harm> {
    let sides = &pair.documents[0];
    let stale = operations(pair.new).into_iter().flatten().filter_map(
        |Operation { node, effects, .. }| {
            let (at, name) =
                (sides.alignment.earlier[*node]?, sides.new.nodes[*node].attribute("aria-label"));
            let has =
                |deed: Deed| effects.iter().any(|own| own.deed == deed && own.node == Some(*node));
            let is_stale = name != sides.old.nodes[at].attribute("aria-label")
                && !words(name).iter().any(|word| MARKUP.either_way.has(word))
                && has(Deed::Face)
                && !has(Deed::Attribute("aria-label".into()));
            is_stale.then(|| sides.by_markup(sides.harm(at, Aspect::StaleName, ""), *node))
        },
    );
    let effects = operations(pair.new).into_iter().flatten().flat_map(|own| &own.effects);
    let swapped =
        effects.filter(|own| own.deed == Deed::Attribute("src".into())).filter_map(|own| {
            let (later, at) = (own.node?, sides.alignment.earlier[own.node?]?);
            let is_named = ["alt", "title"].iter().any(|name| {
                sides.new.nodes[later].attribute(name) != sides.old.nodes[at].attribute(name)
            });
            is_named.then(|| sides.by_markup(sides.harm(at, Aspect::StaleName, ""), later))
        });
    stale.chain(swapped).collect()
}

pub fn nothing_new_goes_wrong(comparison: &Comparison) -> Vec<Harm> {
    let harms = comparison.renewed().flat_map(|(old, new)| {
        let troubles = new.troubles.iter().filter(|own| !old.troubles.contains(own));
        troubles.map(|own| HarmKind::Trouble(own.clone()).in_view(&old.view))
    });
    harms.collect()
}

/// Pictures, fonts, data and scripts.
pub fn other_files_stay(comparison: &Comparison) -> Vec<Harm> {
    let may_edit = |file: &str| {
        comparison.fixes.iter().any(|(own, _)| {
            own.fix.edits_code
                || own.declared.iter().flat_map(|patch| &patch.0).any(|edit| edit.file == file)
        })
    };
    let harms = comparison.renewed().flat_map(|(old, new)| {
        let changed = old.loaded.iter().filter_map(move |(path, then)| {
            let (then, now) = (then.as_ref()?, new.loaded.get(path)?.as_ref()?);
            then.source.as_ref().filter(|file| {
                then.digest != now.digest && Kind::of(file).is_none() && !may_edit(file)
            })
        });
        changed.map(|file| HarmKind::FileChanged(file.clone()).in_view(&old.view))
    });
    harms.collect()
}
