//! Line length, the wrapping of headings, and the size of what is tapped.

use super::measures::{Seen, blend, example, share, uses, weight};
use super::{Move, restyle};
use crate::assessment::Assessment;
use crate::observation::craft::{Slot, Use};
use crate::repair::Situation;
use crate::repair::styles::CssRule;
use std::collections::BTreeMap;

const MEASURES: [Slot; 2] = [Slot::Measure, Slot::CentredMeasure];
const TARGETS: [Slot; 2] = [Slot::Control, Slot::Link];
/// In characters.
const LONGEST_LINE: f32 = 90.0;
/// A last line with less of the heading's width is a widow.
const WIDOW: f32 = 0.3;
/// In CSS pixels: what WCAG demands, and what a finger wants.
const TARGET: (f32, f32) = (24.0, 44.0);
const PHONE: f32 = 600.0;
const MOST_SELECTORS: usize = 8;

fn is_long(used: &Use) -> bool {
    used.weight > 0.0 && used.value > LONGEST_LINE
}

pub fn line_length(site: &Assessment) -> Option<f32> {
    let lines = share(&uses(site, &MEASURES), |used| f32::from(!is_long(used)));
    blend(&[
        (lines, 0.85),
        (share(&uses(site, &[Slot::LastLine]), |used| f32::from(used.value >= WIDOW)), 0.15),
    ])
}

fn targets(site: &Assessment) -> Vec<Seen<'_>> {
    uses(site, &TARGETS)
        .into_iter()
        .filter(|(observation, _)| observation.craft.width <= PHONE)
        .collect()
}

fn roominess(used: &Use) -> f32 {
    ((used.value - TARGET.0) / (TARGET.1 - TARGET.0)).clamp(0.0, 1.0)
}

pub fn tap_targets(site: &Assessment) -> Option<f32> {
    share(&targets(site), roominess)
}

/// One rule for the heaviest kins among what was seen.
fn rule_for(
    description: &str,
    seen: Vec<Seen>,
    total: f32,
    lines: impl Fn(Vec<String>) -> Vec<String>,
    situation: &Situation,
) -> Option<Move> {
    let mut kins: BTreeMap<_, Vec<_>> = BTreeMap::new();
    seen.into_iter()
        .filter(|(_, used)| !used.kin.is_empty())
        .for_each(|one| kins.entry(&one.1.kin).or_default().push(one));
    let mut kins: Vec<_> = kins.into_iter().collect();
    kins.sort_by(|a, b| weight(&b.1).total_cmp(&weight(&a.1)));
    let (selectors, seen): (Vec<_>, Vec<_>) =
        kins.into_iter().take(MOST_SELECTORS).map(|(kin, own)| (kin.clone(), own)).unzip();
    let seen = seen.concat();
    let patch = restyle::added(seen.iter().map(|one| one.0), &lines(selectors), situation)?;
    Some(Move {
        description: description.into(),
        patch,
        worth: weight(&seen) / total,
        example: example(&seen),
    })
}

fn rule(selectors: Vec<String>, declarations: &[&str]) -> CssRule {
    CssRule {
        selectors,
        declarations: declarations.iter().map(|line| (*line).to_owned()).collect(),
    }
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let site = situation.assessment;
    let (lines, targets, headings) =
        (uses(site, &MEASURES), targets(site), uses(site, &[Slot::LastLine]));
    // A narrower box would pull centred text to the left, and centring it would push other text to the right.
    let long = |slot| {
        let is_mixed =
            |kin: &str| lines.iter().any(|(_, other)| other.kin == kin && other.slot != slot);
        lines
            .iter()
            .copied()
            .filter(|(_, used)| used.slot == slot && is_long(used) && !is_mixed(&used.kin))
            .collect()
    };
    // What is much smaller was meant to be small, and would not look itself.
    let small = |slot| {
        targets
            .iter()
            .copied()
            .filter(|(_, used)| {
                used.slot == slot && (TARGET.0 + 4.0..TARGET.1).contains(&used.value)
            })
            .collect()
    };
    let on_phones = |declarations: &'static [&str]| {
        move |selectors| {
            restyle::in_media(&format!("(max-width: {PHONE}px)"), &rule(selectors, declarations))
        }
    };
    let widows = headings.iter().copied().filter(|(_, used)| used.value < WIDOW).collect();
    let all = [
        rule_for(
            "Limit running text to 65ch a line",
            long(Slot::Measure),
            weight(&lines),
            |selectors| rule(selectors, &["max-width: 65ch"]).lines(),
            situation,
        ),
        rule_for(
            "Limit centred text to 65ch a line",
            long(Slot::CentredMeasure),
            weight(&lines),
            |selectors| rule(selectors, &["max-width: 65ch", "margin-inline: auto"]).lines(),
            situation,
        ),
        rule_for(
            "Balance the lines of headings that wrap",
            widows,
            weight(&headings) / 0.15,
            |selectors| rule(selectors, &["text-wrap: balance"]).lines(),
            situation,
        ),
        rule_for(
            "Make buttons and fields 44px to tap on phones",
            small(Slot::Control),
            weight(&targets),
            on_phones(&["min-width: 44px", "min-height: 44px", "align-content: center"]),
            situation,
        ),
        rule_for(
            "Make navigation links 44px tall on phones",
            small(Slot::Link),
            weight(&targets),
            on_phones(&["min-height: 44px", "align-content: center"]),
            situation,
        ),
    ];
    all.into_iter().flatten().collect()
}
