//! The project's files as bytes, and their tags and declarations as byte ranges in them.

mod binding;
mod css;
mod declaration;
mod definitions;
mod dialect;
mod document;
mod embedded;
mod html;
mod indented;
mod jsx;
mod markdown;
mod markup;
mod mentions;
pub mod ownership;
pub mod script;
mod seals;
pub mod selector;
pub mod stamp;
mod tag;
mod templates;
mod tree;

pub use binding::{Field, in_script};
pub use css::{Declaration, Property, Rule, apart_from_color, colors_in};
pub use definitions::Definitions;
pub use dialect::Dialect;
pub use document::{DeclarationRef, Document, Kind, MADE_BY_SCRIPT};
pub use html::Tag;
pub use mentions::{Mentions, Said, Scripted};
pub use tag::TagRef;
pub use templates::Templates;
pub use tree::{Tree, read_inside};

/// The same length in ASCII, so that offsets hold whatever the encoding.
pub fn ascii_mask(bytes: &[u8]) -> String {
    let mask = |&byte: &u8| char::from(if byte.is_ascii() { byte } else { b'_' });
    bytes.iter().map(mask).collect()
}

/// The folder of a relative path; empty at the top.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The last step of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Joins relative paths, either of which may be empty.
pub fn join(folder: &str, path: &str) -> String {
    match (folder, path) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{folder}/{path}"),
    }
}

/// `path` relative to `folder`, if it lies inside.
pub fn within<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    match folder {
        "" => Some(path),
        _ => path.strip_prefix(folder)?.strip_prefix('/'),
    }
}

/// A test or a story.
fn is_trial(path: &str) -> bool {
    [".test.", ".spec.", ".stories.", "__tests__/"].iter().any(|own| path.contains(own))
}

#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}
