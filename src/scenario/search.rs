//! Decides which controls to try next. It goes in rounds and in a fixed order, so that one tree always gives the same states.

use super::leads::{self, Lead, Tried};
use super::shortfall::Shortfall;
use crate::model::{Coverage, Environment, Step, View, fingerprint};
use crate::observation::{Change, Extent, Observation};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// Dismissing a cover does not count.
const DEEPEST: usize = 3;
/// Most controls open nothing. So many may be tried for each state that is allowed.
const TRIES_A_STATE: usize = 5;
/// Over the whole site, of the controls that one line of a template makes.
const MOST_OF_A_SOURCE: usize = 12;
const LEADS_A_TOUR: usize = 10;
/// In a round, so that no core idles. The same on every machine, as the states must be.
const FEWEST_TOURS: usize = 4;

/// Leads to try after the same steps.
pub struct Tour {
    pub from: Arc<Observation>,
    pub way: Vec<Step>,
    pub leads: Vec<Lead>,
    node: usize,
    /// For each lead, the id that its control has on every page.
    controls: Vec<String>,
}

impl Tour {
    /// The steps up to a lead's first, by which it is known as untried.
    pub fn words_to(&self, lead: &Lead) -> Vec<String> {
        self.way.iter().chain(&lead.steps[..1]).map(|step| step.words.clone()).collect()
    }

    /// Where it can be cut nearest to its middle. Peers stay together, as they share a load.
    fn middle(&self) -> Option<usize> {
        let parts = |at: &usize| {
            self.leads[*at].peers.is_none() || self.leads[*at].peers != self.leads[at - 1].peers
        };
        (1..self.leads.len()).filter(parts).min_by_key(|at| at.abs_diff(self.leads.len() / 2))
    }
}

fn spread(mut tours: Vec<Tour>) -> Vec<Tour> {
    while tours.len() < FEWEST_TOURS
        && let Some((_, index, at)) = (tours.iter().enumerate())
            .filter_map(|(index, own)| Some((own.leads.len(), index, own.middle()?)))
            .max()
    {
        let Tour { from, way, leads, node, controls } = &mut tours[index];
        let (leads, controls) = (leads.split_off(at), controls.split_off(at));
        let rest = Tour { from: from.clone(), way: way.clone(), leads, node: *node, controls };
        tours.insert(index + 1, rest);
    }
    tours
}

/// A view, and its controls that are yet to be dealt with.
struct Node {
    observation: Arc<Observation>,
    depth: usize,
    /// The control at rest with which the way here begins.
    opener: Option<String>,
    listed: HashSet<String>,
    waiting: Vec<Waiting>,
}

impl Node {
    fn way_to(&self, waiting: &Waiting) -> Vec<Step> {
        let here = self.observation.arrival.iter().flat_map(|arrival| arrival.steps.clone());
        waiting.repeats.clone().unwrap_or(here.collect())
    }
}

struct Waiting {
    lead: Lead,
    /// Steps before the lead's own, where it repeats what switched the theme of another page or lifted its cover.
    repeats: Option<Vec<Step>>,
}

/// What came of a control on one page. On another, something else may be behind its namesake.
enum Opening {
    /// Hidden parts of the page's own file.
    Unfolded { parts: Vec<String>, is_worth_copies: bool },
    /// What a script made, or nothing, where it stood in this setting.
    In(String),
    /// A theme, or the page behind a cover.
    Everywhere,
}

enum Standing {
    Untried,
    /// Tried elsewhere, but this page holds other markup for it, or has it in another setting.
    Differs,
    /// This page's copy has to be seen to be mended.
    Copy,
    Done,
}

#[derive(Default)]
struct Spent {
    states: usize,
    tries: usize,
}

pub struct Search<'a> {
    most_states: usize,
    changed: &'a BTreeSet<String>,
    is_worth_copies: &'a dyn Fn(&Observation) -> bool,
    nodes: Vec<Node>,
    tried: HashMap<(Environment, String), Vec<Opening>>,
    of_source: HashMap<(Environment, String), usize>,
    /// Of the states so far, both signatures and ids.
    seen: HashSet<(Environment, String)>,
    /// By view at rest.
    spent: HashMap<View, Spent>,
    states: Vec<Arc<Observation>>,
    shortfall: Shortfall,
}

impl<'a> Search<'a> {
    /// Controls near the `changed` files go first.
    pub fn new(
        at_rest: &[Arc<Observation>],
        most_states: usize,
        changed: &'a BTreeSet<String>,
        is_worth_copies: &'a dyn Fn(&Observation) -> bool,
    ) -> Self {
        let (nodes, tried, of_source, seen, spent, states, shortfall) = Default::default();
        let mut search = Self {
            most_states,
            changed,
            is_worth_copies,
            nodes,
            tried,
            of_source,
            seen,
            spent,
            states,
            shortfall,
        };
        at_rest.iter().for_each(|observation| search.add_node(observation, 0, None, ""));
        search
    }

