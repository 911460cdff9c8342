//! What a form field is for.

use super::Name;
use crate::locale::{ENGLISH, MARKUP, Names};
use crate::model::text::{capitalize, words};
use crate::observation::NameHints;
use crate::repair::Fix;
use crate::source::TagRef;

pub const SUBJECT: &str = "Label form fields";
pub const METERS: &str = "Name progress bars and meters";

type IsFree<'a> = &'a dyn Fn(&str) -> bool;

fn unnamed_by_scripts(id: &str, is_free: IsFree) -> Option<String> {
    [id.to_owned(), format!("{id}-field")].into_iter().find(|own| is_free(own))
}

/// Ties the field to the label that stands beside it, which also makes the label clickable.
pub fn associate(field: &TagRef, hints: &NameHints, is_free: IsFree) -> Option<Fix> {
    let label = hints.label.as_ref().filter(|l| !l.taken && !hints.repeated)?;
    let (mut edits, free_id) = (Vec::new(), unnamed_by_scripts(&label.free_id, is_free)?);
    let id = if field.attribute("id").is_none() {
        edits.push(field.set_attribute("id", &free_id)?);
        &free_id
    } else {
        // Empty where another element has the same id; scripts may rely on it, so it stays.
        Some(&hints.id).filter(|id| !id.is_empty())?
    };
    edits.push(label.tag.as_ref()?.set_attribute("for", id)?);
    let description = format!("Tied the label \"{}\" to its field with for=\"{id}\"", label.text);
    // That it stands beside the field is the only evidence that it is the field's.
    Some(Fix::new(edits, SUBJECT, description).for_review())
}

/// Points at the text above it, so that the name follows that text, in translation too.
pub fn point_at_heading(meter: &TagRef, hints: &NameHints, is_free: IsFree) -> Option<Fix> {
    let heading = hints
        .label
        .as_ref()
        .filter(|heading| !heading.taken && !hints.repeated && hints.column.is_empty())?;
    Name::quoting(&heading.text, "")?;
    let (tag, mut edits) = (heading.tag.as_ref()?, Vec::new());
    let free_id = unnamed_by_scripts(&heading.free_id, is_free)?;
    let id = match tag.attribute("id") {
        Some(_) => Some(&heading.id).filter(|id| !id.is_empty())?,
        None => {
            edits.push(tag.set_attribute("id", &free_id)?);
            &free_id
        }
    };
    edits.push(meter.set_attribute("aria-labelledby", id)?);
    Some(
        Fix::new(edits, METERS, format!("Pointed aria-labelledby at \"{}\"", heading.text))
            .for_review(),
    )
}

pub fn meter_name(hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let heading = hints.label.as_ref().map_or("", |label| &label.text);
    by_table(hints)
        .or_else(|| Name::quoting(heading, "the text above it"))
        .or_else(|| Name::quoting(&hints.tooltip, "its tooltip"))
        .or_else(|| Name::in_series(hints, names?.translated(&names?.meter_in_series)?))
}

fn by_table(hints: &NameHints) -> Option<Name> {
    let parts: Vec<_> = [&hints.column, &hints.row]
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(String::as_str)
        .collect();
    let name = Name::quoting(&parts.join(": "), "its place in the table")?;
    (!hints.row.is_empty()).then(|| Name { quote: Some(hints.row.clone()), ..name })
}

fn selecting(hints: &NameHints, names: &Names) -> Option<Name> {
    match hints.selects_all? {
        true => Some(Name::english(&names.select_all, "its place above a column of boxes")),
        false => Name::quoting(&hints.row, "its row")?.within(&names.select_row, names),
    }
}

/// A tag that is drawn for each character cannot tell which it is.
fn in_code(hints: &NameHints, names: &Names) -> Option<Name> {
    let ((number, count), evidence) = (hints.place_in_code?, "the run of fields that it is in");
    let name = names.translated(&names.code_character)?;
    let text = if hints.repeated { name.into() } else { format!("{name} {number}/{count}") };
    Some(Name::new(text, evidence))
}

pub fn name(hints: &NameHints, names: Option<&Names>) -> Option<Name> {
    let label = hints.label.as_ref().map_or("", |label| &label.text);
    let prompt = hints.prompt.trim_matches(['-', '.', '…', ' ']);
    // A box's name and caption belong to its group; its own meaning is its value. A switch has no group.
    let is_choice = ["checkbox", "radio"].contains(&hints.kind.as_str());
    let says_what =
        !prompt.is_ascii() || !words(prompt).iter().all(|word| ENGLISH.prompting.has(word));
    // A sentence is a remark on the field, and not its name.
    let is_short =
        hints.caption.split(' ').count() <= 6 && !hints.caption.ends_with(['.', '!', '。']);
    Name::quoting(label, "the label beside it")
        .or_else(|| Name::quoting(&hints.tooltip, "its tooltip"))
        .or_else(|| selecting(hints, names?))
        .or_else(|| in_code(hints, names?))
        .or_else(|| Name::quoting(prompt, "its prompt").filter(|_| says_what))
        .or_else(|| {
            Name::quoting(&hints.caption, "the text before it")
                .filter(|_| is_short && (!is_choice || hints.is_switch))
        })
        .or_else(|| by_table(hints))
        .or_else(|| from_markup(hints, names.filter(|_| !is_choice)?))
}

fn from_markup(hints: &NameHints, names: &Names) -> Option<Name> {
    let words = words(&hints.field_name);
    let name = capitalize(&words.join(" "));
    let is_known = !words.is_empty() && words.iter().all(|word| MARKUP.field_words.has(word));
    if is_known && names.translated(&name).is_some() {
        return Some(Name::english(name, "its name attribute"));
    }
    Some(Name::english(names.field_types.get(&hints.kind)?, "its type"))
}
