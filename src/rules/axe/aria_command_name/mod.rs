use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-command-name",
    act: &["m6b1q3"],
    hints: Some(HintKind::Name),
    fix: Some((
        "Adds an `aria-label`, from its tooltip, target, icon or behaviour.",
        repair::names::control,
    )),
    ..Rule::DEFAULT
};
