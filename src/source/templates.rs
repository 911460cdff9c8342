//! The sources that a build reads, stamped so that what it makes of them leads back to them.
//!
//! A tag gets an attribute whose *name* is its stamp, so an element gathers those of every component
//! that hands its attributes on. A declaration gets a custom property beside it, which outlasts Sass,
//! CSS modules, scoping and minifiers.

use super::markdown::{self, Passage};
use super::{
    Declaration, DeclarationRef, Definitions, Dialect, Document, Property, Tag, TagRef, Tree, join,
    ownership, within,
};
use crate::model::{Edit, Location, Patch, Rgba, digest, fingerprint};
use regex::bytes::Regex;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

/// What the custom properties begin with. That for a whole stylesheet ends in `sheet`.
const ORIGIN: &str = "--dl-from-";
const LARGEST_FILE: usize = 2 << 20;
/// They draw nothing, or take no attributes that they do not know.
const UNSTAMPED: &str = "script style template slot title link base head noscript Fragment React.Fragment \
    Suspense StrictMode React.StrictMode Route Routes Head Script Teleport Transition TransitionGroup KeepAlive \
    RouterView router-view NuxtPage NuxtLayout ClientOnly";

static TAG_STAMP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("data-dl-t([0-9a-f]{10})-").expect("the pattern is valid"));

/// The calls, components, filters and attributes by which the common libraries translate.
static TRANSLATING: LazyLock<Regex> = LazyLock::new(|| {
    let calls = r#"[{\s(]\$?t\(\s*['"`]|\b(useTranslations?|withTranslation|useIntl|useI18n)\("#;
    let markup = r#"<(FormattedMessage|Trans|Translate)\b|\|\s*(translate|transloco|t)\s*[:}"]|\{\{-?\s*(i18n|T) "|\{%-?\s*trans(late)?\s|\si18n[\s>=]"#;
    Regex::new(&format!("{calls}|{markup}")).expect("the pattern is valid")
});

#[derive(Debug, Default)]
pub struct Templates {
    /// By an id from the path and the contents, so that no stamp outlives an edit.
    documents: HashMap<String, Arc<Document>>,
    /// By path.
    pub stamped: BTreeMap<String, Arc<[u8]>>,
    /// By the digest of the stamped bytes.
    originals: HashMap<String, Arc<[u8]>>,
    pub definitions: Definitions,
    /// Some template takes its words from message files.
    pub is_translated: bool,
    prose: Vec<(Arc<Document>, Vec<Passage>)>,
    /// By path, the ids of those that a script draws, and that define no style or colour outside their elements.
    markup: BTreeMap<String, String>,
    /// The digest of the repository apart from what lies inside the elements of those. `None` where there are none.
    pub logic: Option<String>,
}

impl Templates {
    /// A file that does not parse is left out. `output` is the folder that the build writes.
    pub fn read(tree: &Tree, output: Option<&str>) -> Self {
        let mut templates = Self::default();
        let created = tree.edited().keys().map(String::as_str);
        for path in BTreeSet::from_iter(tree.files().chain(created)) {
            let is_own = output.is_none_or(|folder| within(folder, path).is_none())
                && !tree.is_linked(path)
                && !tree.is_borrowed(path);
            let is_read = Dialect::of_built(path).is_some() || Definitions::reads_settings(path);
            let bytes = (is_own && is_read && !is_paper(path)).then(|| tree.read(path)).flatten();
            let is_fit = |bytes: &Arc<[u8]>| {
                bytes.len() <= LARGEST_FILE && ownership::foreign(path, bytes).is_none()
            };
            bytes.filter(is_fit).into_iter().for_each(|bytes| templates.add(path, bytes));
        }
        templates.logic = (!templates.markup.is_empty()).then(|| templates.logic_of(tree));
        templates
    }

    fn logic_of(&self, tree: &Tree) -> String {
        let (mut digests, full) = (tree.digests().clone(), |path| join(tree.prefix(), path));
        digests.extend(tree.edited().iter().map(|(path, bytes)| (full(path), digest(bytes))));
        digests
            .extend(self.markup.iter().map(|(path, id)| (full(path), self.documents[id].logic())));
        let is_test = |path: &str| {
            super::is_trial(path)
                && Dialect::of(path) == Some(Dialect::Jsx)
                && !path.contains(".stories.")
        };
        digests.retain(|path, _| !path.starts_with(".github/") && !is_test(path));
        fingerprint(digests.iter().flat_map(|(path, digest)| [path, digest]))
    }

    pub fn id_of_markup(&self, path: &str) -> Option<&String> {
        self.markup.get(path)
    }

    pub fn has(&self, id: &str) -> bool {
        self.documents.contains_key(id)
    }

