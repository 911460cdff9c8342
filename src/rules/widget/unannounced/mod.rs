use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/unannounced",
    wcag: &["4.1.3"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "An error or a status appears after a step, in no live region, and the focus does not move to it (WCAG 4.1.3). It is a warning where a field at least names it as its description.",
    remedy: "Give it `role=\"alert\"` for an error or `role=\"status\"` for other news, or move the focus to it.",
    probe: Some(Probe { in_frames: false, ..Probe::AT_REST }),
    fix: Some(("Gives a written error message `role=\"alert\"`.", fix)),
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    // Other news needs a region that is there before it, which no attribute makes.
    if !faults[0].sighting.has("error") {
        return Err(RULE.remedy.into());
    }
    let edit = set_attribute(written_tag(faults[0])?, "role", "alert")?;
    Ok(Fix::new(vec![edit], "Announce error messages", "Added role=\"alert\"".into()).for_review())
}
