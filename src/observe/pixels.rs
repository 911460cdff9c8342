//! Decides from screenshots the contrast of texts that axe-core could not.
//!
//! The letters are drawn thick in one colour, and then not at all. What changes is where the letters
//! are; the second picture is what lies behind them.

use super::scripts::shared;
use crate::browser::Tab;
use crate::model::{Area, Picture, Rgba};
use crate::observation::{Legibility, Page, Sighting, Text};
use anyhow::Result;
use serde::Deserialize;

/// Texts in further bands stay undecided.
const MOST_BANDS: usize = 60;
const MOST_SAMPLES: usize = 400;
const FEWEST_SAMPLES: usize = 4;
/// Complements, so that the difference of the two is the same over any background.
const INKS: [(&str, [f32; 3]); 2] =
    [("#ff00ff", [255.0, 0.0, 255.0]), ("#00ff00", [0.0, 255.0, 0.0])];
/// It passes where all but this share of its letters do, and fails where more than that share do not.
const STRAY_SHARE: f32 = 0.05;
const FAILING_SHARE: f32 = 0.2;
/// By so much, ink has to be weaker than its own opacity explains.
const VEIL: f32 = 0.1;

#[derive(Deserialize, ts_rs::TS)]
pub(super) struct Band {
    texts: Vec<Lettering>,
    scroll: [f32; 2],
    more: bool,
}

#[derive(Deserialize, ts_rs::TS)]
pub(super) struct Lettering {
    sighting: usize,
    boxes: Vec<Area>,
    /// A filter or a blend changes its colour.
    is_filtered: bool,
}

/// A part of the window.
struct Shot {
    area: Area,
    picture: Picture,
}

impl Shot {
    fn at(&self, (x, y): (usize, usize)) -> [f32; 3] {
        self.picture.at(x - self.area.left as usize, y - self.area.top as usize)
    }
}

/// A point inside a letter: what is behind it, and what it shows in the first ink.
struct Sample {
    behind: [f32; 3],
    inked: [f32; 3],
    /// How much of the ink comes through opacity and layers above, from 0 to 1.
    strength: f32,
    /// What it shows in its own colour, where that cannot be reckoned.
    own: Option<[f32; 3]>,
}

fn gap(a: [f32; 3], b: [f32; 3]) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}

pub async fn decide(tab: &Tab, world: Option<i64>, page: &mut Page, offline: bool) -> Result<()> {
    let undecided =
        |page: &Page| page.sightings.iter().filter(|p| p.undecided && p.text.is_some()).count();
    let (before, mut passed) = (undecided(page), Vec::new());
    for _ in 0..MOST_BANDS {
        let band: Band = serde_json::from_value(
            tab.evaluate(world, &shared("ink", &format!("nextBand({offline})"))).await?,
        )?;
        let mut sampled = sample(tab, world, &band).await?;
        // A fade at a panel's edge lies over a text only until that is scrolled to.
        let is_veiled = |(index, samples): &&(usize, Vec<Sample>)| {
            let opacity = page.sightings[*index].text.map_or(1.0, |text| page.texts[text].opacity);
            samples.iter().any(|own| own.own.is_none() && own.strength < opacity - VEIL)
        };
        let veiled: Vec<_> = sampled.iter().filter(is_veiled).map(|own| own.0).collect();
        let mut again: Vec<usize> = Vec::new();
        if !veiled.is_empty() {
            again = serde_json::from_value(
                tab.evaluate(world, &shared("ink", &format!("lookAgain({veiled:?})"))).await?,
            )?;
            sampled.retain(|(index, _)| !again.contains(index));
        }
        for (index, samples) in sampled {
            let sighting = &mut page.sightings[index];
            if let Some(text) = sighting.text.map(|text| &mut page.texts[text]) {
                judge(sighting, text, &samples);
                tracing::trace!(
                    "{:?} {:?} {} {}",
                    text.verdict,
                    sighting.measured,
                    samples.len(),
                    sighting.element.selector
                );
                passed.extend((text.verdict == Legibility::Pass).then_some(index));
            }
        }
        if !band.more && again.is_empty() {
            break;
        }
    }
    tab.evaluate(world, &shared("ink", "inkBand(null)")).await?;
    passed.sort_unstable();
    let mut indexes = 0..;
    page.sightings
        .retain(|_| indexes.next().is_some_and(|index| passed.binary_search(&index).is_err()));
    tracing::debug!(
        "texts undecided by axe-core: {before}; after screenshots: {}",
        undecided(page)
    );
    Ok(())
}

