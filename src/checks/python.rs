//! The values of a Python module's assignments, through dicts, lists, keyword arguments, classes and their instances.

use super::spec_values::{DEEPEST, Values, child};
use crate::model::text::words;
use std::collections::HashMap;
use tree_sitter::{Node, Parser};

/// Names that stand for other names can multiply the paths without end.
const MOST_VALUES: usize = 1_000_000;

pub(super) fn values(text: &str) -> Result<Values, String> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).map_err(|error| error.to_string())?;
    let tree = parser.parse(text, None).filter(|tree| !tree.root_node().has_error());
    let tree = tree.ok_or("it has a syntax error")?;
    let (values, fields, instances) = Default::default();
    let mut reader = Reader { text, values, fields, instances };
    reader.block(tree.root_node(), "", 0);
    if reader.values.len() > MOST_VALUES {
        return Err(format!("it holds more than {MOST_VALUES} values"));
    }
    // Where the module has one instance, a check may name its fields alone.
    if let [only] = &reader.instances[..] {
        for (path, range) in reader.inside(only) {
            reader.values.entry(path).or_insert(range);
        }
    }
    Ok(reader.values)
}

struct Reader<'a> {
    text: &'a str,
    values: Values,
    /// By class, in the order in which a call gives them.
    fields: HashMap<String, Vec<String>>,
    /// The module's names for an instance of one of its classes.
    instances: Vec<String>,
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|inner| inner.kind() != "comment").collect()
}

fn is_number(node: Node) -> bool {
    match node.child_by_field_name("argument") {
        Some(signed) => matches!(signed.kind(), "integer" | "float"),
        None => matches!(node.kind(), "integer" | "float"),
    }
}

/// In `WIDTH * 2` the factor is no measure.
fn is_unit(name: &str) -> bool {
    const UNITS: &str =
        "in inch inches ft foot feet yd mm cm m km px pt deg rad u unit units per to";
    words(name).iter().all(|word| UNITS.split(' ').any(|own| own.eq_ignore_ascii_case(word)))
}

