//! Recolours a text's declaration, with exceptions for the surfaces that need another colour.

use super::context::{Context, Contexts};
use super::goal::{Goal, Mending};
use super::solver::{Demand, Solver, Split, choose};
use super::{Culprit, states};
use crate::model::Rgba;
use crate::observation::Text;
use crate::repair::styles::{self, Exception};
use crate::repair::{Fix, Situation, kin};
use std::collections::{BTreeMap, HashMap};

const MOST_EXCEPTIONS: usize = 8;

fn demands<'a>(
    uses: impl Iterator<Item = &'a Text>,
    (goal, contexts): (&Goal, &Contexts<'a>),
    can_split: bool,
) -> BTreeMap<Context<'a>, Vec<Demand<'a>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut places = HashMap::new();
    for text in uses {
        // A variant may be the very state in which a text was seen to fail, and a rule that kept its colour would keep that one's.
        let is_alike =
            |own: &&&Text| (own.color, &own.backgrounds) == (text.color, &text.backgrounds);
        let seen =
            goal.failing.iter().filter(|_| text.variant.is_some()).find(is_alike).unwrap_or(&text);
        let (floor, is_target) = (goal.floor(seen), goal.is_target(seen));
        let looks = format!(
            "{:?}",
            (&text.backgrounds, text.color, text.opacity, text.veil, floor, &text.unlike)
        );
        let context = contexts.of(text);
        let group: &mut Vec<Demand> = groups.entry(context).or_default();
        let place = *places.entry((context, looks, is_target)).or_insert(group.len());
        if place == group.len() {
            let keeps_side = can_split && !is_target && context.is_some();
            group.push(Demand { text, floor, is_target, keeps_side, count: 0 });
        }
        group[place].count += 1;
    }
    groups
}

pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let declaration = &culprit.declaration;

    let original = goal.failing[0].color.ok_or("Its colour could not be read.")?;
    let solver = Solver {
        original,
        shades: goal.palette.shades(original),
        may_flip: goal.may_flip,
        keeps_alpha: styles::holds_channels(&declaration.color_text().unwrap_or_default()),
    };
    // A text that no shade can mend, such as a much faded one, must not hold back the rest.
    let can_mend = |text: &&Text| {
        let demand = Demand::of_target(text, goal);
        solver.shades.iter().any(|&shade| solver.suits(shade, &demand))
    };
    if let Some(text) = goal
        .failing
        .iter()
        .find(|text| !text.unlike.is_empty())
        .filter(|_| !goal.failing.iter().any(can_mend))
    {
        return Err(format!(
            "Only its colour tells {} from what stands beside it, and no shade with enough contrast would. Tell them apart in another way too.",
            text.label
        ));
    }
    let goal =
        &Goal { failing: goal.failing.iter().copied().filter(can_mend).collect(), ..goal.clone() };
    let has_arms = styles::arms(&declaration.source().color_text().unwrap_or_default()).is_some();
    let is_use = |text: &&Text| {
        text.chain.contains(declaration) && (!has_arms || text.color == Some(original))
    };
    let can_split = declaration.source().rule().is_some_and(|own| own.is_css);
    let uses = || situation.assessment.all_texts().filter(is_use);
    let contexts = Contexts::among(uses(), &goal.veils);
    let groups = demands(uses(), (goal, &contexts), can_split);
    let is_first_try = situation.rejections == 0 && !situation.fell_short;
    let (color, mut exceptions) = choose(&solver, &groups, can_split, is_first_try);
    for split in exceptions.iter_mut().filter(|_| !goal.palette.has_tokens()) {
        let group = &groups[&Some(split.scope)];
        let resting = resting_color(group, situation).filter(|&own| solver.suits_all(own, group));
        split.color = resting.unwrap_or(split.color);
    }

    let color_of = |text: &Text| {
        let own = exceptions.iter().find(|e| Some(e.scope) == contexts.of(text));
        own.map_or(color, |exception| exception.color)
    };
    let is_mended = |text: &&Text| {
        let demand = Demand::of_target(text, goal);
        !text.backgrounds.is_empty() && solver.suits(color_of(text), &demand)
    };
    let mended: Vec<_> = goal.failing.iter().copied().filter(is_mended).collect();
    if mended.is_empty() || exceptions.len() > MOST_EXCEPTIONS {
        return Err(goal.dead_end("No shade of this colour suits every background that it is used on. Choose the colours by hand."));
    }

    let general: Vec<_> = groups.values().filter(|group| solver.suits_all(color, group)).collect();
    let suits = |shade| general.iter().all(|group| solver.suits_all(shade, group));
    let values = if color == original {
        Vec::new()
    } else {
        states::along_with(declaration, (original, color), goal, &suits)
    };
    goal.respect_variables(culprit, &values, situation)?;
    let written = |split: &Split<'a>| Exception {
        scope: split.scope,
        holders: uses()
            .filter(|own| contexts.of(own) == Some(split.scope))
            .map(|own| &own.holder[..])
            .collect(),
        text: goal.palette.replacing((original, split.color), declaration),
    };
    let written: Vec<_> = exceptions.iter().map(written).collect();
    let (edits, place) = styles::rewrite(declaration, &values, &written, situation)?;
    let name = styles::name_of(declaration);
    let general = (color != original).then(|| color.css()).into_iter();
    let special = exceptions.iter().map(|e| format!("{} {}", e.color.css(), e.scope));
    let (old, new) = (original.css(), general.chain(special).collect::<Vec<_>>().join(", "));
    let description = format!("Changed the text colour of {name} from {old} to {new}{place}");
    let mut fix = Fix::new(edits, format!("Raise the text contrast of {name}"), description);
    let surfaces = mended.iter().filter_map(|text| text.surface.as_ref());
    fix.recolors = values.iter().map(|value| value.declaration.clone()).collect();
    kin::keep_links_apart(&mut fix, declaration, (original, color), situation);
    fix.needs_review =
        mended.iter().any(|text| color_of(text).distance(original) > super::goal::NOTICEABLE);
    fix.relies_on = surfaces.flat_map(|surface| surface.chain.clone()).collect();
    Ok((fix, mended))
}

/// For texts that the declaration colours only when hovered or focused: the colour that they have otherwise.
fn resting_color(group: &[Demand], situation: &Situation) -> Option<Rgba> {
    let posed = group.first().filter(|_| group.iter().all(|own| !own.text.is_at_rest()))?.text;
    let is_same = |own: &&Text| {
        own.is_at_rest() && own.holder == posed.holder && own.chain.first() != posed.chain.first()
    };
    situation.assessment.texts().find(is_same)?.color
}
