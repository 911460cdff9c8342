//! How states are reached: written steps, recordings and sessions, and the search for the rest. No browser.

mod leads;
mod plain_edit;
mod recording;
mod script;
mod search;
mod session;
mod shortfall;
mod unseen;

pub use leads::{Lead, Tried};
pub use plain_edit::shows_at_rest;
pub use script::{Login, Playbook, Script};
pub use search::{Search, Tour, signature_of};
pub use session::Session;
pub use unseen::{changed_markup, lost_states};
