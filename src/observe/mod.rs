//! Turns a view into an observation.

mod axe;
mod dissecting;
mod exercising;
mod loading;
mod performing;
mod pixels;
mod playing;
mod poses;
mod reloads;
mod rendering;
mod scripts;
mod touring;
mod wanted;
mod world;

pub use axe::{AxeRule, rules as axe_rules};
pub use loading::Observer;
pub use performing::Stumble;
pub use touring::IsRepeat;
pub use wanted::{Disturbs, Probe, Proving, Visit, Wanted};

use crate::model::View;
use crate::observation::{Observation, Record};
use crate::site::place_of;
use anyhow::Result;
use reloads::Reloader;
use tokio::time::Instant;

impl Observer {
    /// `Err` only where the browser itself is gone. After `end`, a failure is put down to the time budget.
    pub async fn observe(
        &self,
        view: View,
        visit: &Visit<'_>,
        end: Instant,
    ) -> Result<Observation> {
        let ((measured, trip), mut record) = (self.visit(visit).await?, Record::empty(view));
        let page = record.view.page();
        let asks_password = |address: &str| match visit.session {
            Some(_) => format!(
                "{page} leads to {address}, which asks for a password, so the session has expired or was refused; renew it"
            ),
            None => format!(
                "{page} leads to {address}, which asks for a password; sign in with `site.session`, or list the real page in `site.pages`"
            ),
        };
        let (failure, address, is_locked) = match (measured, &trip.redirected_to) {
            // A script has sent the browser on, which no redirect shows.
            (Ok(seen), _)
                if seen.page.asks_password && place_of(&seen.page.address) != place_of(page) =>
            {
                (asks_password(&seen.page.address), seen.page.address, true)
            }
            (Ok(mut seen), _) => {
                let has_outside_data = visit.is_live || trip.asks_elsewhere;
                let reloader = Reloader { observer: self, visit, has_outside_data };
                record.page = std::mem::take(&mut seen.page);
                reloader.add_to(&mut record, seen.differs_when_narrow).await?;
                if let Some(signs) = seen.signs.take() {
                    record.page.sightings.extend(self.exercise(visit, &[], signs).await?);
                }
                if (seen.has_policy || trip.has_policy)
                    && visit.proving.as_ref().is_some_and(|own| own.is_leading)
                {
                    seen.troubles.extend(reloader.troubles_without_stamps().await?);
                }
                seen.page = std::mem::take(&mut record.page);
                return Ok(trip.observation(record, Some(seen), visit).await);
            }
            (Err(_), _) if Instant::now() >= end => {
                ("the time budget ran out; raise `budget.minutes`".into(), String::new(), false)
            }
            (Err(_), Some(address)) if trip.met_password && visit.session.is_some() => {
                (asks_password(address), address.clone(), true)
            }
            (Err(reason), address) => (reason, address.clone().unwrap_or_default(), false),
        };
        (record.failure, record.page.address, record.page.asks_password) =
            (Some(failure), address, is_locked);
        Ok(trip.observation(record, None, visit).await)
    }
}

#[cfg(test)]
#[path = "../../tests/unit/script_types.rs"]
mod tests;
