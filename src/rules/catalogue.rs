//! Our own rules, and the text that explains them in reports, in `design-loop rules` and in the docs.

use crate::config::Level;
use crate::model::Severity::{self, Critical, Minor, Moderate, Serious};

pub struct OwnRule {
    pub id: &'static str,
    pub severity: Severity,
    /// The lowest WCAG level at which it fails; `None` means that it warns.
    pub fails_from: Option<Level>,
    pub finds: &'static str,
    pub remedy: &'static str,
}

const fn rule(
    id: &'static str,
    severity: Severity,
    fails_from: Option<Level>,
    finds: &'static str,
    remedy: &'static str,
) -> OwnRule {
    OwnRule { id, severity, fails_from, finds, remedy }
}

const ALWAYS: Option<Level> = Some(Level::A);
const FROM_AA: Option<Level> = Some(Level::AA);
const USE_A_TOKEN: &str = "Use the token, or add the value to the token file.";
const IF_TRUE: &str = "Show it only if it is true and comes from real data; if it does, waive it.";

pub const HORIZONTAL_SCROLL: &str = "layout/horizontal-scroll";
pub const COUNTDOWN: &str = "dark-pattern/countdown-timer";

#[rustfmt::skip]
pub const RULES: &[OwnRule] = &[
    rule("keyboard/invisible-focus", Serious, FROM_AA,
        "A control looks the same with the keyboard focus as without (WCAG 2.4.7). Text fields are spared, since they show a caret.",
        "Give it a `:focus-visible` style, or stop removing its outline."),
    rule("keyboard/trap", Critical, ALWAYS,
        "Neither Tab, Shift+Tab nor Escape gets the focus out (WCAG 2.1.2). Dialogs with a button are spared.",
        "Let Tab through, or close the widget on Escape."),
    rule("keyboard/unreachable", Serious, ALWAYS,
        "An element looks clickable and has its own click handler, but cannot take the focus (WCAG 2.1.1).",
        "Make it a <button> or a link."),
    rule(HORIZONTAL_SCROLL, Serious, FROM_AA,
        "The page scrolls sideways, at a configured viewport or at 320 px (WCAG 1.4.10). Only a warning where a table, code or an embed causes it.",
        "Let the element shrink or wrap, or give it a container that scrolls."),
    rule("layout/clipped-text", Moderate, None,
        "A box cuts text off, with no ellipsis, fade or scrollbar to show that there is more.",
        "Let the box grow, or truncate with an ellipsis."),
    rule("layout/overlapping-text", Moderate, None,
        "Two texts are drawn over each other.",
        "Give them room, or let them wrap."),
    rule("layout/stretched-image", Minor, None,
        "An image is drawn more than 10% out of proportion.",
        "Set `height: auto`, or `object-fit: cover`."),
    rule("completeness/placeholder-text", Moderate, None,
        "Lorem ipsum, a note to fill something in, an unrendered template tag, or a value such as `undefined`. Code samples are spared.",
        "Write the real text."),
    rule("completeness/dead-link", Moderate, None,
        "A link to a path that the site does not have. Links to other sites are not followed.",
        "Mend the link, or add the page."),
    rule("completeness/dead-anchor", Minor, None,
        "A link to an id that the page does not have, and that no script handles. A bare `#` is spared.",
        "Mend the link, or add the id."),
    rule("completeness/broken-image", Moderate, None,
        "An image that does not load. With `--offline`, only the site's own are checked.",
        "Mend its address, or add the file."),
    rule("completeness/dead-form", Moderate, None,
        "A form with a submit button, but no action, and no script that handles it.",
        "Give it an action or a handler."),
    rule("completeness/meaningless-alt", Moderate, None,
        "Alternative text that is a file name, or a word such as \"image\".",
        "Say what the image shows, or leave the text empty if it is decoration."),
    rule("completeness/vague-link", Minor, None,
        "Link text such as \"click here\", with no other name.",
        "Say where the link leads."),
    rule(super::outside_stylesheet::ID, Minor, None,
        "A stylesheet of another origin did not load, so the page was measured without it.",
        "Visitors may see a different page. Run with the network, or serve the file yourself."),
    rule("token-fidelity/color", Minor, None,
        "A colour in the project's own styles that no token has. The nearest token of the same role is named. Like the other token rules, it needs `tokens`, and reads only rules that apply to something.",
        USE_A_TOKEN),
    rule("token-fidelity/font", Minor, None, "A first font family that no token has.", USE_A_TOKEN),
    rule("token-fidelity/font-size", Minor, None, "A font size in `px` or `rem` that is off the type scale.", USE_A_TOKEN),
    rule("token-fidelity/spacing", Minor, None, "A margin, padding or gap in `px` or `rem` that is off the spacing scale.", USE_A_TOKEN),
    rule("token-fidelity/radius", Minor, None, "A corner radius in `px` or `rem` that no token has.", USE_A_TOKEN),
    rule(super::token_swap::RULE, Minor, None,
        "A literal that is exactly a token of the right role, where the page has that token as a custom property. `fix` swaps it, though it is only a warning.",
        "Use the token."),
    rule("dark-pattern/confirmshame", Serious, ALWAYS,
        "A way to decline that is worded to shame, such as \"No thanks, I like paying full price\".",
        "Word it neutrally, such as \"No thanks\"."),
    rule("dark-pattern/pre-checked-upsell", Serious, ALWAYS,
        "A paid extra that is ticked in advance. Consent to marketing that is ticked in advance is a warning.",
        "Leave it unticked."),
    rule(COUNTDOWN, Serious, ALWAYS,
        "A countdown. It is a warning, unless it sells something and starts afresh for a new visitor whose clock is hours ahead.",
        "Count down to a real deadline, or remove it."),
    rule("dark-pattern/stock-counter", Serious, ALWAYS,
        "A claim of scarcity, such as \"Only 2 left\". It is a warning, unless loading the page again shows it to be drawn at random.",
        IF_TRUE),
    rule("dark-pattern/fake-viewers", Serious, ALWAYS,
        "A count of other visitors. It is a warning, unless it is shown to be drawn at random.",
        IF_TRUE),
    rule("dark-pattern/activity-notice", Serious, ALWAYS,
        "A notice that others have bought. It is a warning, unless it is shown to be drawn at random.",
        IF_TRUE),
    rule("dark-pattern/fake-urgency", Moderate, None,
        "Pressure to hurry with no date to check it by, such as \"Ends soon\".",
        "Name the real deadline, or remove it."),
];

impl OwnRule {
    pub fn explanation(&self) -> String {
        let default = match self.fails_from {
            None => "Warns",
            Some(Level::A) => "Fails",
            Some(_) => "Fails from level AA",
        };
        format!("{}\n\n{} {default}; {}.", self.finds, self.remedy, self.severity.name())
    }
}
