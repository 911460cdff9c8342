use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/hidden-focus",
    wcag: &["2.4.7"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "Tab stops in a menu or a panel that is folded away or lies off the screen, and stays there (WCAG 2.4.7).",
    remedy: "While it is closed, give it `hidden`, `inert` or `visibility: hidden`.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    ..Rule::DEFAULT
};
