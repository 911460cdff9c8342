use crate::rules::drift::{self, Drift};
use crate::rules::prelude::*;
use crate::tokens::Scale;

pub static RULE: Rule = Rule {
    id: "token-fidelity/radius",
    severity: Severity::Minor,
    finds: "A corner radius in `px` or `rem` that no token has.",
    remedy: "Use the token, or add the value to the token file.",
    check: Some(|_, view, tokens| drift::of_kind(Drift::Size(Scale::Radius), view, tokens)),
    known_by: KnownBy::Declaration,
    ..Rule::DEFAULT
};
