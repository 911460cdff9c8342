use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/nagging",
    finds: "A prompt that the visitor did not ask for comes back within a minute of a no, or stores nothing of it and so comes back on every page.",
    remedy: "Remember the answer.",
    needs_words: true,
    ..Rule::OPERATED
};
