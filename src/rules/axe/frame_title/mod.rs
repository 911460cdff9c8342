use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "frame-title",
    hints: Some(HintKind::Name),
    fix: Some(("Adds a `title`, from its page, its heading or its address.", repair::names::frame)),
    ..Rule::DEFAULT
};
