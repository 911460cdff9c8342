//! Commands in comments.

use crate::config::Axis;
use crate::model::text::{nearest, shorten};
use crate::report::escape::code;
use pulldown_cmark::{Event, Parser, Tag};

const PREFIX: &str = "/design-loop";

/// Name, arguments, and what it does.
const TABLE: [(&str, &str, &str); 12] = [
    ("", "", "Run again on the pull request's current head"),
    ("review", "", "Review only"),
    ("fix", "[--all]", "Fix what the pull request introduced; with `--all`, old findings too"),
    ("apply", "", "Verify the fixes again, and add them to the pull request's branch"),
    ("reset", "", "Clear a blocked state and run again"),
    (
        "ignore",
        "REASON",
        "As a reply in a finding's thread: waive it for this pull request. Elsewhere, put the thread's link before the reason",
    ),
    ("explore", "[AXIS]", "Explore design changes from the pull request's head"),
    ("task", "INTENT", "Delegate a design task"),
    ("revise", "FEEDBACK", "Revise that task"),
    ("doc-review", "", "Ask for a round of review of the design documents"),
    ("resolve", "1 fix; 2 reject: WHY; 3 defer: parallel", "Settle every finding of that review"),
    ("help", "", "List these commands"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Run,
    Review,
    Fix {
        all: bool,
    },
    Apply,
    Reset,
    /// `thread` is the first comment of a thread that was linked to.
    Ignore {
        thread: Option<u64>,
        reason: String,
    },
    Explore(Option<Axis>),
    Task(String),
    Revise(String),
    DocReview,
    Resolve(String),
    Help,
}

/// `Err` is the answer to a command that was mistyped, in Markdown.
pub type Parsed = Result<Command, String>;

/// The first command that begins a line of plain text: not quoted, listed or in code.
pub fn parse(body: &str) -> Option<Parsed> {
    let body = body.trim_start_matches('\u{feff}');
    let mut open = Vec::new();
    for (event, range) in Parser::new(body).into_offset_iter() {
        match event {
            Event::Start(tag) => open.push(tag),
            Event::End(_) => drop(open.pop()),
            Event::Text(_) if open == [Tag::Paragraph] => {
                let before = body[..range.start].rsplit('\n').next().unwrap_or_default();
                let line = body[range.start..].lines().next().unwrap_or_default();
                let (first, rest) = split_word(line);
                if before.trim().is_empty() && first.eq_ignore_ascii_case(PREFIX) {
                    // These take the rest of the comment too.
                    let (verb, text) = split_word(&body[range.start + PREFIX.len()..]);
                    let long = long_command(verb, text).filter(|_| !rest.is_empty());
                    return Some(long.unwrap_or_else(|| interpret(rest)));
                }
            }
            _ => {}
        }
    }
    None
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (first, rest.trim())
}

fn long_command(verb: &str, text: &str) -> Option<Parsed> {
    // A reply by email quotes what it answers.
    let own: Vec<_> = text.lines().take_while(|line| !line.starts_with('>')).collect();
    let verb = verb.trim_end_matches(':').to_lowercase();
    let command = match verb.as_str() {
        "task" => Command::Task,
        "revise" => Command::Revise,
        "resolve" => Command::Resolve,
        _ => return None,
    };
    Some(match own.join("\n").trim() {
        "" => Err(format!("Say more: `{}`.", usage(&verb))),
        text => Ok(command(text.to_owned())),
    })
}

fn interpret(text: &str) -> Parsed {
    let (verb, rest) = split_word(text);
    let verb = verb.trim_end_matches(['.', '!', ',', ':']).to_lowercase();
    // Phones turn two hyphens into a dash.
    let option = rest.trim_start_matches(['-', '–', '—']).to_lowercase();
    match (verb.as_str(), option.as_str()) {
        ("", "") => Ok(Command::Run),
        ("review", "") => Ok(Command::Review),
        ("fix", "" | "all") => Ok(Command::Fix { all: !option.is_empty() }),
        ("apply", "") => Ok(Command::Apply),
        ("reset", "") => Ok(Command::Reset),
        ("doc-review", "") => Ok(Command::DocReview),
        ("explore", "") => Ok(Command::Explore(None)),
        ("explore", name) if let Some(axis) = Axis::named(name) => Ok(Command::Explore(Some(axis))),
        ("explore", _) => {
            let axes = Axis::ALL.map(Axis::name).join(", ");
            Err(format!("{} is not an axis. Choose one of {axes}.", code(rest)))
        }
        ("help" | "--help", _) => Ok(Command::Help),
        ("ignore", _) => waiver(rest),
        _ => {
            let known = nearest(&verb, TABLE.iter().map(|row| row.0)).unwrap_or_default();
            let typed = code(&format!("{PREFIX} {text}"));
            Err(format!("{typed} is not a command. Did you mean `{}`?\n\n{}", usage(known), help()))
        }
    }
}

fn waiver(text: &str) -> Parsed {
    let (first, rest) = split_word(text);
    let thread = first.split_once("#discussion_r").and_then(|(_, id)| id.parse().ok());
    match if thread.is_some() { rest } else { text } {
        "" => Err("Give a reason, such as `/design-loop ignore logotypes are exempt`.".into()),
        reason => Ok(Command::Ignore { thread, reason: shorten(reason, 200) }),
    }
}

fn usage(name: &str) -> String {
    let arguments = TABLE.iter().find(|row| row.0 == name).map_or("", |row| row.1);
    format!("{PREFIX} {name} {arguments}").trim().to_owned()
}

pub fn help() -> String {
    let rows = TABLE.iter().map(|(name, _, does)| format!("| `{}` | {does} |\n", usage(name)));
    format!("| Comment | Does |\n| --- | --- |\n{}", rows.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        for (body, command) in [
            ("/design-loop", Command::Run),
            ("Thanks!\r\n /Design-Loop  REVIEW.\r\n", Command::Review),
            ("> earlier\n\n/design-loop fix —all", Command::Fix { all: true }),
            (
                "/design-loop ignore: our *logo*",
                Command::Ignore { thread: None, reason: "our *logo*".into() },
            ),
        ] {
            assert_eq!(parse(body), Some(Ok(command)), "{body}");
        }
    }

    #[test]
    fn a_mention_is_not_a_command() {
        for body in [
            "> /design-loop",
            "```\n/design-loop\n```",
            "    /design-loop",
            "`/design-loop`",
            "`a\n/design-loop\n`",
            "try /design-loop",
            "**now** /design-loop",
            "- /design-loop",
            "<!--\n/design-loop\n-->",
            "/design-loops",
            &help(),
        ] {
            assert_eq!(parse(body), None, "{body}");
        }
    }

    #[test]
    fn a_typo_gets_the_nearest_command() {
        let answer = parse("/design-loop aply").unwrap().unwrap_err();
        assert!(answer.contains("Did you mean `/design-loop apply`?"), "{answer}");
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn nothing_quoted_is_a_command(text in r"(/design-loop|fix|```|é|[ >`\n])*") {
            let quoted: String = text.lines().map(|line| format!("> {line}\n")).collect();
            prop_assert_eq!(parse(&quoted), None);
            prop_assert!(parse(&text).is_none() || text.contains(PREFIX));
        }
    }
}
