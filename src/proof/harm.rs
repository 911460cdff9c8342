//! One thing that an edit made worse.

use crate::model::{Area, View};
use crate::observation::{Fact, Visible};
use crate::source::DeclarationRef;
use std::ops::Range;

/// A part of a file.
pub type Place = (String, Range<usize>);
/// A document of a view, and an element's earlier number there.
pub type Spot = (usize, usize);

#[derive(Debug)]
pub struct Harm {
    pub kind: HarmKind,
    pub view: View,
    pub spot: Option<Spot>,
    /// The element's stamp, where its page's file has it; the same in each state.
    pub stamp: Option<String>,
    pub area: Option<Area>,
    /// Places in the candidate's files that had a hand in it.
    pub suspects: Vec<Place>,
}

/// With what it happened to: an item's id, or a text's label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HarmKind {
    NewFault {
        rule: String,
        selector: String,
    },
    ViewGone,
    NotMeasured(String),
    ItemVanished(String),
    /// What the page now does, in words that follow "it".
    Trouble(String),
    FileChanged(String),
    UnseenStyle,
    Lost(Visible),
    Changed {
        aspect: Aspect,
        what: String,
        detail: String,
    },
    Moved,
    Resized,
    Repainted,
    /// The view differs from itself in ever new ways.
    Random,
}

/// What about an element is no longer the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Gone,
    /// It holds a new element.
    Added,
    Rehomed,
    Tag,
    Words,
    Number,
    Attribute(String),
    /// With whether it had the fact and has lost it.
    Fact(Fact, bool),
    Style(String),
    /// A script's selector, and whether it has lost the element.
    Lookup(String, bool),
    NamedByScript,
    Operation,
    /// Its markup changed on a page whose controls could not be operated.
    Unoperated,
    StaleName,
    /// What a script derives from a ticked box no longer goes with it.
    OutOfStep,
    Place,
    Color,
    Background,
    Contrast,
    /// That of a text which operating it puts on the page.
    DrawnContrast,
    Distinction,
}

impl HarmKind {
    pub fn in_view(self, view: &View) -> Harm {
        Harm {
            kind: self,
            view: view.clone(),
            spot: None,
            stamp: None,
            area: None,
            suspects: Vec::new(),
        }
    }
}

impl Harm {
    pub(super) fn by(mut self, chains: &[&[DeclarationRef]]) -> Self {
        let written = chains.iter().copied().flatten().map(DeclarationRef::source);
        self.suspects.extend(
            written.filter_map(|own| Some((own.document.source.clone()?, own.range.clone()))),
        );
        self
    }

    pub(super) fn aspect(&self) -> Option<&Aspect> {
        match &self.kind {
            HarmKind::Changed { aspect, .. } => Some(aspect),
            _ => None,
        }
    }

    /// Whether it says what the edit did, of which other harms may only be the result.
    pub(super) fn is_a_cause(&self) -> bool {
        use Aspect::*;
        matches!(
            self.aspect(),
            Some(Words | Number | Lookup(..) | NamedByScript | Attribute(_) | StaleName)
        )
    }

    /// Whether it is a harm even where a task may change anything that the page shows or holds.
    pub fn breaks_the_page(&self) -> bool {
        matches!(self.kind, HarmKind::Trouble(_) | HarmKind::Random)
            || matches!(
                self.aspect(),
                Some(
                    Aspect::Lookup(_, true)
                        | Aspect::Fact(Fact::Pointer | Fact::Keyboard | Fact::Handlers, true)
                        | Aspect::Fact(Fact::Shadows, false)
                )
            )
    }

    /// Whether it is a harm where only looks and wording may change.
    pub fn goes_beyond_design(&self) -> bool {
        self.breaks_the_page()
            || match self.aspect() {
                Some(Aspect::Attribute(name)) => {
                    !super::code::is_presentational(name)
                        && !["content", "src", "srcset", "sizes", "decoding", "placeholder", "rel"]
                            .contains(&name.as_str())
                }
                Some(Aspect::Fact(fact, _)) => matches!(fact, Fact::Value | Fact::Checked),
                aspect => matches!(
                    aspect,
                    Some(
                        Aspect::Number
                            | Aspect::Operation
                            | Aspect::Contrast
                            | Aspect::DrawnContrast
                            | Aspect::Distinction
                    )
                ),
            }
    }

