//! Whether a visitor would see or feel a change at all, and where it is best seen.

use super::comparison::{Comparison, Pair, Sides, pair_up};
use super::{matching, styles};
use crate::assessment::MeasuredTree;
use crate::model::text::without_numbers;
use crate::model::{Area, View, changed_lines};
use crate::observation::{AppliedRule, Fact, Node, Observation, Text};
use std::collections::{HashMap, HashSet};

/// The least differences that count.
#[derive(Clone, Copy)]
pub struct Eye {
    /// Of a size or a gap: in CSS pixels, and as a share of it.
    length: (f32, f32),
    /// Of a text's colour or its background's, in a channel of 255.
    color: u8,
    /// Where nothing has moved: by how much of 255 a channel differs, and in how many pixels.
    paint: (u8, usize),
    /// Whether it counts that words within a text have moved along their lines.
    minds_reflow: bool,
}

impl Eye {
    /// For a change that was asked for, however slight.
    pub const KEEN: Self = Self { length: (0.5, 0.0), color: 1, paint: (0, 1), minds_reflow: true };
    /// What a person would notice, with both versions side by side.
    pub const PLAIN: Self =
        Self { length: (3.5, 0.1), color: 18, paint: (12, 60), minds_reflow: false };
}

/// One place that looks different.
#[derive(Clone, Debug)]
pub struct Sight {
    pub view: View,
    pub before: Area,
    pub after: Area,
    /// How many times the least that counts.
    strength: f32,
}

#[derive(Default)]
pub struct Notice {
    /// The plainest first.
    pub sights: Vec<Sight>,
    /// It differs in what no picture shows: speech, motion, operating, another state or medium.
    pub is_felt: bool,
}

impl Notice {
    pub fn is_nothing(&self) -> bool {
        self.sights.is_empty() && !self.is_felt
    }
}

/// Attributes that are announced, or that change what a control does or how a page loads.
const TELLING: &str = "alt title lang dir role href target type for placeholder required disabled readonly \
    autocomplete inputmode pattern action method width height headers scope";
/// The beginnings of properties that show only while something happens.
const MOVING: [&str; 6] =
    ["transition", "animation", "cursor", "scroll", "aspect-ratio", "font-face"];

const PREFERENCES: [&str; 5] = ["prefers-", "print", "forced-colors", "hover", "pointer"];

/// `None` where a view lacks what it takes to tell.
pub fn notice(before: &MeasuredTree, after: &mut MeasuredTree, eye: Eye) -> Option<Notice> {
    let arisen = matching::inherit(&mut after.assessment, &before.assessment);
    let left: HashSet<_> = after.assessment.faults.iter().map(|own| own.lineage).collect();
    let mut faults = before.assessment.faults.iter();
    let has_mended =
        faults.any(|own| own.result == crate::model::Verdict::Fail && !left.contains(&own.lineage));
    let written: String = after
        .tree
        .changes_since(&before.tree)
        .map(|(_, then, now)| {
            String::from_utf8_lossy(&changed_lines(&then, &now).0.concat()).into_owned()
        })
        .collect();
    let comparison = Comparison::new(&before.assessment, &after.assessment, arisen, &[]);
    let mut notice = Notice { is_felt: has_mended, sights: Vec::new() };
    for (old, new) in comparison.renewed().filter(|(old, _)| !old.view.is_check()) {
        let pair = comparison.pair(old, new)?;
        let watcher = Watcher { pair: &pair, eye, written: &written };
        notice.sights.extend(watcher.plainest());
        notice.is_felt = notice.is_felt || watcher.feels();
    }
    notice.sights.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    Some(notice)
}

impl Sight {
    /// A large thing that differs plainly, on a page at rest, makes the best picture.
    fn weight(&self) -> f32 {
        let size = self.before.size().clamp(1.0, 200_000.0).sqrt();
        self.strength.min(4.0) * size / if self.view.state().is_some() { 4.0 } else { 1.0 }
    }
}

struct Watcher<'a> {
    pair: &'a Pair<'a>,
    eye: Eye,
    /// The lines that the change adds.
    written: &'a str,
}

fn is_drawn(node: &Node) -> bool {
    node.has(Fact::Shown) && !node.area.is_empty() && node.area.right > 0.0 && !node.is_restless
}

