use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-valid-attr-value",
    fix: Some(("In Vue, binds an attribute that names a variable.", fix)),
    ..Rule::DEFAULT
};

/// In Vue, `aria-expanded="open"` without its colon is the word rather than the variable.
fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let tag = written_tag(faults[0])?;
    let source = tag.document.text(&(0..tag.document.bytes.len()));
    let is_variable = |value: &str| {
        ["const", "let"].iter().any(|keyword| source.contains(&format!("{keyword} {value} =")))
    };
    let unbound = tag.attributes.iter().find(|own| {
        let is_named =
            own.name.starts_with("aria-") && faults[0].sighting.detail.contains(&own.name);
        is_named && tag.written(&own.name).is_some_and(|value| is_variable(&value))
    });
    let unbound = unbound
        .filter(|_| tag.document.dialect == crate::source::Dialect::Vue)
        .ok_or("Give the attribute a value that ARIA allows.")?;
    let edit = Edit::insert(tag.document.name(), unbound.name_range.start, ":");
    Ok(Fix::new(
        vec![edit],
        "Bind ARIA states to their variables",
        format!("Bound {} to the variable that it names", unbound.name),
    )
    .for_review())
}
