//! Named measures of a site.

use std::collections::BTreeMap;

pub type Metrics = BTreeMap<String, f64>;
pub const LIGHTHOUSE: &str = "lighthouse_avg";
