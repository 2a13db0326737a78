//! `sanmoku completions`.

mod common;

use common::Sandbox;

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = sandbox.run(&["completions", shell]).success();
        assert!(script.contains("solve") && script.contains("minify"), "{shell}");
    }
    assert!(sandbox.run(&["completions", "csh"]).refusal().contains("bash"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let output = sandbox.command(&["completions", "bash"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
