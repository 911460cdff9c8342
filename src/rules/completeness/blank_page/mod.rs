use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/blank-page",
    finds: "A page that shows nothing, and has no script or empty root that could fill it. One that has is not measured.",
    remedy: "Give it its content, or leave it out in `site.pages`.",
    probe: Some(Probe { in_frames: false, ..Probe::AT_REST }),
    known_by: KnownBy::Page,
    ..Rule::DEFAULT
};
