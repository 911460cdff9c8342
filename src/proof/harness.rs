//! The scripts that checks, evaluators and agents run, which no candidate and no pull request may change.

use crate::config::Config;

/// The first file that one of these is given is its program.
const INTERPRETERS: &str =
    "sh bash zsh dash source . node deno bun tsx ts-node ruby perl php python pypy run awk Rscript";
const SETTINGS_FLAGS: [&str; 4] = ["-c", "-f", "--config", "--rules"];

/// A file that a script is given, such as the spec, is not among them.
pub fn scripts(config: &Config, exists: &dyn Fn(&str) -> bool) -> Vec<String> {
    let checks = config
        .checks
        .iter()
        .map(|check| &check.command)
        .chain(config.pipeline.iter().map(|pipeline| &pipeline.command));
    let agents = config.agents.all().flat_map(|(_, agent)| &agent.command);
    let lines = checks.chain(&config.eval_command).chain(agents);
    lines
        .flat_map(|line| line.split([';', '&', '|', '(', ')', '\n']))
        .flat_map(|step| named_in(step, exists))
        .collect()
}

fn named_in(step: &str, exists: &dyn Fn(&str) -> bool) -> Vec<String> {
    let (mut found, mut expects_program, mut previous) = (Vec::new(), true, "");
    for word in
        step.split_whitespace().map(|word| word.trim_matches(['"', '\'']).trim_start_matches("./"))
    {
        let name = word
            .rsplit('/')
            .next()
            .unwrap_or(word)
            .trim_end_matches(|c: char| c.is_ascii_digit() || (c == '.' && word != "."));
        let module = format!("{}.py", word.replace('.', "/"));
        match word {
            "make" => found.extend(
                ["Makefile", "makefile", "GNUmakefile"]
                    .into_iter()
                    .filter(|file| exists(file))
                    .map(str::to_owned),
            ),
            _ if previous == "-m" && exists(&module) => found.push(module),
            _ if (expects_program || SETTINGS_FLAGS.contains(&previous)) && exists(word) => {
                found.push(word.to_owned())
            }
            _ => {}
        }
        let is_option = word.starts_with('-') || word.contains('=');
        expects_program =
            (expects_program && is_option) || INTERPRETERS.split(' ').any(|known| known == name);
        previous = word;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_harness_and_its_input_is_not() {
        let found = |step| {
            named_in(step, &|file| ["check.py", "spec.py", "lint.json", "Makefile"].contains(&file))
        };
        for step in [
            "python3.12 -u check.py spec.py",
            "A=1 ./check.py spec.py",
            "uv run python -m check spec.py",
        ] {
            assert_eq!(found(step), ["check.py"], "{step}");
        }
        assert_eq!(found("ruff --config lint.json spec.py"), ["lint.json"]);
        assert_eq!(found("make drawings"), ["Makefile"]);
    }
}
