//! Things of one kind that look alike: repeated elements, buttons' corners and focus rings.

use super::Move;
use super::measures::{blend, by_value, number, only, share as share_of, uses, weight};
use super::restyle::{self, Rewrite};
use crate::assessment::Assessment;
use crate::observation::craft::Slot;
use crate::repair::Situation;
use crate::repair::styles::CssRule;
use std::collections::BTreeMap;

/// In CSS pixels: corners closer than this look the same.
const NEAR: f32 = 4.0;

/// That of most buttons.
fn usual_radius(site: &Assessment) -> Option<f32> {
    Some(by_value(&uses(site, &[Slot::Radius])).first()?.0)
}

/// The commonest outline of the site's own, and the share of focus rings that are that one.
fn usual_ring(site: &Assessment) -> Option<(&str, f32)> {
    let all = || site.observations.iter().flat_map(|own| &own.craft.rings);
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    all().filter(|own| !own.is_empty()).for_each(|own| *counts.entry(own).or_default() += 1);
    let (ring, count) = counts.into_iter().max_by_key(|own| own.1)?;
    Some((ring, count as f32 / all().count() as f32))
}

pub fn share(site: &Assessment) -> Option<f32> {
    let kinship = share_of(&uses(site, &[Slot::Kinship]), |own| own.value);
    let usual = usual_radius(site).unwrap_or_default();
    let corners =
        share_of(&uses(site, &[Slot::Radius]), |own| f32::from((own.value - usual).abs() < NEAR));
    let rings = usual_ring(site).map_or(1.0, |own| own.1);
    blend(&[(kinship.or(Some(1.0)), 0.65), (corners.or(kinship), 0.25), (Some(rings), 0.1)])
}

pub fn moves(situation: &Situation) -> impl Iterator<Item = Move> {
    corners(situation).into_iter().chain(rings(situation))
}

fn corners(situation: &Situation) -> Option<Move> {
    let (all, usual) =
        (uses(situation.assessment, &[Slot::Radius]), usual_radius(situation.assessment)?);
    let model = restyle::by_declaration(only(&all, |own| own.weight > 0.0 && own.value == usual));
    // As the site writes it, which may be a variable.
    let value = model.first()?.0.source().written().1.replace(" !important", "");
    // Square corners beside round ones are a choice.
    let odd =
        only(&all, |own| own.weight > 0.0 && own.value > 0.0 && (own.value - usual).abs() >= NEAR);
    let mut groups = restyle::by_declaration(odd);
    groups.retain(|(declaration, _)| {
        declaration.values.len() == 1
            && !all
                .iter()
                .any(|(_, own)| own.value < 0.0 && own.declaration.as_ref() == Some(declaration))
    });
    let worth = groups.iter().map(|own| weight(&own.1)).sum::<f32>() / weight(&all);
    let rewrites: Vec<_> =
        groups.iter().map(|own| Rewrite::of(own.0, "border-radius", &value)).collect();
    let patch = restyle::rewritten(
        &rewrites,
        &[Slot::Radius],
        "Corners unlike the other buttons'",
        situation,
    )?;
    let description =
        format!("Give every button the {}px corners that most of them have", number(usual));
    Some(Move::new(description, patch, 0.25 * worth)).filter(|_| worth < 0.5)
}

fn rings(situation: &Situation) -> Option<Move> {
    let site = situation.assessment;
    let (ring, share) = usual_ring(site)?;
    let views = site.observations.iter().filter(|own| own.craft.rings.iter().any(String::is_empty));
    let rule = CssRule::new(&[":where(:focus-visible)"], &Vec::from_iter(ring.lines()));
    let patch = restyle::added(views.map(|own| &**own), &rule.lines(), situation)?;
    Some(Move::new(
        "Give every control the focus ring that the site's own styles give some",
        patch,
        0.1 * (1.0 - share),
    ))
}
