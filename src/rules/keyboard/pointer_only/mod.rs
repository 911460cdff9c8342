use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/pointer-only",
    wcag: &["2.1.1"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A click or the pointer opens or switches something, and no key does, there or on a control beside it (WCAG 2.1.1). It is a warning where there may be another way to the same.",
    remedy: "Make it a <button>, or handle Enter and Space. Open on focus what opens on hover.",
    ..Rule::OPERATED
};
