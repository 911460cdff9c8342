//! A stylesheet of another origin did not load, so the page may look different to its visitors.

use crate::snapshot::{Element, Problem};

pub const ID: &str = "completeness/outside-stylesheet";

pub fn problem(url: &str) -> Problem {
    let address = url.split('?').next().unwrap_or(url);
    Problem {
        rule: ID.into(),
        detail: format!("The page was measured without {address}, which did not load"),
        element: Element::link_to(address),
        cause: Some(address.into()),
        ..Problem::default()
    }
}
