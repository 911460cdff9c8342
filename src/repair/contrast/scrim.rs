//! Darkens the picture behind white text, which then stays white.

use super::culprit::is_near_white;
use super::goal::{Goal, Mending, WIDER_MARGIN};
use crate::model::Rgba;
use crate::observation::Text;
use crate::repair::{Fix, Situation, kin};

/// In sixteenths of its brightness. Any darker, and the picture would be lost.
const DARKEST: u8 = 6;

/// The selector of the box whose picture lies behind a white text.
pub fn box_behind(text: &Text) -> Option<String> {
    let surface = text
        .surface
        .as_ref()
        .filter(|own| own.is_picture && text.color.is_some_and(is_near_white))?;
    let class = kin::shared_class(vec![surface.names.clone()])?;
    Some(if surface.names[0] == "div" { class } else { format!("{}{class}", surface.names[0]) })
}

pub fn fix<'a>(goal: &Goal<'a>, situation: &Situation<'a>) -> Result<Mending<'a>, String> {
    let by_hand =
        "Its picture would have to be very dark. Choose another, or give the text a background.";
    let selector = box_behind(goal.failing[0]).ok_or(by_hand)?;
    // A picture is cut differently at each width.
    let passes = |text: &&Text, level: f32| {
        let (mut dimmed, share) = ((*text).clone(), level / 255.0);
        dimmed
            .backgrounds
            .iter_mut()
            .for_each(|own| *own = Rgba(own.0 * share, own.1 * share, own.2 * share, 1.0));
        dimmed.contrast().is_some_and(|ratio| ratio >= goal.required(text) + WIDER_MARGIN)
    };
    let mut levels = (DARKEST..15).rev().map(|step| f32::from(step * 17));
    let level =
        levels.find(|&level| goal.failing.iter().all(|text| passes(text, level))).ok_or(by_hand)?;
    let shade = Rgba(level, level, level, 1.0).css();
    let lines = [&format!("background-color: {shade}"), "background-blend-mode: multiply"];
    let (edits, place) = kin::restyle(
        &selector,
        goal.views(),
        "Dims the picture under white text",
        &lines,
        situation,
    )?;
    let description = format!("Dimmed the picture by multiplying it with {shade}, for {place}");
    let fix = Fix::new(edits, format!("Dim the picture of {selector}"), description)
        .styling(&["background"]);
    Ok((Fix { spreads: true, ..fix.for_review() }, goal.failing.clone()))
}
