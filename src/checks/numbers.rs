//! Finds one number of a YAML, JSON, TOML or Python file by its dotted path, and rewrites its digits alone.

use super::spec_values::{DEEPEST, Values, child};
use crate::model::text::{nearest, one_line, shorten};
use crate::model::{Column, Edit, Location};
use crate::source::Tree;
use saphyr_parser::{Event, Parser};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::ops::Range;
use toml::de::{DeTable, DeValue};

const LARGEST_SPEC: usize = 8 << 20;

pub struct Number {
    pub value: f64,
    pub location: Location,
    pub written: String,
    range: Range<usize>,
}

/// `Err` is a sentence for a person.
pub fn find(tree: &Tree, file: &str, path: &str) -> Result<Number, String> {
    let bytes = tree.read(file).filter(|bytes| bytes.len() <= LARGEST_SPEC).ok_or_else(|| {
        format!("{file} cannot be read, or is larger than {} MB.", LARGEST_SPEC >> 20)
    })?;
    find_in(file, &bytes, path)
}

fn find_in(file: &str, bytes: &[u8], path: &str) -> Result<Number, String> {
    let body = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let text = String::from_utf8(body.to_vec()).unwrap_or_else(|_| crate::source::ascii_mask(body));
    let values = match file.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        _ if body.contains(&0) => Err("save it as UTF-8".into()),
        "yaml" | "yml" => yaml(&text),
        "json" => json(&text),
        "toml" => toml(&text),
        "py" => super::python::values(&text),
        _ => Err("only YAML, JSON, TOML and Python are read".into()),
    };
    let values = values
        .map_err(|why| format!("{path} cannot be looked up in {file}: {}.", one_line(&why)))?;
    let dotted = path.replace('[', ".").replace([']', '"', '\''], "");
    let range = values.get(&dotted).ok_or_else(|| {
        let guess = nearest(&dotted, values.keys().map(String::as_str))
            .map(|known| format!("; the nearest is {known}"));
        format!("The `fix_field` {path} does not exist in {file}{}.", guess.unwrap_or_default())
    })?;
    let written = text.get(range.clone()).unwrap_or_default().trim_end();
    let value = written.replace('_', "").parse::<f64>().ok().filter(|value| value.is_finite());
    let value = value.ok_or_else(|| {
        let shown = shorten(&one_line(if written.is_empty() { "…" } else { written }), 40);
        format!("The `fix_field` {path} in {file} is not a number, but `{shown}`.")
    })?;
    let (before, start) = (&text[..range.start], bytes.len() - body.len() + range.start);
    let column = Column(Some(before.rfind('\n').map_or(start, |end| range.start - end - 1)));
    let location =
        Location { column, ..Location::new(file, before.matches('\n').count() as u32 + 1) };
    Ok(Number { value, location, written: written.to_owned(), range: start..start + written.len() })
}

impl Number {
    fn decimals(&self) -> usize {
        let (_, fraction) = self.written.split_once('.').unwrap_or_default();
        fraction.bytes().take_while(u8::is_ascii_digit).count()
    }

    /// One in its last place.
    pub fn usual_step(&self) -> f64 {
        0.1_f64.powi(self.decimals().min(9) as i32)
    }

    /// With at least as many decimals as it has now, so that a float stays one.
    pub fn spelled(&self, value: f64) -> String {
        let rounded = (value * 1e9).round() / 1e9 + 0.0;
        let needed = rounded.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        format!("{rounded:.*}", needed.max(self.decimals()))
    }

    pub fn set(&self, value: f64) -> Edit {
        Edit::replace(&self.location.file, self.range.clone(), self.spelled(value))
    }
}

/// A list's entries, each with its index as its key.
fn numbered<T>(entries: impl IntoIterator<Item = T>) -> impl Iterator<Item = (String, T)> {
    entries.into_iter().enumerate().map(|(index, entry)| (index.to_string(), entry))
}