async fn sample(tab: &Tab, world: Option<i64>, band: &Band) -> Result<Vec<(usize, Vec<Sample>)>> {
    let Some(area) =
        band.texts.iter().flat_map(|text| text.boxes.iter().copied()).reduce(Area::around)
    else {
        return Ok(Vec::new());
    };
    let shoot = async |ink: &str| {
        tab.evaluate(world, &shared("ink", &format!("inkBand('{ink}')"))).await?;
        screenshot(tab, area, band.scroll).await
    };
    let (inked, behind) = (shoot(INKS[0].0).await?, shoot("transparent").await?);
    let mut complement = None;
    let mut own = None;
    if band.texts.iter().any(|text| text.is_filtered) {
        own = Some(shoot("currentcolor").await?);
    }
    let mut sampled = Vec::new();
    for text in &band.texts {
        let points = text.boxes.iter().flat_map(|area| {
            (area.top as usize..area.bottom as usize)
                .flat_map(|y| (area.left as usize..area.right as usize).map(move |x| (x, y)))
        });
        let changed: Vec<_> =
            points.filter(|&point| gap(inked.at(point), behind.at(point)) > 8.0).collect();
        let is_pure = |point| gap(inked.at(point), INKS[0].1) < 2.0;
        let is_clear = changed.iter().filter(|&&point| is_pure(point)).count() * 5 > changed.len();
        if !is_clear && !changed.is_empty() && complement.is_none() {
            complement = Some(shoot(INKS[1].0).await?);
        }
        let strength = |point| match complement.as_ref().filter(|_| !is_clear) {
            Some(other) => gap(inked.at(point), other.at(point)) / 255.0,
            None => f32::from(u8::from(is_pure(point))),
        };
        // The edges of letters are paler than their middles, and are left out.
        let strongest = changed.iter().map(|&point| strength(point)).fold(0.0, f32::max);
        let inside: Vec<_> =
            changed.into_iter().filter(|&point| strength(point) >= strongest * 0.98).collect();
        let spread = inside.iter().step_by(inside.len() / MOST_SAMPLES + 1);
        let samples = spread.map(|&point| Sample {
            behind: behind.at(point),
            // A shade off at a letter's edge would leave a bare pass undecided.
            inked: if is_clear { INKS[0].1 } else { inked.at(point) },
            strength: strength(point),
            own: own.as_ref().filter(|_| text.is_filtered).map(|shot| shot.at(point)),
        });
        sampled.push((text.sighting, samples.collect()));
    }
    Ok(sampled)
}

async fn screenshot(tab: &Tab, area: Area, [scroll_x, scroll_y]: [f32; 2]) -> Result<Shot> {
    let (left, top) = (area.left.floor(), area.top.floor());
    let (width, height) = (area.right.ceil() - left, area.bottom.ceil() - top);
    let file = tab.screenshot([left + scroll_x, top + scroll_y, width, height], false).await?;
    Ok(Shot { area, picture: Picture::decode(&file)? })
}

fn judge(sighting: &mut Sighting, text: &mut Text, samples: &[Sample]) {
    let Some(color) = text.color.filter(|_| samples.len() >= FEWEST_SAMPLES) else {
        return;
    };
    let opaque = |[r, g, b]: [f32; 3]| Rgba(r, g, b, 1.0);
    let measure = |sample: &Sample| {
        if let Some(own) = sample.own {
            return (opaque(own).contrast_on(opaque(sample.behind)), opaque(sample.behind));
        }
        // What the first ink shows, with that ink exchanged for the text's own colour.
        let own = [color.0, color.1, color.2];
        let solid = [0, 1, 2].map(|c| {
            (sample.inked[c] + sample.strength * (own[c] - INKS[0].1[c])).clamp(0.0, 255.0)
        });
        (
            opaque(solid).with_alpha(color.alpha()).contrast_on(opaque(sample.behind)),
            opaque(sample.behind),
        )
    };
    let mut ratios: Vec<_> = samples.iter().map(measure).collect();
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let at = |share: f32| ratios[(ratios.len() as f32 * share) as usize];
    // A lone symbol is an icon, which needs less, and may be mere decoration.
    let is_symbol = !sighting.element.text.is_empty()
        && !sighting.element.text.chars().any(char::is_alphanumeric);
    let usual = if text.large { 3.0 } else { 4.5 };
    let required = if is_symbol { 3.0 } else { sighting.required.unwrap_or(usual) };
    if f64::from(at(STRAY_SHARE).0) >= required {
        text.verdict = Legibility::Pass;
    } else if f64::from(at(FAILING_SHARE).0) < required && !is_symbol {
        text.verdict = Legibility::Fail;
        sighting.undecided = false;
        sighting.measured = Some((f64::from(at(STRAY_SHARE).0) * 100.0).floor() / 100.0);
        let misses_both = f64::from(at(FAILING_SHARE).0) < usual;
        sighting.required = Some(if misses_both { usual } else { required });
        if !misses_both {
            sighting.rule = "color-contrast-enhanced".into();
        }
    } else {
        return;
    }
    let fill = text.surface.as_ref().and_then(|own| own.fill).filter(|own| own.is_opaque());
    // Under a sheen, the surface's own colour still shows.
    let is_painted = |behind: &Rgba| {
        let between = |channel: usize| {
            let mut known = text.backgrounds.iter().chain(&fill).map(|own| own.bytes()[channel]);
            known.clone().any(|own| own.saturating_sub(2) <= behind.bytes()[channel])
                && known.any(|own| own.saturating_add(2) >= behind.bytes()[channel])
        };
        (0..3).all(between)
    };
    let mut seen = vec![at(STRAY_SHARE).1, at(1.0 - STRAY_SHARE).1];
    seen.dedup();
    let is_known = text.veil.is_none() && seen.iter().all(is_painted);
    (text.backgrounds, text.veil) = (seen, None);
    if let Some(surface) = &mut text.surface
        && !is_known
    {
        surface.stamps.clear();
    }
}
