//! Writes a move's CSS: in place where the declaration is the project's own, else as an override.

use super::measures::{Seen, number, uses, weight};
use crate::model::{Edit, Patch};
use crate::observation::Observation;
use crate::observation::craft::Slot;
use crate::repair::Situation;
use crate::repair::styles::{self, CssRule, cascade};
use crate::source::{DeclarationRef, Dialect};
use std::collections::BTreeMap;

/// What the simplicity rule allows a small gain.
const MOST_LINES: usize = 20;
const MOST_DECLARATIONS: usize = 12;

/// One declaration's new value.
#[derive(Clone)]
pub struct Rewrite {
    pub declaration: DeclarationRef,
    /// By index among its values.
    pub in_place: Vec<(usize, String)>,
    /// Declarations that have the same effect.
    pub overriding: Vec<String>,
}

impl Rewrite {
    /// For a declaration with one value.
    pub fn of(declaration: &DeclarationRef, property: &str, value: &str) -> Self {
        let (in_place, overriding) =
            (vec![(0, value.into())], vec![format!("{property}: {value}")]);
        Self { declaration: declaration.clone(), in_place, overriding }
    }
}

/// The heaviest first.
pub fn by_declaration<'a>(
    seen: impl IntoIterator<Item = Seen<'a>>,
) -> Vec<(&'a DeclarationRef, Vec<Seen<'a>>)> {
    let mut groups: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
    for one in seen {
        let Some(declaration) = &one.1.declaration else { continue };
        let key = (&declaration.document.served, declaration.index);
        groups.entry(key).or_insert((declaration, Vec::new())).1.push(one);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by(|a, b| weight(&b.1).total_cmp(&weight(&a.1)));
    groups
}

/// One of a declaration's values times a factor, in its own unit. `None` where it is computed.
pub fn scaled(declaration: &DeclarationRef, index: usize, factor: f32) -> Option<String> {
    let text = declaration.document.text(declaration.values.get(index)?);
    let (digits, unit) = text
        .split_at(text.find(|c: char| c.is_ascii_alphabetic() || c == '%').unwrap_or(text.len()));
    let value = number(digits.parse::<f32>().ok()? * factor);
    ["", "px", "rem", "em", "%"].contains(&unit).then(|| format!("{value}{unit}"))
}

/// The longest run of the candidates, from the first, that makes a patch short enough; and its length.
pub fn most_of<T>(
    candidates: &[T],
    situation: &Situation,
    write: impl Fn(&[T]) -> Option<Patch>,
) -> Option<(Patch, usize)> {
    let is_short = |patch: &Patch| {
        situation.tree.patched(patch).is_ok_and(|tree| {
            let (added, removed) = tree.lines_since(situation.tree);
            added <= removed + MOST_LINES
        })
    };
    let longest = (1..=candidates.len().min(MOST_DECLARATIONS))
        .rev()
        .find_map(|count| Some((write(&candidates[..count]).filter(is_short)?, count)));
    longest.or_else(|| Some((write(candidates.get(..1)?)?, 1)))
}

/// `slots` are those in which other declarations may compete with these.
pub fn rewritten(
    rewrites: &[Rewrite],
    slots: &[Slot],
    reason: &str,
    situation: &Situation,
) -> Option<Patch> {
    let (mut patches, mut overrides) =
        (Vec::new(), BTreeMap::<_, (&DeclarationRef, Vec<CssRule>)>::new());
    let competing = uses(situation.assessment, slots);
    for Rewrite { declaration, in_place, overriding } in rewrites {
        let source = declaration.source();
        if let Some(file) = styles::editable(&source.document, situation) {
            let is_literal =
                source.values.len() == declaration.values.len() && source.color.is_none();
            let edits = in_place.iter().filter(|(index, _)| {
                is_literal && scaled(source, *index, 1.0).is_some()
                    || source.written().0.starts_with("transition")
            });
            let edits = edits.filter_map(|(index, text)| {
                Some(Edit::replace(file, source.values.get(*index)?.clone(), text))
            });
            patches.push(Patch(edits.collect()));
            continue;
        }
        // A class that a build makes on demand means its value, and is not ours to redefine.
        if !situation.assessment.theme.is_empty() {
            continue;
        }
        let mut selectors = declaration.selectors();
        selectors.retain(|selector| {
            competing.iter().any(|(_, used)| {
                used.declaration.as_ref() == Some(declaration) && selector.may_match(&used.names)
            })
        });
        let yielding = selectors.iter().map(|selector| {
            let matching = competing.iter().filter(|(_, used)| selector.may_match(&used.names));
            let others = matching.filter_map(|(_, used)| Some((used, used.declaration.as_ref()?)));
            let beaten = others.flat_map(|(used, competitor)| {
                cascade::outranked(selector, declaration, competitor)
                    .filter(|own| own.may_match(&used.names))
            });
            let texts = beaten.map(|own| own.text).filter(|text| *text != selector.text);
            cascade::without(selector, texts.collect())
        });
        let important = if declaration.important { " !important" } else { "" };
        let rule = CssRule {
            media: None,
            selectors: yielding.collect(),
            declarations: overriding.iter().map(|line| format!("{line}{important}")).collect(),
        };
        let (_, rules) = overrides
            .entry((&declaration.document.served, declaration.conditions()))
            .or_insert((declaration, Vec::new()));
        match rules.iter_mut().find(|same| same.declarations == rule.declarations) {
            _ if rule.selectors.is_empty() => {}
            Some(same) => same.selectors.extend(rule.selectors),
            None => rules.push(rule),
        }
    }
    for (first, rules) in overrides.into_values().filter(|(_, rules)| !rules.is_empty()) {
        let answer = styles::answer(first, &rules, reason, situation);
        patches.extend(answer.ok().map(|(edits, _)| Patch(edits)));
    }
    Some(Patch::join(&patches))
}

/// New rules, after all the styles of each of these views.
pub fn added<'a>(
    views: impl IntoIterator<Item = &'a Observation>,
    lines: &[String],
    situation: &Situation,
) -> Option<Patch> {
    let (mut patches, mut hosts) = (Vec::new(), Vec::<String>::new());
    for observation in views {
        if !hosts.iter().any(|host| observation.loads(host))
            && let Some((edits, host)) = styles::append_for(observation, lines, situation)
                .ok()
                .or_else(|| in_head(observation, lines, situation))
        {
            patches.push(Patch(edits));
            hosts.push(host);
        }
    }
    Some(Patch::join(&patches)).filter(|patch| !patch.0.is_empty())
}

/// For a page that may be edited, though none of its stylesheets may.
fn in_head(
    observation: &Observation,
    lines: &[String],
    situation: &Situation,
) -> Option<(Vec<Edit>, String)> {
    let page = observation.documents().find(|document| document.dialect == Dialect::Html)?;
    let (file, newline) = (styles::editable(page, situation)?, page.newline());
    let end = page.tags.iter().find(|tag| tag.name == "head")?.closing.as_ref()?.start;
    let text = format!("<style>{newline}{}{newline}</style>{newline}", lines.join(newline));
    Some((vec![Edit::insert(file, end, text)], file.to_owned()))
}
