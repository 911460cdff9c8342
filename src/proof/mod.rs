//! Whether an edit may be tried, and whether it did harm. All of it is a function of observations.

mod colors;
mod comparison;
mod content;
mod faults;
mod guard;
mod harm;
pub mod harness;
pub mod matching;
mod pixels;

pub use comparison::Footprint;
pub use content::{lost, vanished};
pub use guard::{Guard, Objection};
pub use harm::{Harm, HarmKind};

use crate::assessment::Assessment;
use comparison::Comparison;

/// Each runs for every edit.
const INVARIANTS: [fn(&Comparison) -> Vec<Harm>; 7] = [
    faults::none_is_new,
    content::views_are_measured,
    content::items_stay,
    colors::only_those_meant_change,
    content::nothing_is_lost,
    content::nothing_moves,
    pixels::the_rest_stay,
];

/// What `after` has made worse. Also hands `before`'s lineages on to it.
pub fn harms(before: &Assessment, after: &mut Assessment, footprint: Footprint) -> Vec<Harm> {
    let arisen = matching::inherit(after, before);
    let comparison = Comparison { before, after, arisen, footprint };
    let mut harms: Vec<Harm> = Vec::new();
    for harm in INVARIANTS.iter().flat_map(|invariant| invariant(&comparison)) {
        // The pixels would only tell of the same harm again, and not whose it is.
        let is_pixels = matches!(harm.kind, HarmKind::Resized | HarmKind::Repainted);
        if !is_pixels || harms.iter().all(|other| other.view != harm.view) {
            harms.push(harm);
        }
    }
    harms
}

#[cfg(test)]
#[path = "../../tests/unit/stored_observations.rs"]
mod tests;
