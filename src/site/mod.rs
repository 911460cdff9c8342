//! From a tree to something that a browser can load: build it, find its pages, serve it.

mod content;
mod detect;
mod packages;
mod pages;
mod reach;
mod routes;
mod server;
mod sitemap;
mod theme;
mod upstream;
mod workshop;

pub use content::Content;
pub use detect::completed;
pub use packages::Installs;
pub use pages::{exist as has_pages, find as find_pages, take_stubs};
pub use reach::Reach;
pub use server::{Server, Target};
pub use upstream::Upstream;
pub use workshop::Workshop;
