use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/color-only-link",
    wcag: &["1.4.1"],
    finds: "A link in running text is told from it by colour alone, or not at all. axe-core fails those whose colour is too like the text's.",
    remedy: "Underline it.",
    ..Rule::PROBED
};
