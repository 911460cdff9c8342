use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/clipped-text",
    finds: "A box cuts text off, with no ellipsis, fade or scrollbar to show that there is more.",
    remedy: "Let the box grow, or truncate with an ellipsis.",
    agent_redraws: Redraws::Views,
    ..Rule::PROBED
};
