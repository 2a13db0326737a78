//! `sanmoku completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Status};

/// Print the script that makes Tab complete sanmoku's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sanmoku completions bash > ~/.local/share/bash-completion/completions/sanmoku
  sanmoku completions fish > ~/.config/fish/completions/sanmoku.fish")]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        // The generator panics if a write fails, as it does on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "sanmoku", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Success)
    }
}
