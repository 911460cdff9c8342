//! Each element keeps the declarations that may apply to it, in any state and under any condition.
//!
//! They are compared without their selectors, which a build may rename. So an edited rule and a selector
//! that matches other elements show in the same way.

use super::comparison::{Comparison, Pair, Sides, Styling};
use super::footprint::arranges;
use super::harm::{Aspect, Harm, HarmKind};
use super::tints::only_colors_differ;
use crate::model::View;
use crate::observation::{Anatomy, AppliedRule};
use crate::source::apart_from_color;
use std::collections::{HashMap, HashSet};

/// No fix needs these on an element that was there.
const HIDING: [(&str, &str); 8] = [
    ("display", "none"),
    ("visibility", "hidden"),
    ("visibility", "collapse"),
    ("content-visibility", "hidden"),
    ("opacity", "0"),
    ("font-size", "0px"),
    ("pointer-events", "none"),
    ("user-select", "none"),
];

#[derive(Clone, Copy)]
pub struct Restyling<'a> {
    pub rule: &'a AppliedRule,
    pub declaration: &'a (String, String),
    pub is_gained: bool,
}

impl Restyling<'_> {
    fn key(&self) -> Styling {
        (self.rule.condition.clone(), self.rule.states.clone(), self.declaration.clone())
    }
}

/// By node.
pub fn restylings<'a>(sides: &'a Sides) -> Vec<(usize, usize, Vec<Restyling<'a>>)> {
    let mut numbers = HashMap::new();
    let mut rules: Vec<&AppliedRule> = Vec::new();
    let mut by_node = |anatomy: &'a Anatomy| {
        let mut lists = vec![Vec::new(); anatomy.nodes.len()];
        for (index, rule) in anatomy.rules.iter().enumerate() {
            let number = *numbers
                .entry((&rule.condition, &rule.states, &rule.declarations))
                .or_insert(rules.len());
            rules.extend((number == rules.len()).then_some(rule));
            rule.nodes.iter().for_each(|&node| lists[node].push((number, index)));
        }
        lists
    };
    let (then, now) = (by_node(&sides.old), by_node(&sides.new));
    let only_in = |own: &[(usize, usize)],
                   other: &[(usize, usize)],
                   anatomy: &'a Anatomy,
                   is_gained|
     -> Vec<Restyling<'a>> {
        let rules = own
            .iter()
            .filter(|(number, _)| other.iter().all(|(theirs, _)| theirs != number))
            .map(|&(_, index)| &anatomy.rules[index]);
        rules
            .flat_map(|rule| {
                rule.declarations.iter().map(move |declaration| Restyling {
                    rule,
                    declaration,
                    is_gained,
                })
            })
            .collect()
    };
    let of_node = |(at, later): (usize, usize)| {
        let (lost, gained) = (
            only_in(&then[at], &now[later], &sides.old, false),
            only_in(&now[later], &then[at], &sides.new, true),
        );
        let is_unmatched = |own: &&Restyling, others: &[Restyling]| {
            !others.iter().any(|other| {
                other.declaration == own.declaration
                    && (&other.rule.condition, &other.rule.states)
                        == (&own.rule.condition, &own.rule.states)
            })
        };
        let changed = gained
            .iter()
            .filter(|own| is_unmatched(own, &lost))
            .chain(lost.iter().filter(|own| is_unmatched(own, &gained)));
        Some((at, later, changed.copied().collect::<Vec<_>>())).filter(|own| !own.2.is_empty())
    };
    sides.nodes().map(|own| (own.0, own.1)).filter_map(of_node).collect()
}

pub fn meant_by_models(pair: &Pair) -> Vec<Styling> {
    let of = |sides: &Sides| -> Vec<Styling> {
        let meant = restylings(sides).into_iter().flat_map(|(at, _, changes)| {
            changes.into_iter().filter(move |change| {
                sides.allows(|own| {
                    own.is_by_model() && own.may_style(&sides.old, at, &change.declaration.0)
                })
            })
        });
        meant.map(|own| own.key()).collect()
    };
    pair.documents.iter().flat_map(of).collect()
}

/// The nodes that a declaration which is to get another colour applies to.
fn painted(comparison: &Comparison, sides: &Sides) -> HashSet<usize> {
    let is_recolored = |stamp: &String| {
        sides.observations[0].declaration(stamp).is_some_and(|own| comparison.recolors(&own))
    };
    let rules = sides.old.rules.iter().filter(|rule| rule.stamps.iter().any(is_recolored));
    rules.flat_map(|rule| rule.nodes.iter().copied()).collect()
}

