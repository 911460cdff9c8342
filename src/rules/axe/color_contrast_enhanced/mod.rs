use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "color-contrast-enhanced",
    check: Some(repair::contrast::explained),
    fix: Some((
        "Changes the colour, background or opacity at its declaration.",
        repair::contrast::fix,
    )),
    ..Rule::DEFAULT
};
