//! Tells which faults of a later tree are the faults of an earlier one.
//!
//! Lines shift, ids are generated and wrappers come and go, so none of those is relied on. Each
//! earlier fault excuses at most one later fault.

use crate::assessment::{Assessment, Fault, KnownBy};
use crate::model::{Diff, Environment, Gap, State, Verdict};
use crate::observation::{Observation, Pose, Visible};
use std::collections::{HashMap, HashSet};

/// A contrast that fell by more than this is a new fault, though the old one failed too.
const WORSE: f64 = 0.05;
const SIMILAR_TEXT: f64 = 0.6;
/// The share of content that a page must keep to be the same page under another name.
const SAME_PAGE: f64 = 0.5;

type Likeness<'a> = &'a dyn Fn(&Fault, &Fault) -> bool;

/// Marks as new the faults that `base` lacks. Without a base, those on changed lines are.
pub fn mark_new(head: &mut Assessment, base: Option<&Assessment>, diff: &Diff) {
    let paired = base.map(|base| pair(base, head, diff)).unwrap_or_default();
    let observations = base.into_iter().flat_map(|base| &base.observations);
    let unseen = observations.filter(|s| {
        s.failure.is_some() && s.view.state().is_none() && s.documents().next().is_some()
    });
    let unseen: HashSet<_> = unseen.map(|observation| observation.view.page()).collect();
    let ids: HashSet<_> = base
        .iter()
        .flat_map(|base| &base.observations)
        .filter_map(|own| own.view.state())
        .collect();
    let was_cut_short = base.is_some_and(|base| base.coverage.has(Gap::CutShort));
    let mut earlier: HashMap<_, Vec<_>> = HashMap::new();
    for old in base.iter().flat_map(|base| &base.faults) {
        earlier
            .entry((old.sighting.rule.clone(), old.sighting.element.text.clone()))
            .or_default()
            .push(old);
    }
    for (index, fault) in head.faults.iter_mut().enumerate() {
        let is_unsought =
            was_cut_short && fault.view().state().is_some_and(|state| !ids.contains(state));
        // A state goes by its control, so a new or reworded one may open on an old fault.
        let was_elsewhere = || {
            let mut alike = earlier
                .get(&(fault.sighting.rule.clone(), fault.sighting.element.text.clone()))
                .into_iter()
                .flatten();
            let is_same = |old: &&Fault| {
                old.view().environment == fault.view().environment
                    && old.sighting.pose == fault.sighting.pose
                    && is_identical(old, fault)
                    && !is_worse(old, fault, false)
            };
            fault.view().state().is_some() && !is_on_changed_line(fault, diff) && alike.any(is_same)
        };
        fault.new = match () {
            () if base.is_none() || unseen.contains(fault.view().page()) => {
                is_on_changed_line(fault, diff)
            }
            () if paired.contains_key(&index) || was_elsewhere() => false,
            () => !is_unsought || is_on_changed_line(fault, diff),
        };
    }
}

/// Hands lineage and newness on to the faults that persist, and returns the others' indexes.
pub fn inherit(later: &mut Assessment, earlier: &Assessment) -> Vec<usize> {
    let paired = pair(earlier, later, &Diff::default());
    let mut arisen = Vec::new();
    for (index, fault) in later.faults.iter_mut().enumerate() {
        match paired.get(&index).map(|&at| &earlier.faults[at]) {
            Some(same) => {
                (fault.lineage, fault.new, fault.waived) = (same.lineage, same.new, same.waived)
            }
            None => {
                // Counted down from the top, clear of every lineage that was handed on.
                fault.lineage = usize::MAX - index;
                arisen.push(index);
            }
        }
    }
    arisen
}

fn is_on_changed_line(fault: &Fault, diff: &Diff) -> bool {
    let element = fault.sighting.element.location();
    // What an outside check measures may rest on any line.
    fault.sighting.item.is_some()
        || [&element, &fault.cause].into_iter().flatten().any(|at| diff.adds(at))
}

/// One rule in one view and pose. A state is the same on whichever page it was opened.
/// Those that only one tree has are taken together, as their controls may just have been reworded.
fn bucket<'a>(
    fault: &'a Fault,
    page: &'a str,
    in_both: &HashSet<&State>,
) -> (&'a str, &'a Environment, Option<Pose>, &'a str) {
    let place = fault
        .view()
        .state()
        .map_or(page, |state| if in_both.contains(state) { &state.id } else { "" });
    (place, &fault.view().environment, fault.sighting.pose, &fault.sighting.rule)
}

