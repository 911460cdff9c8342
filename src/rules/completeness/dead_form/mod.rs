use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/dead-form",
    finds: "A form with a submit button, but no action, and no script that handles it.",
    remedy: "Give it an action or a handler.",
    ..Rule::PROBED
};
