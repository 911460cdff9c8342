use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "nested-interactive",
    fix: Some((
        "Removes a control's role from a box that holds real controls and takes no focus itself.",
        repair::structure::box_of_controls,
    )),
    ..Rule::DEFAULT
};
