//! Outside a footprint every element stays: its place in the tree, its words, its attributes and how it is announced.

use super::comparison::{Pair, Sides};
use super::harm::{Aspect, Harm};
use super::operations;
use super::tints::only_colors_differ;
use crate::model::text::shorten;
use crate::observation::{Fact, Node};
use crate::repair::Redraws;
use std::collections::{BTreeSet, HashMap};

pub fn elements_stay(pair: &Pair) -> Vec<Harm> {
    let mut harms = Vec::new();
    for sides in &pair.documents {
        let (old, new) = (&sides.old, &sides.new);
        let is_drawn_anew = |node: usize| {
            old.nodes[node].is_restless && old.lineage(node).any(|at| old.nodes[at].name == "svg")
        };
        let gone = (0..old.nodes.len()).filter(|&at| {
            sides.alignment.later[at].is_none() && !sides.is_plumbing(&old.nodes[at])
        });
        let is_reworded = |at| sides.allows(|own| own.may_reword(old, at));
        harms.extend(
            gone.filter(|&at| !is_drawn_anew(at) && !is_reworded(at))
                .map(|at| sides.harm(at, Aspect::Gone, "")),
        );
        for (at, node) in new.nodes.iter().enumerate().filter(|(_, own)| !sides.is_plumbing(own)) {
            let anchor = sides.anchor(at);
            if is_drawn_anew(anchor) {
                continue;
            }
            match sides.alignment.earlier[at] {
                None if sides.allows(|own| own.may_add(old, anchor, node)) => {}
                None => harms
                    .push(sides.by_markup(sides.harm(anchor, Aspect::Added, new.label(at)), at)),
                Some(_)
                    if node.name != old.nodes[anchor].name
                        && !sides.allows(|own| own.may_rename(old, anchor, node)) =>
                {
                    harms.push(sides.harm(anchor, Aspect::Tag, &node.name))
                }
                Some(_) => {
                    // Which of several alike is the new wrapper cannot be told, so the holder is known by its looks.
                    let alike = |a: &Node, b: &Node| {
                        a.name == b.name && a.attribute("class") == b.attribute("class")
                    };
                    let parent = old.nodes[anchor].parent;
                    let is_at_home = parent == node.parent.map(|own| sides.anchor(own))
                        || parent.zip(node.parent).is_some_and(|(a, b)| {
                            sides.alignment.later[a].is_none()
                                || (new.nodes.len() > old.nodes.len()
                                    && alike(&old.nodes[a], &new.nodes[b]))
                        });
                    harms.extend((!is_at_home).then(|| sides.harm(anchor, Aspect::Rehomed, "")));
                }
            }
        }
    }
    harms
}

pub fn words_stay(pair: &Pair) -> Vec<Harm> {
    let of = |sides: &Sides| -> Vec<Harm> {
        let following = operations::following_a_tick(sides);
        let changed = sides
            .nodes()
            .filter(|(at, _, old, new)| old.text != new.text && !following.contains(at));
        let harms = changed.filter_map(|(at, later, old, new)| {
            let added = sides.new.nodes.iter().enumerate().filter(|(at, own)| {
                own.parent == Some(later) && sides.alignment.earlier[*at].is_none()
            });
            let is_only_wrapped =
                added.map(|(_, own)| &own.text).any(|own| *own == old.text && new.text.is_empty());
            let digits =
                |text: &str| -> String { text.chars().filter(|c| c.is_numeric()).collect() };
            let has_other_number = !old.is_code()
                && !digits(&old.text).is_empty()
                && digits(&old.text) != digits(&new.text);
            let aspect = if has_other_number { Aspect::Number } else { Aspect::Words };
            let detail = if old.is_code() { String::new() } else { shorten(&new.text, 40) };
            (!is_only_wrapped && !sides.allows(|own| own.may_reword(&sides.old, at)))
                .then(|| sides.harm(at, aspect, detail))
        });
        harms.collect()
    };
    pair.documents.iter().flat_map(of).collect()
}

/// Whether an id, or a reference to one, is only numbered differently, as by a script's counter.
fn is_renumbered(sides: &Sides, (at, later): (usize, usize), name: &str) -> bool {
    let (old, new) = (&sides.old.nodes[at], &sides.new.nodes[later]);
    let (then, now) = (old.attribute(name), new.attribute(name));
    let is_written = |node: &Node| {
        sides.observations[0].tags(&node.stamp).any(|tag| tag.written("id").is_some())
    };
    let are_one = |(a, b): (&str, &str)| {
        a == b
            || sides.nodes().any(|(_, _, old, new)| {
                (old.attribute("id"), new.attribute("id")) == (a, b) && !is_written(old)
            })
    };
    let is_reference = ["id", "for"].contains(&name) || name.starts_with("aria-");
    is_reference
        && !then.is_empty()
        && then.split(' ').count() == now.split(' ').count()
        && !now.is_empty()
        && then.split(' ').zip(now.split(' ')).all(are_one)
}

