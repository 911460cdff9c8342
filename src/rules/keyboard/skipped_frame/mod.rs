use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/skipped-frame",
    wcag: &["2.1.1"],
    act: &["akn7bn"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A frame of the site's own holds links or controls, and a negative `tabindex` keeps Tab out of it (WCAG 2.1.1).",
    remedy: "Remove the frame's `tabindex`.",
    ..Rule::PROBED
};
