//! What an exploration carries from one iteration to the next.

use crate::engine::Engine;
use crate::score::Metrics;

pub struct Explorer<'a, 'run> {
    pub engine: &'a mut Engine<'run>,
    pub hypothesis: Option<&'a str>,
    pub best: f64,
    pub spread: f64,
    /// Of the best tree.
    pub metrics: Metrics,
}