impl<'a> Reader<'a> {
    fn key(&self, node: Node) -> &'a str {
        self.text[node.byte_range()].trim_matches(['"', '\''])
    }

    fn dotted(&self, node: Node) -> String {
        self.key(node).replace('[', ".").replace([']', '"', '\'', ' '], "")
    }

    /// What lies under a path, by the rest of each path.
    fn inside(&self, path: &str) -> Values {
        let start = format!("{path}.");
        let later = self.values.range(start.clone()..);
        later
            .map_while(|(known, range)| Some((known.strip_prefix(&start)?.into(), range.clone())))
            .collect()
    }

    fn copy(&mut self, from: &str, to: &str) {
        if self.values.len() <= MOST_VALUES {
            let copies = self.inside(from).into_iter();
            self.values.extend(copies.map(|(rest, range)| (child(to, &rest), range)));
        }
    }

    fn block(&mut self, node: Node, path: &str, depth: usize) {
        for inner in children(node).into_iter().filter(|_| depth < DEEPEST) {
            let field = |name| inner.child_by_field_name(name);
            match (inner.kind(), field("left"), field("name").zip(field("body"))) {
                ("expression_statement" | "decorated_definition", ..) => {
                    self.block(inner, path, depth + 1)
                }
                ("class_definition", _, Some((name, body))) => {
                    let (class, mut fields) = (child(path, self.key(name)), Vec::new());
                    for parent in field("superclasses").into_iter().flat_map(children).rev() {
                        self.copy(self.key(parent), &class);
                        fields.extend(
                            self.fields.get(self.key(parent)).into_iter().flatten().cloned(),
                        );
                    }
                    self.fields.insert(class.clone(), fields);
                    self.block(body, &class, depth + 1)
                }
                ("assignment", Some(target), _) => {
                    let (name, written) = (self.dotted(target), self.key(inner).replace(' ', ""));
                    let is_given = field("type").is_some()
                        && !["ClassVar", "KW_ONLY", "init=False", "kw_only=True"]
                            .iter()
                            .any(|own| written.contains(own));
                    let fields = self.fields.get_mut(path).filter(|own| !own.contains(&name));
                    fields.filter(|_| is_given).into_iter().for_each(|own| own.push(name.clone()));
                    let Some(value) = field("right") else { continue };
                    let class = value.child_by_field_name("function").map(|own| self.key(own));
                    if path.is_empty()
                        && class.is_some_and(|own| self.fields.contains_key(own))
                        && !name.contains('.')
                    {
                        self.instances.push(name.clone());
                    }
                    self.value(value, child(path, &name), depth);
                }
                _ => {}
            }
        }
    }

    fn value(&mut self, node: Node, path: String, depth: usize) {
        // Taken first, as a copy may replace its own original.
        let source = self.source_of(node, &path);
        let inherited = source
            .as_ref()
            .filter(|_| self.values.len() <= MOST_VALUES)
            .map(|own| self.inside(own));
        let named =
            source.filter(|_| node.kind() != "call").and_then(|own| self.values.get(&own).cloned());
        for rest in self.inside(&path).keys() {
            self.values.remove(&child(&path, rest));
        }
        self.values.extend(
            inherited.into_iter().flatten().map(|(rest, range)| (child(&path, &rest), range)),
        );
        self.values.insert(path.clone(), named.unwrap_or(node.byte_range()));
        if depth >= DEEPEST {
            return;
        }
        if let Some(inner) = self.stands_for(node) {
            return self.value(inner, path, depth + 1);
        }
        match node.kind() {
            "call" => {
                let field = |name| node.child_by_field_name(name);
                let fields =
                    field("function").and_then(|own| self.fields.get(self.key(own)).cloned());
                field("arguments").into_iter().for_each(|given| {
                    self.entries(given, fields.as_deref().unwrap_or_default(), &path, depth)
                });
            }
            "dictionary" | "list" | "tuple" | "expression_list" => {
                let indexes =
                    Vec::from_iter((0..node.named_child_count()).map(|own| own.to_string()));
                self.entries(node, &indexes, &path, depth);
            }
            _ => {}
        }
    }

    /// The part of an expression that holds its value: a field's default, or the number that a unit scales.
    fn stands_for<'n>(&self, node: Node<'n>) -> Option<Node<'n>> {
        let field = |name| node.child_by_field_name(name);
        match node.kind() {
            "parenthesized_expression" => children(node).pop(),
            "lambda" => field("body"),
            "binary_operator" => {
                let (left, right) = (field("left")?, field("right")?);
                match (is_number(left), field("operator")?.kind(), is_number(right)) {
                    (true, "*" | "/", false) => Some(left),
                    (false, "*", true) if is_unit(self.key(left)) => Some(right),
                    _ => None,
                }
            }
            "call" => {
                let (name, given) = (self.key(field("function")?), children(field("arguments")?));
                let is_field = name.rsplit('.').next()?.eq_ignore_ascii_case("field");
                let is_default = |own: &&Node| {
                    own.child_by_field_name("name")
                        .is_some_and(|own| self.key(own).starts_with("default"))
                };
                match given[..] {
                    [only] if is_number(only) && !self.fields.contains_key(name) => Some(only),
                    _ if is_field => given.iter().find(is_default)?.child_by_field_name("value"),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The path whose values an expression starts from: that of a name, of an instance's class, or of a copy's original.
    fn source_of(&self, node: Node, path: &str) -> Option<String> {
        let name = match (node.kind(), node.child_by_field_name("function")) {
            ("identifier" | "attribute" | "subscript", _) => node,
            (_, Some(function)) if self.key(function).ends_with("replace") => {
                *children(node.child_by_field_name("arguments")?).first()?
            }
            (_, function) => function?,
        };
        // In a class, its own names go before the module's.
        let class = path.split('.').next().filter(|own| self.fields.contains_key(*own));
        let own = class.map(|class| child(class, &self.dotted(name)));
        Some(
            own.filter(|own| own != path && self.values.contains_key(own))
                .unwrap_or_else(|| self.dotted(name)),
        )
    }

    /// Those with no key of their own take `keys` in order.
    fn entries(&mut self, holder: Node, keys: &[String], path: &str, depth: usize) {
        for (index, inner) in children(holder).into_iter().enumerate() {
            let key = inner.child_by_field_name("key").or(inner.child_by_field_name("name"));
            match (key.zip(inner.child_by_field_name("value")), keys.get(index)) {
                (Some((key, value)), _) => self.value(value, child(path, self.key(key)), depth + 1),
                (None, Some(key)) => self.value(inner, child(path, key), depth + 1),
                (None, None) => {}
            }
        }
    }
}
