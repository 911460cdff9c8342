//! Where a view leads on to, and how it was itself reached.

use crate::model::{Spot, Step};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Outlook {
    /// In a state, only those that it brought up.
    pub controls: Vec<Control>,
    /// Hashes of the hidden parts that the page's own file holds.
    pub folded: Vec<String>,
    /// A dialog or a veil stands between a visitor and the page.
    pub is_covered: bool,
    /// The stamps of all that is drawn, where a change is being reviewed.
    pub shown: Vec<String>,
}

/// Something that a visitor could do, and that may open something.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Control {
    pub gesture: Gesture,
    /// `None` for a key that the page as a whole hears.
    #[serde(deserialize_with = "Option::deserialize")]
    pub spot: Option<Spot>,
    pub label: String,
    /// The nearest words, where it has no label.
    #[serde(default)]
    pub beside: String,
    pub stamp: String,
    /// Its classes.
    pub look: String,
    /// What it says it controls.
    pub reference: String,
    /// A hash of the words around it.
    #[serde(default)]
    pub setting: String,
    /// It says that it opens something.
    pub is_marked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    Click,
    Hover,
    Press(String),
    Choose(String),
}

/// How the browser is made to draw every control at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Pose {
    Hover,
    Focus,
}

/// What a step did to a page.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Change {
    pub extent: Extent,
    pub shows_anything: bool,
    /// It gives other colours to what was there before, controls aside.
    pub recolors: bool,
    /// It shows a kind of thing that no earlier step did.
    pub is_novel: bool,
    /// Equal, within a run, for steps that bring up the same.
    pub signature: String,
    /// Those of [`Outlook::folded`] that it opened.
    pub unfolded: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Part,
    Theme,
    /// A cover was lifted, or another document loaded.
    Page,
}

/// How a state that we found is reached from its page at rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arrival {
    pub steps: Vec<Step>,
    pub change: Change,
}
