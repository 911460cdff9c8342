use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/orientation-lock",
    wcag: &["1.3.4"],
    act: &["b33eff"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "A media query on `orientation` turns the page by a quarter, so that it reads one way up only (WCAG 1.3.4).",
    remedy: "Lay the page out for both orientations.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    ..Rule::DEFAULT
};
