use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/horizontal-scroll",
    wcag: &["1.4.10"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "The page scrolls sideways, at a configured viewport or at 320 px (WCAG 1.4.10). Only a warning where a table, code, an embed or an empty gutter causes it.",
    remedy: "Let the element shrink or wrap, or give it a container that scrolls.",
    probe: Some(Probe { in_frames: false, reload: Some(Reload::Narrow), ..Probe::AT_REST }),
    check: Some(|seen, view, _| {
        seen.into_iter().chain(view.seen_on(Reload::Narrow, RULE.id).cloned()).collect()
    }),
    fix: Some(("Lets an image that is too wide shrink.", fix)),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    if faults.iter().any(|own| own.sighting.element.name != "img") {
        return Err(RULE.remedy.into());
    }
    let selector = format!("img{}", repair::kin::class_of(faults, situation).unwrap_or_default());
    let (pages, lines) =
        (faults.iter().map(|own| &*own.observation), ["max-width: 100%", "height: auto"]);
    let (edits, place) =
        repair::kin::restyle(&selector, pages, "No wider than what holds it", &lines, situation)?;
    let fix = Fix::new(edits, "Let wide images shrink", format!("Limited the width of {place}"));
    Ok(fix.styling(&["max-width", "height"]).redrawing(Redraws::Layout).for_review())
}
