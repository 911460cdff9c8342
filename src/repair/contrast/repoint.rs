//! Has the failing uses of a variable read another: one of the project's, or a new one beside it.

use super::Role;
use super::family::beside;
use super::goal::{Goal, Mending, NOTICEABLE};
use super::reference::{define_beside, kin_name, named, place_of, reads_variable};
use super::shades::by_lightness;
use super::surface::{self, FURTHEST_SHIFT};
use crate::model::text::count;
use crate::model::{Edit, Patch, Rgba};
use crate::observation::Text;
use crate::repair::{Fix, Situation, kin, styles};
use crate::source::{DeclarationRef, Document};
use crate::tokens;
use std::collections::HashSet;

/// In OKLab: how far another variable may lie off the hue, and how much further it may go than needed.
const OFF_HUE: f32 = 0.05;
const DETOUR: f32 = 0.14;

/// One text that a reader colours, and the definition of the variable that holds where it stands.
#[derive(Clone, Copy)]
struct Use<'a> {
    text: &'a Text,
    variable: &'a DeclarationRef,
}

struct Job<'a, 'b> {
    role: Role,
    goal: &'b Goal<'a>,
    situation: &'b Situation<'a>,
}

/// What the readers are to read.
struct Successor {
    key: String,
    /// For the first failing text.
    color: Rgba,
    definitions: Vec<Edit>,
}

