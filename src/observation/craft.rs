//! What a page shows of its craft: sizes, spaces, line lengths, motion and images.

use crate::model::Area;
use crate::source::{DeclarationRef, TagRef};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Craft {
    pub uses: Vec<Use>,
    pub images: Vec<Image>,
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
    pub area: Area,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Image {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) stamp: Option<String>,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    /// Its room is kept before it loads.
    pub sized: bool,
    /// It lies well below the fold, and loads at once all the same.
    pub hasty: bool,
    pub in_first_screen: bool,
    pub natural: [u32; 2],
    /// Its box stays the same with its natural size as attributes; and so with `height: auto`.
    pub takes_size: [bool; 2],
}