/// From each later fault's index to its earlier self's.
fn pair(earlier: &Assessment, later: &Assessment, diff: &Diff) -> HashMap<usize, usize> {
    let renamed = renamed_pages(earlier, later);
    let [then, now] = [earlier, later].map(|own| {
        HashSet::<_>::from_iter(own.observations.iter().filter_map(|own| own.view.state()))
    });
    let in_both = &then & &now;
    let mut waiting: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, fault) in earlier.faults.iter().enumerate() {
        let page = fault.view().page().as_str();
        let key = bucket(fault, renamed.get(page).unwrap_or(&page), &in_both);
        waiting.entry(key).or_default().push(index);
    }
    // Of identical twins, the one on an unchanged line is the old one.
    let mut order: Vec<_> = (0..later.faults.len()).collect();
    order.sort_by_cached_key(|&index| {
        let location = later.faults[index].sighting.element.location();
        location.is_some_and(|at| diff.adds(&at))
    });
    let in_place = diff.0.is_empty();
    let tests: [Likeness; 4] = [
        &|old, new| in_place && is_identical(old, new) && selector(old) == selector(new),
        &is_identical,
        &is_restyled,
        &is_reworded,
    ];
    let mut paired = HashMap::new();
    for is_same in tests {
        order.retain(|&index| {
            let new = &later.faults[index];
            let Some(candidates) = waiting.get_mut(&bucket(new, new.view().page(), &in_both))
            else {
                return false;
            };
            let fits = |&at: &usize| {
                is_same(&earlier.faults[at], new) && !is_worse(&earlier.faults[at], new, in_place)
            };
            let found = candidates.iter().position(fits);
            paired.extend(found.map(|position| (index, candidates.remove(position))));
            found.is_none()
        });
    }
    paired
}

fn selector(fault: &Fault) -> &str {
    &fault.sighting.element.selector
}

/// A fix may cost an item that fails anyway some of its measure; a pull request may not.
fn is_worse(old: &Fault, new: &Fault, is_a_fix: bool) -> bool {
    let has_fallen = match (old.sighting.measured, new.sighting.measured, &new.sighting.item) {
        (Some(old), _, Some(item)) => {
            !is_a_fix && item.margin(old).is_some_and(|margin| margin < 0.0)
        }
        (Some(old), Some(new), None) => new < old - WORSE,
        _ => false,
    };
    (old.result != Verdict::Fail && new.result == Verdict::Fail) || has_fallen
}

fn is_identical(old: &Fault, new: &Fault) -> bool {
    is_restyled(old, new) && old.sighting.element.classes == new.sighting.element.classes
}

fn is_restyled(old: &Fault, new: &Fault) -> bool {
    let (a, b) = (&old.sighting.element, &new.sighting.element);
    // A declaration is shown on one element of many, and which that is may change.
    if let (Some(a), Some(b)) = (&old.sighting.declaration, &new.sighting.declaration)
        && new.known_by == KnownBy::Declaration
    {
        return (a.written(), a.selector()) == (b.written(), b.selector());
    }
    new.known_by == KnownBy::Page
        || (a.name == b.name && a.purpose == b.purpose && a.text == b.text)
}

/// The same element with its text edited: the old text is gone, and this one stands in its place.
fn is_reworded(old: &Fault, new: &Fault) -> bool {
    let (a, b) = (&old.sighting.element, &new.sighting.element);
    new.known_by != KnownBy::Declaration
        && (a.name == b.name && a.purpose == b.purpose && a.classes == b.classes)
        && (a.selector == b.selector || strsim::sorensen_dice(&a.text, &b.text) >= SIMILAR_TEXT)
        && (b.text.starts_with(&a.text) || !new.observation.page.words.contains(&a.text))
}

/// Pairs pages that vanished with pages that appeared, by what they show.
fn renamed_pages<'a>(earlier: &'a Assessment, later: &'a Assessment) -> HashMap<&'a str, &'a str> {
    let only_in = |own: &'a Assessment, other: &Assessment| -> Vec<&'a Observation> {
        let measured = |s: &&std::sync::Arc<Observation>| s.failure.is_none();
        let known: HashSet<_> =
            other.observations.iter().filter(measured).map(|s| s.view.page()).collect();
        let mut seen = HashSet::new();
        let own = own.observations.iter().filter(measured).map(|s| &**s);
        own.filter(|s| !known.contains(s.view.page()) && seen.insert(s.view.page())).collect()
    };
    let content = |s: &'a Observation| -> HashSet<&Visible> {
        s.page.content.iter().map(|c| &c.what).collect()
    };
    let mut appeared: Vec<_> =
        only_in(later, earlier).into_iter().map(|s| (s, content(s))).collect();
    let mut renamed = HashMap::new();
    for gone in only_in(earlier, later) {
        let old = content(gone);
        let shared = |new: &HashSet<&Visible>| {
            old.intersection(new).count() as f64 / old.union(new).count().max(1) as f64
        };
        let scores = appeared.iter().map(|(_, new)| shared(new)).enumerate();
        if let Some((best, score)) = scores.max_by(|a, b| a.1.total_cmp(&b.1))
            && score >= SAME_PAGE
        {
            renamed.insert(gone.view.page().as_str(), appeared.remove(best).0.view.page().as_str());
        }
    }
    renamed
}
