use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/skip-link",
    wcag: &["2.4.1"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A link that offers to skip to the content leads nowhere, cannot take the focus, or stays unseen when it has it (WCAG 2.4.1).",
    remedy: "Point it at the id of the main content, and show it on `:focus`.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    needs_words: true,
    ..Rule::DEFAULT
};
