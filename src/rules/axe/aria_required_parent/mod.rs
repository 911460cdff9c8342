use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-required-parent",
    hints: Some(HintKind::WidgetsParts),
    fix: Some((
        "Completes a tab list's roles, or removes a role that has no widget.",
        repair::structure::orphan,
    )),
    ..Rule::DEFAULT
};