    pub fn add(&mut self, path: &str, bytes: Arc<[u8]>) {
        self.definitions.add(path, bytes.clone());
        let parsed = Dialect::of_built(path).and_then(|own| Document::template(own, path, bytes));
        let Some(document) = parsed.map(Arc::new) else { return };
        self.is_translated |= document.dialect != Dialect::Markdown
            && !document.tags.is_empty()
            && TRANSLATING.is_match(&document.bytes);
        if let (Dialect::Markdown, Ok(text)) =
            (document.dialect, std::str::from_utf8(&document.bytes))
        {
            self.prose.push((document.clone(), markdown::passages(text)));
        }
        let id = fingerprint([&document.served, &digest(&document.bytes)])[..10].to_owned();
        let patch = Patch(stamps(&document, &id));
        if let Some(stamped) = patch.apply_to("", &document.bytes).filter(|_| !patch.0.is_empty()) {
            self.originals.insert(digest(&stamped.bytes), document.bytes.clone());
            self.stamped.insert(document.served.clone(), stamped.bytes.into());
            let (markup, last) = (document.markup(), self.definitions.documents.last());
            let mut colors =
                last.iter().filter(|own| own.served == path).flat_map(|own| &own.declarations);
            let defines =
                colors.any(|own| !markup.iter().any(|range| range.contains(&own.range.start)));
            let is_drawn =
                matches!(document.dialect, Dialect::Jsx | Dialect::Vue | Dialect::Svelte);
            if is_drawn && !defines && document.rules.is_empty() && !document.is_scene() {
                self.markup.insert(path.to_owned(), id.clone());
            }
            self.documents.insert(id, document);
        }
    }

    /// A file that the build only copied is served as it is written.
    pub fn unstamped(&self, bytes: Arc<[u8]>) -> Arc<[u8]> {
        let known = (!self.originals.is_empty()).then(|| self.originals.get(&digest(&bytes)));
        known.flatten().cloned().unwrap_or(bytes)
    }

    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.documents.values()
    }

    /// With those that have no stamps, and are read for their colours or their prose.
    pub fn all_read(&self) -> impl Iterator<Item = &Arc<Document>> {
        let prose = self.prose.iter().map(|own| &own.0);
        self.documents().chain(&self.definitions.documents).chain(prose)
    }

    /// Where Markdown writes an element with these first words and this address, if one file has as many as the page, and no other has any.
    pub fn in_prose(
        &self,
        (name, words, address): (&str, &str, &str),
        (index, count): (usize, usize),
    ) -> Option<Location> {
        const WHOLE_WORDS: usize = 50;
        let (name, target) = (if name == "th" { "td" } else { name }, markdown::last_step(address));
        let words = markdown::unspaced(words);
        let is_it = |own: &&Passage| {
            let says_it =
                own.words == words || (words.len() > WHOLE_WORDS && own.words.starts_with(&words));
            own.name == name
                && says_it
                && own.target == target
                && !(words.is_empty() && target.is_empty())
        };
        let found = self.prose.iter().flat_map(|(document, passages)| {
            passages.iter().filter(is_it).map(move |own| (document, own.offset))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|own| own.1);
        let (document, offset) = found.get(index).filter(|_| found.len() == count)?;
        found.iter().all(|own| own.0.served == document.served).then(|| document.locate(*offset))?
    }

    /// Of those whose stamps a page or a script carries.
    pub fn ids_in<'a>(&self, built: &'a [u8]) -> BTreeSet<&'a str> {
        let built = if self.documents.is_empty() { &[] } else { built };
        let ids = TAG_STAMP.captures_iter(built).map(|found| found.extract::<1>().1[0]);
        ids.flat_map(std::str::from_utf8).collect()
    }

    /// The paths of the same. One with rules of its own styles other pages too.
    pub fn held_in(&self, built: &[u8]) -> Vec<String> {
        let documents = self.ids_in(built).into_iter().filter_map(|id| self.documents.get(id));
        documents
            .filter(|own| own.dialect == Dialect::Jsx || own.rules.is_empty())
            .map(|own| own.served.clone())
            .collect()
    }

    /// A stamp is `t<id>-<index>`.
    pub fn find(&self, stamp: &str) -> Option<(Arc<Document>, usize)> {
        let (id, index) = stamp.strip_prefix('t')?.split_once('-')?;
        Some((self.documents.get(id)?.clone(), index.parse().ok()?))
    }

    pub fn tag(&self, stamp: &str) -> Option<TagRef> {
        let (document, index) = self.find(stamp)?;
        (index < document.tags.len()).then_some(TagRef { document, index })
    }

    pub fn declaration(&self, stamp: &str) -> Option<DeclarationRef> {
        let (document, index) = self.find(stamp)?;
        (index < document.declarations.len()).then_some(DeclarationRef { document, index })
    }
}

