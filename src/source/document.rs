//! A served file or a template, parsed into tags and declarations.

use super::css::Styles;
use super::{
    Declaration, Dialect, Rule, Tag, ascii_mask, dialect, embedded, html, indented, jsx, markdown,
    script,
};
use crate::model::Location;
use crate::model::text::pattern;
use regex::Regex;
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

const BOM: &[u8] = b"\xEF\xBB\xBF";
/// What the name of a rule begins with that a script has added to a page.
pub const MADE_BY_SCRIPT: &str = "a script's rule ";

static MAY_DRAW: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"</|/>|styled|[sS]tyle\w*[(`:]|css|html`|template:"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    Html,
    Css,
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "css" => Some(Self::Css),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Document {
    /// Relative to the served root; for a template, to the project.
    pub served: String,
    pub dialect: Dialect,
    /// The project's file with exactly these bytes; `None` for what a build generated.
    pub source: Option<String>,
    pub bytes: Arc<[u8]>,
    pub tags: Vec<Tag>,
    pub rules: Vec<Rule>,
    pub declarations: Vec<Declaration>,
    /// For what a build made: by index, the declarations that its own were made from.
    pub(super) origins: HashMap<usize, DeclarationRef>,
    /// The last of the project's stylesheets that went into it whole.
    pub last_source: Option<Arc<Document>>,
    /// The stamps that told of those, which a browser has no use for.
    pub(super) spent: Vec<Range<usize>>,
    line_ends: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct DeclarationRef {
    pub document: Arc<Document>,
    pub index: usize,
}

impl Document {
    pub fn parse(kind: Kind, served: &str, source: Option<String>, bytes: Arc<[u8]>) -> Self {
        let text = ascii_mask(&bytes);
        match kind {
            Kind::Css => Self::new(Dialect::Css, served, source, bytes).with_sheet(&text),
            Kind::Html => Self::new(Dialect::Html, served, source, bytes)
                .with_markup(html::read(&text), &text),
        }
    }

    /// `None` where it does not parse.
    pub fn template(dialect: Dialect, path: &str, bytes: Arc<[u8]>) -> Option<Self> {
        let text = ascii_mask(&bytes);
        let document = Self::new(dialect, path, Some(path.to_owned()), bytes);
        Some(match dialect {
            Dialect::Css => document.with_sheet(&text),
            Dialect::Scss => document.with_sheet(&dialect::as_css(&text)),
            Dialect::IndentedSass => {
                let mut styles = Styles::default();
                indented::read(&mut styles, &dialect::as_css(&text), document.after_bom());
                document.with_styles(styles)
            }
            Dialect::Jsx if !MAY_DRAW.is_match(&text) => document,
            Dialect::Jsx => {
                let source = std::str::from_utf8(&document.bytes).ok()?;
                let (found, (mut tags, mut styles)) = script::parse(path, source, |program| {
                    (jsx::read(program, source), embedded::read(program, source))
                })?;
                tags.extend(found.tags);
                tags.sort_by_key(|tag| tag.range.start);
                styles.declarations.extend(found.declarations);
                Self { tags, ..document }.with_styles(styles)
            }
            Dialect::Markdown => {
                Self { tags: markdown::tags(&text, path.ends_with('x')), ..document }
            }
            _ => {
                let (mut markup, text) = dialect::read(dialect, &text)?;
                // Indented Sass and Stylus would be misread.
                let is_foreign = |tag: &&Tag| {
                    let lang = tag.attribute("lang").and_then(|lang| lang.value.clone());
                    let is_read = |lang: &str| lang.ends_with("css") || lang == "less";
                    tag.name == "style" && lang.is_some_and(|lang| !is_read(&text[lang]))
                };
                let foreign = markup.tags.iter().filter(is_foreign);
                let foreign: Vec<_> = foreign.map(|tag| tag.range.end).collect();
                markup.style_blocks.retain(|block| !foreign.contains(&block.start));
                document.with_markup(markup, &text)
            }
        })
    }

    pub(super) fn of_definitions(
        dialect: Dialect,
        path: &str,
        bytes: Arc<[u8]>,
        declarations: Vec<Declaration>,
    ) -> Self {
        Self { declarations, ..Self::new(dialect, path, Some(path.to_owned()), bytes) }
    }

    pub fn is_made_by_script(&self) -> bool {
        self.served.starts_with(MADE_BY_SCRIPT)
    }

    fn after_bom(&self) -> Range<usize> {
        (if self.bytes.starts_with(BOM) { BOM.len() } else { 0 })..self.bytes.len()
    }

    fn new(dialect: Dialect, served: &str, source: Option<String>, bytes: Arc<[u8]>) -> Self {
        Self {
            served: served.to_owned(),
            dialect,
            source,
            line_ends: (0..bytes.len()).filter(|&at| bytes[at] == b'\n').collect(),
            bytes,
            tags: Vec::new(),
            rules: Vec::new(),
            declarations: Vec::new(),
            origins: HashMap::new(),
            last_source: None,
            spent: Vec::new(),
        }
    }

    fn with_sheet(self, text: &str) -> Self {
        let mut styles = Styles::default();
        styles.read_sheet(text, self.after_bom());
        self.with_styles(styles)
    }

    /// Styles are read from masked text, in which a name outside ASCII is not itself.
    fn with_styles(self, Styles { rules, mut declarations }: Styles) -> Self {
        for own in &mut declarations {
            let written = std::str::from_utf8(&self.bytes[own.range.clone()])
                .ok()
                .filter(|text| !text.is_ascii());
            let Some((name, value)) = written.and_then(|text| text.split_once(':')) else {
                continue;
            };
            own.reads = super::css::variables_in(value);
            if let super::Property::Variable(masked) = &mut own.property {
                *masked = name.trim_end().to_owned();
            }
        }
        Self { rules, declarations, ..self }
    }

    fn with_markup(self, markup: html::Markup, text: &str) -> Self {
        let mut styles = Styles::default();
        for block in markup.style_blocks {
            styles.read_sheet(text, block);
        }
        for value in markup.tags.iter().filter_map(|tag| tag.attribute("style")?.value.clone()) {
            styles.read_attribute(text, value);
        }
        Self { tags: markup.tags, ..self }.with_styles(styles)
    }

    pub fn declaration_refs(self: &Arc<Self>) -> impl Iterator<Item = DeclarationRef> + use<> {
        let document = self.clone();
        (0..self.declarations.len())
            .map(move |index| DeclarationRef { document: document.clone(), index })
    }

    /// The source's path where there is one, for identities and messages.
    pub fn name(&self) -> &str {
        self.source.as_deref().unwrap_or(&self.served)
    }

    pub fn text(&self, range: &Range<usize>) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes[range.clone()])
    }

    pub fn locate(&self, offset: usize) -> Option<Location> {
        let earlier = self.line_ends.partition_point(|&end| end < offset);
        let start = self.line_ends[..earlier].last().map_or(0, |end| end + 1);
        let column = crate::model::Column(Some(offset - start));
        Some(Location { file: self.source.clone()?, line: earlier as u32 + 1, column })
    }

    /// Equal for the declarations of one rule, or of one `style` attribute.
    pub(super) fn block_of(&self, index: usize) -> Result<usize, usize> {
        let declaration = &self.declarations[index];
        declaration.rule.ok_or_else(|| {
            self.tags.partition_point(|tag| tag.range.start < declaration.range.start)
        })
    }

    pub fn newline(&self) -> &'static str {
        match self.line_ends.first() {
            Some(&end) if self.bytes[..end].ends_with(b"\r") => "\r\n",
            _ => "\n",
        }
    }

    /// The indentation before `offset`, if nothing else precedes it on its line.
    pub fn indent_at(&self, offset: usize) -> Option<String> {
        let line = self.bytes[..offset].rsplit(|&byte| byte == b'\n').next()?;
        let line = line.strip_prefix(BOM).unwrap_or(line);
        let blank = line.iter().all(|byte| matches!(byte, b' ' | b'\t'));
        blank.then(|| String::from_utf8_lossy(line).into_owned())
    }

    /// Text as an element's content or an attribute's value. Only a file that already shows UTF-8 gets raw UTF-8.
    pub fn escaped(&self, text: &str) -> String {
        let unicode = (!self.bytes.is_ascii() || self.dialect == Dialect::Jsx)
            && std::str::from_utf8(&self.bytes).is_ok();
        let escape = |c: char| match c {
            '&' => "&amp;".to_owned(),
            '"' => "&quot;".to_owned(),
            '<' => "&lt;".to_owned(),
            // A brace could open a template tag.
            _ if c == '{' || c == '`' || !(c.is_ascii() || unicode) => {
                format!("&#{};", u32::from(c))
            }
            _ => c.to_string(),
        };
        text.chars().map(escape).collect()
    }
}
