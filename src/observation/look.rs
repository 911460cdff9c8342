//! A text's colours as they are seen, and whether they tell it from another.

use crate::model::Rgba;

/// In OKLab: colours this far apart tell two things apart, and those this close no longer do.
const DISTINCT: f32 = 0.08;
const ALIKE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub ink: Rgba,
    pub behind: Rgba,
}

impl Look {
    pub fn gap(self, other: Self) -> f32 {
        self.ink.distance(other.ink).max(self.behind.distance(other.behind))
    }

    pub fn is_distinct_from(self, other: Self) -> bool {
        self.gap(other) >= DISTINCT
    }

    /// For two distinct looks, each before and after. Where one was only paler, it has to stay the paler.
    pub fn stay_apart([own, own_now]: [Self; 2], [other, other_now]: [Self; 2]) -> bool {
        let is_paler = |a: Self, b: Self| a.ink.contrast_on(a.behind) < b.ink.contrast_on(b.behind);
        let is_one_hue = || {
            own.behind.resembles(other.behind)
                && own.ink.with_lightness(other.ink.lightness()).distance(other.ink) < ALIKE
        };
        own_now.gap(other_now) >= ALIKE
            && (is_paler(own, other) == is_paler(own_now, other_now) || !is_one_hue())
    }
}
