//! Which declaration to blame for a text's contrast.

use super::utility_class;
use crate::assessment::Variables;
use crate::model::{Rgba, fingerprint};
use crate::observation::Text;
use crate::source::{DeclarationRef, Property};
use crate::tokens;

/// Keeps a result clear of the threshold, whoever rounds it.
pub const MARGIN: f32 = 0.03;
/// Below this, white text would need a background so much darker that it is another colour.
const PALEST_SURFACE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Surface,
    Fade,
}

pub struct Culprit {
    pub role: Role,
    pub declaration: DeclarationRef,
    /// A variable with several values that a literal here would cut the text off from.
    pub themed: Option<String>,
}

impl Culprit {
    /// `None` in a `style` attribute, which is known by its element.
    pub fn identity(&self) -> Option<String> {
        let place = self.declaration.identity()?;
        let property = self.declaration.property.name();
        Some(fingerprint(place.iter().map(String::as_str).chain([property])))
    }
}

pub fn is_near_white(color: Rgba) -> bool {
    color.lightness() > 0.93
}

/// White text on a colour stays white, as its designer meant: the colour gives way.
pub fn is_reversed(text: &Text) -> bool {
    let holds_white = |&below: &Rgba| Rgba::WHITE.contrast_on(below) >= PALEST_SURFACE;
    text.color.is_some_and(is_near_white) && text.backgrounds.iter().all(holds_white)
}

pub fn culprit(text: &Text, variables: &Variables) -> Option<Culprit> {
    let required = if text.large { 3.0 } else { 4.5 };
    let white_fails = text.contrast_in(Rgba::WHITE).is_some_and(|c| c < required + MARGIN);
    let surface = text.surface.as_ref().filter(|surface| {
        surface.chain.first().is_some_and(|first| {
            first.property == Property::Gradient || surface.fill.is_some_and(Rgba::is_opaque)
        })
    });
    let solid = text.color.and_then(|color| {
        text.backgrounds.iter().map(|&below| color.contrast_on(below)).min_by(f32::total_cmp)
    });
    let fade = text.fade.as_ref().filter(|_| solid.is_some_and(|ratio| ratio >= required));
    if let Some(fade) = fade {
        return Some(Culprit { role: Role::Fade, declaration: fade.clone(), themed: None });
    }
    let gives_way = |fill: &DeclarationRef| {
        let is_generated_step = || utility_class::is_step(fill) && fill.document.source.is_none();
        is_reversed(text) || (text.color.is_some_and(is_near_white) && is_generated_step())
    };
    match surface.filter(|surface| white_fails && gives_way(&surface.chain[0])) {
        Some(surface) => follow(&surface.chain, Role::Surface, variables),
        None => follow(&text.chain, Role::Text, variables),
    }
}

impl Role {
    /// The colour that a text is drawn in, or for a surface on.
    pub(super) fn color_of(self, text: &Text) -> Option<Rgba> {
        if self == Self::Surface { text.surface.as_ref()?.fill } else { text.color }
    }

    pub fn of_tokens(self) -> tokens::Role {
        if self == Self::Surface { tokens::Role::Surface } else { tokens::Role::Text }
    }
}

/// Goes from a use towards its literal, for as long as each variable may be redefined for this role.
fn follow(chain: &[DeclarationRef], role: Role, variables: &Variables) -> Option<Culprit> {
    let (mut at, mut rest) = chain.split_first()?;
    while let [next, further @ ..] = rest
        && passes_on(at)
        && !utility_class::is_step(at)
        // Tailwind's own palette.
        && !(next.source().document.source.is_none() && next.property.name().starts_with("--color-"))
        && variables.may_redefine(next.property.name(), role.of_tokens())
    {
        (at, rest) = (next, further);
    }
    let themed =
        rest.iter().map(|link| link.property.name()).find(|name| variables.is_themed(name));
    Some(Culprit { role, declaration: at.clone(), themed: themed.map(str::to_owned) })
}

/// Whether the declaration shows its variable's colour as it is, rather than mixing it.
fn passes_on(declaration: &DeclarationRef) -> bool {
    let color = declaration.color_text().unwrap_or_default();
    ["var(", "rgb(var(", "rgba(var(", "hsl(var("].iter().any(|start| color.starts_with(start))
}
