//! Texts, controls and pictures stay where they are, at every width and in print.

use super::comparison::{Comparison, Pair, Sides, pair_up};
use super::harm::{Aspect, Harm, HarmKind};
use crate::model::Area;
use crate::observation::{Fact, Node};
use crate::repair::Redraws;

/// In CSS pixels.
const ROUNDING: f32 = 1.5;
const PUSHED: f32 = 8.0;
const PUSHED_SHARE: f32 = 0.04;

fn is_elsewhere(a: Area, b: Area) -> bool {
    [a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom]
        .iter()
        .any(|gap| gap.abs() > ROUNDING)
}

pub fn nothing_moves(pair: &Pair) -> Vec<Harm> {
    let reflowing: Vec<_> = pair.comparison.reflowing(&pair.old.view).collect();
    // A rule that sets text anew moves it along its lines, and moves no box.
    let may_flow = |node: &Node| {
        pair.comparison.redraws(Redraws::Layout)
            || reflowing.iter().any(|fix| fix.declared.is_none() || !node.is_box)
    };
    let moved = |sides: &Sides,
                 areas: &dyn Fn(usize, usize) -> Option<(Area, Area)>,
                 when: String| {
        let content = sides.nodes().filter(|(_, _, old, _)| old.is_content() && !old.is_restless);
        let harms = content.filter_map(|(at, later, ..)| {
            let (then, now) = areas(at, later).filter(|&(then, now)| is_elsewhere(then, now))?;
            if then.is_empty() != now.is_empty()
                && !when.is_empty()
                && !sides.old.nodes[at].text.is_empty()
            {
                return Some(sides.harm(at, Aspect::Fact(Fact::Shown, now.is_empty()), ""));
            }
            let is_meant = may_flow(&sides.old.nodes[at])
                || sides.allows(|own| own.redraws(Redraws::Targets) && own.holds(&sides.old, at));
            (!is_meant && !then.is_empty()).then(|| sides.harm(at, Aspect::Place, &when))
        });
        harms.collect::<Vec<_>>()
    };
    let at_rest = pair.documents.iter().flat_map(|sides| {
        let areas = |at: usize, later: usize| {
            let (old, new) = (&sides.old.nodes[at], &sides.new.nodes[later]);
            old.has(Fact::Shown).then_some((old.area, new.area))
        };
        moved(sides, &areas, String::new())
    });
    let varied = pair.layouts.iter().flat_map(|(variant, then, now)| {
        moved(
            &pair.documents[0],
            &|at, later| Some((*then.get(at)?, *now.get(later)?)),
            format!(" {variant}"),
        )
    });
    at_rest.chain(varied).collect()
}

/// Controls that grow must push what lies below them, so that is weighed over the whole site.
pub fn little_is_pushed(comparison: &Comparison) -> Vec<Harm> {
    let everything: usize = comparison.before.with_guards().map(|own| own.page.content.len()).sum();
    let mut pushed = 0;
    let harms = comparison.renewed().filter(|_| comparison.redraws(Redraws::Layout)).filter(
        |(old, new)| {
            let pairs = pair_up(&old.page.content, &new.page.content, |content| &content.what);
            let moved = pairs
                .iter()
                .filter(|(a, b)| b.is_some_and(|b| (a.x - b.x).hypot(a.y - b.y) > PUSHED))
                .count();
            pushed += moved;
            moved > 0 && pushed as f32 > PUSHED_SHARE * everything as f32
        },
    );
    harms.map(|(old, _)| HarmKind::Moved.in_view(&old.view)).collect()
}
