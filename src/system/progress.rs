//! One line of progress on stderr: a spinner on a terminal, log lines elsewhere.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::sync::LazyLock;
use std::time::Duration;

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{spinner} {prefix} {wide_msg}");
    ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
});

/// Names the stage that begins now.
pub fn stage(name: impl Into<String>) {
    let name = name.into();
    if std::io::stderr().is_terminal() {
        BAR.set_prefix(name);
        BAR.set_message("");
        BAR.enable_steady_tick(Duration::from_millis(120));
    } else {
        tracing::info!("{name}");
    }
}

/// Says how far the stage has come. Shown on a terminal only.
pub fn detail(text: String) {
    BAR.set_message(text);
}

pub fn silence() {
    BAR.set_draw_target(indicatif::ProgressDrawTarget::hidden());
}

pub fn finish() {
    BAR.finish_and_clear();
}

/// Text that neither a terminal nor GitHub's runner can take for a command.
pub fn inert(text: &str) -> String {
    let line = |line: &str| {
        let printable = line.replace(|c: char| c.is_control() && c != '\t', "");
        let line = printable.replace("##[", "## [");
        match line.trim_start().starts_with("::") {
            true => format!("| {line}"),
            false => line,
        }
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// stderr for log lines, which must not land in the middle of the spinner.
pub struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let text = inert(&super::secrets::mask(&String::from_utf8_lossy(bytes)));
        BAR.suspend(|| std::io::stderr().write_all(text.as_bytes()))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        std::io::stderr().flush()
    }
}
