//! Styles and markup that scripts hold: tagged templates, style objects, and Angular's inline ones.

use super::css::{Declaration, Property, Rule, Styles};
use super::html::Tag;
use super::script::{bytes, unquoted};
use super::{Dialect, ascii_mask, dialect};
use crate::model::Rgba;
use oxc_ast::ast::{
    CallExpression, Decorator, Expression, JSXAttribute, ObjectExpression, ObjectProperty, Program,
    TaggedTemplateExpression, TemplateLiteral, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use std::ops::Range;

/// The first word of what is called with styles.
const STYLING: [&str; 6] = ["styled", "css", GLOBAL[0], GLOBAL[1], "makeStyles", "createStyles"];
const GLOBAL: [&str; 2] = ["createGlobalStyle", "injectGlobal"];
/// The attributes and keys whose value is a style object.
const STYLE_HOLDERS: [&str; 3] = ["sx", "css", "styleOverrides"];

/// The keys whose objects say when a variant applies.
const CHOOSING: [&str; 3] = ["props", "compoundVariants", "defaultVariants"];

pub fn read(program: &Program, text: &str) -> (Vec<Tag>, Styles) {
    let text = ascii_mask(text.as_bytes());
    let (tags, styles) = Default::default();
    let mut finder = Finder { text, tags, styles, owner: None, in_styles: false };
    finder.visit_program(program);
    (finder.tags, finder.styles)
}

struct Finder {
    text: String,
    tags: Vec<Tag>,
    styles: Styles,
    /// The name of the constant, key or attribute that is being read, which stands for a selector.
    owner: Option<Range<usize>>,
    in_styles: bool,
}

impl Finder {
    fn first_word(&self, callee: &Expression) -> &str {
        self.text[bytes(callee.span())].split(|c: char| !c.is_alphanumeric()).next().unwrap_or("")
    }

    /// The file up to a template's end, with all but the template's own text blanked.
    fn alone(&self, template: &TemplateLiteral, filler: char) -> (String, Range<usize>) {
        let range = unquoted(template.span);
        let mut text = " ".repeat(range.start) + &self.text[range.clone()];
        for (quasi, next) in template.quasis.iter().zip(template.quasis.iter().skip(1)) {
            let hole = quasi.span.end as usize..next.span.start as usize;
            // One that begins a line and is all of it gives whole declarations.
            let before = text[range.start..hole.start].trim_end();
            let is_statement = filler == '_'
                && (before.is_empty() || before.ends_with([';', '{', '}']))
                && text[hole.end..].trim_start_matches([' ', ';']).starts_with(['\n', '\r']);
            let filler = if is_statement { ' ' } else { filler };
            text.replace_range(hole.clone(), &filler.to_string().repeat(hole.len()));
        }
        (text, range)
    }

    fn sheet(&mut self, template: &TemplateLiteral, name: Range<usize>) {
        let (text, range) = self.alone(template, '_');
        let is_global = GLOBAL.contains(&&self.text[name.clone()]);
        let rule = self.open_rule(name, range.end);
        self.styles.rules[rule].is_global = is_global;
        self.styles.read_body(&dialect::as_css(&text), range, rule);
    }

    fn markup(&mut self, template: &TemplateLiteral) {
        let (text, _) = self.alone(template, dialect::BLANK);
        let read = dialect::read(Dialect::Tags, &text);
        self.tags.extend(read.into_iter().flat_map(|(markup, _)| markup.tags));
    }

    fn open_rule(&mut self, name: Range<usize>, end: usize) -> usize {
        let selector = self.owner.clone().unwrap_or(name);
        self.styles.rules.push(Rule { selector, end, ..Rule::default() });
        self.styles.rules.len() - 1
    }

    fn within(
        &mut self,
        owner: Option<Range<usize>>,
        in_styles: bool,
        read: impl FnOnce(&mut Self),
    ) {
        let outer = (self.owner.clone(), self.in_styles);
        (self.owner, self.in_styles) = (owner.or(self.owner.take()), in_styles);
        read(self);
        (self.owner, self.in_styles) = outer;
    }
}

/// For an entry of a style object that sets a colour or fades one.
pub fn declaration(entry: &ObjectProperty) -> Option<Declaration> {
    let property = match entry.key.static_name()?.as_ref() {
        "color" => Property::Color,
        "background" | "backgroundColor" | "bgcolor" => Property::Background,
        "opacity" => Property::Opacity,
        _ => return None,
    };
    let color = match &entry.value {
        Expression::StringLiteral(text) => {
            let is_css = Rgba::parse(&text.value).is_some() || text.value.starts_with("var(");
            is_css.then(|| unquoted(text.span))
        }
        Expression::NumericLiteral(number) => Some(bytes(number.span)),
        // The name of a class or a variant, or a colour for each breakpoint.
        Expression::ObjectExpression(_) => return None,
        _ => None,
    };
    let value = color.clone().unwrap_or(bytes(entry.value.span()));
    Some(Declaration { color, ..Declaration::plain(property, bytes(entry.span), value) })
}

impl<'a> Visit<'a> for Finder {
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let name = it.id.get_binding_identifier().map(|own| bytes(own.span));
        self.within(name, self.in_styles, |finder| walk::walk_variable_declarator(finder, it));
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        match self.first_word(&it.tag) {
            "html" | "svg" => self.markup(&it.quasi),
            word if STYLING.contains(&word) => self.sheet(&it.quasi, bytes(it.tag.span())),
            _ => {}
        }
        self.within(None, false, |finder| finder.visit_template_literal(&it.quasi));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        // The arguments of `styled(Button, options)` itself are no styles, and nor are those of `.attrs()`.
        let callee = &self.text[bytes(it.callee.span())];
        let takes_styles = STYLING.contains(&self.first_word(&it.callee))
            && callee != "styled"
            && !callee.ends_with(".attrs")
            && !callee.ends_with(".withConfig");
        self.within(None, false, |finder| finder.visit_expression(&it.callee));
        self.within(None, takes_styles, |finder| finder.visit_arguments(&it.arguments));
    }

    fn visit_jsx_attribute(&mut self, it: &JSXAttribute<'a>) {
        let holds_styles = STYLE_HOLDERS.contains(&&self.text[bytes(it.name.span())]);
        self.within(None, holds_styles, |finder| walk::walk_jsx_attribute(finder, it));
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        let key = it.key.static_name().unwrap_or_default();
        let in_styles = key == "styleOverrides"
            || (self.in_styles && !CHOOSING.contains(&&*key) && declaration(it).is_none());
        let owner = (key.starts_with("Mui") && self.owner.is_some()).then(|| bytes(it.key.span()));
        self.within(owner, in_styles, |finder| walk::walk_object_property(finder, it));
    }

    fn visit_object_expression(&mut self, it: &ObjectExpression<'a>) {
        let entries = it.properties.iter().filter_map(|entry| entry.as_property());
        let found: Vec<_> = entries.filter(|_| self.in_styles).filter_map(declaration).collect();
        if let Some(first) = found.first() {
            let rule = Some(self.open_rule(first.range.clone(), it.span.end as usize));
            let in_rule = |own| Declaration { rule, is_entry: true, ..own };
            self.styles.declarations.extend(found.into_iter().map(in_rule));
        }
        walk::walk_object_expression(self, it);
    }

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        let Expression::CallExpression(call) = &it.expression else { return };
        let Some(Expression::ObjectExpression(options)) =
            call.arguments.first().and_then(|own| own.as_expression())
        else {
            return;
        };
        for entry in options.properties.iter().filter_map(|entry| entry.as_property()) {
            let values = match &entry.value {
                Expression::ArrayExpression(list) => {
                    list.elements.iter().filter_map(|own| own.as_expression()).collect()
                }
                only => vec![only],
            };
            for value in values {
                match (entry.key.static_name().as_deref(), value) {
                    (Some("template"), Expression::TemplateLiteral(own)) => self.markup(own),
                    (Some("styles"), Expression::TemplateLiteral(own)) => {
                        self.sheet(own, bytes(entry.key.span()))
                    }
                    _ => {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::source::{Dialect, Document};
    use proptest::prelude::*;
    use std::sync::Arc;

    fn read(source: &str) -> Option<Arc<Document>> {
        Document::template(Dialect::Jsx, "a.tsx", source.as_bytes().into()).map(Arc::new)
    }

    #[test]
    fn styles_are_found_in_templates_and_objects_and_nowhere_else() {
        let source = r#"const Note = styled.p.attrs({color: 'red'})`
              ${mixin}
              color: ${(p) => p.theme.muted}; // é
              &:hover { color: #999 }`;
            const Box = styled('div', {color: 'no'})({variants: [{props: {color: 'no'}, style: {bgcolor: '#eee'}}]});
            const Page = () => <p sx={{color: 'text.muted'}} options={{color: 'no'}} />;"#;
        let found: Vec<_> = read(source)
            .unwrap()
            .declaration_refs()
            .map(|own| format!("{} {}", own.selector().unwrap(), own.written().1))
            .collect();
        let expected =
            ["Note ${(p) => p.theme.muted}", "&:hover #999", "Box '#eee'", "Page 'text.muted'"];
        assert_eq!(found, expected);
    }

    #[test]
    fn tags_are_found_in_lit_and_angular_templates() {
        let source = r#"const a = html`<a href=${b}>${c.map(() => html`<img src="x">`)}</a>`;
            @Component({template: `<button [attr.aria-label]="d">{{ a <b }}</button>`}) class E {}"#;
        let document = read(source).unwrap();
        let tags: Vec<_> = document
            .tags
            .iter()
            .map(|tag| (&*tag.name, &*tag.attributes[0].name, tag.attributes[0].computed))
            .collect();
        assert_eq!(
            tags,
            [("a", "href", true), ("img", "src", false), ("button", "aria-label", true)]
        );
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn ranges_lie_inside_the_template(body in r"(color:|\$\{a\}|#999|<a |é|[ ;{}>\n])*") {
            for tag in ["css", "html"] {
                let source = format!("const a = {tag}`{body}`");
                let document = read(&source).unwrap();
                let ranges = document.declarations.iter().map(|own| &own.range);
                for range in ranges.chain(document.tags.iter().map(|own| &own.range)) {
                    prop_assert!(range.start > source.find('`').unwrap() && range.end < source.len());
                }
            }
        }
    }
}
