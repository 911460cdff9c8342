//! Reads the file, and words its errors.

use super::{Config, MOST_ITERATIONS, Waiver, blanks, globs, relative_path};
use crate::model::text::nearest;
use anyhow::{Context, Result, anyhow, bail, ensure};

const MOST_BYTES: usize = 1 << 20;
pub(super) const MOST_SECONDS: u64 = 6 * 3600;

impl Config {
    /// `file` names the source in errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let fits = bytes.len() <= MOST_BYTES;
        ensure!(fits, "{file} is larger than 1 MB; is it really the configuration?");
        let text =
            decode(bytes).with_context(|| format!("{file} is not text; save it as UTF-8"))?;
        let (parsed, blank) = (serde_yaml::from_str::<Option<Self>>(&text), blanks::find(&text));
        let is_misspelt =
            parsed.as_ref().is_err_and(|error| error.to_string().contains("unknown field"));
        if let Some(blanks::Blank { line, problem }) = blank.filter(|_| !is_misspelt) {
            bail!("{file}:{line}: {problem}");
        }
        let parsed = parsed.map_err(|error| explain(file, &error))?;
        let mut config = parsed.unwrap_or_default();
        config.validate().with_context(|| file.to_owned())?;
        Ok(config)
    }

    fn validate(&mut self) -> Result<()> {
        self.agents.validate()?;
        self.validate_checks()?;
        self.validate_exploration()?;
        self.validate_scenarios()?;
        globs(&self.design_docs).context("design_docs")?;
        if let Some(target) = &self.eval_target {
            let is_http = url::Url::parse(target).is_ok_and(|url| url.scheme().starts_with("http"));
            ensure!(
                is_http,
                "`eval_target` must be an address such as http://localhost:3000; it is `{target}`"
            );
        }
        if let Some(name) = &self.name {
            let plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
            // Labels hold the name, and GitHub allows them 50 characters.
            ensure!(
                (1..=22).contains(&name.len()) && name.chars().all(plain),
                "`name` must be 1 to 22 letters, digits, hyphens or underscores"
            );
        }
        let is_within = (1..=MOST_ITERATIONS).contains(&self.max_iterations);
        ensure!(is_within, "`max_iterations` must be from 1 to {MOST_ITERATIONS}");
        for (key, seconds) in [
            ("timeout_seconds", self.timeout_seconds),
            ("iteration_seconds", self.iteration_seconds),
            ("site.build_timeout_seconds", self.site.build_timeout_seconds),
        ] {
            let is_within = (1..=MOST_SECONDS).contains(&seconds);
            ensure!(is_within, "`{key}` must be from 1 to {MOST_SECONDS}");
        }
        let minutes = self.budget.minutes;
        ensure!(
            minutes > 0.0 && minutes <= 360.0,
            "`budget.minutes` must be above 0 and at most 360"
        );
        ensure!(
            !self.site.viewports.is_empty() && !self.site.color_schemes.is_empty(),
            "`site.viewports` and `site.color_schemes` cannot be empty; leave them out for the defaults"
        );
        let root = &self.site.root;
        self.site.root = relative_path(root).with_context(|| {
            format!(
                "`site.root` must be a folder inside the project, such as `dist`; it is `{root}`"
            )
        })?;
        self.site.base = super::base_path(&self.site.base);
        let patterns = self.site.pages.iter().filter_map(|entry| entry.strip_prefix('!'));
        globs(&patterns.collect::<Vec<_>>()).context("site.pages")?;
        globs(&self.target_files).context("target_files")?;
        for Waiver { rule, reason, page, .. } in &self.ignore {
            ensure!(!reason.trim().is_empty(), "the `ignore` entry for {rule} needs a `reason`");
            globs(page.as_slice()).context("ignore")?;
        }
        Ok(())
    }
}

/// UTF-8 with or without a mark, the UTF-16 that PowerShell writes, or Latin-1 in a comment.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ if bytes.contains(&0) => None,
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => Some(match std::str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        }),
    }
}

fn explain(file: &str, error: &serde_yaml::Error) -> anyhow::Error {
    let message = error.to_string();
    let place = error.location().map_or(file.to_owned(), |at| format!("{file}:{}", at.line()));
    // serde names the stray key and then the known ones, each in backticks.
    let unknown = message.split_once("unknown field ").and_then(|(_, rest)| {
        let mut quoted = rest.split('`').skip(1).step_by(2);
        let key = quoted.next()?;
        Some((key, nearest(key, quoted)?))
    });
    match unknown {
        Some((key, known)) => anyhow!("{place}: unknown key `{key}`; did you mean `{known}`?"),
        None => anyhow!("{place}: {}", one_spelling_each(&message).unwrap_or(message)),
    }
}

/// serde lists every accepted spelling of a value: `A`, `a`, `AA`, `aa`.
fn one_spelling_each(message: &str) -> Option<String> {
    let (problem, rest) = message.rsplit_once(", expected one of ")?;
    let mut values: Vec<_> = rest.split('`').skip(1).step_by(2).map(str::to_lowercase).collect();
    values.dedup();
    Some(format!("{}; use one of: {}", problem.replace("variant", "value"), values.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Setting;

    fn error(text: &str) -> String {
        format!("{:#}", Config::parse("c.yaml", text.as_bytes()).unwrap_err())
    }

    #[test]
    fn an_unknown_key_gives_its_line_and_the_nearest_known_key() {
        assert_eq!(
            error("wcag: AA\nsite:\n  root: dist\n  viewport: [mobile]\n"),
            "c.yaml:4: unknown key `viewport`; did you mean `viewports`?"
        );
    }

    #[test]
    fn files_load_as_editors_save_them() {
        let text =
            "site:\r\n  root: ./dist/\r\n  pages: /a.html\r\nrules: {region: off}\r\nignore:\r\n";
        let marked = [b"\xEF\xBB\xBF", text.as_bytes()].concat();
        let units = [0xFEFF].into_iter().chain(text.encode_utf16());
        let wide: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
        for bytes in [marked, wide] {
            let config = Config::parse("c.yaml", &bytes).unwrap();
            assert_eq!(config.site.root, "dist");
            assert_eq!(config.site.pages, ["/a.html"]);
            assert_eq!(config.rules["region"], Setting::Off);
        }
        let empty = Config::parse("c.yaml", b"# nothing yet\n").unwrap();
        assert_eq!(empty.max_iterations, 3);
    }

    #[test]
    fn values_out_of_range_name_the_key_and_the_range() {
        assert!(error("max_iterations: 0").contains("`max_iterations` must be from 1 to 20"));
        assert!(error("site: {root: ../x}").contains("inside the project"));
        assert!(error("site: {viewports: [phone]}").contains("`phone` is not a viewport"));
        assert!(error("ignore: [{rule: label}]").contains("reason"));
    }
}
