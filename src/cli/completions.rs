//! `sanmoku completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::help::examples;
use super::{Arguments, Result, Status, tr};

#[derive(clap::Args)]
#[command(
    about = tr(
        "Print the script that makes Tab complete sanmoku's commands in a shell",
        "Tab キーでコマンドの続きを出すための、シェルの設定を表示します",
    ),
    after_help = examples(
        "sanmoku completions bash > ~/.local/share/bash-completion/completions/sanmoku
         sanmoku completions fish > ~/.config/fish/completions/sanmoku.fish"
    ),
)]
pub struct Completions {
    #[arg(ignore_case = true, help = tr(
        "The shell that will read the script",
        "設定を読むシェル。bash、elvish、fish、powershell、zsh のどれか",
    ))]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Status> {
        // The generator panics if a write fails, as it does on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "sanmoku", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Success)
    }
}
