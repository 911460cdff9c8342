//! Reads a person's dispositions as people type them: `1 fix; #2 reject: why, 3-5 defer: parallel`.

use super::Verb;
use crate::model::text::{one_line, shorten};
use regex::Regex;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const LONGEST_RANGE: usize = 1000;

/// Numbers and a verb, at the start or after a separator; or after a mere space where a verb came just before.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"#?\d{1,6}(?:\s*(?:-|–|—|\.\.|to)\s*#?\d{1,6})?";
    let numbers = format!(r"all|{number}(?:(?:\s*(?:,|&|and)\s*|[ ]+){number})*");
    Regex::new(&format!(r"(?i)(?:^|[\s;,])(?:[-*]\s+)?(?<numbers>{numbers})\s*[.):=-]?\s*(?<verb>fix|reject|defer)(?:ed|red)?\b")).expect("the pattern is valid")
});

/// By number. `open` are the numbers to settle. `Err` says what is wrong or missing.
pub fn parse(reply: &str, open: &[usize]) -> Result<BTreeMap<usize, (Verb, String)>, String> {
    let mut entries: Vec<regex::Captures> = Vec::new();
    for entry in ENTRY.captures_iter(reply) {
        let between = &reply[entries.last().map_or(0, |last| last.get_match().end())
            ..entry.name("numbers").map_or(0, |numbers| numbers.start())];
        let separator = between.trim_end_matches([' ', '-', '*']).trim_end_matches(" and");
        // In "1 reject: we have 2 fix windows", the reason goes on.
        if separator.is_empty() || separator.ends_with([';', ',', '\n', '.']) {
            entries.push(entry);
        }
    }
    let mut settled = BTreeMap::new();
    for (index, entry) in entries.iter().enumerate() {
        let end = entries.get(index + 1).map_or(reply.len(), |next| next.get_match().start());
        let detail = reply[entry.get_match().end()..end]
            .trim_end()
            .trim_end_matches(" and")
            .trim_matches(|c: char| c.is_whitespace() || ":;,.-–—".contains(c));
        let verb = match entry["verb"].to_lowercase().as_str() {
            "fix" => Verb::Fix,
            "reject" => Verb::Reject,
            _ => Verb::Defer,
        };
        for number in numbers(&entry["numbers"], open) {
            if !open.contains(&number) {
                return Err(format!(
                    "There is no open finding {number}. Reply as in `{}`.",
                    example(open)
                ));
            } else if settled.insert(number, (verb, shorten(&one_line(detail), 400))).is_some() {
                return Err(format!("Finding {number} is settled twice; name it once."));
            }
        }
    }
    let missing = open.iter().filter(|number| !settled.contains_key(number));
    let missing: Vec<_> = missing.map(ToString::to_string).collect();
    match missing.is_empty() {
        true => Ok(settled),
        false => Err(format!(
            "One reply must settle every finding, and these are missing: {}. Each takes fix, reject or defer, as in `{}`.",
            missing.join(", "),
            example(open)
        )),
    }
}

/// A reply that would settle these, to be edited.
pub fn example(open: &[usize]) -> String {
    let verbs = ["fix", "reject: WHY", "defer: RISK"].into_iter().cycle();
    Vec::from_iter(open.iter().zip(verbs).map(|(number, verb)| format!("{number} {verb}")))
        .join("; ")
}

fn numbers(written: &str, open: &[usize]) -> Vec<usize> {
    let lower = written.to_lowercase();
    let marks = ["–", "—", "..", "to"];
    let dashed = marks.iter().fold(lower.replace('#', ""), |text, mark| text.replace(mark, "-"));
    let tight = dashed.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let range = |part: &str| {
        let ends: Vec<usize> = part.split('-').flat_map(str::parse).collect();
        let (first, last) = (*ends.iter().min()?, *ends.iter().max()?);
        Some(first..=last.min(first + LONGEST_RANGE))
    };
    let parts = tight.split(|c: char| !c.is_ascii_digit() && c != '-');
    if lower == "all" { open.to_vec() } else { parts.filter_map(range).flatten().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn replies_are_read_as_people_type_them() {
        let expected =
            parse("1 fix; 2 fix; 3 reject: we have 2 fix windows, no more", &[1, 2, 3]).unwrap();
        assert_eq!(expected[&3], (Verb::Reject, "we have 2 fix windows, no more".into()));
        for start in [
            "1-2 fix, 3 reject:",
            "#1, #2 FIX\r\n#3 Reject -",
            "- 1. fix\n- 2) Fixed\n- 3: rejected —",
            "1 fix 2 fix and 3 reject",
            "1 and 2 fix. 3 reject:",
        ] {
            assert_eq!(
                parse(&format!("{start} we have 2 fix windows, no more"), &[1, 2, 3]).as_ref(),
                Ok(&expected),
                "{start}"
            );
        }
        assert!(parse("1 fix; 3 fix", &[1, 2, 3]).unwrap_err().contains("missing: 2."));
        assert!(parse("1 fix; 1 reject", &[1]).unwrap_err().contains("twice"));
        assert!(parse("1-999999 fix", &[1]).unwrap_err().contains("no open finding 2"));
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_reply_settles_all_or_nothing(reply in "(1|2|3|#|-| fix| reject| defer|all|[:;, é\n]){0,12}") {
            prop_assert!(parse(&reply, &[1, 2]).map_or(true, |settled| settled.keys().eq(&[1, 2])));
        }
    }
}
