//! Turns stamps into references. A stamp that fits no document gives no location.

use super::{Hints, Look, MarkKind, Record, Sighting};
use crate::model::Rgba;
use crate::model::text::pattern;
use crate::source::{DeclarationRef, Document, Property, TagRef, Templates, stamp};
use regex::Regex;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

type StampAndColor = (String, [u8; 3]);

struct Tracer<'a> {
    served: &'a dyn Fn(usize) -> Option<Arc<Document>>,
    known: RefCell<BTreeMap<usize, Arc<Document>>>,
    templates: Arc<Templates>,
    definitions: RefCell<BTreeMap<StampAndColor, Vec<DeclarationRef>>>,
}

impl Tracer<'_> {
    fn document(&self, number: usize) -> Option<Arc<Document>> {
        let known = self.known.borrow().get(&number).cloned();
        let document = known.or_else(|| (self.served)(number))?;
        self.known.borrow_mut().insert(number, document.clone());
        Some(document)
    }

    fn find(&self, stamp: &str) -> Option<(Arc<Document>, usize)> {
        let (number, index) = stamp::parse(stamp)?;
        Some((self.document(number)?, index))
    }

    /// From the inside out. `stamps` are an element's, with spaces between them.
    fn tags(&self, stamps: Option<&str>, names: &[&str]) -> Vec<TagRef> {
        let fits = |tag: &TagRef| {
            tag.is_component
                || names.is_empty()
                || names.iter().any(|name| name.eq_ignore_ascii_case(&tag.name))
        };
        let stamps = stamps.unwrap_or_default().split(' ');
        let mut written: Vec<_> =
            stamps.clone().filter_map(|stamp| self.templates.tag(stamp)).filter(fits).collect();
        written.sort_by_key(|tag| tag.is_component);
        let served = stamps
            .filter_map(|stamp| self.find(stamp))
            .filter(|(document, index)| *index < document.tags.len());
        match written.is_empty() {
            true => {
                served.map(|(document, index)| TagRef { document, index }).filter(fits).collect()
            }
            false => written,
        }
    }

    /// Where the element gets its content: a tag that only hands on what it is given stands for its caller.
    fn tag(&self, stamps: Option<&str>, names: &[&str]) -> Option<TagRef> {
        let tags = self.tags(stamps, names);
        let has_content =
            |tag: &&TagRef| tag.inner().any(|inner| !inner.name.eq_ignore_ascii_case("slot"));
        tags.iter().find(has_content).or(tags.last()).cloned()
    }

    /// A template's `style` attribute is named by a role and its tag's stamps, as in `color t1a-4`.
    fn declaration(&self, stamp: &str) -> Option<DeclarationRef> {
        if let Some((role, stamps)) = stamp.split_once(' ') {
            let property = if role == "color" { Property::Color } else { Property::Background };
            return stamps
                .rsplit(' ')
                .find_map(|stamp| self.templates.tag(stamp)?.inline(&property));
        }
        let (document, index) = self.find(stamp)?;
        (index < document.declarations.len()).then_some(DeclarationRef { document, index })
    }

    fn chain(&self, stamps: &[String]) -> Vec<DeclarationRef> {
        stamps.iter().map_while(|stamp| self.declaration(stamp)).collect()
    }

    /// A colour's declarations, and the project's definitions behind the last of them.
    fn color_chain(&self, stamps: &[String], drawn: Option<Rgba>) -> Vec<DeclarationRef> {
        let (mut chain, is_inline) =
            (self.chain(stamps), stamps.iter().any(|own| own.contains(' ')));
        let color = match is_inline {
            true => drawn,
            false => chain
                .last()
                .filter(|own| own.document.source.is_none())
                .and_then(DeclarationRef::literal),
        };
        if let Some(color) = color {
            let mut known = self.definitions.borrow_mut();
            let key = (stamps.last().cloned().unwrap_or_default(), color.bytes());
            let behind = known
                .entry(key)
                .or_insert_with(|| self.templates.definitions.behind(chain.last(), color));
            // Another tag's `style`, or a script, may have had the last word.
            let is_its_own = |own: &DeclarationRef| {
                own.literal().map_or(!behind.is_empty(), |own| own.resembles(color))
            };
            chain.retain(|own| !is_inline || is_its_own(own));
            chain.extend(behind.iter().cloned());
        }
        chain
    }

    fn sighting(
        &self,
        Sighting { element, hints, declaration, declaration_stamp, .. }: &mut Sighting,
    ) {
        self.element(element);
        *declaration = self.chain(declaration_stamp.as_slice()).pop();
        if let Some(Hints::Parts(members)) = hints {
            members
                .iter_mut()
                .for_each(|own| own.tag = self.tag(own.stamp.as_deref(), &[&own.name]));
        }
        let Some(Hints::Name(hints)) = hints else { return };
        if let Some(label) = &mut hints.label {
            label.tag = self.tag(label.stamp.as_deref(), &[&label.name]);
        }
        let drawn = hints.icon_stamps.iter().flat_map(|stamps| self.tags(Some(stamps), &[]));
        hints.icon_components =
            drawn.filter(|tag| tag.is_component).map(|tag| tag.name.clone()).collect();
        // An icon that does not hand its attributes on has no stamp of its use.
        if hints.icon_components.is_empty() {
            let written = element.tag.iter().flat_map(TagRef::inner).filter(|tag| tag.is_component);
            hints.icon_components = written.map(|tag| tag.name.clone()).collect();
        }
        let inner = element.tag.iter().flat_map(TagRef::inner_refs);
        hints.written_icons = inner.flat_map(|tag| icons_of(&tag)).collect();
        hints.near.iter_mut().for_each(|own| own.tags = self.tags(Some(&own.stamps), &[]));
    }

    fn element(&self, element: &mut super::Element) {
        element.tag = self.tag(element.stamp.as_deref(), &[&element.name]);
        element.tags = self.tags(element.stamp.as_deref(), &[&element.name]);
        if element.location().is_none() {
            let address = element
                .purpose
                .split(' ')
                .next()
                .filter(|_| ["a", "img"].contains(&&*element.name));
            let in_prose = match &element.host_code {
                None => self
                    .templates
                    .in_prose((&element.name, &element.text, address.unwrap_or_default()), (0, 1)),
                Some((code, index, count)) => {
                    self.templates.in_prose(("pre", code, ""), (*index, *count))
                }
            };
            element.drawn_by = self.library_call(&element.host_stamp);
            element.caused_at = in_prose.or_else(|| element.drawn_by.as_ref()?.location());
        }
    }

    /// The component that drew an element with no stamp, where the nearest tag around that leaves no doubt.
    fn library_call(&self, host_stamp: &str) -> Option<TagRef> {
        let host = self.tags(Some(host_stamp), &[]).into_iter().next()?;
        let is_call = |tag: &TagRef| (tag.is_component || tag.name.contains('-')) && tag.is_empty();
        let only = host.inner_refs().next().filter(|own| host.holds_only(own));
        Some(host).filter(is_call).or(only.filter(is_call))
    }

    fn text(&self, text: &mut super::Text) {
        text.chain = self.color_chain(&text.color_stamps, text.color);
        text.holder_tags = self.tags(text.holder_stamp.as_deref(), &[&text.holder[0]]);
        text.fade = self.declaration(&text.fade_stamp);
        if let Some(surface) = &mut text.surface {
            let gradient = std::slice::from_ref(&surface.gradient_stamp);
            surface.chain = self.color_chain(
                if gradient[0].is_empty() { &surface.stamps } else { gradient },
                surface.fill,
            );
            surface.tags = self.tags(surface.stamp.as_deref(), &[&surface.names[0]]);
        }
    }
}

