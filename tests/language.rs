//! The language, as conversations at the prompt.
//!
//! In `tests/language/*.txt`, `# ` starts a conversation with a fresh machine, `> ` is a line that
//! is typed, and the other lines are what the machine prints, less any bare `OK`.

mod common;

use common::Sandbox;

fn converse(file: &str) {
    let mut failures = String::new();
    for conversation in format!("\n{file}").split("\n# ").skip(1) {
        let (title, lines) = conversation.split_once('\n').unwrap();
        let typed = lines.lines().filter_map(|line| line.strip_prefix("> "));
        let expected: Vec<_> =
            lines.lines().filter(|line| !line.is_empty() && !line.starts_with("> ")).collect();
        assert!(!expected.is_empty(), "`{title}` expects nothing");

        let sandbox = Sandbox::new();
        sandbox.write("typed", typed.map(|line| format!("{line}\n")).collect::<String>());
        let output = sandbox.run(&["run", "--headless", "--type", "typed", "--serial", "-"]).stdout;
        let printed: Vec<_> =
            output.lines().map(str::trim_end).filter(|line| !["", "OK"].contains(line)).collect();
        if printed != expected {
            failures += &format!("{title}\n  expected {expected:?}\n   printed {printed:?}\n");
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn expressions() {
    converse(include_str!("language/expressions.txt"));
}

#[test]
fn statements() {
    converse(include_str!("language/statements.txt"));
}

#[test]
fn programs_and_memory() {
    converse(include_str!("language/programs.txt"));
}
