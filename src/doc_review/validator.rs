//! Checks a document's shape. It uses no model, and is no review.

use super::outline::Outline;
use std::ops::Range;

const CRITERIA: &str = "Acceptance criteria";
pub(super) const FEATURE: &str = "Feature acceptance";
pub(super) const RISKS: &str = "Production-risk notes";
pub(super) const DECISIONS: &str = "Key decisions";
pub(super) const REVIEW_VALUES: [&str; 3] = ["skip", "inline", "parallel"];
/// Name, values, and whether it belongs in a requirement rather than in Feature acceptance.
const TAGS: [(&str, &[&str], bool); 3] = [
    ("Checkpoints", &["none", "full"], true),
    ("Review", &REVIEW_VALUES, true),
    ("Feature review", &["auto", "inline", "parallel"], false),
];

/// Each error's line and message, in order.
pub fn validate(text: &str) -> Vec<(u32, String)> {
    let outline = Outline::of(text);
    let (requirements, features) = (outline.requirements(), features(&outline));
    let mut errors = Vec::new();
    if requirements.is_empty() {
        errors.push((0, "there is no requirement; add `### R1: name`, or for documents of another shape put `validate_design_docs: false` in design-config.yaml".into()));
    }
    for (position, &index) in requirements.iter().enumerate() {
        errors.extend(requirement(&outline, index, position + 1));
    }
    let mut starts =
        outline.lines.iter().map(|line| line.text.trim_start_matches(['*', '>', '_', ' ']));
    let is_short =
        requirements.len() == 1 && starts.any(|text| text.to_lowercase().starts_with("in short"));
    let is_filled = |index: usize| {
        let line = &outline.lines[index];
        line.level > 0 && line.tag(RISKS).is_none() && outline.has_content(index)
    };
    match features[..] {
        [] if !is_short => errors
            .push((outline.lines.len().saturating_sub(1), format!("there is no `## {FEATURE}`; add it at the end, with how to tell that the whole feature works"))),
        [only] if !outline.section(only).any(is_filled) => {
            errors.push((only, format!("`## {FEATURE}` is empty; list how to tell that the whole feature works")));
        }
        [_, second, ..] => errors.push((second, format!("`## {FEATURE}` appears more than once; merge them"))),
        _ => {}
    }
    for (name, values, in_requirement) in TAGS {
        let headings = if in_requirement { &requirements } else { &features };
        let homes: Vec<_> = headings.iter().map(|&index| outline.section(index)).collect();
        let place = if in_requirement { "a requirement" } else { "`## Feature acceptance`" };
        errors.extend(tags(&outline, name, values, &homes, place));
    }
    for index in outline.find(outline.all(), |line| line.label(DECISIONS).is_some()) {
        let first =
            outline.lines[outline.passage(index)][1..].iter().find(|line| !line.text.is_empty());
        let begins_list = |c: char| "-*+".contains(c) || c.is_ascii_digit();
        if first.is_some_and(|line| !line.text.starts_with(begins_list)) {
            errors.push((
                index,
                format!(
                    "`**{DECISIONS}**` must be followed by a list; begin each decision with `- `"
                ),
            ));
        }
    }
    errors.sort();
    errors.into_iter().map(|(index, message)| (index as u32 + 1, message)).collect()
}

fn features(outline: &Outline) -> Vec<usize> {
    outline.find(outline.all(), |line| line.level == 2 && line.tag(FEATURE).is_some())
}

fn requirement(outline: &Outline, index: usize, expected: usize) -> Vec<(usize, String)> {
    let (line, mut errors) = (&outline.lines[index], Vec::new());
    let (number, rest) = line.requirement().unwrap_or_default();
    let name = rest.trim_start().strip_prefix(':').unwrap_or_default();
    if line.level != 3 || name.trim().is_empty() {
        errors.push((index, format!("write the heading as `### R{number}: name`")));
    }
    if number != expected {
        errors.push((index, format!("R{number} is out of order; R{expected} comes next")));
    }
    match outline.find(outline.section(index), |line| line.label(CRITERIA).is_some())[..] {
        [] => errors.push((
            index,
            format!(
                "R{number} has no `**{CRITERIA}**`; add that line, and under it what must hold"
            ),
        )),
        [only] if outline.lines[only].label(CRITERIA) == Some("") && !outline.has_content(only) => {
            errors.push((
                only,
                format!("the `**{CRITERIA}**` of R{number} are empty; list what must hold"),
            ))
        }
        [_, second, ..] => errors
            .push((second, format!("R{number} has `**{CRITERIA}**` more than once; merge them"))),
        _ => {}
    }
    errors
}

