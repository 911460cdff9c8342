//! A token as its file gives it, before its kind is known.

pub const LONGEST_CHAIN: usize = 64;
pub const ROOT_FONT_SIZE: f32 = 16.0;

/// A token with its aliases resolved, before its value is understood.
pub struct Entry {
    pub file: String,
    pub name: String,
    /// The type that its file declares, if any.
    pub kind: String,
    pub text: String,
}

impl Entry {
    pub fn new(file: &str, name: &str, kind: &str, text: String) -> Self {
        Self { file: file.into(), name: name.into(), kind: kind.into(), text }
    }
}

/// A length in `px` or `rem`. Others depend on where they are used.
pub fn pixels(text: &str) -> Option<f32> {
    let text = text.trim().to_ascii_lowercase();
    let in_rem = || Some(text.strip_suffix("rem")?.parse::<f32>().ok()? * ROOT_FONT_SIZE);
    text.strip_suffix("px").and_then(|number| number.parse().ok()).or_else(in_rem)
}
