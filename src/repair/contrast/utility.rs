//! Swaps a class such as `text-gray-400` for the nearest step of its scale that passes.

use super::culprit::Role;
use super::dark::DarkTexts;
use super::goal::{Goal, Mending, NOTICEABLE};
use super::utility_class::{Utility, applied, utilities};
use super::{Culprit, purpose, surface};
use crate::model::text::count;
use crate::model::{Edit, Rgba};
use crate::observation::Text;
use crate::repair::{Fix, Situation, styles};
use crate::source::{DeclarationRef, Document, TagRef};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const STATES: [&str; 4] = ["hover:", "focus:", "focus-visible:", "active:"];

/// The class through which a text has the culprit's colour, and the tags that could have written it.
fn worn<'a>(culprit: &Culprit, text: &'a Text) -> Option<(Utility, &'a [TagRef])> {
    let (names, tags) = match (culprit.role, &text.surface) {
        (Role::Surface, Some(surface)) => (&surface.names, &surface.tags),
        _ => (&text.holder, &text.holder_tags),
    };
    let own = (culprit.role.chain_of(text).first() == Some(&culprit.declaration))
        .then(|| utilities(&culprit.declaration))?;
    Some((own.into_iter().find(|utility| names.contains(&format!(".{}", utility.class())))?, tags))
}

/// For a class that a build generates the rule of: the tag to change in its place, and the class.
pub fn written_utility<'a>(culprit: &Culprit, text: &'a Text) -> Option<(&'a TagRef, String)> {
    let (utility, tags) =
        culprit.declaration.location().is_none().then(|| worn(culprit, text))??;
    let tag = places(&utility.class(), tags).map(|(tag, _)| tag).or(tags.first());
    Some((tag.filter(|tag| tag.location().is_some())?, utility.class()))
}

/// Where the class is written: on one of the tags, the caller's first, or once in the file of one.
fn places<'a>(class: &str, tags: &'a [TagRef]) -> Option<(&'a TagRef, Vec<Range<usize>>)> {
    let mut on_tags = tags.iter().rev().map(|tag| (tag, tag.find_class(class)));
    let elsewhere = |tag: &'a TagRef| {
        let mut places = tag.document.find_word(class, 0..tag.document.bytes.len());
        places.retain(|place| {
            tag.document.tags.iter().all(|other| !other.range.contains(&place.start))
        });
        (places.len() == 1 && tag.attribute("class")?.computed).then_some((tag, places))
    };
    on_tags.find(|(_, places)| !places.is_empty()).or_else(|| tags.iter().find_map(elsewhere))
}

/// The steps of its scale that the site has.
fn steps(
    utility: &Utility,
    culprit: &DeclarationRef,
    situation: &Situation,
) -> BTreeMap<u32, Rgba> {
    let (document, site) = (&culprit.document, situation.assessment);
    let alike = document.declaration_refs().filter(|other| other.property == culprit.property);
    let defined = alike.filter_map(|other| {
        let classes = other.selector()?.contains(&utility.family).then(|| utilities(&other))?;
        let same = classes
            .into_iter()
            .find(|own| Utility { step: utility.step, ..own.clone() }.class() == utility.class())?;
        Some((same.step?, site.variables.color(&other.color_text()?)?))
    });
    let generated = site.theme.iter().filter(|_| document.source.is_none());
    let generated = generated.filter_map(|(name, color)| {
        Some((name.strip_prefix(&utility.family)?.strip_prefix('-')?.parse().ok()?, *color))
    });
    defined.chain(generated).collect()
}

/// The sheet's other classes that set this colour alone, and to a grey: `text-dark` beside `text-white`.
fn greys(
    utility: &Utility,
    culprit: &DeclarationRef,
    situation: &Situation,
) -> Vec<(Utility, Rgba)> {
    const GREY_CHROMA: f32 = 0.04;
    let variables = &situation.assessment.variables;
    let alike = culprit
        .document
        .declaration_refs()
        .filter(|own| own.property == culprit.property && own.conditions().is_empty());
    let grey = |own: DeclarationRef| {
        let class = Utility::parse(own.selector()?.strip_prefix('.')?)?;
        let read = || Rgba::parse_value(variables.value(own.reads.first()?)?);
        let color = own
            .literal()
            .or_else(read)
            .filter(|own| own.is_opaque() && own.oklch()[1] < GREY_CHROMA)?;
        (class.kind == utility.kind
            && class.variants == utility.variants
            && own.block().all(|other| other == own || other.is_variable()))
        .then_some((class, color))
    };
    alike.filter_map(grey).collect()
}

