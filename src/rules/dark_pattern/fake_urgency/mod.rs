use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/fake-urgency",
    finds: "Pressure to hurry with no date to check it by, such as \"Ends soon\".",
    remedy: "Name the real deadline, or remove it.",
    needs_words: true,
    ..Rule::PROBED
};
