//! Which texts Tailwind's `dark:` would reach.

use crate::assessment::Assessment;
use crate::model::{Rgba, Scheme};
use crate::observation::{Observation, Text, Variant};
use std::collections::HashSet;

pub struct DarkTexts(HashSet<*const Text>);

impl DarkTexts {
    pub fn of(site: &Assessment) -> Self {
        let texts = site
            .with_guards()
            .flat_map(|own| own.all_texts().filter(move |text| is_dark(text, own)));
        Self(texts.map(std::ptr::from_ref).collect())
    }

    pub fn holds(&self, text: &Text) -> bool {
        self.0.contains(&std::ptr::from_ref(text))
    }
}

/// A dark section of a light page is no part of the theme.
fn is_dark(text: &Text, observation: &Observation) -> bool {
    let is_switched = match &text.variant {
        Some(Variant::Scheme(scheme)) => *scheme == Scheme::Dark,
        Some(Variant::State(state)) if state.contains("dark") => true,
        _ => observation.view.environment.color_scheme == Scheme::Dark,
    };
    let selector = text.surface.as_ref().and_then(|own| own.selector.as_deref());
    let is_themed = observation.view.state().is_some()
        && selector.and_then(|own| own.split(' ').next()).is_some_and(|own| own.contains("dark"));
    let is_dim = |below: &Rgba| below.lightness() < 0.5;
    (is_switched || is_themed) && text.backgrounds.iter().all(is_dim)
}
