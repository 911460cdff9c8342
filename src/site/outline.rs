//! Reads a built file apart from the hashes in the names of others.

use super::Content;
use crate::model::{digest, fingerprint};
use crate::observation::Outline;
use crate::source::{Templates, file_name};
use regex::bytes::Regex;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the pattern is valid")
}

static HASHED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(^|[.-])[\w-]{8,}(\.chunk|\.bundle)?\.(m?js|css)$"));
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w.~@-]{8,}"));
/// webpack puts a name together from a table of these.
static HEX: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9a-f]{8,}"));

pub fn is_script(path: &str) -> bool {
    path.ends_with(".js") || path.ends_with(".mjs")
}

/// The paths of a build's scripts and stylesheets, by each word that names one. `None` where it names two.
pub struct Names(HashMap<Vec<u8>, Option<String>>);

impl Names {
    pub fn of(content: &Content) -> Self {
        Self::among(content.files().iter().map(|file| content.address_of(file)))
    }

    fn among(paths: impl IntoIterator<Item = String>) -> Self {
        let mut names = HashMap::new();
        for path in paths {
            let name = file_name(&path).as_bytes();
            let hashes = HEX.find_iter(name).map(|own| own.as_bytes());
            for word in hashes.chain([name]).filter(|_| HASHED.is_match(name)) {
                names
                    .entry(word.to_vec())
                    .and_modify(|own| *own = None)
                    .or_insert(Some(path.clone()));
            }
        }
        Self(names)
    }

    /// Each gap is as long as the name in it, so that nothing else moves.
    pub fn outline(&self, bytes: &[u8], templates: &Templates) -> Outline {
        let (mut blanked, mut named) = (bytes.to_vec(), BTreeMap::new());
        let mut blank = |start: usize, word: &[u8]| {
            let Some(Some(path)) = self.0.get(word) else { return false };
            blanked[start..start + word.len()].fill(0);
            named.insert(named.len(), path.clone());
            true
        };
        for found in WORD.find_iter(if self.0.is_empty() { &[] } else { bytes }) {
            let word = found.as_bytes();
            if !blank(found.start(), word.strip_suffix(b".map").unwrap_or(word)) {
                for hash in HEX.find_iter(word) {
                    blank(found.start() + hash.start(), hash.as_bytes());
                }
            }
        }
        let markup = fingerprint(templates.ids_in(bytes));
        Outline { digest: digest(&blanked), markup, gaps: named.len(), named }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn outline(paths: &[&str], text: &str) -> Outline {
        Names::among(paths.iter().map(|own| own.to_string()))
            .outline(text.as_bytes(), &Templates::default())
    }

    #[test]
    fn a_short_name_and_one_that_two_files_have_stay_in_the_outline() {
        let paths = ["/app.js", "/a/page-12345678.js", "/b/page-12345678.js"];
        assert_eq!(outline(&paths, "app.js page-12345678.js").gaps, 0);
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]

        #[test]
        fn only_the_hashes_may_differ(
            whole in proptest::array::uniform2("[A-Za-z0-9_-]{8}"),
            parts in proptest::array::uniform2("[0-9a-f]{20}"),
            code in "[ -~]{0,40}",
        ) {
            let of = |at: usize, code: &str| {
                let paths = [format!("/assets/Cart-{}.js", whole[at]), format!("/7.{}.js", parts[at])];
                let text = format!(r#"{code};import("./Cart-{}.js");t={{7:"{}"}}"#, whole[at], parts[at]);
                (outline(&[&paths[0], &paths[1]], &text), paths)
            };
            let ((then, _), (now, paths)) = (of(0, &code), of(1, &code));
            prop_assert_eq!(&then.digest, &now.digest);
            prop_assert_eq!(Vec::from_iter(now.named.into_values()), paths);
            prop_assert_ne!(then.digest, of(1, &format!("{code}x")).0.digest);
        }
    }
}
