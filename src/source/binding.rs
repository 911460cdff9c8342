//! The data that a template's tag shows, and attributes that read the same data.

use super::{Dialect, Document, Tag, TagRef, ascii_mask};
use crate::model::Edit;
use crate::model::text::pattern;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// `{item.name}`, `{{ .Title }}` or `{{ item.name | escape }}`, and nothing that is computed.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    let path = r"[.$]?[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w*)*";
    pattern(&format!(r"^(?:\{{\{{?-?)?\s*({path})\s*(?:\|\s*(?:escape|e)\s*)?(?:-?\}}\}}?)?$"))
});
static ANGULAR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\s[\[(][\w.()-]+[\])]="|\s\*ng[A-Z]|@(?:for|if) ?\("#));
/// Between tags, what may open a loop or a condition whose braces are closed again.
static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\{%|<%|\{[#:]|\{\{[-~\s]*(?:[#^]|(?:if|else|range|with|define|block)\b)")
});
const STEERING: [&str; 8] =
    ["v-for", "v-if", "v-else", "v-else-if", "v-slot", "*ngif", "*ngfor", "*ngswitchcase"];

/// A variable or one of its members, as the template spells it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field(String);

impl Field {
    fn parse(written: &str) -> Option<Self> {
        Some(Self(FIELD.captures(written.trim())?[1].to_owned()))
    }

    /// With the dot after it: `item.` of `item.name`.
    fn record(&self) -> Option<&str> {
        self.0.rfind('.').map(|at| &self.0[..=at])
    }

    pub fn key(&self) -> &str {
        &self.0[self.record().map_or(0, str::len)..]
    }

    pub fn is_of_one_record_with(&self, other: &Self) -> bool {
        let plain = |own: &Self| own.record().map(|record| record.replace('?', ""));
        plain(self).is_some() && plain(self) == plain(other)
    }
}

impl std::fmt::Display for Field {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl Tag {
    pub fn end(&self) -> usize {
        self.closing.as_ref().unwrap_or(&self.range).end
    }
}

impl TagRef {
    fn holds(&self, other: &Self) -> bool {
        self.range.start < other.range.start && other.range.start < self.end()
    }

    /// What is written in a part of its file, apart from whole elements.
    fn between_elements(&self, Range { start: mut at, end }: Range<usize>) -> String {
        let (mut content, Document { tags, bytes, .. }) = (String::new(), &*self.document);
        let first = tags.partition_point(|own| own.range.start < at);
        for tag in tags[first..].iter().take_while(|own| own.range.start < end) {
            if let Some(between) = bytes.get(at..tag.range.start) {
                content += &ascii_mask(between);
                at = tag.end();
            }
        }
        content + &ascii_mask(bytes.get(at..end).unwrap_or_default())
    }

    /// The one field that gives all of its own words.
    pub fn shown_field(&self) -> Option<Field> {
        let content = self.between_elements(self.range.end..self.closing.as_ref()?.start);
        Field::parse(&content).filter(|_| content.contains('{'))
    }

    pub fn field_of(&self, attribute: &str) -> Option<Field> {
        let value = self.attribute(attribute).filter(|own| own.computed)?.value.as_ref()?;
        Field::parse(&self.document.text(value))
    }

    /// The field that another tag shows, if it can be read wherever this one is drawn.
    pub fn field_shown_by(&self, other: &Self) -> Option<Field> {
        let field =
            other.shown_field().filter(|_| other.document.served == self.document.served)?;
        let whole = self.document.text(&(self.range.start..self.end()));
        let reads_record = field.record().filter(|own| own.len() > 1).is_some_and(|record| {
            let is_in_name = |c: char| c.is_alphanumeric() || "_$.-/".contains(c);
            whole.match_indices(record).any(|(at, _)| !whole[..at].ends_with(is_in_name))
        });
        (reads_record || other.holds(self) || self.is_never_drawn_without(other)).then_some(field)
    }

    /// Whether no loop or condition lies between the other and an element that holds both.
    fn is_never_drawn_without(&self, other: &Self) -> bool {
        let earlier = (0..other.index).rev();
        let around = earlier.map(|index| Self { document: other.document.clone(), index });
        let is_steered = |inner: &Self, from: usize| {
            let before = self.between_elements(from..inner.range.start);
            inner.name.ends_with("template")
                || STEERING.iter().any(|name| inner.attribute(name).is_some())
                || before.matches('{').count() != before.matches('}').count()
                || BLOCK.is_match(&before)
        };
        let mut inner = other.clone();
        for outer in around.filter(|own| own.holds(other)) {
            if is_steered(&inner, outer.range.end) {
                return false;
            }
            if outer.holds(self) {
                return true;
            }
            inner = outer;
        }
        // A template's file holds them both, where a script's may have a function for each.
        self.document.dialect != Dialect::Jsx && !is_steered(&inner, 0)
    }

    /// Sets an attribute to a phrase with a field in the place of its `{}`. `None` in a language that we cannot write this in.
    pub fn bind_attribute(&self, name: &str, phrase: &str, field: &Field) -> Option<Edit> {
        let (document, (before, after)) = (&self.document, plain_halves(phrase)?);
        let (whole, is_alone) = (document.text(&(0..document.bytes.len())), phrase == "{}");
        let is_angular = document.served.contains(".component.") || ANGULAR.is_match(&whole);
        let around = |slot: String| {
            format!("{name}=\"{}{slot}{}\"", document.escaped(before), document.escaped(after))
        };
        let ending = document.served.rsplit('.').next().unwrap_or_default();
        let text = match document.dialect {
            Dialect::Svelte if !is_alone => around(format!("{{{field}}}")),
            Dialect::Svelte | Dialect::Astro => format!("{name}={{{}}}", in_script(phrase, field)?),
            _ if self.is_jsx => format!("{name}={{{}}}", in_script(phrase, field)?),
            Dialect::Vue => format!(":{name}=\"{}\"", in_script(phrase, field)?),
            Dialect::Tags | Dialect::Jsx if is_angular => {
                let quoted = |text: &str| (!text.is_empty()).then(|| format!("'{text}'"));
                let parts = [quoted(before), Some(field.to_string()), quoted(after)];
                let sum = Vec::from_iter(parts.into_iter().flatten()).join(" + ");
                format!("[{}{name}]=\"{sum}\"", if name.contains('-') { "attr." } else { "" })
            }
            // These escape by themselves, and have no such filter.
            Dialect::Tags
                if field.0.starts_with(['.', '$'])
                    || ["hbs", "handlebars", "mustache"].contains(&ending) =>
            {
                around(format!("{{{{ {field} }}}}"))
            }
            Dialect::Tags => around(format!("{{{{ {field} | escape }}}}")),
            _ => return None,
        };
        self.put_attribute(name, text)
    }
}

/// What stands before and after the `{}`, where neither could end a string.
fn plain_halves(phrase: &str) -> Option<(&str, &str)> {
    let is_plain = |text: &str| !text.contains(['"', '\'', '`', '\\', '$', '{', '}', '<', '&']);
    phrase.split_once("{}").filter(|(before, after)| is_plain(before) && is_plain(after))
}

/// A JavaScript expression for a phrase with a field in the place of its `{}`.
pub fn in_script(phrase: &str, field: &Field) -> Option<String> {
    Some(match plain_halves(phrase)? {
        ("", "") => field.to_string(),
        (before, after) => format!("`{before}${{{field}}}{after}`"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Patch;
    use proptest::prelude::*;
    use std::sync::Arc;

    /// What is written into the `<input>` to name it after the words of the `<b>`.
    fn bound(path: &str, source: &str, phrase: &str) -> Option<String> {
        let document = Document::template(Dialect::of(path)?, path, source.as_bytes().into())?;
        let document = Arc::new(document);
        let [input, words] = ["input", "b"].map(|name| {
            let index = document.tags.iter().position(|own| own.name == name)?;
            Some(TagRef { document: document.clone(), index })
        });
        let (input, words) = input.zip(words)?;
        let edit = input.bind_attribute("aria-label", phrase, &input.field_shown_by(&words)?)?;
        assert!(Patch(vec![edit.clone()]).apply_to(path, source.as_bytes()).is_some());
        Some(edit.text.trim().to_owned())
    }

    #[test]
    fn each_language_binds_in_its_own_way() {
        for (path, shown, expected) in [
            ("a.jsx", "<Avatar />{row?.name}", "aria-label={`Select ${row?.name}`}"),
            ("a.astro", "{row.name}", "aria-label={`Select ${row.name}`}"),
            ("a.svelte", "{row.name}", r#"aria-label="Select {row.name}""#),
            ("a.vue", "{{ row.name }}", r#":aria-label="`Select ${row.name}`""#),
            ("a.component.html", "{{ row.name }}", r#"[attr.aria-label]="'Select ' + row.name""#),
            ("a.liquid", "{{ row.name }}", r#"aria-label="Select {{ row.name | escape }}""#),
            ("a.html", "{{- .Title -}}", r#"aria-label="Select {{ .Title }}""#),
            ("a.hbs", "{{name}}", r#"aria-label="Select {{ name }}""#),
        ] {
            let source = format!("<p><input /><i><b>\n  {shown}\n</b></i></p>");
            assert_eq!(bound(path, &source, "Select {}").as_deref(), Some(expected));
        }
        assert_eq!(bound("a.jsx", "<p><input /><b>{a}</b></p>", "{}").unwrap(), "aria-label={a}");
        assert_eq!(bound("a.jsx", "<p><input /><b>{a}</b></p>", "It's {}"), None);
    }

    #[test]
    fn a_field_is_not_read_outside_its_loop_or_condition() {
        for (path, source) in [
            ("a.jsx", "<p><input />{row && <b>{row.name}</b>}</p>"),
            ("a.jsx", "<p><input />{rows.map((row) => <i><b>{row.name}</b></i>)}</p>"),
            ("a.jsx", "<p><input id={arrow.id} />{row && <b>{row.name}</b>}</p>"),
            ("a.jsx", "<p><input /><b>{name(row)}</b></p>"),
            ("a.jsx", "<p><input /><b>Dear {row.name}</b></p>"),
            ("a.jsx", "<p><input /><b>Name</b></p>"),
            ("a.jsx", "const A = () => <input />, B = (row) => <b>{row.name}</b>"),
            ("a.vue", r#"<p><input /><i v-if="row"><b>{{ row.name }}</b></i></p>"#),
            ("a.svelte", "<p><input />{#if row}<b>{row.name}</b>{/if}</p>"),
            ("a.html", "<p><input />{{ with .Row }}<b>{{ .Name }}</b>{{ end }}</p>"),
            ("a.component.html", "<p><input />@if (row) {<b>{{ row.name }}</b>}</p>"),
        ] {
            assert_eq!(bound(path, source, "{}"), None, "{source}");
        }
        let cells = "<td><b>{{ .Name }}</b></td><td><input></td>";
        assert_eq!(bound("a.html", cells, "{}").unwrap(), r#"aria-label="{{ .Name }}""#);
        let reads_it = "<p><input id={row.id} />{wide && <b>{row.name}</b>}</p>";
        assert_eq!(bound("a.jsx", reads_it, "{}").unwrap(), "aria-label={row.name}");
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn only_a_plain_field_is_written(source in r#"(<p>|</p>|<b>|</b>|<input>|\{\{ a\.b \}\}|[{}"é(]){0,16}"#) {
            let written = bound("a.liquid", &source, "{}");
            prop_assert!(written.is_none_or(|own| own == r#"aria-label="{{ a.b | escape }}""#));
        }
    }
}
