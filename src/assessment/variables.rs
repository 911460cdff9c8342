//! How the site's custom properties are defined and used.

use crate::model::Rgba;
use crate::source::selector::Selector;
use crate::source::{DeclarationRef, Document, Property};
use crate::tokens::{self, Role, Token, Tokens};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

const LONGEST_ALIAS_CHAIN: usize = 8;
/// The share of a variable's uses that tells what it is meant for.
const MAIN_USE: f32 = 0.75;

#[derive(Debug, Default)]
pub struct Variables {
    values: HashMap<String, HashSet<String>>,
    /// The property of each declaration that reads it.
    readers: HashMap<String, Vec<Property>>,
    /// Defined for the whole page.
    global: BTreeSet<String>,
    /// Those that are tokens of the brand.
    tokens: HashSet<String>,
    token_files: Vec<String>,
    /// The page-wide ones among them, by their tokens' keys.
    by_token: HashMap<String, String>,
}

impl Variables {
    pub fn index<'a>(documents: impl Iterator<Item = &'a Arc<Document>>, tokens: &Tokens) -> Self {
        let mut index = Self { token_files: tokens.files.clone(), ..Self::default() };
        let mut seen = HashSet::new();
        for document in documents.filter(|document| seen.insert(&document.served)) {
            for (at, declaration) in document.declarations.iter().enumerate() {
                if let Property::Variable(name) = &declaration.property {
                    let declaration = DeclarationRef { document: document.clone(), index: at };
                    index.values.entry(name.clone()).or_default().insert(declaration.written().1);
                    if declaration.selectors().iter().any(Selector::is_root) {
                        index.global.insert(name.clone());
                    }
                }
                for name in &declaration.reads {
                    index
                        .readers
                        .entry(name.clone())
                        .or_default()
                        .push(declaration.property.clone());
                }
            }
        }
        index.tokens = index.values.keys().filter(|name| tokens.defines(name)).cloned().collect();
        let usable = index.global.iter().filter(|name| index.tokens.contains(*name));
        // Exact names come last, and so win over prefixed ones.
        let mut keyed: Vec<_> = usable
            .flat_map(|name| {
                tokens::keys_of(name)
                    .into_iter()
                    .enumerate()
                    .map(move |(rank, key)| (rank, key, name.clone()))
            })
            .collect();
        keyed.sort_by(|a, b| b.cmp(a));
        index.by_token = keyed.into_iter().map(|(_, key, name)| (key, name)).collect();
        index
    }

    pub fn defines(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    /// Whether it is one of the brand's, which are never redefined.
    pub fn is_token(&self, variable: &DeclarationRef) -> bool {
        self.tokens.contains(variable.property.name())
            || (variable.is_definition() && self.token_files.contains(&variable.document.served))
    }

    /// Whether it has several values.
    pub fn is_themed(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|values| values.len() > 1)
    }

    /// A literal can stand in for a variable with one value. A themed one is better changed where it
    /// is defined, even if a few of its uses have another role.
    pub fn may_redefine(&self, name: &str, role: Role) -> bool {
        let enough = if self.is_themed(name) { MAIN_USE } else { 1.0 };
        !self.tokens.contains(name) && self.share_in(name, role, LONGEST_ALIAS_CHAIN) >= enough
    }

    pub fn has_other_roles(&self, name: &str, role: Role) -> bool {
        self.share_in(name, role, LONGEST_ALIAS_CHAIN) < 1.0
    }

    /// The share of its uses that have this role.
    fn share_in(&self, name: &str, role: Role, depth: usize) -> f32 {
        let Some(readers) = self.readers.get(name) else { return 1.0 };
        let mut aliases = HashMap::new();
        let fitting = readers.iter().filter(|reader| match reader {
            Property::Color | Property::Fill => role == Role::Text,
            Property::Background | Property::BorderColor => role == Role::Surface,
            Property::Variable(alias) => *aliases
                .entry(alias)
                .or_insert_with(|| depth > 0 && self.share_in(alias, role, depth - 1) == 1.0),
            Property::Other
            | Property::Definition(_)
            | Property::Outline
            | Property::Opacity
            | Property::Gradient => false,
        });
        fitting.count() as f32 / readers.len() as f32
    }

    /// As it is written, where it has only one.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).filter(|values| values.len() == 1)?.iter().next().map(String::as_str)
    }

    /// A literal, or a variable that comes to one colour everywhere.
    pub fn color(&self, value: &str) -> Option<Rgba> {
        let mut value = value;
        for _ in 0..LONGEST_ALIAS_CHAIN {
            let Some(call) = value.strip_prefix("var(") else { break };
            let name = call.split([',', ')']).next()?.trim();
            value = self.value(name)?;
        }
        Rgba::parse_value(value).filter(|_| !value.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The page-wide colours whose names do not keep them from a role.
    pub fn palette(&self, role: Role) -> impl Iterator<Item = (&str, Rgba)> {
        let fitting =
            self.global.iter().filter(move |name| Role::named(name).is_none_or(|own| own == role));
        fitting.filter_map(|name| Some((name.as_str(), self.color(&format!("var({name})"))?)))
    }

    /// The page-wide custom property through which a stylesheet can use a token.
    pub fn for_token(&self, token: &Token) -> Option<&str> {
        self.by_token.get(&token.key()).map(String::as_str)
    }
}
