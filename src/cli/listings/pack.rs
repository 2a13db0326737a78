//! `sanmoku pack`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::packed_files;
use crate::cli::execute::{context, with_notes};
use crate::cli::options::{GameOption, MemoryOption, WriteOption};
use crate::cli::{Result, Status, note, tr};
use crate::commands::pack::Pack;
use crate::host::Host;
use crate::i18n::msg;
use crate::native::output::{self, Kind, Output};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = super::file_help())]
    file: PathBuf,

    #[arg(long, help = tr(
        "Make the program smaller wherever that provably changes nothing it does",
        "動きが変わらないと確かめられるところだけ、プログラムを短くします",
    ))]
    minify: bool,

    #[arg(long, requires = "minify", help = tr(
        "Minify a player even without a proof, if both versions then make the same moves",
        "確かめきれないプレイヤーも短くします。短くする前とあとで打つ手を比べて、ちがえばやめます",
    ))]
    unproved: bool,

    #[command(flatten)]
    game: GameOption,

    #[arg(long, help = tr(
        "Write kana and graphics as UTF-8 text, as on a terminal, and not as the board's own bytes",
        "カナや絵文字を、マシンの文字コードではなく、エディターで読める UTF-8 で書き出します",
    ))]
    unicode: bool,

    #[command(flatten)]
    output: WriteOption,

    #[command(flatten)]
    memory: MemoryOption,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        output::protect(&self.file);
        let output = self.output.claim(Kind::Packed)?;
        // The board's bytes include control codes, which must not reach a terminal.
        let unicode = self.unicode || output.path().is_none() && io::stdout().is_terminal();
        let Self { file, minify, unproved, game: GameOption { game }, memory, .. } = self;
        let request = Pack { file, minify, unproved, game, unicode, memory: memory.capacity() };
        let report = match with_notes(|notes| request.run(&context(), notes))? {
            Ok(report) => report,
            Err(why) => {
                note(why);
                return Ok(Status::Failure);
            }
        };
        write(&output, &report.bytes)?;
        note(report.summary());
        if report.can_go_ahead {
            note(msg!(
                "Add --unproved to minify it all the same, and have its moves compared.",
                "--unproved を付けると、それでも短くして、打つ手が変わらないかを比べます。"
            ));
        }
        if report.passed() {
            return Ok(Status::Success);
        }
        note(match minify {
            true => msg!("Try --memory.", "--memory でメモリーを増やしてみてください。"),
            false => msg!(
                "Try --minify or --memory.",
                "--minify で短くするか、--memory でメモリーを増やしてみてください。"
            ),
        });
        Ok(Status::Failure)
    }
}

fn write(output: &Output, packed: &[u8]) -> Result<()> {
    let Some(path) = output.path().filter(|_| !output.is_stream()) else {
        return output.write(packed);
    };
    if packed_files::would_lose_listing(path, packed, Host::usual()) {
        Err(msg!(
            "--output would replace {name}, which holds a listing that pack did not write; give --output another name",
            "{name} には pack で作ったものではないプログラムが入っているので、上書きできません。--output には別の名前を指定してください。",
            name = path.display()
        ))?;
    }
    output.write(packed)?;
    packed_files::remember(packed, Host::usual());
    Ok(())
}
