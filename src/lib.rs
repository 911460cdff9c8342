//! design-loop finds design faults in web pages, fixes them in the source, and proves each fix.
//!
//! The command line and the action are the interface; the library offers only [`run`].
//! Modules are listed in dependency order: each imports only from those above it.

mod model;

mod system;

mod config;

mod source;

mod tokens;

mod snapshot;

mod rules;

mod craft;

mod git;

mod site;

mod browser;

mod agent;

mod checks;

mod engine;

mod score;

mod loops;

mod doc_review;

mod delegate;

mod report;

mod github;

mod cli;

pub use cli::run;
