//! Line length, the wrapping of headings, alignment, and the size of what is tapped.

use super::measures::{Seen, blend, only, ramp, share, uses, weight};
use super::{Move, restyle};
use crate::assessment::Assessment;
use crate::observation::craft::{Slot, Use};
use crate::repair::Situation;
use crate::repair::styles::{CssRule, enclosed};
use std::collections::BTreeMap;

const MEASURES: [Slot; 2] = [Slot::Measure, Slot::CentredMeasure];
const TARGETS: [Slot; 2] = [Slot::Control, Slot::Link];
/// In characters.
const LONGEST_LINE: f32 = 85.0;
/// A line from which a narrower box is plainly better.
const TIRING_LINE: f32 = 110.0;
/// A last line with less of the heading's width is a widow.
const WIDOW: f32 = 0.3;
/// In CSS pixels: what WCAG demands, and what a finger wants.
const TARGET: (f32, f32) = (24.0, 44.0);
const PHONE: f32 = 600.0;
const MOST_SELECTORS: usize = 8;

fn is_long(used: &Use) -> bool {
    used.weight > 0.0 && used.value > TIRING_LINE
}

pub fn line_length(site: &Assessment) -> Option<f32> {
    let lines = share(&uses(site, &MEASURES), |used| ramp(used.value, 170.0, LONGEST_LINE));
    let endings = share(&uses(site, &[Slot::LastLine]), |used| f32::from(used.value >= WIDOW));
    blend(&[(lines.or(Some(1.0)), 0.85), (endings.or(Some(1.0)), 0.15)])
}

pub fn alignment(site: &Assessment) -> Option<f32> {
    share(&uses(site, &[Slot::Alignment]), |used| used.value)
}

fn targets(site: &Assessment) -> Vec<Seen<'_>> {
    let all = uses(site, &TARGETS).into_iter();
    all.filter(|(observation, _)| observation.craft.width <= PHONE).collect()
}

fn roominess(used: &Use) -> f32 {
    ramp(used.value, TARGET.0, TARGET.1)
}

pub fn tap_targets(site: &Assessment) -> Option<f32> {
    share(&targets(site), roominess)
}

/// The selectors of the heaviest kins among what was seen, and what was seen of those.
fn heaviest_kins(seen: Vec<Seen>) -> (Vec<String>, Vec<Seen>) {
    let mut kins: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for one in seen.into_iter().filter(|(_, used)| !used.kin.is_empty()) {
        kins.entry(&one.1.kin).or_default().push(one);
    }
    let mut kins: Vec<_> = kins.into_iter().collect();
    kins.sort_by(|a, b| weight(&b.1).total_cmp(&weight(&a.1)));
    let (selectors, seen): (Vec<_>, Vec<_>) =
        kins.into_iter().take(MOST_SELECTORS).map(|(kin, own)| (kin.clone(), own)).unzip();
    (selectors, seen.concat())
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let site = situation.assessment;
    let (lines, targets, headings) =
        (uses(site, &MEASURES), targets(site), uses(site, &[Slot::LastLine]));
    // A narrower box would pull centred text to the left, and centring it would push other text to the right.
    let long = |slot| {
        let is_mixed =
            |kin: &str| lines.iter().any(|(_, other)| other.kin == kin && other.slot != slot);
        (
            only(&lines, |used| used.slot == slot && is_long(used) && !is_mixed(&used.kin)),
            weight(&lines),
        )
    };
    // What is much smaller was meant to be small, and what is nearly there would not feel any different.
    let small = |slot| {
        let sizes = TARGET.0 + 4.0..TARGET.1 - 6.0;
        (only(&targets, |used| used.slot == slot && sizes.contains(&used.value)), weight(&targets))
    };
    let widows = (only(&headings, |used| used.value < WIDOW), weight(&headings) / 0.15);
    let mut moves = Vec::new();
    let mut add_rule =
        |description: &str, (seen, total): (_, f32), declarations: &[&str], on_phones: bool| {
            let (selectors, seen) = heaviest_kins(seen);
            let mut lines = CssRule::new(&selectors, declarations).lines();
            if on_phones {
                lines = enclosed(&format!("@media (max-width: {PHONE}px)"), &lines);
            }
            if let Some(patch) = restyle::added(seen.iter().map(|one| one.0), &lines, situation) {
                moves.push(Move::new(description, patch, weight(&seen) / total));
            }
        };
    add_rule(
        "Shorten long lines of running text to a readable measure",
        long(Slot::Measure),
        &["max-width: 70ch"],
        false,
    );
    let centred = ["max-width: 70ch", "margin-inline: auto"];
    add_rule(
        "Shorten long lines of centred text to a readable measure",
        long(Slot::CentredMeasure),
        &centred,
        false,
    );
    add_rule("Balance the lines of headings that wrap", widows, &["text-wrap: balance"], false);
    let roomy = ["min-width: 44px", "min-height: 44px", "align-content: center"];
    add_rule("Make buttons and fields 44px to tap on phones", small(Slot::Control), &roomy, true);
    let tall = ["min-height: 44px", "align-content: center"];
    add_rule("Make navigation links 44px tall on phones", small(Slot::Link), &tall, true);
    moves
}
