use crate::observation::Hints;
use crate::repair::kin::{add_class, kin_of, underlining};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "link-in-text-block",
    hints: Some(HintKind::Kin),
    fix: Some(("Underlines the link and its like.", fix)),
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    if faults
        .iter()
        .any(|own| matches!(own.sighting.hints, Some(Hints::Kin { is_among_underlined: true, .. })))
    {
        return Err(
            "An underline marks other words in this text. Tell the link apart in another way."
                .into(),
        );
    }
    if let Some(edits) = add_class(faults, "underline", situation) {
        return Ok(Fix::new(
            edits,
            "Underline links in running text",
            "Added the class underline".into(),
        )
        .styling(&["text-decoration"])
        .redrawing(Redraws::Links));
    }
    let pages = faults.iter().map(|fault| &*fault.observation);
    let (edits, place) = underlining(kin_of(faults), pages, situation.fell_short, situation)?;
    let place = place + if situation.fell_short { ", with !important" } else { "" };
    Ok(Fix::new(edits, "Underline links in running text", format!("Underlined {place}"))
        .styling(&["text-decoration"])
        .redrawing(Redraws::Links))
}
