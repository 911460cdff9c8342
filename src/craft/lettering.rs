//! Headings that lead, few typefaces, and running text that is plain.

use super::measures::{blend, fraction, on_widest, ramp, share, uses, variety};
use crate::assessment::Assessment;
use crate::observation::craft::Slot;
use std::collections::BTreeMap;

/// The mean size of each level of heading, as a multiple of the running text's, from `h1` down.
pub fn heading_sizes(site: &Assessment) -> BTreeMap<&str, f32> {
    let mut levels: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for one in on_widest(site, &[Slot::Heading]) {
        levels.entry(one.1.names[0].as_str()).or_default().push(one);
    }
    levels
        .into_iter()
        .filter_map(|(level, seen)| Some((level, share(&seen, |own| own.value)?)))
        .collect()
}

pub fn hierarchy(site: &Assessment) -> Option<f32> {
    let sizes = Vec::from_iter(heading_sizes(site).into_values());
    let pairs: Vec<_> = (0..sizes.len())
        .flat_map(|at| (at + 1..sizes.len()).map(move |lower| (at, lower)))
        .collect();
    let ordered = fraction(&pairs, |&(upper, lower)| sizes[upper] > sizes[lower] * 1.05);
    let leads = sizes.iter().copied().reduce(f32::max).map(|largest| ramp(largest, 1.0, 1.7));
    let stand_out = share(&uses(site, &[Slot::Emphasis]), |own| own.value);
    blend(&[(ordered.or(leads), 0.3), (leads, 0.35), (stand_out, 0.35)])
}

/// Each typeface with its share of the text.
pub fn faces(site: &Assessment) -> BTreeMap<&str, f32> {
    let all = || site.observations.iter().flat_map(|own| &own.craft.faces);
    let (mut shares, total) = (BTreeMap::new(), all().map(|own| own.1).sum::<f32>());
    all().for_each(|(face, weight)| *shares.entry(face.as_str()).or_default() += weight / total);
    shares
}

pub fn restraint(site: &Assessment) -> Option<f32> {
    let faces = faces(site);
    let ornamental: f32 = ["cursive", "fantasy"].iter().filter_map(|own| faces.get(own)).sum();
    let few =
        variety(faces.values().copied()).map(|count| ramp(count, 4.0, 2.0) * (1.0 - ornamental));
    blend(&[(few, 0.5), (share(&uses(site, &[Slot::Plainness]), |own| own.value), 0.5)])
}
