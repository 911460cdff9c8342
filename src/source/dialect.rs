//! The languages that pages and styles are written in before a build.
//!
//! But for JSX, each is HTML or CSS with expressions in it. Those are blanked out, byte for byte, and
//! what is left is read as a browser would.

use super::html::{self, Markup};
use crate::model::text::pattern;
use regex::{Captures, Regex};
use std::ops::Range;
use std::sync::LazyLock;

/// Stands for a byte of an expression. No source holds it, and it may be part of any name or value.
pub const BLANK: char = '\x7f';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Html,
    Css,
    /// Less too.
    Scss,
    IndentedSass,
    /// Any script.
    Jsx,
    Markdown,
    /// A generator's own, of which only the colours are read.
    Settings,
    Vue,
    Svelte,
    Astro,
    /// Liquid, Nunjucks, Jinja, Handlebars, ERB and their like.
    Tags,
}

impl Dialect {
    /// For a file that a build reads.
    pub fn of(path: &str) -> Option<Self> {
        Some(match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "css" | "pcss" => Self::Css,
            "scss" | "less" => Self::Scss,
            "sass" => Self::IndentedSass,
            "jsx" | "tsx" | "js" => Self::Jsx,
            "vue" => Self::Vue,
            "svelte" => Self::Svelte,
            "astro" => Self::Astro,
            "html" | "htm" | "liquid" | "njk" | "nunjucks" | "jinja" | "jinja2" | "j2" | "twig"
            | "hbs" | "handlebars" | "mustache" | "erb" | "ejs" | "gohtml" | "tmpl" => Self::Tags,
            _ => return None,
        })
    }

    /// With the files that are source of a page only in a project that builds.
    pub fn of_built(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "ts" | "mts" | "cts" | "mjs" | "cjs" => Some(Self::Jsx),
            "md" | "markdown" | "mdx" => Some(Self::Markdown),
            _ => Self::of(path),
        }
    }

    pub fn is_stylesheet(self) -> bool {
        matches!(self, Self::Css | Self::Scss | Self::IndentedSass)
    }

    fn has_components(self) -> bool {
        matches!(self, Self::Vue | Self::Svelte | Self::Astro)
    }
}

static FRONT_MATTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\A[_\s]*---.*?\n---"));
static MUSTACHES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\{\{.*?\}\}"));
static TEMPLATE_TAGS: LazyLock<Regex> = LazyLock::new(|| {
    let block = |name| format!(r"\{{%-?\s*{name}\s*-?%\}}.*?\{{%-?\s*end{name}\s*-?%\}}|");
    let blocks = ["comment", "schema", "javascript", "stylesheet"].map(block).concat();
    pattern(&format!(
        r"(?s){blocks}\{{\{{!--.*?--\}}\}}|\{{\{{.*?\}}\}}\}}?|\{{%.*?%\}}|\{{#\s.*?#\}}|<%.*?%>"
    ))
});
static SASS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"url\([^)]*\)|/\*(?s:.*?)\*/|"[^"\n]*"|'[^'\n]*'|//[^\r\n]*|[#@]\{[^}]*\}"#)
});

fn blank(text: &mut String, range: Range<usize>) {
    // A statement may stand between a tag's name and its attributes, and is no part of either.
    let is_statement =
        text[range.clone()].starts_with("{%") && !text[..range.start].ends_with(['"', '\'', '=']);
    let filler = BLANK.to_string().repeat(range.len() - 1);
    text.replace_range(range, &format!("{}{filler}", if is_statement { ' ' } else { BLANK }));
}

fn blank_all(text: &mut String, pattern: &Regex) {
    let ranges: Vec<_> = pattern.find_iter(text).map(|found| found.range()).collect();
    ranges.into_iter().for_each(|range| blank(text, range));
}

/// Just past the brace that closes the one at `start`.
fn expression_end(text: &[u8], start: usize) -> Option<usize> {
    let (mut depth, mut at) = (0, start);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at + 1),
            b'}' => depth -= 1,
            b'"' | b'\'' | b'`' => {
                let rest = text[at + 1..].iter().enumerate();
                let mut line = rest.take_while(|(_, own)| **own != b'\n' || byte == b'`');
                // A quote that its line does not close is an apostrophe, in a comment or a pattern.
                let closing =
                    line.find(|&(offset, &own)| own == byte && text[at + offset] != b'\\');
                at += closing.map_or(0, |(offset, _)| offset + 1);
            }
            _ => {}
        }
        at += 1;
    }
    None
}

/// Astro's expressions between tags may hold more tags, and are left as text. `None` where one never ends.
fn blank_expressions(text: &mut String, between_tags: bool) -> Option<()> {
    let (mut at, mut in_tag, mut quote) = (0, false, None);
    while at < text.len() {
        let rest = &text[at..];
        let unread = [("<script", "</script"), ("<style", "</style"), ("<!--", "-->")]
            .into_iter()
            .find(|(start, _)| !in_tag && rest.starts_with(start));
        if let Some((_, end)) = unread {
            let is_empty = end != "-->" && rest.split('>').next()?.ends_with('/');
            at += rest.find(end).filter(|_| !is_empty).unwrap_or(0);
        } else {
            match rest.as_bytes()[0] {
                b'{' if between_tags || (in_tag && quote.is_none()) => {
                    let end = expression_end(text.as_bytes(), at)?;
                    blank(text, at..end);
                }
                b'<' if rest[1..].starts_with(|c: char| c.is_ascii_alphabetic()) => in_tag = true,
                b'>' if quote.is_none() => in_tag = false,
                byte @ (b'"' | b'\'') if in_tag => {
                    quote = if quote == Some(byte) { None } else { quote.or(Some(byte)) }
                }
                _ => {}
            }
        }
        at += 1;
    }
    Some(())
}

