//! Tokens as JSON: DTCG, Style Dictionary, Tokens Studio and Shopify's settings.

use super::entry::{Entry, LONGEST_CHAIN};
use super::modifier::Modifier;
use super::pixels;
use crate::model::text::nearest;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;

const DEEPEST: usize = 64;
const LONGEST_VALUE: usize = 10_000;

struct Leaf<'a> {
    file: &'a str,
    root: &'a Value,
    name: String,
    kind: &'a str,
    value: &'a Value,
    /// Written as a token, rather than a setting that happens to hold a colour.
    declared: bool,
    /// Tokens Studio's `modify`; null for most.
    modifier: &'a Value,
}

pub fn read(documents: &[(&str, String)]) -> Result<Vec<Entry>> {
    let roots =
        documents.iter().map(|(file, text)| parse(file, text)).collect::<Result<Vec<_>>>()?;
    let mut leaves = Vec::new();
    for ((file, _), root) in documents.iter().zip(&roots) {
        let start = match &root["current"] {
            Value::String(preset) if root["presets"].is_object() => &root["presets"][preset],
            current if current.is_object() && file.ends_with("settings_data.json") => current,
            _ => root,
        };
        let (name, modifier) = (String::new(), &Value::Null);
        let top = Leaf { file, root, name, kind: "", value: start, declared: false, modifier };
        collect(top, 0, &mut leaves)?;
    }
    // Tokens Studio's aliases leave out the set, which is the first step of each path.
    let without_set = leaves.iter().filter_map(|leaf| Some((leaf.name.split_once('.')?.1, leaf)));
    let names = without_set.chain(leaves.iter().map(|leaf| (leaf.name.as_str(), leaf))).collect();
    let resolver = Resolver { names, resolved: RefCell::default() };
    let mut entries = Vec::new();
    for leaf in &leaves {
        let value = match leaf.declared {
            true => resolver.token(leaf, &mut Vec::new()),
            false => Ok(leaf.value.clone()),
        };
        let value = value.with_context(|| format!("{}: at {}", leaf.file, leaf.name))?;
        flatten(leaf, &leaf.name, &value, &mut entries);
    }
    Ok(entries)
}

fn parse(file: &str, text: &str) -> Result<Value> {
    if file.ends_with(".yaml") || file.ends_with(".yml") {
        return serde_yaml::from_str(text).map_err(|error| anyhow!("{file}: {error}"));
    }
    // The JSON5 parser recurses without a limit of its own.
    let mut depths = text.bytes().scan(0i64, |depth, byte| {
        *depth += i64::from(matches!(byte, b'{' | b'[')) - i64::from(matches!(byte, b'}' | b']'));
        Some(*depth)
    });
    ensure!(depths.all(|depth| depth <= DEEPEST as i64), "{file} nests more than {DEEPEST} deep");
    json5::from_str(text).map_err(|error| {
        let line = error.position().map(|at| format!(":{}", at.line + 1)).unwrap_or_default();
        anyhow!("{file}{line}: this is not valid JSON: {error}")
    })
}

fn collect<'a>(node: Leaf<'a>, depth: usize, leaves: &mut Vec<Leaf<'a>>) -> Result<()> {
    let place = || format!("{}: at {}", node.file, node.name);
    ensure!(depth <= DEEPEST, "{}: groups nest or extend each other without end", place());
    let Some(fields) = node.value.as_object() else {
        leaves.push(node);
        return Ok(());
    };
    let kind = node.value["$type"].as_str().or(node.value["type"].as_str()).unwrap_or(node.kind);
    let is_legacy = |value: &&Value| value.get("$value").is_none() && !fields.contains_key("unit");
    let written = fields.get("$value").or(fields.get("value").filter(is_legacy));
    if let Some(value) = written.or(fields.get("$ref").map(|_| node.value)) {
        let modifier = &node.value["$extensions"]["studio.tokens"]["modify"];
        leaves.push(Leaf { kind, value, declared: true, modifier, ..node });
        return Ok(());
    }
    if let Some(base) = node.value["$extends"].as_str() {
        let dotted = format!("/{}", base.trim_matches(['{', '}']).replace('.', "/"));
        let value = node.root.pointer(base.strip_prefix('#').unwrap_or(&dotted));
        let value = value.with_context(|| format!("{}: unknown alias {base}", place()))?;
        collect(Leaf { name: node.name.clone(), value, ..node }, depth + 1, leaves)?;
    }
    for (key, value) in fields.iter().filter(|(key, _)| !key.starts_with('$') || *key == "$root") {
        let name = if node.name.is_empty() { key.clone() } else { format!("{}.{key}", node.name) };
        collect(Leaf { name, kind, value, ..node }, depth + 1, leaves)?;
    }
    Ok(())
}

struct Resolver<'a> {
    names: HashMap<&'a str, &'a Leaf<'a>>,
    resolved: RefCell<HashMap<&'a str, Value>>,
}

