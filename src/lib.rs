//! design-loop finds design faults in web pages, fixes them in the source, and proves each fix.
//!
//! The command line and the action are the interface; the library offers only [`run`].
//! Each module imports only from those above it, which a test holds.

mod model;

mod locale;

mod system;

mod config;

mod source;

mod tokens;

mod git;

mod observation;

mod scenario;

mod site;

mod browser;

mod observe;

mod assessment;

mod repair;

mod rules;

mod proof;

mod craft;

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
