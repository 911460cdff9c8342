//! Tells the part of a component that matters only where it is drawn from the part that runs wherever it is loaded.

use super::{Dialect, Document, jsx, script};
use crate::model::fingerprint;
use std::ops::Range;

impl Document {
    /// What lies inside its stamped elements. Outside JSX, an attribute may decide whether its element is drawn.
    pub(super) fn markup(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for tag in self.tags.iter().filter(|own| own.takes_stamp() && !own.is_component) {
            let start = if self.dialect == Dialect::Jsx { tag.name_end } else { tag.range.end };
            let end = tag.closing.as_ref().map_or(tag.range.end, |own| own.start);
            if ranges.last().is_none_or(|last| last.end <= tag.range.start) {
                ranges.push(start..end.max(start));
            }
        }
        ranges
    }

    /// The digest of all the rest.
    pub(super) fn logic(&self) -> String {
        let (mut parts, mut at) = (Vec::new(), 0);
        for range in self.markup() {
            parts.push(std::mem::replace(&mut at, range.end)..range.start);
        }
        parts.push(at..self.bytes.len());
        if self.dialect == Dialect::Jsx {
            let whole = 0..self.bytes.len();
            let evaluated = script::parse(&self.served, &self.text(&whole), jsx::evaluated);
            parts.extend(evaluated.unwrap_or(vec![whole]));
        }
        fingerprint(parts.iter().map(|range| self.text(range)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_changes_the_logic_if_it_can_matter_where_nothing_is_drawn() {
        let jsx = "const gap = 1; export default ({ item }) => <Dialog open={item}><p id=\"a\">Delete?<br /></p></Dialog>;";
        let vue = "<template><p v-if=\"item\">Delete?<br></p></template>";
        for (text, old, new, matters) in [
            (jsx, "Delete?", "<b style={{ color: '#999' }}>Sure?</b>", false),
            (jsx, "id=\"a\"", "aria-label=\"A\"", false),
            (jsx, "Delete?", "Delete {item.name}?", true),
            (jsx, "<br />", "<br {...rest} />", true),
            (jsx, "<br />", "<Missing />", true),
            (jsx, "open={item}", "open", true),
            (jsx, "gap = 1", "gap = 2", true),
            (vue, "Delete?", "Delete {{ item.name }}?", false),
            (vue, "v-if=\"item\"", "v-if=\"!item\"", true),
        ] {
            let (dialect, path) =
                if text == jsx { (Dialect::Jsx, "a.jsx") } else { (Dialect::Vue, "a.vue") };
            let logic = |text: &str| {
                Document::template(dialect, path, text.as_bytes().into()).unwrap().logic()
            };
            assert_eq!(logic(text) != logic(&text.replace(old, new)), matters, "{new}");
        }
    }
}
