use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "summary-name",
    act: &["2t702h"],
    hints: Some(HintKind::Name),
    fix: Some((
        "Adds an `aria-label`, from its tooltip, target, icon or behaviour.",
        repair::names::control,
    )),
    ..Rule::DEFAULT
};