    fn add_node(
        &mut self,
        observation: &Arc<Observation>,
        depth: usize,
        opener: Option<String>,
        within: &str,
    ) {
        let leads = leads::of(observation, within);
        let listed = leads.iter().map(|lead| lead.id.clone()).collect();
        let waiting = leads.into_iter().map(|lead| Waiting { lead, repeats: None }).collect();
        self.nodes.push(Node { observation: observation.clone(), depth, opener, listed, waiting });
    }

    /// How many steps of its path a lead's file shares with a changed one, and more for the file itself.
    fn nearness(&self, lead: &Lead) -> usize {
        let shared = |own: &String, other: &String| match own == other {
            true => usize::MAX,
            false => own.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count(),
        };
        let pairs = lead
            .files
            .iter()
            .flat_map(|own| self.changed.iter().map(move |other| shared(own, other)));
        pairs.max().unwrap_or(0)
    }

    fn standing(&self, node: &Node, Waiting { lead, repeats }: &Waiting) -> Standing {
        let (view, folded) = (&node.observation.view, &node.observation.outlook.folded);
        let key = |id: &String| (view.environment.clone(), id.clone());
        let is_spent = |source| {
            self.of_source.get(&key(source)).is_some_and(|tries| *tries >= MOST_OF_A_SOURCE)
        };
        match self.tried.get(&key(&lead.id)) {
            _ if self.seen.contains(&key(&fingerprint([&lead.id, view.page()]))) => Standing::Done,
            _ if repeats.is_some() => Standing::Copy,
            None if lead.source.as_ref().is_some_and(is_spent) => Standing::Done,
            None => Standing::Untried,
            Some(_) if lead.source.is_some() => Standing::Done,
            Some(openings) => match openings.iter().find(|own| match own {
                Opening::Unfolded { parts, .. } => parts.iter().all(|part| folded.contains(part)),
                Opening::In(setting) => *setting == lead.setting,
                Opening::Everywhere => true,
            }) {
                None => Standing::Differs,
                Some(Opening::Unfolded { is_worth_copies: true, .. }) => Standing::Copy,
                Some(_) => Standing::Done,
            },
        }
    }

    /// Empty when the search is over.
    pub fn next_round(&mut self) -> Vec<Tour> {
        let mut order = Vec::new();
        for (at, node) in self.nodes.iter().enumerate() {
            order.extend(node.waiting.iter().enumerate().map(|(index, own)| {
                let urgency = (
                    own.repeats.is_none(),
                    Reverse(self.nearness(&own.lead)),
                    node.depth,
                    node.depth == 0 && !own.lead.is_marked,
                );
                // Views take turns, so that a long menu does not keep a short one waiting.
                (urgency, if node.depth == 0 { 0 } else { index }, at, index)
            }));
        }
        order.sort();
        let (mut claimed, mut dealt_with) = (HashSet::new(), HashSet::new());
        let mut taken: HashMap<View, usize> = HashMap::new();
        let mut tours: BTreeMap<usize, Vec<Tour>> = BTreeMap::new();
        for (_, _, at, index) in order {
            let (node, environment) =
                (&self.nodes[at], &self.nodes[at].observation.view.environment);
            let (waiting, rest) = (&node.waiting[index], node.observation.view.rest());
            let standing = self.standing(node, waiting);
            let (spent, taken) =
                (self.spent.entry(rest.clone()).or_default(), taken.entry(rest).or_default());
            // Half of what is left, so that what lies deeper and nearer to a change still gets its turn.
            let has_room = *taken < (self.most_states - spent.states).div_ceil(2)
                && spent.tries < self.most_states * TRIES_A_STATE;
            let mut lead = waiting.lead.clone();
            match standing {
                Standing::Done => {
                    dealt_with.insert((at, index));
                    continue;
                }
                _ if !has_room => continue,
                Standing::Untried if !claimed.insert((environment.clone(), lead.id.clone())) => {
                    continue;
                }
                Standing::Differs
                    if !claimed
                        .insert((environment.clone(), format!("{} {}", lead.id, lead.setting))) =>
                {
                    continue;
                }
                Standing::Untried => {}
                Standing::Differs | Standing::Copy => {
                    lead.id = fingerprint([&lead.id, node.observation.view.page()])
                }
            }
            (*taken, spent.tries) = (*taken + 1, spent.tries + 1);
            dealt_with.insert((at, index));
            if let Some(source) = &lead.source {
                *self.of_source.entry((environment.clone(), source.clone())).or_default() += 1;
            }
            let way = node.way_to(waiting);
            let tours = tours.entry(at).or_default();
            if tours.last().is_none_or(|last| last.leads.len() == LEADS_A_TOUR || last.way != way) {
                let from = node.observation.clone();
                tours.push(Tour { from, way, leads: Vec::new(), node: at, controls: Vec::new() });
            }
            let tour = tours.last_mut().expect("one was just added");
            tour.controls.push(waiting.lead.id.clone());
            tour.leads.push(lead);
        }
        for (at, node) in self.nodes.iter_mut().enumerate() {
            let mut indexes = 0..;
            node.waiting
                .retain(|_| indexes.next().is_some_and(|index| !dealt_with.contains(&(at, index))));
        }
        spread(tours.into_values().flatten().collect())
    }

