//! What one rendering of one page showed, with its elements and colours traced to their source.

mod clues;
pub mod craft;
mod item;
mod trace;

pub use item::{Field, Item, Remedy};
pub use trace::Tracer;

pub use clues::{Clues, Member};

use crate::model::{Area, Location, Picture, Rgba, Severity, View};
use crate::source::{DeclarationRef, Document, TagRef};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug)]
pub struct Snapshot {
    pub view: View,
    /// Why the page was not measured. `page` is then empty.
    pub failure: Option<String>,
    /// Every address on the site that the page asked for, and what was there.
    pub loaded: BTreeMap<String, Option<Resource>>,
    /// Paths that the page refers to, and whether the server had anything there.
    pub referred: BTreeMap<String, bool>,
    pub page: Page,
}

#[derive(Clone, Debug)]
pub struct Resource {
    pub digest: String,
    /// The project's file with these bytes.
    pub source: Option<String>,
    pub document: Option<Arc<Document>>,
}

impl Snapshot {
    /// Where the browser ended up, redirected or not: a path on the site, or another site's address.
    pub fn destination(&self) -> Option<&str> {
        Some(self.page.address.as_str()).filter(|address| !address.is_empty())
    }

    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.loaded.values().flatten().flat_map(|r| &r.document)
    }

    pub fn loads(&self, file: &str) -> bool {
        let mut resources = self.loaded.values().flatten();
        resources.any(|resource| resource.source.as_deref() == Some(file))
    }

    pub fn loaded_the_same_as(&self, other: &Self) -> bool {
        let digests = |snapshot: &Self| -> Vec<_> {
            snapshot.loaded.values().flatten().map(|r| r.digest.clone()).collect()
        };
        digests(self) == digests(other)
    }

    pub fn document_at(&self, path: &str) -> Option<&Arc<Document>> {
        self.loaded.get(path)?.as_ref()?.document.as_ref()
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Page {
    pub problems: Vec<Problem>,
    pub texts: Vec<Text>,
    pub content: Vec<Content>,
    pub sheets: Vec<Sheet>,
    pub style_uses: Vec<StyleUse>,
    /// Its path once it has settled, with the hash where that is a route.
    pub address: String,
    pub asks_password: bool,
    /// Paths on the site that it links to, and routes in the hash.
    pub links: Vec<String>,
    /// It scrolled sideways when its window was narrowed.
    pub overflows_when_narrow: bool,
    pub language: Language,
    /// All of the body's text, hidden or not.
    pub words: String,
    /// A PNG of the whole page, where a fix is to be proved.
    #[serde(skip)]
    pub photo: Option<tempfile::TempPath>,
    pub marks: Vec<Mark>,
    /// Taken with the photo.
    pub roster: Vec<Listed>,
    pub namesakes: Vec<Namesake>,
    /// Only where the page is to be scored.
    #[serde(skip)]
    pub craft: craft::Craft,
    /// For an outside check: all that it measured, passing or not.
    #[serde(skip)]
    pub items: Vec<Arc<Item>>,
}

/// A control or image from a template that has words of its own on this page.
#[derive(Debug, Deserialize)]
pub struct Namesake {
    stamp: String,
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    pub words: String,
}

/// An element as a report shows it before and after a fix.
#[derive(Debug, Deserialize)]
pub struct Listed {
    /// See [`Element::identity`].
    pub identity: [String; 4],
    pub area: Area,
    /// What a screen reader says for it, where that is more than its text.
    pub speech: Option<String>,
}

/// Where one declaration, or one kind of thing, paints.
#[derive(Debug, Deserialize)]
pub struct Mark {
    /// A stamp; `link`; `grown`, for what is held at the least size of a target; or `restless`, for what moves by itself.
    pub kind: String,
    #[serde(skip)]
    pub declaration: Option<DeclarationRef>,
    pub areas: Vec<Area>,
}

/// One element that fails one rule, or that the rule could not decide.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub rule: String,
    pub undecided: bool,
    /// A warning, even if the rule fails.
    pub advisory: bool,
    /// `None` means the rule's own.
    pub severity: Option<Severity>,
    pub detail: String,
    pub measured: Option<f64>,
    pub required: Option<f64>,
    /// For contrast: an index into the page's texts.
    pub text: Option<usize>,
    pub element: Element,
    pub clues: Option<Clues>,
    /// Problems of one rule with the same are one finding.
    pub cause: Option<String>,
    pub declaration_stamp: Option<String>,
    /// The declaration to change, where that is not a text's colour.
    #[serde(skip)]
    pub declaration: Option<DeclarationRef>,
    /// It is a problem only if the server has nothing at this path.
    pub unless_served: Option<String>,
    /// The number that a timer or counter shows, and that a timer shows a moment later.
    pub reading: Option<f64>,
    pub later: Option<f64>,
    /// Indexes of the waivers' selectors that hold the element.
    pub spared_by: Vec<usize>,
    /// Where an outside check found it.
    #[serde(skip)]
    pub item: Option<Arc<Item>>,
}

