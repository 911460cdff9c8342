//! Finds the nearest colour that suits every use of a declaration, or splits the rule by surface.

use super::culprit::{is_near_white, is_reversed};
use super::goal::{Goal, Mending};
use super::{Culprit, states};
use crate::model::Rgba;
use crate::observation::{Place, Text, Variant};
use crate::repair::styles::{self, Exception, Scope};
use crate::repair::{Fix, Situation, kin};
use std::collections::{BTreeMap, HashMap};

/// In OKLCH lightness: how far a colour may move where it also lies on a picture that we cannot read.
const UNSEEN_SHIFT: f32 = 0.1;
/// Where white text has to turn dark, a bare pass would look muddy.
const FLIPPED_CONTRAST: f32 = 7.0;
const MOST_EXCEPTIONS: usize = 8;
/// Surfaces that hold no more than this share of a colour's texts do not set the colour of all.
const RARE: f32 = 0.05;
const MOST_RARE_SURFACES: usize = 3;
/// In OKLab: how much further they may take it.
const DRAG: f32 = 0.08;

/// What a rule can name; `None` for the page, and for surfaces with no name.
type Context<'a> = Option<Scope<'a>>;

/// One text's demand on the colour. Equal demands are checked once.
struct Demand<'a> {
    text: &'a Text,
    floor: f32,
    is_target: bool,
    /// A rule of its own can keep its colour, so it need not get one from the far side of its background.
    keeps_side: bool,
    /// How many texts make it.
    count: usize,
}

impl<'a> Demand<'a> {
    fn of_target(text: &'a Text, goal: &Goal) -> Self {
        Self { text, floor: goal.floor(text), is_target: true, keeps_side: false, count: 1 }
    }
}

/// Another colour for the text on one surface, or under one query.
struct Split<'a> {
    scope: Scope<'a>,
    color: Rgba,
}

struct Solver {
    original: Rgba,
    shades: Vec<Rgba>,
    /// The declaration holds bare channels, and each use adds its own alpha.
    keeps_alpha: bool,
    may_flip: bool,
}

impl Solver {
    fn suits(&self, shade: Rgba, demand: &Demand) -> bool {
        let text = demand.text;
        let own_alpha = text.color.filter(|_| self.keeps_alpha).map(Rgba::alpha);
        let ink = shade.with_alpha(own_alpha.unwrap_or(shade.alpha()));
        let flips = is_near_white(self.original) && !is_near_white(shade);
        match text.contrast_in(ink) {
            None => (shade.lightness() - self.original.lightness()).abs() <= UNSEEN_SHIFT,
            Some(ratio) if ratio >= demand.floor && !text.stands_apart(Some(ink), None) => false,
            Some(_) if demand.keeps_side && text.changes_side_in(ink) => false,
            Some(_) if flips && is_reversed(text) && !(self.may_flip && demand.is_target) => false,
            Some(ratio) if flips && demand.is_target && !self.may_flip => {
                ratio >= demand.floor.max(FLIPPED_CONTRAST)
            }
            Some(ratio) => ratio >= demand.floor,
        }
    }

    fn suits_all(&self, shade: Rgba, demands: &[Demand]) -> bool {
        demands.iter().all(|demand| self.suits(shade, demand))
    }

    fn nearest(&self, groups: &[&[Demand]]) -> Option<Rgba> {
        let suits = |&shade: &Rgba| groups.iter().all(|group| self.suits_all(shade, group));
        self.shades.iter().copied().find(suits)
    }
}

fn context_of<'a>(text: &'a Text, goal: &Goal) -> Context<'a> {
    if let Some(state) = text.opened_by().filter(|own| goal.veils.contains(own)) {
        return Some(Scope {
            is_variant: false,
            media: None,
            surface: Some((state, Place::Around)),
        });
    }
    let surface = text.surface.as_ref().and_then(|own| Some((own.selector.as_deref()?, own.place)));
    // A surface's name also stands for its colour at rest, so under a query it needs that too.
    let is_known = match text.variant {
        None | Some(Variant::State(_) | Variant::Scrolled) => surface.is_some(),
        Some(_) => text.media.is_some(),
    };
    is_known.then_some(Scope {
        is_variant: text.variant.is_some(),
        media: text.media.as_deref(),
        surface,
    })
}

