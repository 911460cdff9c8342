use crate::rules::checks;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/forced-colors",
    finds: "A control is drawn with background colours alone, and so vanishes under forced colours, as in Windows' contrast themes.",
    remedy: "Draw it with a border or an SVG, or give it a system colour under `@media (forced-colors: active)`.",
    probe: Some(Probe { in_frames: false, reload: Some(Reload::ForcedColors), ..Probe::AT_REST }),
    check: Some(|seen, view, _| checks::also_with(Reload::ForcedColors, seen, view)),
    ..Rule::DEFAULT
};
