use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/untrue-state",
    wcag: &["4.1.2"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A control works, but its `aria-expanded`, `aria-selected`, `aria-checked` or `aria-valuenow` does not follow (WCAG 4.1.2). It is a warning where a button opens and closes something and says nothing of that.",
    remedy: "Set the attribute wherever the state changes.",
    ..Rule::OPERATED
};
