//! Turns a view into an observation.

mod axe;
mod loading;
mod pixels;
mod reloads;
mod scripts;
mod wanted;
mod world;

pub use axe::{AxeRule, rules as axe_rules};
pub use loading::Observer;
pub use wanted::{Disturbs, Probe, Visit, Wanted};

use crate::model::View;
use crate::observation::{Observation, Record};
use crate::site::{Server, Target, place_of};
use anyhow::Result;
use reloads::Reloader;
use tokio::time::Instant;

impl Observer {
    /// `Err` only where the browser itself is gone. After `end`, a failure is put down to the time budget.
    pub async fn observe(
        &self,
        view: View,
        visit: &Visit<'_>,
        server: &Server,
        end: Instant,
    ) -> Result<Observation> {
        let (visited, mut record) = (self.visit(visit).await?, Record::empty(view));
        let page = record.view.page();
        match visited.measurement {
            // A script has sent the browser on, which no redirect shows.
            Ok(seen)
                if seen.page.asks_password && place_of(&seen.page.address) != place_of(page) =>
            {
                let address = seen.page.address;
                record.failure = Some(format!(
                    "{page} leads to {address}, which asks for a password; list the real page in `site.pages`"
                ));
                (record.page.address, record.page.asks_password) = (address, true);
            }
            Ok(seen) => {
                (record.page, record.photo, record.craft) = (seen.page, seen.photo, seen.craft);
                record.missing_stylesheets = visited.missing_outside;
                let has_outside_data = visit.is_live || visited.asks_elsewhere;
                let reloader = Reloader { observer: self, visit, has_outside_data };
                reloader.add_to(&mut record, seen.differs_when_narrow).await?;
                for path in record.page.sightings.iter().flat_map(|own| &own.unless_served) {
                    record
                        .referred
                        .insert(path.clone(), server.target(path).await != Target::Nothing);
                }
            }
            Err(_) if Instant::now() >= end => {
                record.failure = Some("the time budget ran out; raise `budget.minutes`".into());
            }
            Err(reason) => {
                record.failure = Some(reason);
                record.page.address = visited.redirected_to.unwrap_or_default();
            }
        }
        let requested = visited.requested.into_iter();
        record.loaded = requested.map(|path| (path.clone(), server.resource(&path))).collect();
        record.sources.templates = server.templates();
        Ok(Observation::new(record, &|number| server.document(number)))
    }
}

#[cfg(test)]
#[path = "../../tests/unit/script_types.rs"]
mod tests;
