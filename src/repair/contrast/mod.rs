//! Text contrast, mended at the declaration that causes it, for every place where that applies.

mod blend;
mod culprit;
mod dark;
mod fade;
mod goal;
mod gradient;
mod purpose;
mod shades;
mod states;
mod surface;
mod text;
mod utility;
mod utility_class;

use crate::assessment::Fault;
use crate::observation::{Observation, Sighting};
use crate::tokens::Tokens;
use culprit::MARGIN;
pub use culprit::{Culprit, Role, culprit};
use goal::{Goal, WIDER_MARGIN, holds};
pub use utility::written_utility;
pub use utility_class::is_step;

use super::{Fix, Situation};

use crate::observation::Text;
use crate::source::Property;
use shades::Palette;
use std::collections::BTreeSet;

/// A rule's check: gives each sighting its colours in words.
pub fn explained(
    mut sightings: Vec<Sighting>,
    observation: &Observation,
    _: &Tokens,
) -> Vec<Sighting> {
    let message = |own: &Sighting| {
        let text = observation.page.texts.get(own.text?)?;
        if own.undecided {
            return Some("The contrast of this text could not be measured".into());
        }
        let (ink, behind) = (text.color?.css(), text.backgrounds.first()?.css());
        let (measured, required) = own.measured.zip(own.required)?;
        Some(format!(
            "Text in {ink} on {behind} has a contrast of {measured}:1 and needs {required}:1"
        ))
    };
    sightings.iter_mut().for_each(|own| own.message = message(own));
    sightings
}

pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let variables = &situation.assessment.variables;
    let mut culprit = faults[0].text().and_then(|text| culprit(text, variables)).ok_or(
        "Its colour is not set by any of the site's own stylesheets: it comes from the browser, \
         a script or another site.",
    )?;
    // A variable may have readers that no stylesheet shows, so the next try leaves it alone.
    if let Some(used) = faults[0].text().and_then(|text| text.chain.first())
        && situation.rejections > 0
        && culprit.role == Role::Text
        && culprit.themed.is_none()
        && !variables.is_themed(culprit.declaration.property.name())
    {
        culprit.declaration = used.clone();
    }
    culprit.themed = culprit.themed.take().or_else(|| set_by_script(&culprit, situation));
    let texts = faults.iter().filter_map(|own| own.text().filter(|text| is_explained(text, own)));
    // A colour that suits the veil would be lost wherever the same class shows none.
    let veils = veils_over(&culprit, situation);
    let (overlaid, failing): (Vec<_>, Vec<_>) =
        texts.partition(|text| text.opened_by().is_some_and(|own| veils.contains(&own)));
    if failing.is_empty() && !overlaid.is_empty() {
        return Err(
            "It opens over something else, with no background of its own. Give it one.".into()
        );
    }
    if failing.is_empty() {
        return Err("Something besides its own colours fades it, such as the opacity of a box around it. Change that by hand.".into());
    }
    if let Some(why) = purpose::of(faults, culprit.role) {
        return Err(why.into());
    }
    let goal = Goal {
        palette: Palette { site: situation.assessment, role: culprit.role.of_tokens() },
        failing,
        veils: &veils,
        level: situation.assessment.rulebook.level,
        margin: if situation.fell_short || situation.rejections > 0 {
            WIDER_MARGIN
        } else {
            MARGIN
        },
    };
    let goal = if goal.palette.has_tokens() { goal.without_margin() } else { goal };
    let swap = utility::fix(&culprit, &goal.without_margin(), situation)?;
    let is_themed = culprit.themed.is_some() && !goal.palette.has_tokens();
    let (mut fix, mended) = match (swap, culprit.role) {
        (Some(swap), _) => swap,
        (_, Role::Text | Role::Surface) if is_themed => blend::fix(&culprit, &goal, situation)?,
        (_, Role::Text) => text::fix(&culprit, &goal, situation)?,
        (_, Role::Surface) if culprit.declaration.property == Property::Gradient => {
            gradient::fix(&culprit, &goal, situation)?
        }
        (_, Role::Surface) => surface::fix(&culprit, &goal, situation)?,
        (_, Role::Fade) => fade::fix(&culprit, &goal, situation)?,
    };
    let is_left = |fault: &&&Fault| !fault.text().is_some_and(|text| holds(&mended, text));
    fix.leaves = faults.iter().filter(is_left).map(|f| f.lineage).collect();
    if let Property::Variable(name) = &culprit.declaration.property
        && variables.has_other_roles(name, culprit.role.of_tokens())
    {
        fix.description += "; its few other uses in this theme change too";
        fix.needs_review = true;
    }
    fix.recolors.push(culprit.declaration.clone());
    Ok(fix)
}

/// The selectors of the states that lay a text in or on this colour over something else.
fn veils_over<'a>(culprit: &Culprit, situation: &Situation<'a>) -> Vec<&'a str> {
    let is_use = |text: &&Text| {
        text.chain.iter().chain(text.surface_chain()).any(|own| *own == culprit.declaration)
    };
    let overlaid =
        situation.assessment.all_texts().filter(|text| text.is_overlaid()).filter(is_use);
    let states: BTreeSet<_> = overlaid.filter_map(Text::opened_by).collect();
    states.into_iter().collect()
}

/// A variable that no stylesheet gives several values, though the texts that read it differ in colour.
fn set_by_script(culprit: &Culprit, situation: &Situation) -> Option<String> {
    let declaration = &culprit.declaration;
    let variable = declaration.reads.first().filter(|_| culprit.role == Role::Text)?;
    let uses = situation.assessment.texts().filter(|text| text.chain.last() == Some(declaration));
    let mut colors = uses.filter_map(|text| Some(text.color?.bytes()));
    let first = colors.next()?;
    colors.any(|color| color != first).then(|| variable.clone())
}

/// Whether the colours that we know of give the contrast that was measured.
fn is_explained(text: &Text, fault: &Fault) -> bool {
    text.contrast()
        .zip(fault.sighting.measured)
        .is_none_or(|(known, measured)| known - (measured as f32) < WIDER_MARGIN)
}
