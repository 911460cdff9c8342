//! Faults that one attribute mends.

use super::proposal::{set_attribute, written_tag};
use super::{Fault, Fix, Redraws};

pub fn reach_by_keyboard(fault: &Fault) -> Result<Fix, String> {
    let edit = set_attribute(written_tag(fault)?, "tabindex", "0")?;
    Ok(Fix::new(vec![edit], "Let the keyboard scroll what scrolls", "Added tabindex=\"0\"".into()))
}

pub fn untick(fault: &Fault) -> Result<Fix, String> {
    let edit = written_tag(fault)?
        .remove_attribute("checked")
        .ok_or("A script ticks it; leave it unticked there.")?;
    Ok(Fix::new(vec![edit], "Leave paid extras unticked", "Removed `checked`".into())
        .redrawing(Redraws::Targets)
        .for_review())
}

/// A control that takes the focus has to be announced.
pub fn expose(fault: &Fault) -> Result<Fix, String> {
    let tag = written_tag(fault)?;
    let edit = tag
        .remove_attribute("aria-hidden")
        .filter(|_| ["a", "button"].contains(&tag.name.as_str()));
    let edit = edit.ok_or(
        "It is hidden from screen readers, but holds controls. Make it `inert` while it is hidden.",
    )?;
    Ok(Fix::new(vec![edit], "Announce controls that take the focus", "Removed aria-hidden".into())
        .for_review())
}

/// People who speak to their computer say the words that they see.
pub fn name_by_its_words(fault: &Fault) -> Result<Fix, String> {
    let (tag, text) = (written_tag(fault)?, &fault.problem().element.text);
    let label = tag
        .written("aria-label")
        .filter(|_| text.starts_with(char::is_uppercase) && text.chars().count() > 2);
    let label = label.ok_or("Its name lacks the words that it shows. Begin the name with them.")?;
    let name = format!("{text}: {label}");
    let is_written = tag.closing.as_ref().is_some_and(|closing| {
        tag.document.text(&(tag.range.end..closing.start)).contains(text.as_str())
    });
    let edit = set_attribute(tag, "aria-label", &name)
        .ok()
        .filter(|_| is_written)
        .ok_or("Its words are computed. Begin its name with them.")?;
    Ok(Fix::new(
        vec![edit],
        "Begin names with the words that are shown",
        format!("Set aria-label=\"{name}\""),
    )
    .for_review())
}

/// In Vue, `aria-expanded="open"` without its colon is the word rather than the variable.
pub fn bind(fault: &Fault) -> Result<Fix, String> {
    let tag = written_tag(fault)?;
    let source = tag.document.text(&(0..tag.document.bytes.len()));
    let is_variable = |value: &str| {
        ["const", "let"].iter().any(|keyword| source.contains(&format!("{keyword} {value} =")))
    };
    let unbound = tag.attributes.iter().find(|own| {
        let is_named = own.name.starts_with("aria-") && fault.problem().detail.contains(&own.name);
        is_named && tag.written(&own.name).is_some_and(|value| is_variable(&value))
    });
    let unbound = unbound
        .filter(|_| tag.document.dialect == crate::source::Dialect::Vue)
        .ok_or("Give the attribute a value that ARIA allows.")?;
    let edit = crate::model::Edit::insert(tag.document.name(), unbound.name_range.start, ":");
    Ok(Fix::new(
        vec![edit],
        "Bind ARIA states to their variables",
        format!("Bound {} to the variable that it names", unbound.name),
    )
    .for_review())
}
