//! Named and custom viewports.

use serde::Deserialize;
use std::str::FromStr;

const NAMED: [(&str, u32, u32); 3] =
    [("mobile", 390, 844), ("tablet", 768, 1024), ("desktop", 1440, 900)];
const SIDES: std::ops::RangeInclusive<u32> = 200..=7680;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Viewport {
    pub name: String,
    pub width: u32,
    pub height: u32,
}

impl Viewport {
    pub fn defaults() -> Vec<Self> {
        let named = ["mobile", "desktop"].map(str::parse);
        named.into_iter().flatten().collect()
    }
}

impl FromStr for Viewport {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_ascii_lowercase();
        let named = NAMED.iter().find(|known| known.0 == name);
        let custom = || {
            let (width, height) = name.split_once('x')?;
            Some((width.parse().ok()?, height.parse().ok()?))
        };
        match named.map(|known| (known.1, known.2)).or_else(custom) {
            Some((width, height)) if SIDES.contains(&width) && SIDES.contains(&height) => {
                Ok(Self { name, width, height })
            }
            _ => Err(format!(
                "`{text}` is not a viewport; use mobile, tablet, desktop, or a size such as \
                 1280x720 with sides from {} to {}",
                SIDES.start(),
                SIDES.end()
            )),
        }
    }
}

impl TryFrom<String> for Viewport {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
