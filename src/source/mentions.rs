//! What the project's own scripts name, whether that code has run or not: selectors, ids, classes and attributes.

use super::{Dialect, Tree, ownership, within};
use crate::model::text::{pattern, words};
use regex::Regex;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

const LARGEST_FILE: usize = 2 << 20;
const MOST_SELECTORS: usize = 3000;
const SCRIPTS: [&str; 7] = ["js", "mjs", "jsx", "ts", "mts", "tsx", "coffee"];

static INLINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?is)<script\b[^>]*>(.*?)</script|\s(?:on|@|x-on:)[a-z.]+="([^"]*)"|\son[a-z]+='([^']*)'"#,
    )
});
static STRING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"'([^'\\\n]{0,200})'|"([^"\\\n]{0,200})"|`([^`\\\n]{0,200})`"#));
static INTERPOLATED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[~^$*|]?=["']?\$\{[^}]*\}["']?\]"#));
static SELECTOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[\w\s*>+~,]*(?:[#.][A-Za-z_-]|\[[a-z][\w-]*[\]=~^$*|]|:scope|[a-z]\s*[>+~]\s*[a-z])")
});
/// The function or property that a string is given to.
static CALLEE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([\w$.]+)\s*(?:\(\s*(?:['"][\w-]*['"]\s*,\s*)?|\+?=\s*)$"#));
/// A call on the root or the body, or a property of either, at the end of some code.
static ROOT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:body|documentElement|html|root)['"]?\)?\.[\w.]+\s*[(=]?\s*$"#));
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\s(?:type|name|placeholder|autoComplete|className)="[^"]*""#));
/// A second finger.
static PINCH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[tT]ouches(?:\[1\]|\.length\s*[=!<>]+\s*2)|gesturechange"));
/// What stands before the value of an attribute in JSX, which is written and not looked for.
static IN_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<[A-Za-z][^<>;()]*\s[\w-]+=$"));
/// In bytes, on either side: about a statement.
const NEAR_ROLE: usize = 160;
static DATASET: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.dataset\.(\w+)(\s*=[^=])?"));

#[derive(Debug, Default)]
pub struct Said {
    /// Every name in the code, as an id may be used as a variable too.
    words: HashSet<String>,
    /// The words in the strings that stand near the word `role`.
    roles: HashSet<String>,
    selectors: BTreeSet<String>,
    read_classes: BTreeSet<String>,
    set_classes: BTreeSet<String>,
    read_attributes: BTreeSet<String>,
    set_attributes: BTreeSet<String>,
    themes: BTreeSet<String>,
    pub follows_pinches: bool,
    /// The selector `h1`, by itself.
    holds_heading: bool,
}

/// By file.
#[derive(Debug, Default)]
pub struct Mentions(BTreeMap<String, Said>);

/// What the scripts of a page are told.
#[derive(Debug, Default, Serialize, ts_rs::TS)]
pub struct Scripted {
    pub selectors: BTreeSet<String>,
    /// Those that scripts set, and so may come and go.
    pub classes: BTreeSet<String>,
    pub attributes: BTreeSet<String>,
    /// Those of both that are set on the page as a whole.
    pub themes: BTreeSet<String>,
}

impl Mentions {
    /// `output` is the folder that a build writes.
    pub fn read(tree: &Tree, output: Option<&str>) -> Self {
        let said = |path: &str| {
            let is_script = SCRIPTS.contains(&path.rsplit_once('.')?.1);
            let is_markup = Dialect::of(path).is_some_and(|own| !own.is_stylesheet());
            let is_source = output.is_none_or(|folder| within(folder, path).is_none());
            let bytes = ((is_script || is_markup) && is_source).then(|| tree.read(path))??;
            // A library says much that no page of this project means. What it does use is watched.
            let is_own = ownership::foreign(path, &bytes).is_none() && !bytes.starts_with(b"/*!");
            let text =
                (is_own && bytes.len() <= LARGEST_FILE).then(|| super::ascii_mask(&bytes))?;
            let inline = || {
                let found = INLINE.captures_iter(&text);
                let parts =
                    found.filter_map(|own| Some(own.iter().skip(1).flatten().next()?.as_str()));
                parts.collect::<Vec<_>>().join("\n")
            };
            Some((
                path.to_owned(),
                if is_script { Said::read(&text) } else { Said::read(&inline()) },
            ))
        };
        Self(tree.files().filter_map(said).filter(|(_, said)| !said.words.is_empty()).collect())
    }

    pub fn scripted(&self) -> Scripted {
        let all = |of: fn(&Said) -> &BTreeSet<String>| self.0.values().flat_map(of).cloned();
        Scripted {
            selectors: BTreeSet::from_iter(all(|own| &own.selectors))
                .into_iter()
                .take(MOST_SELECTORS)
                .collect(),
            classes: all(|own| &own.set_classes).collect(),
            attributes: all(|own| &own.set_attributes).collect(),
            themes: all(|own| &own.themes).collect(),
        }
    }

    pub fn of_files(&self, is_used: impl Fn(&str) -> bool) -> Vec<&Said> {
        self.0.iter().filter(|(file, _)| is_used(file)).map(|(_, said)| said).collect()
    }
}

impl Said {
    fn read(code: &str) -> Self {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        // In markup, only an `id` names one.
        let unmarked = MARKUP.replace_all(code, "");
        let names = unmarked.split(|c| !is_in_name(c)).filter(|word| !word.is_empty());
        let mut said = Self { words: names.map(str::to_owned).collect(), ..Self::default() };
        said.follows_pinches = PINCH.is_match(code);
        for found in STRING.find_iter(code) {
            let text = INTERPOLATED.replace_all(&code[found.start() + 1..found.end() - 1], "]");
            let before = &code[found.start().saturating_sub(80)..found.start()];
            let callee = CALLEE.captures(before).map_or("", |own| own.extract::<1>().1[0]);
            let (owner, name) = callee.rsplit_once('.').unwrap_or(("", callee));
            let each = || {
                text.split_whitespace().filter(|own| own.chars().all(is_in_name)).map(str::to_owned)
            };
            let (is_list, is_last) =
                (owner.ends_with("classList"), code[found.end()..].starts_with(')'));
            if code
                [found.start().saturating_sub(NEAR_ROLE)..code.len().min(found.end() + NEAR_ROLE)]
                .contains("role")
                && !IN_TAG.is_match(before)
            {
                said.roles.extend(text.split(|c| !is_in_name(c)).map(str::to_owned));
            }
            said.holds_heading |= text == "h1" && !name.is_empty();
            let is_first = before.trim_end().ends_with('(');
            if ROOT.is_match(before) {
                said.themes.extend(each());
            }
            match name {
                "contains" if is_list => said.read_classes.extend(each()),
                "hasClass" => said.read_classes.extend(each()),
                "addClass" | "removeClass" | "toggleClass" => said.set_classes.extend(each()),
                "className" if !owner.is_empty() => said.set_classes.extend(each()),
                _ if is_list => said.set_classes.extend(each()),
                "getAttribute" | "hasAttribute" | "attr" if is_first && is_last => {
                    said.read_attributes.extend(each())
                }
                "data" if is_first && is_last => {
                    said.read_attributes.extend(each().map(|own| format!("data-{own}")))
                }
                "setAttribute" | "toggleAttribute" | "attr" if is_first => {
                    said.set_attributes.extend(each())
                }
                "getElementById" => said.selectors.extend(each().map(|id| format!("#{id}"))),
                "getElementsByClassName" => {
                    said.selectors.extend(each().map(|class| format!(".{class}")))
                }
                _ if SELECTOR.is_match(&text) => drop(said.selectors.insert(text.into())),
                _ => {}
            }
        }
        for found in DATASET.captures_iter(code) {
            let attributes = if found.get(2).is_some() {
                &mut said.set_attributes
            } else {
                &mut said.read_attributes
            };
            let name = format!("data-{}", words(&found[1]).join("-"));
            attributes.insert(name.clone());
            let end = found.get(1).map_or(0, |own| own.end());
            said.themes.extend(ROOT.is_match(&code[end.saturating_sub(80)..end]).then_some(name));
        }
        said.set_attributes.retain(|name| name != "class" && name != "style");
        said
    }

    pub fn names_id(&self, id: &str) -> bool {
        self.words.contains(id)
    }

    pub fn names_role(&self, role: &str) -> bool {
        self.roles.contains(role)
    }

    /// It may then show the page in a language of the visitor's.
    pub fn asks_for_language(&self) -> bool {
        self.words.contains("navigator")
            && ["language", "languages"].iter().any(|own| self.words.contains(*own))
    }

    /// It may then read numbers and dates, or choose words, by the page's own.
    pub fn reads_language(&self) -> bool {
        ["documentElement", "lang"].iter().all(|own| self.words.contains(*own))
    }

    /// It may then show other pages in this one, or another heading.
    pub fn may_change_heading(&self) -> bool {
        self.holds_heading
            || ["hashchange", "onhashchange", "popstate", "onpopstate"]
                .iter()
                .any(|own| self.words.contains(*own))
    }

    pub fn names_class(&self, class: &str) -> bool {
        self.read_classes.contains(class) || self.set_classes.contains(class)
    }

    pub fn reads_attribute(&self, name: &str) -> bool {
        self.read_attributes.contains(name)
    }

    pub fn uses_attribute(&self, name: &str) -> bool {
        self.reads_attribute(name) || self.set_attributes.contains(name)
    }

    pub fn holds_selector(&self, selector: &str) -> bool {
        self.selectors.contains(selector)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selectors_classes_and_attributes_are_told_by_how_they_are_used() {
        let said = Said::read(
            r#"$('#sizes > button').addClass("on wide"); box.classList.contains('open'); say("Hello there");
            find(`[data-size="${size}"]`); tab.getAttribute('role'); tab.setAttribute("aria-selected", "true");
            root.dataset.colorMode = 'dark'; row.dataset.price; document.getElementById("total")"#,
        );
        let listed = |set: &BTreeSet<String>| Vec::from_iter(set.iter().cloned()).join("; ");
        assert_eq!(listed(&said.selectors), "#sizes > button; #total; [data-size]");
        assert_eq!(
            (listed(&said.set_classes), listed(&said.read_classes)),
            ("on; wide".into(), "open".into())
        );
        assert_eq!(listed(&said.read_attributes), "data-price; role");
        assert_eq!(listed(&said.set_attributes), "aria-selected; data-color-mode");
    }

    #[test]
    fn a_role_that_jsx_only_writes_is_not_looked_for() {
        let said =
            Said::read(r#"<Row tabIndex={-1} role="checkbox" />; if (own.role === "tab") go()"#);
        assert_eq!([said.names_role("checkbox"), said.names_role("tab")], [false, true]);
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn all_that_is_said_stands_in_the_code(code in r#"(classList\.add\(|getAttribute\(|#a|\.b|\$\{|[ "'`=)\]\\\n]){0,30}"#) {
            let said = Said::read(&code);
            proptest::prop_assert!(said.set_classes.iter().chain(&said.read_attributes).all(|own| code.contains(own)));
        }
    }
}
