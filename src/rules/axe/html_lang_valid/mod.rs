use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "html-lang-valid",
    fix: Some((
        "Sets `lang`, from the page's metadata, its text or the other pages.",
        repair::language::fix,
    )),
    ..Rule::DEFAULT
};