fn json(text: &str) -> Result<Values, String> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let (mut values, mut waiting) = (Values::new(), vec![(String::new(), root, 0)]);
    while let Some((path, raw, depth)) = waiting.pop() {
        let fields =
            serde_json::from_str::<BTreeMap<String, &RawValue>>(raw.get()).into_iter().flatten();
        let entries: Vec<&RawValue> = serde_json::from_str(raw.get()).unwrap_or_default();
        let inner = fields.chain(numbered(entries)).filter(|_| depth < DEEPEST);
        waiting.extend(inner.map(|(key, raw)| (child(&path, &key), raw, depth + 1)));
        let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
        values.insert(path, start..start + raw.get().len());
    }
    Ok(values)
}

fn toml(text: &str) -> Result<Values, String> {
    let root = DeTable::parse(text).map_err(|error| error.message().to_owned())?;
    let mut waiting: Vec<_> =
        root.get_ref().iter().map(|(key, value)| (key.get_ref().to_string(), value)).collect();
    let mut values = Values::new();
    while let Some((path, value)) = waiting.pop() {
        match value.get_ref() {
            DeValue::Table(table) => waiting
                .extend(table.iter().map(|(key, value)| (child(&path, key.get_ref()), value))),
            DeValue::Array(array) => {
                waiting.extend(numbered(array.iter()).map(|(key, own)| (child(&path, &key), own)))
            }
            _ => {}
        }
        values.insert(path, value.span());
    }
    Ok(values)
}

/// A mapping or sequence that is being read.
struct Open {
    path: String,
    is_mapping: bool,
    /// How many nodes it has had, keys included.
    seen: usize,
    key: String,
}

