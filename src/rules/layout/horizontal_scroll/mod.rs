use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/horizontal-scroll",
    wcag: &["1.4.10"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "The page scrolls sideways, at a configured viewport or at 320 px (WCAG 1.4.10). Only a warning where a table, code or an embed causes it.",
    remedy: "Let the element shrink or wrap, or give it a container that scrolls.",
    probe: Some(Probe { in_frames: false, reload: Some(Reload::Narrow), ..Probe::AT_REST }),
    check: Some(|seen, view, _| {
        seen.into_iter().chain(view.seen_on(Reload::Narrow, RULE.id).cloned()).collect()
    }),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};
