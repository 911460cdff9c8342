//! Finds the start tags, attributes and `<style>` blocks of an HTML file.

use lol_html::{HtmlRewriter, Settings, element, end_tag, text};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Tag {
    /// In lower case, but for a component.
    pub name: String,
    pub is_component: bool,
    /// Its attributes are spelled as React spells them.
    pub is_jsx: bool,
    /// Where a first attribute would go.
    pub name_end: usize,
    /// From `<` to `>`.
    pub range: Range<usize>,
    pub attributes: Vec<Attribute>,
    /// Its end tag, where one is written.
    pub closing: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    /// As HTML spells it.
    pub name: String,
    pub name_range: Range<usize>,
    /// Without quotes; `None` where no value is written.
    pub value: Option<Range<usize>>,
    pub end: usize,
    /// An expression has a say in it.
    pub computed: bool,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|a| a.name == name)
    }
}

#[derive(Debug, Default)]
pub struct Markup {
    pub tags: Vec<Tag>,
    pub style_blocks: Vec<Range<usize>>,
}

/// Reads an ASCII-masked file as a browser would. Empty where the parser gives up.
pub fn read(text: &str) -> Markup {
    let mut tags = Vec::new();
    let closings = Rc::new(RefCell::new(Vec::new()));
    let mut style_blocks: Vec<Range<usize>> = Vec::new();
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| {
            let attributes = element.attributes().iter().filter_map(|attribute| {
                let name_range = attribute.name_source_location()?.bytes();
                let value = attribute.value_source_location().map(|at| at.bytes());
                let end = value.as_ref().map_or(name_range.end, |value| {
                    value.end + usize::from(text[..value.start].ends_with(['"', '\'']))
                });
                Some(Attribute { name: attribute.name(), name_range, value, end, computed: false })
            });
            tags.push(Tag {
                name: element.tag_name(),
                is_component: false,
                is_jsx: false,
                name_end: element.source_location().bytes().start + 1 + element.tag_name().len(),
                range: element.source_location().bytes(),
                attributes: attributes.collect(),
                closing: None,
            });
            let (closings, index, name) = (closings.clone(), tags.len() - 1, element.tag_name());
            // It fails for an element that can have no end tag.
            let _ = element.on_end_tag(end_tag!(move |end| {
                closings
                    .borrow_mut()
                    .extend((end.name() == name).then(|| (index, end.source_location().bytes())));
                Ok(())
            }));
            Ok(())
        }))
        .append_element_content_handler(text!("style", |chunk| {
            let range = chunk.source_location().bytes();
            match style_blocks.last_mut() {
                _ if range.is_empty() => {}
                Some(block) if block.end == range.start => block.end = range.end,
                _ => style_blocks.push(range),
            }
            Ok(())
        }));
    let mut parser = HtmlRewriter::new(settings, |_: &[u8]| {});
    match parser.write(text.as_bytes()).and(Ok(parser)).map(|p| p.end()) {
        Ok(Ok(())) => {
            for (index, range) in closings.take() {
                tags[index].closing = Some(range);
            }
            Markup { tags, style_blocks }
        }
        _ => Markup::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn tags_in_comments_and_scripts_are_not_tags() {
        let text = "<!-- <b> --><script>'<i>'</script><P Class=a hidden><style>p{}</style>";
        let markup = read(text);
        let names: Vec<_> = markup.tags.iter().map(|tag| tag.name.as_str()).collect();
        assert_eq!(names, ["script", "p", "style"]);
        let class = markup.tags[1].attribute("class").unwrap();
        assert_eq!(&text[class.value.clone().unwrap()], "a");
        assert_eq!(&text[markup.style_blocks[0].clone()], "p{}");
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn ranges_hold_what_they_claim(text in r#"(<p|<a|<style>|</style>|<!--|-->| x=|[ <>/"'=b\n]){0,40}"#) {
            for tag in read(&text).tags {
                let written = &text[tag.range.clone()];
                prop_assert!(written.starts_with('<') && written.ends_with('>'));
                prop_assert_eq!(&text[tag.range.start + 1..tag.name_end], &tag.name);
                for attribute in &tag.attributes {
                    prop_assert_eq!(&text[attribute.name_range.clone()], &attribute.name);
                }
            }
        }
    }
}