impl<'a> Job<'a, '_> {
    fn uses(&self, reader: &DeclarationRef) -> Option<Vec<Use<'a>>> {
        // A mixin or a component makes many declarations of one that is written.
        let link = |text: &'a Text| {
            self.role.chain_of(text).iter().find(|own| own.source() == reader.source())
        };
        let texts =
            self.situation.assessment.all_texts().filter_map(|text| Some((text, link(text)?)));
        let all = texts.map(|(text, link)| {
            Some(Use { text, variable: named(link, self.role.chain_of(text))?.0 })
        });
        let all = all.collect::<Option<Vec<_>>>()?;
        all.iter().all(|own| own.variable.key() == all[0].variable.key()).then_some(all)
    }

    fn suits(&self, color: Rgba, Use { text, .. }: &Use) -> bool {
        let Some(old) = self.role.color_of(text) else { return true };
        let new = color.with_alpha(color.alpha().min(old.alpha()));
        match self.role {
            Role::Surface => {
                (0.0..=FURTHEST_SHIFT).contains(&(old.lightness() - new.lightness()))
                    && old.is_opaque()
                    && surface::holds(text, text.color, new, self.goal)
            }
            _ => text
                .contrast_in(new)
                .map_or(!self.goal.is_target(text) && new.distance(old) <= DETOUR, |ratio| {
                    ratio >= self.goal.floor(text) && text.stands_apart(Some(new), None)
                }),
        }
    }

    /// The nearest shade for the texts under one definition.
    fn shade(&self, uses: &[Use]) -> Option<Rgba> {
        let mut seen = HashSet::new();
        let looks = |Use { text, .. }: &Use| {
            format!(
                "{:?}",
                (&text.backgrounds, text.color, text.opacity, self.goal.floor(text), &text.unlike)
            )
        };
        let distinct: Vec<_> = uses.iter().filter(|own| seen.insert(looks(own))).collect();
        let original = self.role.color_of(uses.first()?.text)?.with_alpha(1.0);
        by_lightness(original)
            .into_iter()
            .find(|&shade| distinct.iter().all(|own| self.suits(shade, own)))
    }

    /// Each definition that these texts see, with its shade.
    fn shades(&self, uses: &[Use<'a>]) -> Option<Vec<(&'a DeclarationRef, Rgba)>> {
        let mut shades: Vec<(&DeclarationRef, Rgba)> = Vec::new();
        let (failing, others): (Vec<&Use>, Vec<_>) =
            uses.iter().partition(|own| self.goal.is_target(own.text));
        for Use { variable, .. } in failing.into_iter().chain(others) {
            if shades.iter().all(|own| own.0 != *variable) {
                let under: Vec<_> =
                    uses.iter().filter(|own| own.variable == *variable).copied().collect();
                shades.push((variable, self.shade(&under)?));
            }
        }
        Some(shades)
    }

    fn existing(
        &self,
        readers: &[&DeclarationRef],
        uses: &[Use],
        shades: &[(&DeclarationRef, Rgba)],
    ) -> Option<Successor> {
        let ((variable, ideal), palette) = (shades[0], self.goal.palette);
        let variables = &palette.site.variables;
        let sets: Vec<_> = shades.iter().map(|own| (own.0, beside(own.0, palette))).collect();
        let holds_channels =
            |own: &DeclarationRef| styles::holds_channels(&own.color_text().unwrap_or_default());
        let is_in_scope = |own: &DeclarationRef| {
            readers.iter().all(|reader| {
                let is_later = reader.is_definition()
                    && reader.document.served == own.document.served
                    && reader.index <= own.index;
                !is_later
                    && !(reader.is_variable()
                        && (own.literal().is_none() || own.key() == reader.key()))
            })
        };
        let is_fit = |(own, color): &&(DeclarationRef, Rgba)| {
            let in_each_theme = |used: &Use| {
                let set =
                    sets.iter().find(|set| set.0 == used.variable).map_or(&[][..], |set| &set.1);
                set.iter()
                    .any(|(other, color)| other.key() == own.key() && self.suits(*color, used))
            };
            color.is_opaque()
                && color.distance(ideal.with_lightness(color.lightness())) <= OFF_HUE
                && (color.lightness() - ideal.lightness()).abs() <= DETOUR
                && tokens::Role::named(own.key()).is_none_or(|role| role == palette.role)
                && is_written_alike(own.key(), variable.key())
                && holds_channels(own) == holds_channels(variable)
                && variables.is_themed(own.key()) == variables.is_themed(variable.key())
                && is_in_scope(own)
                && uses.iter().all(in_each_theme)
        };
        let likeness = |own: &DeclarationRef| {
            own.key().chars().zip(variable.key().chars()).take_while(|(a, b)| a == b).count()
        };
        let rank = |(own, color): &&(DeclarationRef, Rgba)| {
            (std::cmp::Reverse(likeness(own)), (color.distance(ideal) * 1000.0) as u32)
        };
        let (own, color) = sets[0].1.iter().filter(is_fit).min_by_key(rank)?;
        Some(Successor { key: own.key().into(), color: *color, definitions: Vec::new() })
    }

    /// Defined wherever the variable is. In a theme where nothing fails, it has the variable's colour.
    fn added(&self, uses: &[Use], shades: &[(&DeclarationRef, Rgba)]) -> Option<Successor> {
        let ((variable, color), site) = (shades[0], self.situation.assessment);
        let kin = beside(variable, self.goal.palette);
        let is_themed = site.variables.is_themed(variable.key()) || shades.len() > 1;
        let is_lighter = color.lightness()
            > self
                .role
                .color_of(uses.iter().find(|own| own.variable == variable)?.text)?
                .lightness();
        let suffix = match (self.role, tokens::Role::named(variable.key())) {
            (Role::Surface, _) => "strong",
            _ if is_lighter && !is_themed => "on-dark",
            (_, Some(tokens::Role::Text)) if is_themed => "strong",
            (_, Some(tokens::Role::Text)) => "on-light",
            _ => "text",
        };
        let key = kin_name(variable, suffix, kin.iter().any(|own| own.0.key().contains('_')))?;
        let is_taken = kin.iter().any(|own| own.0.key() == key) || site.variables.defines(&key);
        // A far shade under the name of white, or of a numbered step, would mislead.
        let misleads = super::culprit::is_absolute(variable)
            || (variable.is_numbered()
                && kin.iter().any(|own| own.0.is_numbered() && own.0 != *variable));
        (!is_taken && !misleads).then_some(())?;
        let documents: Vec<_> = match variable.is_definition() {
            true => vec![&variable.document],
            false => site
                .with_guards()
                .flat_map(|own| own.documents())
                .chain([&variable.document])
                .collect(),
        };
        let mut served = HashSet::new();
        let all = documents
            .into_iter()
            .filter(|own| served.insert(&own.served))
            .flat_map(Document::declaration_refs);
        let define = |own: DeclarationRef| {
            let written = own.source().color_text();
            let shade = shades
                .iter()
                .find(|(defined, shade)| **defined == own && own.literal() != Some(*shade));
            let value = match shade {
                Some((_, shade)) => styles::spelled(*shade, &written.unwrap_or_default()),
                None if own.is_definition() => written?.into_owned(),
                None => format!("var({})", own.key()),
            };
            define_beside(&own, (&key, &value), self.situation)
        };
        let definitions =
            all.filter(|own| own.key() == variable.key()).map(define).collect::<Option<_>>()?;
        Some(Successor { key, color, definitions })
    }
}

