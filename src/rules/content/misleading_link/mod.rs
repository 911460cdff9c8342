use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/misleading-link",
    wcag: &["2.4.4"],
    finds: "A link shows the address of one site and leads to another, or several say only \"Read more\" or the like and lead to different places, with no sentence or list item around them to say where.",
    remedy: "Say in each link where it leads.",
    needs_words: true,
    ..Rule::PROBED
};
