use crate::rules::checks;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/countdown-timer",
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A countdown. It is a warning, unless it sells something and starts afresh for a new visitor whose clock is hours ahead.",
    remedy: "Count down to a real deadline, or remove it.",
    probe: Some(Probe { reload: Some(Reload::HoursLater), ..Probe::AT_REST }),
    check: Some(check),
    needs_words: true,
    ..Rule::DEFAULT
};

/// In seconds: loads differ by this much in when they read the timer.
const READING_SLACK: f64 = 3.0;

fn check(mut timers: Vec<Sighting>, observation: &Observation, _: &Tokens) -> Vec<Sighting> {
    for timer in &mut timers {
        let twin = observation.twins(timer, Reload::HoursLater).next();
        let readings = twin.and_then(|twin| Some((timer.reading?, twin.reading?, twin.later?)));
        if readings.is_some_and(|(first, second, later)| {
            later < second && (first - second).abs() <= READING_SLACK
        }) {
            checks::expose(timer, "it starts afresh for a new visitor, hours later");
        }
    }
    timers
}
