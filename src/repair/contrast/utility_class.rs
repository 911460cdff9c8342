//! The parts of a utility class such as `dark:text-gray-400/80`.

use crate::source::{DeclarationRef, Property, selector};
use regex::Regex;
use std::sync::LazyLock;

pub static CLASS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((?:.*:)?!?)((?:[a-z]+-)??(?:text|bg|color|fg)-)([a-z][a-z-]*?|\[#\w+\])(?:-(\d{2,3}))?(?:/(\d+))?(!?)$").expect("the pattern is valid")
});

/// The parts of a class such as `dark:` `text-` `gray` `400` `80`.
#[derive(Clone)]
pub struct Utility {
    pub variants: String,
    pub kind: String,
    pub family: String,
    pub step: Option<u32>,
    pub percent: Option<u32>,
    pub ending: String,
}

impl Utility {
    pub fn parse(class: &str) -> Option<Self> {
        let parts = CLASS.captures(class)?;
        let number = |index| parts.get(index).and_then(|part| part.as_str().parse().ok());
        Some(Self {
            variants: parts[1].into(),
            kind: parts[2].into(),
            family: parts[3].into(),
            step: number(4),
            percent: number(5),
            ending: parts[6].into(),
        })
    }

    pub fn class(&self) -> String {
        let part = |sign, number: Option<u32>| {
            number.map(|number| format!("{sign}{number}")).unwrap_or_default()
        };
        let Self { variants, kind, family, ending, .. } = self;
        let (step, percent) = (part('-', self.step), part('/', self.percent));
        format!("{variants}{kind}{family}{step}{percent}{ending}")
    }
}

pub fn is_step(declaration: &DeclarationRef) -> bool {
    applied(declaration).is_some()
        || utilities(declaration).iter().any(|utility| utility.step.is_some())
}

/// The classes that a declaration's rule is for; a minifier may have joined several.
pub fn utilities(declaration: &DeclarationRef) -> Vec<Utility> {
    let is_color = matches!(declaration.property, Property::Color | Property::Background);
    let rule = declaration.enclosing_rules().last().filter(|_| is_color);
    let text = rule.map(|rule| declaration.document.text(&rule.selector));
    let selectors = text.map(|text| selector::parse_list(&text)).unwrap_or_default();
    let names = selectors.iter().flat_map(|selector| &selector.subject);
    names.filter_map(|name| Utility::parse(name.strip_prefix('.')?)).collect()
}

/// The class of the `@apply` that a declaration was made from.
pub fn applied(declaration: &DeclarationRef) -> Option<Utility> {
    let source = declaration.source();
    let is_applied = source.document.text(&source.range).starts_with("@apply");
    is_applied.then(|| Utility::parse(&source.document.text(&source.values[0])))?
}