fn demands<'a>(
    uses: impl Iterator<Item = &'a Text>,
    goal: &Goal,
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
        let context = context_of(text, goal);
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
    let groups = demands(situation.assessment.all_texts().filter(is_use), goal, can_split);
    let is_first_try = situation.rejections == 0 && !situation.fell_short;
    let (color, mut exceptions) = choose(&solver, &groups, can_split, is_first_try);
    for split in exceptions.iter_mut().filter(|_| !goal.palette.has_tokens()) {
        let group = &groups[&Some(split.scope)];
        let resting = resting_color(group, situation).filter(|&own| solver.suits_all(own, group));
        split.color = resting.unwrap_or(split.color);
    }

    let color_of = |text: &Text| {
        let own = exceptions.iter().find(|e| Some(e.scope) == context_of(text, goal));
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
        holders: situation
            .assessment
            .all_texts()
            .filter(is_use)
            .filter(|own| context_of(own, goal) == Some(split.scope))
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

/// The nearest colour for all but the rare surfaces.
fn for_most(solver: &Solver, all: &[&[Demand]]) -> Option<Rgba> {
    let count = |group: &[Demand]| group.iter().map(|own| own.count).sum::<usize>() as f32;
    let total: f32 = all.iter().copied().map(count).sum();
    let common = all.iter().copied().filter(|group| count(group) > total * RARE);
    solver.nearest(&common.collect::<Vec<_>>())
}

/// The declaration's own colour, and a rule for each surface that it does not suit.
fn choose<'a>(
    solver: &Solver,
    groups: &BTreeMap<Context<'a>, Vec<Demand>>,
    can_split: bool,
    spares_most: bool,
) -> (Rgba, Vec<Split<'a>>) {
    let all: Vec<&[Demand]> = groups.values().map(Vec::as_slice).collect();
    let for_all = solver.nearest(&all);
    let is_dragged = |most: &Rgba| for_all.is_some_and(|own| own.distance(*most) > DRAG);
    let most = spares_most.then(|| for_most(solver, &all)).flatten().filter(is_dragged);
    if !can_split || (for_all.is_some() && most.is_none()) {
        return (for_all.unwrap_or(solver.original), Vec::new());
    }
    // Any group's own colour may serve as the general one; take that which leaves least to do.
    let own: Vec<_> = all.iter().map(|group| solver.nearest(&[group])).collect();
    let on_light = all.iter().copied().filter(|group| {
        let mut backgrounds = group.iter().flat_map(|demand| &demand.text.backgrounds);
        backgrounds.clone().next().is_some() && backgrounds.all(|b| is_near_white(*b))
    });
    let shared = solver.nearest(&on_light.collect::<Vec<_>>());
    // The rule for a surface in one theme has to follow that for the surface.
    let mut in_order: Vec<_> = groups.iter().zip(&own).collect();
    in_order.sort_by_key(|((context, _), _)| {
        context.map(|own| (own.is_variant, own.media, own.depth()))
    });
    let plan = |general: Rgba| {
        let (mut exceptions, mut unmended) = (Vec::new(), 0);
        for &((context, group), own) in &in_order {
            // Under a variant, a text still gets the exception that is made for it at rest.
            let inherited = exceptions.iter().find(|split: &&Split| {
                let at_rest = groups[&Some(split.scope)].iter().filter(|_| !split.scope.is_variant);
                let is_varied = |own: &Demand| {
                    group.iter().any(|other| {
                        other.text.variant.is_some() && other.text.holder == own.text.holder
                    })
                };
                at_rest.clone().any(is_varied) && !solver.suits_all(split.color, group)
            });
            let wider = exceptions
                .iter()
                .rfind(|split| context.is_some_and(|own| own.narrows(split.scope)));
            let is_overruled = inherited.is_some()
                || wider.is_some_and(|split| !solver.suits_all(split.color, group));
            let is_served = context.is_some_and(|own| {
                let is_same =
                    |split: &&Split| !split.scope.is_variant && split.scope.surface == own.surface;
                own.is_variant
                    && exceptions
                        .iter()
                        .find(is_same)
                        .is_some_and(|split| solver.suits_all(split.color, group))
            });
            if is_served || (solver.suits_all(general, group) && !is_overruled) {
                continue;
            }
            unmended += usize::from(context.is_none() || own.is_none());
            let color = own.unwrap_or(solver.original);
            match *context {
                Some(scope) if color != general || is_overruled => {
                    exceptions.push(Split { scope, color })
                }
                None if group.iter().any(|d| !d.is_target && !solver.suits(general, d)) => {
                    return None;
                }
                _ => {}
            }
        }
        Some((unmended, general, exceptions))
    };
    if let Some(color) = for_all {
        let split =
            most.and_then(plan).filter(|own| own.0 == 0 && own.2.len() <= MOST_RARE_SURFACES);
        return split.map_or((color, Vec::new()), |own| (own.1, own.2));
    }
    let candidates =
        [solver.original].into_iter().chain(shared).chain(own.iter().flatten().copied());
    let best = candidates.filter_map(plan).min_by_key(|plan| (plan.0, plan.2.len()));
    best.map_or((solver.original, Vec::new()), |plan| (plan.1, plan.2))
}
