//! Checks that several rules share.

use super::prelude::*;

/// Drops what the server has after all.
pub fn unless_served(
    mut seen: Vec<Sighting>,
    observation: &Observation,
    _: &Tokens,
) -> Vec<Sighting> {
    seen.retain(|own| {
        own.unless_served.iter().all(|path| observation.referred.get(path) != Some(&true))
    });
    seen
}

/// With the first seed again, a random number comes back, and a real one stays changed.
pub fn expose_if_random(
    mut counts: Vec<Sighting>,
    observation: &Observation,
    _: &Tokens,
) -> Vec<Sighting> {
    let has_control = observation.reloads.iter().any(|own| own.0 == Reload::SameSeed);
    for count in &mut counts {
        let reads = |reload, same: bool| {
            observation.twins(count, reload).any(|twin| (twin.reading == count.reading) == same)
        };
        if count.reading.is_some()
            && reads(Reload::OtherSeed, false)
            && (!has_control || reads(Reload::SameSeed, true))
        {
            expose(count, "it is drawn at random on each load");
        }
    }
    counts
}

/// Turns pressure that may be true into a failure.
pub fn expose(sighting: &mut Sighting, proof: &str) {
    sighting.advisory = false;
    sighting.detail += &format!(", and it is fake: {proof}");
}

/// Keeps what a visitor with this preference gets too.
pub fn also_with(preference: Reload, mut seen: Vec<Sighting>, view: &Observation) -> Vec<Sighting> {
    seen.retain(|own| view.twins(own, preference).next().is_some());
    seen
}
