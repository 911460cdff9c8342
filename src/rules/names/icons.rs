//! Icons whose meaning on a control is a convention. A star or a flag could mean anything.

use super::Name;
use crate::snapshot::Clues;

/// The class prefixes of icon sets.
const SETS: &str = "fa bi fe la ti mdi zmdi icon icons ico glyphicon cil cib cui ion bx bxs bxl \
    ri uil pe-7s lni ph oi ni lucide feather socicon icofont octicon pi tabler gg md fi hi bs ai io lu tb si rx";
/// Words that name an icon's style rather than its subject.
const STYLES: &str = "o alt fill filled line outline outlined solid circle square round rounded \
    lg sm social logo md ios icon f in v h g p b official";

const MEANINGS: &[(&str, &str)] = &[
    ("Search", "search magnifying-glass magnifier magnify"),
    ("Close", "close times x xmark x-mark cross"),
    ("Menu", "bars menu navicon hamburger"),
    ("Delete", "trash trash-can delete bin"),
    ("Edit", "edit pencil pen pen-to"),
    ("Add", "plus add"),
    ("Settings", "cog cogs gear gears settings"),
    ("Notifications", "bell notifications notification"),
    ("Email", "envelope mail email"),
    ("Home", "home house"),
    ("Account", "user person account"),
    ("Cart", "cart shopping-cart cart-shopping basket shopping-bag"),
    ("Add to cart", "cart-plus add-shopping-cart"),
    ("Download", "download cloud-download file-download"),
    ("Upload", "upload cloud-upload file-upload"),
    ("Print", "print printer"),
    ("Share", "share share-nodes"),
    ("Copy", "copy content-copy"),
    ("Save", "save floppy floppy-disk"),
    ("Send", "send paper-plane"),
    ("Refresh", "refresh sync reload arrow-clockwise refresh-cw"),
    ("Filter", "filter funnel"),
    ("Help", "help question"),
    ("Information", "info"),
    (
        "More options",
        "ellipsis ellipsis-vertical ellipsis-horizontal more-dot dots more more-vertical more-horizontal more-vert more-horiz three-dots three-dots-vertical dots-vertical",
    ),
    ("Previous", "chevron-left angle-left"),
    ("Next", "chevron-right angle-right"),
    ("Play", "play play-arrow"),
    ("Pause", "pause"),
    ("Full screen", "fullscreen maximize"),
    ("Zoom in", "zoom-in search-plus magnifying-glass-plus"),
    ("Zoom out", "zoom-out search-minus magnifying-glass-minus"),
    ("Log out", "logout log-out sign-out"),
    ("Log in", "login log-in sign-in"),
    ("Like", "heart favorite thumbs-up thumb-up"),
    ("Bookmark", "bookmark"),
    ("Attach a file", "paperclip attach attach-file"),
    ("Calendar", "calendar"),
    ("Phone", "phone telephone"),
    ("Comments", "comment comments"),
    ("Messages", "speech message messages chat bubble chat-dots message-square"),
    ("Location", "location location-pin location-dot map-pin map-marker pin geo"),
    ("List", "list list-ul"),
    ("View", "eye visibility"),
    ("Confirm", "check checkmark"),
    ("Tools", "wrench tools"),
    ("Reply", "reply"),
    ("Bold", "bold"),
    ("Italic", "italic"),
    ("Underline", "underline"),
    ("Undo", "undo"),
    ("Redo", "redo"),
    ("RSS feed", "rss"),
];

/// Name, icons, domains.
const BRANDS: &[(&str, &str, &str)] = &[
    ("Twitter", "twitter", "twitter.com"),
    ("X", "x-twitter twitter-x", "x.com"),
    ("Facebook", "facebook", "facebook.com fb.com"),
    ("Instagram", "instagram", "instagram.com"),
    ("LinkedIn", "linkedin", "linkedin.com"),
    ("GitHub", "github", "github.com"),
    ("GitLab", "gitlab", "gitlab.com"),
    ("YouTube", "youtube youtube-play", "youtube.com youtu.be"),
    ("Vimeo", "vimeo", "vimeo.com"),
    ("Pinterest", "pinterest", "pinterest.com"),
    ("TikTok", "tiktok", "tiktok.com"),
    ("Dribbble", "dribbble", "dribbble.com"),
    ("Behance", "behance", "behance.net"),
    ("Reddit", "reddit", "reddit.com"),
    ("Discord", "discord", "discord.com discord.gg"),
    ("Slack", "slack", "slack.com"),
    ("Telegram", "telegram", "t.me"),
    ("WhatsApp", "whatsapp", "wa.me whatsapp.com"),
    ("Mastodon", "mastodon", ""),
    ("Bluesky", "bluesky", "bsky.app"),
    ("Medium", "", "medium.com"),
    ("Tumblr", "tumblr", "tumblr.com"),
    ("Flickr", "flickr", "flickr.com"),
    ("Twitch", "twitch", "twitch.tv"),
    ("Spotify", "spotify", "spotify.com"),
    ("Skype", "skype", "skype.com"),
    ("CodePen", "codepen", "codepen.io"),
    ("Stack Overflow", "stack-overflow", "stackoverflow.com"),
    ("Google+", "google-plus", "plus.google.com"),
    ("Google", "google", ""),
];

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub fn brand_at(host: &str) -> Option<&'static str> {
    let host = host.trim_start_matches("www.");
    let brand = BRANDS.iter().find(|(_, _, domains)| lists(domains, host));
    brand.map(|brand| brand.0)
}

/// `None` where the icons disagree, as a play button's two do.
pub fn name(clues: &Clues, english: bool) -> Option<Name> {
    let by_class = clues.classes.iter().filter_map(|c| Some((c, in_set(c)?)));
    let plain: Vec<_> = clues
        .icons
        .iter()
        .map(|icon| {
            if icon.starts_with(char::is_uppercase) {
                super::words(icon).join("-")
            } else {
                icon.clone()
            }
        })
        .collect();
    let by_name = clues
        .icons
        .iter()
        .zip(&plain)
        .map(|(written, icon)| (written, in_set(icon).unwrap_or(icon)));
    let mut known = by_class
        .chain(by_name)
        .filter_map(|(written, icon)| Some((written, meaning(icon, english)?)));
    let (written, text) = known.next()?;
    known.all(|(_, other)| other == text).then(|| Name::new(text, format!("its icon {written}")))
}

fn in_set(class: &str) -> Option<&str> {
    let mut sets = SETS.split_whitespace();
    sets.find_map(|set| class.strip_prefix(set)?.strip_prefix('-'))
        .or_else(|| class.strip_suffix("-icon"))
}

pub fn meaning(icon: &str, english: bool) -> Option<&'static str> {
    let whole = icon.to_ascii_lowercase().replace('_', "-");
    let is_style = |word: &&str| lists(STYLES, word) || word.bytes().all(|b| b.is_ascii_digit());
    let subject: Vec<_> = whole.split('-').filter(|word| !is_style(word)).collect();
    let subject = subject.join("-");
    let brands = BRANDS.iter().map(|brand| (brand.0, brand.1));
    let known = || brands.clone().chain(MEANINGS.iter().copied().filter(|_| english));
    let find = |icon: &str| known().find(|(_, icons)| lists(icons, icon));
    find(&whole).or_else(|| find(&subject)).map(|found| found.0)
}
