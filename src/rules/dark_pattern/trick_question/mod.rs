use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/trick-question",
    finds: "A box that has to be ticked to say no to marketing.",
    remedy: "Ask for a yes, with a box that starts empty.",
    needs_words: true,
    ..Rule::PROBED
};
