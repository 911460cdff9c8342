//! Tries the cause of a colour first, and then the declarations between it and the text.

use super::culprit::{MARGIN, culprit, is_near_white, role_of};
use super::goal::{Goal, Mending, WIDER_MARGIN, holds, needs_own_variable};
use super::reference::reads_variable;
use super::shades::Palette;
use super::shared::{self, Licence};
use super::{
    Culprit, Role, blend, fade, given, gradient, narrowed, purpose, repoint, scrim, surface, text,
    utility,
};
use crate::assessment::Fault;
use crate::model::Patch;
use crate::observation::Text;
use crate::repair::{Fix, Situation, styles};
use crate::source::Property;
use std::collections::BTreeSet;

const NOT_OURS: &str = "Its colour is not set by any of the site's own stylesheets: it comes from the browser, \
    a script or another site.";

pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let is_given = faults[0]
        .text()
        .is_some_and(|own| role_of(own) == Role::Text && given::color_of(own).is_some());
    if let Some(why) = is_given.then(|| purpose::of(faults, Role::Text)).flatten() {
        return Err(why.into());
    }
    let (mut fix, mended) = match is_given {
        true => given::fix(
            &goal(faults.iter().filter_map(|own| own.text()).collect(), Role::Text, situation),
            situation,
        )?,
        false => by_declaration(faults, situation)?,
    };
    let is_left = |fault: &&&Fault| !fault.text().is_some_and(|text| holds(&mended, text));
    fix.leaves = faults.iter().filter(is_left).map(|own| own.lineage).collect();
    Ok(fix)
}

fn by_declaration<'a>(
    faults: &[&'a Fault],
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let variables = &situation.assessment.variables;
    let blamed =
        faults.iter().filter_map(|fault| Some((*fault, culprit(fault.text()?, variables)?)));
    let blamed: Vec<_> = blamed.collect();
    let cause = &blamed.first().ok_or(NOT_OURS)?.1;
    if let Some(why) = purpose::of(faults, cause.role) {
        return Err(why.into());
    }
    let name = styles::name_of(&cause.declaration);
    let behind = |own: &Blamed| {
        own.0.text().and_then(scrim::box_behind).filter(|_| own.1.role != Role::Fade)
    };
    let (mut parts, mut rest) = (Vec::new(), Vec::new());
    for alike in grouped(blamed, |a, b| behind(a) == behind(b)) {
        let may_dim = behind(&alike[0]).is_some() && situation.rejections == 0;
        match may_dim.then(|| with_goal(&alike, situation, |_, goal| scrim::fix(goal, situation))) {
            Some(Ok(part)) => parts.push(part),
            _ => rest.extend(alike),
        }
    }
    let recolored = (!rest.is_empty()).then(|| by_color(&rest, situation)).transpose();
    let why = recolored.map(|own| parts.extend(own)).err();
    joined(parts, &name).ok_or(why.unwrap_or_default())
}

fn by_color<'a>(blamed: &[Blamed<'a>], situation: &Situation<'a>) -> Result<Mending<'a>, String> {
    let (cause, variables) = (&blamed[0].1, &situation.assessment.variables);
    // What did harm or nothing at the cause is not tried there again.
    let spares_cause =
        situation.rejections > 0 || (situation.fell_short && cause.declaration.is_definition());
    let mending = from_here(blamed, spares_cause, situation).or_else(|why| {
        let wide = || {
            with_goal(blamed, situation, |cause, goal| {
                shared::fix(cause, goal, Licence::Wide, situation)
            })
            .ok()
        };
        (cause.declaration.is_variable() && !spares_cause).then(wide).flatten().ok_or(why)
    });
    // Where the background cannot give way, white text has to, and the reverse.
    mending.or_else(|why| {
        let others = blamed
            .iter()
            .filter_map(|(fault, own)| Some((*fault, own.opposite(fault.text()?, variables)?)));
        let parts = grouped(others.collect(), |a, b| a.1.declaration == b.1.declaration);
        let parts = parts.iter().filter_map(|alike| at(alike, situation).ok());
        joined(parts.collect(), &styles::name_of(&cause.declaration)).ok_or(why)
    })
}

/// A fault, and the link of its colour's chain that is being tried.
type Blamed<'a> = (&'a Fault, Culprit);