fn yaml(text: &str) -> Result<Values, String> {
    // The parser counts characters.
    let offsets: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let offset = |index: usize| offsets[index.min(offsets.len() - 1)];
    let (mut values, mut open) = (Values::new(), Vec::<Open>::new());
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| error.to_string())?;
        let (scalar, opens) = match &event {
            Event::Scalar(scalar, ..) => (scalar.as_ref(), None),
            Event::Alias(_) => ("", None),
            Event::MappingStart(..) => ("", Some(true)),
            Event::SequenceStart(..) => ("", Some(false)),
            Event::MappingEnd | Event::SequenceEnd => {
                open.pop();
                continue;
            }
            _ => continue,
        };
        let path = open.last_mut().and_then(|around| {
            around.seen += 1;
            match around.is_mapping {
                true if around.seen % 2 == 1 => {
                    around.key = scalar.to_owned();
                    None
                }
                true => Some(child(&around.path, &around.key)),
                false => Some(child(&around.path, &(around.seen - 1).to_string())),
            }
        });
        let mut start = offset(span.start.index());
        // An anchor is no part of the value.
        if let Some(anchored) = text[start..].strip_prefix('&').filter(|_| !scalar.is_empty()) {
            start = text.len()
                - anchored.trim_start_matches(|c: char| !c.is_whitespace()).trim_start().len();
        }
        // A list or a mapping has no text that could pass for a number.
        let end = if opens.is_some() { start } else { offset(span.end.index()) };
        values.extend(path.clone().map(|path| (path, start..end)));
        let path = path.unwrap_or_default();
        open.extend(opens.map(|is_mapping| Open { path, is_mapping, seen: 0, key: String::new() }));
        if open.len() > DEEPEST {
            return Err(format!("it nests more than {DEEPEST} deep"));
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Patch;
    use proptest::prelude::*;

    /// A file's name, its text with `@` for the number, and the path.
    const SPECS: [(&str, &str, &str); 16] = [
        (
            "a.yaml",
            "\u{feff}# größe 7\r\nroom: {offset: 7}\r\nisland:\r\n  legs: [7]\r\n  offset: @ # 7\r\n",
            "island.offset",
        ),
        ("a.YML", "runs:\n- é: 7\n- {é: &w @}\n", "runs[1].é"),
        ("a.json", "{\"é\": \"7\",\n\t\"a\": [7, {\"b\": @}]}", "a.1.b"),
        (
            "a.toml",
            "offset = 7\n[[run]]\n[island]\nsize = { offset = @ } # 7\n",
            "island.size.offset",
        ),
        (
            "a.py",
            "\"\"\"SPEC = 7\"\"\"\nSPEC: dict = {\n  # é\n  'island': {\"offset\": @},\n  'offset': 7}\n",
            "SPEC.island.offset",
        ),
        (
            "a.py",
            "SPEC = {'island': {'offset': 7}}\nSPEC['island'][\"offset\"] = @\n",
            "SPEC.island.offset",
        ),
        ("a.py", "SPEC = Spec(island=dict(at=(7, @)))\ndef f():\n  SPEC = 7\n", "SPEC.island.at.1"),
        ("a.py", "class Island:\n    offset: float = @\n", "Island.offset"),
        ("a.py", "class S:\n  a: float = @ * IN # 7\nSPEC = S()\n", "SPEC.a"),
        ("a.py", "class S:\n  a: float = 7\nSPEC = S(a=(units.IN * @))\n", "a"),
        (
            "a.py",
            "class B:\n  U: ClassVar[int] = 7\n  a: int\nclass S(B):\n  b: int = 7\nSPEC = S(7, inches(@))\n",
            "SPEC.b",
        ),
        (
            "a.py",
            "class H:\n  a: int = @\nclass S:\n  h: H = field(default_factory=H)\nSPEC = S()\n",
            "SPEC.h.a",
        ),
        (
            "a.py",
            "class S:\n  h: dict = field(repr=False, default_factory=lambda: {'a': [@]})\nSPEC = S()\n",
            "SPEC.h.a.0",
        ),
        (
            "a.py",
            "WIDTH = @\nclass S:\n  a: int = WIDTH\n  b: int = 7\nSPEC = S()\nSPEC = replace(SPEC, b=7)\n",
            "SPEC.a",
        ),
        ("a.py", "a = 7\nclass S:\n  a: int = @\n  b: int = a\n", "S.b"),
        ("a.py", "class S:\n  a: int = 7\nSPEC = S()\nSPEC.a = @\n", "SPEC.a"),
    ];

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn one_number_changes_and_no_other_byte(spec in 0..SPECS.len(), old in -999..999, new in -999..999) {
            let (file, text, path) = SPECS[spec];
            let with = |halves: i32| text.replace('@', &format!("{:.1}", f64::from(halves) / 2.0)).into_bytes();
            let found = find_in(file, &with(old), path).unwrap();
            prop_assert_eq!(found.value, f64::from(old) / 2.0);
            let patch = Patch(vec![found.set(f64::from(new) / 2.0)]);
            prop_assert_eq!(patch.apply_to(file, &with(old)).unwrap().bytes, with(new));
        }

        #[test]
        fn what_is_found_in_any_text_is_a_number(spec in 0..SPECS.len(), text in r#"(a|é|1|: | = |[-.,{}\[\]()"'\n &*#]){0,16}"#) {
            if let Ok(found) = find_in(SPECS[spec].0, text.as_bytes(), "a") {
                prop_assert_eq!(text[found.range].parse::<f64>(), Ok(found.value));
            }
        }
    }

    #[test]
    fn a_field_that_is_missing_or_no_number_is_named() {
        let why = |file, text: &str, path| find_in(file, text.as_bytes(), path).err().unwrap();
        assert!(
            why("a.yaml", "island: {offset: 3}", "island.ofset")
                .contains("the nearest is island.offset")
        );
        assert!(why("a.yaml", "a: '3'", "a").contains("is not a number"));
        assert!(why("a.yaml", "a:\n- 3", "a").contains("is not a number"));
        assert!(why("a.py", "A = 3 * 12", "A").contains("is not a number, but `3 * 12`"));
        assert!(why("a.py", "W = 3\nA = W * 2", "A").contains("is not a number, but `W * 2`"));
        let two = "class S:\n  a: int = 3\nONE = S()\nTWO = S(a=4)";
        assert!(why("a.py", two, "a").contains("does not exist"));
        assert!(why("a.py", "A = {'b': 3}\nA = load()", "A.b").contains("does not exist"));
    }
}
