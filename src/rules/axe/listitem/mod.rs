use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "listitem",
    hints: Some(HintKind::ParentsParts),
    fix: Some(("Gives the container a list's role, or takes the item's.", repair::structure::item)),
    ..Rule::DEFAULT
};
