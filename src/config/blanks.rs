//! Finds values that are empty, or that a `#` has cut short. Read as absent, they would widen what they were to narrow.

use saphyr_parser::{Event, Parser, ScalarStyle};

/// With nothing under them these hold no setting, which is what they say.
const SECTIONS: [&str; 11] = [
    "site",
    "sessions",
    "scenarios",
    "rules",
    "ignore",
    "budget",
    "checks",
    "agents",
    "constraints",
    "headers",
    "cookies",
];
/// For these, `""` has a meaning.
const MAY_BE_EMPTY_TEXT: [&str; 5] = ["value", "root", "base", "headers", "cookies"];
const SELECTORS: [&str; 6] = ["selector", "ready", "click", "hover", "wait", "target"];

pub struct Blank {
    /// From 1.
    pub line: usize,
    pub problem: String,
}

/// A mapping or a list that is being read.
struct Level {
    /// The key whose value comes next; a list keeps the key that it stands under.
    key: Option<(String, usize)>,
    is_list: bool,
}

/// The first, in a text that may or may not be valid YAML.
pub fn find(text: &str) -> Option<Blank> {
    let lines: Vec<_> = text.lines().collect();
    let mut levels: Vec<Level> = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        match event {
            Event::MappingStart(..) => levels.push(Level { key: None, is_list: false }),
            Event::SequenceStart(..) => {
                let key = levels.last().and_then(|level| level.key.clone());
                levels.push(Level { key, is_list: true });
            }
            Event::Scalar(value, style, ..) => {
                let outer = levels.iter().rev().nth(1).and_then(|level| level.key.clone());
                let level = levels.last_mut()?;
                let Some((key, line)) = level.key.clone() else {
                    level.key = Some((value.into_owned(), span.start.line()));
                    continue;
                };
                let line = if level.is_list { span.start.line() } else { line };
                let is_plain = style == ScalarStyle::Plain;
                let is_missing = is_plain
                    && (value.is_empty() || (value == "~" && !lines.get(line - 1)?.contains('~')));
                let cut = lines.get(line - 1).and_then(|line| swallowed(line)).filter(|_| is_plain);
                let has_meaning = |key: &str| MAY_BE_EMPTY_TEXT.contains(&key);
                let is_meant = has_meaning(&key) || outer.is_some_and(|(key, _)| has_meaning(&key));
                let problem = match cut {
                    Some(cut) if is_missing || SELECTORS.contains(&key.as_str()) => {
                        let whole =
                            if is_missing { cut.to_owned() } else { format!("{value} {cut}") };
                        Some(format!(
                            "`{key}` {}, as YAML reads `{cut}` as a comment; put it in quotes: \"{whole}\"",
                            if is_missing { "is empty" } else { "is cut short" }
                        ))
                    }
                    _ if is_missing && !level.is_list && SECTIONS.contains(&key.as_str()) => None,
                    _ if !is_missing && is_meant => None,
                    _ if is_missing || value.trim().is_empty() => Some(format!(
                        "{}`{key}` is empty; give it a value (in quotes, if that begins with #), or remove it",
                        if level.is_list { "an item of " } else { "" }
                    )),
                    _ => None,
                };
                if let Some(problem) = problem {
                    return Some(Blank { line, problem });
                }
                end_value(&mut levels);
            }
            Event::MappingEnd | Event::SequenceEnd => {
                levels.pop();
                end_value(&mut levels);
            }
            Event::Alias(_) => end_value(&mut levels),
            _ => {}
        }
    }
    None
}

fn end_value(levels: &mut [Level]) {
    if let Some(level) = levels.last_mut().filter(|level| !level.is_list) {
        level.key = None;
    }
}

/// A comment with no space after its `#`, which was most likely meant as a value.
fn swallowed(line: &str) -> Option<&str> {
    let comment = &line[line.find(" #")? + 1..];
    comment[1..].starts_with(char::is_alphanumeric).then(|| comment.trim_end())
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_blank_lies_on_a_line_of_the_text(text in r##"(selector:|site:|a:| #é|- |\r?\n|  |""|[\[\]{}~,]|&x|\*x){0,14}"##) {
            let lines = 1..=text.lines().count();
            proptest::prop_assert!(super::find(&text).is_none_or(|blank| lines.contains(&blank.line)));
        }
    }
}
