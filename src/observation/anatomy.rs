//! All that an edit could change about a view, element by element. Only a proof asks for it.

use super::photo::{restore, store};
use super::{Text, Variant};
use crate::model::{Area, Rgba};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use tempfile::TempPath;
use ts_rs::TS;

#[derive(Debug, Serialize, Deserialize)]
pub struct Dissection {
    /// [`Parts`], as JSON. On disk, as a site's would fill the memory.
    #[serde(serialize_with = "store", deserialize_with = "restore")]
    pub file: TempPath,
    pub variants: Vec<Variant>,
    /// The texts whose colours differ under a variant.
    pub varied: Vec<Text>,
    /// `None` where the controls were not operated.
    pub operations: Option<Vec<Operation>>,
    /// They were to be, and the page stopped answering.
    pub is_stuck: bool,
    /// What the view has more of than was tried.
    pub passed_limits: std::collections::BTreeSet<super::Limit>,
}

impl Dissection {
    pub fn parts(&self) -> Option<Parts> {
        serde_json::from_slice(&std::fs::read(&self.file).ok()?).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Parts<Document = Anatomy, Layout = Vec<Area>> {
    /// The page, then its frames.
    pub documents: Vec<Document>,
    /// Where each of the page's elements lies under a variant.
    pub layouts: Vec<(Variant, Layout)>,
}

#[derive(Deserialize, TS)]
pub struct Anatomy {
    /// In document order.
    pub nodes: Vec<Node>,
    pub rules: Vec<AppliedRule>,
    /// The digests of the rules that match nothing here.
    pub dormant: Vec<String>,
    pub lookups: Vec<Lookup>,
}

#[derive(Deserialize, TS)]
pub struct Node {
    pub parent: Option<usize>,
    pub name: String,
    pub stamp: String,
    /// Its own, hidden or not; a digest for a script or a template.
    pub text: String,
    /// Without `style`, which is among the rules.
    pub attributes: BTreeMap<String, String>,
    pub facts: BTreeMap<Fact, String>,
    pub area: Area,
    pub is_inline: bool,
    /// It lays out lines of its own, as an inline block does too.
    pub is_box: bool,
    /// A script animates it, or what it lies in.
    pub is_restless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Shown,
    /// The events that it listens for.
    Handlers,
    /// The colours that a canvas is drawn in.
    Inks,
    Pointer,
    Keyboard,
    Value,
    Checked,
    Speech,
    /// The settings of the viewport's `<meta>`, but for its limits on zoom.
    Viewport,
    /// The box in which it stays in sight while that scrolls.
    Stays,
    /// The properties of its form that its id or name hides.
    Shadows,
}

/// A rule, and the elements that it may apply to in some state.
#[derive(Deserialize, TS)]
pub struct AppliedRule {
    pub selector: String,
    pub condition: String,
    /// The pseudo-classes, pseudo-elements and scripted classes that its selector names.
    pub states: String,
    pub declarations: Vec<(String, String)>,
    pub stamps: Vec<String>,
    pub digest: String,
    pub nodes: Vec<usize>,
}

/// What a script's selector finds.
#[derive(Deserialize, TS)]
pub struct Lookup {
    pub selector: String,
    pub origin: Origin,
    pub nodes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Searched,
    /// An element that the script had was held against it.
    Tested,
    /// It stands in the project's scripts, whether it has run or not.
    Written,
}

/// What operating one control led to.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Operation {
    pub node: usize,
    pub effects: Vec<Effect>,
    pub drawn: Vec<Drawn>,
}

impl Operation {
    /// It sends something, asks first, or stores something and says so elsewhere.
    pub fn has_consequences(&self) -> bool {
        let has = |deed: Deed| self.effects.iter().any(|own| own.deed == deed);
        has(Deed::Writes)
            || has(Deed::Asks)
            || (has(Deed::Stores) && !has(Deed::Face) && !self.drawn.is_empty())
    }
}

/// A text that a control has put on the page, which no view need show.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Drawn {
    pub digest: String,
    color: String,
    /// From the lowest up; none on a picture.
    fills: Vec<String>,
}

impl Drawn {
    pub fn contrast(&self) -> Option<f32> {
        let mut fills = self.fills.iter().map(|own| Rgba::parse(own));
        let lowest = fills.next()??;
        let behind = fills.try_fold(lowest, |below, fill| Some(fill?.over(below)))?;
        Some(Rgba::parse(&self.color)?.contrast_on(behind))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Effect {
    pub deed: Deed,
    pub node: Option<usize>,
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Content,
    Attribute(String),
    /// The control's own words or icon became others.
    Face,
    /// A field holds another value, or another tick.
    Fills,
    Reads,
    Writes,
    Submits,
    Leaves,
    Asks,
    Stores,
    Throws,
}

impl Node {
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    pub fn attributes_unlike<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a str> {
        let names = self.attributes.keys().chain(other.attributes.keys());
        names
            .filter(|name| self.attributes.get(*name) != other.attributes.get(*name))
            .map(String::as_str)
            .collect()
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.contains_key(&fact)
    }

    pub fn is_control(&self) -> bool {
        ["a", "button", "input", "select", "textarea", "summary"].contains(&self.name.as_str())
    }

    /// Whether a visitor would miss it: a text, a control or a picture.
    pub fn is_content(&self) -> bool {
        let is_picture = ["img", "svg", "video", "canvas", "iframe"].contains(&self.name.as_str());
        (!self.text.is_empty() && !self.is_code()) || self.is_control() || is_picture
    }

    pub fn is_code(&self) -> bool {
        ["script", "template"].contains(&self.name.as_str())
    }
}

impl Anatomy {
    /// A node and those around it, from the inside out.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.nodes[at].parent)
    }

    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        self.lineage(inner).any(|at| at == outer)
    }

    /// What a person would call it.
    pub fn label(&self, index: usize) -> String {
        let node = &self.nodes[index];
        let class = node.attribute("class").split_whitespace().next();
        match (node.attribute("id"), class) {
            _ if !node.text.is_empty() && !node.is_code() => {
                format!("{} \"{}\"", node.name, crate::model::text::shorten(&node.text, 40))
            }
            ("", None) => format!("<{}>", node.name),
            ("", Some(class)) => format!("{}.{class}", node.name),
            (id, _) => format!("{}#{id}", node.name),
        }
    }
}
