//! Tells an edit that lies in plain sight from one that a state may show otherwise.

use super::unseen::{end_of, is_undrawn};
use crate::model::Patch;
use crate::observation::Observation;
use crate::source::{Kind, Tree};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// In what an edit takes away or adds: it may style, run or be opened by something elsewhere.
const FAR_REACHING: [&str; 8] =
    ["<script", "<style", "<link", "<meta", "<template", "<button", "<base", "id="];

/// Whether all that changed is markup that every view of its page shows at rest, and that is no control's.
pub fn shows_at_rest(
    views: &[Arc<Observation>],
    base: &Tree,
    head: &Tree,
    changed: &BTreeSet<String>,
) -> bool {
    let is_plain = |file: &String| {
        let (then, now) =
            (base.read(file)?, head.read(file).filter(|_| Kind::of(file) == Some(Kind::Html))?);
        let undoing = Patch::between(file, &now, &then)?;
        let mut users = views.iter().filter(|own| own.loads(file)).peekable();
        users.peek()?;
        Some(users.all(|view| lies_open(view, file, &undoing) == Some(true)))
    };
    changed.iter().all(|file| is_plain(file) == Some(true))
}

/// The ranges of `undoing` are the edit's places, and its texts what stood there.
fn lies_open(view: &Observation, file: &str, undoing: &Patch) -> Option<bool> {
    let document = view.documents().find(|own| own.source.as_deref() == Some(file))?;
    let indexes = |stamps: Vec<&String>| -> HashSet<usize> {
        let tags = stamps.into_iter().flat_map(|own| view.tags(own));
        tags.filter(|own| Arc::ptr_eq(&own.document, document)).map(|own| own.index).collect()
    };
    let shown = indexes(view.outlook.shown.iter().collect());
    let controls = indexes(view.outlook.controls.iter().map(|own| &own.stamp).collect());
    let tags = || document.tags.iter().enumerate();
    Some(undoing.0.iter().all(|edit| {
        let (from, to) = (edit.range.start, edit.range.end);
        let texts = format!("{} {}", edit.text, document.text(&edit.range)).to_lowercase();
        let around: Vec<_> =
            tags().filter(|(_, tag)| tag.range.end <= from && from < end_of(tag)).collect();
        let touched = tags().filter(|(_, tag)| tag.range.start < to && from < tag.range.end);
        // With all that they hold, which their attributes may restyle.
        let end = touched.map(|(_, tag)| end_of(tag)).max().unwrap_or(from);
        let mut within = tags().filter(|(_, tag)| from < tag.range.end && tag.range.start < end);
        // What was taken away may have been hidden.
        edit.text.matches('<').count() <= document.text(&edit.range).matches('<').count()
            && !FAR_REACHING.iter().any(|own| texts.contains(own))
            && around.last().is_some_and(|(at, _)| shown.contains(at))
            && around.iter().all(|(at, _)| !controls.contains(at))
            && within.all(|(at, tag)| {
                !controls.contains(&at) && (shown.contains(&at) || is_undrawn(document, tag))
            })
    }))
}
