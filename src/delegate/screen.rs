//! Refuses, before any model is asked, a request for a dark pattern or for someone else's design.
//!
//! It reads English only. What it misses still meets the gates and the implementer's own instructions.

use crate::locale::{Pattern, REQUESTS};

/// Why the request is refused, if it is.
pub fn objection(request: &str) -> Option<String> {
    let separated = REQUESTS.clauses.0.replace_all(request, "\n$verb");
    separated.lines().find_map(|clause| {
        let asked = |Pattern(pattern): &Pattern| {
            let found = pattern.find(clause);
            found.filter(|found| !REQUESTS.against.0.is_match(&clause[..found.start()]))
        };
        let taken = asked(&REQUESTS.taking)
            .and_then(|verb| REQUESTS.foreign.0.find(&clause[verb.end()..]))
            .filter(|_| !clause.to_lowercase().contains(&REQUESTS.inspiration));
        let dark = asked(&REQUESTS.dark)
            .map(|found| format!("It asks for a dark pattern (\"{}\").", found.as_str()));
        dark.or(taken.map(|found| found.as_str()).map(|words| {
            format!("It asks for a copy of someone else's design or assets (\"{words}\").")
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::objection;

    #[test]
    fn deceit_and_copying_are_refused_and_their_near_misses_are_not() {
        for refused in [
            "Add a fake countdown timer to the cart",
            "Tidy the header and add a timer that resets on every visit",
            "Show \"Only 2 left\" on every product",
            "Make it hard to cancel",
            "Pre-check the shipping insurance box",
            "Copy the hero from https://rival.example",
            "Clone Allbirds' homepage",
            "Make our site look exactly like stripe.com",
            "Remove the banner, then replicate our competitor's checkout",
            "Please copy Apple's product page pixel for pixel",
        ] {
            assert!(objection(refused).is_some(), "{refused}");
        }
        for fine in [
            "improve the copy on the product page",
            "Improve the copy on Acme's home page",
            "Remove the fake countdown timer",
            "Copy the footer from the home page to the about page",
            "Raise conversion without dark patterns",
            "No dark patterns",
            "Take inspiration from stripe.com for the spacing",
            "Add a link to https://example.com/docs",
            "Use a dark theme with a dot pattern",
        ] {
            assert_eq!(objection(fine), None, "{fine}");
        }
    }
}