/// A rule of a stylesheet that applies to this element.
#[derive(Debug, Deserialize)]
pub struct StyleUse {
    stamp: String,
    /// The rule's first declaration.
    #[serde(skip)]
    pub first: Option<DeclarationRef>,
    pub element: Element,
    pub spared_by: Vec<usize>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Element {
    stamp: Option<String>,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    /// That and every component that it is drawn through, from the inside out.
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    pub selector: String,
    pub name: String,
    pub classes: String,
    /// Its target, type and icon.
    pub purpose: String,
    pub text: String,
    /// How many elements of the same name, purpose and text come before it.
    pub ordinal: usize,
    pub area: Area,
}

impl Element {
    /// Stands for a stylesheet's `<link>`, known by its address alone.
    pub fn link_to(url: &str) -> Self {
        Self {
            selector: "link[rel=stylesheet]".into(),
            name: "link".into(),
            purpose: url.into(),
            ..Self::default()
        }
    }

    /// Stands for an outside check's item.
    pub fn item(id: &str) -> Self {
        Self { selector: id.into(), purpose: id.into(), ..Self::default() }
    }

    /// What stays the same about it when it is fixed.
    pub fn identity(&self) -> [String; 4] {
        [self.name.clone(), self.purpose.clone(), self.text.clone(), self.ordinal.to_string()]
    }

    pub fn location(&self) -> Option<Location> {
        self.tag.as_ref()?.location()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Legibility {
    Pass,
    Fail,
    /// Hidden, or on a background that axe-core cannot read.
    Unknown,
}

#[derive(Debug, Deserialize)]
pub struct Text {
    pub label: String,
    pub verdict: Legibility,
    pub spared_by: Vec<usize>,
    pub large: bool,
    pub color: Option<Rgba>,
    pub opacity: f32,
    /// Opaque colours behind it: several for a gradient, none for a picture.
    pub backgrounds: Vec<Rgba>,
    color_stamps: Vec<String>,
    /// The declaration that sets its colour, then the variables behind it.
    #[serde(skip)]
    pub chain: Vec<DeclarationRef>,
    /// The tag, id and classes of the element that the declaration matched.
    pub holder: Vec<String>,
    holder_stamp: Option<String>,
    #[serde(skip)]
    pub holder_tags: Vec<TagRef>,
    /// For a link with no underline in running text: a selector for it, and the colour around it.
    pub in_text: Option<(String, Rgba)>,
    fade_stamp: String,
    /// The `opacity` that fades it most.
    #[serde(skip)]
    pub fade: Option<DeclarationRef>,
    pub surface: Option<Surface>,
}

impl Text {
    /// The lowest contrast that this text would have in `color`; `None` on a picture.
    pub fn contrast_in(&self, color: Rgba) -> Option<f32> {
        let ink = color.with_alpha(color.alpha() * self.opacity);
        let ratios = self.backgrounds.iter().map(|&below| ink.contrast_on(below));
        ratios.min_by(f32::total_cmp)
    }

    pub fn contrast(&self) -> Option<f32> {
        self.contrast_in(self.color?)
    }
}

/// The nearest element behind a text that paints a background.
#[derive(Debug, Deserialize)]
pub struct Surface {
    /// Selects surfaces of this colour only; `None` for the page itself, or where nothing does.
    pub selector: Option<String>,
    pub names: Vec<String>,
    stamp: Option<String>,
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    pub fill: Option<Rgba>,
    pub stamps: Vec<String>,
    gradient_stamp: String,
    #[serde(skip)]
    pub chain: Vec<DeclarationRef>,
    pub place: Place,
}

/// Where a surface lies, seen from the element that the colour's declaration matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Around,
    Holder,
    Inside,
}

/// A text, control or image that a visitor can see.
#[derive(Debug, Deserialize)]
pub struct Content {
    pub what: String,
    pub x: f32,
    pub y: f32,
}

#[derive(Debug, Deserialize)]
pub struct Sheet {
    pub path: String,
    stamp: Option<String>,
    /// The `<link>` or `<style>` that brings it in.
    #[serde(skip)]
    pub owner: Option<TagRef>,
    /// Under a media query or in a layer.
    pub conditional: bool,
}

#[derive(Debug, Default, Deserialize)]
pub struct Language {
    pub declared: String,
    /// From `xml:lang` or a `<meta>`.
    pub hinted: String,
    pub sample: String,
}

impl Page {
    pub fn picture(&self) -> Option<Picture> {
        Picture::decode(&std::fs::read(self.photo.as_ref()?).ok()?).ok()
    }

    /// Adds what a frame inside the page showed.
    pub fn absorb(&mut self, frame: Self, name: &str) {
        for mut problem in frame.problems {
            problem.text = problem.text.map(|index| index + self.texts.len());
            problem.element.selector = format!("{name} >>> {}", problem.element.selector);
            problem.element.area = Area::default();
            self.problems.push(problem);
        }
        self.texts.extend(frame.texts);
        self.content.extend(frame.content);
        self.style_uses.extend(frame.style_uses);
        self.words += &frame.words;
    }
}
