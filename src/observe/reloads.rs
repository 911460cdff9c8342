//! Loads a page again under other conditions, for the probes that ask for it.

use super::loading::Observer;
use super::rendering::Rendering;
use super::wanted::{Conditions, Visit};
use super::world::NARROWEST;
use crate::config::Viewport;
use crate::observation::{Record, Reload, Sighting};
use anyhow::Result;
use std::time::Duration;

/// Not a whole number of hours, so that a real daily or hourly deadline reads differently.
const CLOCK_SHIFT_MS: u64 = (3 * 60 + 17) * 60_000;
const TICK_MS: u32 = 1300;
/// Long enough for a timer that a server keeps to have run down visibly.
const SERVER_GAP: Duration = Duration::from_secs(6);
/// Their first numbers lie far apart, and far from the usual seed's.
const OTHER_SEEDS: [u32; 2] = [60_000, 120_000];

pub struct Reloader<'a> {
    pub observer: &'a Observer,
    pub visit: &'a Visit<'a>,
    /// A server or another site may have changed the numbers in all honesty.
    pub has_outside_data: bool,
}

impl Reloader<'_> {
    pub async fn add_to(&self, record: &mut Record, differs_when_narrow: bool) -> Result<()> {
        // Narrowing a window leaves script-sized charts too wide, so only a fresh load is believed.
        if differs_when_narrow {
            record
                .reloads
                .push((Reload::Narrow, self.load(Conditions::usual(Reload::Narrow)).await?));
        }
        for kind in [Reload::LessMotion, Reload::ForcedColors] {
            if record.page.sightings.iter().any(|own| self.waits_for(own, kind)) {
                record.reloads.push((kind, self.load(Conditions::usual(kind)).await?));
            }
        }
        if !self.readings(record, Reload::HoursLater).is_empty() {
            self.visit.mark_open_ended();
            if self.has_outside_data {
                tokio::time::sleep(SERVER_GAP).await;
            }
            let usual = Conditions::usual(Reload::HoursLater);
            let later = Conditions { clock_shift_ms: CLOCK_SHIFT_MS, linger_ms: TICK_MS, ..usual };
            record.reloads.push((Reload::HoursLater, self.load(later).await?));
        }
        let usual = Conditions::usual(Reload::OtherSeed);
        for seed in OTHER_SEEDS {
            if self.readings(record, Reload::OtherSeed).contains(&false) {
                record
                    .reloads
                    .push((Reload::OtherSeed, self.load(Conditions { seed, ..usual }).await?));
            }
        }
        if self.has_outside_data && self.readings(record, Reload::OtherSeed).contains(&true) {
            record.reloads.push((Reload::SameSeed, self.load(usual).await?));
        }
        Ok(())
    }

    /// Stamps outdate hashes, so the page's policy was not enforced when it was measured.
    pub async fn troubles_without_stamps(&self) -> Result<Vec<String>> {
        let visit = Visit { is_plain: true, proving: None, ..self.visit.clone() };
        let read = async |page: &mut Rendering| page.world.call("anatomy", "troubles()").await;
        let found = self.observer.with_page(&visit, read).await?.0;
        Ok(found.unwrap_or_else(|why| {
            vec![format!("kept the page from being measured without stamps ({why})")]
        }))
    }

    fn waits_for(&self, sighting: &Sighting, kind: Reload) -> bool {
        let mut probes = self.visit.wanted.probes.iter();
        probes.any(|(id, probe)| *id == sighting.rule && probe.reload == Some(kind))
    }

    /// For each reading that waits for such a reload, whether one has shown another.
    fn readings(&self, record: &Record, kind: Reload) -> Vec<bool> {
        let waits = |own: &&Sighting| own.reading.is_some() && self.waits_for(own, kind);
        let has_changed = |own| record.twins(own, kind).any(|twin| twin.reading != own.reading);
        record.page.sightings.iter().filter(waits).map(has_changed).collect()
    }

    async fn load(&self, conditions: Conditions) -> Result<Vec<Sighting>> {
        let narrow = Viewport { width: NARROWEST, ..self.visit.viewport.clone() };
        let viewport =
            if conditions.kind == Reload::Narrow { &narrow } else { self.visit.viewport };
        let visit = Visit { viewport, reload: Some(conditions), ..self.visit.clone() };
        let measurement = self.observer.visit(&visit).await?.0;
        let measurement = measurement.inspect_err(|_| visit.mark_open_ended());
        Ok(measurement.map(|seen| seen.page.sightings).unwrap_or_default())
    }
}
