use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "meta-viewport",
    fix: Some(("Takes the limits on zooming out.", repair::viewport::fix)),
    ..Rule::DEFAULT
};
