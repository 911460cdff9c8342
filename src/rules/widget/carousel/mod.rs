use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/carousel",
    wcag: &["2.2.2"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "Slides turn by themselves, and nothing pauses them (WCAG 2.2.2). It is a warning where they have other controls, which may stop them.",
    remedy: "Add a button that pauses them, or turn them only on request.",
    probe: Some(Probe { disturbs: Disturbs::Time, ..Probe::AT_REST }),
    ..Rule::DEFAULT
};
