use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/lopsided-choice",
    finds: "A prompt makes its yes a button and its no small or faint print, or asks for consent to tracking with no way to refuse beside it.",
    remedy: "Give both answers the same weight, in the same place.",
    needs_words: true,
    ..Rule::PROBED
};
