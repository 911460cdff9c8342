//! One element that a fix mends, by which the fix is shown.

use crate::assessment::{Fault, MeasuredTree};
use crate::model::{Area, Picture, Speech, View};
use crate::observation::{Announced, Observation};
use serde::{Deserialize, Serialize};

/// In CSS pixels.
pub const MARGINS: (f32, f32) = (48.0, 20.0);
pub const LARGEST: (f32, f32) = (480.0, 180.0);
/// For a model.
pub const SURROUNDINGS: f32 = 60.0;
pub const TALLEST: f32 = 1200.0;

#[derive(Debug, Serialize, Deserialize)]
pub struct Example {
    pub view: View,
    pub area: Area,
    pub text: String,
    #[serde(default)]
    pub identity: [String; 4],
}

impl Example {
    pub fn of(fault: &Fault) -> Self {
        let element = &fault.sighting.element;
        let (view, text) = (fault.view().clone(), element.text.clone());
        Self { view, area: element.area, text, identity: element.identity() }
    }

    /// The whole element, up to a size that a model takes.
    pub fn surroundings(&self) -> Option<Area> {
        let area = self.area.grown(SURROUNDINGS, SURROUNDINGS);
        self.is_drawn().then(|| Area { bottom: area.bottom.min(area.top + TALLEST), ..area })
    }

    pub fn is_drawn(&self) -> bool {
        self.area.right > self.area.left.max(0.0) && self.area.bottom > self.area.top
    }

    pub fn observation<'a>(&self, state: &'a MeasuredTree) -> Option<&'a Observation> {
        state.assessment.observation(&self.view)
    }

    pub fn listed<'a>(&self, state: &'a MeasuredTree) -> Option<&'a Announced> {
        let photo = self.observation(state)?.photo.as_ref()?;
        photo.elements.iter().find(|listed| listed.identity == self.identity)
    }

    pub fn speech(&self, start: &MeasuredTree, end: &MeasuredTree) -> Option<Speech> {
        let (before, after) =
            (self.listed(start)?.speech.clone()?, self.listed(end)?.speech.clone()?);
        (before != after).then_some(Speech { before, after })
    }

    /// Around the part of the element that looks different, wherever other fixes have pushed it.
    pub fn crops(
        &self,
        (start, then): (&MeasuredTree, &Picture),
        (end, now): (&MeasuredTree, &Picture),
    ) -> Option<(Vec<u8>, Vec<u8>)> {
        let area_in = |state| self.listed(state).map_or(self.area, |listed| listed.area);
        let (before, after) = (area_in(start), area_in(end));
        let offset = ((after.left - before.left).round(), (after.top - before.top).round());
        let whole = before.around(after.shifted(-offset.0, -offset.1));
        let searched = Area { bottom: whole.bottom.min(whole.top + TALLEST), ..whole };
        let changed = then.changed_part(searched, now, offset);
        // A control that grows may show it only in how far it stands from the next.
        let has_grown = whole != before;
        let frame = changed.or(has_grown.then_some(whole))?.grown(MARGINS.0, MARGINS.1);
        let (left, top) = (frame.left.max(0.0), frame.top.max(0.0));
        let right = frame.right.min(left + LARGEST.0);
        let frame = Area { left, top, right, bottom: frame.bottom.min(top + LARGEST.1) };
        let crops = then.crop(frame).zip(now.crop(frame.shifted(offset.0, offset.1)));
        crops.filter(|(before, after)| before != after)
    }
}
