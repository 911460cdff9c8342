//! Whether an edit may be tried, and whether it did harm. All of it is a function of observations.

mod alignment;
mod code;
mod colors;
mod comparison;
mod content;
mod faults;
mod footprint;
mod guard;
mod harm;
pub mod harness;
pub mod limits;
mod markup;
pub mod matching;
mod noise;
mod notice;
mod operations;
mod pixels;
mod places;
mod spread;
mod styles;
mod tints;

pub use code::oversteps;
pub use content::{lost, vanished};
pub use guard::{Guard, Objection};
pub use harm::{Harm, HarmKind};
pub use noise::Noise;
pub use notice::{Eye, Sight, notice};

use crate::assessment::Assessment;
use crate::model::View;
use crate::repair::Proposal;
use comparison::{Comparison, Pair, Retinted};
use std::collections::HashSet;

/// Each runs for every edit, as do those of a view.
const OF_THE_SITE: [fn(&Comparison) -> Vec<Harm>; 6] = [
    faults::none_is_new,
    content::views_are_measured,
    content::items_stay,
    operations::nothing_new_goes_wrong,
    operations::other_files_stay,
    places::little_is_pushed,
];

/// In the order in which they best explain a harm that several of them see.
const OF_A_VIEW: [fn(&Pair) -> Vec<Harm>; 12] = [
    markup::words_stay,
    content::nothing_is_lost,
    markup::scripts_find_the_same,
    markup::scripts_name_nothing_changed,
    markup::elements_stay,
    markup::attributes_stay,
    colors::only_those_meant_change,
    markup::facts_stay,
    operations::names_stay_true,
    operations::controls_do_the_same,
    operations::what_they_draw_stays_legible,
    styles::declarations_stay,
];

/// What `after` has made worse. Also hands `before`'s lineages on to it.
pub fn harms(
    before: &Assessment,
    after: &mut Assessment,
    fixes: &[&Proposal],
    noise: &Noise,
) -> Vec<Harm> {
    let arisen = matching::inherit(after, before);
    let mut comparison = Comparison::new(before, after, arisen, fixes);
    comparison.shared = shared_by_models(&comparison);
    let is_real = |harm: &Harm| !noise.excuses(harm);
    let mut harms: Vec<_> =
        OF_THE_SITE.iter().flat_map(|invariant| invariant(&comparison)).filter(is_real).collect();
    let mut unseen = styles::Unseen::default();
    for (old, new) in comparison.renewed().filter(|(old, _)| !old.view.is_check()) {
        let Some(mut pair) = comparison.pair(old, new) else {
            harms.push(
                HarmKind::NotMeasured("its elements or its frames are no longer the same".into())
                    .in_view(&old.view),
            );
            continue;
        };
        for sides in pair.documents.iter_mut().filter(|own| own.spreads()) {
            sides.retinted = Retinted::of(sides);
        }
        unseen.note(&pair);
        harms.extend(OF_A_VIEW.iter().flat_map(|invariant| invariant(&pair)).filter(is_real));
        // These would only tell of the same harm again, and not whose it is.
        let restless = noise.views.get(&old.view);
        if harms.iter().all(|other| other.view != old.view)
            && !restless.is_some_and(|own| own.is_unsteady)
        {
            let (areas, is_height_restless) =
                restless.map_or((&[][..], false), |own| (&own.areas, own.has_no_fixed_height()));
            let moved = places::nothing_moves(&pair).into_iter().find(is_real);
            harms.extend(moved.or_else(|| pixels::the_rest_stay(&pair, areas, is_height_restless)));
        }
    }
    harms.sort_by_key(|harm| !harm.is_a_cause());
    harms.extend(unseen.harm().filter(|_| harms.is_empty()));
    harms
}

fn shared_by_models(comparison: &Comparison) -> HashSet<comparison::Styling> {
    let faults = comparison
        .fixes
        .iter()
        .filter(|(own, _)| own.declared.is_none())
        .flat_map(|(_, faults)| faults);
    let views: HashSet<_> = faults.map(|fault| fault.view()).collect();
    let pairs = comparison.renewed().filter(|(old, _)| views.contains(&old.view));
    pairs
        .filter_map(|(old, new)| comparison.pair(old, new))
        .flat_map(|pair| styles::meant_by_models(&pair))
        .collect()
}

/// Adds what differs in a second rendering of the same tree, and returns the views in which any of that is new.
pub fn learn(noise: &mut Noise, first: &Assessment, again: &mut Assessment) -> HashSet<View> {
    let arisen = matching::inherit(again, first);
    let comparison = Comparison::new(first, again, arisen, &[]);
    let mut of_the_site: Vec<_> =
        OF_THE_SITE.iter().flat_map(|invariant| invariant(&comparison)).collect();
    let pairs = comparison.renewed().filter_map(|(old, new)| comparison.pair(old, new));
    let grown = pairs.filter_map(|pair| {
        let (view, restless) =
            (&pair.old.view, noise.views.entry(pair.old.view.clone()).or_default());
        let own = OF_A_VIEW
            .iter()
            .flat_map(|invariant| invariant(&pair))
            .chain(places::nothing_moves(&pair));
        let all = own.chain(of_the_site.extract_if(.., |harm| harm.view == *view));
        let (known, news) =
            (restless.extent(), all.filter(|harm| !restless.excuses(harm)).collect());
        noise.absorb(&pair, news);
        (noise.views[view].extent() > known).then(|| view.clone())
    });
    grown.collect()
}

#[cfg(test)]
#[path = "../../tests/unit/stored_observations.rs"]
mod tests;
