//! Which declaration to blame for a text's contrast.

use super::utility_class;
use crate::assessment::Variables;
use crate::model::{Rgba, fingerprint};
use crate::observation::Text;
use crate::source::selector::Selector;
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

#[derive(Clone)]
pub struct Culprit {
    pub role: Role,
    pub declaration: DeclarationRef,
    /// A variable with several values that a literal here would cut the text off from.
    pub themed: Option<String>,
}

impl Culprit {
    fn at(index: usize, role: Role, text: &Text, variables: &Variables) -> Option<Self> {
        let (declaration, rest) = role.chain_of(text).get(index..)?.split_first()?;
        let themed =
            rest.iter().map(|link| link.property.name()).find(|name| variables.is_themed(name));
        Some(Self { role, declaration: declaration.clone(), themed: themed.map(str::to_owned) })
    }

    /// For white text: the declaration of its colour if this is its background's, and the reverse.
    pub fn opposite(&self, text: &Text, variables: &Variables) -> Option<Self> {
        let is_filled = text.surface.as_ref().and_then(|own| own.fill).is_some_and(Rgba::is_opaque);
        let role = match self.role {
            Role::Surface => Role::Text,
            Role::Text if is_filled && text.color.is_some_and(is_near_white) => Role::Surface,
            _ => return None,
        };
        Self::at(0, role, text, variables)
    }

    /// The declaration that reads this one, on the way to a text.
    pub fn nearer(&self, text: &Text, variables: &Variables) -> Option<Self> {
        let index = self.role.chain_of(text).iter().position(|own| *own == self.declaration)?;
        Self::at(index.checked_sub(1)?, self.role, text, variables)
    }

    /// `None` in a `style` attribute, which is known by its element.
    pub fn identity(&self) -> Option<String> {
        Some(self.known_by(self.declaration.identity()?))
    }

    pub fn known_by(&self, place: [String; 3]) -> String {
        fingerprint(place.iter().map(String::as_str).chain([self.declaration.property.name()]))
    }
}

/// Pure white or black, which a variable names and does not choose.
pub fn is_absolute(variable: &DeclarationRef) -> bool {
    variable
        .literal()
        .is_some_and(|own| own.is_opaque() && [[0; 3], [255; 3]].contains(&own.bytes()))
}

pub fn looks_disabled(opacity: &DeclarationRef) -> bool {
    let is_wanted =
        |own: &Selector| own.text.split(":not(").next().is_some_and(|own| own.contains("disabled"));
    opacity.selectors().iter().any(is_wanted)
}

pub fn is_near_white(color: Rgba) -> bool {
    color.lightness() > 0.93
}

/// White text on a colour stays white, as its designer meant: the colour gives way.
pub fn is_reversed(text: &Text) -> bool {
    let holds_white = |&below: &Rgba| Rgba::WHITE.contrast_on(below) >= PALEST_SURFACE;
    text.color.is_some_and(is_near_white) && text.backgrounds.iter().all(holds_white)
}

/// Which of its colours has to give way.
pub fn role_of(text: &Text) -> Role {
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
    // A control that is to look disabled stays faded, on a darker background.
    let may_unfade =
        text.fade.as_ref().is_some_and(|own| text.veil.is_none() || !looks_disabled(own));
    if may_unfade && solid.is_some_and(|ratio| ratio >= required) {
        return Role::Fade;
    }
    let gives_way = |fill: &DeclarationRef| {
        let is_generated_step = || utility_class::is_step(fill) && fill.document.source.is_none();
        is_reversed(text) || (text.color.is_some_and(is_near_white) && is_generated_step())
    };
    if surface.is_some_and(|own| white_fails && gives_way(&own.chain[0])) {
        Role::Surface
    } else {
        Role::Text
    }
}

/// The variable that the colour starts at, whatever else that is used for.
pub fn culprit(text: &Text, variables: &Variables) -> Option<Culprit> {
    follow(text, variables, |at, next, _| {
        // A name for a purpose is better given another step than its step another colour.
        let picks_a_step = at.is_variable() && at.location().is_some() && next.is_numbered();
        let is_inside = at.source().document.served == next.document.served
            && at.source().range.contains(&next.range.start);
        (passes_on(at) || next.is_definition())
            && !variables.is_token(next)
            && (is_inside || !(is_absolute(next) || picks_a_step))
    })
}

/// As far as custom properties go that have this role alone.
pub fn culprit_in_role(text: &Text, variables: &Variables) -> Option<Culprit> {
    follow(text, variables, |at, next, role| {
        let is_tailwinds =
            next.location().is_none() && next.property.name().starts_with("--color-");
        passes_on(at)
            && !is_tailwinds
            && !next.is_definition()
            && variables.may_redefine(next.property.name(), role.of_tokens())
    })
}

impl Role {
    /// The declaration that sets this part of a text's look, then the variables behind it.
    pub fn chain_of(self, text: &Text) -> &[DeclarationRef] {
        match self {
            Self::Text => &text.chain,
            Self::Surface => text.surface_chain(),
            Self::Fade => text.fade.as_slice(),
        }
    }

    /// The colour that a text is drawn in, or for a surface on.
    pub(super) fn color_of(self, text: &Text) -> Option<Rgba> {
        if self == Self::Surface { text.surface.as_ref()?.fill } else { text.color }
    }

    pub fn of_tokens(self) -> tokens::Role {
        if self == Self::Surface { tokens::Role::Surface } else { tokens::Role::Text }
    }
}

fn follow(
    text: &Text,
    variables: &Variables,
    goes_on: impl Fn(&DeclarationRef, &DeclarationRef, Role) -> bool,
) -> Option<Culprit> {
    let role = role_of(text);
    let steps = role.chain_of(text).windows(2).take_while(|links| {
        let (at, next) = (&links[0], &links[1]);
        let is_tailwinds = next.location().is_none()
            && next.property.name().starts_with("--color-")
            && next.is_numbered();
        !utility_class::is_step(at) && !is_tailwinds && goes_on(at, next, role)
    });
    Culprit::at(steps.count(), role, text, variables)
}

/// Whether the declaration shows its variable's colour as it is, rather than mixing it.
fn passes_on(declaration: &DeclarationRef) -> bool {
    let color = declaration.color_text().unwrap_or_default();
    ["var(", "rgb(var(", "rgba(var(", "hsl(var("].iter().any(|start| color.starts_with(start))
}
