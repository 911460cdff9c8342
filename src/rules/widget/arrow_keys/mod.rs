use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/arrow-keys",
    wcag: &["2.1.1"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "Tabs, a menu, a list of options, radio buttons, a tree or a slider that the keyboard cannot reach, or in which the arrow keys do nothing (WCAG 2.1.1). It is a warning where Tab or typing does their work.",
    remedy: "Give it one tab stop, and move through it with the arrow keys, as the ARIA Authoring Practices describe.",
    ..Rule::OPERATED
};
