//! All that was seen of one view.

use super::craft::Craft;
use super::{
    Arrival, Dissection, Item, Needs, Operation, Outlook, Page, Photo, Sighting, Sources, Text,
};
use crate::model::{Picture, View};
use crate::source::{DeclarationRef, Document, Kind, TagRef, stamp};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub view: View,
    /// Why the view was not measured. `page` is then empty.
    pub failure: Option<String>,
    /// Every address on the site that the page asked for, and what was there.
    pub loaded: BTreeMap<String, Option<Resource>>,
    /// Paths that the page refers to, and whether the server had anything there.
    pub referred: BTreeMap<String, bool>,
    /// Of other origins.
    pub missing_stylesheets: Vec<String>,
    pub page: Page,
    pub outlook: Outlook,
    /// For a state that the search found.
    pub arrival: Option<Arrival>,
    pub reloads: Vec<(Reload, Vec<Sighting>)>,
    /// Where a change is to be proved or shown.
    pub photo: Option<Photo>,
    /// Where a change is to be proved.
    pub dissection: Option<Dissection>,
    /// Script errors, failed requests and what a policy refused, in words that follow "it".
    pub troubles: Vec<String>,
    /// Empty unless the page is to be scored.
    pub craft: Craft,
    /// For an outside check: all that it measured, passing or not.
    pub items: Vec<Arc<Item>>,
    #[serde(skip)]
    pub sources: Sources,
    #[serde(skip)]
    pub needs: Arc<Needs>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resource {
    pub digest: String,
    /// The project's file with these bytes.
    pub source: Option<String>,
    /// Its number, if it is a page or a stylesheet.
    pub document: Option<usize>,
    /// The templates whose markup a build put into it.
    #[serde(default)]
    pub holds: Vec<String>,
}

/// A second load of the page, to settle what one rendering only suggests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reload {
    /// In the narrowest window that WCAG asks a page to fit.
    Narrow,
    /// By a new visitor, whose clock is hours ahead.
    HoursLater,
    /// With other random numbers.
    OtherSeed,
    /// With the same again, where a server may have changed a number in all honesty.
    SameSeed,
    /// By a visitor who has asked for that.
    LessMotion,
    ForcedColors,
}

impl Record {
    pub fn empty(view: View) -> Self {
        Self {
            view,
            failure: None,
            loaded: BTreeMap::new(),
            referred: BTreeMap::new(),
            missing_stylesheets: Vec::new(),
            page: Page::default(),
            outlook: Outlook::default(),
            arrival: None,
            reloads: Vec::new(),
            photo: None,
            dissection: None,
            troubles: Vec::new(),
            craft: Craft::default(),
            items: Vec::new(),
            sources: Sources::default(),
            needs: Arc::default(),
        }
    }

    /// Where the browser ended up, redirected or not: a path on the site, or another site's address.
    pub fn destination(&self) -> Option<&str> {
        Some(self.page.address.as_str()).filter(|address| !address.is_empty())
    }

    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.loaded.keys().filter_map(|path| self.document_at(path))
    }

    pub fn document_at(&self, path: &str) -> Option<&Arc<Document>> {
        self.sources.served.get(&self.loaded.get(path)?.as_ref()?.document?)
    }

    /// The tag that one stamp stands for.
    pub fn tag(&self, stamp: &str) -> Option<TagRef> {
        let served = || {
            let (number, index) = stamp::parse(stamp)?;
            let document = self.sources.served.get(&number)?.clone();
            (index < document.tags.len()).then_some(TagRef { document, index })
        };
        self.sources.templates.tag(stamp).or_else(served)
    }

    /// Those of an element's stamps, which have spaces between them.
    pub fn tags(&self, stamps: &str) -> impl Iterator<Item = TagRef> {
        stamps.split(' ').filter_map(|stamp| self.tag(stamp))
    }

    pub fn declaration(&self, stamp: &str) -> Option<DeclarationRef> {
        let (number, index) = stamp::parse(stamp)?;
        let document = self.sources.served.get(&number)?.clone();
        (index < document.declarations.len()).then_some(DeclarationRef { document, index })
    }

    /// Whether a build or a server wrote the page, or a script or a stylesheet that it loads.
    pub fn is_generated(&self) -> bool {
        let is_code = |path: &str| Kind::of(path).is_some() || path.ends_with("js");
        let mut resources =
            self.loaded.iter().filter_map(|(path, own)| Some((path, own.as_ref()?)));
        resources
            .any(|(path, own)| own.source.is_none() && (own.document.is_some() || is_code(path)))
    }

    /// With those under variants.
    pub fn all_texts(&self) -> impl Iterator<Item = &Text> {
        self.page.texts.iter().chain(self.dissection.iter().flat_map(|own| &own.varied))
    }

    /// What operating an element led to, where that was tried.
    pub fn operation(&self, node: Option<usize>) -> Option<&Operation> {
        self.dissection.as_ref()?.operations.as_ref()?.iter().find(|own| Some(own.node) == node)
    }

    pub fn loads(&self, file: &str) -> bool {
        self.loaded.values().flatten().any(|resource| resource.source.as_deref() == Some(file))
    }

    /// Whether an edit to these files can show in it.
    pub fn may_show(&self, files: &[String]) -> bool {
        self.is_generated() || files.iter().any(|file| self.loads(file))
    }

    /// Whether what it loaded could draw this template's markup.
    pub fn holds(&self, template: &str) -> bool {
        self.loaded.values().flatten().flat_map(|own| &own.holds).any(|own| own == template)
    }

    /// As [`Self::holds`], but where it is known what was drawn, whether this template was.
    pub fn may_draw(&self, template: &str) -> bool {
        match self.needs.drawn.as_ref().zip(self.sources.templates.id_of_markup(template)) {
            Some(((drawn, _), id)) => drawn.contains(id),
            None => self.holds(template),
        }
    }

    pub fn loaded_the_same_as(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|record| record.loaded.values().flatten());
        own.map(|resource| &resource.digest).eq(other.map(|resource| &resource.digest))
    }

    pub fn png(&self) -> Option<Vec<u8>> {
        std::fs::read(&self.photo.as_ref()?.png).ok()
    }

    pub fn picture(&self) -> Option<Picture> {
        Picture::decode(&self.png()?).ok()
    }

    pub fn seen_on(&self, reload: Reload, rule: &str) -> impl Iterator<Item = &Sighting> {
        let all = self.reloads.iter().filter(move |own| own.0 == reload).flat_map(|own| &own.1);
        all.filter(move |own| own.rule == rule)
    }

    /// The same element under the same rule, in each reload of a kind that showed it.
    pub fn twins(&self, of: &Sighting, reload: Reload) -> impl Iterator<Item = &Sighting> {
        self.seen_on(reload, &of.rule).filter(|own| own.element.selector == of.element.selector)
    }
}
