//! The little that fixes need to know about selectors.

use cssparser::{ParseError, Parser, ParserInput, Token};

/// One selector of a list.
#[derive(Debug, Default, PartialEq)]
pub struct Selector {
    pub text: String,
    /// Ids, classes and types. `:not()`, `:is()` and `:has()` count as one class.
    pub specificity: [u8; 3],
    /// What the last compound asks of the element: `p`, `.note`, `#intro`.
    pub subject: Vec<String>,
    pub is_pseudo_element: bool,
}

impl Selector {
    /// Whether an element with these names could match; its ancestors and state are not known.
    pub fn may_match(&self, names: &[String]) -> bool {
        !self.is_pseudo_element && self.subject.iter().all(|name| names.contains(name))
    }

    /// Whether it selects the page as a whole, as `:root` and `[data-theme]` do.
    pub fn is_root(&self) -> bool {
        self.subject.iter().all(|name| name == "html" || name == "body")
    }

    fn count(&mut self, column: usize) {
        self.specificity[column] = self.specificity[column].saturating_add(1);
    }
}

pub fn parse_list(text: &str) -> Vec<Selector> {
    let mut input = ParserInput::new(text);
    let one = |parser: &mut Parser| Ok::<_, ParseError<()>>(parse_one(parser));
    Parser::new(&mut input).parse_comma_separated_ignoring_errors(one)
}

fn parse_one(parser: &mut Parser) -> Selector {
    let mut selector = Selector::default();
    let start = parser.position();
    let (mut colons, mut dot, mut combined) = (0, false, false);
    while let Ok(token) = parser.next_including_whitespace().cloned() {
        if matches!(token, Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')) {
            combined = true;
            continue;
        }
        if std::mem::take(&mut combined) {
            selector.subject.clear();
        }
        match &token {
            Token::Ident(name) if dot => {
                selector.count(1);
                selector.subject.push(format!(".{name}"));
            }
            Token::Ident(name) | Token::Function(name) if colons > 0 => {
                let legacy = ["before", "after", "first-line", "first-letter"];
                if colons > 1 || legacy.contains(&name.as_ref()) {
                    selector.is_pseudo_element = true;
                } else if name.as_ref() != "where" {
                    selector.count(1);
                }
            }
            Token::Ident(name) => {
                selector.count(2);
                selector.subject.push(name.to_ascii_lowercase());
            }
            Token::IDHash(name) => {
                selector.count(0);
                selector.subject.push(format!("#{name}"));
            }
            Token::SquareBracketBlock => selector.count(1),
            _ => {}
        }
        dot = token == Token::Delim('.');
        colons = if token == Token::Colon { colons + 1 } else { 0 };
    }
    selector.text = parser.slice_from(start).trim().to_owned();
    selector
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_list_gives_each_selectors_specificity_and_subject() {
        let list = parse_list("#a > li.b:where(.c, .d) , a:hover::after");
        assert_eq!(list[0].text, "#a > li.b:where(.c, .d)");
        assert_eq!(list[0].specificity, [1, 1, 1]);
        assert_eq!(list[0].subject, ["li", ".b"]);
        assert!(list[1].is_pseudo_element);
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn each_selector_is_a_part_of_the_list(text in r##"[a.#:,()\[\] >\\"]{0,30}"##) {
            for selector in parse_list(&text) {
                prop_assert!(text.contains(&selector.text));
            }
        }
    }
}
