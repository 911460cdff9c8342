//! Raises an opacity, where the colour itself would pass.

use super::culprit::looks_disabled;
use super::goal::{Goal, Mending};
use crate::observation::Text;
use crate::repair::{Fix, Situation, styles};
use crate::source::DeclarationRef;

const NOTICEABLE_PERCENT: f32 = 30.0;

pub fn fix<'a>(
    declaration: &DeclarationRef,
    goal: &Goal<'a>,
    situation: &Situation,
) -> Result<Mending<'a>, String> {
    if looks_disabled(declaration) {
        return Err("It is faded to look disabled. If it is, give it `disabled` or `aria-disabled=\"true\"`.".into());
    }
    let written = declaration.color_text().unwrap_or_default();
    let percent = written.strip_suffix('%').and_then(|number| number.parse().ok());
    let old: f32 = percent
        .or_else(|| Some(written.parse::<f32>().ok()? * 100.0))
        .ok_or("Its opacity is computed; raise it by hand.")?;
    let mended_at = |new: u8| -> Vec<&'a Text> {
        let passes = |text: &&Text| {
            let (mut raised, factor) = ((*text).clone(), f32::from(new) / old);
            match raised.veil.as_mut().filter(|own| own.0 < text.opacity) {
                Some((opacity, _)) => *opacity *= factor,
                None => raised.opacity *= factor,
            }
            raised.contrast().is_some_and(|ratio| ratio >= goal.floor(text))
        };
        goal.failing.iter().copied().filter(passes).collect()
    };
    let mended = mended_at(100);
    let new =
        (old as u8..=100).find(|&new| !mended.is_empty() && mended_at(new).len() == mended.len());
    let new = new.ok_or("It is faded more than once; raise its opacity by hand.")?;
    let fraction = (f32::from(new) / 100.0).to_string();
    let text = match percent {
        Some(_) => format!("{new}%"),
        None if written.starts_with('.') => fraction.trim_start_matches('0').to_owned(),
        None => fraction,
    };
    let name = styles::name_of(declaration);
    let description = format!("Raised the opacity of {name} from {written} to {text}");
    let (edits, place) = styles::set_color(declaration, text, situation)?;
    let fix = Fix::new(edits, format!("Raise the text contrast of {name}"), description + &place);
    Ok((Fix { needs_review: f32::from(new) - old > NOTICEABLE_PERCENT, ..fix }, mended))
}
