//! Finds the nearest colour that suits every use of a declaration, or one for each surface.

use super::context::Context;
use super::culprit::{is_near_white, is_reversed};
use super::goal::Goal;
use crate::model::Rgba;
use crate::observation::{Place, Text};
use crate::repair::styles::Scope;
use std::collections::BTreeMap;

/// In OKLCH lightness: how far a colour may move where it also lies on a picture that we cannot read.
const UNSEEN_SHIFT: f32 = 0.1;
/// Where white text has to turn dark, a bare pass would look muddy.
const FLIPPED_CONTRAST: f32 = 7.0;
/// Surfaces that hold no more than this share of a colour's texts do not set the colour of all.
const RARE: f32 = 0.05;
const MOST_RARE_SURFACES: usize = 3;
/// In OKLab: how much further they may take it.
const DRAG: f32 = 0.08;

/// One text's demand on the colour. Equal demands are checked once.
pub struct Demand<'a> {
    pub text: &'a Text,
    pub floor: f32,
    pub is_target: bool,
    /// A rule of its own can keep its colour, so it need not get one from the far side of its background.
    pub keeps_side: bool,
    /// How many texts make it.
    pub count: usize,
}

impl<'a> Demand<'a> {
    pub fn of_target(text: &'a Text, goal: &Goal) -> Self {
        Self { text, floor: goal.floor(text), is_target: true, keeps_side: false, count: 1 }
    }
}

/// Another colour for the text on one surface, or under one query.
pub struct Split<'a> {
    pub scope: Scope<'a>,
    pub color: Rgba,
}

pub struct Solver {
    pub original: Rgba,
    pub shades: Vec<Rgba>,
    /// The declaration holds bare channels, and each use adds its own alpha.
    pub keeps_alpha: bool,
    pub may_flip: bool,
}

impl Solver {
    pub fn suits(&self, shade: Rgba, demand: &Demand) -> bool {
        let text = demand.text;
        let own_alpha = text.color.filter(|_| self.keeps_alpha).map(Rgba::alpha);
        let ink = shade.with_alpha(own_alpha.unwrap_or(shade.alpha()));
        let flips = is_near_white(self.original) && !is_near_white(shade);
        match text.contrast_in(ink) {
            None => (shade.lightness() - self.original.lightness()).abs() <= UNSEEN_SHIFT,
            Some(ratio) if ratio >= demand.floor && !text.stands_apart(Some(ink), None) => false,
            Some(_) if demand.keeps_side && text.changes_side_in(ink) => false,
            Some(_) if flips && is_reversed(text) && !(self.may_flip && demand.is_target) => false,
            Some(ratio) if flips && demand.is_target && !self.may_flip => {
                ratio >= demand.floor.max(FLIPPED_CONTRAST)
            }
            Some(ratio) => ratio >= demand.floor,
        }
    }

    pub fn suits_all(&self, shade: Rgba, demands: &[Demand]) -> bool {
        demands.iter().all(|demand| self.suits(shade, demand))
    }

    fn nearest(&self, groups: &[&[Demand]]) -> Option<Rgba> {
        let suits = |&shade: &Rgba| groups.iter().all(|group| self.suits_all(shade, group));
        self.shades.iter().copied().find(suits)
    }
}

/// The nearest colour for all but the rare surfaces.
fn for_most(solver: &Solver, all: &[&[Demand]]) -> Option<Rgba> {
    let count = |group: &[Demand]| group.iter().map(|own| own.count).sum::<usize>() as f32;
    let total: f32 = all.iter().copied().map(count).sum();
    let common = all.iter().copied().filter(|group| count(group) > total * RARE);
    solver.nearest(&common.collect::<Vec<_>>())
}

/// Whether the rule for a surface would also colour some of these texts.
fn reaches(scope: Scope, group: &[Demand]) -> bool {
    let Some((selector, Place::Around)) = scope.surface.filter(|_| scope.media.is_none()) else {
        return false;
    };
    group.iter().flat_map(|own| &own.text.surface).any(|own| own.is_within(selector))
}

