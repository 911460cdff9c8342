//! Finds the tags of a script, and the colours in their `style` objects.

use super::Declaration;
use super::html::{Attribute, Tag};
use super::script::{bytes, unquoted};
use oxc_ast::ast::{JSXAttribute, JSXAttributeValue, JSXElement, JSXExpression, Program};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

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
