use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-allowed-attr",
    fix: Some((
        "Gives an `<a>` with no address that says whether it is expanded `href=\"#\"` and `role=\"button\"`.",
        fix,
    )),
    ..Rule::DEFAULT
};

/// Without an address it has no role and takes no focus. The proof refuses one whose script lets the click go on to `#`.
fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let tag = written_tag(faults[0])?;
    let is_bare = ["href", "role"].iter().all(|name| tag.attribute(name).is_none());
    if tag.name != "a" || !is_bare || !faults[0].sighting.detail.contains("aria-expanded") {
        return Err("Remove the attribute, or give the element a role that allows it.".into());
    }
    let both = format!("{} {}", tag.spelled("href", "#"), tag.spelled("role", "button"));
    let edit = tag.put_attribute("href", both).ok_or(repair::NOT_WRITTEN)?;
    let description = "Added href=\"#\" and role=\"button\" to what opens a menu".into();
    Ok(Fix::new(vec![edit], "Make the openers of menus buttons", description).for_review())
}