    /// Completes "it was not kept because …".
    pub fn reason(&self) -> String {
        use HarmKind::*;
        let page = self.view.page_in_words();
        match &self.kind {
            NewFault { rule, selector } => format!("it caused {rule} at {selector} on {page}"),
            ViewGone => format!("{page} was gone"),
            NotMeasured(why) => format!("{page} could no longer be measured: {why}"),
            ItemVanished(id) => format!("the item {id} vanished from {page}"),
            Trouble(what) => format!("it {what} on {page}"),
            FileChanged(path) => format!("it also changed {path}, which {page} loads"),
            UnseenStyle => format!("it changed a rule that {page} loads and that no view shows"),
            Lost(what) => format!("{what} was no longer visible on {page}"),
            Changed { aspect, what, detail } => {
                format!("{} on {page}", aspect.in_words(what, detail))
            }
            Moved => format!("it moved the content of {page}"),
            Resized => format!("it changed the height of {page}"),
            Repainted => format!("it changed how {page} looks outside what it was meant to"),
            Random => {
                format!("{page} renders differently each time, so no change to it can be proved")
            }
        }
    }
}

impl Aspect {
    fn in_words(&self, what: &str, detail: &str) -> String {
        match self {
            Self::Gone => format!("it removed {what}"),
            Self::Added => format!("it added {detail} to {what}"),
            Self::Rehomed => format!("it put {what} into another element"),
            Self::Tag => format!("it turned {what} into a <{detail}>"),
            Self::Words | Self::Number if detail.is_empty() => {
                format!("it changed what {what} holds")
            }
            Self::Words | Self::Number => format!("it changed {what} to \"{detail}\""),
            Self::Attribute(name) => format!("it changed `{name}` of {what}"),
            Self::Fact(Fact::Shown, true) => format!("{what} was no longer visible"),
            Self::Fact(Fact::Shown, false) => format!("it uncovered {what}"),
            Self::Fact(Fact::Pointer, _) => format!("the pointer no longer reached {what}"),
            Self::Fact(Fact::Keyboard, true) => format!("the keyboard no longer reached {what}"),
            Self::Fact(Fact::Keyboard, false) => format!("it made {what} a stop for the keyboard"),
            Self::Fact(Fact::Handlers, _) => format!("it changed which events {what} answers"),
            Self::Fact(Fact::Value | Fact::Checked, _) => {
                format!("it changed what a form would send for {what}")
            }
            Self::Fact(Fact::Speech, _) => {
                format!("it changed what a screen reader says for {what}")
            }
            Self::Fact(Fact::Stays, _) => format!("it changed whether {what} stays in sight"),
            Self::Fact(Fact::Inks, _) => {
                format!("it changed the colours that a script draws {what} in")
            }
            Self::Fact(Fact::Viewport, _) => "it changed the viewport's other settings".into(),
            Self::Fact(Fact::Shadows, _) => {
                format!("{what} would hide its form's own `{detail}` from scripts")
            }
            Self::Style(property) => {
                format!("it changed `{property}` of {what}, through {detail},")
            }
            Self::Lookup(selector, true) => {
                format!("a script's `{selector}` would no longer find {what}")
            }
            Self::Lookup(selector, false) => {
                format!("a script's `{selector}` would also find {detail}")
            }
            Self::NamedByScript => format!("a script names {detail}, which it changed for {what}"),
            Self::Operation => format!("operating {what} no longer led to the same"),
            Self::Unoperated => format!(
                "it changed {what}, and a control never answered, so none could be compared"
            ),
            Self::StaleName => {
                format!("a fixed name would go stale, as a script changes what {what} shows")
            }
            Self::OutOfStep => format!("{what} would still count what is no longer ticked"),
            Self::Place => format!("it moved {what}{detail}"),
            Self::Color => format!("it also recoloured {what}"),
            Self::Background => format!("it also recoloured the background of {what}"),
            Self::Contrast => format!("it also lowered the contrast of {what}"),
            Self::DrawnContrast => {
                format!("it lowered the contrast of a text that {what} brings up")
            }
            Self::Distinction => format!("colour would no longer tell {what} from {detail}"),
        }
    }
}
