//! MUI's components hand attributes to their outer box, and take those of the field inside it as a prop.

use super::template::Binding;
use crate::model::Edit;
use crate::model::text::pattern;
use crate::source::{TagRef, Tree, in_script};
use regex::Regex;
use std::sync::LazyLock;

const CHOICES: [&str; 3] = ["Checkbox", "Radio", "Switch"];
const FIELDS: [&str; 6] =
    ["Input", "InputBase", "OutlinedInput", "FilledInput", "Select", "NativeSelect"];
/// From here on, the choices take `slotProps`.
const FIRST_WITH_SLOTS: u32 = 7;

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"import\s([^;'"]*)\sfrom\s*(['"])@mui/material\b"#));
static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r#""@mui/material"\s*:\s*"\D*(\d+)"#));

/// The quote that the file imports it with. `None` where the tag is none of those components.
pub fn import_quote(tag: &TagRef) -> Option<char> {
    let name = tag.name.as_str();
    let source = tag.document.text(&(0..tag.range.start));
    let names_it = |list: &str| list.split(|c: char| !c.is_alphanumeric()).any(|own| own == name);
    let import = IMPORT.captures_iter(&source).find(|own| names_it(&own[1]))?;
    import[2].chars().next().filter(|_| CHOICES.contains(&name) || FIELDS.contains(&name))
}

/// `None` where the tag has such a prop already.
pub fn label(tag: &TagRef, text: &str, binding: Option<&Binding>, tree: &Tree) -> Option<Edit> {
    let quote = import_quote(tag)?;
    let value = match binding {
        Some((phrase, field)) => in_script(phrase, field)?,
        None => {
            let escaped = text.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
            format!("{quote}{escaped}{quote}")
        }
    };
    let manifest = tree.read("package.json")?;
    let version: u32 = VERSION.captures(&String::from_utf8_lossy(&manifest))?[1].parse().ok()?;
    let entry = format!("{{ {quote}aria-label{quote}: {value} }}");
    let (name, text) = match version >= FIRST_WITH_SLOTS && CHOICES.contains(&tag.name.as_str()) {
        true => ("slotprops", format!("slotProps={{{{ input: {entry} }}}}")),
        false => ("inputprops", format!("inputProps={{{entry}}}")),
    };
    tag.put_attribute(name, text)
}