fn tags(
    outline: &Outline,
    name: &str,
    values: &[&str],
    homes: &[Range<usize>],
    place: &str,
) -> Vec<(usize, String)> {
    let found = outline.find(outline.all(), |line| line.level >= 3 && line.tag(name).is_some());
    let error = |(position, &index): (usize, &usize)| {
        let value = outline.lines[index].tag(name)?.to_lowercase();
        let message = match homes.iter().find(|home| home.contains(&index)) {
            _ if !values.contains(&value.as_str()) => {
                format!("`### {name}` is `{value}`; it must be one of {}", values.join(", "))
            }
            None => format!("`### {name}` belongs in {place}; move it there"),
            Some(home) if position > 0 && home.contains(&found[position - 1]) => {
                format!("`### {name}` appears more than once in {place}; keep one")
            }
            Some(_) => return None,
        };
        Some((index, message))
    };
    found.iter().enumerate().filter_map(error).collect()
}

/// `inline` or `parallel`, with `auto` worked out.
pub fn feature_review(text: &str) -> String {
    let outline = Outline::of(text);
    let has_risks = outline.all().any(|index| {
        let rest = outline.lines[index].tag(RISKS);
        rest.is_some_and(|rest| !rest.is_empty() || outline.has_content(index))
    });
    let named = outline.lines.iter().find_map(|line| line.tag(TAGS[2].0));
    let named = named.map(str::to_lowercase).filter(|value| value != "auto");
    named.unwrap_or(if has_risks { "parallel" } else { "inline" }.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const SOUND: &str = "# Plan\n### R1: Pay\n**Acceptance criteria**\n- It pays.\n### Review: inline\n```\n### R9: Code\n```\n### R2: Refund\n**Acceptance criteria:** It refunds.\n## Feature acceptance\n- All of it.\n### Feature review: auto\n";

    #[test]
    fn each_fault_of_shape_is_named_at_its_line() {
        assert_eq!(validate(&format!("\u{feff}{}", SOUND.replace('\n', "\r\n"))), []);
        assert_eq!(validate(&SOUND.replace(' ', "\u{a0}")), []);
        assert_eq!(
            validate(&SOUND.replace("```\n### R9: Code\n```\n", "").replace('\n', "\r")),
            []
        );
        assert_eq!(
            validate("In short: a typo.\n### R1: Mend\n**Acceptance criteria**\n- Gone.\n"),
            []
        );
        for (old, new, line, part) in [
            ("R2:", "R3:", 9, "out of order"),
            ("- It pays.", "", 3, "are empty"),
            ("**Acceptance criteria:**", "", 9, "has no"),
            ("Review: inline", "Review: later", 5, "one of skip"),
            ("- All of it.", "", 11, "is empty"),
            ("### R1: Pay", "### R1 Pay", 2, "write the heading"),
            ("Feature review: auto", "Checkpoints: full", 13, "belongs in a requirement"),
            ("# Plan", "**Key decisions**\nProse.", 1, "a list"),
        ] {
            let errors = validate(&SOUND.replace(old, new));
            assert!(
                errors.len() == 1 && errors[0].0 == line && errors[0].1.contains(part),
                "{new}: {errors:?}"
            );
        }
    }

    #[test]
    fn auto_means_parallel_only_with_a_risk() {
        assert_eq!(feature_review(&format!("{SOUND}### Production-risk notes\n")), "inline");
        assert_eq!(
            feature_review(&format!("{SOUND}### Production-risk notes\nIt moves money.")),
            "parallel"
        );
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn fenced_code_changes_nothing_and_no_text_crashes(text in r"(### R1: a|## Feature acceptance|\*\*Key decisions\*\*|### Review: x|[#é*: \r\n]){0,16}") {
            prop_assert_eq!(validate(&format!("{SOUND}~~~\n{text}\n~~~\n")), []);
            let lines = text.replace("\r\n", "\n").replace('\r', "\n").lines().count().max(1);
            prop_assert!(validate(&text).iter().all(|(line, _)| *line as usize <= lines));
        }
    }
}
