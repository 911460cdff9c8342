//! Gives declarations new values, and splits a rule by surface.

use super::{CssRule, answer, cascade, editable};
use crate::model::Edit;
use crate::model::text::shorten;
use crate::observation::Place;
use crate::repair::Situation;
use crate::source::selector::Selector;
use crate::source::{DeclarationRef, Property};

/// What takes the place of a declaration's colour, or its opacity.
pub struct NewValue {
    pub declaration: DeclarationRef,
    pub text: String,
}

/// Another colour for some of a declaration's texts.
pub struct Exception<'a> {
    pub scope: Scope<'a>,
    /// The names of the elements that the declaration matches for those texts.
    pub holders: Vec<&'a [String]>,
    pub text: String,
}

/// Those of a variant come last, and so win.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Scope<'a> {
    pub is_variant: bool,
    pub media: Option<&'a str>,
    pub surface: Option<(&'a str, Place)>,
}

impl Scope<'_> {
    /// How many elements its selector names.
    pub fn depth(self) -> usize {
        self.surface.map_or(0, |own| own.0.split(' ').count())
    }

    /// Whether it is the other's surface within something more, as `.night .card` is of `.card`.
    pub fn narrows(self, other: Self) -> bool {
        let mut surfaces = self.surface.into_iter().zip(other.surface);
        !other.is_variant && surfaces.any(|(own, wide)| own.0.ends_with(&format!(" {}", wide.0)))
    }
}

impl std::fmt::Display for Scope<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let surface = self.surface.map(|(selector, _)| format!("on {selector}"));
        let parts: Vec<_> =
            surface.into_iter().chain(self.media.map(|own| format!("under {own}"))).collect();
        f.write_str(&parts.join(" "))
    }
}

/// What people would call the thing that is changed.
pub fn name_of(declaration: &DeclarationRef) -> String {
    let declaration = declaration.source();
    match (&declaration.property, declaration.selectors().iter().find(|own| !own.text.is_empty())) {
        (Property::Variable(name), Some(first)) if !first.subject.is_empty() => {
            format!("{name} in {}", shorten(&first.text, 40))
        }
        (Property::Variable(name) | Property::Definition(name), _) if !name.is_empty() => {
            name.clone()
        }
        (_, Some(first)) => shorten(&first.text, 40),
        (_, None) => "an inline style".into(),
    }
}

/// As [`rewrite`], for one declaration alone.
pub fn set_color(
    declaration: &DeclarationRef,
    text: String,
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    rewrite(declaration, &[NewValue { declaration: declaration.clone(), text }], &[], situation)
}

/// `values` lie in the same file as `culprit`. For an override, also gives the words that say where it went.
pub fn rewrite(
    culprit: &DeclarationRef,
    values: &[NewValue],
    exceptions: &[Exception],
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let reason = format!("Too little contrast with {}", culprit.color_text().unwrap_or_default());
    if let Some(file) = editable(&culprit.source().document, situation) {
        let replace = |value: &NewValue| {
            let source = value.declaration.source();
            let is_here = source.document.source.as_deref() == Some(file);
            is_here.then_some(Edit::replace(file, source.color.clone()?, &value.text))
        };
        if values.first().is_some_and(|value| replace(value).is_none()) {
            return Err("Its colour is computed; change it by hand.".into());
        }
        let (culprit, mut edits) =
            (culprit.source(), values.iter().filter_map(replace).collect::<Vec<_>>());
        if !exceptions.is_empty() {
            let selectors: Vec<_> =
                culprit.selectors().into_iter().map(|selector| selector.text).collect();
            let rules = exception_rules(culprit, &selectors, exceptions);
            edits.extend(answer(culprit, &rules, &reason, situation)?.0);
        }
        return Ok((edits, String::new()));
    }
    let yielding = |declaration: &DeclarationRef, later: &[NewValue]| {
        let later: Vec<_> = later.iter().map(|own| &own.declaration).collect();
        let one = |selector| cascade::yielding(&selector, declaration, &later, situation);
        declaration.selectors().into_iter().map(one).collect::<Result<Vec<_>, _>>()
    };
    let mut rules: Vec<(Option<usize>, CssRule)> = Vec::new();
    for (at, NewValue { declaration, text }) in values.iter().enumerate() {
        let (rule, line) = (declaration.rule, line(declaration, text));
        match rules.iter_mut().find(|(index, _)| *index == rule) {
            Some((_, same)) => same.declarations.push(line),
            None => rules
                .push((rule, CssRule::new(&yielding(declaration, &values[at + 1..])?, &[line]))),
        }
    }
    let mut rules: Vec<_> = rules.into_iter().map(|(_, rule)| rule).collect();
    rules.extend(exception_rules(culprit, &yielding(culprit, &[])?, exceptions));
    answer(culprit, &rules, &reason, situation)
}

