//! What a candidate made worse: new faults, lost content, moved text, colours that it did not mean.

use super::matching;
use crate::model::Area;
use crate::model::{Rgba, Verdict, View};
use crate::rules::Assessment;
use crate::snapshot::{Content, Item};
use crate::snapshot::{Snapshot, Text};
use crate::source::{DeclarationRef, Document};
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

/// In CSS pixels.
const MOVED: f32 = 8.0;
/// A few things may drift by themselves; more than this share is a changed layout.
const MOVED_SHARE: f32 = 0.05;
const PUSHED_SHARE: f32 = 0.04;

#[derive(Debug)]
pub struct Harm {
    /// Completes "it was not kept because …".
    pub what: String,
    pub view: View,
    /// Places in the candidate's files that had a hand in it.
    pub suspects: Vec<(String, Range<usize>)>,
}

/// What a candidate is meant to change in how pages look.
#[derive(Default)]
pub struct Intent<'a> {
    /// The declarations whose colour changes.
    pub recolors: Vec<&'a DeclarationRef>,
    /// Lineages of the faults whose elements are drawn anew.
    pub redraws: HashSet<usize>,
    pub underlines_links: bool,
    pub grows_controls: bool,
    /// Lineages of the faults whose views may be laid out anew.
    pub reflows: HashSet<usize>,
    /// Lineages of the faults whose elements get other words.
    pub rewords: HashSet<usize>,
}

/// Also hands `before`'s lineages on to `after`.
pub fn harms(before: &Assessment, after: &mut Assessment, intent: &Intent) -> Vec<Harm> {
    let arisen = matching::inherit(after, before);
    let mut harms = Vec::new();
    let results: HashMap<_, _> = before.faults.iter().map(|f| (f.lineage, f.result)).collect();
    for (index, fault) in after.faults.iter().enumerate() {
        let (problem, page) = (fault.problem(), &fault.snapshot.view.page);
        let obscured = fault.result == Verdict::CannotVerify
            && results.get(&fault.lineage) == Some(&Verdict::Fail);
        if obscured || arisen.binary_search(&index).is_ok() {
            let mut suspects = fault.text().map(suspects_of).unwrap_or_default();
            let tag = problem.element.tag.iter();
            suspects.extend(tag.filter_map(|tag| place(&tag.document, &tag.range)));
            let what =
                format!("it caused {} at {} on {page}", problem.rule, problem.element.selector);
            harms.push(Harm { what, view: fault.snapshot.view.clone(), suspects });
        }
    }
    let later: HashMap<_, _> = after.snapshots.iter().map(|s| (&s.view, s)).collect();
    let everything: usize =
        before.snapshots.iter().map(|snapshot| snapshot.page.content.len()).sum();
    let mut pushed = 0;
    for old in before.snapshots.iter().filter(|s| s.failure.is_none()) {
        let page = &old.view.page;
        let unexplained = match later.get(&old.view) {
            None => vec![format!("{page} was gone")],
            Some(new) if Arc::ptr_eq(old, new) => Vec::new(),
            Some(new) if old.view.is_check() && new.failure.is_none() => vanished(old, new)
                .map(|item| format!("the item {} vanished from {page}", item.id))
                .collect(),
            Some(new) => match &new.failure {
                Some(failure) => vec![format!("{page} could no longer be measured: {failure}")],
                None => {
                    harms.extend(discoloured(before, old, new, intent));
                    let here = |lineages: &HashSet<usize>| -> Vec<_> {
                        let faults = before.faults.iter().filter(|fault| {
                            lineages.contains(&fault.lineage) && fault.snapshot.view.page == *page
                        });
                        faults
                            .map(|fault| {
                                (fault.snapshot.view == old.view, fault.problem().element.area)
                            })
                            .collect()
                    };
                    let reworded: Vec<_> = here(&intent.rewords)
                        .into_iter()
                        .filter_map(|(is_here, area)| is_here.then_some(area))
                        .collect();
                    let (mut disturbed, moved) = disturbed(old, new, &reworded);
                    let may_reflow = !here(&intent.reflows).is_empty();
                    let moved = if may_reflow { 0 } else { moved };
                    // Controls that grow must push what lies below them, so that is weighed over the whole site.
                    let share = moved as f32 / old.page.content.len().max(1) as f32;
                    pushed += if intent.grows_controls { moved } else { 0 };
                    if (share > MOVED_SHARE && !intent.grows_controls)
                        || (moved > 0 && pushed as f32 > PUSHED_SHARE * everything as f32)
                    {
                        disturbed.push(format!("it moved the content of {page}"));
                    }
                    // The pixels would only tell of the same harm again, and not whose it is.
                    if !may_reflow
                        && disturbed.is_empty()
                        && harms.iter().all(|harm| harm.view != old.view)
                    {
                        harms.extend(super::repaint::harm(before, old, new, intent));
                    }
                    disturbed
                }
            },
        };
        harms.extend(unexplained.into_iter().map(|what| Harm {
            what,
            view: old.view.clone(),
            suspects: Vec::new(),
        }));
    }
    harms
}

fn place(document: &Document, range: &Range<usize>) -> Option<(String, Range<usize>)> {
    Some((document.source.clone()?, range.clone()))
}

