//! `sanmoku check`.

use std::path::PathBuf;

use crate::cli::execute::{context, finish, print_verdict, with_notes};
use crate::cli::options::{GameOption, MemoryOption};
use crate::cli::{Result, Status, language, tr, wants_color};
use crate::commands::Command;
use crate::commands::check::{Check, CheckClass};
use crate::commands::inputs::entries::is_class;
use crate::host::Host;
use crate::jobs::Running;
use crate::report::Report;

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.help(tr(
    "Try each listing as a player of reversi or tictactoe [default for a folder or a zip: the game that most ask for]",
    "reversi か tictactoe のプレイヤーとして、ためしに打たせます [フォルダーや zip で指定しないとき: 多いほうのゲーム]",
))))]
pub struct Arguments {
    #[arg(value_name = "FILE", required = true, help = super::file_help())]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    memory: MemoryOption,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let (host, memory, game) = (Host::usual(), self.memory.capacity(), self.game.game);
        let (text, has_passed) = match &self.files[..] {
            [file] if game.is_none() && !is_class(file, host) => {
                let report = Check { file: file.clone(), memory }.run(host)?;
                (report.render(language(), wants_color()), report.passed())
            }
            _ => {
                let (request, context) =
                    (CheckClass { paths: self.files, game, memory }, context());
                let job = with_notes(|notes| request.prepare(&context, notes))?;
                let running = finish(Running::start(job, &context));
                running.with(|job| (job.render(language(), wants_color()), (&*job).passed()))
            }
        };
        print_verdict(&text, has_passed)
    }
}
