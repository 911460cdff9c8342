//! Shows each change in the starting tree and the final one: as pictures, or as what a screen reader says.

use super::session::Kept;
use crate::bench::State;
use crate::model::{Area, Change, Picture, Pictures, Speech, View, fingerprint};
use crate::rules::Fault;
use crate::snapshot::{Listed, Page};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In CSS pixels.
const MARGINS: (f32, f32) = (48.0, 20.0);
const LARGEST: (f32, f32) = (480.0, 180.0);
/// For a model.
const SURROUNDINGS: f32 = 60.0;
const TALLEST: f32 = 1200.0;

/// PNG files, by name.
pub type Album = BTreeMap<String, Vec<u8>>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Example {
    view: View,
    area: Area,
    text: String,
    #[serde(default)]
    identity: [String; 4],
}

impl Example {
    pub fn of(fault: &Fault) -> Self {
        let element = &fault.problem().element;
        Self {
            view: fault.snapshot.view.clone(),
            area: element.area,
            text: element.text.clone(),
            identity: element.identity(),
        }
    }

    /// The whole element, up to a size that a model takes.
    pub fn surroundings(&self) -> Option<Area> {
        let area = self.area.grown(SURROUNDINGS, SURROUNDINGS);
        self.is_drawn().then(|| Area { bottom: area.bottom.min(area.top + TALLEST), ..area })
    }

    fn is_drawn(&self) -> bool {
        self.area.right > self.area.left.max(0.0) && self.area.bottom > self.area.top
    }

    fn page<'a>(&self, state: &'a State) -> Option<&'a Page> {
        Some(&state.assessment.snapshots.iter().find(|snapshot| snapshot.view == self.view)?.page)
    }

    fn listed<'a>(&self, state: &'a State) -> Option<&'a Listed> {
        self.page(state)?.roster.iter().find(|listed| listed.identity == self.identity)
    }

    fn speech(&self, start: &State, end: &State) -> Option<Speech> {
        let (before, after) =
            (self.listed(start)?.speech.clone()?, self.listed(end)?.speech.clone()?);
        (before != after).then_some(Speech { before, after })
    }

    /// Around the part of the element that looks different, wherever other fixes have pushed it.
    fn crops(
        &self,
        (start, then): (&State, &Picture),
        (end, now): (&State, &Picture),
    ) -> Option<(Vec<u8>, Vec<u8>)> {
        let area_in = |state| self.listed(state).map_or(self.area, |listed| listed.area);
        let (before, after) = (area_in(start), area_in(end));
        let offset = ((after.left - before.left).round(), (after.top - before.top).round());
        let whole = before.around(after.shifted(-offset.0, -offset.1));
        let changed = then.changed_part(
            Area { bottom: whole.bottom.min(whole.top + TALLEST), ..whole },
            now,
            offset,
        );
        // A control that grows may show it only in how far it stands from the next.
        let has_grown = whole != before;
        let frame = changed.or(has_grown.then_some(whole))?.grown(MARGINS.0, MARGINS.1);
        let (left, top) = (frame.left.max(0.0), frame.top.max(0.0));
        let frame = Area {
            left,
            top,
            right: frame.right.min(left + LARGEST.0),
            bottom: frame.bottom.min(top + LARGEST.1),
        };
        then.crop(frame)
            .zip(now.crop(frame.shifted(offset.0, offset.1)))
            .filter(|(before, after)| before != after)
    }
}

/// The changes, each with its evidence where it has any.
pub fn illustrated(kept: &[&Kept], start: &State, end: &State) -> (Vec<Change>, Album) {
    let mut changes: Vec<_> = kept.iter().map(|kept| kept.change.clone()).collect();
    let mut album = Album::new();
    for (change, kept) in changes.iter_mut().zip(kept).filter(|(_, kept)| !kept.only_recolors) {
        change.speech = kept.examples().find_map(|example| example.speech(start, end));
    }
    // View by view, as a page's picture is large. An element may lie under another, or lower than the picture reaches.
    for rank in 0..kept.iter().map(|kept| kept.examples().count()).max().unwrap_or(0) {
        let mut by_view: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (change, kept) in changes
            .iter_mut()
            .zip(kept)
            .filter(|(change, kept)| change.pictures.is_none() && !kept.is_unseen)
        {
            if let Some(example) = kept.examples().nth(rank).filter(|example| example.is_drawn()) {
                by_view.entry(&example.view).or_default().push((change, example));
            }
        }
        for members in by_view.into_values() {
            let picture = |state| members[0].1.page(state)?.picture();
            let Some((then, now)) = picture(start).zip(picture(end)) else { continue };
            for (change, example) in members {
                let Some((before, after)) = example.crops((start, &then), (end, &now)) else {
                    continue;
                };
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
    }
    (changes, album)
}
