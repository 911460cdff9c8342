//! Leading, and a type scale with no near-duplicates and nothing tiny.

use super::Move;
use super::measures::{
    Seen, blend, by_value, fraction, number, on_widest, only, ramp, share, uses, variety, weight,
};
use super::restyle::{self, Rewrite};
use crate::assessment::Assessment;
use crate::observation::craft::{Slot, Use};
use crate::repair::Situation;
use crate::repair::styles::CssRule;
use crate::tokens::{Scale, Value};

const LEADINGS: [Slot; 2] = [Slot::Leading, Slot::HeadingLeading];
const SMALLEST: f32 = 12.0;
/// Sizes closer than this do not read as different steps.
const NEAR: f32 = 1.12;
/// A smaller change of size does not show.
const VISIBLE: f32 = 1.1;

fn ease(used: &Use) -> f32 {
    match used.slot {
        Slot::Leading => ramp(used.value, 1.0, 1.4).min(ramp(used.value, 2.5, 1.8)),
        _ => ramp(used.value, 0.8, 1.1).min(ramp(used.value, 2.1, 1.5)),
    }
}

/// The leading that it should have, if it is plainly far from that.
fn better_leading(used: &Use) -> Option<f32> {
    (used.weight > 0.0 && ease(used) < 0.8).then_some(if used.slot == Slot::Leading {
        1.5
    } else {
        1.25
    })
}

pub fn leading(site: &Assessment) -> Option<f32> {
    let single = share(&uses(site, &[Slot::SingleLeading]), ease);
    blend(&[(share(&uses(site, &LEADINGS), ease), 0.85), (single, 0.15)])
}

fn sizes(site: &Assessment) -> Vec<Seen<'_>> {
    on_widest(site, &[Slot::FontSize])
}

/// Each size in use, with the size that it should give way to, if any.
fn scale(site: &Assessment) -> Vec<(f32, Option<f32>)> {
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
    by_value(&sizes(site)).into_iter().map(place).collect()
}

pub fn type_scale(site: &Assessment) -> Option<f32> {
    let all = sizes(site);
    let legible = share(&all, |used| ramp(used.value, 9.0, 14.0));
    // Headings are short, so most characters are running text.
    let modest = share(&all, |used| ramp(used.value, 28.0, 20.0));
    let count = variety(by_value(&all).into_iter().map(|own| own.1.sqrt()));
    let distinct = fraction(&scale(site), |(_, better)| better.is_none());
    blend(&[
        (legible, 0.35),
        (modest, 0.2),
        (count.map(|own| ramp(own, 18.0, 5.0)), 0.25),
        (distinct, 0.2),
    ])
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    [set_leading(situation), missing_leading(situation), one_scale(situation)]
        .into_iter()
        .flatten()
        .collect()
}

fn set_leading(situation: &Situation) -> Option<Move> {
    let all = uses(situation.assessment, &LEADINGS);
    let groups = restyle::by_declaration(only(&all, |used| better_leading(used).is_some()));
    let possible = groups.iter().filter_map(|(declaration, seen)| {
        let ideal = better_leading(seen[0].1)?;
        let mut others = all.iter().filter(|(_, used)| {
            used.weight > 0.0 && used.declaration.as_ref() == Some(declaration)
        });
        let suits_all = others.all(|(_, used)| {
            better_leading(used).is_some() || (used.slot == Slot::Leading) == (ideal > 1.4)
        });
        (declaration.values.len() == 1 && suits_all)
            .then(|| (Rewrite::of(declaration, "line-height", &number(ideal)), weight(seen)))
    });
    let (rewrites, weights): (Vec<_>, Vec<_>) = possible.unzip();
    let (patch, count) = restyle::most_of(&rewrites, situation, |some| {
        restyle::rewritten(some, &LEADINGS, "Cramped or loose leading", situation)
    })?;
    let worth = weights[..count].iter().sum::<f32>() / weight(&all);
    Some(Move::new("Give cramped or loose lines of text a comfortable leading", patch, worth))
}

fn missing_leading(situation: &Situation) -> Option<Move> {
    let all = uses(situation.assessment, &[Slot::Leading]);
    let unset = only(&all, |used| used.declaration.is_none() && better_leading(used).is_some());
    let body = CssRule::new(&["body"], &["line-height: 1.5"]).lines();
    let headings = CssRule::new(&[":where(h1, h2, h3, h4)"], &["line-height: 1.25"]).lines();
    let patch =
        restyle::added(unset.iter().map(|one| one.0), &[body, headings].concat(), situation)?;
    Some(Move::new("Give running text a leading of 1.5", patch, weight(&unset) / weight(&all)))
}

fn one_scale(situation: &Situation) -> Option<Move> {
    let (all, scale) = (sizes(situation.assessment), scale(situation.assessment));
    let merge = |&(from, to): &(f32, Option<f32>)| {
        let (to, seen) = (to.filter(|to| to / from < 1.4)?, only(&all, |used| used.value == from));
        // The size goes only if every use of it does.
        seen.iter().all(|(_, used)| used.declaration.is_some()).then_some(())?;
        let rewrite = |(declaration, _): (&crate::source::DeclarationRef, _)| {
            let is_uniform = all.iter().all(|(_, used)| {
                used.declaration.as_ref() != Some(declaration) || used.value == from
            });
            let value = restyle::scaled(declaration, 0, to / from)
                .filter(|_| is_uniform && declaration.values.len() == 1)?;
            Some(Rewrite::of(declaration, "font-size", &value))
        };
        let rewrites =
            restyle::by_declaration(seen).into_iter().map(rewrite).collect::<Option<Vec<_>>>()?;
        Some(((to / from).max(from / to), from, rewrites))
    };
    let mut merges: Vec<_> = scale.iter().filter_map(merge).collect();
    merges.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (patch, count) = restyle::most_of(&merges, situation, |some| {
        let rewrites: Vec<_> = some.iter().flat_map(|own| own.2.clone()).collect();
        restyle::rewritten(&rewrites, &[Slot::FontSize], "Off the site's type scale", situation)
    })?;
    let description = match merges[..count].iter().any(|own| own.1 < SMALLEST) {
        true => "Put the text on one type scale, raising what was too small to read",
        false => "Put the text on one type scale, without sizes that nearly repeat",
    };
    (merges[0].0 >= VISIBLE)
        .then(|| Move::new(description, patch, 0.5 * count as f32 / scale.len() as f32))
}
