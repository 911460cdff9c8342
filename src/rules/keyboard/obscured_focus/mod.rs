use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/obscured-focus",
    wcag: &["2.4.11"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "Tab or Shift+Tab puts the focus on a control that a fixed or sticky bar hides wholly (WCAG 2.4.11). It is a warning where the page listens to scrolling, as a script may move the bar.",
    remedy: "Set `scroll-padding` on what scrolls, to the height of the bar.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    fix: Some(("Sets the page's `scroll-padding` to the height of the bar.", fix)),
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let room = |fault: &&Fault| fault.sighting.facts.get(1)?.parse::<u32>().ok();
    let (property, height) = faults[0]
        .sighting
        .facts
        .first()
        .zip(faults.iter().filter_map(room).max())
        .ok_or(RULE.remedy)?;
    let (pages, line) =
        (faults.iter().map(|own| &*own.observation), format!("{property}: {height}px"));
    let reason = "Keeps the focus clear of the bar";
    let (edits, place) = repair::kin::restyle("html", pages, reason, &[&line], situation)?;
    let fix =
        Fix::new(edits, "Keep the focus clear of fixed bars", format!("Set {line} for {place}"));
    // Links within the page also stop that far short.
    Ok(fix.styling(&["scroll-padding"]).for_review())
}
