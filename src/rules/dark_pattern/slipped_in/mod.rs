use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/slipped-in",
    finds: "A notice that insurance, a warranty or a donation was added to the order. One that follows a click on that offer is spared.",
    remedy: "Offer it, and let the visitor add it.",
    needs_words: true,
    ..Rule::PROBED
};
