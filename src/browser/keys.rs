//! Keys by their names, as the protocol wants them.

use anyhow::{Context, Result};
use serde_json::{Value, json};

/// In the order of their bits.
const MODIFIERS: [&str; 4] = ["Alt", "Control", "Meta", "Shift"];
const NAMED: [(&str, u32); 19] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Shift", 16),
    ("Control", 17),
    ("Alt", 18),
    ("CapsLock", 20),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Insert", 45),
    ("Delete", 46),
    ("Meta", 91),
];

#[derive(Debug, PartialEq)]
pub struct Key {
    name: String,
    code: String,
    number: u32,
}

impl Key {
    pub fn named(name: &str) -> Result<Self> {
        let name = match name.to_ascii_lowercase().as_str() {
            "space" => " ",
            "ctrl" => "Control",
            "esc" => "Escape",
            _ => name,
        };
        let key =
            |name: &str, code: &str, number| Self { name: name.into(), code: code.into(), number };
        let function = name.strip_prefix('F').and_then(|own| own.parse::<u32>().ok());
        let found = match name.chars().collect::<Vec<_>>()[..] {
            [' '] => Some(key(name, "Space", 32)),
            ['/' | '?'] => Some(key(name, "Slash", 191)),
            [only] if only.is_ascii_alphanumeric() => {
                let kind = if only.is_ascii_digit() { "Digit" } else { "Key" };
                let upper = only.to_ascii_uppercase();
                Some(key(name, &format!("{kind}{upper}"), upper.into()))
            }
            [_] => Some(key(name, "", 0)),
            _ if let Some(number @ 1..=12) = function => Some(key(name, name, 111 + number)),
            _ => NAMED
                .iter()
                .find(|own| own.0.eq_ignore_ascii_case(name))
                .map(|own| key(own.0, own.0, own.1)),
        };
        found.with_context(|| {
            format!("`{name}` is not a key; write one such as Tab, Enter, Escape, ArrowDown or Control+k")
        })
    }

    /// The keys of `Control+k`, in the order in which they go down.
    pub fn chord(text: &str) -> Result<Vec<Self>> {
        let (held, last) = match text.strip_suffix('+') {
            Some(held) if held.is_empty() || held.ends_with('+') => (held, "+"),
            _ => text.rsplit_once('+').unwrap_or(("", text)),
        };
        held.split_terminator('+').chain([last]).map(Self::named).collect()
    }

    /// The parameters of `Input.dispatchKeyEvent`. Keeps `modifiers` up to date.
    pub fn event(&self, is_down: bool, modifiers: &mut u8) -> Value {
        let bit = MODIFIERS.iter().position(|own| *own == self.name).map_or(0, |at| 1 << at);
        *modifiers = if is_down { *modifiers | bit } else { *modifiers & !bit };
        let text = match self.name.as_str() {
            _ if !is_down || *modifiers & 0b111 != 0 => "",
            "Enter" => "\r",
            name if name.chars().count() == 1 => name,
            _ => "",
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        json!({"type": kind, "key": self.name, "code": self.code, "text": text, "windowsVirtualKeyCode": self.number, "modifiers": *modifiers})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_holds_its_modifiers_and_types_nothing() {
        let (keys, mut modifiers) = (Key::chord("ctrl+k").unwrap(), 0);
        let events: Vec<_> = keys.iter().map(|key| key.event(true, &mut modifiers)).collect();
        assert_eq!(["code", "text"].map(|field| &events[1][field]), ["KeyK", ""]);
        assert_eq!((modifiers, Key::chord("Shift++").unwrap().len()), (2, 2));
        assert!(Key::chord("Entr").unwrap_err().to_string().contains("`Entr` is not a key"));
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_chord_that_is_read_has_a_key(text in r"(Shift|F|1|é|\+| ){0,5}") {
            proptest::prop_assert!(Key::chord(&text).map_or(true, |keys| !keys.is_empty()));
        }
    }
}
