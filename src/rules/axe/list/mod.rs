use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "list",
    hints: Some(HintKind::OwnParts),
    fix: Some((
        "Wraps stray children in `<li>`, gives them its role, or hides dividers.",
        repair::structure::list,
    )),
    ..Rule::DEFAULT
};
