use crate::observation::Hints;
use crate::repair::kin::{add_class, kin_of, restyle};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "target-size",
    hints: Some(HintKind::Kin),
    fix: Some(("Gives the control and its like a least size of 24 px.", fix)),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let area = faults[0].sighting.element.area;
    if (area.right - area.left).min(area.bottom - area.top) >= 24.0 {
        return Err("It is large enough, but something covers it. Give it room.".into());
    }
    let is_inline = matches!(faults[0].sighting.hints, Some(Hints::Kin { is_inline: true, .. }));
    let needed = usize::from(!is_inline)..;
    let classes = ["inline-block", "min-h-6", "min-w-6"][needed.clone()].join(" ");
    // Tailwind before 3.4 has no such classes.
    let (edits, place) = match add_class(faults, &classes, situation)
        .filter(|_| !situation.fell_short)
    {
        Some(edits) => {
            (edits, format!("{}, with the classes {classes}", faults[0].sighting.element.name))
        }
        None => {
            let lines = &["display: inline-block", "min-width: 24px", "min-height: 24px"][needed];
            let pages = faults.iter().map(|fault| &*fault.observation);
            restyle(kin_of(faults), pages, "The least size of a target", lines, situation)?
        }
    };
    Ok(Fix::new(
        edits,
        "Make small targets large enough",
        format!("Set a least size of 24 px for {place}"),
    )
    .styling(&["display", "min-width", "min-height"])
    .redrawing(Redraws::Layout)
    .for_review())
}