static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[?:]\s*["']([\w:./-]+)["']"#));

/// One component may draw any icon, as in `<Icon icon="eva:search">`, or one of several.
fn icons_of(tag: &TagRef) -> Vec<String> {
    let chooser = ["icon", "name", "src"].into_iter().find_map(|name| tag.attribute(name));
    let is_icon = tag.name.to_lowercase().contains("icon");
    let Some((chooser, value)) = chooser.and_then(|own| Some((own, own.value.as_ref()?))) else {
        let is_named = is_icon && tag.is_component && tag.is_empty();
        return Vec::from_iter(is_named.then(|| tag.name.clone()));
    };
    let value = tag.document.text(value);
    let choices = match chooser.computed {
        _ if !is_icon => Vec::new(),
        true => QUOTED.captures_iter(&value).map(|own| own.extract::<1>().1[0]).collect(),
        false => vec![&*value],
    };
    let last_word = |own: &str| Some(own.rsplit([':', '/']).next()?.split('.').next()?.to_owned());
    choices.into_iter().filter_map(last_word).collect()
}

fn note_unlike_peers(texts: &mut [super::Text]) {
    let mut looks: BTreeMap<String, Vec<Look>> = BTreeMap::new();
    let look_of =
        |text: &super::Text| text.look().filter(|_| !text.peers.is_empty() && text.is_at_rest());
    for (text, look) in texts.iter().filter_map(|text| Some((text, look_of(text)?))) {
        looks.entry(text.peers.clone()).or_default().push(look);
    }
    // Of two lines, the paler is a remark on the other, and not its opposite.
    looks.retain(|peers, all| all.len() > 2 || !peers.starts_with("lines"));
    for all in looks.values_mut() {
        all.sort_by_key(|look| (look.ink.bytes(), look.behind.bytes()));
        all.dedup();
    }
    for text in texts {
        let Some(own) = look_of(text) else { continue };
        text.unlike = looks
            .get(&text.peers)
            .into_iter()
            .flatten()
            .copied()
            .filter(|&other| other != own && own.is_distinct_from(other))
            .collect();
    }
}

/// Also gathers in the record's sources every document that it loaded or refers to.
pub fn trace(record: &mut Record, served: &dyn Fn(usize) -> Option<Arc<Document>>) {
    let Record { page, reloads, photo, dissection, craft, loaded, sources, .. } = record;
    let known = RefCell::new(std::mem::take(&mut sources.served));
    let tracer = Tracer {
        served,
        known,
        templates: sources.templates.clone(),
        definitions: RefCell::default(),
    };
    loaded.values().flatten().for_each(|own| drop(own.document.map(|at| tracer.document(at))));
    let reloaded = reloads.iter_mut().flat_map(|own| &mut own.1);
    page.sightings.iter_mut().chain(reloaded).for_each(|sighting| tracer.sighting(sighting));
    let varied = dissection.iter_mut().flat_map(|own| &mut own.varied);
    page.texts.iter_mut().chain(varied).for_each(|text| tracer.text(text));
    note_unlike_peers(&mut page.texts);
    for used in &mut page.style_uses {
        tracer.element(&mut used.element);
        used.first = tracer.declaration(&used.stamp);
    }
    for sheet in &mut page.sheets {
        sheet.owner = tracer.tag(sheet.stamp.as_deref(), &["link", "style"]);
    }
    page.namesakes.iter_mut().for_each(|own| own.tags = tracer.tags(Some(&own.stamp), &[]));
    craft.uses.iter_mut().for_each(|used| used.declaration = tracer.declaration(&used.stamp));
    craft.images.iter_mut().for_each(|own| own.tag = tracer.tag(own.stamp.as_deref(), &["img"]));
    for mark in photo.iter_mut().flat_map(|photo| &mut photo.marks) {
        if let MarkKind::Painted(stamp) = &mark.kind {
            mark.declaration = tracer.declaration(stamp);
        }
    }
    sources.served = tracer.known.into_inner();
}
