//! Vertical rhythm, and room around text. Sideways spacing is left alone, since gutters come in matched pairs.

use super::Move;
use super::measures::{
    Seen, blend, by_value, number, on_widest, only, ramp, share, uses, variety, weight,
};
use super::restyle::{self, Rewrite};
use crate::assessment::Assessment;
use crate::observation::craft::Slot;
use crate::repair::Situation;
use crate::source::DeclarationRef;
use crate::tokens::{Scale, Value};

const SLOTS: [Slot; 4] =
    [Slot::MarginTop, Slot::MarginBottom, Slot::PaddingTop, Slot::PaddingBottom];
/// What sites' spaces are multiples of.
const UNITS: [f32; 3] = [5.0, 6.0, 4.0];
/// Of all spaces: one that is used as often is a step of the site's own.
const COMMON: f32 = 0.05;
/// With fewer spaces off it, a site has a rhythm, and they are its exceptions.
const RAGGED: f32 = 0.25;
/// In CSS pixels. A smaller change of a space does not show.
const VISIBLE: f32 = 4.0;

/// The spaces that a site means to use.
struct Rhythm {
    unit: f32,
    /// The brand's spaces, or else the site's commonest on its unit.
    steps: Vec<f32>,
    has_tokens: bool,
}

impl Rhythm {
    fn of(site: &Assessment) -> Self {
        let all = uses(site, &SLOTS);
        let on =
            |unit: f32| share(&all, |used| f32::from(is_on(used.value, unit))).unwrap_or_default();
        let unit = UNITS.into_iter().max_by(|a, b| on(*a).total_cmp(&on(*b))).unwrap_or_default();
        let tokens = site.rulebook.tokens.all.iter().filter_map(|token| match token.value {
            Value::Pixels(Scale::Spacing, step) => Some(step),
            _ => None,
        });
        let mut steps: Vec<_> = tokens.collect();
        let (has_tokens, least) = (!steps.is_empty(), COMMON * weight(&all));
        let common = by_value(&all).into_iter().filter(|own| !has_tokens && own.1 >= least);
        steps.extend(common.map(|own| own.0).filter(|own| is_on(*own, unit)));
        Self { unit, steps, has_tokens }
    }

    fn snapped(&self, space: f32) -> f32 {
        let near = self.steps.iter().copied().filter(|step| (step - space).abs() <= space / 4.0);
        match near.min_by(|a, b| (a - space).abs().total_cmp(&(b - space).abs())) {
            Some(step) if self.has_tokens || !is_on(space, self.unit) => step,
            _ if is_on(space, self.unit) => space,
            _ => (space / self.unit).round() * self.unit,
        }
    }

    fn is_off(&self, space: f32) -> bool {
        (self.snapped(space) - space).abs() > 0.1
    }
}

/// The smallest spaces are optical corrections, and belong to no rhythm.
fn is_on(space: f32, unit: f32) -> bool {
    space < 7.0 || ((space / unit).round() * unit - space).abs() <= 0.1
}

pub fn rhythm(site: &Assessment) -> Option<f32> {
    let (all, rhythm) = (uses(site, &SLOTS), Rhythm::of(site));
    let count = variety(by_value(&on_widest(site, &SLOTS)).into_iter().map(|own| own.1));
    let on = share(&all, |used| f32::from(!rhythm.is_off(used.value)));
    blend(&[(on, 0.6), (count.map(|own| ramp(own, 30.0, 8.0)), 0.4)])
}

pub fn room(site: &Assessment) -> Option<f32> {
    let gaps = share(&uses(site, &[Slot::Gap]), |used| {
        ramp(used.value, 0.0, 0.7).min(ramp(used.value, 8.0, 3.5))
    });
    blend(&[
        (gaps, 0.5),
        (share(&uses(site, &[Slot::Inset]), |used| ramp(used.value, 0.0, 0.6)), 0.5),
    ])
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let (all, rhythm) = (uses(situation.assessment, &SLOTS), Rhythm::of(situation.assessment));
    let off = only(&all, |used| used.weight > 0.0 && rhythm.is_off(used.value));
    let groups = restyle::by_declaration(off.iter().copied());
    let possible = groups
        .iter()
        .filter_map(|(declaration, own)| Some((rewrite(declaration, own, &all, &rhythm)?, own)));
    let (rewrites, seen): (Vec<_>, Vec<_>) = possible.unzip();
    let written = restyle::most_of(&rewrites, situation, |some| {
        restyle::rewritten(some, &SLOTS, "Off the site's vertical rhythm", situation)
    });
    let snap = |(patch, count): (_, usize)| {
        let moved: Vec<_> = seen[..count].iter().copied().flatten().copied().collect();
        let shows = moved
            .iter()
            .any(|(_, used)| (rhythm.snapped(used.value) - used.value).abs() >= VISIBLE);
        let what = if rhythm.has_tokens {
            "the brand's spaces".into()
        } else {
            format!("the site's {}px rhythm", number(rhythm.unit))
        };
        let description = format!("Even out the vertical spacing, on {what}");
        (shows && weight(&off) >= RAGGED * weight(&all))
            .then(|| Move::new(description, patch, weight(&moved) / weight(&all)))
    };
    written.and_then(snap).into_iter().collect()
}

fn rewrite(
    declaration: &DeclarationRef,
    seen: &[Seen],
    all: &[Seen],
    rhythm: &Rhythm,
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
        let value = restyle::scaled(declaration, index, rhythm.snapped(first.value) / first.value)?;
        overriding.push(format!("{longhand}: {value}"));
        // One value stands for all four sides, and the sideways ones stay.
        let is_shared = values == 1 && !name.contains('-');
        let sideways = restyle::scaled(declaration, 0, 1.0).filter(|_| is_shared);
        in_place.push((index, sideways.map_or(value.clone(), |same| format!("{value} {same}"))));
    }
    in_place.dedup();
    Some(Rewrite { declaration: declaration.clone(), in_place, overriding })
}
