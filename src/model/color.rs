//! sRGB colours and WCAG contrast.

use csscolorparser::Color;
use serde::{Deserialize, Serialize};

/// Red, green and blue from 0 to 255, and alpha from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Rgba(pub f32, pub f32, pub f32, pub f32);

impl Rgba {
    pub const WHITE: Self = Self(255.0, 255.0, 255.0, 1.0);

    /// Any CSS colour that stands by itself.
    pub fn parse(text: &str) -> Option<Self> {
        // The parser also takes hex digits with no `#`, which CSS does not.
        let color = csscolorparser::parse(text)
            .ok()
            .filter(|_| !text.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let [r, g, b] =
            [color.r, color.g, color.b].map(|channel| (channel.clamp(0.0, 1.0) * 255.0).round());
        Some(Self(r, g, b, color.a))
    }

    /// Also bare channels, as a variable may hold them, and a colour whose alpha Tailwind 3 leaves to a variable.
    pub fn parse_value(text: &str) -> Option<Self> {
        match text.split_once("var(--tw-") {
            Some((channels, _)) => Self::parse(&format!("{channels}1)")),
            None if text.starts_with(|c: char| c.is_ascii_digit()) => {
                Self::parse(&format!("{}({text})", if text.contains('%') { "hsl" } else { "rgb" }))
            }
            None => Self::parse(text),
        }
    }

    /// How different two colours look, in OKLab; alpha aside.
    pub fn distance(self, other: Self) -> f32 {
        let (a, b) = (self.parsed().to_oklaba(), other.parsed().to_oklaba());
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
    }

    /// In any channel. Near black it tells better than [`Self::distance`] what shows on a screen.
    pub fn widest_gap(self, other: Self) -> u8 {
        self.bytes().into_iter().zip(other.bytes()).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
    }

    pub fn alpha(self) -> f32 {
        self.3
    }

    pub fn is_opaque(self) -> bool {
        self.3 > 0.999
    }

    pub fn with_alpha(self, alpha: f32) -> Self {
        Self(self.0, self.1, self.2, alpha)
    }

    pub fn bytes(self) -> [u8; 3] {
        [self.0, self.1, self.2].map(|channel| channel.round() as u8)
    }

    /// Equal but for rounding.
    pub fn resembles(self, other: Self) -> bool {
        let gaps = [self.0 - other.0, self.1 - other.1, self.2 - other.2];
        gaps.iter().all(|gap| gap.abs() <= 1.5) && (self.3 - other.3).abs() < 0.01
    }

    /// The colour seen when this one is painted on an opaque one.
    pub fn over(self, below: Self) -> Self {
        let mix = |top: f32, bottom: f32| (top * self.3 + bottom * (1.0 - self.3)).round();
        Self(mix(self.0, below.0), mix(self.1, below.1), mix(self.2, below.2), 1.0)
    }

    pub fn luminance(self) -> f32 {
        let [red, green, blue, _] = self.parsed().to_linear_rgba();
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The WCAG ratio of this colour as text on an opaque background.
    pub fn contrast_on(self, background: Self) -> f32 {
        let (a, b) = (self.over(background).luminance(), background.luminance());
        (a.max(b) + 0.05) / (a.min(b) + 0.05)
    }

    /// OKLCH lightness, from 0 to 1.
    pub fn lightness(self) -> f32 {
        self.parsed().to_oklcha()[0]
    }

    pub fn oklch(self) -> [f32; 3] {
        let [lightness, chroma, hue, _] = self.parsed().to_oklcha();
        [lightness, chroma, hue.rem_euclid(360.0)]
    }

    pub fn hsl(self) -> [f32; 3] {
        let [hue, saturation, lightness, _] = self.parsed().to_hsla();
        [hue, saturation, lightness]
    }

    /// The same OKLCH hue at another lightness, with as much of the chroma as sRGB can show.
    pub fn with_lightness(self, lightness: f32) -> Self {
        let [_, mut chroma, hue, _] = self.parsed().to_oklcha();
        loop {
            let color = Color::from_oklcha(lightness, chroma, hue, 1.0);
            let channels = [color.r, color.g, color.b];
            if chroma < 0.001 || channels.iter().all(|c| (-0.004..=1.004).contains(c)) {
                let [r, g, b] = channels.map(|c| (c.clamp(0.0, 1.0) * 255.0).round());
                return Self(r, g, b, self.3);
            }
            chroma *= 0.97;
        }
    }

    /// `#rrggbb`, or `rgba(…)` where it is translucent.
    pub fn css(self) -> String {
        let [r, g, b] = self.bytes();
        if self.is_opaque() {
            format!("#{r:02x}{g:02x}{b:02x}")
        } else {
            format!("rgba({r}, {g}, {b}, {})", (self.3 * 100.0).round() / 100.0)
        }
    }

    fn parsed(self) -> Color {
        Color::new(self.0 / 255.0, self.1 / 255.0, self.2 / 255.0, self.3)
    }
}

/// Whether a contrast has fallen below both what it was and what is needed, by more than rounding.
pub fn is_lowered(then: f32, now: f32, floor: f32) -> bool {
    now < then.min(floor) - 0.05
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_matches_the_published_figures() {
        let grey = |level: f32| Rgba(level, level, level, 1.0);
        assert!((grey(0.0).contrast_on(Rgba::WHITE) - 21.0).abs() < 0.01);
        assert!((grey(153.0).contrast_on(Rgba::WHITE) - 2.85).abs() < 0.01);
        assert!((grey(118.0).contrast_on(Rgba::WHITE) - 4.54).abs() < 0.01);
    }

    #[test]
    fn lightness_runs_from_black_to_white_for_a_vivid_colour() {
        let orange = Rgba(255.0, 128.0, 0.0, 1.0);
        assert!(orange.with_lightness(0.0).luminance() < 0.002);
        assert!(orange.with_lightness(1.0).luminance() > 0.98);
        assert!(orange.with_lightness(orange.lightness()).resembles(orange));
    }
}
