//! Headless Chromium and its protocol, and nothing about design.

mod cdp;
mod launch;
mod tab;
mod traffic;

pub use launch::{Browser, locate};
pub use tab::Tab;
pub use traffic::Traffic;
