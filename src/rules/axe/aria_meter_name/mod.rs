use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "aria-meter-name",
    hints: Some(HintKind::Name),
    fix: Some((
        "Names it by the text above it, its table cell or its tooltip.",
        repair::names::meter,
    )),
    ..Rule::DEFAULT
};
