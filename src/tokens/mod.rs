//! Token files of any common format, read into one palette and its scales.

mod css;
mod entry;
mod json;
mod modifier;

use crate::model::Rgba;
use crate::source::{Kind, Tree};
use anyhow::{Context, Result, ensure};
use entry::Entry;
pub use entry::pixels;
use std::collections::HashSet;

const LARGEST_FILE: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Surface,
    Border,
}

impl Role {
    /// The role that a token's or variable's name gives it.
    pub fn named(name: &str) -> Option<Self> {
        let words = crate::model::text::words(name);
        let says =
            |known: &str| known.split(' ').any(|known| words.iter().any(|word| word == known));
        match () {
            () if says("border borders stroke outline divider ring") => Some(Self::Border),
            () if says("text fg foreground ink on label link heading font") => Some(Self::Text),
            () if says("bg background surface canvas fill paper") => Some(Self::Surface),
            () => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    FontSize,
    Spacing,
    Radius,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// With the role that its name gives it, if any.
    Color(Rgba, Option<Role>),
    /// The first family, in lower case.
    Font(String),
    Pixels(Scale, f32),
    /// Every multiple of this is a spacing, as in Tailwind.
    SpacingUnit(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// A dotted path, or a custom property.
    pub name: String,
    pub value: Value,
}

impl Token {
    /// Its name, less what differs between formats.
    pub fn key(&self) -> String {
        squeezed(&self.name)
    }
}

fn squeezed(name: &str) -> String {
    let own = name.rsplit_once(".--").map_or(name, |(_, variable)| variable);
    own.to_ascii_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The keys of the tokens that a custom property may be: `color.text` is exported as
/// `--color-text`, or with a prefix as `--acme-color-text`.
pub fn keys_of(variable: &str) -> Vec<String> {
    let rest = variable.trim_start_matches('-').split_once('-').map(|(_, rest)| rest);
    let unprefixed = rest.filter(|rest| rest.contains('-'));
    [variable].into_iter().chain(unprefixed).map(squeezed).collect()
}

#[derive(Debug, Default)]
pub struct Tokens {
    pub all: Vec<Token>,
    pub files: Vec<String>,
    names: HashSet<String>,
}

impl Tokens {
    /// Aliases may reach from one file into another.
    pub fn load(tree: &Tree, patterns: &[String]) -> Result<Self> {
        let (mut files, mut sheets, mut documents) = (Vec::new(), Vec::new(), Vec::new());
        for pattern in patterns {
            let glob = crate::config::globs(&[pattern])?;
            let matching: Vec<_> =
                tree.files().filter(|file| glob.is_match(file)).map(str::to_owned).collect();
            files.extend(if matching.is_empty() { vec![pattern.clone()] } else { matching });
        }
        for file in &files {
            let bytes = tree
                .read(file)
                .with_context(|| format!("the token file {file} does not exist; check `tokens`"))?;
            let most = LARGEST_FILE >> 20;
            ensure!(bytes.len() <= LARGEST_FILE, "the token file {file} is larger than {most} MB");
            let text = crate::config::decode(&bytes)
                .with_context(|| format!("{file} is not text; save it as UTF-8"))?;
            match Kind::of(file) {
                Some(Kind::Css) => sheets.push((file.as_str(), text)),
                _ => documents.push((file.as_str(), text)),
            }
        }
        let entries = css::read(&sheets)?.into_iter().chain(json::read(&documents)?);
        let all: Vec<_> = entries.filter_map(Entry::token).collect();
        ensure!(
            files.is_empty() || !all.is_empty(),
            "no colour, font, size, spacing or radius was found in {}; check `tokens`",
            files.join(", ")
        );
        Ok(Self { names: all.iter().map(|token| squeezed(&token.name)).collect(), all, files })
    }

    /// Adds those of a task's brand: values by name, nested or not, or in a format of token files.
    pub fn with(mut self, given: &serde_json::Value) -> Result<Self> {
        const PLACE: &str = "brand.tokens";
        let text = given.to_string();
        let is_formatted = text.contains("value\":");
        let mut entries = if is_formatted { json::read(&[(PLACE, text)])? } else { Vec::new() };
        let mut waiting = vec![(String::new(), given)];
        while let Some((name, value)) = waiting.pop().filter(|_| !is_formatted) {
            let child = |key: &str| format!("{name}.{key}").trim_start_matches('.').to_owned();
            let fields = value.as_object().into_iter().flatten();
            waiting.extend(fields.map(|(key, value)| (child(key), value)));
            let items = value.as_array().into_iter().flatten().enumerate();
            waiting.extend(items.map(|(index, value)| (child(&index.to_string()), value)));
            let number = value.as_number().map(ToString::to_string);
            let text = value.as_str().map(str::to_owned).or(number);
            entries.extend(text.map(|text| Entry::new(PLACE, &name, "", text)));
        }
        self.all.extend(entries.into_iter().filter_map(Entry::token));
        self.names = self.all.iter().map(|token| squeezed(&token.name)).collect();
        Ok(self)
    }

    /// For an agent: the first few hundred, by name.
    pub fn listed(&self) -> serde_json::Map<String, serde_json::Value> {
        let entry = |token: &Token| {
            let value = match &token.value {
                Value::Color(color, _) => color.css(),
                Value::Font(family) => family.clone(),
                Value::Pixels(_, size) | Value::SpacingUnit(size) => format!("{size}px"),
            };
            (token.name.clone(), value.into())
        };
        self.all.iter().take(300).map(entry).collect()
    }

    /// Whether a custom property is one of the tokens.
    pub fn defines(&self, variable: &str) -> bool {
        !self.all.is_empty() && keys_of(variable).iter().any(|name| self.names.contains(name))
    }

    /// The colours that may serve a role, the nearest first. Where some are named for it, only those.
    pub fn colors_for(&self, role: Option<Role>, near: Rgba) -> Vec<(&Token, Rgba)> {
        let named = |wanted: Option<Role>| -> Vec<_> {
            let fits = |own| own == wanted || role.is_none();
            let color = |token| match token {
                &Token { value: Value::Color(color, own), .. } if fits(own) => Some((token, color)),
                _ => None,
            };
            self.all.iter().filter_map(color).collect()
        };
        let mut colors =
            Some(named(role)).filter(|colors| !colors.is_empty()).unwrap_or_else(|| named(None));
        let distance = |color: Rgba| color.distance(near) + (color.alpha() - near.alpha()).abs();
        colors.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        colors
    }
}

/// `fontSize.body-lg` as `font size body lg`, with a space at each end.
fn spaced(name: &str) -> String {
    format!(" {} ", crate::model::text::words(name).join(" "))
}

impl Entry {
    fn token(self) -> Option<Token> {
        Some(Token { value: self.value()?, name: self.name })
    }

    fn value(&self) -> Option<Value> {
        let name = spaced(&format!("{} {}", self.kind, self.name));
        let says =
            |phrases: &str| phrases.split(',').any(|phrase| name.contains(&format!(" {phrase} ")));
        if let Some(color) =
            Rgba::parse(self.text.trim()).filter(|_| !says("shadow,shadows,family,font family"))
        {
            let role = Role::named(&name);
            return (color.alpha() > 0.0).then_some(Value::Color(color, role));
        }
        if says(
            "line height,lineheight,leading,letter,tracking,weight,weights,breakpoint,shadow,border width,border size,style,smoothing,feature,variation",
        ) {
            return None;
        }
        let Some(size) = pixels(&self.text).or_else(|| self.text.trim().parse().ok()) else {
            let is_font = says("font,fonts,family,families,typeface")
                && !says("size,sizes")
                && !self.text.contains('(');
            let is_shopify = self.file.ends_with("settings_data.json");
            let family = match self.text.rsplit_once('_').filter(|_| is_shopify) {
                Some((handle, _style)) => handle.replace('_', " "),
                None => first_family(&self.text),
            };
            return is_font.then_some(Value::Font(family));
        };
        match () {
            () if self.name == "--spacing" => Some(Value::SpacingUnit(size)),
            () if says("radius,radii,rounded,corner") => Some(Value::Pixels(Scale::Radius, size)),
            // As in `edge-to-text`.
            () if says("to") => Some(Value::Pixels(Scale::Spacing, size)),
            () if says("font size,font sizes,size font,text,type,typography") => {
                Some(Value::Pixels(Scale::FontSize, size))
            }
            () if says("space,spaces,spacing,gap,gutter,padding,margin,inset,size") => {
                Some(Value::Pixels(Scale::Spacing, size))
            }
            () => None,
        }
    }
}

pub fn first_family(stack: &str) -> String {
    stack.split(',').next().unwrap_or_default().trim().trim_matches(['"', '\'']).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn load(file: &str, text: &str) -> Result<Vec<(String, Value)>> {
        let tree = Tree::new("/nowhere".as_ref(), "", Default::default(), None);
        let tree =
            tree.patched(&crate::model::Patch(vec![crate::model::Edit::insert(file, 0, text)]))?;
        let tokens = Tokens::load(&tree, &[file.into()])?;
        Ok(tokens.all.into_iter().map(|token| (token.name, token.value)).collect())
    }

    fn values(file: &str, text: &str) -> Vec<Value> {
        load(file, text).unwrap().into_iter().map(|token| token.1).collect()
    }

    const RED: Rgba = Rgba(255.0, 0.0, 0.0, 1.0);

    #[test]
    fn dtcg_aliases_pointers_object_colours_and_composites_are_read() {
        let text = r##"{"red": {"$type": "color", "$value": {"colorSpace": "srgb", "components": [1, 0, 0]}},
            "text": {"$root": {"$value": "{red}"}}, "border": {"$ref": "#/red"},
            "gap": {"$type": "dimension", "s": {"$value": {"value": 0.5, "unit": "rem"}}},
            "body": {"$type": "typography", "$value": {"fontFamily": ["Inter", "serif"], "fontSize": "18px", "lineHeight": 1.5}}}"##;
        let expected = [
            Value::Color(RED, None),
            Value::Color(RED, Some(Role::Text)),
            Value::Color(RED, Some(Role::Border)),
            Value::Pixels(Scale::Spacing, 8.0),
            Value::Font("inter".into()),
            Value::Pixels(Scale::FontSize, 18.0),
        ];
        assert_eq!(values("t.json", text), expected);
    }

    #[test]
    fn style_dictionary_tokens_studio_tailwind_and_shopify_are_read() {
        let dictionary =
            r##"{"color": {"red": {"value": "#f00"}, "bg": {"value": "{color.red.value}"}}}"##;
        assert_eq!(values("t.json", dictionary)[1], Value::Color(RED, Some(Role::Surface)));
        let studio = r#"{"core": {"unit": {"value": "4", "type": "spacing"}}, "light": {"card": {"value": "{unit} * 2 + 1", "type": "borderRadius"}},
            "$metadata": {"tokenSetOrder": ["core", "light"]}}"#;
        assert_eq!(
            values("t.json", studio),
            [Value::Pixels(Scale::Spacing, 4.0), Value::Pixels(Scale::Radius, 9.0)]
        );
        let tailwind = "@import 'tailwindcss'; @theme { --spacing: 0.25rem; --color-a: red; --color-ink: var(--color-a); --text-xl: 1.25rem }";
        assert_eq!(
            values("t.css", tailwind),
            [
                Value::SpacingUnit(4.0),
                Value::Color(RED, None),
                Value::Color(RED, Some(Role::Text)),
                Value::Pixels(Scale::FontSize, 20.0)
            ]
        );
        let shopify = r##"/* generated */ {"current": "Dawn", "presets": {"Dawn": {"type_body_font": "work_sans_n4",
            "color_schemes": {"one": {"settings": {"text": "#ff0000"}}}}}}"##;
        assert_eq!(
            values("settings_data.json", shopify),
            [Value::Font("work sans".into()), Value::Color(RED, Some(Role::Text))]
        );
    }

    #[test]
    fn errors_name_the_file_and_the_place() {
        for (file, text, message) in [
            (
                "t.json",
                r#"{"a": {"$value": "{b}"}, "b": {"$value": "{a}"}}"#,
                "t.json: at a: the aliases form a cycle: a → b → a",
            ),
            (
                "t.json",
                r#"{"ink": {"$value": "red"}, "b": {"$value": "{inc}"}}"#,
                "t.json: at b: unknown alias {inc}; did you mean {ink}?",
            ),
            ("t.json", "{\n\"a\": }", "t.json:2"),
            (
                "t.css",
                ":root {\n --a: var(--b); --b: var(--a) }",
                "t.css:2: the variables form a cycle",
            ),
            ("t.css", ":root { --a: red }\n.b {", "t.css:2: this `{` is never closed"),
            ("t.json", "{}", "no colour"),
        ] {
            let error = format!("{:#}", load(file, text).unwrap_err());
            assert!(error.contains(message), "{error}");
        }
    }

    proptest! {
            #![proptest_config(crate::source::seeded())]
            #[test]
            fn any_value_loads_or_names_its_file(a in r"(\{a\}|\{b\}|\{|\}|var\(--[ab]\)|4px|red|é|[ *+/()-]){0,8}", b in r"(\{a\}|var\(--a\)|2){0,3}") {
                let json = serde_json::json!({"a": {"value": a, "type": "spacing"}, "b": {"value": b}}).to_string();
                for (file, text) in [("t.json", json), ("t.css", format!(":root {{ --a: {a}; --b: {b} }}"))] {
                    match load(file, &text) {
     Ok(all) => prop_assert!(!all.is_empty()),
     Err(error) => { let message = format!("{error:#}"); prop_assert!(message.contains(file), "{}", message) }
    }
                }
            }
        }
}