pub fn attributes_stay(pair: &Pair) -> Vec<Harm> {
    let mut harms = Vec::new();
    for sides in &pair.documents {
        for (at, later, old, new) in
            sides.nodes().filter(|(_, _, old, new)| old.attributes != new.attributes)
        {
            let is_made_up = |name: &str| {
                let is_private =
                    name.starts_with("data-") || name.starts_with('_') || old.name.contains('-');
                sides.is_generated
                    && is_private
                    && !name.starts_with("aria-")
                    && !sides.scripts.iter().any(|own| own.reads_attribute(name))
            };
            let is_animated = |name: &str| {
                old.is_restless
                    && (name.starts_with("data-")
                        || sides.old.lineage(at).any(|own| sides.old.nodes[own].name == "svg"))
            };
            let is_retinted = |name: &str| {
                let (then, now) = (old.attribute(name), new.attribute(name));
                sides.spreads() && only_colors_differ(name, then, now)
            };
            // What a class means to styles and to scripts is compared there.
            let names = old.attributes_unlike(new).into_iter().filter(|name| {
                *name != "class" && !is_made_up(name) && !is_animated(name) && !is_retinted(name)
            });
            for name in names.filter(|name| !sides.allows(|own| own.may_set(&sides.old, at, name)))
            {
                harms.extend(
                    (!is_renumbered(sides, (at, later), name))
                        .then(|| sides.harm(at, Aspect::Attribute(name.into()), "")),
                );
            }
        }
    }
    harms
}

pub fn facts_stay(pair: &Pair) -> Vec<Harm> {
    let mut harms = Vec::new();
    for sides in &pair.documents {
        let anatomy = &sides.old;
        let edited = edited_nodes(sides);
        let following = operations::following_a_tick(sides);
        for (at, later, old, new) in sides.nodes().filter(|(_, _, old, new)| old.facts != new.facts)
        {
            let may_set = |name| sides.allows(|own| own.may_set(anatomy, at, name));
            let may_operate =
                || sides.allows(|own| own.proposal.fix.edits_code && own.holds(anatomy, at));
            let facts: BTreeSet<_> = old.facts.keys().chain(new.facts.keys()).copied().collect();
            for fact in facts.into_iter().filter(|fact| old.facts.get(fact) != new.facts.get(fact))
            {
                let [then, now] =
                    [old, new].map(|own| own.facts.get(&fact).map_or("", String::as_str));
                let is_lost = match fact {
                    Fact::Handlers => {
                        then.split_whitespace().any(|event| !now.split(' ').any(|own| own == event))
                    }
                    _ => now.is_empty(),
                };
                let is_meant = match fact {
                    Fact::Shown => !old.is_content() || old.is_restless,
                    Fact::Pointer => !is_lost || old.is_restless || !new.has(Fact::Shown),
                    Fact::Keyboard => {
                        !is_lost && (may_set("tabindex") || may_set("href") || may_operate())
                    }
                    Fact::Handlers => !is_lost && may_operate(),
                    Fact::Checked => is_lost && may_set("checked"),
                    Fact::Speech => {
                        let is_kin =
                            |&other: &usize| anatomy.holds(other, at) || anatomy.holds(at, other);
                        let is_its_label = |&other: &usize| {
                            let mut ids = old.attribute("aria-labelledby").split_whitespace();
                            ids.any(|id| id == anatomy.nodes[other].attribute("id"))
                        };
                        // Only some kinds of element are asked what is said for them.
                        then.is_empty()
                            || now.is_empty()
                            || edited.iter().chain(&following).any(is_kin)
                            || edited.iter().any(is_its_label)
                            || sides.allows(|own| own.holds(anatomy, at))
                    }
                    Fact::Inks | Fact::Value | Fact::Viewport | Fact::Stays | Fact::Shadows => {
                        false
                    }
                };
                if !is_meant {
                    let harm = sides.harm(at, Aspect::Fact(fact, is_lost), now);
                    harms.push(if fact == Fact::Speech {
                        harm
                    } else {
                        sides.by_markup(harm, later)
                    });
                }
            }
        }
    }
    harms
}

