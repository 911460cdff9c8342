use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/pre-checked-upsell",
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A paid extra that is ticked in advance. Consent to marketing that is ticked in advance is a warning.",
    remedy: "Leave it unticked.",
    fix: Some(("Removes `checked`.", fix)),
    ..Rule::PROBED
};

fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let edit = written_tag(faults[0])?
        .remove_attribute("checked")
        .ok_or("A script ticks it; leave it unticked there.")?;
    Ok(Fix::new(vec![edit], "Leave paid extras unticked", "Removed `checked`".into())
        .redrawing(Redraws::Targets)
        .for_review())
}
