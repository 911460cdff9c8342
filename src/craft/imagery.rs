//! Images that keep their room while they load, and their shape.

use super::measures::{blend, fraction, ramp, share, uses};
use super::{Move, restyle};
use crate::assessment::Assessment;
use crate::model::{Edit, Patch};
use crate::observation::Observation;
use crate::observation::craft::{Image, Slot};
use crate::repair::Situation;
use crate::repair::styles::{self, CssRule};
use crate::source::TagRef;
use std::collections::BTreeMap;

/// The edits to one tag, given every image that it draws.
type EditsFor<'a> = dyn Fn(&TagRef, &[&Image]) -> Option<Vec<Edit>> + 'a;

fn images(site: &Assessment) -> Vec<(&Observation, &Image)> {
    let views = site.observations.iter().map(|observation| &**observation);
    views.flat_map(|view| view.craft.images.iter().map(move |image| (view, image))).collect()
}

pub fn sizing(site: &Assessment) -> Option<f32> {
    let shapes = share(&uses(site, &[Slot::Proportion]), |own| ramp(own.value, 0.7, 0.97));
    blend(&[(fraction(&images(site), |(_, image)| image.sized), 0.3), (shapes, 0.7)])
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let all = images(situation.assessment);
    // One tag may be drawn many times, and its attributes have to suit every one.
    let mut tags: BTreeMap<_, (&TagRef, Vec<_>)> = BTreeMap::new();
    for &(observation, image) in &all {
        if let Some(tag) = &image.tag
            && tag.name == "img"
            && tag.written("src").is_some()
            && styles::editable(&tag.document, situation).is_some()
        {
            let entry = tags.entry((tag.document.name(), tag.index));
            entry.or_insert((tag, Vec::new())).1.push((observation, image));
        }
    }
    let gather = |description: &str, share: f32, edits: &EditsFor| {
        let (mut patch, mut views) = (Patch::default(), Vec::new());
        for (tag, drawn) in tags.values() {
            if let Some(own) = edits(tag, &drawn.iter().map(|one| one.1).collect::<Vec<_>>()) {
                patch.0.extend(own);
                views.extend(drawn.iter().map(|one| one.0));
            }
        }
        let worth = share * views.len() as f32 / all.len().max(1) as f32;
        (Move::new(description, patch, worth), views)
    };
    let size = |way: usize| {
        move |tag: &TagRef, drawn: &[&Image]| {
            let [width, height] = drawn[0].natural;
            let fits = |image: &&Image| image.takes_size[way] && image.natural == [width, height];
            drawn.iter().all(fits).then_some(())?;
            Some(vec![
                tag.set_attribute("width", &width.to_string())?,
                tag.set_attribute("height", &height.to_string())?,
            ])
        }
    };
    let description = "Give images their width and height, so that nothing jumps as they load";
    let (plain, _) = gather(description, 0.7, &size(0));
    let description = "Give fluid images their aspect ratio, so that nothing jumps as they load";
    let (mut fluid, views) = gather(description, 0.7 * 0.99, &size(1));
    let rule = CssRule::new(&[":where(img[width][height])"], &["height: auto"]);
    fluid.patch = restyle::added(views, &rule.lines(), situation)
        .map(|styles| Patch::join([&fluid.patch, &styles]))
        .unwrap_or_default();
    vec![plain, fluid]
}
