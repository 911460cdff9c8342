//! Finds the tags of a script, and the colours in their `style` objects.

use super::Declaration;
use super::html::{Attribute, Tag};
use super::script::{bytes, unquoted};
use oxc_ast::ast::{
    IdentifierReference, JSXAttribute, JSXAttributeValue, JSXElement, JSXElementName,
    JSXExpression, JSXExpressionContainer, JSXSpreadAttribute, Program, ThisExpression,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use std::ops::Range;

#[derive(Default)]
pub struct Found {
    pub tags: Vec<Tag>,
    pub declarations: Vec<Declaration>,
}

pub fn read(program: &Program, text: &str) -> Found {
    let mut finder = Finder { text, found: Found::default() };
    finder.visit_program(program);
    finder.found
}

/// Where its JSX reads a variable. That runs, and may throw, though the element is never drawn.
pub fn evaluated(program: &Program) -> Vec<Range<usize>> {
    #[derive(Default)]
    struct Reader {
        reads: usize,
        found: Vec<Range<usize>>,
    }
    impl Reader {
        fn note(&mut self, span: Span, walk: impl FnOnce(&mut Self)) {
            let (reads, found) = (self.reads, self.found.len());
            walk(self);
            if self.reads > reads {
                self.found.truncate(found);
                self.found.push(bytes(span));
            }
        }
    }
    impl<'a> Visit<'a> for Reader {
        fn visit_identifier_reference(&mut self, _: &IdentifierReference<'a>) {
            self.reads += 1;
        }
        fn visit_this_expression(&mut self, _: &ThisExpression) {
            self.reads += 1;
        }
        fn visit_jsx_element_name(&mut self, it: &JSXElementName<'a>) {
            self.note(it.span(), |own| walk::walk_jsx_element_name(own, it));
        }
        fn visit_jsx_expression_container(&mut self, it: &JSXExpressionContainer<'a>) {
            self.note(it.span, |own| walk::walk_jsx_expression_container(own, it));
        }
        fn visit_jsx_spread_attribute(&mut self, it: &JSXSpreadAttribute<'a>) {
            self.note(it.span, |own| walk::walk_jsx_spread_attribute(own, it));
        }
    }
    let mut reader = Reader::default();
    reader.visit_program(program);
    reader.found
}

struct Finder<'a> {
    text: &'a str,
    found: Found,
}

impl Finder<'_> {
    fn attribute(&mut self, attribute: &JSXAttribute) -> Attribute {
        let name_range = bytes(attribute.name.span());
        let name = match &self.text[name_range.clone()] {
            "className" => "class".into(),
            "htmlFor" => "for".into(),
            "defaultChecked" => "checked".into(),
            other => other.to_ascii_lowercase(),
        };
        let (value, computed) = match &attribute.value {
            // With a bare `checked`, React holds the state.
            None => (None, &self.text[name_range.clone()] == "checked"),
            Some(JSXAttributeValue::StringLiteral(text)) => (Some(unquoted(text.span)), false),
            Some(JSXAttributeValue::ExpressionContainer(container)) => {
                match &container.expression {
                    JSXExpression::StringLiteral(text) => (Some(unquoted(text.span)), false),
                    JSXExpression::BooleanLiteral(_) | JSXExpression::NumericLiteral(_) => {
                        (Some(unquoted(container.span)), false)
                    }
                    expression => {
                        if name == "style" {
                            self.style(expression);
                        }
                        (Some(bytes(container.span)), true)
                    }
                }
            }
            Some(other) => (Some(bytes(other.span())), true),
        };
        Attribute { name, name_range, value, end: attribute.span.end as usize, computed }
    }

    fn style(&mut self, expression: &JSXExpression) {
        let JSXExpression::ObjectExpression(object) = expression else { return };
        let entries = object.properties.iter().filter_map(|entry| entry.as_property());
        self.found.declarations.extend(entries.filter_map(super::embedded::declaration));
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        let opening = &element.opening_element;
        let name = self.text[bytes(opening.name.span())].to_owned();
        let attributes = opening.attributes.iter().filter_map(|item| item.as_attribute());
        let type_arguments = opening.type_arguments.as_ref().map(|arguments| arguments.span);
        let tag = Tag {
            is_component: name.starts_with(char::is_uppercase) || name.contains('.'),
            is_jsx: true,
            name_end: type_arguments.unwrap_or(opening.name.span()).end as usize,
            name,
            range: bytes(opening.span),
            attributes: attributes.map(|attribute| self.attribute(attribute)).collect(),
            closing: element.closing_element.as_ref().map(|closing| bytes(closing.span)),
        };
        self.found.tags.push(tag);
        walk::walk_jsx_element(self, element);
    }
}
