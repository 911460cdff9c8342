//! The dark theme: which texts it colours, and its own value for a variable.

use super::reference::define_beside;
use crate::assessment::Assessment;
use crate::model::{Rgba, Scheme};
use crate::observation::{Observation, Text, Variant};
use crate::repair::styles::NewValue;
use crate::repair::{Fix, Situation};
use crate::source::DeclarationRef;
use std::collections::HashSet;

pub struct DarkTexts(HashSet<*const Text>);

impl DarkTexts {
    pub fn of(site: &Assessment) -> Self {
        let starting_dark: HashSet<_> = site
            .with_guards()
            .filter(|own| {
                own.dissection.iter().flat_map(|own| &own.variants).any(Variant::is_lightened)
            })
            .map(|own| own.view.page())
            .collect();
        let texts = site.with_guards().flat_map(|own| {
            let starts_dark = starting_dark.contains(own.view.page());
            own.all_texts().filter(move |text| is_dark(text, own, starts_dark))
        });
        Self(texts.map(std::ptr::from_ref).collect())
    }

    pub fn holds(&self, text: &Text) -> bool {
        self.0.contains(&std::ptr::from_ref(text))
    }
}

/// A dark section of a light page is no part of the theme.
fn is_dark(text: &Text, observation: &Observation, starts_dark: bool) -> bool {
    let is_switched = match &text.variant {
        Some(Variant::Scheme(scheme)) => *scheme == Scheme::Dark,
        Some(own) if own.is_lightened() => return false,
        Some(Variant::State(state)) if state.contains("dark") => true,
        _ => observation.view.environment.color_scheme == Scheme::Dark || starts_dark,
    };
    let selector = text.surface.as_ref().and_then(|own| own.selector.as_deref());
    let is_themed = observation.view.state().is_some()
        && selector.and_then(|own| own.split(' ').next()).is_some_and(|own| own.contains("dark"));
    let is_dim = |below: &Rgba| below.lightness() < 0.5;
    (is_switched || is_themed) && text.backgrounds.iter().all(is_dim)
}

/// Defines variables that both themes share in the block that sets the dark theme's others.
pub fn defining(values: &[NewValue], situation: &Situation) -> Option<Fix> {
    let light = values.first()?.declaration.source();
    let names = |theme: &DeclarationRef, key: &str| theme.block().any(|own| own.key() == key);
    let is_dark = |own: &DeclarationRef| {
        own.selector().into_iter().chain(own.conditions()).any(|part| part.contains("dark"))
    };
    (!light.is_definition() && !is_dark(light)).then_some(())?;
    let mut later = light.document.declaration_refs().skip(light.index);
    let dark = later.find(|own| is_dark(own) && own.is_variable() && names(light, own.key()))?;
    let mut fix = Fix::default();
    for NewValue { declaration, text } in values {
        let key = Some(declaration.key()).filter(|key| !names(&dark, key))?;
        // In the order that the light theme has them in.
        let earlier: Vec<_> = light.block().take_while(|own| own.key() != key).collect();
        let before = dark.block().filter(|own| earlier.iter().any(|one| one.key() == own.key()));
        let anchor = before.last().unwrap_or(dark.clone());
        fix.patch.0.push(define_beside(&anchor, (key, text), situation)?);
        fix.properties.push(key.into());
    }
    Some(fix)
}
