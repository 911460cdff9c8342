//! The colours that a colour may become, the likeliest first, and how each is written.

use crate::assessment::Assessment;
use crate::model::Rgba;
use crate::repair::styles;
use crate::source::DeclarationRef;
use crate::tokens::Role;
use std::collections::BTreeMap;

const LIGHTNESS_STEP: f32 = 0.002;
const ALPHA_STEP: f32 = 0.01;
/// In OKLab: how far a colour of the palette may lie off the hue, and how much further it may go than needed.
const OFF_HUE: f32 = 0.025;
const TEXT_DETOUR: f32 = 0.12;
const SURFACE_DETOUR: f32 = 0.05;
/// In lightness: what keeps muted text apart from the body's.
const MUTED: f32 = 0.08;

/// The colour itself, then its hue at every lightness, the nearest first.
pub fn by_lightness(color: Rgba) -> Vec<Rgba> {
    let shifts = (1..=(1.0 / LIGHTNESS_STEP) as u32).map(|step| step as f32 * LIGHTNESS_STEP);
    let all = shifts.flat_map(|shift| [color.lightness() - shift, color.lightness() + shift]);
    let possible = all.filter(|own| (-LIGHTNESS_STEP..=1.0 + LIGHTNESS_STEP).contains(own));
    [color]
        .into_iter()
        .chain(possible.map(|own| color.with_lightness(own.clamp(0.0, 1.0))))
        .collect()
}

#[derive(Clone, Copy)]
pub struct Palette<'a> {
    pub site: &'a Assessment,
    pub role: Role,
}

impl Palette<'_> {
    pub fn has_tokens(&self) -> bool {
        !self.site.rulebook.tokens.colors_for(None, Rgba::WHITE).is_empty()
    }

    /// The colour itself comes first. With tokens, only those that have the role follow.
    pub fn shades(&self, color: Rgba) -> Vec<Rgba> {
        if self.has_tokens() {
            let tokens = self.site.rulebook.tokens.colors_for(Some(self.role), color).into_iter();
            return [color].into_iter().chain(tokens.map(|(_, color)| color)).collect();
        }
        let mut shades = vec![color];
        let mut alpha = (color.alpha() / ALPHA_STEP).round() * ALPHA_STEP;
        while alpha < 0.995 {
            alpha += ALPHA_STEP;
            shades.push(color.with_alpha(alpha.min(1.0)));
        }
        let (solid, lightness) = (color.with_alpha(1.0), color.lightness());
        let detour = if self.role == Role::Text { TEXT_DETOUR } else { SURFACE_DETOUR };
        let rank = |own: Rgba| ((own.lightness() - lightness).abs() - detour, own);
        let mut ranked: Vec<_> = self.own(solid).map(rank).collect();
        ranked.extend(
            by_lightness(solid)
                .into_iter()
                .skip(1)
                .map(|own| ((own.lightness() - lightness).abs(), own)),
        );
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        shades.extend(ranked.into_iter().map(|(_, shade)| shade));
        shades
    }

    /// The site's own colours of this hue: its variables, and what it draws in this role.
    fn own(&self, color: Rgba) -> impl Iterator<Item = Rgba> {
        let mut uses: BTreeMap<[u8; 3], usize> = BTreeMap::new();
        let drawn = self.site.texts().filter_map(|text| match self.role {
            Role::Text => text.color,
            _ => text.surface.as_ref()?.fill,
        });
        for color in drawn.filter(|color| color.is_opaque()) {
            *uses.entry(color.bytes()).or_default() += 1;
        }
        let opaque = |[r, g, b]: [u8; 3]| Rgba(r.into(), g.into(), b.into(), 1.0);
        let others =
            uses.iter().filter(|(bytes, _)| self.role == Role::Text && **bytes != color.bytes());
        let body = others.max_by_key(|(_, count)| **count).map(|(bytes, _)| opaque(*bytes));
        let named = self.site.variables.palette(self.role).map(|(_, color)| color);
        let named = named.filter(|color| color.is_opaque());
        named.chain(uses.into_keys().map(opaque)).filter(move |own| {
            own.distance(color.with_lightness(own.lightness())) <= OFF_HUE
                && body.is_none_or(|body| own.distance(body) >= MUTED)
        })
    }

    /// As [`Self::spelled`]. Of `light-dark()`, only the arm with the old colour changes.
    pub fn replacing(&self, (old, new): (Rgba, Rgba), declaration: &DeclarationRef) -> String {
        let written = declaration.source().color_text().unwrap_or_default();
        let Some(arms) = styles::arms(&written) else { return self.spelled(new, declaration) };
        let [light, dark] = arms.map(|arm| match self.site.variables.color(arm) {
            Some(own) if own.resembles(old) => styles::spelled(new, arm),
            _ => arm.to_owned(),
        });
        format!("light-dark({light}, {dark})")
    }

    /// The variable that gives this colour where there is one, else the colour in the old value's notation.
    pub fn spelled(&self, color: Rgba, declaration: &DeclarationRef) -> String {
        let old = declaration.source().color_text().unwrap_or_default();
        // One variable that reads another could come to read itself.
        let may_read = !styles::holds_channels(&old)
            && !declaration.is_definition()
            && (self.has_tokens() || !declaration.is_variable());
        let variable = self.variable(color).filter(|_| may_read);
        variable.map_or_else(|| styles::spelled(color, &old), |name| format!("var({name})"))
    }

    pub fn variable(&self, color: Rgba) -> Option<&str> {
        let variables = &self.site.variables;
        if self.has_tokens() {
            let tokens = self.site.rulebook.tokens.colors_for(Some(self.role), color).into_iter();
            return tokens
                .take_while(|(_, own)| *own == color)
                .find_map(|(token, _)| variables.for_token(token));
        }
        let same =
            variables.palette(self.role).filter(|(_, own)| *own == color).map(|(name, _)| name);
        // A step of a scale says less about purpose than `--secondary` does.
        same.min_by_key(|name| (!name.contains(char::is_numeric), name.len()))
    }
}
