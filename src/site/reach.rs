//! Which pages of a static site a change can reach, going by the file names that files mention.

use super::content::{Answer, Content};
use crate::config::Config;
use crate::model::text::pattern;
use crate::source::{Kind, Tree, file_name, join, ownership};
use regex::Regex;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

const TEXT: [&str; 9] = ["html", "htm", "css", "js", "mjs", "json", "svg", "xml", "webmanifest"];
const FRAMES: [&str; 4] = ["<iframe", "<frame", "<object", "<embed"];
/// A link leads to a page and loads nothing.
static LINKS: LazyLock<Regex> = LazyLock::new(|| pattern(r"<[aA]\s[^>]*>"));

#[derive(Default)]
pub struct Reach {
    /// By a file's name, or by its ending alone where a script puts the name together.
    mentions: HashMap<String, Vec<String>>,
    /// By file.
    pages: HashMap<String, Vec<String>>,
    unserved: BTreeSet<String>,
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-@~+".contains(c)
}

fn ending_of(file: &str) -> &str {
    file.rfind('.').map_or("", |at| &file[at..])
}

impl Reach {
    /// `None` where a build, a server or a router decides what a page loads.
    pub fn of(tree: &Tree, config: &Config, pages: &[String]) -> Option<Self> {
        let site = &config.site;
        let is_decided = site.is_built() || config.is_live() || site.spa || site.crawl;
        if is_decided || tree.files().any(|file| tree.is_linked(file)) {
            return None;
        }
        let (content, mut reach) = (Content::unbuilt(tree, site), Self::default());
        for page in pages {
            match content.answer(page) {
                Answer::File(file) => {
                    reach.pages.entry(join(&site.root, &file.path)).or_default().push(page.clone())
                }
                _ => drop(reach.unserved.insert(page.clone())),
            }
        }
        let names: BTreeSet<_> =
            tree.files().flat_map(|file| [file_name(file), ending_of(file)]).collect();
        for file in tree.files().filter(|file| {
            TEXT.iter().any(|ending| ending_of(file).eq_ignore_ascii_case(&format!(".{ending}")))
        }) {
            let bytes = tree.read(file)?;
            let text = String::from_utf8_lossy(&bytes);
            let is_page = Kind::of(file) == Some(Kind::Html);
            let text = if is_page { LINKS.replace_all(&text, "") } else { text.as_ref().into() };
            // In a library, `.css` and `.html` are methods.
            let composes = ownership::foreign(file, &bytes).is_none();
            let is_mention = |word: &&str| {
                word.contains('.')
                    && names.contains(word)
                    && (composes || !word.starts_with('.'))
                    && !is_call(&text, word)
            };
            let frames = FRAMES.iter().any(|tag| is_page && text.contains(tag)).then_some(".html");
            let words = text.split(|c| !is_in_name(c)).filter(is_mention);
            for word in words.chain(frames).collect::<BTreeSet<_>>() {
                reach.mentions.entry(word.to_owned()).or_default().push(file.to_owned());
            }
        }
        Some(reach)
    }

    /// As [`Self::pages`], but of those that load a stylesheet, only the ones that name what its edit restyles.
    pub fn pages_showing<'a>(
        &'a self,
        files: impl IntoIterator<Item = &'a String>,
        [base, head]: &[Tree; 2],
    ) -> Option<BTreeSet<String>> {
        let mut pages = BTreeSet::new();
        for file in files {
            let loading = self.pages([file])?;
            // A page outside the review reaches none, and a script that nothing mentions may reach any.
            let showing = super::restyled::holders(file, base, head).and_then(|holders| {
                let of = |own: &String| {
                    self.pages([own]).or((Kind::of(own) == Some(Kind::Html)).then(BTreeSet::new))
                };
                Some(BTreeSet::from_iter(
                    holders.iter().map(of).collect::<Option<Vec<_>>>()?.into_iter().flatten(),
                ))
            });
            pages.extend(
                showing.map(|own| &own & &loading).filter(|own| !own.is_empty()).unwrap_or(loading),
            );
        }
        Some(pages)
    }

    /// `None` where it is not certain, as for a file that nothing mentions.
    pub fn pages<'a>(
        &'a self,
        files: impl IntoIterator<Item = &'a String>,
    ) -> Option<BTreeSet<String>> {
        let mut pages = self.unserved.clone();
        for file in files {
            let (mut waiting, mut seen, mut reaches_any) = (vec![file], BTreeSet::new(), false);
            while let Some(file) = waiting.pop() {
                file_name(file).chars().all(is_in_name).then_some(())?;
                reaches_any |= self.pages.contains_key(file);
                pages.extend(self.pages.get(file).into_iter().flatten().cloned());
                let words = [file_name(file), ending_of(file)].into_iter();
                let users = words.filter_map(|word| self.mentions.get(word)).flatten();
                waiting.extend(users.filter(|user| seen.insert(*user)));
            }
            reaches_any.then_some(())?;
        }
        Some(pages)
    }
}

/// As in `$(box).html(text)`.
fn is_call(text: &str, word: &str) -> bool {
    text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..].starts_with('(')
}
