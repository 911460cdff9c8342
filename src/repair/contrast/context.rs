//! What an exception for a text could name: its surface, a state or a query.

use crate::observation::{Place, Surface, Text, Variant};
use crate::repair::kin;
use crate::repair::styles::Scope;
use std::collections::{HashMap, HashSet};

/// `None` for the page, and for surfaces with no name.
pub type Context<'a> = Option<Scope<'a>>;

pub struct Contexts<'a> {
    veils: Vec<&'a str>,
    /// A page tells a name apart only from its own other surfaces, and these stand for several over the site.
    ambiguous: HashSet<&'a str>,
}

impl<'a> Contexts<'a> {
    pub fn among(texts: impl Iterator<Item = &'a Text>, veils: &[&'a str]) -> Self {
        let (mut firsts, mut ambiguous) = (HashMap::new(), HashSet::new());
        for surface in texts.flat_map(|own| &own.surface) {
            let Some(name) = surface.selector.as_deref() else { continue };
            let first = *firsts.entry(name).or_insert(surface.chain.first());
            ambiguous.extend((first != surface.chain.first()).then_some(name));
        }
        Self { veils: veils.to_vec(), ambiguous }
    }

    pub fn of(&self, text: &'a Text) -> Context<'a> {
        if let Some(state) = text.opened_by().filter(|own| self.veils.contains(own)) {
            return Some(Scope {
                is_variant: false,
                media: None,
                surface: Some((state, Place::Around)),
            });
        }
        let surface = text.surface.as_ref().and_then(|own| Some((self.name_of(own)?, own.place)));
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

    fn name_of(&self, surface: &'a Surface) -> Option<&'a str> {
        let name = surface.selector.as_deref()?;
        let is_vague = self.ambiguous.contains(name) && surface.names.iter().any(|own| own == name);
        Some(is_vague.then(|| painting_class(surface)).flatten().unwrap_or(name))
    }
}

/// The last class that the rule which paints a surface asks of it.
fn painting_class(surface: &Surface) -> Option<&str> {
    let selectors = surface.chain.first()?.selectors();
    let class = selectors.iter().find(|own| own.may_match(&surface.names))?.subject.last()?;
    let name = surface.names.iter().find(|own| *own == class)?;
    (name.starts_with('.') && kin::is_lasting(name)).then_some(name)
}
