//! An outcome as text, JSON or Markdown.

mod advice;
pub mod brief;
pub mod escape;
mod exchange;
pub mod exploration;
pub mod html;
pub mod json;
pub mod markdown;
pub mod merge;
mod sections;
mod summary;
mod text;
pub mod work;

pub use summary::{Reader, spread, tally};
pub use text::render as text;

use crate::model::Outcome;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Sarif,
    Rdjson,
}

pub fn render(outcome: &Outcome, format: Format, reader: Reader) -> String {
    match format {
        Format::Text => text::render(outcome, reader, false),
        Format::Sarif => exchange::sarif(outcome),
        Format::Rdjson => exchange::rdjson(outcome),
        Format::Json => json::render(outcome),
        Format::Markdown => markdown::render(outcome, reader, usize::MAX),
    }
}
