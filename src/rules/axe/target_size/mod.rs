use crate::observation::Hints;
use crate::repair::kin::{add_class, kin_of, restyle};
use crate::rules::prelude::*;

/// In CSS pixels: up to here, a wider gap disturbs less than a larger target.
const SLIGHT_LACK: f32 = 4.0;
const LEAST: u32 = 24;
/// For one that has the least size, and whose edge lies under its neighbour's, as in a pager.
const LEAST_IF_OVERLAPPED: u32 = 28;

pub static RULE: Rule = Rule {
    id: "target-size",
    hints: Some(HintKind::Kin),
    fix: Some(("Gives the control and its like a least size of 24 px, or room in their row.", fix)),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let area = faults[0].sighting.element.area;
    let size = (area.right - area.left).min(area.bottom - area.top);
    if size >= LEAST_IF_OVERLAPPED as f32 {
        return Err("It is large enough, but something covers it. Give it room.".into());
    }
    let room_of = |fault: &&Fault| match fault.sighting.hints {
        Some(Hints::Kin { room, .. }) => room,
        _ => None,
    };
    let rooms = faults.iter().map(room_of).collect::<Option<Vec<_>>>();
    let widest = rooms.into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0));
    let has_failed = situation.rejections > 0 || situation.fell_short;
    let fix = match widest {
        _ if size >= LEAST as f32 => enlarge(faults, LEAST_IF_OVERLAPPED, situation),
        Some((margin, lack)) if (lack <= SLIGHT_LACK) != has_failed => {
            set_apart(faults, margin, situation)
        }
        _ => enlarge(faults, LEAST, situation),
    };
    Ok(fix?.redrawing(Redraws::Layout).for_review())
}

fn set_apart(faults: &[&Fault], margin: f32, situation: &Situation) -> Result<Fix, String> {
    let (pages, line) =
        (faults.iter().map(|fault| &*fault.observation), format!("margin-inline-end: {margin}px"));
    let reason = "Small targets need 24 px from centre to centre";
    let (edits, place) = restyle(kin_of(faults), pages, reason, &[&line], situation)?;
    let description = format!("Set a margin of {margin} px after {place}");
    Ok(Fix::new(edits, "Give small targets room", description).styling(&["margin"]))
}

fn enlarge(faults: &[&Fault], least: u32, situation: &Situation) -> Result<Fix, String> {
    let is_inline = matches!(faults[0].sighting.hints, Some(Hints::Kin { is_inline: true, .. }));
    let (needed, step) = (usize::from(!is_inline).., least / 4);
    let classes = ["inline-block".into(), format!("min-h-{step}"), format!("min-w-{step}")]
        [needed.clone()]
    .join(" ");
    // Tailwind before 3.4 has no such classes.
    let (edits, place) = match add_class(faults, &classes, situation)
        .filter(|_| !situation.fell_short)
    {
        Some(edits) => {
            (edits, format!("{}, with the classes {classes}", faults[0].sighting.element.name))
        }
        None => {
            let [width, height] = ["width", "height"].map(|own| format!("min-{own}: {least}px"));
            let lines = &["display: inline-block", &width, &height][needed];
            let pages = faults.iter().map(|fault| &*fault.observation);
            restyle(kin_of(faults), pages, "The least size of a target", lines, situation)?
        }
    };
    let description = format!("Set a least size of {least} px for {place}");
    let fix = Fix::new(edits, "Make small targets large enough", description);
    Ok(fix.styling(&["display", "min-width", "min-height"]))
}
