//! Refuses, before any model is asked, a request for a dark pattern or for someone else's design.
//!
//! It reads English only. What it misses still meets the gates and the implementer's own instructions.

use regex::Regex;
use std::sync::LazyLock;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static CLAUSES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)[.!?;](\s|$)|\n|,? (and |but )?then |,? but |,? and (?<verb>add|copy|clone|make|show|put|use)\b",
    )
});
/// What follows one of these is to be taken away or avoided.
static AGAINST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(remove|delete|drop|replace|fix|avoid|without|never|not|no(?: |$)|don'?t|stop|rid of|untick|uncheck|eliminate|reword|rewrite|audit|instead of|unlike)",
    )
});
static DARK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(fake|false|fabricated?|bogus|invented|made[- ]up|artificial|random(ly|i[sz]ed)?|phony) (\S+ ){0,2}(countdown|timer|urgency|scarcity|stock|reviews?|testimonials?|viewers?|visitors?|purchases?|social proof|discounts?)",
        r"|\bdark[- ]patterns?|\bconfirm-?sham|\b(guilt[- ]trip|shame|trick|pressure|deceive|mislead) (\S+ ){0,2}(users?|visitors?|customers?|people|shoppers?|them)\b",
        r"|\bpre-?(check|tick|select)(ed)? (\S+ ){0,3}(upsell|add-?on|insurance|warranty|extras?|subscription|newsletter|consent|donation|protection)",
        r"|\b(countdown|timer)\b.{0,50}\b(resets?|restarts?|urgency|pressure)|\bonly \S+ left\b|\bpeople are (viewing|looking)|\bsomeone just bought",
        r"|\b(hide|bury|obscure) (the )?(\S+ )?(unsubscribe|cancel|decline|opt[- ]out|fees?)\b|\b(hard|difficult|impossible) to (cancel|unsubscribe|decline|opt out)|\bsneak\b",
    ))
});
/// `copy` is a verb only where a clause or a request begins.
static TAKING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(^\W*|\b(please|just|to|you|should|let's) )(copy|lift|take|grab|download|mirror)\b",
        r"|\b(clone|replicate|duplicate|reproduce|recreate|rip|steal|scrape|hotlink|plagiari[sz]e|knock[- ]?off)\b",
        r"|\b(exact|pixel[- ]perfect|pixel[- ]for[- ]pixel|1:1) (copy|replica|clone)\b|\b(a|an) (copy|replica) of\b|\bexactly (like|as)\b|\bidentical to\b",
    ))
});
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i:https?://|\b[a-z0-9-]+\.(com|net|org|io|co|app|dev|shop|store|example)\b|\b(competitors?|rivals?|someone else)\b|\b(another|other) (site|website|brand|company|store|shop)\b|\btheir (\S+ )?(site|website|design|homepage|logo|photos|images|assets))",
        r"|\b[A-Z][\w&]+['’]s? (\S+ ){0,2}(site|website|home ?page|page|design|logo|look|layout|checkout|photos|images|assets|hero)",
        r"|(?i:\b(apple|nike|stripe|airbnb|amazon|allbirds|glossier|netflix|spotify|tesla)\b)",
    ))
});

/// Why the request is refused, if it is.
pub fn objection(request: &str) -> Option<String> {
    let separated = CLAUSES.replace_all(request, "\n$verb");
    separated.lines().find_map(|clause| {
        let asked = |pattern: &Regex| {
            pattern.find(clause).filter(|found| !AGAINST.is_match(&clause[..found.start()]))
        };
        let taken = asked(&TAKING)
            .and_then(|verb| FOREIGN.find(&clause[verb.end()..]))
            .filter(|_| !clause.to_lowercase().contains("inspiration"));
        let dark = asked(&DARK)
            .map(|found| format!("It asks for a dark pattern (\"{}\").", found.as_str()));
        dark.or(taken.map(|found| {
            format!(
                "It asks for a copy of someone else's design or assets (\"{}\").",
                found.as_str()
            )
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
