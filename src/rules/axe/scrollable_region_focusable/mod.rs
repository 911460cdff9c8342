use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "scrollable-region-focusable",
    fix: Some(("Adds `tabindex=\"0\"`.", fix)),
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let edit = set_attribute(written_tag(faults[0])?, "tabindex", "0")?;
    Ok(Fix::new(vec![edit], "Let the keyboard scroll what scrolls", "Added tabindex=\"0\"".into()))
}
