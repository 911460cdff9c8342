//! What the page says about a failing element, for a fixer to go by.

use crate::source::TagRef;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Which hints a rule's fixer needs.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum HintKind {
    Name,
    /// Elements with the same selector are one finding.
    Kin,
    /// The parts of the element itself, of its parent, or of the list or widget around it.
    OwnParts,
    ParentsParts,
    WidgetsParts,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Hints {
    Name(Box<NameHints>),
    /// A selector for the element and its like.
    Kin {
        selector: String,
        is_inline: bool,
        /// Beside it, an underline marks words as inserted or stressed.
        is_among_underlined: bool,
        /// In a row of its like: the end margin that would set them 24 px apart, and how much more that is.
        #[serde(deserialize_with = "Option::deserialize")]
        room: Option<(f32, f32)>,
    },
    /// The container first. Empty where it has too many.
    Parts(Vec<Member>),
}

/// Empty strings mean nothing was found.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct NameHints {
    pub language: String,
    /// A script has copied the element, so it cannot take an id.
    pub repeated: bool,
    pub classes: Vec<String>,
    pub own_words: Vec<String>,
    pub icons: Vec<String>,
    pub(super) icon_stamps: Vec<String>,
    /// The components that draw its icons, such as `TrashIcon`.
    #[serde(skip)]
    pub icon_components: Vec<String>,
    /// The icons that its source chooses among, drawn or not.
    #[serde(skip)]
    pub written_icons: Vec<String>,
    pub tooltip: String,
    pub hidden_text: String,
    /// A style turns its icon round, which may then mean the opposite.
    pub is_mirrored: bool,
    pub has_picture: bool,
    pub href: String,
    pub dismisses: String,
    pub slides: String,
    pub toggles: String,
    pub kind: String,
    pub is_switch: bool,
    pub field_name: String,
    /// Its id, if no other element has the same.
    pub id: String,
    #[serde(deserialize_with = "Option::deserialize")]
    pub label: Option<StrayLabel>,
    pub caption: String,
    pub prompt: String,
    /// The heading of its table column, and the first words of its row.
    pub column: String,
    pub row: String,
    /// For a box in a column of boxes with one more in its heading: whether it is that one.
    #[serde(deserialize_with = "Option::deserialize")]
    pub selects_all: Option<bool>,
    /// It lies in the box of a password's field.
    pub is_by_password: bool,
    /// It stands in a row of page numbers.
    pub is_in_pager: bool,
    /// For one of a run of fields that take a character each: its number, and how many there are.
    #[serde(deserialize_with = "Option::deserialize")]
    pub place_in_code: Option<(usize, usize)>,
    /// The texts of the smallest group around it that has any.
    pub near: Vec<Nearby>,
    /// The words of another link to the same place, or of the heading of the card that it covers.
    pub twin: String,
    /// The page has an element that its `#fragment` points at.
    pub has_anchor: bool,
    /// For a frame of the same origin, its document's title.
    pub inner_title: String,
    pub source: String,
    /// The longer of its sides, in CSS pixels.
    pub size: f32,
    /// The words of the link or button around it.
    pub control_text: String,
    /// The nearest words beside it.
    pub beside: String,
    /// For one of several with no words among them: their heading, its number, and how many there are.
    #[serde(deserialize_with = "Option::deserialize")]
    pub series: Option<(String, usize, usize)>,
    /// The one heading of the card that it is the only image of.
    pub card: String,
    pub site_name: String,
    pub first_heading: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Nearby {
    pub(super) stamps: String,
    /// From the inside out.
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    pub text: String,
}

/// A text that names the element, though nothing ties them together.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct StrayLabel {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) stamp: Option<String>,
    pub(super) name: String,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    pub text: String,
    /// It already labels another control, or a script has copied it.
    pub taken: bool,
    /// Its id, if no other element has the same.
    pub id: String,
    pub free_id: String,
}

/// One element of the list or widget that a failing element belongs to.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Member {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) stamp: Option<String>,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    pub name: String,
    pub role: String,
    /// An index among the members; `None` for the container.
    #[serde(deserialize_with = "Option::deserialize")]
    pub parent: Option<usize>,
    /// It holds no text, image or control.
    pub blank: bool,
    pub hidden: bool,
    pub switches_tab: bool,
}
