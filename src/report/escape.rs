//! Keeps text from pages, builds and people from becoming Markdown, HTML, a mention or a link.

use crate::model::text::{one_line, shorten};

const LONGEST_TEXT: usize = 600;
const LONGEST_CODE: usize = 200;

/// Prose. Words that GitHub would link or notify, and words in backticks, become code.
pub fn text(raw: &str) -> String {
    let line = shorten(&one_line(raw), LONGEST_TEXT);
    let balanced = line.matches('`').count().is_multiple_of(2);
    let mut joined = String::new();
    for (index, part) in line.split(|c| c == '`' && balanced).enumerate() {
        let part = match index % 2 {
            0 => part.split(' ').map(word).collect::<Vec<_>>().join(" "),
            _ => code(part),
        };
        // Two spans that touch would merge their backticks.
        if joined.ends_with('`') && part.starts_with('`') {
            joined.push(' ');
        }
        joined += &part;
    }
    joined
}

fn word(word: &str) -> String {
    let lower = word.to_lowercase();
    let is_live = ["@", "#", "://", "www.", "gh-"].iter().any(|mark| lower.contains(mark));
    if is_live {
        let bare = word.trim_end_matches([',', '.', ';']);
        return code(bare) + &word[bare.len()..];
    }
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '`' => "&#96;".to_owned(),
        '\\' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    word.chars().map(escape).collect()
}

fn fence_for(content: &str, shortest: usize) -> String {
    let longest = content.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}

/// A code span.
pub fn code(raw: &str) -> String {
    // The raw body is searched for markers, and a code span hides nothing from that.
    let content = shorten(&one_line(raw), LONGEST_CODE).replace("<!--", "<!- -");
    let fence = fence_for(&content, 1);
    let pad = if content.is_empty() || content.contains('`') { " " } else { "" };
    format!("{fence}{pad}{content}{pad}{fence}")
}

/// A fenced block that its content cannot close.
pub fn block(language: &str, content: &str) -> String {
    let fence = fence_for(content, 3);
    format!("{fence}{language}\n{content}\n{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    /// Everything in the rendering that is not a list item's plain text or code.
    fn live_parts(markdown: &str) -> Vec<String> {
        let live = |event: &Event| match event {
            Event::Text(text) => text.contains(['@', '#']),
            Event::Code(_) | Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => false,
            _ => true,
        };
        let events =
            Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES);
        events.filter(live).map(|event| format!("{event:?}")).collect()
    }

    #[test]
    fn colours_and_commands_read_well() {
        assert_eq!(text("Text in #999999, see `site.root`"), "Text in `#999999`, see `site.root`");
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn any_text_stays_text(raw in r"(@team|</details>|```|<!-- x -->|\[a\]\(b\)|#1|[`\\*_|~ a\n]){0,14}") {
            for markdown in [text(&raw), code(&raw)] {
                prop_assert_eq!(live_parts(&format!("Before {markdown} after")), Vec::<String>::new());
                prop_assert!(!markdown.contains("<!--"));
            }
        }
    }
}
