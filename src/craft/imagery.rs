//! Images that keep their room while they load, and that wait until they are near.

use super::measures::blend;
use super::{Move, restyle};
use crate::assessment::Assessment;
use crate::model::{Edit, Patch};
use crate::observation::Observation;
use crate::observation::craft::Image;
use crate::repair::Situation;
use crate::repair::styles::{self, CssRule};
use crate::source::TagRef;
use std::collections::BTreeMap;

/// The edits to one tag, given every image that it draws.
type EditsFor<'a> = dyn Fn(&TagRef, &[&Image]) -> Option<Vec<Edit>> + 'a;

fn images(site: &Assessment) -> Vec<(&Observation, &Image)> {
    site.observations
        .iter()
        .flat_map(|observation| {
            observation.craft.images.iter().map(move |image| (&**observation, image))
        })
        .collect()
}

pub fn sizing(site: &Assessment) -> Option<f32> {
    let all = images(site);
    let share = |is_well: fn(&Image) -> bool| {
        (!all.is_empty()).then(|| {
            all.iter().filter(|(_, image)| is_well(image)).count() as f32 / all.len() as f32
        })
    };
    blend(&[(share(|image| image.sized), 0.7), (share(|image| !image.hasty), 0.3)])
}

pub fn moves(situation: &Situation) -> Vec<Move> {
    let all = images(situation.assessment);
    // One tag may be drawn many times, and its attributes have to suit every one.
    let mut tags: BTreeMap<_, (&TagRef, Vec<_>)> = BTreeMap::new();
    for &(observation, image) in &all {
        if let Some(tag) = image.tag.as_ref().filter(|tag| {
            tag.name == "img"
                && tag.written("src").is_some()
                && styles::editable(&tag.document, situation).is_some()
        }) {
            tags.entry((tag.document.name(), tag.index))
                .or_insert((tag, Vec::new()))
                .1
                .push((observation, image));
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
        (
            Move {
                description: description.into(),
                patch,
                worth: share * views.len() as f32 / all.len().max(1) as f32,
                example: None,
            },
            views,
        )
    };
    let size = |way: usize| {
        move |tag: &TagRef, drawn: &[&Image]| {
            let [width, height] = drawn[0].natural;
            drawn
                .iter()
                .all(|image| image.takes_size[way] && image.natural == [width, height])
                .then_some(())?;
            Some(vec![
                tag.set_attribute("width", &width.to_string())?,
                tag.set_attribute("height", &height.to_string())?,
            ])
        }
    };
    let (plain, _) = gather(
        "Give images their width and height, so that nothing jumps as they load",
        0.7,
        &size(0),
    );
    let (mut fluid, views) = gather(
        "Give fluid images their aspect ratio, so that nothing jumps as they load",
        0.7 * 0.99,
        &size(1),
    );
    let rule = CssRule {
        selectors: vec![":where(img[width][height])".into()],
        declarations: vec!["height: auto".into()],
    };
    fluid.patch = restyle::added(views, &rule.lines(), situation)
        .map(|styles| Patch::join([&fluid.patch, &styles]))
        .unwrap_or_default();
    let (lazy, _) = gather("Load images below the fold lazily", 0.3, &|tag, drawn| {
        let is_due = drawn.iter().any(|image| image.hasty)
            && drawn.iter().all(|image| image.sized && !image.in_first_screen);
        Some(vec![tag.set_attribute("loading", "lazy").filter(|_| is_due)?])
    });
    vec![plain, fluid, lazy]
}
