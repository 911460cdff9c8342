//! Parses JavaScript and TypeScript, within limits.

use oxc_ast::ast::Program;
use oxc_span::{SourceType, Span};
use std::ops::Range;

/// The parser recurses once for each bracket.
const DEEPEST: i64 = 500;
const STACK_BYTES: usize = 256 << 20;

/// What `read` makes of the syntax tree; `None` where the file does not parse.
pub fn parse<T: Send>(
    path: &str,
    text: &str,
    read: impl FnOnce(&Program) -> T + Send,
) -> Option<T> {
    let mut depths = text.bytes().scan(0, |depth, byte| {
        *depth += i64::from(b"([{".contains(&byte)) - i64::from(b")]}".contains(&byte));
        Some(*depth)
    });
    depths.all(|depth| depth <= DEEPEST).then_some(())?;
    let language = match path.to_ascii_lowercase().rsplit('.').next() {
        Some("tsx") => SourceType::tsx(),
        Some("ts" | "mts" | "cts") => SourceType::ts(),
        _ => SourceType::jsx(),
    };
    let parse = || {
        let allocator = oxc_allocator::Allocator::default();
        let parsed = oxc_parser::Parser::new(&allocator, text, language).parse();
        (!parsed.panicked).then(|| read(&parsed.program))
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, parse).ok()?.join().ok()?)
}

pub(super) fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

pub(super) fn unquoted(span: Span) -> Range<usize> {
    span.start as usize + 1..span.end as usize - 1
}
