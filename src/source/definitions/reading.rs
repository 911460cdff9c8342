//! Finds the colours that a file names: variables of Sass, Less and Tailwind, values in scripts, and a generator's settings.

use crate::model::Rgba;
use crate::model::text::pattern;
use crate::source::script::{bytes, unquoted};
use crate::source::{Declaration, Dialect, Property, ascii_mask, dialect, file_name, script};
use oxc_ast::ast::{Expression, JSXAttribute, ObjectProperty, StringLiteral, VariableDeclarator};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

const LITERAL: &str = r"#[0-9a-fA-F]{3,8}|(?:rgb|hsl|oklch)a?\([^()$@]*\)";
const SETTINGS: [&str; 4] = ["hugo", "config", "_config", "params"];

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#"(?:([$@][\w-]+|--color-[\w-]+)|["']([\w-]+)["'])"#;
    let value = format!(r"({LITERAL}|[a-z]+|(?:\w+\.)?[$@][\w-]+)");
    pattern(&format!(r"(?mR){name}[ \t]*:[ \t]*{value}[ \t]*(?:!default[ \t]*)?(?:[;,)]|$)"))
});
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r#"(?m)^[ \t]*([\w-]+)()[ \t]*[:=][ \t]*["']({LITERAL})["']"#))
});
static MAY_NAME_COLORS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"["'](?:{LITERAL})|(?i:palette|colors)[.\[]"#)));

pub fn is_settings(path: &str) -> bool {
    let parts = file_name(path).rsplit_once('.');
    parts.is_some_and(|(stem, ending)| {
        SETTINGS.contains(&stem) && ["toml", "yaml", "yml"].contains(&ending)
    })
}

/// A literal has its `color`; an alias `reads` the name of another.
pub fn read(path: &str, bytes: &[u8]) -> Option<(Dialect, Vec<Declaration>)> {
    let text = ascii_mask(bytes);
    let found = match Dialect::of_built(path) {
        _ if is_settings(path) => (Dialect::Settings, matches(&SETTING, &text)),
        Some(Dialect::Jsx) if MAY_NAME_COLORS.is_match(&text) => {
            let source = std::str::from_utf8(bytes).ok()?;
            let found = script::parse(path, source, |program| {
                let mut finder = Finder { text: source, path: Vec::new(), found: Vec::new() };
                finder.visit_program(program);
                finder.found
            });
            (Dialect::Jsx, found?)
        }
        Some(own) if own.is_stylesheet() => (own, matches(&VARIABLE, &dialect::as_css(&text))),
        _ => return None,
    };
    Some(found).filter(|(_, all)| !all.is_empty())
}

fn definition(name: String, range: Range<usize>, value: Range<usize>) -> Declaration {
    Declaration::plain(Property::Definition(name), range, value)
}

fn matches(pattern: &Regex, text: &str) -> Vec<Declaration> {
    let found = pattern.captures_iter(text).filter_map(|parts| {
        let (name, value) = (parts.get(1).or(parts.get(2))?, parts.get(3)?);
        let plain =
            definition(name.as_str().into(), parts.get(0)?.start()..value.end(), value.range());
        Some(match value.as_str().find(['$', '@']) {
            Some(sign) => Declaration { reads: vec![value.as_str()[sign..].into()], ..plain },
            None => Declaration {
                color: Some(Rgba::parse(value.as_str()).map(|_| value.range())?),
                ..plain
            },
        })
    });
    found.collect()
}

struct Finder<'a> {
    text: &'a str,
    /// The names that lead to what is being read, each with where its entry starts.
    path: Vec<(String, usize)>,
    found: Vec<Declaration>,
}

impl Finder<'_> {
    fn add(&mut self, value: Range<usize>, complete: impl FnOnce(Declaration) -> Declaration) {
        let name = Vec::from_iter(self.path.iter().map(|own| own.0.as_str())).join(".");
        // One inside a longer expression is found where it stands.
        let start = self.path.last().map(|own| own.1);
        let start = start
            .filter(|&start| !self.text[start..value.start].contains(['(', '?', '`', '[', '{']));
        self.found.push(complete(definition(name, start.unwrap_or(value.start)..value.end, value)));
    }

    fn under(&mut self, name: &str, start: u32, read: impl FnOnce(&mut Self)) {
        self.path.push((name.to_owned(), start as usize));
        read(self);
        self.path.pop();
    }

    fn alias(&mut self, value: &Expression) {
        if value.is_member_expression() || matches!(value, Expression::Identifier(_)) {
            let written = &self.text[bytes(value.span())];
            let steps = written.split(['.', '[', ']', '"', '\'']).filter(|own| !own.is_empty());
            let reads = vec![Vec::from_iter(steps).join(".")];
            self.add(bytes(value.span()), |own| Declaration { reads, ..own });
        }
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let name = it.id.get_binding_identifier().map_or("", |own| own.name.as_str());
        self.under(name, it.span.start, |finder| walk::walk_variable_declarator(finder, it));
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.under(&it.key.static_name().unwrap_or_default(), it.span.start, |finder| {
            finder.alias(&it.value);
            finder.visit_expression(&it.value);
        });
    }

    fn visit_jsx_attribute(&mut self, it: &JSXAttribute<'a>) {
        let name = &self.text[bytes(it.name.span())];
        self.under(name, it.span.start, |finder| walk::walk_jsx_attribute(finder, it));
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        if (it.value.starts_with('#') || it.value.ends_with(')'))
            && Rgba::parse(&it.value).is_some()
        {
            let color = Some(unquoted(it.span));
            self.add(unquoted(it.span), |own| Declaration { color, ..own });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn listed(path: &str, text: &str) -> String {
        let all = read(path, text.as_bytes()).map(|own| own.1).unwrap_or_default();
        let line =
            |own: &Declaration| format!("{}={}", own.property.name(), &text[own.values[0].clone()]);
        Vec::from_iter(all.iter().map(line)).join(" ")
    }

    #[test]
    fn literals_and_aliases_are_found_and_what_is_computed_is_not() {
        let sass = "// $a: #111;\r\n$b: #999 !default;\r\n$c: v.$b\r\n$d: darken($b, 5%); $e: auto; $m: ('f': red)";
        assert_eq!(listed("a.scss", sass), "$b=#999 $c=v.$b f=red");
        let script = "const t = {grey: {500: '#999'}, text: {muted: t.grey[500], link: '#top'}}";
        assert_eq!(listed("a.ts", script), "t.grey.500=#999 t.text.muted=t.grey[500]");
        assert_eq!(listed("hugo.toml", "[params]\n  brand = \"#f24088\""), "brand=#f24088");
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_literal_is_a_colour(text in r"(\$a|@b|#99|9|rgb\(1,2,3|é|[ :;,()'\n]){0,30}") {
            for own in read("a.less", text.as_bytes()).into_iter().flat_map(|own| own.1) {
                prop_assert!(own.color.is_none_or(|range| Rgba::parse(&text[range]).is_some()));
            }
        }
    }
}
