//! Vertical rhythm. Sideways spacing is left alone, since gutters come in matched pairs.

use super::Move;
use super::measures::{Seen, number, only, share, uses, weight};
use super::restyle::{self, Rewrite};
use crate::assessment::Assessment;
use crate::observation::craft::Slot;
use crate::repair::Situation;
use crate::source::DeclarationRef;
use crate::tokens::{Scale, Value};
use std::collections::BTreeMap;

const SLOTS: [Slot; 4] =
    [Slot::MarginTop, Slot::MarginBottom, Slot::PaddingTop, Slot::PaddingBottom];
const GRID: f32 = 4.0;

/// The nearest of the brand's spaces, or else of the grid, which has half steps at its small end.
fn snapped(space: f32, site: &Assessment) -> f32 {
    let tokens = site.rulebook.tokens.all.iter().filter_map(|token| match token.value {
        Value::Pixels(Scale::Spacing, step) if (step - space).abs() <= space / 4.0 => Some(step),
        _ => None,
    });
    let step = if space < 7.0 { GRID / 2.0 } else { GRID };
    let on_grid = if space <= 2.0 { space } else { (space / step).round() * step };
    tokens.min_by(|a, b| (a - space).abs().total_cmp(&(b - space).abs())).unwrap_or(on_grid)
}

fn is_off(space: f32, site: &Assessment) -> bool {
    (snapped(space, site) - space).abs() > 0.1
}

pub fn rhythm(site: &Assessment) -> Option<f32> {
    share(&uses(site, &SLOTS), |used| f32::from(!is_off(used.value, site)))
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let site = situation.assessment;
    let all = uses(site, &SLOTS);
    let mut by_value: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (observation, used) in only(&all, |used| used.weight > 0.0 && is_off(used.value, site)) {
        by_value.entry(number(used.value)).or_default().push((observation, used));
    }
    let snap = |(written, seen): (String, Vec<Seen>)| {
        let (from, to) = (seen[0].1.value, snapped(seen[0].1.value, site));
        let groups = restyle::by_declaration(seen.iter().copied());
        let possible = groups.iter().filter_map(|(declaration, own)| {
            Some((rewrite(declaration, own, &all, to / from)?, weight(own)))
        });
        let (rewrites, weights): (Vec<_>, Vec<_>) = possible.unzip();
        let reason = format!("Off the vertical rhythm by {}px", number((to - from).abs()));
        let (patch, count) = restyle::most_of(&rewrites, situation, |some| {
            restyle::rewritten(some, &SLOTS, &reason, situation)
        })?;
        let worth = weights[..count].iter().sum::<f32>() / weight(&all);
        let description = format!("Snap vertical spaces of {written}px to {}px", number(to));
        Some(Move::new(description, patch, worth).shown_by(&seen))
    };
    by_value.into_iter().filter_map(snap).collect()
}

fn rewrite(
    declaration: &DeclarationRef,
    seen: &[Seen],
    all: &[Seen],
    factor: f32,
) -> Option<Rewrite> {
    let (name, values) = (declaration.written().0.to_ascii_lowercase(), declaration.values.len());
    let (mut in_place, mut overriding) = (Vec::new(), Vec::new());
    let longhands = ["margin-top", "margin-bottom", "padding-top", "padding-bottom"];
    for (slot, longhand) in SLOTS.into_iter().zip(longhands) {
        let Some((_, first)) = seen.iter().find(|(_, used)| used.slot == slot) else { continue };
        // A length in `em` comes to other sizes elsewhere.
        let mut others = all.iter().filter(|(_, used)| {
            used.slot == slot && used.weight > 0.0 && used.declaration.as_ref() == Some(declaration)
        });
        others.all(|(_, used)| used.value == first.value).then_some(())?;
        let index = match values {
            _ if longhand.ends_with("top") => 0,
            _ if name.ends_with("block") => values - 1,
            3.. => 2,
            _ => 0,
        };
        let value = restyle::scaled(declaration, index, factor)?;
        overriding.push(format!("{longhand}: {value}"));
        // One value stands for all four sides, and the sideways ones stay.
        let is_shared = values == 1 && !name.contains('-');
        let sideways = restyle::scaled(declaration, 0, 1.0).filter(|_| is_shared);
        in_place.push((index, sideways.map_or(value.clone(), |same| format!("{value} {same}"))));
    }
    in_place.dedup();
    Some(Rewrite { declaration: declaration.clone(), in_place, overriding })
}
