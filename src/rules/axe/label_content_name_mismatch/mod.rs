use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "label-content-name-mismatch",
    fix: Some(("Begins the name with the words that are shown.", fix)),
    ..Rule::DEFAULT
};

/// People who speak to their computer say the words that they see.
fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let (tag, text) = (written_tag(faults[0])?, &faults[0].sighting.element.text);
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
