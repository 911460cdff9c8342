use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/text-spacing",
    wcag: &["1.4.12"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "A box cuts text off once lines, paragraphs, letters and words are spaced as WCAG 1.4.12 allows a visitor to. An ellipsis or a scrollbar is spared.",
    remedy: "Let the box grow: `min-height` in place of `height`, and no `nowrap`.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};
