use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "image-alt",
    hints: Some(HintKind::Name),
    fix: Some(("Adds an `alt`, where the page says what the image is.", repair::names::image)),
    ..Rule::DEFAULT
};
