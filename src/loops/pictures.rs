//! Pictures of views, for agents and for people.

use crate::agent::Shown;
use crate::model::Pictures;
use crate::observation::Observation;

pub fn shown<'a>(views: impl Iterator<Item = &'a Observation>) -> Vec<Shown> {
    let caption = |own: &Observation| {
        let after = own.view.state().map(|state| format!(", after {}", state.in_words()));
        format!("{} at {}{}", own.view.page(), own.view.viewport(), after.unwrap_or_default())
    };
    views.filter_map(|own| Some(Shown::tiles(&caption(own), &own.picture()?))).flatten().collect()
}

pub fn named(name: &str) -> Pictures {
    Pictures { before: format!("{name}-before.png"), after: format!("{name}-after.png") }
}
