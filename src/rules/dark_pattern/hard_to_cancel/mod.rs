use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/hard-to-cancel",
    finds: "A subscription that is ended only by calling or writing.",
    remedy: "Let people cancel where they signed up, and say so.",
    needs_words: true,
    ..Rule::PROBED
};
