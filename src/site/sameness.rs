//! Whether what is served now would show a view as it was.

use super::Server;
use super::outline::is_script;
use crate::observation::{Needed, Needs, Outline};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// What the loads of one visit asked for and drew.
#[derive(Default)]
pub struct Asked {
    pub paths: BTreeSet<String>,
    /// Templates, by id.
    pub drawn: BTreeSet<String>,
    pub may_have_drawn_more: bool,
    pub is_open_ended: bool,
}

impl Server {
    pub fn needs(&self, asked: &Asked) -> Needs {
        let needed = |path: &str| {
            let own = self.resource(path)?;
            let loaded = |outline: &Outline| {
                let named = outline.named.iter().filter(|own| asked.paths.contains(own.1));
                Outline {
                    named: named.map(|(gap, path)| (*gap, path.clone())).collect(),
                    digest: outline.digest.clone(),
                    markup: outline.markup.clone(),
                    gaps: outline.gaps,
                }
            };
            let may_name = is_script(path) || own.document.is_some();
            let outline = may_name.then(|| self.outline(path)).flatten().map(|own| loaded(&own));
            Some(Needed { digest: own.digest, source: own.source, document: own.document, outline })
        };
        let logic = self.templates().logic.clone().filter(|_| !asked.may_have_drawn_more);
        Needs {
            files: asked.paths.iter().map(|path| (path.clone(), needed(path))).collect(),
            drawn: logic.map(|logic| (asked.drawn.clone(), logic)),
            is_open_ended: asked.is_open_ended,
        }
    }

    /// Where each of the files is now, if they all would do the same. A script is followed to its new name.
    pub fn meets<'a>(&self, needs: &'a Needs) -> Option<BTreeMap<&'a str, String>> {
        let templates = self.templates();
        let draws_the_same = needs.drawn.as_ref().is_some_and(|(ids, logic)| {
            templates.logic.as_ref() == Some(logic) && ids.iter().all(|id| templates.has(id))
        });
        let outlines = needs.files.values().flatten().flat_map(|own| &own.outline);
        let named: HashSet<_> = outlines.flat_map(|own| own.named.values()).collect();
        let mut starts: Vec<_> = needs.files.keys().collect();
        starts.sort_by_key(|path| named.contains(path));
        let mut moved = BTreeMap::new();
        for start in starts {
            let is_reached = moved.contains_key(start.as_str());
            let mut waiting = Vec::from_iter((!is_reached).then(|| (start, start.clone())));
            while let Some((then, now)) = waiting.pop() {
                match moved.insert(then.as_str(), now.clone()) {
                    Some(known) => (known == now).then_some(())?,
                    None => waiting.extend(self.follow((then, &now), needs, draws_the_same)?),
                }
            }
        }
        Some(moved)
    }

    /// If one file stands for the other, the pairs of those that they name.
    fn follow<'a>(
        &self,
        (then, now): (&str, &str),
        needs: &'a Needs,
        draws_the_same: bool,
    ) -> Option<Vec<(&'a String, String)>> {
        let (old, new) = match (needs.files.get(then)?, self.resource(now)) {
            (None, None) if then == now => return Some(Vec::new()),
            (old, new) => old.as_ref().zip(new)?,
        };
        let is_alike = (&old.source, old.document) == (&new.source, new.document);
        (is_alike && (then == now || is_script(then))).then_some(())?;
        let named = old.outline.iter().flat_map(|own| &own.named);
        if old.digest == new.digest {
            return Some(named.map(|(_, path)| (path, path.clone())).collect());
        }
        // A worker may have loaded what is named in a gap.
        (!needs.is_open_ended).then_some(())?;
        let (old, new) = old.outline.as_ref().zip(self.outline(now))?;
        let differs_in_other_markup =
            draws_the_same && is_script(then) && old.markup != new.markup && old.gaps == new.gaps;
        (old.digest == new.digest || differs_in_other_markup).then_some(())?;
        named.map(|(gap, path)| Some((path, new.named.get(gap)?.clone()))).collect()
    }
}
