use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "meta-viewport-large",
    fix: Some(("Takes the limits on zooming out.", repair::viewport::fix)),
    ..Rule::DEFAULT
};