/// At the one declaration that these faults are blamed on, or else at those that read it.
fn from_here<'a>(
    blamed: &[Blamed<'a>],
    is_spared: bool,
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let nearer = blamed.iter().filter_map(|(fault, own)| {
        Some((*fault, own.nearer(fault.text()?, &situation.assessment.variables)?))
    });
    let nearer: Vec<_> = nearer.collect();
    let here = (!is_spared || nearer.is_empty()).then(|| at(blamed, situation));
    let why = match here {
        Some(Ok(mending)) => return Ok(mending),
        Some(Err(why)) if nearer.is_empty() => return Err(why),
        here => here.and_then(Result::err),
    };
    let (mut parts, mut reasons) = (Vec::<Mending>::new(), Vec::new());
    // Together, so that all readers come to the same new variable.
    for alike in grouped(nearer.clone(), |a, b| a.1.role == b.1.role) {
        let readers: Vec<_> = alike.iter().map(|own| own.1.declaration.clone()).collect();
        parts.extend(with_goal(&alike, situation, |own, goal| {
            repoint::fix(&readers, own.role, goal, situation)
        }));
    }
    let is_open = |(fault, _): &Blamed| {
        !parts.iter().any(|part| fault.text().is_some_and(|own| holds(&part.1, own)))
    };
    let open = nearer.into_iter().filter(is_open).collect();
    for alike in grouped(open, |a, b| a.1.declaration == b.1.declaration) {
        match from_here(&alike, false, situation) {
            Ok(part) => parts.push(part),
            Err(why) => reasons.push(why),
        }
    }
    let name = styles::name_of(&blamed[0].1.declaration);
    joined(parts, &name).ok_or_else(|| why.or(reasons.pop()).unwrap_or_default())
}

fn grouped<T>(items: Vec<T>, are_alike: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| are_alike(&group[0], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// One fix for one cause. A part that collides with an earlier one waits for the next iteration.
fn joined<'a>(parts: Vec<Mending<'a>>, cause: &str) -> Option<Mending<'a>> {
    parts.into_iter().reduce(|(mut all, mut mended), (fix, texts)| {
        if !all.patch.collides_with(&fix.patch) {
            all.patch = Patch::join([&all.patch, &fix.patch]);
            all.subject = format!("Raise the contrast where {cause} is used");
            if !all.description.contains(&fix.description) {
                all.description += &format!(". {}", fix.description);
            }
            all.recolors.extend(fix.recolors);
            all.relies_on.extend(fix.relies_on);
            all.properties.extend(fix.properties);
            all.needs_review |= fix.needs_review;
            all.spreads |= fix.spreads;
            all.redraws = all.redraws.max(fix.redraws);
            mended.extend(texts);
        }
        (all, mended)
    })
}

fn at<'a>(blamed: &[Blamed<'a>], situation: &Situation<'a>) -> Result<Mending<'a>, String> {
    let has_both_roles = blamed.iter().any(|own| own.1.role != blamed[0].1.role);
    with_goal(blamed, situation, |culprit, goal| {
        let (declaration, role) = (&culprit.declaration, culprit.role);
        // No rule should make `text-white` mean something else.
        let names_its_color =
            role == Role::Text && goal.failing[0].color.is_some_and(is_near_white);
        let swap = utility::fix(culprit, &goal.without_margin(), names_its_color, situation)?;
        let (mut fix, mended) = match (swap, role) {
            (Some(swap), _) => swap,
            (_, Role::Fade) => fade::fix(declaration, goal, situation)?,
            _ if declaration.property == Property::Gradient => {
                gradient::fix(culprit, goal, situation)?
            }
            _ if reads_variable(declaration, situation) => {
                keeping_variable(culprit, goal, situation)?
            }
            _ if has_both_roles || shared::is_shared(culprit, situation) => {
                shared::fix(culprit, goal, Licence::Narrow, situation)?
            }
            _ if culprit.themed.is_some() && !goal.palette.has_tokens() => {
                blend::fix(culprit, goal, situation)?
            }
            (_, Role::Text) => text::fix(culprit, goal, situation)?,
            (_, Role::Surface) if situation.rejections > 0 => {
                narrowed::fix(culprit, goal, situation)
                    .or_else(|_| surface::fix(culprit, goal, situation))?
            }
            (_, Role::Surface) => surface::fix(culprit, goal, situation)
                .or_else(|why| narrowed::fix(culprit, goal, situation).or(Err(why)))?,
        };
        fix.recolors.push(declaration.clone());
        Ok((fix, mended))
    })
}

