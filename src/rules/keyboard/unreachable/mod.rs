use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/unreachable",
    wcag: &["2.1.1"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "An element looks clickable and has its own click handler, but cannot take the focus (WCAG 2.1.1).",
    remedy: "Make it a <button> or a link.",
    probe: Some(Probe { in_frames: false, ..Probe::AT_REST }),
    fix: Some((
        "Where its tag handles the click, gives it `role=\"button\"`, a tab stop, and a handler for Enter and Space.",
        repair::keys::as_button,
    )),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};