/// Blanks Sass's line comments and interpolations, which a CSS parser would trip over.
pub fn as_css(text: &str) -> String {
    let replace = |found: &Captures| match &found[0] {
        comment if comment.starts_with("//") => " ".repeat(comment.len()),
        interpolation if interpolation.starts_with(['#', '@']) => "_".repeat(interpolation.len()),
        other => other.to_owned(),
    };
    SASS.replace_all(text, replace).into_owned()
}

/// Reads an ASCII-masked template. Also returns it with its expressions blanked.
pub fn read(dialect: Dialect, source: &str) -> Option<(Markup, String)> {
    let mut text = source.to_owned();
    blank_all(&mut text, &FRONT_MATTER);
    match dialect {
        Dialect::Vue => blank_all(&mut text, &MUSTACHES),
        Dialect::Svelte | Dialect::Astro => {
            blank_expressions(&mut text, dialect == Dialect::Svelte)?
        }
        _ => blank_all(&mut text, &TEMPLATE_TAGS),
    }
    let mut markup = html::read(&text);
    markup.tags.retain(|tag| !tag.name.contains(BLANK));
    for tag in &mut markup.tags {
        let written = &source[tag.range.start + 1..tag.name_end];
        // In Vue, `<router-link>` is `<RouterLink>`.
        let is_kebab = dialect == Dialect::Vue && written.contains('-');
        if dialect.has_components() && (written.starts_with(char::is_uppercase) || is_kebab) {
            (tag.name, tag.is_component) = (written.to_owned(), true);
        }
        for attribute in &mut tag.attributes {
            // Those of Vue, Svelte, Angular and Lit.
            let prefixes = ["v-bind:", ":", "bind:", "[attr.", "[(", "[", ".", "?"];
            let bound = prefixes.iter().find_map(|prefix| attribute.name.strip_prefix(prefix));
            let bound = bound.map(|name| name.trim_end_matches([')', ']']));
            let braced = source[attribute.name_range.clone()].strip_prefix('{');
            let shorthand =
                braced.filter(|_| dialect.has_components()).and_then(|rest| rest.strip_suffix('}'));
            let listed = ["class:list", "[ngclass]"].contains(&&*attribute.name).then_some("class");
            let renamed = listed.or(bound).or(shorthand).map(str::to_owned);
            attribute.computed = renamed.is_some()
                || text[attribute.name_range.start..attribute.end].contains(BLANK);
            attribute.name = renamed.unwrap_or_else(|| attribute.name.clone());
        }
    }
    Some((markup, as_css(&text)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn names(dialect: Dialect, source: &str) -> String {
        let tag = |tag: &html::Tag| {
            let attributes = tag.attributes.iter().filter(|a| !a.name.contains(BLANK));
            attributes.fold(tag.name.clone(), |text, a| {
                format!("{text} {}{}", a.name, if a.computed { "*" } else { "" })
            })
        };
        read(dialect, source).unwrap().0.tags.iter().map(tag).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn expressions_hide_no_tag_and_make_none_up() {
        let liquid = r#"---
title: <b>
---
{% comment %}<i>{% endcomment %}<a{% if a > b %} href="{{ "x" | url }}"{% endif %} id=k><h{{ n }}><%= a <b %><p>"#;
        assert_eq!(names(Dialect::Tags, liquid), "a href* id, p");
        let vue =
            r#"<template><my-card :title="a > b">{{ a <b }}<Img src="x"/></my-card></template>"#;
        assert_eq!(names(Dialect::Vue, vue), "template, my-card title*, Img src");
        let svelte = r#"<script>let a = '{'</script>{#if a <b}<input {id} on:input={() => f("}")} class="a {b}">{/if}<p>It's</p>"#;
        assert_eq!(names(Dialect::Svelte, svelte), "script, input id* on:input* class*, p");
        let astro = "---\nconst a = <T>b\n---\n<ul>{all.map((a) => <li class:list={[a > 1]}>It's {a}</li>)}</ul>";
        assert_eq!(names(Dialect::Astro, astro), "ul, li class*");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn offsets_hold_whatever_the_source(source in r#"(<a|<B |</a>|<script|/>|\{[{%#]?|[%#}]?\}|[ "'`=>x\n\\]|---|//|<!--){0,30}"#) {
            for dialect in [Dialect::Tags, Dialect::Vue, Dialect::Svelte, Dialect::Astro] {
                if let Some((markup, text)) = read(dialect, &source) {
                    prop_assert_eq!(text.len(), source.len());
                    prop_assert!(markup.tags.iter().all(|tag| source[tag.range.clone()].starts_with('<')));
                }
            }
        }
    }
}
