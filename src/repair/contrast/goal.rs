//! What a change of colour has to reach, and to keep.

use super::super::styles::NewValue;
use super::Culprit;
use super::culprit::MARGIN;
use super::shades::Palette;
use crate::config::Level;
use crate::observation::{Legibility, Text};
use crate::repair::Fix;

/// For a second try, where something unseen such as a shadow ate the first margin.
pub const WIDER_MARGIN: f32 = 0.4;
/// In OKLab. A colour that moves further is a change of design, which someone should look at.
pub const NOTICEABLE: f32 = 0.2;

/// A fix, and the texts that it mends.
pub type Mending<'a> = (Fix, Vec<&'a Text>);

pub fn needs_own_variable(variable: &str) -> String {
    format!(
        "Its colour comes from {variable}, which has several values and other uses. Choose a variable that is meant for this."
    )
}

pub fn holds(texts: &[&Text], text: &Text) -> bool {
    texts.iter().any(|other| std::ptr::eq(*other, text))
}

/// The texts to mend, and what every other text must keep.
pub struct Goal<'a> {
    pub palette: Palette<'a>,
    pub failing: Vec<&'a Text>,
    /// The selectors of the states that lay some of the colour's texts over something else.
    pub veils: &'a [&'a str],
    pub level: Level,
    pub margin: f32,
}

impl Goal<'_> {
    /// For colours that are given rather than sought: a bare pass has to do.
    pub fn without_margin(&self) -> Self {
        let margin = if self.margin == MARGIN { 0.0 } else { self.margin };
        Self { margin, failing: self.failing.clone(), ..*self }
    }

    /// Refuses a literal that would cut a text off from its theme.
    pub fn respect_theme(&self, culprit: &Culprit, values: &[NewValue]) -> Result<(), String> {
        let is_literal = values.first().is_none_or(|value| !value.text.starts_with("var("));
        let cut_off = culprit.themed.as_ref().filter(|_| is_literal);
        cut_off.map_or(Ok(()), |variable| Err(needs_own_variable(variable)))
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