/// The declaration's own colour, and a rule for each surface that it does not suit.
pub fn choose<'a>(
    solver: &Solver,
    groups: &BTreeMap<Context<'a>, Vec<Demand>>,
    can_split: bool,
    spares_most: bool,
) -> (Rgba, Vec<Split<'a>>) {
    let all: Vec<&[Demand]> = groups.values().map(Vec::as_slice).collect();
    let for_all = solver.nearest(&all);
    let is_dragged = |most: &Rgba| for_all.is_some_and(|own| own.distance(*most) > DRAG);
    let most = spares_most.then(|| for_most(solver, &all)).flatten().filter(is_dragged);
    if !can_split || (for_all.is_some() && most.is_none()) {
        return (for_all.unwrap_or(solver.original), Vec::new());
    }
    // Any group's own colour may serve as the general one; take that which leaves least to do.
    let own: Vec<_> = all.iter().map(|group| solver.nearest(&[group])).collect();
    let on_light = all.iter().copied().filter(|group| {
        let mut backgrounds = group.iter().flat_map(|demand| &demand.text.backgrounds);
        backgrounds.clone().next().is_some() && backgrounds.all(|b| is_near_white(*b))
    });
    let shared = solver.nearest(&on_light.collect::<Vec<_>>());
    // The rule for a surface in one theme, or on another surface, has to follow the wider one.
    let mut in_order: Vec<_> = groups.iter().zip(&own).collect();
    in_order.sort_by_cached_key(|((context, group), _)| {
        let outer = groups.keys().flatten().filter(|own| reaches(**own, group)).count();
        context.map(|own| (own.is_variant, own.media, own.depth(), outer))
    });
    let plan = |general: Rgba| {
        let (mut exceptions, mut unmended) = (Vec::new(), 0);
        for &((context, group), own) in &in_order {
            // Under a variant, a text still gets the exception that is made for it at rest.
            let inherited = exceptions.iter().find(|split: &&Split| {
                let at_rest = groups[&Some(split.scope)].iter().filter(|_| !split.scope.is_variant);
                let is_varied = |own: &Demand| {
                    group.iter().any(|other| {
                        other.text.variant.is_some() && other.text.holder == own.text.holder
                    })
                };
                at_rest.clone().any(is_varied) && !solver.suits_all(split.color, group)
            });
            let wider = exceptions.iter().rfind(|split| {
                context.is_some_and(|own| own.narrows(split.scope) || reaches(split.scope, group))
            });
            let is_overruled = inherited.is_some()
                || wider.is_some_and(|split| !solver.suits_all(split.color, group));
            let is_served = context.is_some_and(|own| {
                let is_same =
                    |split: &&Split| !split.scope.is_variant && split.scope.surface == own.surface;
                own.is_variant
                    && exceptions
                        .iter()
                        .find(is_same)
                        .is_some_and(|split| solver.suits_all(split.color, group))
            });
            if is_served || (solver.suits_all(general, group) && !is_overruled) {
                continue;
            }
            unmended += usize::from(context.is_none() || own.is_none());
            let color = own.unwrap_or(solver.original);
            match *context {
                Some(scope) if color != general || is_overruled => {
                    exceptions.push(Split { scope, color })
                }
                None if group.iter().any(|d| !d.is_target && !solver.suits(general, d)) => {
                    return None;
                }
                _ => {}
            }
        }
        Some((unmended, general, exceptions))
    };
    if let Some(color) = for_all {
        let split =
            most.and_then(plan).filter(|own| own.0 == 0 && own.2.len() <= MOST_RARE_SURFACES);
        return split.map_or((color, Vec::new()), |own| (own.1, own.2));
    }
    let candidates =
        [solver.original].into_iter().chain(shared).chain(own.iter().flatten().copied());
    let best = candidates.filter_map(plan).min_by_key(|plan| (plan.0, plan.2.len()));
    best.map_or((solver.original, Vec::new()), |plan| (plan.1, plan.2))
}
