//! What a probe, axe-core or an outside check saw of one element.

use super::{Hints, Item, Pose};
use crate::model::{Area, Location, Severity, Verdict};
use crate::source::{DeclarationRef, TagRef};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use ts_rs::TS;

/// An element that may break a rule. The rule's check and the rulebook decide whether it is a fault.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Sighting {
    pub rule: String,
    /// The rule could not tell.
    pub undecided: bool,
    /// A warning, even if the rule fails.
    pub advisory: bool,
    /// `None` means the rule's own.
    #[serde(deserialize_with = "Option::deserialize")]
    pub severity: Option<Severity>,
    pub detail: String,
    /// What a probe tells its own rule's check and fixer.
    pub facts: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub measured: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub required: Option<f64>,
    /// For contrast: an index into the page's texts.
    #[serde(deserialize_with = "Option::deserialize")]
    pub text: Option<usize>,
    pub element: Element,
    #[serde(deserialize_with = "Option::deserialize")]
    pub hints: Option<Hints>,
    /// Sightings of one rule with the same are one finding.
    #[serde(deserialize_with = "Option::deserialize")]
    pub cause: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub declaration_stamp: Option<String>,
    /// It stands only if the server has nothing at this path.
    #[serde(deserialize_with = "Option::deserialize")]
    pub unless_served: Option<String>,
    /// The number that a timer or counter shows, and that a timer shows a moment later.
    #[serde(deserialize_with = "Option::deserialize")]
    pub reading: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub later: Option<f64>,
    /// Indexes of the waivers' selectors that hold the element.
    pub spared_by: Vec<usize>,
    /// It shows only so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub pose: Option<Pose>,
    /// The declaration to change, where that is not a text's colour.
    #[serde(skip)]
    pub declaration: Option<DeclarationRef>,
    /// The finding's message, where a check has a better one than the rule's.
    #[serde(skip)]
    pub message: Option<String>,
    #[serde(skip)]
    pub item: Option<Arc<Item>>,
}

impl Sighting {
    pub fn has(&self, fact: &str) -> bool {
        self.facts.iter().any(|own| own == fact)
    }

    pub fn of_item(item: &Arc<Item>) -> Self {
        let id = || item.id.clone();
        Self {
            rule: item.rule.clone(),
            undecided: item.result == Some(Verdict::CannotVerify),
            severity: Some(item.severity),
            detail: item.message.clone(),
            measured: item.measured,
            required: item.required,
            element: Element { selector: id(), purpose: id(), ..Element::default() },
            item: Some(item.clone()),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Element {
    #[serde(deserialize_with = "Option::deserialize")]
    pub stamp: Option<String>,
    #[serde(skip)]
    pub tag: Option<TagRef>,
    /// That and every component that it is drawn through, from the inside out.
    #[serde(skip)]
    pub tags: Vec<TagRef>,
    /// For one with no template's stamp: those of the nearest element around it that has any.
    pub host_stamp: String,
    /// For a part of a block of code: the block's first words, its index among the page's that begin so, and their number.
    #[serde(deserialize_with = "Option::deserialize")]
    pub host_code: Option<(String, usize, usize)>,
    /// For one with no tag in the source: the Markdown that gives it, or the library's component that draws it.
    #[serde(skip)]
    pub caused_at: Option<Location>,
    #[serde(skip)]
    pub drawn_by: Option<TagRef>,
    pub selector: String,
    pub name: String,
    pub classes: String,
    /// Its target, type and icon.
    pub purpose: String,
    pub text: String,
    /// How many elements of the same name, purpose and text come before it.
    pub ordinal: usize,
    pub area: Area,
    /// Its number in the page's anatomy.
    #[serde(deserialize_with = "Option::deserialize")]
    pub node: Option<usize>,
}

impl Element {
    /// What stays the same about it when it is fixed.
    pub fn identity(&self) -> [String; 4] {
        [self.name.clone(), self.purpose.clone(), self.text.clone(), self.ordinal.to_string()]
    }

    pub fn location(&self) -> Option<Location> {
        self.tag.as_ref().and_then(TagRef::location).or(self.caused_at.clone())
    }
}
