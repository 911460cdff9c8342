//! Whether motion stops for those who ask, and whether transitions keep anyone waiting.

use super::Move;
use super::measures::{blend, only, share, uses, weight};
use super::restyle::{self, Rewrite};
use crate::assessment::Assessment;
use crate::observation::craft::Slot;
use crate::repair::Situation;
use crate::repair::styles::{CssRule, enclosed, name_of};

/// In seconds.
const SLOW: f32 = 0.5;
const BRISK: &str = "0.3s";
const STILL: [&str; 4] = [
    "animation-duration: 0.01ms !important",
    "animation-iteration-count: 1 !important",
    "transition-duration: 0.01ms !important",
    "scroll-behavior: auto !important",
];

fn stillness(site: &Assessment) -> Option<f32> {
    let count = |of: fn(&crate::observation::craft::Craft) -> u32| {
        site.observations.iter().map(|observation| of(&observation.craft)).sum::<u32>() as f32
    };
    let moving = count(|craft| craft.moving);
    (moving > 0.0).then(|| (1.0 - count(|craft| craft.moving_when_reduced) / moving).max(0.0))
}

pub fn restraint(site: &Assessment) -> Option<f32> {
    let brisk = share(&uses(site, &[Slot::Duration]), |used| f32::from(used.value <= SLOW));
    blend(&[(stillness(site), 0.7), (brisk, 0.3)])
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let site = situation.assessment;
    let views = site.observations.iter().map(|observation| &**observation);
    let restless = views.filter(|observation| observation.craft.moving_when_reduced > 0);
    let rule = CssRule::new(&["*", "::before", "::after"], &STILL);
    let lines = enclosed("@media (prefers-reduced-motion: reduce)", &rule.lines());
    let worth = 0.7 * (1.0 - stillness(site).unwrap_or(1.0));
    let still = restyle::added(restless, &lines, situation)
        .map(|patch| Move::new("Stop motion for visitors who ask for less of it", patch, worth));

    let all = uses(site, &[Slot::Duration]);
    let slow = restyle::by_declaration(only(&all, |used| used.value > SLOW && used.weight > 0.0));
    let brisk = slow.into_iter().filter_map(|(declaration, seen)| {
        let seconds = |text: &str| {
            text.strip_suffix("ms").map_or(text.strip_suffix('s')?.parse().ok(), |ms| {
                ms.parse::<f32>().ok().map(|ms| ms / 1000.0)
            })
        };
        let long = declaration.values.iter().enumerate().filter(|(_, range)| {
            seconds(&declaration.document.text(range)).is_some_and(|own| own > SLOW)
        });
        let rewrite = Rewrite {
            declaration: declaration.clone(),
            in_place: long.map(|(index, _)| (index, BRISK.into())).collect(),
            overriding: vec![format!("transition-duration: {BRISK}")],
        };
        let reason = "A transition that keeps people waiting";
        let patch = restyle::rewritten(&[rewrite], &[Slot::Duration], reason, situation)?;
        let description = format!(
            "Shorten the transition of {} to {BRISK}, so that nobody waits for it",
            name_of(declaration)
        );
        Some(Move::new(description, patch, 0.3 * weight(&seen) / weight(&all)))
    });
    still.into_iter().chain(brisk).collect()
}
