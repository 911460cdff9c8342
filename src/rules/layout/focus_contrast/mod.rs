use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/focus-contrast",
    wcag: &["1.4.11"],
    finds: "A focus ring has a contrast below 3:1, and nothing else shows the focus clearly (WCAG 1.4.11). It warns, as the colours are reckoned from styles.",
    remedy: "Make the ring darker, or opaque.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    ..Rule::DEFAULT
};
