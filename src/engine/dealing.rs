//! Deals a site's pages to its shards by what each is likely to cost. Every shard works out the same deal.

use super::Engine;
use super::subject::Deal;
use crate::config::{Share, States};
use crate::model::text::pattern;
use regex::Regex;
use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

/// In tags, which take about a millisecond each.
const COST_OF_A_LOAD: usize = 400;
/// A build may vary a little from one machine to the next.
const GRAIN: usize = 100;

static TAG: LazyLock<Regex> = LazyLock::new(|| pattern("<[a-zA-Z]"));
static OPENER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)<(button|select|summary)\b|<a\s[^>]*(aria-expanded|aria-haspopup|toggle=)")
});

fn cost_of(html: &str, most_states: usize) -> usize {
    let load = COST_OF_A_LOAD + TAG.find_iter(html).count() / GRAIN * GRAIN;
    load * (1 + OPENER.find_iter(html).take(most_states).count())
}

/// The dearest first, each to the shard that has the least.
fn deal(mut costs: Vec<(usize, &String)>, shards: u32) -> Deal {
    let mut loads = Vec::from_iter((1..=shards).map(|index| (0, index)));
    costs.sort_by_key(|&(cost, page)| (Reverse(cost), page));
    let give = |(cost, page): (usize, &String)| {
        let least = loads.iter_mut().min()?;
        least.0 += cost;
        Some((page.clone(), least.1))
    };
    costs.into_iter().filter_map(give).collect()
}

impl Engine<'_> {
    /// Once, so that a base gets its head's deal. A server may answer each shard otherwise, so its pages go by their paths.
    pub(super) async fn deal_pages(&self) -> Option<Arc<Deal>> {
        let site = &self.config.site;
        let (Share::Shard(shard), None, false) =
            (&site.share, &self.looking.deal, self.config.is_live())
        else {
            return self.looking.deal.clone();
        };
        let most_states = if site.states == States::Auto { site.max_states } else { 0 };
        let mut costs = Vec::new();
        for page in &self.site_pages {
            let html = self.server.read(page.split(['?', '#']).next().unwrap_or(page)).await;
            costs.push((
                cost_of(&String::from_utf8_lossy(&html.unwrap_or_default()), most_states),
                page,
            ));
        }
        Some(Arc::new(deal(costs, shard.count)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_with_many_states_gets_a_shard_to_itself() {
        let pages = Vec::from_iter((0..9).map(|number| format!("/{number}")));
        let html = |page: &String| "<button>Open</button>".repeat(if page == "/4" { 8 } else { 0 });
        let dealt = |most_states| {
            let deal =
                deal(pages.iter().map(|own| (cost_of(&html(own), most_states), own)).collect(), 2);
            (deal.len(), deal.values().filter(|own| **own == deal["/4"]).count())
        };
        assert_eq!([dealt(20), dealt(0)], [(9, 1), (9, 5)]);
    }
}
