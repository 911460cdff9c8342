use crate::rules::drift::{self, Drift};
use crate::rules::prelude::*;
use crate::tokens::Scale;

pub static RULE: Rule = Rule {
    id: "token-fidelity/spacing",
    severity: Severity::Minor,
    finds: "A margin, padding or gap in `px` or `rem` that is off the spacing scale.",
    remedy: "Use the token, or add the value to the token file.",
    check: Some(|_, view, tokens| drift::of_kind(Drift::Size(Scale::Spacing), view, tokens)),
    known_by: KnownBy::Declaration,
    ..Rule::DEFAULT
};
