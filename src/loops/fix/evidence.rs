//! Crops each change out of the pictures of the starting tree and the final one.

use super::session::Kept;
use crate::bench::State;
use crate::model::{Area, Change, Pictures, View, fingerprint};
use crate::rules::Fault;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In CSS pixels.
const MARGINS: (f32, f32) = (60.0, 24.0);
const LARGEST: (f32, f32) = (420.0, 180.0);

/// PNG files, by name.
pub type Album = BTreeMap<String, Vec<u8>>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Example {
    view: View,
    area: Area,
    text: String,
}

impl Example {
    pub fn of(fault: &Fault) -> Self {
        let element = &fault.problem().element;
        Self { view: fault.snapshot.view.clone(), area: element.area, text: element.text.clone() }
    }

    /// The whole element, up to a size that a model takes.
    pub fn surroundings(&self) -> Option<Area> {
        let area = self.area.grown(MARGINS.0, MARGINS.0);
        self.frame().map(|_| Area { bottom: area.bottom.min(area.top + 1200.0), ..area })
    }

    fn frame(&self) -> Option<Area> {
        let area = self.area.grown(MARGINS.0, MARGINS.1);
        let is_drawn =
            self.area.right > self.area.left.max(0.0) && self.area.bottom > self.area.top;
        // Text may stand anywhere in a wide block, so only its height is cut.
        let widest = if self.text.is_empty() { LARGEST.0 } else { f32::MAX };
        is_drawn.then(|| Area {
            right: area.right.min(area.left + widest),
            bottom: area.bottom.min(area.top + LARGEST.1),
            ..area
        })
    }
}

/// The changes, each with the names of its pictures where it has any.
pub fn illustrated(kept: &[&Kept], start: &State, end: &State) -> (Vec<Change>, Album) {
    let mut changes: Vec<_> = kept.iter().map(|kept| kept.change.clone()).collect();
    let mut by_view: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (change, example) in changes
        .iter_mut()
        .zip(kept)
        .filter_map(|(change, kept)| Some((change, kept.example.as_ref()?)))
    {
        by_view.entry(&example.view).or_default().push((change, example));
    }
    let mut album = Album::new();
    for (view, members) in by_view {
        let picture = |state: &State| {
            state
                .assessment
                .snapshots
                .iter()
                .find(|snapshot| snapshot.view == *view)?
                .page
                .picture()
        };
        let Some((then, now)) = picture(start).zip(picture(end)) else { continue };
        for (change, example) in members {
            let crops = example.frame().and_then(|frame| then.crop(frame).zip(now.crop(frame)));
            let Some((before, after)) = crops else { continue };
            // Not from the pixels, so that a second run names the same files.
            let name = fingerprint([&change.finding, &change.description, &example.text]);
            let names = Pictures {
                before: format!("{name}-before.png"),
                after: format!("{name}-after.png"),
            };
            album.extend([(names.before.clone(), before), (names.after.clone(), after)]);
            change.pictures = Some(names);
        }
    }
    (changes, album)
}
