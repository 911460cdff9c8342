//! Reads Markdown and MDX: the tags written in them, and what their own syntax will draw.

use super::html::Tag;
use super::{Dialect, dialect};
use crate::model::text::pattern;
use pulldown_cmark::{Event, Options, Parser, Tag as Syntax};
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// An element that Markdown's own syntax gives. It can take no stamp, so it is known by its content.
#[derive(Debug)]
pub struct Passage {
    pub name: String,
    /// With no spaces.
    pub words: String,
    /// The last step of a link's or an image's address.
    pub target: String,
    pub offset: usize,
}

/// What is code, or the argument of a template's tag, wherever it stands. Front matter may follow a masked BOM.
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    let front = r"\A[_\s]*---.*?\n---|\A[_\s]*\+\+\+.*?\n\+\+\+";
    let shown = r"\{\{[<%]\s*(highlight|code)\b.*?\{\{[<%]\s*/\w+|\{%-?\s*(highlight|raw|codeblock)\b.*?\{%-?\s*end\w+";
    pattern(&format!(r"(?s){front}|{shown}|\{{\{{[<%].*?[>%]\}}\}}|\{{%.*?%\}}"))
});
/// A block of code in Hugo's or Liquid's own syntax.
static HIGHLIGHTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)\{(?:\{<|%-?)\s*highlight\b[^}]*\}\}?(.*?)\{(?:\{<\s*/|%-?\s*end)\s*highlight")
});
/// A Markdown parser takes JSX for text, and the fences inside a component for HTML.
static MDX_CODE: LazyLock<Regex> = LazyLock::new(|| {
    let span = r"(?:[^`\n]|\n[ \t]*[^`\s])*";
    pattern(&format!(
        r"(?smR)````.*?````|```.*?```|~~~.*?~~~|``[^\n]*?``|`{span}`|\\.|^(?:import|export) .*?(?:\n\r?\n|\z)"
    ))
});

fn parser(text: &str) -> Parser<'_> {
    let metadata = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    Parser::new_ext(text, Options::ENABLE_TABLES | metadata)
}

/// A component that the file exports draws tags too.
fn without_code(text: &str) -> String {
    let blanked =
        |found: &Captures| match found[0].starts_with("export") && found[0].contains("=> (") {
            true => found[0].to_owned(),
            false => " ".repeat(found[0].len()),
        };
    MDX_CODE.replace_all(text, blanked).into_owned()
}

/// `text` is ASCII-masked. Tags in code are only shown, and are left out.
pub fn tags(text: &str, is_mdx: bool) -> Vec<Tag> {
    let (dialect, markup) = match is_mdx {
        true => (Dialect::Svelte, without_code(text)),
        false => (Dialect::Tags, only_html(text)),
    };
    let mut tags = dialect::read(dialect, &markup).map(|own| own.0.tags).unwrap_or_default();
    let quoted: Vec<_> = QUOTED.find_iter(text).map(|own| own.range()).collect();
    tags.retain(|tag| {
        let next = quoted.partition_point(|own| own.end <= tag.range.start);
        quoted.get(next).is_none_or(|own| tag.range.start < own.start)
    });
    tags.iter_mut().for_each(|tag| tag.is_jsx = is_mdx);
    tags
}

fn only_html(text: &str) -> String {
    let (mut markup, events) = (" ".repeat(text.len()), parser(text).into_offset_iter());
    for (_, range) in events.filter(|own| matches!(own.0, Event::Html(_) | Event::InlineHtml(_))) {
        markup.replace_range(range.clone(), &text[range]);
    }
    markup
}

pub fn passages(text: &str) -> Vec<Passage> {
    let (mut open, mut passages) = (Vec::<Option<Passage>>::new(), Vec::new());
    for (event, range) in parser(text).into_offset_iter() {
        let passage = |name: &str, address: &str| {
            let (name, target) = (name.to_owned(), last_step(address).to_owned());
            Some(Passage { name, words: String::new(), target, offset: range.start })
        };
        match event {
            Event::Start(syntax) => open.push(match syntax {
                Syntax::Paragraph => passage("p", ""),
                Syntax::Heading { level, .. } => passage(&level.to_string(), ""),
                Syntax::Item => passage("li", ""),
                Syntax::TableCell => passage("td", ""),
                Syntax::Emphasis => passage("em", ""),
                Syntax::Strong => passage("strong", ""),
                Syntax::CodeBlock(_) => passage("pre", ""),
                Syntax::Link { dest_url, .. } => passage("a", &dest_url),
                Syntax::Image { dest_url, .. } => passage("img", &dest_url),
                _ => None,
            }),
            Event::End(_) => passages.extend(open.pop().flatten()),
            // An image's description is not among the words of what holds it.
            _ if open.iter().flatten().any(|own| own.name == "img") => {}
            Event::Text(ref words) | Event::Code(ref words) => {
                open.iter_mut().flatten().for_each(|own| own.words += words);
                let code = passage("code", "").filter(|_| matches!(event, Event::Code(_)));
                passages.extend(code.map(|own| Passage { words: words.to_string(), ..own }));
            }
            _ => {}
        }
    }
    for found in HIGHLIGHTED.captures_iter(text) {
        let (whole, [code]) = (found.get_match().range(), found.extract().1);
        passages.retain(|own| own.name != "pre" || !whole.contains(&own.offset));
        let (name, words) = ("pre".into(), code.into());
        passages.push(Passage { name, words, target: String::new(), offset: whole.start });
    }
    passages.into_iter().map(|own| Passage { words: unspaced(&own.words), ..own }).collect()
}

/// Generators break lines in their own ways.
pub fn unspaced(words: &str) -> String {
    words.split_whitespace().collect()
}

/// Generators rewrite addresses, but for the name at their end.
pub fn last_step(address: &str) -> &str {
    let path = address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    super::file_name(path).split('.').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn tags_in_code_are_not_tags() {
        let text = "---\na: <b>\n---\n`<i>` and <img src=a>\n\n```\n<u>\n```\n\n{{< highlight html >}}\n<p>\n{{< /highlight >}}\n\n<iframe></iframe>\n";
        let names: Vec<_> = tags(text, false).into_iter().map(|tag| tag.name).collect();
        assert_eq!(names, ["img", "iframe"]);
        for quoted in [
            "___+++\na = \"<br>\"\n+++\n",
            "{% include a b=\"<b>c</b>\" %}",
            "{{<highlight html>}}\n<p>\n{{</highlight>}}",
        ] {
            assert!(tags(quoted, false).is_empty(), "{quoted}");
        }
        assert!(tags("export const a = \"<b>\"\n\nA ` alone\n\nand `<i>`", true).is_empty());
    }

    #[test]
    fn a_generators_own_block_of_code_is_a_passage() {
        for text in [
            "Say\n{{< highlight html >}}\n<p>\n\n    a b\n{{< /highlight >}}",
            "Say\n{% highlight html %}\n<p>\n\n    a b\n{% endhighlight %}",
        ] {
            let blocks = passages(text).into_iter().filter(|own| own.name == "pre");
            assert_eq!(
                Vec::from_iter(blocks.map(|own| (own.offset, own.words))),
                [(4, "<p>ab".into())]
            );
        }
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn offsets_lie_in_the_text(text in r"(<a|\[a\]\(b\)|```|\{\{<|[ >#*`!\n{}]){0,30}") {
            prop_assert!(passages(&text).iter().all(|own| own.offset < text.len()));
            prop_assert!(tags(&text, true).iter().all(|tag| text[tag.range.start..].starts_with('<')));
        }
    }
}
