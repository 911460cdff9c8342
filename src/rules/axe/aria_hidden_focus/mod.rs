use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-hidden-focus",
    fix: Some(("Removes `aria-hidden` from a link or button.", fix)),
    ..Rule::DEFAULT
};

/// A control that takes the focus has to be announced.
fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let tag = written_tag(faults[0])?;
    let edit = tag
        .remove_attribute("aria-hidden")
        .filter(|_| ["a", "button"].contains(&tag.name.as_str()));
    let edit = edit.ok_or(
        "It is hidden from screen readers, but holds controls. Make it `inert` while it is hidden.",
    )?;
    Ok(Fix::new(vec![edit], "Announce controls that take the focus", "Removed aria-hidden".into())
        .for_review())
}
