//! The pictures and the diff of a run.

use crate::assessment::{Assessment, KnownBy};
use crate::loops::fix::Album;
use crate::model::{Area, View};
use std::collections::{BTreeMap, BTreeSet};

const MOST_SCREENSHOTS: usize = 12;

/// What the page shows besides the outcome.
#[derive(Default)]
pub struct Exhibits {
    pub(super) shots: Vec<Shot>,
    pub(super) album: Album,
    pub(super) diff: String,
}

pub(super) struct Shot {
    pub view: View,
    pub png: Vec<u8>,
    /// Each with its finding's id.
    pub boxes: Vec<(String, Area)>,
}

impl Exhibits {
    /// What is left in the final tree, and what was changed since `start`.
    pub fn of_loop(finished: &crate::loops::fix::Finished, start: &crate::source::Tree) -> Self {
        let of_end = |end: &crate::assessment::MeasuredTree| Self {
            album: finished.album.clone(),
            diff: end.tree.diff_since(start),
            ..Self::of(&end.assessment)
        };
        finished.end.as_ref().map(of_end).unwrap_or_default()
    }

    /// The views with the most findings that count.
    pub fn of(site: &Assessment) -> Self {
        let mut views: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        let counted = site.faults.iter().filter(|fault| fault.new && !fault.waived);
        for fault in counted.filter(|fault| fault.known_by != KnownBy::Page) {
            let area = fault.sighting.element.area;
            let (_, boxes) = views.entry(fault.view()).or_insert((&fault.observation, Vec::new()));
            boxes.extend((area.right > area.left.max(0.0)).then(|| (fault.finding.clone(), area)));
        }
        let mut views: Vec<_> =
            views.into_values().filter(|(_, boxes)| !boxes.is_empty()).collect();
        views.sort_by_cached_key(|(_, boxes)| {
            std::cmp::Reverse(boxes.iter().map(|own| &own.0).collect::<BTreeSet<_>>().len())
        });
        let shots = views.into_iter().filter_map(|(observation, boxes)| {
            Some(Shot { view: observation.view.clone(), png: observation.png()?, boxes })
        });
        Self { shots: shots.take(MOST_SCREENSHOTS).collect(), ..Self::default() }
    }
}
