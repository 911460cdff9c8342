use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/stretched-image",
    severity: Severity::Minor,
    finds: "An image is drawn more than 10% out of proportion.",
    remedy: "Set `height: auto`, or `object-fit: cover`.",
    agent_redraws: Redraws::Views,
    ..Rule::PROBED
};
