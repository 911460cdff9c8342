//! Mends one use of a variable by mixing it with another colour, so that it still follows the variable.
//!
//! A theme's text is mixed with the theme's own ink, which moves it away from the background in the themes
//! that were not rendered too. Any other is mixed with black or white, and a background under white text with black.

use super::goal::{Goal, Mending, NOTICEABLE, needs_own_variable};
use super::surface::{FURTHEST_SHIFT, holds};
use super::{Culprit, Role};
use crate::assessment::Assessment;
use crate::model::{Rgba, Scheme};
use crate::observation::Text;
use crate::repair::{Fix, Situation, styles};
use crate::source::{DeclarationRef, Dialect};
use std::collections::{BTreeMap, HashMap};

/// In percent. With less of the variable, its hue would be lost.
const LEAST_SHARE: u8 = 40;
const SHARE_STEP: usize = 5;
/// Only text with this much contrast shows what the theme's ink is.
const INK_CONTRAST: f32 = 10.0;
const BLACK: Rgba = Rgba(0.0, 0.0, 0.0, 1.0);

/// What is mixed in: as it is written, and its colour in each scheme.
struct Partner {
    written: String,
    colors: HashMap<Scheme, Rgba>,
}

impl Partner {
    fn plain(name: &str, color: Rgba, uses: &[(Scheme, &Text)]) -> Self {
        Self {
            written: name.into(),
            colors: uses.iter().map(|&(scheme, _)| (scheme, color)).collect(),
        }
    }
}

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let (declaration, site) = (&culprit.declaration, situation.assessment);
    let (source, role) = (declaration.source(), culprit.role);
    let by_hand = || needs_own_variable(culprit.themed.as_ref().unwrap_or(&source.written().1));
    let is_surface = role == Role::Surface;
    let is_use = |text: &Text| role.chain_of(text).iter().any(|own| own.source() == source);
    let uses: Vec<_> = texts_by_scheme(site).filter(|(_, text)| is_use(text)).collect();
    // Sass and Less mix as they build.
    let is_compiled = source.color.is_none()
        && matches!(source.document.dialect, Dialect::Scss | Dialect::IndentedSass)
        && source.written().0.ends_with("color");
    let written = if is_compiled {
        source.written().1
    } else {
        source.color_text().unwrap_or_default().into()
    };
    // Bare channels cannot be mixed.
    let is_color =
        |link: &DeclarationRef| !styles::holds_channels(&link.color_text().unwrap_or_default());
    let may_mix = if is_compiled { written.contains(['$', '@']) } else { written.contains("var(") }
        && !written.contains("mix(")
        && (!declaration.is_variable() || role.chain_of(goal.failing[0]).iter().all(is_color));
    let lies_on_dark = goal.failing[0]
        .backgrounds
        .iter()
        .all(|own| BLACK.contrast_on(*own) < Rgba::WHITE.contrast_on(*own));
    let partner = match culprit.themed {
        _ if is_surface => black(&uses, site),
        Some(_) => ink(site),
        None if lies_on_dark => Some(Partner::plain("white", Rgba::WHITE, &uses)),
        None => Some(Partner::plain("black", BLACK, &uses)),
    };
    let partner = partner.filter(|_| may_mix).ok_or_else(by_hand)?;

    let mixed = |share: u8, (scheme, text): (Scheme, &Text)| {
        let own = culprit.role.color_of(text).filter(|own| own.is_opaque())?;
        Some((own, own.with_alpha(f32::from(share) / 100.0).over(*partner.colors.get(&scheme)?)))
    };
    let suits = |share: u8, used: (Scheme, &Text)| {
        let text = used.1;
        mixed(share, used).is_some_and(|(old, new)| match is_surface {
            true => {
                old.lightness() - new.lightness() <= FURTHEST_SHIFT
                    && holds(text, text.color, new, goal)
            }
            false => text.contrast_in(new).is_some_and(|ratio| ratio >= goal.floor(text)),
        })
    };
    let shares = || (LEAST_SHARE..=95).rev().step_by(SHARE_STEP);
    // A text that no share can mend must not hold back the rest.
    let (targets, others): (Vec<_>, Vec<_>) =
        uses.into_iter().partition(|&(_, text)| goal.is_target(text));
    let targets: Vec<_> =
        targets.into_iter().filter(|&used| shares().any(|share| suits(share, used))).collect();
    let share = shares()
        .filter(|_| !targets.is_empty())
        .find(|&share| targets.iter().chain(&others).all(|&used| suits(share, used)))
        .ok_or_else(by_hand)?;

    let text = match is_compiled {
        true => format!("mix({written}, {}, {share}%)", partner.written),
        false => format!("color-mix(in srgb, {written} {share}%, {})", partner.written),
    };
    let name = styles::name_of(declaration);
    let (subject, part) = match is_surface {
        true => (format!("Darken the background of {name}"), "background"),
        false => (format!("Raise the text contrast of {name}"), "text colour"),
    };
    let description = format!("Changed the {part} of {name} to {text}");
    let (edits, place) = match is_compiled {
        true => styles::set_value(declaration, &text, "", situation)?,
        false => styles::set_color(declaration, text, situation)?,
    };
    let mut fix = Fix { spreads: is_compiled, ..Fix::new(edits, subject, description + &place) };
    let mut changes = targets.iter().filter_map(|&used| mixed(share, used));
    fix.needs_review = changes.any(|(old, new)| old.distance(new) > NOTICEABLE);
    let mended: Vec<_> = targets.into_iter().map(|(_, text)| text).collect();
    if !is_surface {
        fix.relies_on = mended.iter().flat_map(|text| text.surface_chain()).cloned().collect();
    }
    Ok((fix, mended))
}

fn texts_by_scheme(site: &Assessment) -> impl Iterator<Item = (Scheme, &Text)> {
    site.observations.iter().flat_map(move |observation| {
        let texts =
            observation.page.texts.iter().filter(move |text| !site.spares(observation, text));
        texts.map(|text| (observation.view.environment.color_scheme, text))
    })
}

fn black(uses: &[(Scheme, &Text)], site: &Assessment) -> Option<Partner> {
    let mut links = uses.iter().flat_map(|(_, text)| &text.chain);
    let stays_white = links.all(|link| !site.variables.is_themed(link.property.name()));
    stays_white.then(|| Partner::plain("black", BLACK, uses))
}

/// The page-wide themed variable that most of the strongest text has its colour from.
fn ink(site: &Assessment) -> Option<Partner> {
    let mut inks: BTreeMap<&str, Vec<(Scheme, Rgba)>> = BTreeMap::new();
    for (scheme, text) in texts_by_scheme(site) {
        let is_strong = text.contrast().is_some_and(|ratio| ratio >= INK_CONTRAST);
        let variable = text.chain.iter().find(|link| {
            site.variables.is_themed(link.property.name())
                && !styles::holds_channels(&link.color_text().unwrap_or_default())
                && link.selectors().iter().any(|own| is_page_wide(&own.text))
        });
        if let (true, Some(variable), Some(color)) = (is_strong, variable, text.color) {
            inks.entry(variable.property.name()).or_default().push((scheme, color));
        }
    }
    let (name, colors) = inks.into_iter().max_by_key(|(_, colors)| colors.len())?;
    Some(Partner { written: format!("var({name})"), colors: colors.into_iter().collect() })
}

fn is_page_wide(selector: &str) -> bool {
    !selector.contains(' ') && [":root", "html", "body"].iter().any(|top| selector.starts_with(top))
}
