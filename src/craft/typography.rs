//! Leading, and a type scale with no near-duplicates and nothing tiny.

use super::Move;
use super::measures::{Seen, fraction, number, only, share, uses, weight};
use super::restyle::{self, Rewrite};
use crate::assessment::Assessment;
use crate::observation::craft::{Slot, Use};
use crate::repair::Situation;
use crate::repair::styles::{CssRule, name_of};
use crate::tokens::{Scale, Value};
use std::collections::BTreeMap;

const LEADINGS: [Slot; 2] = [Slot::Leading, Slot::HeadingLeading];
const SMALLEST: f32 = 12.0;
/// Sizes closer than this do not read as different.
const NEAR: f32 = 1.08;

/// The leading that it should have, if it has not.
fn better_leading(used: &Use) -> Option<f32> {
    let (range, ideal) =
        if used.slot == Slot::Leading { (1.39..=1.91, 1.5) } else { (0.89..=1.41, 1.25) };
    (used.weight > 0.0 && !range.contains(&used.value)).then_some(ideal)
}

pub fn leading(site: &Assessment) -> Option<f32> {
    share(&uses(site, &LEADINGS), |used| f32::from(better_leading(used).is_none()))
}

/// In the widest viewport, since a narrow one has a scale of its own.
fn sizes(site: &Assessment) -> Vec<Seen<'_>> {
    let widest =
        site.observations.iter().map(|observation| observation.craft.width).fold(0.0, f32::max);
    let mut all = uses(site, &[Slot::FontSize]);
    all.retain(|(observation, used)| used.weight > 0.0 && observation.craft.width == widest);
    all
}

/// Each size in use, with the size that it should give way to, if any.
fn scale(site: &Assessment) -> Vec<(f32, Option<f32>)> {
    let mut weights: BTreeMap<String, (f32, f32)> = BTreeMap::new();
    for (_, used) in sizes(site) {
        weights.entry(number(used.value)).or_insert((used.value, 0.0)).1 += used.weight;
    }
    let mut heaviest: Vec<_> = weights.into_values().collect();
    heaviest.sort_by(|a, b| b.1.total_cmp(&a.1));
    let tokens = site.rulebook.tokens.all.iter().filter_map(|token| {
        if let Value::Pixels(Scale::FontSize, size) = token.value { Some(size) } else { None }
    });
    let mut steps: Vec<f32> = tokens.collect();
    let place = |(size, _): (f32, f32)| {
        let wanted = size.max(SMALLEST);
        let apart = |step: &f32| (step / wanted).max(wanted / step);
        let near = steps.iter().copied().filter(|step| apart(step) < NEAR);
        let nearest = near.min_by(|a, b| apart(a).total_cmp(&apart(b)));
        steps.extend(nearest.is_none().then_some(wanted));
        (size, Some(nearest.unwrap_or(wanted)).filter(|step| (step - size).abs() > 0.02))
    };
    heaviest.into_iter().map(place).collect()
}

pub fn type_scale(site: &Assessment) -> Option<f32> {
    fraction(&scale(site), |(_, better)| better.is_none())
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    leading_moves(situation).into_iter().chain(scale_moves(situation)).collect()
}

fn leading_moves(situation: &Situation) -> Vec<Move> {
    let all = uses(situation.assessment, &LEADINGS);
    let off = only(&all, |used| better_leading(used).is_some());
    let mut moves = Vec::new();
    for (declaration, seen) in restyle::by_declaration(off.iter().copied()) {
        let ideal = better_leading(seen[0].1).unwrap_or(1.5);
        let mut others = all.iter().filter(|(_, used)| {
            used.weight > 0.0 && used.declaration.as_ref() == Some(declaration)
        });
        let rewrite = Rewrite {
            declaration: declaration.clone(),
            in_place: vec![(0, number(ideal))],
            overriding: vec![format!("line-height: {ideal}")],
        };
        if declaration.values.len() == 1
            && others.all(|(_, used)| {
                better_leading(used).is_some() || (used.slot == Slot::Leading) == (ideal > 1.4)
            })
        {
            let reason = "Cramped or loose leading";
            let patch = restyle::rewritten(&[rewrite], &LEADINGS, reason, situation);
            let description = format!("Set the leading of {} to {ideal}", name_of(declaration));
            let worth = weight(&seen) / weight(&all);
            moves.push(Move::new(description, patch.unwrap_or_default(), worth).shown_by(&seen));
        }
    }
    let unset = only(&off, |used| used.declaration.is_none() && used.slot == Slot::Leading);
    let body = CssRule::new(&["body"], &["line-height: 1.5"]).lines();
    let headings = CssRule::new(&[":where(h1, h2, h3, h4)"], &["line-height: 1.25"]).lines();
    let views = unset.iter().map(|one| one.0);
    if let Some(patch) = restyle::added(views, &[body, headings].concat(), situation) {
        let worth = weight(&unset) / weight(&all);
        moves.push(Move::new("Give running text a leading of 1.5", patch, worth).shown_by(&unset));
    }
    moves
}

fn scale_moves(situation: &Situation) -> Vec<Move> {
    let (all, scale) = (sizes(situation.assessment), scale(situation.assessment));
    let merge = |&(from, to): &(f32, Option<f32>)| {
        let (to, seen) = (to?, only(&all, |used| used.value == from));
        // The size goes only if every use of it does.
        seen.iter().all(|(_, used)| used.declaration.is_some()).then_some(())?;
        let rewrite = |(declaration, _): (&crate::source::DeclarationRef, _)| {
            let is_uniform = all.iter().all(|(_, used)| {
                used.declaration.as_ref() != Some(declaration) || used.value == from
            });
            let value = restyle::scaled(declaration, 0, to / from)
                .filter(|_| is_uniform && declaration.values.len() == 1)?;
            Some(Rewrite {
                declaration: declaration.clone(),
                overriding: vec![format!("font-size: {value}")],
                in_place: vec![(0, value)],
            })
        };
        let groups = restyle::by_declaration(seen.iter().copied());
        let rewrites = groups.into_iter().map(rewrite).collect::<Option<Vec<_>>>()?;
        let (verb, link, reason) = match from < SMALLEST {
            true => ("Raise", "to", "Type too small to read"),
            false => ("Merge", "into", "A near-duplicate of another type size"),
        };
        let description =
            format!("{verb} the type size {}px {link} {}px", number(from), number(to));
        let patch = restyle::rewritten(&rewrites, &[Slot::FontSize], reason, situation)
            .filter(|_| to / from < 1.3)?;
        Some(Move::new(description, patch, 1.0 / scale.len() as f32).shown_by(&seen))
    };
    scale.iter().filter_map(merge).collect()
}
