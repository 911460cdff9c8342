use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/dialog-focus",
    wcag: &["2.4.3"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A modal dialog that the focus does not enter, or that Tab leads out of (WCAG 2.4.3). It is a warning where Tab enters it at once, or where the focus is lost when a dialog or a menu closes.",
    remedy: "Move the focus into it, keep it there, and give it back to the opener. A `<dialog>` opened with `showModal()` does all three.",
    ..Rule::OPERATED
};
