//! One thing that an edit made worse.

use crate::model::View;
use crate::observation::Visible;
use crate::source::DeclarationRef;
use std::ops::Range;

/// A part of a file.
pub type Place = (String, Range<usize>);

#[derive(Debug)]
pub struct Harm {
    pub kind: HarmKind,
    pub view: View,
    /// Places in the candidate's files that had a hand in it.
    pub suspects: Vec<Place>,
}

/// With what it happened to: an item's id, or a text's label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HarmKind {
    NewFault { rule: String, selector: String },
    ViewGone,
    NotMeasured(String),
    ItemVanished(String),
    Recolored(String),
    BackgroundRecolored(String),
    ContrastLowered(String),
    Lost(Visible),
    Moved,
    Resized,
    Repainted,
}

impl HarmKind {
    pub(super) fn in_view(self, view: &View) -> Harm {
        Harm { kind: self, view: view.clone(), suspects: Vec::new() }
    }
}

impl Harm {
    pub(super) fn by(self, chains: &[&[DeclarationRef]]) -> Self {
        let written = chains.iter().copied().flatten().map(DeclarationRef::source);
        let places =
            written.filter_map(|own| Some((own.document.source.clone()?, own.range.clone())));
        Self { suspects: places.collect(), ..self }
    }

    /// Completes "it was not kept because …".
    pub fn reason(&self) -> String {
        use HarmKind::*;
        let after = self.view.state().map(|state| format!(" (after {})", state.in_words()));
        let page = format!("{}{}", self.view.page(), after.unwrap_or_default());
        match &self.kind {
            NewFault { rule, selector } => format!("it caused {rule} at {selector} on {page}"),
            ViewGone => format!("{page} was gone"),
            NotMeasured(why) => format!("{page} could no longer be measured: {why}"),
            ItemVanished(id) => format!("the item {id} vanished from {page}"),
            Recolored(text) => format!("it also recoloured {text} on {page}"),
            BackgroundRecolored(text) => {
                format!("it also recoloured the background of {text} on {page}")
            }
            ContrastLowered(text) => format!("it also lowered the contrast of {text} on {page}"),
            Lost(what) => format!("{what} was no longer visible on {page}"),
            Moved => format!("it moved the content of {page}"),
            Resized => format!("it changed the height of {page}"),
            Repainted => format!("it changed how {page} looks outside what it was meant to"),
        }
    }
}