pub(super) fn places(chain: &[DeclarationRef]) -> Vec<(String, Range<usize>)> {
    chain.iter().map(DeclarationRef::source).filter_map(|d| place(&d.document, &d.range)).collect()
}

fn surface_chain(text: &Text) -> &[DeclarationRef] {
    text.surface.as_ref().map_or(&[], |surface| &surface.chain)
}

fn suspects_of(text: &Text) -> Vec<(String, Range<usize>)> {
    [places(&text.chain), places(surface_chain(text))].concat()
}

/// Pairs items with equal keys in order; an earlier item with no partner gets `None`.
fn pair_up<'a, T>(old: &'a [T], new: &'a [T], key: fn(&T) -> &str) -> Vec<(&'a T, Option<&'a T>)> {
    let mut waiting: HashMap<&str, VecDeque<&T>> = HashMap::new();
    for item in new {
        waiting.entry(key(item)).or_default().push_back(item);
    }
    let mut partner = |item| waiting.get_mut(key(item))?.pop_front();
    old.iter().map(|item| (item, partner(item))).collect()
}

/// The measurements that a check no longer makes. A linter only lists what is wrong, so its results may go.
pub fn vanished<'a>(old: &'a Snapshot, new: &'a Snapshot) -> impl Iterator<Item = &'a Arc<Item>> {
    let listed: HashSet<_> = new.page.items.iter().map(|item| &item.id).collect();
    old.page.items.iter().filter(move |item| item.is_measurement && !listed.contains(&item.id))
}

/// The texts, controls and images that a later tree no longer shows, each with its page.
pub fn lost<'a>(before: &'a Assessment, after: &'a Assessment) -> Vec<(&'a View, &'a str)> {
    let later: HashMap<_, _> =
        after.snapshots.iter().map(|s| (&s.view, &s.page.content[..])).collect();
    let of = |old: &'a Arc<Snapshot>| {
        let pairs = pair_up(
            &old.page.content,
            later.get(&old.view).copied().unwrap_or_default(),
            |content| &content.what,
        );
        pairs
            .into_iter()
            .filter(|(_, partner)| partner.is_none())
            .map(|(lost, _)| (&old.view, lost.what.as_str()))
    };
    before.snapshots.iter().flat_map(of).collect()
}

/// What is lost, and how many things moved.
fn disturbed(old: &Snapshot, new: &Snapshot, reworded: &[Area]) -> (Vec<String>, usize) {
    let page = &old.view.page;
    let pairs = pair_up(&old.page.content, &new.page.content, |content| &content.what);
    let is_inside = |content: &Content, area: &Area| {
        content.what.starts_with("text")
            && area.grown(MOVED, MOVED).holds((content.x as usize, content.y as usize))
    };
    let has_successor = |lost: &Content| {
        reworded.iter().any(|area| {
            is_inside(lost, area) && new.page.content.iter().any(|now| is_inside(now, area))
        })
    };
    let is_announced_now = |lost: &Content| {
        lost.what
            .strip_prefix("decorative ")
            .is_some_and(|what| new.page.content.iter().any(|now| now.what == what))
    };
    let lost = pairs.iter().filter(|(earlier, partner)| {
        partner.is_none() && !has_successor(earlier) && !is_announced_now(earlier)
    });
    let lost = lost.map(|(lost, _)| format!("{} was no longer visible on {page}", lost.what));
    let moved =
        pairs.iter().filter(|(a, b)| b.is_some_and(|b| (a.x - b.x).hypot(a.y - b.y) > MOVED));
    (lost.collect(), moved.count())
}

/// Covers text that axe-core skips too: in closed menus, and on gradients.
fn discoloured(before: &Assessment, old: &Snapshot, new: &Snapshot, intent: &Intent) -> Vec<Harm> {
    let is_meant =
        |chain: &[DeclarationRef]| chain.iter().any(|link| intent.recolors.contains(&link));
    let differs = |a: Option<Rgba>, b: Option<Rgba>| a.zip(b).is_some_and(|(a, b)| !a.resembles(b));
    let fill = |text: &Text| text.surface.as_ref().and_then(|surface| surface.fill);
    let harm = |(a, b): (&Text, Option<&Text>)| {
        let b = b?;
        let floor = if a.large { 3.0 } else { 4.5 };
        let (effect, suspects) = if differs(a.color, b.color) && !is_meant(&a.chain) {
            ("recoloured", places(&b.chain))
        } else if differs(fill(a), fill(b))
            && !surface_chain(a).is_empty()
            && !is_meant(surface_chain(a))
        {
            ("recoloured the background of", places(surface_chain(b)))
        } else if !before.spares(old, a) && b.contrast()? < a.contrast()?.min(floor) - 0.05 {
            ("lowered the contrast of", suspects_of(b))
        } else {
            return None;
        };
        let what = format!("it also {effect} {} on {}", a.label, old.view.page);
        Some(Harm { what, view: old.view.clone(), suspects })
    };
    let pairs = pair_up(&old.page.texts, &new.page.texts, |text| &text.label);
    pairs.into_iter().filter_map(harm).collect()
}
