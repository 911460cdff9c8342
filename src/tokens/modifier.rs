//! Tokens Studio's colour modifiers, with the results that its own transforms give.

use crate::model::Rgba;
use anyhow::{Context, Result, bail};
use csscolorparser::Color;

pub struct Modifier<'a> {
    pub kind: &'a str,
    pub space: &'a str,
    /// From 0 to 1.
    pub amount: f32,
    /// What `mix` mixes with.
    pub other: Option<&'a str>,
}

/// A colour's three coordinates in one space.
type Point = [f32; 3];

struct Space {
    into: fn(&Color) -> [f32; 4],
    back: fn(f32, f32, f32, f32) -> Color,
    /// Where the lightest and the darkest colour lie; NaN for a coordinate that stays.
    ends: [Point; 2],
    hue: Option<usize>,
}

fn space(name: &str) -> Result<Space> {
    const STAYS: f32 = f32::NAN;
    const RGB: [Point; 2] = [[1.0; 3], [0.0; 3]];
    Ok(match name {
        "srgb" => Space { into: Color::to_array, back: Color::new, ends: RGB, hue: None },
        "p3" => {
            Space { into: Color::to_display_p3, back: Color::from_display_p3, ends: RGB, hue: None }
        }
        "hsl" => Space {
            into: Color::to_hsla,
            back: Color::from_hsla,
            ends: [[STAYS, STAYS, 1.0], [STAYS, STAYS, 0.0]],
            hue: Some(0),
        },
        "lch" => Space {
            into: Color::to_lcha,
            back: Color::from_lcha,
            ends: [[100.0, 0.0, STAYS], [0.0, 0.0, STAYS]],
            hue: Some(2),
        },
        _ => bail!("its modifier's space `{name}` is not one of srgb, p3, hsl and lch"),
    })
}

fn parse(text: &str) -> Result<Color> {
    let color = csscolorparser::parse(text).ok();
    color.with_context(|| format!("it has a modifier, and `{text}` is not a colour"))
}

impl Modifier<'_> {
    /// As CSS.
    pub fn apply(&self, color: &str) -> Result<String> {
        let (color, amount) = (parse(color)?, self.amount.clamp(0.0, 1.0));
        let modified = match self.kind {
            "alpha" => Color { a: amount, ..color },
            "lighten" | "darken" => {
                let space = space(self.space)?;
                let [a, b, c] = space.ends[usize::from(self.kind == "darken")];
                space.moved(&color, [a, b, c, color.a], amount)
            }
            "mix" => {
                let (space, other) = (space(self.space)?, parse(self.other.unwrap_or_default())?);
                let mut goal = (space.into)(&other);
                // A grey has no hue of its own to mix in.
                let is_grey = |color: &Color| color.r == color.g && color.g == color.b;
                if let Some(hue) = space.hue.filter(|_| is_grey(&other)) {
                    goal[hue] = f32::NAN;
                }
                space.moved(&color, goal, amount)
            }
            kind => bail!("its modifier `{kind}` is not one of lighten, darken, mix and alpha"),
        };
        let [red, green, blue, _] = modified.clamp().to_rgba8().map(f32::from);
        Ok(Rgba(red, green, blue, modified.a).css())
    }
}

impl Space {
    fn moved(&self, color: &Color, goal: [f32; 4], amount: f32) -> Color {
        let start = (self.into)(color);
        let [a, b, c, alpha] = std::array::from_fn(|axis| {
            let way = goal[axis] - start[axis];
            let way =
                if self.hue == Some(axis) { (way + 180.0).rem_euclid(360.0) - 180.0 } else { way };
            start[axis] + if way.is_nan() { 0.0 } else { way * amount }
        });
        (self.back)(a, b, c, alpha)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The right-hand sides are what @tokens-studio/sd-transforms gives.
    #[test]
    fn each_modifier_gives_the_colour_that_tokens_studio_does() {
        for (kind, space, expected) in [
            ("lighten", "srgb", "#8495b1"),
            ("lighten", "p3", "#8595b2"),
            ("lighten", "hsl", "#7e94b8"),
            ("lighten", "lch", "#8393b0"),
            ("darken", "srgb", "#384965"),
            ("darken", "p3", "#384965"),
            ("darken", "hsl", "#384965"),
            ("darken", "lch", "#394863"),
            ("mix", "srgb", "#7b6f78"),
            ("mix", "p3", "#7d707a"),
            ("mix", "hsl", "#7547ac"),
            ("mix", "lch", "#8e67a3"),
            ("alpha", "srgb", "#5068904d"),
        ] {
            let modifier = Modifier { kind, space, amount: 0.3, other: Some("#e08040") };
            let color = modifier.apply("#506890").unwrap();
            let is_same = Rgba::parse(&color).unwrap().resembles(Rgba::parse(expected).unwrap());
            assert!(is_same, "{kind} in {space} gave {color}");
        }
    }
}
