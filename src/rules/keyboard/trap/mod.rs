use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/trap",
    wcag: &["2.1.2"],
    act: &["a1b64e"],
    severity: Severity::Critical,
    fails_from: Some(Level::A),
    finds: "Neither Tab, Shift+Tab nor Escape gets the focus out (WCAG 2.1.2). Dialogs with a button are spared.",
    remedy: "Let Tab through, or close the widget on Escape.",
    probe: Some(Probe { disturbs: Disturbs::Scripts, ..Probe::AT_REST }),
    ..Rule::DEFAULT
};
