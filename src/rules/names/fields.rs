//! What a form field is for.

use super::{Name, words};
use crate::model::text::capitalize;
use crate::rules::Fix;
use crate::snapshot::Clues;
use crate::source::TagRef;

pub const SUBJECT: &str = "Label form fields";
pub const METERS: &str = "Name progress bars and meters";

/// A `name` attribute counts only if all of its words are among these.
const FIELD_WORDS: &str = "first last middle full given family user name username email phone \
    telephone mobile address street city town state province region country zip postal code \
    postcode company organization password confirm current new search query message comment \
    subject title quantity amount price date day month year birth start end time website url \
    card number expiry language currency size color category sort gender age notes";

/// Ties the field to the label that stands beside it, which also makes the label clickable.
pub fn associate(field: &TagRef, clues: &Clues) -> Option<Fix> {
    let label = clues.label.as_ref().filter(|l| !l.taken && !clues.repeated)?;
    let mut edits = Vec::new();
    let id = if field.attribute("id").is_none() {
        edits.push(field.set_attribute("id", &label.free_id)?);
        &label.free_id
    } else {
        // Empty where another element has the same id; scripts may rely on it, so it stays.
        Some(&clues.id).filter(|id| !id.is_empty())?
    };
    edits.push(label.tag.as_ref()?.set_attribute("for", id)?);
    let description = format!("Tied the label \"{}\" to its field with for=\"{id}\"", label.text);
    Some(Fix::new(edits, SUBJECT, description))
}

/// Points at the text above it, so that the name follows that text, in translation too.
pub fn point_at_heading(meter: &TagRef, clues: &Clues) -> Option<Fix> {
    let heading = clues
        .label
        .as_ref()
        .filter(|heading| !heading.taken && !clues.repeated && clues.column.is_empty())?;
    Name::quoting(&heading.text, "")?;
    let (tag, mut edits) = (heading.tag.as_ref()?, Vec::new());
    let id = match tag.attribute("id") {
        Some(_) => Some(&heading.id).filter(|id| !id.is_empty())?,
        None => {
            edits.push(tag.set_attribute("id", &heading.free_id)?);
            &heading.free_id
        }
    };
    edits.push(meter.set_attribute("aria-labelledby", id)?);
    Some(
        Fix::new(edits, METERS, format!("Pointed aria-labelledby at \"{}\"", heading.text))
            .for_review(),
    )
}

pub fn meter_name(clues: &Clues) -> Option<Name> {
    let heading = clues.label.as_ref().map_or("", |label| &label.text);
    by_table(clues)
        .or_else(|| Name::quoting(heading, "the text above it"))
        .or_else(|| Name::quoting(&clues.tooltip, "its tooltip"))
}

fn by_table(clues: &Clues) -> Option<Name> {
    let parts: Vec<_> = [&clues.column, &clues.row]
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(String::as_str)
        .collect();
    Name::quoting(&parts.join(": "), "its place in the table").filter(|_| !clues.row.is_empty())
}

pub fn name(clues: &Clues, english: bool) -> Option<Name> {
    let label = clues.label.as_ref().map_or("", |label| &label.text);
    let prompt = clues.prompt.trim_matches(['-', '.', '…', ' ']);
    // A box's name and caption belong to its group; its own meaning is its value. A switch has no group.
    let is_choice = ["checkbox", "radio"].contains(&clues.kind.as_str());
    let is_short = clues.caption.split(' ').count() <= 6;
    Name::quoting(label, "the label beside it")
        .or_else(|| Name::quoting(&clues.tooltip, "its tooltip"))
        .or_else(|| Name::quoting(prompt, "its prompt"))
        .or_else(|| {
            Name::quoting(&clues.caption, "the text before it")
                .filter(|_| is_short && (!is_choice || clues.is_switch))
        })
        .or_else(|| by_table(clues))
        .or_else(|| from_markup(clues).filter(|_| english && !is_choice))
}

fn from_markup(clues: &Clues) -> Option<Name> {
    let words = words(&clues.field_name);
    let is_known = |word: &String| FIELD_WORDS.split_whitespace().any(|known| known == word);
    if !words.is_empty() && words.iter().all(is_known) {
        return Some(Name::new(capitalize(&words.join(" ")), "its name attribute"));
    }
    let by_type = match clues.kind.as_str() {
        "email" => "Email",
        "search" => "Search",
        "tel" => "Phone number",
        "password" => "Password",
        _ => return None,
    };
    Some(Name::new(by_type, "its type"))
}
