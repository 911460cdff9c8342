//! What has to change along with a colour: borders that match it, and its hover, focus and active states.

use super::goal::Goal;
use crate::model::{Rgba, is_lowered};
use crate::observation::Text;
use crate::repair::styles::NewValue;
use crate::source::{DeclarationRef, Property};

const STATES: [&str; 4] = [":hover", ":focus-visible", ":focus", ":active"];
/// In OKLab.
const LEAST_CHANGE: f32 = 0.06;
/// A contrast that nobody means to show.
pub const UNREADABLE: f32 = 1.5;
/// In OKLab: a border this near its box's colour is a shade of that.
const OWN_SHADE: f32 = 0.06;

/// The new value and its companions. `suits` tells whether a colour would do for the same texts.
pub fn along_with(
    culprit: &DeclarationRef,
    (old, new): (Rgba, Rgba),
    goal: &Goal,
    suits: &dyn Fn(Rgba) -> bool,
) -> Vec<NewValue> {
    let mut colors = vec![(culprit.clone(), (old, new))];
    // One that passes would yet no longer show as a change.
    let is_caught_up = |own: Rgba| own.distance(new) < own.distance(old).min(LEAST_CHANGE) / 2.0;
    for state in states_of(culprit, goal) {
        let Some(own) = color_of(&state, goal)
            .filter(|own| own.is_opaque() && (!suits(*own) || is_caught_up(*own)))
        else {
            let stronger =
                color_of(&state, goal).and_then(|own| Some((own, less_faded(own, (old, new))?)));
            colors.extend(
                stronger
                    .filter(|&own| {
                        !goal.palette.has_tokens() && may_follow(&state, own, (culprit, old), goal)
                    })
                    .map(|own| (state, own)),
            );
            continue;
        };
        // As far from the new colour as it was from the old one, on the side where it passes.
        let step =
            (own.lightness() - old.lightness()).abs().copysign(new.lightness() - old.lightness());
        let lightness = (new.lightness() + step).clamp(0.0, 1.0);
        let wanted = if own == old { new } else { own.with_lightness(lightness) };
        let mut choices = if goal.palette.has_tokens() {
            goal.palette.shades(wanted).split_off(1)
        } else {
            vec![wanted]
        };
        choices.retain(|&shade| suits(shade));
        let moved = choices.first().copied().unwrap_or(new);
        if may_follow(&state, (own, moved), (culprit, old), goal) {
            colors.push((state, (own, moved)));
        }
    }
    let mut values = Vec::new();
    for (declaration, change) in colors {
        let text = goal.palette.replacing(change, &declaration);
        let borders = borders_along(&declaration, (change, &text), goal);
        values.extend([NewValue { declaration, text }].into_iter().chain(borders));
    }
    // Several states may share one border.
    let mut seen = std::collections::HashSet::new();
    values.retain(|value| seen.insert(value.declaration.index));
    values
}

/// A state that shows the same colour less faded keeps its lead over the resting one.
fn less_faded(state: Rgba, (old, new): (Rgba, Rgba)) -> Option<Rgba> {
    let (lead, gain) = (state.alpha() - old.alpha(), new.alpha() - old.alpha());
    let is_alike = state.bytes() == old.bytes() && new.bytes() == old.bytes();
    (is_alike && !state.is_opaque() && lead > 0.0 && gain > lead / 2.0)
        .then(|| state.with_alpha((new.alpha() + lead).min(1.0)))
}

/// A state may change the other colour too, as an outlined button does that fills. No page has shown that pairing.
fn may_follow(
    state: &DeclarationRef,
    (own, moved): (Rgba, Rgba),
    (culprit, old): (&DeclarationRef, Rgba),
    goal: &Goal,
) -> bool {
    let is_text = goal.failing.iter().any(|text| text.chain.contains(culprit));
    let partner = partner_of(state, is_text).map(|partner| color_of(&partner, goal));
    // Where the state also shows on a background of the other kind, it has to be mended by itself.
    let suffers = |text: &Text| {
        let ratios = text.contrast().zip(text.contrast_in(moved));
        text.chain.contains(state)
            && ratios.is_some_and(|(then, now)| is_lowered(then, now, goal.required(text)))
    };
    match partner {
        _ if is_text && goal.palette.site.all_texts().any(suffers) => false,
        Some(None) => false,
        Some(Some(ink)) if !is_text => {
            super::culprit::is_near_white(ink) && moved.luminance() < own.luminance()
        }
        Some(Some(fill)) if fill.alpha() > 0.0 => {
            own == old && fill.is_opaque() && moved.contrast_on(fill) > own.contrast_on(fill)
        }
        // Unreadable beside the resting colour, it must get another from a rule elsewhere.
        _ => {
            let contrast = |text: &&Text| match is_text {
                true => text.contrast_in(own),
                false => text.color.map(|ink| ink.contrast_on(own)),
            };
            own == old || goal.failing.iter().filter_map(contrast).all(|ratio| ratio >= UNREADABLE)
        }
    }
}

