//! Loads a page again under other conditions, to settle what one rendering only suggests.

use crate::browser::{Browser, Glance, NARROWEST, Visit};
use crate::config::Viewport;
use crate::rules::catalogue::{COUNTDOWN, HORIZONTAL_SCROLL};
use crate::snapshot::{Page, Problem};
use anyhow::Result;
use std::time::Duration;

/// Not a whole number of hours, so that a real daily or hourly deadline reads differently.
const CLOCK_SHIFT_MS: u64 = (3 * 60 + 17) * 60_000;
const TICK_MS: u64 = 1300;
/// Long enough for a timer that a server keeps to have run down visibly.
const SERVER_GAP: Duration = Duration::from_secs(6);
/// In seconds: loads differ by this much in when they read the timer.
const READING_SLACK: f64 = 3.0;
/// Their first numbers lie far apart, and far from the usual seed's.
const OTHER_SEEDS: [u32; 2] = [60_000, 120_000];

pub struct SecondLook<'a> {
    pub browser: &'a Browser,
    pub visit: &'a Visit<'a>,
    /// A server or another site may have changed the numbers in all honesty.
    pub has_outside_data: bool,
}

impl SecondLook<'_> {
    pub async fn settle(&self, page: &mut Page) -> Result<()> {
        self.try_narrow(page).await?;
        self.try_timers(page).await?;
        self.try_counts(page).await
    }

    async fn glance(
        &self,
        rules: Vec<&str>,
        viewport: &Viewport,
        glance: Glance,
    ) -> Result<Vec<Problem>> {
        let visit = Visit {
            rules,
            viewport,
            glance: Some(glance),
            tries_narrow: false,
            ..self.visit.clone()
        };
        Ok(self.browser.visit(&visit).await?.page.map(|page| page.problems).unwrap_or_default())
    }

    /// Narrowing a window leaves script-sized charts too wide, so only a fresh load is believed.
    async fn try_narrow(&self, page: &mut Page) -> Result<()> {
        if page.overflows_when_narrow
            && page.problems.iter().all(|problem| problem.rule != HORIZONTAL_SCROLL)
        {
            let narrow = Viewport { width: NARROWEST, ..self.visit.viewport.clone() };
            page.problems
                .extend(self.glance(vec![HORIZONTAL_SCROLL], &narrow, Glance::default()).await?);
        }
        Ok(())
    }

    async fn try_timers(&self, page: &mut Page) -> Result<()> {
        let timers: Vec<_> = page
            .problems
            .iter_mut()
            .filter(|p| p.rule == COUNTDOWN && p.reading.is_some())
            .collect();
        if timers.is_empty() {
            return Ok(());
        }
        if self.has_outside_data {
            tokio::time::sleep(SERVER_GAP).await;
        }
        let shifted =
            Glance { clock_shift_ms: CLOCK_SHIFT_MS, linger_ms: TICK_MS, ..Glance::default() };
        let again = self.glance(vec![COUNTDOWN], self.visit.viewport, shifted).await?;
        for timer in timers {
            let readings = twin(&again, timer)
                .and_then(|twin| Some((timer.reading?, twin.reading?, twin.later?)));
            if readings.is_some_and(|(first, second, later)| {
                later < second && (first - second).abs() <= READING_SLACK
            }) {
                expose(timer, "it starts afresh for a new visitor, hours later");
            }
        }
        Ok(())
    }

    async fn try_counts(&self, page: &mut Page) -> Result<()> {
        let mut counts: Vec<_> = page
            .problems
            .iter_mut()
            .filter(|p| p.rule != COUNTDOWN && p.reading.is_some())
            .collect();
        let rules: Vec<_> = counts.iter().map(|count| count.rule.clone()).collect();
        let look = async |seed| {
            self.glance(
                rules.iter().map(String::as_str).collect(),
                self.visit.viewport,
                Glance { seed, ..Glance::default() },
            )
            .await
        };
        for seed in OTHER_SEEDS {
            if counts.is_empty() {
                break;
            }
            let again = look(seed).await?;
            let differs = |count: &&mut Problem| {
                twin(&again, count).is_some_and(|twin| twin.reading != count.reading)
            };
            let (changed, same): (Vec<_>, _) = counts.into_iter().partition(differs);
            counts = same;
            // With the first seed again, a random number comes back, and a real one stays changed.
            let control = if self.has_outside_data && !changed.is_empty() {
                Some(look(Glance::default().seed).await?)
            } else {
                None
            };
            for count in changed {
                if control.as_ref().is_none_or(|control| {
                    twin(control, count).is_some_and(|twin| twin.reading == count.reading)
                }) {
                    expose(count, "it is drawn at random on each load");
                }
            }
        }
        Ok(())
    }
}

fn twin<'a>(others: &'a [Problem], problem: &Problem) -> Option<&'a Problem> {
    others.iter().find(|other| {
        other.rule == problem.rule && other.element.selector == problem.element.selector
    })
}

fn expose(problem: &mut Problem, proof: &str) {
    problem.advisory = false;
    problem.detail += &format!(", and it is fake: {proof}");
}
