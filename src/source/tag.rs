//! A tag in a document, and the edits that change it and no other byte.

use super::html::Attribute;
use super::{DeclarationRef, Dialect, Document, Property, Tag, ascii_mask};
use crate::model::{Edit, Location};
use std::borrow::Cow;
use std::ops::{Deref, Range};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct TagRef {
    pub document: Arc<Document>,
    pub index: usize,
}

impl Deref for TagRef {
    type Target = Tag;

    fn deref(&self) -> &Tag {
        &self.document.tags[self.index]
    }
}

impl TagRef {
    pub fn location(&self) -> Option<Location> {
        self.document.locate(self.range.start)
    }

    /// The attribute's value as it is written, unless it is computed.
    pub fn written(&self, name: &str) -> Option<Cow<'_, str>> {
        let attribute = self.attribute(name).filter(|attribute| !attribute.computed)?;
        Some(self.document.text(attribute.value.as_ref()?))
    }

    /// The attribute that listens for an event, in any template language.
    pub fn handler(&self, event: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|own| {
            let name = own.name.split(['.', '|', ')']).next().unwrap_or_default();
            name.strip_suffix(event).is_some_and(|mark| ["", "on", "on:", "@", "("].contains(&mark))
        })
    }

    /// The tags written between it and its end tag.
    pub fn inner(&self) -> impl Iterator<Item = &Tag> {
        let end = self.closing.as_ref().map_or(0, |closing| closing.start);
        self.document.tags[self.index + 1..].iter().take_while(move |tag| tag.range.start < end)
    }

    pub fn inner_refs(&self) -> impl Iterator<Item = Self> + use<> {
        let (document, first) = (self.document.clone(), self.index + 1);
        (first..first + self.inner().count())
            .map(move |index| Self { document: document.clone(), index })
    }

    /// What is written between it and its end tag.
    pub fn content(&self) -> &[u8] {
        self.closing
            .as_ref()
            .map_or(&[], |own| self.document.bytes[self.range.end..own.start].trim_ascii())
    }

    pub fn is_empty(&self) -> bool {
        self.content().is_empty()
    }

    pub fn holds_only(&self, inner: &Self) -> bool {
        self.content().len()
            == inner.closing.as_ref().unwrap_or(&inner.range).end - inner.range.start
    }

    /// A colour in its `style` attribute.
    pub fn inline(&self, property: &Property) -> Option<DeclarationRef> {
        let is_it = |own: &super::Declaration| {
            own.property == *property && own.rule.is_none() && self.range.contains(&own.range.start)
        };
        let index = self.document.declarations.iter().rposition(is_it)?;
        Some(DeclarationRef { document: self.document.clone(), index })
    }

    /// Whether a template language has a say in which attributes the tag has.
    fn is_templated(&self) -> bool {
        let text = self.document.text(&self.range);
        !self.is_jsx
            && matches!(self.document.dialect, Dialect::Html | Dialect::Tags | Dialect::Markdown)
            && ["{{", "{%", "<%", "<?"].iter().any(|m| text.contains(m))
    }

    pub fn spelled(&self, name: &str, value: &str) -> String {
        let quote = if value.contains('\'') { '"' } else { self.quote() };
        match (self.is_jsx, name) {
            (true, "tabindex") => format!("tabIndex={{{value}}}"),
            (true, "for") => self.spelled("htmlFor", value),
            (true, "class") => self.spelled("className", value),
            _ => format!("{name}={quote}{}{quote}", self.document.escaped(value)),
        }
    }

    /// That of its own attributes, or else of the nearest tag before it.
    fn quote(&self) -> char {
        let attributes =
            self.document.tags[..=self.index].iter().rev().flat_map(|tag| &tag.attributes);
        let written = attributes.filter(|own| !own.computed).filter_map(|own| own.value.as_ref());
        let mut quotes = written.map(|value| char::from(self.document.bytes[value.start - 1]));
        quotes.find(|own| ['"', '\''].contains(own)).unwrap_or('"')
    }

    /// `None` where the attribute is computed, or the file is not the project's.
    pub fn set_attribute(&self, name: &str, value: &str) -> Option<Edit> {
        self.put_attribute(name, self.spelled(name, value))
    }

    /// As [`Self::set_attribute`], with the whole attribute spelled out.
    pub fn put_attribute(&self, name: &str, text: String) -> Option<Edit> {
        let file = self.document.source.as_deref()?;
        if let Some(existing) = self.attribute(name) {
            return (!existing.computed)
                .then(|| Edit::replace(file, existing.name_range.start..existing.end, text));
        }
        // The end of a templated tag may lie inside a condition, or not be its true end.
        let Some(last) = self.attributes.last().filter(|_| !self.is_templated()) else {
            return Some(Edit::insert(file, self.name_end, format!(" {text}")));
        };
        // Where every attribute has a line of its own, so does this one.
        let has_own_line = |own: &Attribute| self.document.indent_at(own.name_range.start);
        let indent = has_own_line(last)
            .filter(|_| self.attributes.iter().all(|attribute| has_own_line(attribute).is_some()));
        let gap =
            indent.map_or(" ".into(), |indent| format!("{}{indent}", self.document.newline()));
        Some(Edit::insert(file, last.end, gap + &text))
    }

    pub fn remove_attribute(&self, name: &str) -> Option<Edit> {
        let attribute = self.attribute(name).filter(|attribute| !attribute.computed)?;
        let start = self.document.bytes[..attribute.name_range.start].trim_ascii_end().len();
        Some(Edit::replace(self.document.source.as_deref()?, start..attribute.end, ""))
    }

    /// Puts an element around this one; with `boxless`, one that takes no part in the layout. `step` indents.
    pub fn wrap(&self, name: &str, boxless: bool, step: &str) -> Option<[Edit; 2]> {
        let file = self.document.source.as_deref()?;
        let style = match (boxless, self.is_jsx) {
            (false, _) => "",
            (true, true) => " style={{ display: 'contents' }}",
            (true, _) => " style=\"display: contents\"",
        };
        // These belong on the outermost element of what is repeated or left out.
        let steering = ["key", "v-for", "v-if", "v-else", "v-else-if"];
        let is_steered = steering.iter().any(|name| self.attribute(name).is_some());
        let closes_itself = self.document.text(&self.range).ends_with("/>");
        let end = self.closing.as_ref().map(|closing| closing.end);
        let end = end.or(closes_itself.then_some(self.range.end)).filter(|_| !is_steered)?;
        // Formatters never leave one JSX element on the line of another.
        let is_one_line =
            self.is_jsx && !self.document.bytes[self.range.start..end].contains(&b'\n');
        let indent = self.document.indent_at(self.range.start).filter(|_| is_one_line);
        let gap = indent.map(|own| format!("{}{own}", self.document.newline())).unwrap_or_default();
        let step = if gap.is_empty() { "" } else { step };
        Some([
            Edit::insert(file, self.range.start, format!("<{name}{style}>{gap}{step}")),
            Edit::insert(file, end, format!("{gap}</{name}>")),
        ])
    }

    /// Where a class is written among its own, in plain text or in the strings of an expression.
    pub fn find_class(&self, class: &str) -> Vec<Range<usize>> {
        let classes = self.attributes.iter().filter(|attribute| attribute.name == "class");
        let values = classes.filter_map(|attribute| attribute.value.clone());
        values.flat_map(|value| self.document.find_word(class, value)).collect()
    }

    /// With a space beside it, or with the attribute where that holds no other.
    pub fn remove_class(&self, class: &str) -> Option<Edit> {
        let (file, bytes) = (self.document.source.as_deref()?, &self.document.bytes);
        let Range { start, end } = self.find_class(class).pop()?;
        match (bytes[start - 1], bytes.get(end)) {
            _ if self.written("class").is_some_and(|all| all.trim() == class) => {
                self.remove_attribute("class")
            }
            (b' ', _) => Some(Edit::replace(file, start - 1..end, "")),
            (_, after) => {
                Some(Edit::replace(file, start..end + usize::from(after == Some(&b' ')), ""))
            }
        }
    }

    /// After the last of its classes that `precedes` accepts, or else first.
    pub fn add_class(&self, class: &str, precedes: impl Fn(&str) -> bool) -> Option<Edit> {
        let is_written = |own: &&Attribute| own.name == "class" && !own.computed;
        let Some(own) = self.attributes.iter().rfind(is_written) else {
            return self.set_attribute("class", class);
        };
        let quoted = own.value.as_ref().filter(|value| value.end < own.end)?;
        let (file, all) = (self.document.source.as_deref()?, self.document.text(quoted));
        Some(match all.split_whitespace().rfind(|own| precedes(own)) {
            Some(last) => {
                let end = self.document.find_word(last, quoted.clone()).pop()?.end;
                Edit::insert(file, end, format!(" {class}"))
            }
            None if all.trim().is_empty() => Edit::insert(file, quoted.start, class),
            None => Edit::insert(file, quoted.start, format!("{class} ")),
        })
    }
}

impl Document {
    /// Where a class name stands by itself.
    pub fn find_word(&self, word: &str, within: Range<usize>) -> Vec<Range<usize>> {
        let text = ascii_mask(&self.bytes[within.clone()]);
        let is_edge =
            |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "\"'`}{$".contains(c));
        let is_whole = |&at: &usize| {
            is_edge(text[..at].chars().next_back())
                && is_edge(text[at + word.len()..].chars().next())
        };
        let starts = text.match_indices(word).map(|(at, _)| at).filter(is_whole);
        starts.map(|at| within.start + at..within.start + at + word.len()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapper_in_jsx_gets_lines_of_its_own() {
        let source = "<ul>\n  <Link>Rye</Link>\n</ul>";
        let document = Document::template(Dialect::Jsx, "a.jsx", source.as_bytes().into()).unwrap();
        let [start, end] =
            TagRef { document: Arc::new(document), index: 1 }.wrap("li", false, "  ").unwrap();
        assert_eq!((&*start.text, &*end.text), ("<li>\n    ", "\n  </li>"));
    }
}
