//! What a page shows of its craft: sizes, spaces, line lengths, motion and images.

use crate::model::Rgba;
use crate::source::{DeclarationRef, TagRef};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Craft {
    pub uses: Vec<Use>,
    pub images: Vec<Image>,
    pub paints: Vec<Paint>,
    /// Typefaces, each with how many characters are set in it.
    pub faces: Vec<(String, f32)>,
    /// For each control that is focused with an outline: its declarations, or nothing for the browser's own.
    pub rings: Vec<String>,
    /// How many things move, and how many still do for a visitor who asks for less motion.
    pub moving: u32,
    pub moving_when_reduced: u32,
    pub width: f32,
    /// The page without what is hidden.
    pub readable: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Slot {
    MarginTop,
    MarginBottom,
    PaddingTop,
    PaddingBottom,
    FontSize,
    /// As a multiple of the font's size.
    Leading,
    HeadingLeading,
    /// Of a paragraph or heading that fits on one line.
    SingleLeading,
    /// In characters a line.
    Measure,
    CentredMeasure,
    /// The share of a wrapped heading's width that its last line fills.
    LastLine,
    /// The shorter side of a button or field.
    Control,
    /// The height of a link that is a block.
    Link,
    /// Of a transition, in seconds.
    Duration,
    /// A heading's size. Its level is its name.
    Heading,
    /// 1 for a heading that stands out from running text, else 0.
    Emphasis,
    /// 1 for running text with no capitals, tracking, shadow or the like, else 0.
    Plainness,
    /// From a block of text up to what lies above it, in em.
    Gap,
    /// From a text to the edge of the box or the window around it, in em.
    Inset,
    /// 1 for a block that lines up with the one above it, else 0.
    Alignment,
    /// The share of its like that an element is styled as.
    Kinship,
    /// Of a button's corners.
    Radius,
    /// An image's shape as it is drawn, as a share of its own.
    Proportion,
}

/// Elements that are alike in one respect.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Use {
    pub slot: Slot,
    pub value: f32,
    /// Characters or elements. Zero for what is only listed to show who set it.
    pub weight: f32,
    pub(super) stamp: String,
    /// The declaration that won.
    #[serde(skip)]
    pub declaration: Option<DeclarationRef>,
    pub names: Vec<String>,
    /// A selector for them and their like; empty where they should be left alone.
    pub kin: String,
}

/// A colour, on the one behind it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Paint {
    pub color: Rgba,
    /// `None` on a picture.
    #[serde(deserialize_with = "Option::deserialize")]
    pub behind: Option<Rgba>,
    pub role: PaintRole,
    /// Characters, or for a fill its share of the page.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum PaintRole {
    Prose,
    Heading,
    /// The text of a link, a button or a badge.
    Label,
    Fill,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Image {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) stamp: Option<String>,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    /// Its room is kept before it loads.
    pub sized: bool,
    pub natural: [u32; 2],
    /// Its box stays the same with its natural size as attributes; and so with `height: auto`.
    pub takes_size: [bool; 2],
}
