//! Headless Chromium: start it, visit a page, measure it.

mod axe;
mod cdp;
mod launch;
mod measure;
mod pixels;
mod tab;
mod traffic;
mod visit;

pub use axe::cache_folder;
pub use launch::{Browser, locate};
pub use measure::NARROWEST;
pub use visit::{Glance, Visit};