pub fn declarations_stay(pair: &Pair) -> Vec<Harm> {
    let mut harms = Vec::new();
    for sides in &pair.documents {
        let (anatomy, painted) = (&sides.old, painted(pair.comparison, sides));
        for (at, later, changes) in restylings(sides) {
            let node = &anatomy.nodes[at];
            let rest = |own: &Restyling| apart_from_color(&own.declaration.0, &own.declaration.1);
            let only_recolors = |own: &Restyling| {
                rest(own).is_some_and(|left| {
                    left.is_empty()
                        || changes.iter().any(|other| {
                            other.is_gained != own.is_gained && rest(other).as_ref() == Some(&left)
                        })
                })
            };
            let is_painted = anatomy.lineage(at).any(|own| painted.contains(&own))
                || sides.allows(|own| !own.proposal.fix.recolors.is_empty() && own.touches(node));
            let is_meant = |own: &&Restyling| {
                let (property, value) = own.declaration;
                let hides = own.is_gained
                    && HIDING.contains(&(property, value.trim_end_matches(" !important")));
                let is_animated = node.is_restless && own.rule.selector == "its style attribute";
                // A script places what it draws by where other things lie.
                let follows = own.rule.selector == "its style attribute"
                    && !sides.allows(|own| own.touches(node))
                    && only_numbers_differ(own, &changes)
                    && pair.may_reflow();
                // A build defines a theme's variable for as long as some class reads it.
                let comes_and_goes = sides.is_generated
                    && property.starts_with("--")
                    && node.name == "html"
                    && changes.iter().all(|other| {
                        other.declaration.0 != *property || other.is_gained == own.is_gained
                    });
                let is_dropped =
                    sides.allows(|fix| fix.is_by_model()) && drops_a_provision(own, &changes);
                let is_retinted = (sides.spreads() || is_painted)
                    && changes.iter().any(|other| {
                        other.is_gained != own.is_gained
                            && other.declaration.0 == *property
                            && (&other.rule.condition, &other.rule.states)
                                == (&own.rule.condition, &own.rule.states)
                            && only_colors_differ(property, &other.declaration.1, value)
                    });
                is_animated
                    || is_retinted
                    || comes_and_goes
                    || follows
                    || (!hides
                        && !is_dropped
                        && ((is_painted && only_recolors(own))
                            || sides.allows(|fix| fix.may_style(anatomy, at, property))
                            || pair.comparison.shared.contains(&own.key())))
            };
            let Some(change) = changes.iter().find(|own| !is_meant(own)) else { continue };
            let Restyling { rule, declaration: (property, _), .. } = change;
            let source = match (rule.selector.as_str(), rule.condition.as_str()) {
                (inline @ "its style attribute", _) => inline.to_owned(),
                (selector, "") => format!("`{selector}`"),
                (selector, condition) => format!("`{selector}` in `{condition}`"),
            };
            let written = rule
                .stamps
                .iter()
                .filter(|_| change.is_gained)
                .filter_map(|stamp| sides.observations[1].declaration(stamp));
            let written: Vec<_> = written.filter(|own| own.written().0 == *property).collect();
            harms.push(sides.by_markup(
                sides.harm(at, Aspect::Style(property.clone()), source).by(&[&written]),
                later,
            ));
        }
        harms.extend(wrappers_take_no_states(sides));
    }
    harms
}

/// What the site does for print, for less motion or for more contrast is gone, or differs in more than colour.
fn drops_a_provision(own: &Restyling, changes: &[Restyling]) -> bool {
    let (condition, (property, value)) = (&own.rule.condition, own.declaration);
    let is_by_width = condition.contains("width");
    let replaces = |other: &Restyling| {
        other.is_gained
            && (&other.rule.condition, &other.declaration.0) == (condition, property)
            && (is_by_width
                || apart_from_color(property, value).is_some_and(|rest| {
                    rest.is_empty()
                        || Some(rest) == apart_from_color(property, &other.declaration.1)
                }))
    };
    let lays_out = is_by_width && arranges(property);
    !own.is_gained && condition.contains("@media") && !lays_out && !changes.iter().any(replaces)
}

fn only_numbers_differ(own: &Restyling, changes: &[Restyling]) -> bool {
    let bare = |value: &str| value.replace(|c: char| c.is_ascii_digit() || ".-".contains(c), "");
    changes.iter().any(|other| {
        other.is_gained != own.is_gained
            && other.declaration.0 == own.declaration.0
            && bare(&other.declaration.1) == bare(&own.declaration.1)
    })
}

/// At rest a wrapper's styles show in the picture. Those that wait for the pointer or a script would not.
fn wrappers_take_no_states(sides: &Sides) -> Vec<Harm> {
    let is_wrapper = |&at: &usize| {
        let mut children = sides
            .new
            .nodes
            .iter()
            .enumerate()
            .skip(at + 1)
            .take(1)
            .filter(|(_, own)| own.parent == Some(at));
        sides.alignment.earlier[at].is_none()
            && children.any(|(child, _)| sides.alignment.earlier[child].is_some())
    };
    let waiting = sides
        .new
        .rules
        .iter()
        .filter(|rule| rule.states.starts_with(":hover") && !rule.declarations.is_empty())
        // One for a part of every element, such as its scrollbar, is not meant for the wrapper.
        .filter(|rule| !rule.selector.trim_start_matches('*').starts_with("::"));
    let harms = waiting.filter_map(|rule| {
        let at = rule.nodes.iter().copied().find(is_wrapper)?;
        let aspect = Aspect::Style(rule.declarations[0].0.clone());
        Some(sides.by_markup(
            sides.harm(sides.anchor(at + 1), aspect, format!("`{}`", rule.selector)),
            at,
        ))
    });
    harms.collect()
}

/// Rules that match nothing in one view, and differ there. Some other view has to show each.
#[derive(Default)]
pub struct Unseen {
    changed: Vec<(View, String)>,
    shown: HashSet<String>,
}

impl Unseen {
    pub fn note(&mut self, pair: &Pair) {
        // A rule's fix knows which rules it edits, as when it takes along the colours of states.
        let is_by_model = pair.comparison.fixes.iter().any(|(own, _)| own.declared.is_none());
        for sides in pair.documents.iter().filter(|_| is_by_model) {
            let [then, now] =
                [&sides.old, &sides.new].map(|own| HashSet::<_>::from_iter(&own.dormant));
            let changed = then.symmetric_difference(&now).filter(|own| !own.is_empty());
            self.changed.extend(changed.map(|own| (pair.old.view.clone(), own.to_string())));
            self.shown.extend(
                sides.old.rules.iter().chain(&sides.new.rules).map(|rule| rule.digest.clone()),
            );
        }
    }

    pub fn harm(&self) -> Option<Harm> {
        let (view, _) = self.changed.iter().find(|(_, digest)| !self.shown.contains(digest))?;
        Some(HarmKind::UnseenStyle.in_view(view))
    }
}
