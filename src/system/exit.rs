//! How a command ends: its exit code, and its last words.

use super::progress;
use std::io::Write;

pub const PASSED: u8 = 0;
pub const FAILED: u8 = 1;
pub const COULD_NOT_RUN: u8 = 2;

/// Returns the exit code that it is given.
pub fn print(text: &str, code: u8) -> u8 {
    progress::finish();
    // A reader such as `head` may close the pipe early.
    let _ = std::io::stdout().write_all(text.as_bytes());
    code
}
