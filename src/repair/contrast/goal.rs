//! What a change of colour has to reach, and to keep.

use super::super::styles::NewValue;
use super::Culprit;
use super::culprit::MARGIN;
use super::reference::reads_variable;
use super::shades::Palette;
use crate::config::Level;
use crate::observation::{Legibility, Observation, Text};
use crate::repair::{Fix, Situation};

/// For a second try, where something unseen such as a shadow ate the first margin.
pub const WIDER_MARGIN: f32 = 0.4;
/// In OKLab. A colour that moves further is a change of design, which someone should look at.
pub const NOTICEABLE: f32 = 0.2;

/// A fix, and the texts that it mends.
pub type Mending<'a> = (Fix, Vec<&'a Text>);

pub fn needs_own_variable(variable: &str) -> String {
    format!(
        "Its colour comes from {variable}, and no shade of that suits all of its uses. Give this use a variable of its own."
    )
}

pub fn holds(texts: &[&Text], text: &Text) -> bool {
    texts.iter().any(|other| std::ptr::eq(*other, text))
}

/// The texts to mend, and what every other text must keep.
#[derive(Clone)]
pub struct Goal<'a> {
    pub palette: Palette<'a>,
    pub failing: Vec<&'a Text>,
    /// The selectors of the states that lay some of the colour's texts over something else.
    pub veils: Vec<&'a str>,
    pub level: Level,
    pub margin: f32,
    /// White text may turn dark, as its background cannot give way.
    pub may_flip: bool,
}

impl<'a> Goal<'a> {
    /// The views that show a text which is to be mended.
    pub fn views(&self) -> impl Iterator<Item = &'a Observation> {
        let all = self.palette.site.observations.iter().map(|own| &**own);
        all.filter(|own| own.page.texts.iter().any(|text| self.is_target(text)))
    }

    /// For colours that are given rather than sought: a bare pass has to do.
    pub fn without_margin(&self) -> Self {
        let margin = if self.margin == MARGIN { 0.0 } else { self.margin };
        Self { margin, ..self.clone() }
    }

    /// Refuses a literal in place of a variable, or one that would cut a text off from its theme.
    pub fn respect_variables(
        &self,
        culprit: &Culprit,
        values: &[NewValue],
        situation: &Situation,
    ) -> Result<(), String> {
        let is_literal = |value: &NewValue| !value.text.starts_with("var(");
        let replaced = values.iter().find(|own| {
            is_literal(own)
                && own.declaration == culprit.declaration
                && reads_variable(&own.declaration, situation)
        });
        let cut_off = culprit.themed.clone().filter(|_| values.first().is_none_or(is_literal));
        let variable = cut_off.or(replaced.map(|own| own.declaration.source().written().1));
        variable.map_or(Ok(()), |own| Err(needs_own_variable(&own)))
    }

    /// Why no colour was found.
    pub fn dead_end(&self, without_tokens: &str) -> String {
        match self.palette.has_tokens() {
        true => "No token of this role has enough contrast here, and tokens are never redefined. Add one, or change the design.".into(),
        false => without_tokens.into(),
    }
    }

    pub fn required(&self, text: &Text) -> f32 {
        self.level.least_contrast(text.large)
    }

    pub fn is_target(&self, text: &Text) -> bool {
        text.verdict == Legibility::Fail && holds(&self.failing, text)
    }

    /// The contrast that a text must have afterwards: enough, or for a bystander no less than now.
    pub fn floor(&self, text: &Text) -> f32 {
        let enough = self.required(text) + self.margin;
        match text.contrast() {
            Some(now) if !self.is_target(text) => enough.min(now - 0.001),
            _ => enough,
        }
    }
}