/// What the class could become, each with its colour.
fn candidates(
    utility: &Utility,
    original: Rgba,
    steps: &BTreeMap<u32, Rgba>,
    goal: &Goal,
    is_generated: bool,
) -> Vec<(Utility, Rgba)> {
    let scale = steps.iter().filter(|_| utility.step.is_some());
    let at_step = |step| Utility { step: Some(step), ..utility.clone() };
    let mut colors: Vec<_> = scale.map(|(&step, &color)| (at_step(step), color)).collect();
    colors.push((utility.clone(), original));
    if utility.family.starts_with('[') {
        let shades = goal.palette.shades(original.with_alpha(1.0)).into_iter();
        colors.extend(shades.map(|shade| {
            (Utility { family: format!("[{}]", shade.css()), ..utility.clone() }, shade)
        }));
    }
    if goal.palette.has_tokens() {
        let allowed = goal.palette.shades(Rgba::WHITE).split_off(1);
        colors.retain(|(_, color)| {
            allowed.iter().any(|token| token.resembles(color.with_alpha(1.0)))
        });
    }
    let mut all = Vec::new();
    for (own, color) in colors {
        let weakest = utility.percent.filter(|_| is_generated).into_iter();
        for percent in weakest.flat_map(|percent| percent / 10 + 1..=10).map(|tenth| tenth * 10) {
            let stronger = Utility { percent: (percent < 100).then_some(percent), ..own.clone() };
            all.push((stronger, color.with_alpha(percent as f32 / 100.0)));
        }
        all.push((own, color.with_alpha(original.alpha())));
    }
    all
}

fn string_around(document: &Document, place: &Range<usize>) -> Range<usize> {
    let is_edge = |byte: &u8| b"\"'`".contains(byte);
    let start =
        document.bytes[..place.start].iter().rposition(is_edge).map_or(place.start, |at| at + 1);
    start..place.end + document.bytes[place.end..].iter().position(is_edge).unwrap_or(0)
}

/// Moves the same scale's hover and focus classes in the same string along, so that they stay distinct.
fn states(
    document: &Document,
    place: &Range<usize>,
    (old, new): (&Utility, &Utility),
    steps: &BTreeMap<u32, Rgba>,
) -> Vec<(Range<usize>, String)> {
    let scale: Vec<_> = steps.keys().copied().collect();
    let rank = |utility: &Utility| scale.iter().position(|step| Some(*step) == utility.step);
    let string = string_around(document, place);
    let moved = |class: &str| {
        let state = Utility::parse(class)
            .filter(|state| state.kind == old.kind && state.family == old.family)?;
        STATES.iter().find(|name| {
            state.variants.replacen(**name, "", 1) == old.variants && state.variants != old.variants
        })?;
        let (from, to, own) = (rank(old)?, rank(new)?, rank(&state)?);
        let text = document.text(&string);
        let mut others = text.split_whitespace().filter_map(Utility::parse);
        // Going the other way beside another background or text, it is a pairing of its own.
        if own.cmp(&from) == from.cmp(&to)
            && others.any(|other| other.variants == state.variants && other.kind != state.kind)
        {
            return None;
        }
        let distance = own.abs_diff(from).min(1);
        let wanted = if to > from {
            (to + distance).min(scale.len() - 1).max(own)
        } else {
            to.saturating_sub(distance).min(own)
        };
        let place = document.find_word(class, string.clone()).pop()?;
        let successor = Utility { step: Some(scale[wanted]), ..state };
        (wanted != own && to != from).then(|| (place, successor.class()))
    };
    document.text(&string).split_whitespace().filter_map(moved).collect()
}

