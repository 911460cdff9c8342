//! A model that is asked about markup or styles leaves the project's code and words alone, seen or not.

use crate::model::text::pattern;
use crate::source::{Dialect, Document, Tree, ascii_mask};
use regex::Regex;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

/// They bear on how an element looks or is announced, and not on what it does.
const PRESENTATIONAL: &str = "class style sx css id for role alt title lang dir tabindex width height align \
    scope headers autocomplete loading";
/// What they hold is compared as it is rendered.
const STYLING: [&str; 4] = ["style", "link", "meta", "title"];

/// Lists of classes, blocks of CSS, and colours.
static STYLE_STRING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"["'](?:[^"'\n]* )?[a-z:!\[\]]+-[\w\[#][^"'\n]*["']|`[^`]*[a-z]\s*:[^`]*;[^`]*`|#[0-9a-fA-F]{3,8}\b"#,
    )
});

pub fn is_presentational(attribute: &str) -> bool {
    attribute.starts_with("aria-") || PRESENTATIONAL.split_whitespace().any(|own| own == attribute)
}

/// A file without its markup's presentation.
#[derive(Default)]
struct Outline {
    code: String,
    words: Vec<String>,
}

impl Outline {
    fn of(path: &str, bytes: Arc<[u8]>) -> Self {
        let text = ascii_mask(&bytes);
        let document =
            Dialect::of(path).and_then(|own| Document::template(own, path, bytes.clone()));
        let mut marks: Vec<(Range<usize>, String)> = Vec::new();
        for tag in document.iter().flat_map(|own| &own.tags) {
            if STYLING.contains(&tag.name.as_str()) {
                let end = tag.closing.as_ref().map_or(tag.range.end, |own| own.end);
                marks.push((tag.range.start..end, String::new()));
                continue;
            }
            let acting = tag.attributes.iter().filter(|own| !is_presentational(&own.name));
            marks.push((
                tag.range.clone(),
                acting.map(|own| &text[own.name_range.start..own.end]).collect(),
            ));
            marks.extend(tag.closing.clone().map(|own| (own, String::new())));
        }
        marks.sort_by_key(|(range, _)| range.start);
        let (mut outline, mut at) = (Self::default(), 0);
        for (range, attributes) in
            marks.into_iter().chain([(text.len()..text.len(), String::new())])
        {
            let Some(between) = text.get(at..range.start) else { continue };
            if at > 0 && !between.contains(['{', '}', '=', '(', ')']) {
                let written = String::from_utf8_lossy(&bytes[at..range.start]);
                outline.words.extend(written.split_whitespace().map(str::to_owned));
            } else {
                outline.code.extend(STYLE_STRING.replace_all(between, "").split_whitespace());
            }
            outline.code.extend(attributes.split_whitespace());
            at = range.end;
        }
        outline
    }

    /// Words may be added, as for a label.
    fn keeps_words_of(&self, earlier: &Self) -> bool {
        let mut own = self.words.iter();
        earlier.words.iter().all(|word| own.any(|other| other == word))
    }
}

/// Completes "it was not kept because …", where an edit changes more than markup and styles.
pub fn oversteps(then: &Tree, now: &Tree, may_reword: bool) -> Option<String> {
    now.changes_since(then).find_map(|(file, old, new)| {
        let is_stylesheet =
            Dialect::of(file).is_some_and(Dialect::is_stylesheet) || file.ends_with(".styl");
        let (old, new) =
            (!is_stylesheet).then(|| (Outline::of(file, old), Outline::of(file, new)))?;
        match () {
            () if old.code != new.code => {
                Some(format!("it also changed code, data or a target in {file}"))
            }
            () if !may_reword && !new.keeps_words_of(&old) => {
                Some(format!("it also changed words in {file}"))
            }
            () => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARD: &str = r#"const tone = cva("text-gray-400 p-2");
export const Card = ({ sold }) => sold ? <p>Sold for 12 euros</p> : <a href="/buy" className="wide" onClick={() => buy(1)}><Icon /></a>;"#;

    /// Whether the code stays, and whether the words do.
    fn stays(old: &str, new: &str) -> (bool, bool) {
        let of = |text: &str| Outline::of("Card.jsx", text.as_bytes().into());
        let (then, now) = (of(CARD), of(&CARD.replace(old, new)));
        (then.code == now.code, now.keeps_words_of(&then))
    }

    #[test]
    fn names_classes_and_added_words_pass_and_code_targets_and_prices_do_not() {
        assert_eq!(
            stays("className=\"wide\"", "className={cn('a')} aria-label=\"Buy\""),
            (true, true)
        );
        assert_eq!(
            stays("<Icon />", "<Icon /><span className=\"sr-only\">Buy</span>"),
            (true, true)
        );
        assert_eq!(stays("gray-400", "gray-600"), (true, true));
        assert_eq!(stays("12", "99"), (true, false));
        assert_eq!(stays("buy(1)", "buy(2)"), (false, true));
        assert_eq!(stays("/buy", "/sell"), (false, true));
        assert_eq!(stays("sold ?", "!sold ?"), (false, true));
    }
}
