//! Finds the declarations of a stylesheet, and the rules that hold them.

use crate::model::Rgba;
use cssparser::{Delimiter, ParseError, Parser, ParserInput, Token};
use std::ops::Range;

const DEEPEST_NESTING: usize = 32;
const COLOR_FUNCTIONS: &str =
    "var rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark";
/// At-rules whose blocks hold rules that take part in the cascade.
const GROUPING: &str = "theme include media supports layer container scope if else each for";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Color,
    Background,
    BorderColor,
    /// A custom property, with its dashes.
    Variable(String),
    /// A colour that Sass, Less, a script or a setting names: `$muted`, or `theme.text.muted`.
    Definition(String),
    Outline,
    Opacity,
    /// The colour of text in SVG.
    Fill,
    /// A background that is one gradient and nothing else.
    Gradient,
    Other,
}

impl Property {
    /// The longhand that sets this colour and nothing else.
    pub fn name(&self) -> &str {
        match self {
            Self::Color => "color",
            Self::Background => "background-color",
            Self::BorderColor => "border-color",
            Self::Variable(name) | Self::Definition(name) => name,
            Self::Outline => "outline",
            Self::Opacity => "opacity",
            Self::Fill => "fill",
            Self::Gradient => "background-image",
            Self::Other => "",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub property: Property,
    /// From the name to the end of the value.
    pub range: Range<usize>,
    /// The part of the value that gives the colour: a literal, `var()`, or bare channels. For
    /// `opacity` and gradients, the whole value.
    pub color: Option<Range<usize>>,
    /// Each token or function of the value.
    pub values: Vec<Range<usize>>,
    pub important: bool,
    /// The variables that the value reads.
    pub reads: Vec<String>,
    /// `None` in a `style` attribute.
    pub rule: Option<usize>,
    /// It is written as an entry of a script's object.
    pub is_entry: bool,
}

impl Declaration {
    /// One with a single value, that is not written as CSS.
    pub(super) fn plain(property: Property, range: Range<usize>, value: Range<usize>) -> Self {
        let (values, reads) = (vec![value], Vec::new());
        Self {
            property,
            range,
            color: None,
            values,
            important: false,
            reads,
            rule: None,
            is_entry: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub selector: Range<usize>,
    /// Just past the closing brace.
    pub end: usize,
    /// The at-rules around it, outermost first.
    pub conditions: Vec<Range<usize>>,
    pub nested: bool,
    /// It has a selector and braces, so that another rule can be written after it.
    pub is_css: bool,
    /// It stands for a script's template whose rules apply to the whole page.
    pub is_global: bool,
}

#[derive(Debug, Default)]
pub struct Styles {
    pub rules: Vec<Rule>,
    pub declarations: Vec<Declaration>,
}

type Parsed<'i, T> = Result<T, ParseError<'i, ()>>;

#[derive(Clone, Default)]
struct Scope {
    rule: Option<usize>,
    conditions: Vec<Range<usize>>,
    takes_declarations: bool,
    depth: usize,
}

impl Styles {
    /// Reads a stylesheet that lies at `range` of an ASCII-masked file.
    pub fn read_sheet(&mut self, text: &str, range: Range<usize>) {
        self.read(text, range, &Scope::default());
    }

    /// Reads the value of a `style` attribute.
    pub fn read_attribute(&mut self, text: &str, range: Range<usize>) {
        let scope = Scope { takes_declarations: true, ..Scope::default() };
        self.read(text, range, &scope);
    }

    /// Reads declarations that have no braces of their own, and the rules among them.
    pub fn read_body(&mut self, text: &str, range: Range<usize>, rule: usize) {
        self.read(
            text,
            range,
            &Scope { rule: Some(rule), takes_declarations: true, ..Scope::default() },
        );
    }

    fn read(&mut self, text: &str, range: Range<usize>, scope: &Scope) {
        let mut reader = Reader { styles: self, text, offset: range.start };
        let mut input = ParserInput::new(&text[range]);
        reader.block(&mut Parser::new(&mut input), scope);
    }
}

struct Reader<'a> {
    styles: &'a mut Styles,
    text: &'a str,
    offset: usize,
}

/// One token, or one function with its arguments.
struct Part {
    range: Range<usize>,
    kind: PartKind,
}

#[derive(PartialEq)]
enum PartKind {
    Number,
    Comma,
    Bang,
    Word,
    Hash,
    Function(String),
    Other,
}

impl Reader<'_> {
    fn here(&self, parser: &Parser) -> usize {
        self.offset + parser.position().byte_index()
    }

    fn block(&mut self, parser: &mut Parser, scope: &Scope) {
        while !parser.is_exhausted() {
            parser.skip_whitespace();
            let is_declaration = scope.takes_declarations
                && parser.try_parse(|p| self.declaration(p, scope)).is_ok();
            if !is_declaration {
                self.rule(parser, scope);
            }
        }
    }

    fn rule(&mut self, parser: &mut Parser, scope: &Scope) {
        let start = self.here(parser);
        let stops = Delimiter::CurlyBracketBlock | Delimiter::Semicolon;
        let _ = parser.parse_until_before(stops, |_| Parsed::Ok(()));
        let prelude = self.text[start..self.here(parser)].trim_end();
        let range = start..start + prelude.len();
        if !matches!(parser.next(), Ok(Token::CurlyBracketBlock)) {
            return self.applied(range, scope);
        }
        let mut inner = scope.clone();
        inner.depth += 1;
        // Tailwind's `@utility name` is the rule for `.name`.
        let at_rule = prelude.strip_prefix('@').map(str::to_ascii_lowercase);
        let is_mixin = prelude.starts_with("@mixin ");
        let at_rule = at_rule.filter(|name| !name.starts_with("utility ") && !is_mixin);
        let enters = inner.depth <= DEEPEST_NESTING && at_rule.as_deref().is_none_or(is_grouping);
        let index = self.styles.rules.len();
        if at_rule.is_some() {
            // Tailwind's `@theme` holds declarations with no rule around them.
            inner.takes_declarations |= prelude.starts_with("@theme");
            inner.conditions.push(range);
        } else {
            inner.rule = Some(index);
            inner.takes_declarations = true;
            let (conditions, nested) = (scope.conditions.clone(), scope.rule.is_some());
            self.styles.rules.push(Rule {
                selector: range,
                conditions,
                nested,
                is_css: !is_mixin,
                ..Rule::default()
            });
        }
        let _ = parser.parse_nested_block(|parser| {
            if enters {
                self.block(parser, &inner);
            }
            Parsed::Ok(())
        });
        if at_rule.is_none() {
            self.styles.rules[index].end = self.here(parser);
        }
    }

    /// Tailwind's `@apply text-gray-400` stands for a declaration whose one value is that class.
    fn applied(&mut self, range: Range<usize>, scope: &Scope) {
        let line = &self.text[range.clone()];
        let applies = line.starts_with("@apply") && scope.rule.is_some();
        for class in line.split_whitespace().filter(|_| applies) {
            let last = class.trim_end_matches('!').rsplit('-').next();
            let step = last.and_then(|step| step.parse::<u32>().ok());
            let property = match class.trim_start_matches('!').split_once('-') {
                _ if step.is_none() || class.contains("opacity") => continue,
                Some(("text", _)) => Property::Color,
                Some(("bg", _)) => Property::Background,
                _ => continue,
            };
            let start = range.start + (class.as_ptr().addr() - line.as_ptr().addr());
            let declaration =
                Declaration::plain(property, range.clone(), start..start + class.len());
            self.styles.declarations.push(Declaration { rule: scope.rule, ..declaration });
        }
    }

    fn declaration<'i>(&mut self, parser: &mut Parser<'i, '_>, scope: &Scope) -> Parsed<'i, ()> {
        let start = self.here(parser);
        let name = parser.expect_ident_cloned()?;
        parser.expect_colon()?;
        let mut property = match name.to_ascii_lowercase().as_str() {
            "color" => Property::Color,
            "background" | "background-color" => Property::Background,
            "border-color" | "border" => Property::BorderColor,
            "outline" | "outline-style" | "outline-width" => Property::Outline,
            "opacity" => Property::Opacity,
            "fill" => Property::Fill,
            _ if name.starts_with("--") => Property::Variable(name.to_string()),
            _ => Property::Other,
        };
        // `a:hover { … }` inside a rule also begins like a declaration.
        let stops = match property {
            Property::Variable(_) => Delimiter::Semicolon,
            _ => Delimiter::Semicolon | Delimiter::CurlyBracketBlock,
        };
        let mut parts = parser.parse_until_before(stops, |value| Ok(self.parts(value)))?;
        if matches!(parser.next(), Ok(Token::CurlyBracketBlock)) {
            return Err(parser.new_custom_error(()));
        }
        let bang = parts.iter().position(|part| part.kind == PartKind::Bang);
        parts.truncate(bang.unwrap_or(parts.len()));
        let (Some(first), Some(last)) = (parts.first(), parts.last()) else { return Ok(()) };
        let value = first.range.start..last.range.end;
        let is_gradient = matches!(&parts[..], [Part { kind: PartKind::Function(function), .. }] if function.ends_with("gradient"));
        if is_gradient && name.starts_with("background") {
            property = Property::Gradient;
        }
        let reads = variables_in(&self.text[value.clone()]);
        self.styles.declarations.push(Declaration {
            color: self.color_in(&property, &parts, value.clone()),
            values: parts.into_iter().map(|part| part.range).collect(),
            range: start..value.end,
            important: bang.is_some(),
            rule: scope.rule,
            is_entry: false,
            property,
            reads,
        });
        Ok(())
    }

    fn parts(&self, parser: &mut Parser) -> Vec<Part> {
        let mut parts = Vec::new();
        loop {
            parser.skip_whitespace();
            let start = self.here(parser);
            let Ok(token) = parser.next().cloned() else { return parts };
            let opens = matches!(
                token,
                Token::Function(_)
                    | Token::ParenthesisBlock
                    | Token::SquareBracketBlock
                    | Token::CurlyBracketBlock
            );
            if opens {
                let _ = parser.parse_nested_block(|_| Parsed::Ok(()));
            }
            let kind = match token {
                Token::Number { .. } | Token::Percentage { .. } => PartKind::Number,
                Token::Comma => PartKind::Comma,
                Token::Delim('!') => PartKind::Bang,
                Token::Ident(_) => PartKind::Word,
                Token::Hash(_) | Token::IDHash(_) => PartKind::Hash,
                Token::Function(name) => PartKind::Function(name.to_ascii_lowercase()),
                _ => PartKind::Other,
            };
            let range = start..self.here(parser);
            parts.push(Part { range, kind });
        }
    }

    fn color_in(
        &self,
        property: &Property,
        parts: &[Part],
        value: Range<usize>,
    ) -> Option<Range<usize>> {
        let is_color = |part: &&Part| {
            let text = &self.text[part.range.clone()];
            match &part.kind {
                PartKind::Hash => true,
                PartKind::Word => Rgba::parse(text).is_some(),
                PartKind::Function(name) => COLOR_FUNCTIONS.split(' ').any(|known| known == name),
                _ => false,
            }
        };
        let is_channels = || {
            let values = parts.iter().filter(|part| part.kind != PartKind::Comma);
            values.map(|part| &part.kind).eq([&PartKind::Number; 3])
        };
        match property {
            Property::Other | Property::Outline => None,
            Property::Opacity | Property::Gradient => Some(value),
            Property::Variable(_) if is_channels() => Some(value),
            Property::Variable(_) | Property::Color if parts.len() > 1 => None,
            _ => parts.iter().rfind(is_color).map(|part| part.range.clone()),
        }
    }
}

pub(super) fn is_grouping(at_rule: &str) -> bool {
    let name = at_rule.split(|c| !is_in_name(c)).next();
    GROUPING.split(' ').any(|known| name == Some(known))
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_') || !c.is_ascii()
}

pub(super) fn variables_in(value: &str) -> Vec<String> {
    let name = |rest: &str| -> String {
        let plain = |c: &char| is_in_name(*c);
        rest.trim_start().chars().take_while(plain).collect()
    };
    let names = value.split("var(").skip(1).map(name);
    names.filter(|name| name.starts_with("--")).collect()
}

/// What a declaration sets besides its colour; `None` where it sets no colour.
pub fn apart_from_color(property: &str, value: &str) -> Option<String> {
    if property.ends_with("color") || property.starts_with("--") {
        return Some(String::new());
    }
    let (text, mut styles) =
        (super::ascii_mask(format!("{property}:{value}").as_bytes()), Styles::default());
    styles.read_attribute(&text, 0..text.len());
    let declaration = styles.declarations.first()?;
    let color = declaration.color.clone()?;
    let others = declaration.values.iter().filter(|own| !color.contains(&own.start));
    Some(others.map(|own| &text[own.clone()]).collect())
}

/// The literal colours among the arguments of a function.
pub fn colors_in(call: &str) -> Vec<(Range<usize>, Rgba)> {
    let offset = call.find('(').map_or(0, |at| at + 1);
    let reader = Reader { styles: &mut Styles::default(), text: call, offset };
    let parts = reader.parts(&mut Parser::new(&mut ParserInput::new(&call[offset..])));
    let color = |part: Part| Some((part.range.clone(), Rgba::parse(&call[part.range])?));
    parts.into_iter().filter_map(color).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn read(text: &str) -> Styles {
        let mut styles = Styles::default();
        styles.read_sheet(text, 0..text.len());
        styles
    }

    #[test]
    fn colours_are_found_through_nesting_comments_and_shorthands() {
        let text = r#"@import "a;b"; @media (min-width: 1px) { .a /* } */ { COLOR : #999 !important;
            a:hover { color: var(--link) } background: url("x;.png") red no-repeat } }
            @keyframes k { to { color: blue } } :root { --rgb: 1, 2, 3; --gap: 4px }"#;
        let styles = read(text);
        let colors = styles.declarations.iter().filter_map(|d| d.color.clone());
        let colors: Vec<_> = colors.map(|range| &text[range]).collect();
        assert_eq!(colors, ["#999", "var(--link)", "red", "1, 2, 3"]);
        assert!(styles.declarations[0].important);
        assert_eq!(styles.declarations[1].reads, ["--link"]);
        assert_eq!(styles.declarations[2].rule, Some(0));
        let condition = styles.rules[0].conditions[0].clone();
        assert_eq!(&text[condition], "@media (min-width: 1px)");
        assert!(styles.rules[1].nested);
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        assert_eq!(read(&"a{".repeat(100_000)).rules.len(), DEEPEST_NESTING + 1);
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn ranges_lie_inside_any_input(
            text in r#"(color|background|--x|@media|var\(|#999|!important|/\*|\*/|[ a:;{}()"'\\\n]){0,40}"#
        ) {
            let styles = read(&text);
            for declaration in &styles.declarations {
                prop_assert!(text[declaration.range.clone()].contains(':'));
                let color = declaration.color.clone().unwrap_or(declaration.range.clone());
                prop_assert!(declaration.range.start <= color.start && color.end <= declaration.range.end);
            }
            for rule in &styles.rules {
                prop_assert!(rule.selector.end < rule.end && rule.end <= text.len());
            }
        }
    }
}
