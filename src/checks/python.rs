//! The values of a Python module's assignments, through dicts, lists, keyword arguments and classes.

use super::spec_values::{DEEPEST, Values, child};
use tree_sitter::{Node, Parser};

pub(super) fn values(text: &str) -> Result<Values, String> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).map_err(|error| error.to_string())?;
    let tree = parser.parse(text, None).filter(|tree| !tree.root_node().has_error());
    let tree = tree.ok_or("it has a syntax error")?;
    let mut reader = Reader { text, values: Values::new() };
    reader.block(tree.root_node(), "", 0);
    Ok(reader.values)
}

struct Reader<'a> {
    text: &'a str,
    values: Values,
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|inner| inner.kind() != "comment").collect()
}

impl Reader<'_> {
    fn key(&self, node: Node) -> &str {
        self.text[node.byte_range()].trim_matches(['"', '\''])
    }

    fn block(&mut self, node: Node, path: &str, depth: usize) {
        for inner in children(node).into_iter().filter(|_| depth < DEEPEST) {
            let field = |name| inner.child_by_field_name(name);
            let sides = field("left").zip(field("right"));
            match (inner.kind(), sides, field("name").zip(field("body"))) {
                ("expression_statement" | "decorated_definition", ..) => {
                    self.block(inner, path, depth + 1)
                }
                ("class_definition", _, Some((name, body))) => {
                    self.block(body, &child(path, self.key(name)), depth + 1)
                }
                ("assignment", Some((target, value)), _) => {
                    let written =
                        self.key(target).replace('[', ".").replace([']', '"', '\'', ' '], "");
                    let inside = child(path, &format!("{written}."));
                    self.values.retain(|known, _| !known.starts_with(&inside));
                    self.value(value, child(path, &written), depth);
                }
                _ => {}
            }
        }
    }

    fn value(&mut self, node: Node, path: String, depth: usize) {
        let holder = node.child_by_field_name("arguments").unwrap_or(node);
        for (index, inner) in children(holder).into_iter().enumerate().filter(|_| depth < DEEPEST) {
            let key = inner.child_by_field_name("key").or(inner.child_by_field_name("name"));
            match (holder.kind(), key.zip(inner.child_by_field_name("value"))) {
                ("dictionary" | "argument_list", Some((key, value))) => {
                    self.value(value, child(&path, self.key(key)), depth + 1)
                }
                ("list" | "tuple" | "expression_list", _) => {
                    self.value(inner, child(&path, &index.to_string()), depth + 1)
                }
                _ => {}
            }
        }
        self.values.insert(path, node.byte_range());
    }
}
