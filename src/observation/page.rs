//! What the shared scripts report of a page.

use super::{Element, Pose, Sighting, Text};
use crate::model::Area;
use crate::source::{DeclarationRef, TagRef};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Page {
    pub sightings: Vec<Sighting>,
    pub texts: Vec<Text>,
    pub content: Vec<Content>,
    pub sheets: Vec<Sheet>,
    pub style_uses: Vec<StyleUse>,
    /// Its path once it has settled, with the hash where that is a route.
    pub address: String,
    pub asks_password: bool,
    /// Something reaches past the viewport's side, whether or not one can scroll to it.
    pub is_wider: bool,
    /// Paths on the site that it links to, and routes in the hash.
    pub links: Vec<String>,
    pub language: Language,
    /// Those of its texts for which `locales/` has no words.
    pub unread_languages: Vec<String>,
    /// A selector for the root's attribute that says which theme is shown; empty where none does.
    pub theme: String,
    /// All of the body's text, hidden or not.
    pub words: String,
    pub namesakes: Vec<Namesake>,
}

/// What axe-core made of a page or of some of its texts.
#[derive(Deserialize, TS)]
pub struct Judged {
    pub sightings: Vec<Sighting>,
    pub texts: Vec<Text>,
}

impl Page {
    /// Adds the texts that a pose changed. What cannot be decided there could not at rest either.
    pub fn absorb_pose(&mut self, posed: Self, pose: Pose) {
        for sighting in posed.sightings.into_iter().filter(|own| !own.undecided) {
            let text = sighting.text.map(|index| index + self.texts.len());
            self.sightings.push(Sighting { text, pose: Some(pose), ..sighting });
        }
        let how = if pose == Pose::Hover { "under the pointer" } else { "with the focus" };
        let text =
            |own: Text| Text { label: format!("{} {how}", own.label), pose: Some(pose), ..own };
        self.texts.extend(posed.texts.into_iter().map(text));
    }

    /// Adds what a frame inside the page showed.
    pub fn absorb(&mut self, frame: Self, name: &str) {
        for mut sighting in frame.sightings {
            sighting.text = sighting.text.map(|index| index + self.texts.len());
            sighting.element.selector = format!("{name} >>> {}", sighting.element.selector);
            (sighting.element.area, sighting.element.node) = (Area::default(), None);
            self.sightings.push(sighting);
        }
        let framed = |own: Text| Text { node: None, peers: String::new(), ..own };
        self.texts.extend(frame.texts.into_iter().map(framed));
        self.content.extend(frame.content);
        self.style_uses.extend(frame.style_uses);
        self.words += &frame.words;
    }
}

/// A text, control or image that a visitor can see, and where.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Content {
    pub what: Visible,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Visible {
    pub is_text: bool,
    /// The start of a text, or an element's name.
    pub label: String,
    /// Screen readers pass over it.
    pub is_decorative: bool,
}

impl std::fmt::Display for Visible {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (open, close) = if self.is_text { ("text \"", '"') } else { ("<", '>') };
        let muted = if self.is_decorative { "decorative " } else { "" };
        write!(f, "{muted}{open}{}{close}", self.label)
    }
}

/// A control or image from a template that has words of its own on this page.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Namesake {
    pub(super) stamp: String,
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    pub words: String,
}

/// A rule of a stylesheet that applies to this element.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct StyleUse {
    pub(super) stamp: String,
    /// The rule's first declaration.
    #[serde(skip)]
    pub first: Option<DeclarationRef>,
    pub element: Element,
    pub spared_by: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Sheet {
    pub path: String,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) stamp: Option<String>,
    /// The `<link>` or `<style>` that brings it in.
    #[serde(skip)]
    pub owner: Option<TagRef>,
    /// Under a media query or in a layer.
    pub conditional: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Language {
    pub declared: String,
    /// From `xml:lang` or a `<meta>`.
    pub hinted: String,
    pub sample: String,
}
