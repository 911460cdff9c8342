//! Shows each change in the starting tree and the final one: as pictures, or as what a screen reader says.

use super::session::Kept;
use crate::assessment::MeasuredTree;
use crate::loops::pictures;
use crate::model::{Change, fingerprint};
use std::collections::BTreeMap;

/// PNG files, by name.
pub type Album = BTreeMap<String, Vec<u8>>;

/// The changes, each with its evidence where it has any.
pub fn illustrated(
    kept: &[&Kept],
    start: &MeasuredTree,
    end: &MeasuredTree,
) -> (Vec<Change>, Album) {
    let mut changes: Vec<_> = kept.iter().map(|kept| kept.change.clone()).collect();
    let mut album = Album::new();
    for (change, kept) in changes.iter_mut().zip(kept).filter(|(_, kept)| !kept.only_recolors) {
        change.speech = kept.examples().find_map(|example| example.speech(start, end));
    }
    // View by view, as a page's picture is large. An element may lie under another, or lower than the picture reaches.
    for rank in 0..kept.iter().map(|kept| kept.examples().count()).max().unwrap_or(0) {
        let mut by_view: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let lacking = changes.iter_mut().zip(kept).filter(|(change, _)| change.pictures.is_none());
        for (change, kept) in lacking.filter(|(_, kept)| !kept.is_unseen) {
            if let Some(example) = kept.examples().nth(rank).filter(|example| example.is_drawn()) {
                by_view.entry(&example.view).or_default().push((change, example));
            }
        }
        for members in by_view.into_values() {
            let picture = |state| members[0].1.observation(state)?.picture();
            let Some((then, now)) = picture(start).zip(picture(end)) else { continue };
            for (change, example) in members {
                let Some((before, after)) = example.crops((start, &then), (end, &now)) else {
                    continue;
                };
                // Not from the pixels, so that a second run names the same files.
                let name = fingerprint([&change.finding, &change.description, &example.text]);
                let names = pictures::named(&name);
                album.extend([(names.before.clone(), before), (names.after.clone(), after)]);
                change.pictures = Some(names);
            }
        }
    }
    (changes, album)
}
