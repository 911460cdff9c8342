//! The project's named colours, and which of them a built colour came from.
//!
//! No stamp passes through a variable of Sass or of a script, so these are known by value and name
//! together. Where that leaves two, there is no answer.

mod reading;

use super::{DeclarationRef, Dialect, Document, Property, file_name};
use crate::model::Rgba;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

const STYLE_KEYS: [&str; 6] =
    ["", "color", "background", "backgroundColor", "bgcolor", "borderColor"];
const LONGEST_ALIAS_CHAIN: usize = 8;

/// A definition, then those that it reads, up to the literal.
type Chain = Vec<DeclarationRef>;

#[derive(Debug, Default)]
pub struct Definitions {
    pub documents: Vec<Arc<Document>>,
    by_color: OnceLock<HashMap<[u8; 3], Vec<Chain>>>,
}

impl Definitions {
    pub fn reads_settings(path: &str) -> bool {
        reading::is_settings(path)
    }

    pub fn add(&mut self, path: &str, bytes: Arc<[u8]>) {
        if let Some((dialect, found)) =
            reading::read(path, &bytes).filter(|_| !super::is_trial(path))
        {
            self.documents.push(Arc::new(Document::of_definitions(dialect, path, bytes, found)));
            self.by_color.take();
        }
    }

    fn by_color(&self) -> &HashMap<[u8; 3], Vec<Chain>> {
        self.by_color.get_or_init(|| {
            let mut by_key: HashMap<String, Vec<DeclarationRef>> = HashMap::new();
            let all = || self.documents.iter().flat_map(Document::declaration_refs);
            all().for_each(|own| by_key.entry(own.key().to_owned()).or_default().push(own));
            let read_by = |alias: &DeclarationRef| {
                let path = alias.reads.first()?;
                let namesakes =
                    by_key.get(path.rsplit('.').next()?)?.iter().filter(|own| *own != alias);
                // A member of an object is named by more than its key.
                let least = path.split('.').count().min(2);
                let score = |own: &&DeclarationRef| {
                    let pairs = own.property.name().rsplit('.').zip(path.rsplit('.'));
                    (pairs.take_while(|(a, b)| a == b).count(), !is_default(own))
                };
                only_best(namesakes.filter(|own| score(own).0 >= least), score).cloned()
            };
            let mut by_color: HashMap<_, Vec<_>> = HashMap::new();
            for definition in all() {
                let links = std::iter::successors(Some(definition), read_by);
                let chain: Chain = links.take(LONGEST_ALIAS_CHAIN).collect();
                if let Some(color) = color_of(&chain) {
                    by_color.entry(color.bytes()).or_default().push(chain);
                }
            }
            by_color
        })
    }

    /// Each with its colour: those that stand in the same object, or for a stylesheet in the same file.
    pub fn beside(&self, definition: &DeclarationRef) -> Vec<(DeclarationRef, Rgba)> {
        let is_kin = |chain: &&Chain| {
            chain[0].document.served == definition.document.served
                && chain[0].owner() == definition.owner()
        };
        let kin = self.by_color().values().flatten().filter(is_kin);
        let mut kin: Vec<_> =
            kin.filter_map(|chain| Some((chain[0].clone(), color_of(chain)?))).collect();
        kin.sort_by_key(|own| own.0.index);
        kin
    }

    /// What gave `color` to a declaration that a build or a script has made, or to a `style` attribute.
    pub fn behind(&self, made: Option<&DeclarationRef>, color: Rgba) -> Chain {
        let source = made.map(DeclarationRef::source).filter(|own| own.document.source.is_some());
        if source.is_some_and(|own| own.literal().is_some()) {
            return Chain::new();
        }
        let same = self.by_color().get(&color.bytes()).into_iter().flatten().filter(|chain| {
            color_of(chain).is_some_and(|own| own.is_opaque() || own.resembles(color))
        });
        let inside = same.clone().filter(|chain| {
            source.is_some_and(|own| {
                own.document.served == chain[0].document.served
                    && own.range.contains(&chain[0].values[0].start)
            })
        });
        if let Some(chain) = only_best(inside, |_| ()) {
            // An entry of a style object that reads a name is listed as an alias too.
            return chain[usize::from(chain.len() > 1)..].to_vec();
        }
        let said = match (source, made) {
            (Some(source), _) => source.written().1,
            (_, Some(made)) if matches!(made.property, Property::Variable(_)) => {
                made.property.name().into()
            }
            (_, made) => made.and_then(DeclarationRef::selector).unwrap_or_default(),
        };
        let said = words(&said);
        let is_by_script = made.is_none_or(|own| own.document.is_made_by_script());
        let is_possible = |chain: &&Chain| {
            let document = &chain[0].document;
            // An entry of some style object is no source of a library's rule.
            let is_entry =
                STYLE_KEYS.contains(&chain[0].key()) && made.is_some() && source.is_none();
            document.dialect != Dialect::Jsx
                || (is_by_script && !is_entry)
                || source.is_some_and(|own| own.document.dialect == Dialect::Jsx)
                || file_name(&document.served).starts_with("tailwind.")
        };
        let possible = same.filter(is_possible);
        let named_steps = |chain: &&Chain| {
            let steps = chain[0].property.name().rsplit('.').map(words);
            let steps = steps
                .take_while(|step| !step.is_empty() && step.iter().all(|own| said.contains(own)));
            steps.flatten().count()
        };
        let named = possible.clone().filter(|chain| named_steps(chain) > 0);
        if named.clone().next().is_some() {
            return only_best(named, |own| (named_steps(own), !is_default(&own[0])))
                .cloned()
                .unwrap_or_default();
        }
        // Any library may have these two by itself, and a function may come to any colour.
        let is_computed = source.is_some_and(|own| {
            own.document.dialect != Dialect::Jsx && own.written().1.contains('(')
        });
        let is_telling = !is_computed && ![[0; 3], [255; 3]].contains(&color.bytes());
        let literals = possible.filter(|chain| is_telling && chain.len() == 1);
        only_best(literals, |own| !is_default(&own[0])).cloned().unwrap_or_default()
    }
}

/// With its numbers, which tell the steps of a scale apart.
fn words(name: &str) -> Vec<String> {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|own| !own.is_empty());
    crate::model::text::words(name).into_iter().chain(numbers.map(str::to_owned)).collect()
}

fn color_of(chain: &Chain) -> Option<Rgba> {
    chain.last()?.literal()
}

/// Sass takes it only where nothing else has set the variable.
fn is_default(definition: &DeclarationRef) -> bool {
    definition.document.bytes[definition.range.end..].trim_ascii_start().starts_with(b"!default")
}

/// The item with the highest score, unless another has the same.
fn only_best<T, S: Ord>(items: impl Iterator<Item = T>, score: impl Fn(&T) -> S) -> Option<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_by_key(&score);
    items.pop().filter(|best| items.last().is_none_or(|next| score(next) < score(best)))
}
