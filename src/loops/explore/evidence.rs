//! Before and after pictures of a kept change.

use crate::assessment::MeasuredTree;
use crate::model::{Area, Picture, View};

const TOLERANCE: u8 = 12;
/// In CSS pixels.
const HEIGHT: f32 = 420.0;
/// Among the views that have pictures; `None` where none does.
pub fn most_changed(before: &MeasuredTree, after: &MeasuredTree) -> Option<(Picture, Picture)> {
    let pairs = before.assessment.observations.iter().zip(&after.assessment.observations);
    let pairs = pairs.filter(|(then, now)| !std::sync::Arc::ptr_eq(then, now));
    let compared = pairs.filter_map(|(then, now)| then.picture().zip(now.picture()));
    let weighed = compared.map(|pair| (pair.0.mismatch(&pair.1, TOLERANCE).0, pair));
    let (changed, pair) = weighed.max_by_key(|(changed, _)| *changed)?;
    (changed > 0).then_some(pair)
}

/// PNG files of the example, or else of the first place that differs.
pub fn crops(
    before: &MeasuredTree,
    after: &MeasuredTree,
    example: Option<&(View, Area)>,
) -> Option<[Vec<u8>; 2]> {
    let picture = |state: &MeasuredTree, view: &View| state.assessment.observation(view)?.picture();
    let named = example
        .and_then(|(view, area)| Some((picture(before, view)?, picture(after, view)?, area.top)));
    let (then, now, top) = named.or_else(|| {
        let (then, now) = most_changed(before, after)?;
        let (_, row) = then.differences(&now, TOLERANCE).next()?;
        Some((then, now, row as f32))
    })?;
    let top = (top - HEIGHT / 4.0).max(0.0);
    let frame = Area { left: 0.0, top, right: f32::MAX, bottom: top + HEIGHT };
    Some([then.crop(frame)?, now.crop(frame)?])
}
