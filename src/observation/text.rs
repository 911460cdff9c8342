//! A text's colours, and the declarations that set them.

use super::Look;
use crate::model::Rgba;
use crate::source::{DeclarationRef, TagRef};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Of 255, in a channel: more than a shadow or a tint would make.
const OTHER_GROUND: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Legibility {
    Pass,
    Fail,
    /// Hidden, or on a background that axe-core cannot read.
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Text {
    pub label: String,
    /// Its element's number in the page's anatomy.
    #[serde(deserialize_with = "Option::deserialize")]
    pub node: Option<usize>,
    /// Equal for texts that only colour can tell apart. Empty unless a change is to be proved.
    pub peers: String,
    /// The looks of those that it does tell it from.
    #[serde(skip)]
    pub unlike: Vec<Look>,
    pub verdict: Legibility,
    pub spared_by: Vec<usize>,
    pub large: bool,
    /// It looks like this only so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub pose: Option<super::Pose>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub variant: Option<super::Variant>,
    /// The query that holds just where the variant does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub media: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub color: Option<Rgba>,
    pub opacity: f32,
    /// Where its background fades along with it: the opacity of both, and the colour behind them.
    #[serde(deserialize_with = "Option::deserialize")]
    pub veil: Option<(f32, Rgba)>,
    /// Opaque colours behind it: several for a gradient, none for a picture.
    pub backgrounds: Vec<Rgba>,
    /// In a state that a class or attribute of the page marks: its selector, and the colour that the text's ancestors paint.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) opened: Option<(String, Rgba)>,
    pub(super) color_stamps: Vec<String>,
    /// The declaration that sets its colour, then the variables behind it.
    #[serde(skip)]
    pub chain: Vec<DeclarationRef>,
    /// The tag, id and classes of the element that the declaration matched.
    pub holder: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) holder_stamp: Option<String>,
    #[serde(skip)]
    pub holder_tags: Vec<TagRef>,
    /// For a link with no underline in running text: a selector for it, and the colour around it.
    #[serde(deserialize_with = "Option::deserialize")]
    pub in_text: Option<(String, Rgba)>,
    pub(super) fade_stamp: String,
    /// The `opacity` that fades it most.
    #[serde(skip)]
    pub fade: Option<DeclarationRef>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub surface: Option<Surface>,
}

impl Text {
    pub fn under(self, variant: &super::Variant, media: Option<String>) -> Self {
        Self {
            label: format!("{} {variant}", self.label),
            variant: Some(variant.clone()),
            media,
            ..self
        }
    }

    pub fn look(&self) -> Option<Look> {
        self.look_with(self.color?, *self.backgrounds.first()?).into()
    }

    fn look_with(&self, ink: Rgba, behind: Rgba) -> Look {
        Look { ink: ink.with_alpha(ink.alpha() * self.opacity).over(behind), behind }
    }

    /// Whether its peers could still be told from it, were it in this ink or on this fill.
    pub fn stands_apart(&self, ink: Option<Rgba>, fill: Option<Rgba>) -> bool {
        let Some((then, ink)) =
            self.look().filter(|_| !self.unlike.is_empty()).zip(ink.or(self.color))
        else {
            return true;
        };
        let now = self.look_with(ink, fill.unwrap_or(then.behind));
        self.unlike.iter().all(|&other| Look::stay_apart([then, now], [other, other]))
    }

    /// Whether its holder's `style`, or an attribute, gives the colour.
    pub fn has_inline_color(&self) -> bool {
        self.color_stamps.iter().any(|own| own.contains(' '))
    }

    pub fn opened_by(&self) -> Option<&str> {
        self.opened.as_ref().map(|own| own.0.as_str())
    }

    /// A step has laid it over something else, as a drawer with no background lies on a veil.
    pub fn is_overlaid(&self) -> bool {
        let Some((_, painted)) = self.opened else { return false };
        let is_other = |seen: &Rgba| seen.widest_gap(painted) > OTHER_GROUND;
        !self.backgrounds.is_empty() && self.backgrounds.iter().all(is_other)
    }

    pub fn is_at_rest(&self) -> bool {
        self.pose.is_none() && self.variant.is_none()
    }

    /// The declaration that sets its background, then the variables behind it.
    pub fn surface_chain(&self) -> &[DeclarationRef] {
        self.surface.as_ref().map_or(&[], |surface| &surface.chain)
    }

    /// The lowest contrast that this text would have in `color`; `None` on a picture.
    pub fn contrast_in(&self, color: Rgba) -> Option<f32> {
        self.contrast_with(color, None)
    }

    /// As [`Self::contrast_in`], and with `fill` for the colour of its surface.
    pub fn contrast_with(&self, color: Rgba, fill: Option<Rgba>) -> Option<f32> {
        let ink = color.with_alpha(color.alpha() * self.opacity);
        let seen = |own: Rgba| {
            self.veil.map_or(own, |(opacity, behind)| own.with_alpha(opacity).over(behind))
        };
        let ratios =
            self.backgrounds_on(fill).map(|below| seen(ink.over(below)).contrast_on(seen(below)));
        ratios.min_by(f32::total_cmp)
    }

    /// What would lie behind it, had its surface this colour.
    pub fn backgrounds_on(&self, fill: Option<Rgba>) -> impl Iterator<Item = Rgba> {
        let change = self.surface.as_ref().and_then(|own| Some((own.fill?, fill?, own.share)));
        self.backgrounds.iter().map(move |&below| {
            let Some((old, new, share)) = change else { return below };
            let moved = |below: f32, old: f32, new: f32| {
                (below + (new - old) * share).clamp(0.0, 255.0).round()
            };
            Rgba(
                moved(below.0, old.0, new.0),
                moved(below.1, old.1, new.1),
                moved(below.2, old.2, new.2),
                1.0,
            )
        })
    }

    /// Whether it is lighter than its background and would be darker in this colour, or the reverse.
    pub fn changes_side_in(&self, color: Rgba) -> bool {
        let is_lighter = |ink: Rgba, below: Rgba| ink.over(below).luminance() > below.luminance();
        let changes = |own, &below| is_lighter(own, below) != is_lighter(color, below);
        self.color.is_some_and(|own| self.backgrounds.iter().any(|below| changes(own, below)))
    }

    pub fn contrast(&self) -> Option<f32> {
        self.contrast_in(self.color?)
    }
}

/// The nearest element behind a text that paints a background.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Surface {
    /// Selects surfaces of this colour only; `None` for the page itself, or where nothing does.
    #[serde(deserialize_with = "Option::deserialize")]
    pub selector: Option<String>,
    pub names: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) stamp: Option<String>,
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub fill: Option<Rgba>,
    pub is_picture: bool,
    /// How much of that shows, through its own alpha and a sheen over it.
    pub share: f32,
    pub stamps: Vec<String>,
    pub(super) gradient_stamp: String,
    #[serde(skip)]
    pub chain: Vec<DeclarationRef>,
    pub place: Place,
}

/// Where a surface lies, seen from the element that the colour's declaration matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Around,
    Holder,
    Inside,
}
