//! Text contrast, mended at the declaration that causes it, for every place where that applies.

mod blend;
mod culprit;
mod fade;
mod gradient;
mod shades;
mod states;
mod surface;
mod text;
mod utility;

pub use culprit::{Culprit, Role, culprit};
pub use utility::written_utility;

use super::styles::NewValue;
use super::{Fault, Fix, Situation};
use crate::config::Level;

use crate::snapshot::{Legibility, Text};
use crate::source::Property;
use shades::Palette;

pub const RULES: [&str; 2] = ["color-contrast", "color-contrast-enhanced"];
/// Keeps a result clear of the threshold, whoever rounds it.
const MARGIN: f32 = 0.03;
/// For a second try, where something unseen such as a shadow ate the first margin.
const WIDER_MARGIN: f32 = 0.4;

/// In OKLab. A colour that moves further is a change of design, which someone should look at.
const NOTICEABLE: f32 = 0.2;

/// A fix, and the texts that it mends.
type Mending<'a> = (Fix, Vec<&'a Text>);

pub fn message(fault: &Fault) -> Option<String> {
    let (problem, text) = (fault.problem(), fault.text()?);
    if problem.undecided {
        return Some("The contrast of this text could not be measured".into());
    }
    let background = *text.backgrounds.first()?;
    Some(format!(
        "Text in {} on {} has a contrast of {}:1 and needs {}:1",
        text.color?.css(),
        background.css(),
        problem.measured?,
        problem.required?,
    ))
}

pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let variables = &situation.assessment.variables;
    let mut culprit = faults[0].text().and_then(|text| culprit(text, variables)).ok_or(
        "Its colour is not set by any of the site's own stylesheets: it comes from the browser, \
         a script or another site.",
    )?;
    culprit.themed = culprit.themed.take().or_else(|| set_by_script(&culprit, situation));
    let failing: Vec<_> = faults
        .iter()
        .filter_map(|fault| fault.text().filter(|text| is_explained(text, fault)))
        .collect();
    if failing.is_empty() {
        return Err("Something besides its own colours fades it, such as the opacity of a box around it. Change that by hand.".into());
    }
    let goal = Goal {
        palette: Palette { site: situation.assessment, role: culprit.role.of_tokens() },
        failing,
        level: situation.assessment.rulebook.level,
        margin: if situation.fell_short || situation.was_rejected { WIDER_MARGIN } else { MARGIN },
    };
    let goal = if goal.palette.has_tokens() { goal.without_margin() } else { goal };
    let (mut fix, mended) =
        match (utility::fix(&culprit, &goal.without_margin(), situation)?, culprit.role) {
            (Some(swap), _) => swap,
            (_, Role::Text | Role::Surface)
                if culprit.themed.is_some() && !goal.palette.has_tokens() =>
            {
                blend::fix(&culprit, &goal, situation)?
            }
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
        .zip(fault.problem().measured)
        .is_none_or(|(known, measured)| known - (measured as f32) < WIDER_MARGIN)
}

fn needs_own_variable(variable: &str) -> String {
    format!(
        "Its colour comes from {variable}, which has several values and other uses. Choose a variable that is meant for this."
    )
}

fn holds(texts: &[&Text], text: &Text) -> bool {
    texts.iter().any(|other| std::ptr::eq(*other, text))
}

/// The texts to mend, and what every other text must keep.
struct Goal<'a> {
    palette: Palette<'a>,
    failing: Vec<&'a Text>,
    level: Level,
    margin: f32,
}

impl Goal<'_> {
    /// For colours that are given rather than sought: a bare pass has to do.
    fn without_margin(&self) -> Self {
        Self {
            margin: if self.margin == MARGIN { 0.0 } else { self.margin },
            failing: self.failing.clone(),
            ..*self
        }
    }

    /// Refuses a literal that would cut a text off from its theme.
    fn respect_theme(&self, culprit: &Culprit, values: &[NewValue]) -> Result<(), String> {
        match &culprit.themed {
            Some(variable)
                if values.first().is_none_or(|value| !value.text.starts_with("var(")) =>
            {
                Err(needs_own_variable(variable))
            }
            _ => Ok(()),
        }
    }

    /// Why no colour was found.
    fn dead_end(&self, without_tokens: &str) -> String {
        match self.palette.has_tokens() {
        true => "No token of this role has enough contrast here, and tokens are never redefined. Add one, or change the design.".into(),
        false => without_tokens.into(),
    }
    }

    fn required(&self, text: &Text) -> f32 {
        match (self.level, text.large) {
            (Level::AAA, false) => 7.0,
            (Level::AAA, true) | (_, false) => 4.5,
            (_, true) => 3.0,
        }
    }

    fn is_target(&self, text: &Text) -> bool {
        text.verdict == Legibility::Fail && holds(&self.failing, text)
    }

    /// The contrast that a text must have afterwards: enough, or for a bystander no less than now.
    fn floor(&self, text: &Text) -> f32 {
        let enough = self.required(text) + self.margin;
        match text.contrast() {
            Some(now) if !self.is_target(text) => enough.min(now - 0.001),
            _ => enough,
        }
    }
}
