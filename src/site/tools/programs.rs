//! The programs that a line for the shell runs, and how to get those that are missing.

/// They prepare for a line's real work.
const PRELIMINARIES: [&str; 5] = ["cd", "echo", "mkdir", "ln", "export"];
const RUBY: &str = "jekyll ruby-bundler ruby-dev build-essential zlib1g-dev";

fn steps(line: &str) -> impl Iterator<Item = &str> {
    line.split(['&', '|', ';', '\n']).map(str::trim).filter(|step| !step.is_empty())
}

/// The first word of each step, after its variables.
pub fn in_line(line: &str) -> impl Iterator<Item = &str> {
    steps(line).filter_map(|step| step.split_whitespace().find(|word| !word.contains('=')))
}

/// The program that is sure to be looked for on PATH, if there is one.
pub fn program_of(line: &str) -> Option<&str> {
    // A step that is quoted or stands after `||` may never run.
    let sure = line.split("||").next().filter(|sure| !sure.contains("PATH="))?;
    let program = in_line(sure).find(|word| !PRELIMINARIES.contains(word))?;
    let before = &line[..program.as_ptr().addr() - line.as_ptr().addr()];
    let is_quoted = ['"', '\''].iter().any(|quote| before.matches(*quote).count() % 2 == 1);
    let is_name = program.starts_with(char::is_alphabetic)
        && program.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    (is_name && !is_quoted && !before.contains(['(', '`'])).then_some(program)
}

/// Whether an install brings packages for the project alone, and no program to PATH.
pub fn only_fills_the_project(line: &str) -> bool {
    let is_global = |word| ["-g", "--global", "global", "corepack"].contains(&word);
    !line.split_whitespace().any(is_global)
        && in_line(line).all(|program| ["cd", "npm", "pnpm", "yarn", "bun"].contains(&program))
}

pub fn debian_packages(program: &str) -> Option<&'static str> {
    match program {
        "jekyll" | "bundle" => Some(RUBY),
        "make" => Some("make"),
        "python3" => Some("python3 python3-venv"),
        _ => None,
    }
}

pub fn remedy_for(program: &str) -> String {
    let line = match (program, debian_packages(program)) {
        ("node" | "npm" | "npx", _) => return "install Node from https://nodejs.org".into(),
        ("pnpm" | "yarn" | "bun", _) => format!("npm install --global {program}"),
        ("hugo", _) => "sudo snap install hugo".into(),
        ("mkdocs", _) => "pip install mkdocs".into(),
        ("shopify", _) => "npm install --global @shopify/cli".into(),
        (_, Some(packages)) => format!("sudo apt-get install {packages}"),
        _ => return "install it, or mend the command. In a workflow, install it in an earlier step and use the host action".into(),
    };
    format!(
        "`{line}` supplies it. In a workflow, run that in an earlier step and use the host action"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_is_sure_to_run_is_required() {
        for (line, program) in [
            ("cd .. && CI=1 pnpm install", Some("pnpm")),
            ("./build.sh && hugo", None),
            ("echo 'a; b c' > x", None),
            ("export PATH=bin:$PATH; tool", None),
            ("cd docs || make", None),
            ("echo a 2>&1", None),
            ("REV=$(git rev-parse HEAD) make", None),
        ] {
            assert_eq!(program_of(line), program, "{line}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_program_is_one_plain_word(line in r#"(cd|é|ab|[ &|;$`()'"=/\n]){0,12}"#) {
            proptest::prop_assert!(program_of(&line).is_none_or(|program| program.chars().all(char::is_alphabetic)));
        }
    }
}
