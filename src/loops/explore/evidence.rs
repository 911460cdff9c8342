//! Before and after pictures of a kept change.

use crate::assessment::MeasuredTree;
use crate::model::{Area, Picture};
use crate::proof::Sight;

/// In CSS pixels: what is shown around a change, the least frame, and the tallest.
const AROUND: (f32, f32) = (40.0, 70.0);
const LEAST: (f32, f32) = (640.0, 320.0);
const TALLEST: f32 = 560.0;

/// Both versions of the view.
pub fn pictures(
    sight: &Sight,
    before: &MeasuredTree,
    after: &MeasuredTree,
) -> Option<[Picture; 2]> {
    let picture = |state: &MeasuredTree| state.assessment.observation(&sight.view)?.picture();
    Some([picture(before)?, picture(after)?])
}

/// PNG files of the first of these places that lies in the pictures.
pub fn crops(
    sights: &[Sight],
    before: &MeasuredTree,
    after: &MeasuredTree,
) -> Option<[Vec<u8>; 2]> {
    sights.iter().find_map(|sight| {
        let [then, now] = pictures(sight, before, after)?;
        // Each from the element's own top, wherever the rest of the change has pushed that.
        let push = (sight.after.top - sight.before.top).round();
        let whole = sight.before.around(sight.after.shifted(0.0, -push)).grown(AROUND.0, AROUND.1);
        let lack = |least: f32, from: f32, to: f32| (least - (to - from)).max(0.0) / 2.0;
        let frame = whole
            .grown(lack(LEAST.0, whole.left, whole.right), lack(LEAST.1, whole.top, whole.bottom));
        let frame =
            frame.shifted((-frame.left).max(0.0), (-frame.top.min(frame.top + push)).max(0.0));
        let frame = Area { bottom: frame.bottom.min(frame.top + TALLEST), ..frame };
        Some([then.crop(frame)?, now.crop(frame.shifted(0.0, push))?]).filter(|[a, b]| a != b)
    })
}