/// Those whose attributes or children a fix has changed, as it meant to. What is said for them, in them and around them may follow.
fn edited_nodes(sides: &Sides) -> Vec<usize> {
    let set = sides
        .nodes()
        .filter(|(_, _, old, new)| old.attributes != new.attributes && old.name != "html")
        .filter(|own| sides.meant_attributes(own.0, own.1).any(|name| name != "class"))
        .map(|own| own.0);
    let reworded = sides
        .footprints
        .iter()
        .filter(|own| own.redraws(Redraws::Words))
        .flat_map(|own| own.targets().iter().copied());
    set.chain(sides.added().map(|at| sides.anchor(at))).chain(reworded).collect()
}

/// A script that asks for `tabindex` wants what takes the focus, and so is meant to find this too.
fn gains_a_stop(sides: &Sides, at: usize, later: usize) -> bool {
    let (old, new) = (&sides.old.nodes[at], &sides.new.nodes[later]);
    !old.attributes.contains_key("tabindex") && new.attribute("tabindex") == "0"
}

pub fn scripts_find_the_same(pair: &Pair) -> Vec<Harm> {
    let mut harms = Vec::new();
    for sides in &pair.documents {
        let later: HashMap<_, _> =
            sides.new.lookups.iter().map(|own| ((&own.selector, own.origin), &own.nodes)).collect();
        for lookup in &sides.old.lookups {
            use crate::observation::Origin::*;
            let selector = &lookup.selector;
            let is_used = lookup.origin != Written
                || sides.scripts.iter().any(|own| own.holds_selector(selector));
            let Some(now) = later.get(&(selector, lookup.origin)).filter(|_| is_used) else {
                continue;
            };
            let (then, now): (BTreeSet<_>, BTreeSet<_>) =
                (lookup.nodes.iter().collect(), now.iter().collect());
            let lost = then
                .iter()
                .filter_map(|&&at| Some((at, sides.alignment.later[at]?, true)))
                .filter(|(_, later, _)| !now.contains(later));
            // By itself it only leaves some out of what the script has found in another way.
            let is_sieve =
                selector.starts_with(":not(") && selector.find(')') == Some(selector.len() - 1);
            let gained = now.iter().filter(|&&&at| match sides.alignment.earlier[at] {
                Some(earlier) => {
                    let is_meant =
                        selector.contains("[tabindex") && gains_a_stop(sides, earlier, at);
                    !then.contains(&earlier) && !is_meant
                }
                // Where the script looks is known only if it has looked.
                None => {
                    lookup.origin == Searched || (selector.contains(['#', '.', '[']) && !is_sieve)
                }
            });
            let changed = lost.chain(gained.map(|&&at| (sides.anchor(at), at, false)));
            for (at, later, is_lost) in
                changed.filter(|(_, later, _)| !sides.is_plumbing(&sides.new.nodes[*later]))
            {
                let harm = sides.harm(
                    at,
                    Aspect::Lookup(shorten(selector, 80), is_lost),
                    sides.new.label(later),
                );
                harms.push(sides.by_markup(harm, later));
            }
        }
    }
    harms
}

/// This also covers code that has not run, and what it will add to the page.
pub fn scripts_name_nothing_changed(pair: &Pair) -> Vec<Harm> {
    let mut harms = Vec::new();
    for sides in pair.documents.iter().filter(|own| !own.scripts.is_empty()) {
        for (at, later, old, new) in
            sides.nodes().filter(|(_, _, old, new)| old.attributes != new.attributes)
        {
            let named = old.attributes_unlike(new).into_iter().find_map(|name| {
                let [then, now] = [old, new]
                    .map(|own| BTreeSet::from_iter(own.attribute(name).split_whitespace()));
                let is_named = |value: &&&str| {
                    sides.scripts.iter().any(|script| match name {
                        "id" => script.names_id(value),
                        "class" => script.names_class(value),
                        "role" => script.names_role(value),
                        _ => false,
                    })
                };
                let value = then
                    .symmetric_difference(&now)
                    .find(is_named)
                    .map(|value| format!("the {name} `{value}`"));
                let is_read = !["id", "class", "role"].contains(&name)
                    && (name != "tabindex" || !gains_a_stop(sides, at, later))
                    && sides.scripts.iter().any(|own| own.reads_attribute(name));
                value.or(is_read.then(|| format!("`{name}`")))
            });
            harms.extend(
                named.map(|named| {
                    sides.by_markup(sides.harm(at, Aspect::NamedByScript, named), later)
                }),
            );
        }
    }
    harms
}