fn line(declaration: &DeclarationRef, value: &str) -> String {
    let important = if declaration.important { " !important" } else { "" };
    format!("{}: {value}{important}", declaration.property.name())
}

/// Leaves out what the selector says already, as the `:hover` of `.btn:hover:where(.brand:hover)`.
fn that_is_also(selector: &str, other: &str) -> String {
    if selector == other {
        return selector.into();
    }
    let state = selector
        .rfind(':')
        .map(|at| &selector[at..])
        .filter(|own| own[1..].bytes().all(|own| own.is_ascii_lowercase() || own == b'-'));
    let rest = state
        .and_then(|own| other.strip_suffix(own))
        .filter(|own| own.ends_with(char::is_alphanumeric));
    format!("{selector}:where({})", rest.unwrap_or(other))
}

/// `:where()` adds no specificity, so these beat the rule that they follow and nothing else.
fn exception_rules(
    culprit: &DeclarationRef,
    selectors: &[String],
    exceptions: &[Exception],
) -> Vec<CssRule> {
    let parsed = culprit.selectors();
    let is_global =
        matches!(culprit.property, Property::Variable(_)) && parsed.iter().all(Selector::is_root);
    let rule_for = |Exception { scope, holders, text }: &Exception| {
        // Of a list, only the selectors that can match there.
        let may_match = |own: &Selector| holders.iter().any(|names| own.may_match(names));
        let is_needed = |own: &Selector| {
            !own.is_pseudo_element && (may_match(own) || !parsed.iter().any(may_match))
        };
        let media = scope.media.map(str::to_owned);
        let Some((surface, place)) = scope.surface else {
            return CssRule { media, ..CssRule::new(selectors, &[line(culprit, text)]) };
        };
        let needed = selectors.iter().zip(&parsed).filter(|own| is_needed(own.1)).map(|own| own.0);
        let (selectors, declaration) = match place {
            Place::Inside => {
                let value =
                    if super::holds_channels(text) { format!("rgb({text})") } else { text.clone() };
                (vec![format!(":where({surface})")], format!("color: {value}"))
            }
            _ if is_global => (vec![surface.to_string()], line(culprit, text)),
            Place::Around => (
                needed.map(|own| format!("{own}:where({surface} *)")).collect(),
                line(culprit, text),
            ),
            Place::Holder => {
                (needed.map(|own| that_is_also(own, surface)).collect(), line(culprit, text))
            }
        };
        CssRule { selectors, declarations: vec![declaration], media }
    };
    let merged = |alike: &[Exception]| {
        let mut rules: Vec<CssRule> = Vec::new();
        for rule in alike.iter().map(rule_for) {
            match rules
                .iter_mut()
                .find(|own| (&own.declarations, &own.media) == (&rule.declarations, &rule.media))
            {
                Some(same) => same.selectors.extend(rule.selectors),
                None => rules.push(rule),
            }
        }
        rules
    };
    exceptions.chunk_by(|a, b| a.scope.is_variant == b.scope.is_variant).flat_map(merged).collect()
}
