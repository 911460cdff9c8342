//! A declaration in a document.

use super::selector::{self, Selector};
use super::{Declaration, DeclarationRef, Property, Rule};
use crate::model::text::one_line;
use crate::model::{Location, Rgba};
use std::borrow::Cow;
use std::ops::Deref;

impl Deref for DeclarationRef {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        &self.document.declarations[self.index]
    }
}

impl PartialEq for DeclarationRef {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (self.original(), other.original());
        // A file's definitions are numbered apart from its other declarations.
        own.index == other.index
            && own.is_definition() == other.is_definition()
            && own.document.served == other.document.served
    }
}

impl DeclarationRef {
    /// Where it is written: for what a build made, the declaration that it was made from.
    pub fn source(&self) -> &Self {
        self.document.origins.get(&self.index).unwrap_or(self)
    }

    /// A script makes a rule anew for each of its uses, and all are one where they copy its colour.
    fn original(&self) -> &Self {
        let source = self.document.is_made_by_script().then(|| self.source());
        source.filter(|own| own.color.is_some()).unwrap_or(self)
    }

    pub fn is_definition(&self) -> bool {
        matches!(self.property, Property::Definition(_))
    }

    /// Whether it names a colour for others to read.
    pub fn is_variable(&self) -> bool {
        matches!(self.property, Property::Variable(_) | Property::Definition(_))
    }

    /// The last step of a variable's name: `muted` of `theme.text.muted`.
    pub fn key(&self) -> &str {
        self.property.name().rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is a step of a scale, as `--gray-500` is.
    pub fn is_numbered(&self) -> bool {
        self.key().ends_with(|c: char| c.is_ascii_digit())
    }

    /// The steps before its key.
    pub fn owner(&self) -> &str {
        self.property.name().rsplit_once('.').map_or("", |(owner, _)| owner)
    }

    /// Its colour, where that is spelled out, if only as bare channels.
    pub fn literal(&self) -> Option<Rgba> {
        Rgba::parse_value(&self.color_text()?)
    }

    pub fn location(&self) -> Option<Location> {
        self.source().document.locate(self.source().range.start)
    }

    /// Tells it from the others with no line number, and no name that a build made up.
    pub fn identity(&self) -> Option<[String; 3]> {
        self.source().identity_as_served()
    }

    pub fn identity_as_served(&self) -> Option<[String; 3]> {
        let file = self.document.source.clone().unwrap_or_default();
        // A script may have several under one name.
        let namesakes = || {
            self.document.declarations.iter().filter(|own| own.property == self.property).count()
        };
        let place = match () {
            () if self.is_entry => format!("{} {}", self.selector()?, self.written().1),
            () if !self.is_definition() => self.selector_path()?,
            () if namesakes() > 1 => self.document.text(&self.values[0]).into(),
            () => String::new(),
        };
        Some([file, self.conditions().join(" "), place])
    }

    /// Its rule's selector, after those of the rules around that.
    fn selector_path(&self) -> Option<String> {
        let selectors =
            self.enclosing_rules().map(|rule| one_line(&self.document.text(&rule.selector)));
        self.rule().map(|_| selectors.collect::<Vec<_>>().join(" < "))
    }

    /// From its own rule outwards.
    pub fn enclosing_rules(&self) -> impl Iterator<Item = &Rule> {
        let rules = &self.document.rules[..self.deref().rule.map_or(0, |index| index + 1)];
        let outermost = rules.iter().rposition(|rule| !rule.nested).unwrap_or(0);
        rules[outermost..].iter().rev().filter(|rule| rule.end > self.range.start)
    }

    pub fn rule(&self) -> Option<&Rule> {
        self.document.rules.get(self.deref().rule?)
    }

    /// The rule's selector on one line; `None` in a `style` attribute.
    pub fn selector(&self) -> Option<String> {
        Some(one_line(&self.document.text(&self.rule()?.selector)))
    }

    pub fn selectors(&self) -> Vec<Selector> {
        selector::parse_list(&self.selector().unwrap_or_default())
    }

    /// Every declaration of its rule or `style` attribute.
    pub fn block(&self) -> impl Iterator<Item = Self> + use<> {
        let block = self.document.block_of(self.index);
        let is_inside = |&index: &usize| self.document.block_of(index) == block;
        let first = (0..self.index).rev().take_while(is_inside).last();
        let first = Self { document: self.document.clone(), index: first.unwrap_or(self.index) };
        first.and_following().collect::<Vec<_>>().into_iter()
    }

    pub fn conditions(&self) -> Vec<String> {
        let conditions = self.rule().into_iter().flat_map(|rule| &rule.conditions);
        conditions.map(|range| one_line(&self.document.text(range))).collect()
    }

    /// The property as it is written, and its value.
    pub fn written(&self) -> (String, String) {
        let text = self.document.text(&self.range);
        let (name, value) = text.split_once([':', '=']).unwrap_or_default();
        (name.trim().to_owned(), one_line(value))
    }

    /// This declaration and the later ones of its rule or `style` attribute.
    pub fn and_following(&self) -> impl Iterator<Item = Self> {
        let block = self.document.block_of(self.index);
        let indexes = (self.index..self.document.declarations.len())
            .take_while(move |&index| self.document.block_of(index) == block);
        indexes.map(|index| Self { document: self.document.clone(), index })
    }

    pub fn color_text(&self) -> Option<Cow<'_, str>> {
        Some(self.document.text(self.color.as_ref()?))
    }
}
