//! A colour, written the way that the value it replaces is.

use crate::model::Rgba;

/// Whether a value is bare channels, such as `33, 37, 41`.
pub fn holds_channels(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit())
}

/// The two colours of `light-dark()`.
pub fn arms(value: &str) -> Option<[&str; 2]> {
    let inner = value.strip_prefix("light-dark(")?.strip_suffix(')')?;
    let is_outermost = |&(at, _): &(usize, &str)| {
        inner[..at].matches('(').count() == inner[..at].matches(')').count()
    };
    let (comma, _) = inner.match_indices(',').find(is_outermost)?;
    Some([inner[..comma].trim(), inner[comma + 1..].trim()])
}

fn rounded(number: f32, digits: i32) -> f32 {
    (number * 10f32.powi(digits)).round() / 10f32.powi(digits)
}

pub fn spelled(color: Rgba, old: &str) -> String {
    let comma = match () {
        () if old.contains(", ") => ", ",
        () if old.contains(',') => ",",
        () => " ",
    };
    let channels = color.bytes().map(|channel| channel.to_string()).join(comma);
    let function = old.split_once('(').map_or("", |(name, _)| name);
    let call = |parts: String| {
        let alpha = (color.alpha() * 100.0).round() / 100.0;
        let stem = function.trim_end_matches(['a', 'A']);
        match (color.is_opaque(), comma) {
            (true, ", " | ",")
                if old.trim_end_matches([')', ' ']).ends_with(&format!("{comma}1"))
                    && stem != function =>
            {
                format!("{function}({parts}{comma}1)")
            }
            (true, _) => format!("{stem}({parts})"),
            (false, " ") => format!("{function}({parts} / {alpha})"),
            (false, _) => format!("{stem}a({parts}{comma}{alpha})"),
        }
    };
    // With as few digits as still give this very colour.
    let exact = |write: &dyn Fn(i32) -> String| {
        let mut written = (0..3).map(|digits| call(write(digits)));
        written.find(|text| Rgba::parse(text).is_some_and(|read| read.bytes() == color.bytes()))
    };
    let written = match function.to_ascii_lowercase().as_str() {
        _ if holds_channels(old) && old.contains('%') => {
            let whole = spelled(color, &format!("hsl({old})"));
            Some(whole.trim_start_matches("hsl(").trim_end_matches(')').to_owned())
        }
        _ if holds_channels(old) => Some(channels),
        _ if old.contains("var(") => None,
        "rgb" | "rgba" => Some(call(channels)),
        "hsl" | "hsla" => exact(&|digits| {
            let [hue, saturation, lightness] = color.hsl();
            let [hue, saturation, lightness] =
                [hue, saturation * 100.0, lightness * 100.0].map(|part| rounded(part, digits));
            format!("{hue}{comma}{saturation}%{comma}{lightness}%")
        }),
        "oklch" => exact(&|digits| {
            let [lightness, chroma, hue] = color.oklch();
            let lightness = match old.split(' ').next().is_some_and(|first| first.ends_with('%')) {
                true => format!("{}%", rounded(lightness * 100.0, digits)),
                false => rounded(lightness, digits + 2).to_string(),
            };
            let hue = if chroma < 0.001 { 0.0 } else { hue };
            format!("{lightness} {} {}", rounded(chroma, digits + 2), rounded(hue, digits))
        }),
        _ if old.starts_with('#') && color.is_opaque() => {
            let is_short = old.len() == 4 && color.bytes().iter().all(|own| own % 17 == 0);
            let hex: String =
                if is_short { color.css().chars().step_by(2).collect() } else { color.css() };
            Some(if old.contains(char::is_uppercase) { hex.to_uppercase() } else { hex })
        }
        _ => None,
    };
    written.unwrap_or_else(|| color.css())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notation_of_the_old_value_is_kept() {
        let grey = Rgba(118.0, 118.0, 118.0, 1.0);
        for (old, new) in [
            ("#AAA", "#767676"),
            ("rgba(0,0,0,.4)", "rgb(118,118,118)"),
            ("rgba(9, 9, 9, 1)", "rgba(118, 118, 118, 1)"),
            ("hsl(0, 0%, 60%)", "hsl(0, 0%, 46.3%)"),
            ("oklch(0.8 0 0)", "oklch(0.566 0 0)"),
            ("160 160 160", "118 118 118"),
            ("silver", "#767676"),
        ] {
            assert_eq!(spelled(grey, old), new);
        }
        assert_eq!(spelled(Rgba(85.0, 85.0, 170.0, 1.0), "#99F"), "#55A");
        assert_eq!(spelled(grey.with_alpha(0.9), "rgb(0 0 0 / 40%)"), "rgb(118 118 118 / 0.9)");
    }
}
