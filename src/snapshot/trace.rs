//! Turns stamps into references. A stamp that fits no document gives no location.

use super::Page;
use crate::source::{DeclarationRef, Document, Property, TagRef, Templates, stamp};
use std::sync::Arc;

pub struct Tracer<'a> {
    /// The served documents, by number.
    pub served: &'a dyn Fn(usize) -> Option<Arc<Document>>,
    pub templates: &'a Templates,
}

impl Tracer<'_> {
    fn find(&self, stamp: &str) -> Option<(Arc<Document>, usize)> {
        let (number, index) = stamp::parse(stamp)?;
        Some(((self.served)(number)?, index))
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

    pub fn trace(&self, page: &mut Page) {
        let elements = page.problems.iter_mut().map(|problem| &mut problem.element);
        for element in elements.chain(page.style_uses.iter_mut().map(|used| &mut used.element)) {
            element.tag = self.tag(element.stamp.as_deref(), &[&element.name]);
            element.tags = self.tags(element.stamp.as_deref(), &[&element.name]);
        }
        for problem in &mut page.problems {
            problem.declaration = self.chain(problem.declaration_stamp.as_slice()).pop();
            let Some(clues) = &mut problem.clues else { continue };
            clues
                .label
                .iter_mut()
                .for_each(|label| label.tag = self.tag(label.stamp.as_deref(), &[&label.name]));
            clues
                .members
                .iter_mut()
                .for_each(|member| member.tag = self.tag(member.stamp.as_deref(), &[&member.name]));
            let drawn = clues.icon_stamps.iter().flat_map(|stamps| self.tags(Some(stamps), &[]));
            let mut components: Vec<_> =
                drawn.filter(|tag| tag.is_component).map(|tag| tag.name.clone()).collect();
            // An icon that does not hand its attributes on has no stamp of its use.
            if components.is_empty() {
                let written = problem.element.tag.iter().flat_map(TagRef::inner);
                components
                    .extend(written.filter(|tag| tag.is_component).map(|tag| tag.name.clone()));
            }
            clues.icons.extend(components);
        }
        for text in &mut page.texts {
            text.chain = self.chain(&text.color_stamps);
            text.holder_tags = self.tags(text.holder_stamp.as_deref(), &[&text.holder[0]]);
            text.fade = self.declaration(&text.fade_stamp);
            if let Some(surface) = &mut text.surface {
                let gradient = std::slice::from_ref(&surface.gradient_stamp);
                surface.chain =
                    self.chain(if gradient[0].is_empty() { &surface.stamps } else { gradient });
                surface.tags = self.tags(surface.stamp.as_deref(), &[&surface.names[0]]);
            }
        }
        page.craft
            .uses
            .iter_mut()
            .for_each(|used| used.declaration = self.declaration(&used.stamp));
        page.craft
            .images
            .iter_mut()
            .for_each(|image| image.tag = self.tag(image.stamp.as_deref(), &["img"]));
        page.marks.iter_mut().for_each(|mark| mark.declaration = self.declaration(&mark.kind));
        page.style_uses.iter_mut().for_each(|used| used.first = self.declaration(&used.stamp));
        page.sheets
            .iter_mut()
            .for_each(|sheet| sheet.owner = self.tag(sheet.stamp.as_deref(), &["link", "style"]));
        page.namesakes
            .iter_mut()
            .for_each(|namesake| namesake.tags = self.tags(Some(&namesake.stamp), &[]));
    }
}