/// The state's background, for its text, or its text, for its background.
fn partner_of(state: &DeclarationRef, is_text: bool) -> Option<DeclarationRef> {
    let (own, other) = if is_text { ("-color", "-bg") } else { ("-bg", "-color") };
    let wanted = match &state.property {
        Property::Variable(name) => Property::Variable(name.replacen(own, other, 1)),
        _ if is_text => Property::Background,
        _ => Property::Color,
    };
    state.block().filter(|other| other != state && other.property == wanted).last()
}

fn color_of(declaration: &DeclarationRef, goal: &Goal) -> Option<Rgba> {
    declaration.literal().or_else(|| goal.palette.site.variables.color(&declaration.color_text()?))
}

/// The rule's borders in the same colour, or in a shade of its background, which would else show as a ring.
fn borders_along(
    own: &DeclarationRef,
    ((old, new), text): ((Rgba, Rgba), &str),
    goal: &Goal,
) -> Vec<NewValue> {
    let (stem, is_surface) = match &own.property {
        Property::Variable(name) => match name.strip_suffix("bg") {
            Some(stem) => (Some(stem), true),
            None => (name.strip_suffix("color"), false),
        },
        Property::Color => (Some(""), false),
        other => ((*other == Property::Background).then_some(""), true),
    };
    let moved = |border: DeclarationRef| {
        stem.filter(|&stem| border.property.name().strip_suffix("border-color") == Some(stem))?;
        if border.color_text() == own.color_text() {
            return Some(NewValue { declaration: border, text: text.into() });
        }
        let is_shade = |shade: &Rgba| shade.is_opaque() && shade.distance(old) <= OWN_SHADE;
        let shade = border.source().literal().filter(is_shade);
        let shade = shade.filter(|_| is_surface && !goal.palette.has_tokens())?;
        let lightness = shade.lightness() + new.lightness() - old.lightness();
        let text = goal.palette.spelled(shade.with_lightness(lightness.clamp(0.0, 1.0)), &border);
        Some(NewValue { declaration: border, text })
    };
    own.block().filter_map(moved).collect()
}

/// The declarations that take over from the culprit in a state that no page shows at rest.
fn states_of(culprit: &DeclarationRef, goal: &Goal) -> Vec<DeclarationRef> {
    let mut states: Vec<_> = match &culprit.property {
        Property::Variable(name) => {
            let is_state = |other: &DeclarationRef| {
                ["-hover", "-focus", "-active"]
                    .iter()
                    .any(|state| other.property.name().replacen(state, "", 1) == *name)
            };
            culprit.block().filter(|other| other != culprit && is_state(other)).collect()
        }
        _ => state_rules(culprit),
    };
    let is_shown = |state: &DeclarationRef| {
        goal.palette.site.texts().filter(|text| text.pose.is_none()).any(|text| {
            text.chain.contains(state)
                || text.surface.iter().any(|surface| surface.chain.contains(state))
        })
    };
    // One that reads a variable follows that, or is a finding of its own.
    let is_literal =
        |state: &DeclarationRef| state.location().is_none() || state.source().literal().is_some();
    states.retain(|state| !is_shown(state) && (is_literal(state) || goal.palette.has_tokens()));
    states
}

fn state_rules(culprit: &DeclarationRef) -> Vec<DeclarationRef> {
    let (document, own) = (&culprit.document, culprit.selectors());
    let is_state = |selector: &str| {
        let resting =
            STATES.iter().fold(selector.to_owned(), |rest, state| rest.replace(state, ""));
        let bare = resting.replace(":not(:disabled):not(.disabled)", "");
        resting != selector && own.iter().any(|own| bare == own.text)
    };
    let later = document.declaration_refs().skip(culprit.index + 1);
    later
        .filter(|other| other.property == culprit.property)
        .filter(|other| {
            other.rule().is_some_and(|rule| document.bytes[rule.selector.clone()].contains(&b':'))
        })
        .filter(|other| other.rule != culprit.rule && other.conditions() == culprit.conditions())
        .filter(|other| other.selectors().iter().any(|selector| is_state(&selector.text)))
        .collect()
}