impl Resolver<'_> {
    /// `path` holds the aliases that led here.
    fn resolve(&self, value: &Value, root: &Value, path: &mut Vec<String>) -> Result<Value> {
        Ok(match value {
            Value::String(text) => self.substitute(text, path)?,
            Value::Array(items) => {
                items.iter().map(|item| self.resolve(item, root, path)).collect::<Result<_>>()?
            }
            Value::Object(fields) => match value["$ref"].as_str() {
                Some(pointer) => {
                    let target = root.pointer(pointer.trim_start_matches('#'));
                    let target = target.with_context(|| format!("unknown alias {pointer}"))?;
                    self.follow(pointer, target.get("$value").unwrap_or(target), root, path)?
                }
                None => fields
                    .iter()
                    .map(|(key, field)| Ok((key.clone(), self.resolve(field, root, path)?)))
                    .collect::<Result<_>>()?,
            },
            other => other.clone(),
        })
    }

    /// A token's value, with its aliases followed and its modifier applied.
    fn token(&self, leaf: &Leaf, path: &mut Vec<String>) -> Result<Value> {
        let value = self.follow(&leaf.name, leaf.value, leaf.root, path)?;
        if leaf.modifier.is_null() {
            return Ok(value);
        }
        let given = self.follow(&leaf.name, leaf.modifier, leaf.root, path)?;
        let amount = css_text(&given["value"]).unwrap_or_default();
        let other = css_text(&given["color"]);
        let number = amount.trim().trim_end_matches("px").parse().ok();
        let amount = number.filter(|number: &f32| number.is_finite()).with_context(|| {
            format!("its modifier's value `{amount}` is not a number from 0 to 1")
        })?;
        let kind = given["type"].as_str().unwrap_or_default();
        let space = given["space"].as_str().unwrap_or("srgb");
        let modifier = Modifier { kind, space, amount, other: other.as_deref() };
        let modified = modifier.apply(&css_text(&value).unwrap_or_default());
        modified.map(Value::String).map_err(|error| {
            anyhow!("{error}; change it, or export the tokens with their values resolved")
        })
    }

    fn follow(
        &self,
        name: &str,
        value: &Value,
        root: &Value,
        path: &mut Vec<String>,
    ) -> Result<Value> {
        if path.iter().any(|step| step == name) || path.len() > LONGEST_CHAIN {
            bail!("the aliases form a cycle: {} → {name}", path.join(" → "));
        }
        path.push(name.to_owned());
        let resolved = self.resolve(value, root, path)?;
        path.pop();
        let length = resolved.to_string().len();
        ensure!(length <= LONGEST_VALUE, "{name} grows past {LONGEST_VALUE} characters");
        Ok(resolved)
    }

    fn alias(&self, name: &str, path: &mut Vec<String>) -> Result<Value> {
        let bare = name.trim_end_matches(".value").trim_end_matches(".$value");
        let leaf = self.names.get(name).or(self.names.get(bare)).with_context(|| {
            let known = nearest(name, self.names.keys().copied()).unwrap_or_default();
            format!("unknown alias {{{name}}}; did you mean {{{known}}}? If it is in another file, add that to `tokens`")
        })?;
        if let Some(value) = self.resolved.borrow().get(leaf.name.as_str()) {
            return Ok(value.clone());
        }
        let value = self.token(leaf, path)?;
        self.resolved.borrow_mut().insert(&leaf.name, value.clone());
        Ok(value)
    }

    fn substitute(&self, text: &str, path: &mut Vec<String>) -> Result<Value> {
        let (mut done, mut rest) = (String::new(), text);
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            let value = self.alias(name, path)?;
            if text.len() == name.len() + 2 {
                return Ok(value);
            }
            done.extend([before, &css_text(&value).unwrap_or_default()]);
            rest = after;
        }
        Ok(Value::String(done + rest))
    }
}

/// The value as CSS would write it; `None` for a composite.
fn css_text(value: &Value) -> Option<String> {
    let list = |items: &Value, separator| {
        Some(items.as_array()?.iter().map(css_text).collect::<Option<Vec<_>>>()?.join(separator))
    };
    match value {
        Value::String(text) => {
            Some(arithmetic(text).map_or_else(|| text.clone(), |size| format!("{size}px")))
        }
        Value::Number(number) => Some(number.to_string()),
        Value::Array(_) => list(value, ", "),
        _ if value["unit"].is_string() => {
            Some(format!("{}{}", value["value"], value["unit"].as_str()?))
        }
        _ => {
            let parts = list(&value["components"], " ")?.replace("none", "0");
            let alpha = value["alpha"].as_f64().unwrap_or(1.0);
            let space = value["colorSpace"].as_str()?;
            let written = match (space, &parts.split(' ').collect::<Vec<_>>()[..]) {
                ("hsl" | "hwb", [hue, a, b]) => {
                    format!("{space}({hue} {a}% {b}% / {alpha})")
                }
                ("lab" | "lch" | "oklab" | "oklch", _) => {
                    format!("{space}({parts} / {alpha})")
                }
                _ => format!("color({space} {parts} / {alpha})"),
            };
            // Where both are given, the hex is what stylesheets will have been written with.
            Some(value["hex"].as_str().filter(|_| alpha == 1.0).map_or(written, str::to_owned))
        }
    }
}

/// Tokens Studio's sums and products of lengths, such as `4px * 2 + 1`.
fn arithmetic(text: &str) -> Option<f32> {
    let number = |text: &str| pixels(text).or_else(|| text.trim().parse().ok());
    let quotient = |text: &str| text.split('/').map(number).reduce(|a, b| Some(a? / b?))?;
    let product = |text: &str| text.split('*').map(quotient).product::<Option<f32>>();
    let is_sum = text.contains(['*', '/', '+']) || text.contains(" - ");
    let sum: Option<f32> = text.replace(" - ", "+-").split('+').map(product).sum();
    sum.filter(|sum| is_sum && sum.is_finite())
}

fn flatten(leaf: &Leaf, name: &str, value: &Value, entries: &mut Vec<Entry>) {
    if let Some(text) = css_text(value) {
        return entries.push(Entry::new(leaf.file, name, leaf.kind, text));
    }
    for (key, part) in value.as_object().into_iter().flatten() {
        flatten(leaf, &format!("{name}.{key}"), part, entries);
    }
}
