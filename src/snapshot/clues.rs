//! What the page says about a failing element, for a fixer to go by.

use crate::source::TagRef;
use serde::Deserialize;

/// Empty strings mean nothing was found.
#[derive(Debug, Default, Deserialize)]
pub struct Clues {
    pub language: String,
    /// A script has copied the element, so it cannot take an id.
    pub repeated: bool,
    pub classes: Vec<String>,
    pub own_words: Vec<String>,
    /// With the components that draw them, such as `TrashIcon`.
    pub icons: Vec<String>,
    pub(super) icon_stamps: Vec<String>,
    pub tooltip: String,
    pub hidden_text: String,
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
    pub label: Option<StrayLabel>,
    pub caption: String,
    pub prompt: String,
    /// The heading of its table column, and the first words of its row.
    pub column: String,
    pub row: String,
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
    pub site_name: String,
    pub first_heading: String,
    /// Selects it and its like.
    pub kin: String,
    pub is_inline: bool,
    pub members: Vec<Member>,
}

/// A text that names the element, though nothing ties them together.
#[derive(Debug, Deserialize)]
pub struct StrayLabel {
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
#[derive(Debug, Deserialize)]
pub struct Member {
    pub(super) stamp: Option<String>,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    pub name: String,
    pub role: String,
    /// An index among the members; `None` for the container.
    pub parent: Option<usize>,
    /// It holds no text, image or control.
    pub blank: bool,
    pub hidden: bool,
    pub switches_tab: bool,
}
