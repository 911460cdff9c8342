use crate::observation::Deed;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/pre-checked-upsell",
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A paid extra that is ticked in advance. Consent to marketing that is ticked in advance is a warning.",
    remedy: "Leave it unticked.",
    fix: Some(("Removes `checked`.", fix)),
    needs_words: true,
    ..Rule::PROBED
};

fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    // Where a script keeps the total, the proof sees whether it follows.
    let mut effects = faults
        .iter()
        .filter_map(|own| own.observation.operation(own.sighting.element.node))
        .flat_map(|own| &own.effects);
    let is_operated = faults[0].observation.dissection.is_some();
    if faults[0].sighting.has("total")
        && is_operated
        && !effects.any(|own| own.deed == Deed::Content)
    {
        return Err(
            "The page shows a total that may include it. Untick it, and take it out of that."
                .into(),
        );
    }
    let edit = written_tag(faults[0])?
        .remove_attribute("checked")
        .ok_or("A script ticks it; leave it unticked there.")?;
    Ok(Fix::new(vec![edit], "Leave paid extras unticked", "Removed `checked`".into())
        .redrawing(Redraws::Targets)
        .for_review())
}
