//! The variables that stand beside one, and those of them that are steps of the same colour.

use super::shades::Palette;
use crate::model::Rgba;
use crate::repair::styles::{self, NewValue};
use crate::source::{DeclarationRef, Property};

const STEP_WORDS: [&str; 12] = [
    "darkest", "darker", "dark", "lightest", "lighter", "light", "hover", "active", "main", "base",
    "default", "rgb",
];
/// In OKLCH lightness: the least that tells two steps apart.
const LEAST_STEP: f32 = 0.03;

/// Those of its rule, object or file that come to a colour, itself among them.
pub fn beside(variable: &DeclarationRef, palette: Palette) -> Vec<(DeclarationRef, Rgba)> {
    if variable.is_definition() {
        return palette
            .site
            .templates()
            .map(|own| own.definitions.beside(variable))
            .unwrap_or_default();
    }
    let with_color = |own: DeclarationRef| {
        let color = own.literal().or_else(|| palette.site.variables.color(&own.color_text()?))?;
        Some((own, color))
    };
    variable
        .block()
        .filter(|own| matches!(own.property, Property::Variable(_)))
        .filter_map(with_color)
        .collect()
}

/// `--brand` of `--brand-darker` and of `--brand-500`.
fn stem(variable: &DeclarationRef) -> String {
    let key = variable.key().to_ascii_lowercase();
    let worded = STEP_WORDS.iter().find_map(|word| key.strip_suffix(word));
    worded
        .unwrap_or(key.trim_end_matches(|c: char| c.is_ascii_digit()))
        .trim_end_matches(['-', '_'])
        .into()
}

/// The other steps of a colour, each spelled out.
pub struct Family {
    steps: Vec<(DeclarationRef, Rgba)>,
    original: Rgba,
}

impl Family {
    pub fn of(variable: &DeclarationRef, original: Rgba, palette: Palette) -> Self {
        let mut steps = beside(variable, palette);
        steps.retain(|(own, _)| {
            own.key() != variable.key() && stem(own) == stem(variable) && own.literal().is_some()
        });
        Self { steps, original }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Those that a move to this shade would pass, or come too near to.
    fn in_the_way(&self, shade: Rgba) -> impl Iterator<Item = &(DeclarationRef, Rgba)> {
        let (start, shift) =
            (self.original.lightness(), shade.lightness() - self.original.lightness());
        self.steps.iter().filter(move |(_, own)| {
            let ahead = (own.lightness() - start) * shift.signum();
            ahead > 0.0 && ahead - shift.abs() < ahead.min(LEAST_STEP) * 0.8
        })
    }

    /// Those on the side that a move to this shade leaves.
    pub fn left_behind(&self, shade: Rgba) -> impl Iterator<Item = &(DeclarationRef, Rgba)> {
        let (start, end) = (self.original.lightness(), shade.lightness());
        self.steps.iter().filter(move |(_, own)| (own.lightness() - start) * (end - start) < 0.0)
    }

    /// A numbered scale stays as it is; steps such as `dark` can move along.
    pub fn has_room_for(&self, shade: Rgba) -> bool {
        !self.in_the_way(shade).any(|(own, _)| own.is_numbered())
    }

    /// The steps that have to move with it, and the same colour under another name, as `--brand-rgb` is.
    pub fn along_with(&self, shade: Rgba) -> Vec<NewValue> {
        let (start, shift) =
            (self.original.lightness(), shade.lightness() - self.original.lightness());
        let pushes = self.in_the_way(shade).next().is_some();
        let moved =
            self.steps.iter().filter(|(own, _)| !own.is_numbered()).filter_map(|(own, color)| {
                let new = match *color == self.original {
                    true => shade,
                    false if pushes && (color.lightness() - start) * shift > 0.0 => {
                        color.with_lightness((color.lightness() + shift).clamp(0.0, 1.0))
                    }
                    false => return None,
                };
                Some(NewValue {
                    text: styles::spelled(new, &own.source().color_text()?),
                    declaration: own.clone(),
                })
            });
        moved.collect()
    }
}
