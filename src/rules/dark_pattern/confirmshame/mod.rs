use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/confirmshame",
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A way to decline that is worded to shame, such as \"No thanks, I like paying full price\". Any other reason that a \"No thanks\" puts into the visitor's mouth is a warning.",
    remedy: "Word it neutrally, such as \"No thanks\".",
    agent_redraws: Redraws::Words,
    needs_words: true,
    ..Rule::PROBED
};
