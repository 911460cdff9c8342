//! Headless Chromium and its protocol, and nothing about design.

mod cdp;
mod keys;
mod launch;
mod tab;
mod traffic;

pub use keys::Key;
pub use launch::{Browser, locate};
pub use tab::Tab;
pub use traffic::{Refused, Traffic};
