//! Reads Sass's indented syntax, in which a line's depth takes the place of braces.

use super::css::{Rule, Styles};
use std::ops::Range;

/// `text` is ASCII-masked, with its line comments blanked.
pub fn read(styles: &mut Styles, text: &str, range: Range<usize>) {
    let lines = text[range].lines().filter(|line| !line.trim().is_empty()).map(|line| {
        let start = line.trim_start().as_ptr().addr() - text.as_ptr().addr();
        (line.len() - line.trim_start().len(), start..start + line.trim().len())
    });
    let lines: Vec<_> = lines.collect();
    // Each open block's depth, and its rule. Nothing is read in a comment, keyframes or the like.
    let mut open: Vec<(usize, Block)> = Vec::new();
    for (index, (depth, line)) in lines.iter().enumerate() {
        open.retain(|(own, _)| own < depth);
        let rules = || open.iter().filter_map(|(_, block)| block.rule());
        rules().for_each(|rule| styles.rules[rule].end = line.end);
        let (written, outer) = (&text[line.clone()], rules().next_back());
        if open.iter().any(|(_, block)| matches!(block, Block::Unread)) {
            continue;
        }
        if lines.get(index + 1).is_none_or(|(next, _)| next <= depth) {
            let is_declaration = written.contains(": ") && !written.ends_with(',');
            if let Some(rule) = outer.filter(|_| is_declaration) {
                styles.read_body(text, line.clone(), rule);
            }
            continue;
        }
        let block = match written.strip_prefix('@') {
            _ if written.starts_with("/*") || written.ends_with([':', '(']) => Block::Unread,
            Some(name) if super::css::is_grouping(name) => Block::Condition(line.clone()),
            Some(name) if !name.starts_with("mixin") => Block::Unread,
            _ if written.starts_with('+') && !written.starts_with("+ ") => {
                Block::Condition(line.clone())
            }
            _ => {
                let conditions = open.iter().filter_map(|(_, block)| match block {
                    Block::Condition(range) => Some(range.clone()),
                    _ => None,
                });
                styles.rules.push(Rule {
                    selector: line.clone(),
                    end: line.end,
                    conditions: conditions.collect(),
                    nested: outer.is_some(),
                    ..Rule::default()
                });
                Block::Rule(styles.rules.len() - 1)
            }
        };
        open.push((*depth, block));
    }
}

enum Block {
    Rule(usize),
    Condition(Range<usize>),
    Unread,
}

impl Block {
    fn rule(&self) -> Option<usize> {
        if let Self::Rule(index) = self { Some(*index) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn declarations(text: &str) -> Vec<(&str, &str)> {
        let mut styles = Styles::default();
        read(&mut styles, text, 0..text.len());
        let selector = |rule: Option<usize>| &text[styles.rules[rule.unwrap()].selector.clone()];
        styles
            .declarations
            .iter()
            .map(|own| (selector(own.rule), &text[own.range.clone()]))
            .collect()
    }

    #[test]
    fn declarations_belong_to_the_rule_that_they_are_indented_under() {
        let text = "$a: #999\r\n.a,\r\n.b\r\n  color: $a\r\n  a:hover\r\n    color: red\r\n\r\n  @media print\r\n    top: 0\r\n@keyframes k\r\n  to\r\n    color: blue";
        assert_eq!(
            declarations(text),
            [(".b", "color: $a"), ("a:hover", "color: red"), (".b", "top: 0")]
        );
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_declaration_keeps_to_its_line(text in r"(color: |@media|\.a|/\*|\n  |[ \n\t:{}+(]){0,30}") {
            for (_, declaration) in declarations(&text) {
                prop_assert!(!declaration.contains('\n'));
            }
        }
    }
}