/// `Ok(None)` where the rule itself should change.
pub fn fix<'a>(
    culprit: &Culprit,
    goal: &Goal<'a>,
    may_leave_scale: bool,
    situation: &Situation<'a>,
) -> Result<Option<Mending<'a>>, String> {
    let (declaration, site) = (&culprit.declaration, situation.assessment);
    let is_applied = applied(declaration).is_some();
    let utility = applied(declaration).or_else(|| Some(worn(culprit, goal.failing[0])?.0));
    let Some(utility) = utility.filter(|_| culprit.role != Role::Fade) else {
        return Ok(None);
    };
    let is_generated = is_applied || (!site.theme.is_empty() && declaration.location().is_none());
    let (old, steps) = (utility.class(), steps(&utility, declaration, situation));
    let is_sample = |text: &Text| {
        let tags = worn(culprit, text).map_or(&[][..], |own| own.1);
        tags.iter().any(|tag| purpose::is_sample_of(&old, tag))
    };
    if goal.failing.iter().all(|text| is_sample(text)) {
        return Err(format!(
            "It is a sample of the class {old}, which its text names. Choose its colours by hand."
        ));
    }
    let greys = if may_leave_scale
        && Rgba::parse(&utility.family).is_some()
        && !goal.palette.has_tokens()
    {
        greys(&utility, declaration, situation)
    } else {
        Vec::new()
    };
    // One written class may be drawn many times, and its successor has to suit them all.
    let mut by_place = BTreeMap::new();
    for text in site.all_texts() {
        let source = declaration.source();
        let written = match is_applied {
            true => (culprit.role.chain_of(text).first() == Some(declaration))
                .then(|| (&*source.document, source.values.clone())),
            false => worn(culprit, text)
                .and_then(|(_, tags)| places(&old, tags))
                .map(|(tag, places)| (&*tag.document, places)),
        };
        if let Some((document, places)) = written
            && !is_sample(text)
            && styles::editable(document, situation).is_some()
        {
            let entry = by_place.entry((document.name(), places[0].start));
            entry.or_insert((document, places, Vec::<&Text>::new())).2.push(text);
        }
    }
    let (mut fix, mut mended, mut classes, mut swaps) =
        (Fix::default(), Vec::new(), BTreeSet::new(), 0);
    for (document, places, texts) in by_place.into_values() {
        let target = texts.iter().find(|text| goal.is_target(text));
        let Some(original) = target.and_then(|text| culprit.role.color_of(text)) else { continue };
        // The same class with another alpha is, in another theme, that theme's colour.
        let drawn = |color: Rgba, text: &Text| {
            let own = text
                .color
                .filter(|_| culprit.role == Role::Text && color.bytes() == original.bytes());
            own.map_or(color, |own| own.with_alpha(color.alpha()))
        };
        let suits = |color: Rgba, text: &Text| match culprit.role {
            Role::Surface => color.is_opaque() && surface::holds(text, text.color, color, goal),
            _ => text.contrast_in(color).map_or(!goal.is_target(text), |ratio| {
                ratio >= goal.floor(text) && text.stands_apart(Some(color), None)
            }),
        };
        let distance =
            |color: Rgba| color.distance(original) + (color.alpha() - original.alpha()).abs() / 2.0;
        let nearest = |texts: &[&Text]| {
            let all = candidates(&utility, original, &steps, goal, is_generated).into_iter();
            let passes = |(_, color): &(Utility, Rgba)| {
                texts.iter().all(|text| suits(drawn(*color, text), text))
            };
            // A bare pass would look muddy, and black harsh.
            let darkest = || {
                greys
                    .iter()
                    .filter(|own| passes(own))
                    .cloned()
                    .min_by_key(|own| (own.1.bytes() == [0; 3], own.1.bytes()))
            };
            all.filter(passes)
                .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
                .or_else(darkest)
        };
        let by_theme = || {
            // A twin would overrule a colour for hovering, which no view shows in the other theme.
            let classes = document.text(&string_around(document, &places[0]));
            let is_plain = !classes.contains(&format!(":{}", utility.kind));
            let may_split = is_generated && !is_applied && is_plain && culprit.role == Role::Text;
            let dark = may_split.then(|| DarkTexts::of(site))?;
            let (at_night, by_day): (Vec<_>, Vec<_>) =
                texts.iter().partition(|text| dark.holds(text));
            (!at_night.is_empty() && !by_day.is_empty()).then_some(())?;
            Some((nearest(&by_day)?, Some(nearest(&at_night)?)))
        };
        let chosen = nearest(&texts).map(|own| (own, None)).or_else(by_theme);
        let Some(((new, color), twin)) = chosen else { continue };
        fix.needs_review |= twin.as_ref().is_some_and(|own| distance(own.1) > NOTICEABLE);
        let twin = twin.map_or(String::new(), |own| format!(" dark:{}", own.0.class()));
        for place in places {
            let replace =
                |(range, class): (_, String)| Edit::replace(document.name(), range, class);
            fix.patch.0.push(replace((place.clone(), new.class() + &twin)));
            if is_generated && !is_applied {
                let along = states(document, &place, (&utility, &new), &steps);
                fix.patch.0.extend(along.into_iter().map(replace));
            }
            swaps += 1;
        }
        fix.needs_review |= distance(color) > NOTICEABLE;
        classes.insert(new.class() + &twin);
        mended.extend(texts.into_iter().filter(|text| goal.is_target(text)));
    }
    let (new, places) = (Vec::from_iter(classes).join(" or "), count(swaps, "place"));
    fix.description = format!("Swapped the class {old} for {new} in {places}");
    fix.subject = format!("Replace {old} where its contrast is too low");
    let inked = mended.iter().filter(|_| culprit.role == Role::Text);
    fix.relies_on =
        inked.filter_map(|text| text.surface.as_ref()?.chain.first().cloned()).collect();
    match (swaps, is_generated) {
        (0, true) => Err(format!(
            "No shade of the theme can take the place of {old} in all of its uses, or the class is computed. Choose one by hand."
        )),
        (0, false) => Ok(None),
        _ => Ok(Some((fix, mended))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Kind;

    #[test]
    fn a_hover_class_follows_unless_it_comes_with_its_own_background() {
        let followers = |hover: &str| {
            let html = format!(r#"<p class="text-gray-400 {hover}">"#);
            let document = Document::parse(Kind::Html, "a.html", None, html.as_bytes().into());
            let place = &document.find_word("text-gray-400", 0..html.len())[0];
            let [old, new] =
                ["text-gray-400", "text-gray-500"].map(|class| Utility::parse(class).unwrap());
            let steps = [100, 400, 500, 600].map(|step| (step, Rgba::WHITE)).into();
            Vec::from_iter(
                states(&document, place, (&old, &new), &steps).into_iter().map(|(_, class)| class),
            )
        };
        assert_eq!(followers("hover:text-gray-500 hover:bg-gray-100"), ["hover:text-gray-600"]);
        assert!(followers("hover:text-gray-100 hover:bg-gray-600").is_empty());
    }
}