impl Watcher<'_> {
    fn sight(&self, before: Area, after: Area, strength: f32) -> Sight {
        Sight { view: self.pair.old.view.clone(), before, after, strength }
    }

    fn plainest(&self) -> Option<Sight> {
        let page = &self.pair.documents[0];
        let areas =
            |at: usize, later: usize| Some((page.old.nodes[at].area, page.new.nodes[later].area));
        let recolored =
            self.recolored(|own| own.page.texts.iter().filter(|text| text.is_at_rest()).collect());
        let changed =
            self.content(page).into_iter().chain(self.lengths(page, &areas)).chain(recolored);
        let sights = changed.filter_map(|(at, strength)| {
            let later = page.old.lineage(at).find_map(|own| page.alignment.later[own])?;
            Some(self.sight(page.old.nodes[at].area, page.new.nodes[later].area, strength))
        });
        sights.max_by(|a, b| a.weight().total_cmp(&b.weight())).or_else(|| self.repainted())
    }

    /// A clock's digits differ by themselves; those that were written do not.
    fn is_reworded(&self, old: &Node, new: &Node) -> bool {
        let mut numbers =
            new.text.split(|c: char| !c.is_ascii_digit()).filter(|own| !own.is_empty());
        old.text != new.text
            && (without_numbers(&old.text) != without_numbers(&new.text)
                || numbers.all(|own| self.written.contains(own)))
    }

    /// Words, controls and pictures that come, go or are others.
    fn content(&self, sides: &Sides) -> Vec<(usize, f32)> {
        let counts = |node: &Node| is_drawn(node) && node.is_content();
        let gone = (0..sides.old.nodes.len())
            .filter(|&at| sides.alignment.later[at].is_none() && counts(&sides.old.nodes[at]));
        let added =
            sides.added().filter(|&at| counts(&sides.new.nodes[at])).map(|at| sides.anchor(at));
        let other = sides.nodes().filter(|(_, _, old, new)| {
            counts(old) != counts(new) || (counts(old) && self.is_reworded(old, new))
        });
        gone.chain(added).chain(other.map(|own| own.0)).map(|at| (at, f32::MAX)).collect()
    }

    /// Sizes, and the gaps to what is next to each. Being pushed along is no difference by itself.
    fn lengths(
        &self,
        sides: &Sides,
        areas: &dyn Fn(usize, usize) -> Option<(Area, Area)>,
    ) -> Vec<(usize, f32)> {
        let (pixels, share) = self.eye.length;
        let strength =
            |(then, now): (f32, f32)| (then - now).abs() / pixels.max(share * then.abs());
        let (mut placed, mut last_child, mut found) = (HashMap::new(), HashMap::new(), Vec::new());
        for (at, later, old, _) in
            sides.nodes().filter(|own| own.2.has(Fact::Shown) && !own.2.is_restless)
        {
            let Some((a, b)) =
                areas(at, later).filter(|own| !own.0.is_empty() && own.0.right > 0.0)
            else {
                continue;
            };
            placed.insert(at, (a, b));
            let mut lengths = Vec::new();
            if old.is_content() {
                lengths.extend([
                    (a.right - a.left, b.right - b.left),
                    (a.bottom - a.top, b.bottom - b.top),
                ]);
            }
            if let Some(&(outer_a, outer_b)) = old
                .parent
                .filter(|&own| {
                    !old.is_inline || self.eye.minds_reflow || sides.old.nodes[own].text.is_empty()
                })
                .and_then(|own| placed.get(&own))
            {
                let above = last_child
                    .insert(old.parent, (a, b))
                    .map(|(a, b): (Area, Area)| (a.bottom, b.bottom));
                let above =
                    above.filter(|own| own.0 <= a.top + 1.0).unwrap_or((outer_a.top, outer_b.top));
                lengths.extend([
                    (a.top - above.0, b.top - above.1),
                    (a.left - outer_a.left, b.left - outer_b.left),
                ]);
            }
            found.extend(lengths.into_iter().map(strength).reduce(f32::max).map(|own| (at, own)));
        }
        found.retain(|own| own.1 >= 1.0);
        found
    }

    fn recolored(&self, texts_of: fn(&Observation) -> Vec<&Text>) -> Vec<(usize, f32)> {
        let (then, now) = (texts_of(self.pair.old), texts_of(self.pair.new));
        let pairs = pair_up(&then, &now, |own| &own.label).into_iter();
        let gaps = pairs.filter_map(|(old, new)| {
            let (a, b) = (old.look()?, new?.look()?);
            let gap = a.ink.widest_gap(b.ink).max(a.behind.widest_gap(b.behind));
            Some((old.node?, f32::from(gap) / f32::from(self.eye.color)))
        });
        let nodes = &self.pair.documents[0].old.nodes;
        gaps.filter(|&(at, strength)| strength >= 1.0 && nodes.get(at).is_some_and(is_drawn))
            .collect()
    }

    /// Once anything has moved, even by a pixel, all pixels after it differ.
    fn repainted(&self) -> Option<Sight> {
        let (mut then, mut now) = (self.pair.old.picture()?, self.pair.new.picture()?);
        for (_, _, old, new) in self.pair.documents[0].nodes().filter(|own| own.2.has(Fact::Shown))
        {
            if old.is_restless || old.text != new.text {
                [&mut then, &mut now]
                    .into_iter()
                    .for_each(|own| own.blank(old.area.around(new.area).grown(2.0, 2.0)));
            } else if old.is_content() && old.area != new.area {
                return None;
            }
        }
        let (tolerance, least) = self.eye.paint;
        let (x, y) =
            then.has_size_of(&now).then(|| then.differences(&now, tolerance).nth(least - 1))??;
        let (left, top) = (x as f32, y as f32);
        let area = Area { left, top, right: left + 1.0, bottom: top + 1.0 };
        Some(self.sight(area, area, 1.0))
    }

    fn feels(&self) -> bool {
        let (pair, page) = (self.pair, &self.pair.documents[0]);
        let elsewhere = pair.layouts.iter().any(|(_, then, now)| {
            !self.lengths(page, &|at, later| Some((*then.get(at)?, *now.get(later)?))).is_empty()
        });
        let deeds = |own: &Observation| -> Vec<_> {
            let operations = own.dissection.iter().flat_map(|own| own.operations.iter().flatten());
            operations.flat_map(|own| &own.effects).map(|own| own.deed.clone()).collect()
        };
        let framed = |sides: &Sides| {
            let areas = |at: usize, later: usize| {
                Some((sides.old.nodes[at].area, sides.new.nodes[later].area))
            };
            !self.content(sides).is_empty() || !self.lengths(sides, &areas).is_empty()
        };
        let varied = |own: &Observation| own.all_texts().filter(|text| !text.is_at_rest()).count();
        elsewhere
            || varied(pair.old) != varied(pair.new)
            || !self
                .recolored(|own| own.all_texts().filter(|text| !text.is_at_rest()).collect())
                .is_empty()
            || deeds(pair.old) != deeds(pair.new)
            || pair.documents[1..].iter().any(framed)
            || pair.documents.iter().any(|sides| self.is_told_anew(sides) || behaves_anew(sides))
    }

    fn is_told_anew(&self, sides: &Sides) -> bool {
        let is_telling = |name: &&str| {
            name.starts_with("aria-") || TELLING.split_whitespace().any(|own| own == *name)
        };
        let mut present = sides.nodes().filter(|own| own.2.has(Fact::Shown) && !own.2.is_restless);
        let mut titles = sides.nodes().filter(|own| own.2.name == "title");
        titles.any(|(_, _, old, new)| self.is_reworded(old, new))
            || present.any(|(_, _, old, new)| {
                let speech =
                    |node: &Node| node.facts.get(&Fact::Speech).map(|own| without_numbers(own));
                let facts = [Fact::Keyboard, Fact::Handlers, Fact::Stays, Fact::Checked];
                speech(old) != speech(new)
                    || facts.iter().any(|fact| old.facts.get(fact) != new.facts.get(fact))
                    || old.attributes_unlike(new).iter().any(is_telling)
            })
    }
}

/// Whether something that is shown has other styles for a state, a preference or its motion.
fn behaves_anew(sides: &Sides) -> bool {
    let is_passing = |rule: &AppliedRule, property: &str| {
        let is_state =
            !rule.states.is_empty() && !["::before", "::after"].contains(&rule.states.as_str());
        is_state
            || PREFERENCES.iter().any(|own| rule.condition.contains(own))
            || MOVING.iter().any(|own| property.starts_with(own))
    };
    let is_read_in_passing = |variable: &str| {
        let read = format!("var({variable}");
        sides.new.rules.iter().any(|rule| {
            rule.declarations.iter().any(|own| own.1.contains(&read) && is_passing(rule, &own.0))
        })
    };
    styles::restylings(sides).into_iter().any(|(at, _, changes)| {
        let node = &sides.old.nodes[at];
        node.has(Fact::Shown)
            && changes.iter().any(
                |styles::Restyling { rule, declaration: (property, _), .. }| match () {
                    () if property.starts_with("--") => is_read_in_passing(property),
                    // No picture of what keeps moving can be compared.
                    () if node.is_restless => !rule.digest.is_empty(),
                    () => is_passing(rule, property),
                },
            )
    })
}
