//! A finding's source line, with the part at fault marked.

use crate::model::{Excerpt, Location, Patch};
use crate::source::Tree;
use std::io::BufRead;

/// In bytes, on either side of the mark: a minified file is one line.
const CONTEXT: usize = 48;
const LONGEST_MARK: usize = 90;

pub fn of(tree: &Tree, at: &Location, proposal: Option<&(String, Patch)>) -> Option<Excerpt> {
    let bytes = tree.read(&at.file)?;
    let line_of = |mut bytes: &[u8]| {
        for _ in 0..at.line.checked_sub(1)? {
            bytes.skip_until(b'\n').ok().filter(|&skipped| skipped > 0)?;
        }
        Some(BufRead::split(bytes, b'\n').next()?.ok()?.trim_ascii_end().to_vec())
    };
    let line = line_of(&bytes)?;
    let indent = line.len() - line.trim_ascii_start().len();
    let start = at.column.0.unwrap_or(indent).clamp(indent, line.len());
    let rest = &line[start..];
    let length = match rest.first() {
        _ if at.column.0.is_none() => None,
        Some(b'<') => rest.iter().position(|&byte| byte == b'>').map(|end| end + 1),
        Some(b'0'..=b'9') => rest.iter().position(|byte| !(byte.is_ascii_digit() || *byte == b'.')),
        _ => rest.iter().position(|byte| b";}\"".contains(byte)),
    };
    let end = start + rest[..length.unwrap_or(rest.len()).min(LONGEST_MARK)].trim_ascii_end().len();
    let from = start.saturating_sub(CONTEXT).max(indent);
    let text = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes).trim_matches(['\u{fffd}', '\u{feff}']).replace('\t', " ")
    };
    let until = |line: &[u8], end: usize| {
        text(&line[from.min(line.len())..(end + CONTEXT).min(line.len())])
    };
    let mended = proposal.and_then(|(_, patch)| {
        let is_on_one_line =
            patch.0.iter().all(|edit| edit.file != at.file || !edit.text.contains('\n'));
        let mended = line_of(&patch.apply_to(&at.file, &bytes)?.bytes)
            .filter(|mended| is_on_one_line && *mended != line)?;
        Some(until(&mended, (end + mended.len()).saturating_sub(line.len()).max(from)))
    });
    Some(Excerpt {
        before: text(&line[from..start]),
        marked: text(&line[start..end]),
        after: text(&line[end..(end + CONTEXT).min(line.len())]),
        proposal: proposal.map(|(description, _)| description.clone()),
        mended,
    })
}
