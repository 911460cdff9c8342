use crate::rules::checks;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/reduced-motion",
    finds: "Something large moves for ever, even for a visitor who has asked for less motion. Signs of loading are spared.",
    remedy: "Stop it under `@media (prefers-reduced-motion: reduce)`.",
    probe: Some(Probe { in_frames: false, reload: Some(Reload::LessMotion), ..Probe::AT_REST }),
    check: Some(|seen, view, _| checks::also_with(Reload::LessMotion, seen, view)),
    ..Rule::DEFAULT
};
