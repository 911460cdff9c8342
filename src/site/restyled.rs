//! Which files hold what an edit to a stylesheet restyles, going by the names in its selectors.

use crate::model::Patch;
use crate::model::text::pattern;
use crate::source::{Document, Kind, Tree};
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

const MOST_NAMES: usize = 50;
const HOLDERS: [&str; 6] = [".html", ".htm", ".js", ".mjs", ".json", ".svg"];
/// What stands in brackets need not be there for a selector to match.
static OPTIONAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\(.*\)|\[.*\]"));
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.#]([\w-]+)"));

/// `None` where a changed rule asks for no class or id, or something other than rules changed.
pub fn holders(file: &str, base: &Tree, head: &Tree) -> Option<Vec<String>> {
    (Kind::of(file) == Some(Kind::Css)).then_some(())?;
    let (then, now) = (base.read(file)?, head.read(file)?);
    let mut names = BTreeSet::new();
    for (own, other) in [(&then, &now), (&now, &then)] {
        let document = Document::parse(Kind::Css, file, None, own.clone());
        for edit in Patch::between(file, own, other)?.0 {
            let (from, to) = (edit.range.start, edit.range.end);
            let rules: Vec<_> = document
                .rules
                .iter()
                .filter(|own| own.selector.start < to && from < own.end)
                .collect();
            let is_in_rule =
                |at: usize| rules.iter().any(|own| (own.selector.start..own.end).contains(&at));
            let is_rules =
                edit.range.clone().all(|at| own[at].is_ascii_whitespace() || is_in_rule(at));
            (is_rules && is_balanced(&document.text(&edit.range))).then_some(())?;
            for rule in rules.into_iter().filter(|own| !own.nested) {
                let list = document.text(&rule.selector);
                for selector in crate::source::selector::parse_list(&list) {
                    let needed = OPTIONAL.replace_all(&selector.text, " ");
                    let longest = NAME
                        .captures_iter(&needed)
                        .map(|own| own[1].to_owned())
                        .max_by_key(String::len);
                    names.insert(longest.filter(|_| !needed.contains('\\'))?);
                }
            }
        }
    }
    // A script may put a name together, as in "alert-" + kind.
    let spellings = |name: &String| {
        let parts = name.match_indices(['-', '_']).flat_map(|(at, _)| {
            let (start, end) = (regex::escape(&name[..=at]), regex::escape(&name[at..]));
            [format!(r#"{start}["'`$]"#), format!(r#"["'`}}]{end}"#)]
        });
        Vec::from_iter(parts.chain([regex::escape(name)])).join("|")
    };
    let may_hold =
        |own: &&str| HOLDERS.iter().any(|ending| own.to_ascii_lowercase().ends_with(ending));
    let files: Vec<_> =
        head.files().filter(may_hold).filter_map(|own| Some((own, head.read(own)?))).collect();
    let mut holders = BTreeSet::new();
    for name in Some(&names).filter(|own| own.len() <= MOST_NAMES)? {
        let spelled = regex::bytes::RegexBuilder::new(&spellings(name))
            .case_insensitive(true)
            .build()
            .ok()?;
        let mut own = files.iter().filter(|(_, bytes)| spelled.is_match(bytes)).peekable();
        // A script from elsewhere may give it.
        own.peek()?;
        holders.extend(own.map(|(file, _)| file.to_string()));
    }
    Some(Vec::from_iter(holders))
}

/// What is left open swallows the rules after it.
fn is_balanced(text: &str) -> bool {
    let count = |mark: char| text.matches(mark).count();
    [('{', '}'), ('(', ')'), ('[', ']')]
        .into_iter()
        .all(|(open, close)| count(open) == count(close))
        && count('"') % 2 + count('\'') % 2 == 0
        && !text.contains("/*")
}
