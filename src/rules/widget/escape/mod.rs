use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/escape",
    finds: "Escape does not close a dialog, a menu, a list of options or a tooltip.",
    remedy: "Close it on Escape.",
    ..Rule::OPERATED
};
