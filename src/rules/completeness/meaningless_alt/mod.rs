use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/meaningless-alt",
    wcag: &["1.1.1"],
    finds: "Alternative text that is a file name, or a word such as \"image\".",
    remedy: "Say what the image shows, or leave the text empty if it is decoration.",
    needs_words: true,
    ..Rule::PROBED
};