    /// To be called for the tours of a round in their order; with `None` for one that there was no time for.
    pub fn absorb(&mut self, tour: Tour, results: Option<Vec<Tried>>) {
        let view = &tour.from.view;
        let Some(results) = results else {
            return tour.leads.iter().for_each(|lead| self.shortfall.leave(view, &tour.way, lead));
        };
        for ((lead, control), tried) in tour.leads.iter().zip(tour.controls).zip(results) {
            self.shortfall.note(view, lead, &tried);
            let (change, state) = match &tried {
                Tried::Opened(state) => {
                    (state.arrival.as_ref().map(|own| &own.change), Some(state))
                }
                Tried::Repeats(change) => (Some(change), None),
                _ => (None, None),
            };
            let opening = match change {
                Some(change) if change.extent != Extent::Part => Opening::Everywhere,
                Some(change) if !change.unfolded.is_empty() => {
                    // A repeat is measured or not as the tabs happen to run, so only the first counts.
                    let is_first = !self.seen.contains(&signature_of(view, change));
                    let is_worth_copies =
                        is_first && state.is_some_and(|own| (self.is_worth_copies)(own));
                    Opening::Unfolded { parts: change.unfolded.clone(), is_worth_copies }
                }
                _ => Opening::In(lead.setting.clone()),
            };
            self.tried
                .entry((view.environment.clone(), control.clone()))
                .or_default()
                .push(opening);
            if let Tried::Opened(state) = tried {
                self.add_state(tour.node, lead, control, state);
            }
        }
    }

    fn add_state(&mut self, parent: usize, lead: &Lead, control: String, state: Arc<Observation>) {
        let (Some(arrival), view) = (&state.arrival, &state.view) else { return };
        let extent = arrival.change.extent;
        if !self.seen.insert(signature_of(view, &arrival.change))
            || !self.seen.insert((view.environment.clone(), lead.id.clone()))
        {
            return;
        }
        self.spent.entry(view.rest()).or_default().states += 1;
        let opener = self.nodes[parent].opener.clone().unwrap_or(control.clone());
        if let Some((last, way)) =
            arrival.steps.split_last().filter(|_| extent != Extent::Part && !lead.is_known)
        {
            let others = self.nodes.iter_mut().filter(|node| {
                let other = &node.observation.view;
                node.opener.is_none()
                    && node.listed.contains(&opener)
                    && other.environment == view.environment
                    && other.page() != view.page()
            });
            for node in others {
                node.waiting.push(Waiting {
                    lead: Lead::known(&control, &lead.name, last),
                    repeats: Some(way.to_vec()),
                });
            }
        }
        match (extent, self.nodes[parent].depth) {
            (Extent::Page, _) => self.add_node(&state, 0, Some(opener), ""),
            (Extent::Part, depth) if depth + 1 < DEEPEST => {
                self.add_node(&state, depth + 1, Some(opener), &lead.id)
            }
            _ => {}
        }
        self.states.push(state);
    }

    /// Says in `coverage` what was not seen. `is_late` where the time ended the search.
    pub fn finish(mut self, is_late: bool, coverage: &mut Coverage) -> Vec<Arc<Observation>> {
        let mut shortfall = std::mem::take(&mut self.shortfall);
        for node in &self.nodes {
            let is_left = |own: &&Waiting| !matches!(self.standing(node, own), Standing::Done);
            for waiting in node.waiting.iter().filter(is_left) {
                shortfall.leave(&node.observation.view, &node.way_to(waiting), &waiting.lead);
            }
        }
        shortfall.tell((!is_late).then_some(self.most_states), coverage);
        self.states
    }
}

/// Equal for steps that bring up the same, on whichever page.
pub fn signature_of(view: &View, change: &Change) -> (Environment, String) {
    let page = if change.extent == Extent::Part { "" } else { view.page() };
    (view.environment.clone(), format!("{page} {}", change.signature))
}