/// Whether one key can stand where the other does: after a dot, in brackets, or after its sign.
fn is_written_alike(key: &str, other: &str) -> bool {
    let form = |key: &str| match key.chars().next() {
        sign @ Some('-' | '$' | '@') => (sign, true, false),
        first => (
            None,
            key.chars().all(|c| c.is_alphanumeric() || c == '_'),
            first.is_some_and(char::is_numeric),
        ),
    };
    form(key) == form(other)
}

/// A reader whose texts cannot share a shade with those of the first is left for another try.
pub fn fix<'a>(
    readers: &[DeclarationRef],
    role: Role,
    goal: &Goal<'a>,
    situation: &Situation<'a>,
) -> Result<Mending<'a>, String> {
    let (job, mut seen) = (Job { role, goal, situation }, Vec::new());
    let (mut taken, mut uses, mut shades) = (Vec::new(), Vec::<Use>::new(), Vec::new());
    for reader in
        readers.iter().filter(|own| reads_variable(own, situation) && !goal.palette.has_tokens())
    {
        if seen.contains(&reader.source()) {
            continue;
        }
        seen.push(reader.source());
        let own = job.uses(reader).filter(|own| own.iter().any(|own| goal.is_target(own.text)));
        let is_alike = |own: &Vec<Use>| {
            uses.first().is_none_or(|first| first.variable.key() == own[0].variable.key())
        };
        let Some(all) = own.filter(is_alike).map(|own| [uses.clone(), own].concat()) else {
            continue;
        };
        if let Some(found) = job.shades(&all) {
            (uses, shades) = (all, found);
            taken.push(reader);
        }
    }
    let successor = (!taken.is_empty())
        .then(|| job.existing(&taken, &uses, &shades).or_else(|| job.added(&uses, &shades)));
    let Successor { key, color, definitions } =
        successor.flatten().ok_or("No other variable suits it.")?;

    let (old, is_new, mut edits) = (shades[0].0.key(), !definitions.is_empty(), definitions);
    let mended: Vec<_> =
        uses.iter().map(|own| own.text).filter(|own| goal.is_target(own)).collect();
    let original = role.color_of(mended[0]).unwrap_or(color);
    let mut fix = Fix::default();
    for reader in &taken {
        // A border in the background's colour would else show as a ring.
        let is_ring = |own: &DeclarationRef| {
            role == Role::Surface && !reader.is_variable() && own.written().0.starts_with("border")
        };
        for own in [(*reader).clone()].into_iter().chain(reader.block().filter(is_ring)) {
            let place = place_of(old, own.source())
                .zip(styles::editable(&own.source().document, situation));
            edits.extend(place.map(|(range, file)| Edit::replace(file, range, &key)));
            fix.recolors.push(own);
        }
        fix.spreads |=
            reader.is_variable() || reader.source().document.served != reader.document.served;
    }
    let name = styles::name_of(taken[0]);
    let places = if taken.len() > 1 { count(taken.len(), "declaration") } else { name.clone() };
    fix.description = match is_new {
        true => format!(
            "Added {key} ({}) beside {old} ({}), and used it in {places}",
            color.css(),
            original.css()
        ),
        false => format!(
            "Used {key} ({}) in place of {old} ({}) in {places}",
            color.css(),
            original.css()
        ),
    };
    fix.subject = format!("Raise the contrast where {old} is used");
    fix.patch = Patch::join([&Patch(edits)]);
    fix.needs_review = original.distance(color) > NOTICEABLE;
    if role == Role::Text {
        fix.relies_on = mended.iter().flat_map(|own| own.surface_chain()).cloned().collect();
        taken
            .iter()
            .for_each(|own| kin::keep_links_apart(&mut fix, own, (original, color), situation));
    }
    fix.properties.extend(key.starts_with("--").then_some(key));
    Ok((fix, mended))
}
