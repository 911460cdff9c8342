use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/moving-content",
    wcag: &["2.2.2"],
    severity: Severity::Serious,
    finds: "Text scrolls or blinks for ever, or a video loops by itself, and the page has no control to pause it (WCAG 2.2.2). It warns, as the control may go by other words.",
    remedy: "Add a button that pauses it, or stop it within five seconds.",
    ..Rule::PROBED
};
