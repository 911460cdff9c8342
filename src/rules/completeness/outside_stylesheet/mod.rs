use crate::observation::Element;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/outside-stylesheet",
    severity: Severity::Minor,
    finds: "A stylesheet of another origin did not load, so the page was measured without it.",
    remedy: "Visitors may see a different page. Run with the network, or serve the file yourself.",
    check: Some(check),
    ..Rule::DEFAULT
};

fn check(_: Vec<Sighting>, observation: &Observation, _: &Tokens) -> Vec<Sighting> {
    let sighting = |url: &String| {
        let address = url.split('?').next().unwrap_or(url);
        let mut element = Element { name: "link".into(), ..Element::default() };
        (element.selector, element.purpose) = ("link[rel=stylesheet]".into(), address.into());
        let detail = format!("The page was measured without {address}, which did not load");
        Sighting { detail, element, cause: Some(address.into()), ..Sighting::default() }
    };
    observation.missing_stylesheets.iter().map(sighting).collect()
}
