use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/overlapping-text",
    finds: "Two texts are drawn over each other.",
    remedy: "Give them room, or let them wrap.",
    agent_redraws: Redraws::Views,
    ..Rule::PROBED
};