/// For a declaration of the project's that reads a variable, and has to go on reading one.
fn keeping_variable<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let by_role = || match culprit.role {
        Role::Surface => surface::fix(culprit, goal, situation),
        _ => text::fix(culprit, goal, situation),
    };
    if goal.palette.has_tokens() {
        return by_role();
    }
    let written = culprit.declaration.source().written().1;
    repoint::fix(std::slice::from_ref(&culprit.declaration), culprit.role, goal, situation)
        .or_else(|_| blend::fix(culprit, goal, situation))
        .or_else(|_| by_role())
        .map_err(|_| needs_own_variable(culprit.themed.as_ref().unwrap_or(&written)))
}

fn with_goal<'a>(
    blamed: &[Blamed<'a>],
    situation: &Situation<'a>,
    mend: impl FnOnce(&Culprit, &Goal<'a>) -> Result<Mending<'a>, String>,
) -> Result<Mending<'a>, String> {
    let mut culprit = blamed[0].1.clone();
    culprit.themed = culprit.themed.take().or_else(|| set_by_script(&culprit, situation));
    let texts =
        blamed.iter().filter_map(|(own, _)| own.text().filter(|text| is_explained(text, own)));
    // A colour that suits the veil would be lost wherever the same class shows none.
    let veils = veils_over(&culprit, situation);
    let (overlaid, failing): (Vec<_>, Vec<_>) =
        texts.partition(|text| text.opened_by().is_some_and(|own| veils.contains(&own)));
    if failing.is_empty() && !overlaid.is_empty() {
        return Err(
            "It opens over something else, with no background of its own. Give it one.".into()
        );
    }
    if failing.is_empty() {
        return Err("Something besides its own colours fades it, such as the opacity of a box around it. Change that by hand.".into());
    }
    let may_flip = culprit.role == Role::Text && role_of(failing[0]) == Role::Surface;
    mend(&culprit, &Goal { may_flip, veils, ..goal(failing, culprit.role, situation) })
}

fn goal<'a>(failing: Vec<&'a Text>, role: Role, situation: &Situation<'a>) -> Goal<'a> {
    let goal = Goal {
        palette: Palette { site: situation.assessment, role: role.of_tokens() },
        may_flip: false,
        failing,
        veils: Vec::new(),
        level: situation.assessment.rulebook.level,
        margin: if situation.fell_short || situation.rejections > 0 {
            WIDER_MARGIN
        } else {
            MARGIN
        },
    };
    if goal.palette.has_tokens() { goal.without_margin() } else { goal }
}

/// The selectors of the states that lay a text in or on this colour over something else.
fn veils_over<'a>(culprit: &Culprit, situation: &Situation<'a>) -> Vec<&'a str> {
    let is_use = |text: &&Text| {
        text.chain.iter().chain(text.surface_chain()).any(|own| *own == culprit.declaration)
    };
    let overlaid =
        situation.assessment.all_texts().filter(|text| text.is_overlaid()).filter(is_use);
    let states: BTreeSet<_> = overlaid.filter_map(Text::opened_by).collect();
    states.into_iter().collect()
}

/// A variable that no stylesheet gives several values, though the texts that read it differ in colour.
fn set_by_script(culprit: &Culprit, situation: &Situation) -> Option<String> {
    let declaration = &culprit.declaration;
    let variable = declaration.reads.first().filter(|_| culprit.role == Role::Text)?;
    let uses = situation.assessment.texts().filter(|text| text.chain.last() == Some(declaration));
    let mut colors = uses.filter_map(|text| Some(text.color?.bytes()));
    let first = colors.next()?;
    colors.any(|color| color != first).then(|| variable.clone())
}

/// Whether the colours that we know of give the contrast that was measured.
fn is_explained(text: &Text, fault: &Fault) -> bool {
    text.contrast()
        .zip(fault.sighting.measured)
        .is_none_or(|(known, measured)| known - (measured as f32) < WIDER_MARGIN)
}
