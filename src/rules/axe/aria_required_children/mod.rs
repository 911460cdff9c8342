use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-required-children",
    hints: Some(HintKind::OwnParts),
    fix: Some((
        "Completes a tab list's roles, or removes those of what is no such widget.",
        repair::structure::widget,
    )),
    ..Rule::DEFAULT
};
