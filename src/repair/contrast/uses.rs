//! The texts that a variable colours or lies behind, and what each asks of it.

use super::culprit::is_near_white;
use super::goal::Goal;
use super::surface::MUTED_ALPHA;
use crate::model::{Rgba, is_lowered};
use crate::observation::Text;
use crate::source::DeclarationRef;

/// In OKLCH lightness: how far a variable may move for the sake of some of its uses alone.
pub const SLIGHT_SHIFT: f32 = 0.12;

pub struct Use<'a> {
    pub text: &'a Text,
    pub is_ink: bool,
    pub is_fill: bool,
    pub is_target: bool,
    pub floor: f32,
}

impl Use<'_> {
    fn ink(&self, new: Rgba) -> Option<Rgba> {
        self.text.color.map(|own| if self.is_ink { new.with_alpha(own.alpha()) } else { own })
    }

    pub fn takes(&self, (old, new): (Rgba, Rgba)) -> bool {
        let (text, fill) = (self.text, self.is_fill.then_some(new));
        let Some(ink) = self.ink(new) else { return true };
        match text.contrast_with(ink, fill) {
            None => !self.is_target && (new.lightness() - old.lightness()).abs() <= SLIGHT_SHIFT,
            Some(ratio) => {
                ratio >= self.floor
                    && text.stands_apart(Some(ink), text.backgrounds_on(fill).next())
            }
        }
    }

    /// For muted white on this fill, it is enough that it can pass by fading less in a later step.
    pub fn can_take(&self, (old, new): (Rgba, Rgba)) -> bool {
        let is_muted = |ink: Rgba| is_near_white(ink) && ink.alpha() < MUTED_ALPHA;
        let ink = self.text.color.filter(|&own| self.is_fill && !self.is_ink && is_muted(own));
        let ratio =
            ink.and_then(|own| self.text.contrast_with(own.with_alpha(MUTED_ALPHA), Some(new)));
        self.takes((old, new)) || ratio.is_some_and(|own| own >= self.floor)
    }

    /// One that fails may go on failing, but not get worse.
    pub fn bears(&self, (old, new): (Rgba, Rgba)) -> bool {
        let after = || self.text.contrast_with(self.ink(new)?, self.is_fill.then_some(new));
        match self.is_target {
            true => (self.text.contrast().zip(after()))
                .is_none_or(|(then, now)| !is_lowered(then, now, self.floor)),
            false => self.takes((old, new)),
        }
    }

    /// For a use as ink alone: whether it lies on something darker than itself.
    pub fn is_on_dark(&self) -> Option<bool> {
        let ink = self.text.color.filter(|_| self.is_ink && !self.is_fill)?;
        Some(self.text.backgrounds.first()?.lightness() < ink.lightness())
    }
}

pub fn uses<'a>(variable: &DeclarationRef, goal: &Goal<'a>) -> Vec<Use<'a>> {
    let one = |text: &'a Text| {
        let (is_ink, is_fill) =
            (text.chain.contains(variable), text.surface_chain().contains(variable));
        (is_ink || is_fill).then(|| Use {
            text,
            is_ink,
            is_fill,
            is_target: goal.is_target(text),
            floor: goal.floor(text),
        })
    };
    goal.palette.site.all_texts().filter_map(one).collect()
}
