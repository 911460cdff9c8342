use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "label",
    hints: Some(HintKind::Name),
    fix: Some(("Ties it to the label beside it, or adds an `aria-label`.", repair::names::field)),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};