/// The repository's own papers, such as its README, are no pages.
fn is_paper(path: &str) -> bool {
    let is_shouted = |name: &str| name.bytes().all(|own| own.is_ascii_uppercase() || own == b'_');
    path.starts_with(".github/") || path.strip_suffix(".md").is_some_and(is_shouted)
}

impl Tag {
    pub fn takes_stamp(&self) -> bool {
        !self.name.contains(':') && !UNSTAMPED.split_whitespace().any(|name| name == self.name)
    }
}

impl Document {
    /// There, lower-case tags are objects of a scene, and an unknown attribute is an error.
    pub fn is_scene(&self) -> bool {
        self.dialect == Dialect::Jsx && self.text(&(0..self.bytes.len())).contains("@react-three/")
    }

    /// Takes out the stamps that came through a build, and notes what they lead to.
    pub fn traced(mut self, templates: &Templates) -> Self {
        let is_stamp = |own: &Declaration| matches!(&own.property, Property::Variable(name) if name.starts_with(ORIGIN));
        let stamps: Vec<_> = self.declarations.extract_if(.., |own| is_stamp(own)).collect();
        let mut by_key = HashMap::new();
        for stamp in &stamps {
            let (key, value) =
                (&stamp.property.name()[ORIGIN.len()..], self.text(&stamp.values[0]));
            if key == "sheet" {
                self.last_source = templates.find(&value).map(|(document, _)| document);
            } else {
                by_key.insert((stamp.rule, key.to_owned()), templates.declaration(&value));
            }
        }
        // Of several in one rule the last counts, as it does for their stamps.
        for index in (0..self.declarations.len()).rev().filter(|_| !stamps.is_empty()) {
            let own = &self.declarations[index];
            let Some(origin) = by_key.remove(&(own.rule, key_of(&self, index))).flatten() else {
                continue;
            };
            // A mixin may have set the property again.
            let made = own.color.as_ref().and_then(|color| Rgba::parse(&self.text(color)));
            let written = origin.color_text().and_then(|text| Rgba::parse(&text));
            if made.zip(written).is_none_or(|(made, written)| made.resembles(written)) {
                self.origins.insert(index, origin);
            }
        }
        self.spent = stamps.into_iter().map(|stamp| stamp.range).collect();
        self
    }
}

/// What a declaration is known by after a minifier has chosen between shorthand and longhand.
pub fn key_of(document: &Document, index: usize) -> String {
    let declaration = &document.declarations[index];
    match &declaration.property {
        Property::Other => {
            let text = document.text(&declaration.range);
            text.split(':').next().unwrap_or_default().trim().to_ascii_lowercase()
        }
        known => known.name().to_owned(),
    }
}

fn stamps(document: &Document, id: &str) -> Vec<Edit> {
    let is_scene = document.is_scene();
    let tags = document.tags.iter().enumerate().filter(|(_, tag)| !is_scene && tag.takes_stamp());
    let mut edits: Vec<_> = tags
        .map(|(index, tag)| Edit::insert("", tag.name_end, format!(" data-dl-t{id}-{index}=\"\"")))
        .collect();
    let mut insert = |offset, text| edits.push(Edit::insert("", offset, text));
    let in_rules = document.declarations.iter().enumerate().filter(|(_, own)| own.rule.is_some());
    for (index, declaration) in in_rules {
        let key = key_of(document, index);
        let is_plain = key.chars().all(super::css::is_in_name);
        let (name, stamp) = (format!("{ORIGIN}{key}"), format!("t{id}-{index}"));
        let indent = || document.indent_at(declaration.range.start).unwrap_or_default();
        let text = match document.dialect {
            _ if !is_plain || key == "composes" || key.contains("__") => continue,
            // The cast keeps the key from the type checker.
            _ if declaration.is_entry && document.served.contains(".ts") => {
                format!("...({{'{name}':'{stamp}'}} as object),")
            }
            _ if declaration.is_entry => format!("'{name}':'{stamp}',"),
            Dialect::IndentedSass => format!("{name}: {stamp}{}{}", document.newline(), indent()),
            _ => format!("{name}:{stamp};"),
        };
        insert(declaration.range.start, text);
    }
    let name = super::file_name(&document.served);
    let is_part = name.contains(".module.") || name.starts_with('_');
    let is_whole = document.bytes.trim_ascii_end().last().is_some_and(|last| b";}/".contains(last));
    if matches!(document.dialect, Dialect::Css | Dialect::Scss) && is_whole && !is_part {
        insert(document.bytes.len(), format!("\n:root{{{ORIGIN}sheet:t{id}-0}}\n"));
    }
    edits
}
