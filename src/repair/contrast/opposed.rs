//! Frees a variable to move, by giving another of its steps to the few uses that need it to go the other way.

use super::family::Family;
use super::uses::Use;
use crate::model::Rgba;
use crate::repair::{Fix, Situation, styles};
use crate::source::DeclarationRef;

const MOST_READERS: usize = 2;

/// Whether the uses to leave out are those on dark backgrounds: they are where fewer texts fail.
pub fn lesser_side(all: &[Use]) -> Option<bool> {
    let failing = |side| all.iter().filter(|own| own.is_target && own.is_on_dark() == side).count();
    let (on_dark, on_light) = (failing(Some(true)), failing(Some(false)));
    (on_dark != on_light).then_some(on_dark < on_light)
}

/// The edits for the declarations through which the move would harm a text. `None` where one has no step to take.
pub fn diverted(
    variable: &DeclarationRef,
    (all, family): (&[Use], &Family),
    (old, new): (Rgba, Rgba),
    situation: &Situation,
) -> Option<Fix> {
    let reader_of = |own: &Use| {
        let links = own.text.chain.windows(2).find(|links| links[1] == *variable)?;
        Some(links[0].clone())
    };
    let mut fix = Fix::default();
    for harmed in all.iter().filter(|own| !own.bears((old, new))) {
        let reader = reader_of(harmed)?;
        if fix.recolors.contains(&reader) {
            continue;
        }
        let is_plain = reader.source().color_text()? == format!("var({})", variable.key());
        (is_plain && fix.recolors.len() < MOST_READERS).then_some(())?;
        let through: Vec<_> =
            all.iter().filter(|own| reader_of(own).as_ref() == Some(&reader)).collect();
        let steps = family.left_behind(new).filter(|step| {
            through
                .iter()
                .all(|own| own.bears((old, step.1)) && own.is_on_dark() == harmed.is_on_dark())
        });
        let rank = |color: Rgba| {
            let failing = through.iter().filter(|own| !own.takes((old, color))).count();
            (failing, (color.distance(old) * 1000.0) as u32)
        };
        let step = steps.min_by_key(|step| rank(step.1))?.0.key();
        let (edits, place) = styles::set_color(&reader, format!("var({step})"), situation).ok()?;
        fix.patch.0.extend(edits);
        fix.description += &format!("; {} now reads {step}{place}", styles::name_of(&reader));
        fix.recolors.push(reader);
    }
    Some(fix)
}
