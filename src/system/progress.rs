//! Progress on stderr: a spinner on a terminal, and elsewhere log lines that keep coming during long steps.

use crate::model::text::{one_line, shorten};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, Once};
use std::time::{Duration, Instant};

/// The longest that a log stays silent.
const HEARTBEAT: Duration = Duration::from_secs(10);
const LONGEST_DETAIL: usize = 120;

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix} {wide_msg}");
    ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
});
static CURRENT: Mutex<Option<Activity>> = Mutex::new(None);

struct Activity {
    name: String,
    detail: String,
    since: Instant,
    last_said: Instant,
}

fn current() -> MutexGuard<'static, Option<Activity>> {
    CURRENT.lock().expect("no holder panics")
}

/// Returns the activity that it replaces.
fn show(activity: Option<Activity>) -> Option<Activity> {
    static BEATING: Once = Once::new();
    if std::io::stderr().is_terminal() {
        BAR.set_prefix(activity.as_ref().map(|activity| activity.name.clone()).unwrap_or_default());
        BAR.set_message("");
        BAR.enable_steady_tick(Duration::from_millis(120));
    } else {
        BEATING.call_once(|| drop(std::thread::spawn(beat)));
    }
    std::mem::replace(&mut current(), activity)
}

fn beat() {
    loop {
        std::thread::sleep(Duration::from_secs(1));
        let is_due = |activity: &&mut Activity| activity.last_said.elapsed() >= HEARTBEAT;
        if let Some(activity) = current().as_mut().filter(is_due) {
            let Activity { name, detail, since, .. } = &activity;
            let colon = if detail.is_empty() { "" } else { ": " };
            tracing::info!("  {name}, {} s so far{colon}{detail}", since.elapsed().as_secs());
            activity.last_said = Instant::now();
        }
    }
}

fn begin(name: String) -> Option<Activity> {
    let (name, now) = (one_line(&super::secrets::mask(&name)), Instant::now());
    if !std::io::stderr().is_terminal() {
        tracing::info!("{name}");
    }
    let name = shorten(&name, LONGEST_DETAIL);
    show(Some(Activity { name, detail: String::new(), since: now, last_said: now }))
}

/// Names the stage that begins now.
pub fn stage(name: impl Into<String>) {
    begin(name.into());
}

/// A slow part of a stage, which goes on when this is dropped.
pub struct Step(Option<Activity>);

pub fn step(name: String) -> Step {
    Step(begin(name))
}

impl Drop for Step {
    fn drop(&mut self) {
        let resume = |outer| Activity { detail: String::new(), last_said: Instant::now(), ..outer };
        let outer = self.0.take().map(resume);
        if let Some(own) = show(outer).filter(|own| own.since.elapsed() >= HEARTBEAT) {
            tracing::info!("  {} took {} s", own.name, own.since.elapsed().as_secs());
        }
    }
}

/// Says how far the stage has come.
pub fn detail(text: String) {
    let text = shorten(&one_line(&super::secrets::mask(&text)), LONGEST_DETAIL);
    BAR.set_message(text.clone());
    if let Some(activity) = current().as_mut() {
        activity.detail = text;
    }
}

pub fn silence() {
    BAR.set_draw_target(indicatif::ProgressDrawTarget::hidden());
}

pub fn finish() {
    current().take();
    BAR.finish_and_clear();
}

/// Text that neither a terminal nor GitHub's runner can take for a command.
pub fn inert(text: &str) -> String {
    let line = |line: &str| {
        let printable = line.replace(|c: char| c.is_control() && c != '\t', "");
        let line = printable.replace("##[", "## [");
        if line.trim_start().starts_with("::") { format!("| {line}") } else { line }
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
