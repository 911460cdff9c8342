//! From a tree to something that a browser can load: build it, find its pages, serve it.

mod build_folder;
mod content;
mod detect;
mod folder;
mod frameworks;
mod html_files;
mod outline;
mod packages;
mod pages;
mod reach;
mod restyled;
mod routes;
mod sameness;
mod server;
mod sitemap;
mod stories;
mod theme;
mod tools;
mod unknown_build;
mod upstream;

pub use build_folder::BuildFolder;
pub use content::Content;
pub use detect::{completed, title_of};
pub use html_files::{exist as has_pages, take_stubs};
pub use packages::Installs;
pub use pages::{Discovery, place_of};
pub use reach::Reach;
pub use sameness::Asked;
pub use server::PLAIN_COOKIE;
pub use server::{Server, Target};
pub use stories::is_story;
pub use tools::{Toolbox, program_of, remedy_for};
pub use unknown_build::refuse as refuse_unknown_build;
pub use upstream::Upstream;
pub use upstream::signs_out;
