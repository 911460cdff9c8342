//! Tells which element of a later document is which of an earlier one.

use crate::observation::{Anatomy, Node};
use similar::{Algorithm, DiffOp, capture_diff_slices};
use std::ops::Range;

/// From the strictest to the loosest. Each is tried on what those before it left over.
const LIKENESSES: [fn(&Node) -> [&str; 4]; 4] = [
    |own| [&own.name, &own.text, own.attribute("class"), own.attribute("href")],
    |own| [&own.name, &own.text, "", ""],
    |own| [&own.name, "", "", ""],
    |own| [&own.text, "", "", ""],
];

pub struct Alignment {
    /// For each earlier node, its later self; and the reverse.
    pub later: Vec<Option<usize>>,
    pub earlier: Vec<Option<usize>>,
}

impl Alignment {
    pub fn of(old: &Anatomy, new: &Anatomy) -> Self {
        let (old, new) = (&old.nodes, &new.nodes);
        let mut found = Self { later: vec![None; old.len()], earlier: vec![None; new.len()] };
        let mut gaps = vec![(0..old.len(), 0..new.len())];
        for likeness in LIKENESSES {
            for (then, now) in std::mem::take(&mut gaps) {
                let [a, b] = [&old[then.clone()], &new[now.clone()]]
                    .map(|own| Vec::from_iter(own.iter().map(likeness)));
                let within = |whole: &Range<usize>, part: Range<usize>| {
                    whole.start + part.start..whole.start + part.end
                };
                for step in capture_diff_slices(Algorithm::Myers, &a, &b) {
                    let (then, now) =
                        (within(&then, step.old_range()), within(&now, step.new_range()));
                    match step {
                        DiffOp::Equal { .. } => then.zip(now).for_each(|(a, b)| {
                            (found.later[a], found.earlier[b]) = (Some(b), Some(a))
                        }),
                        DiffOp::Replace { .. } => gaps.push((then, now)),
                        _ => {}
                    }
                }
            }
        }
        found
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.later.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?)))
    }
}
