//! `sanmoku game`.

use std::path::{Path, PathBuf};

use crate::apps::{Console, Startup};
use crate::basic::Pace;
use crate::cli::display::DisplayOptions;
use crate::cli::execute::{context, finish, print, with_notes};
use crate::cli::options::{
    GameOption, JsonOption, MachineSeedOption, PlayerOptions, SpeedOption, by_default,
};
use crate::cli::{Result, Status, language, note, tr};
use crate::commands::Command;
use crate::commands::game::{GameReport, Request};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Running;
use crate::players::PlayerName;
use crate::report::Report;
use crate::standalone::disk::{self, WriteError};

#[derive(clap::Args)]
#[command(mut_arg("speed", by_default("max")))]
pub struct Arguments {
    #[arg(help = tr(
        "Your listing, or a bundled player, with any parameters",
        "自分のプログラムか、はじめから入っているプレイヤー。パラメーターも付けられます",
    ))]
    player: PlayerName,

    #[command(flatten)]
    game: GameOption,

    #[arg(long, value_name = "DIR", help = tr(
        "Write the slots into this folder, instead of playing",
        "すぐに遊ぶかわりに、スロットをこのフォルダーに書き出します",
    ))]
    disk: Option<PathBuf>,

    #[arg(long, requires = "disk", help = tr(
        "Use the slots even if they hold your programs, which are then kept under names",
        "スロットにプログラムが入っていても使います。入っていたものは、名前を付けて残します",
    ))]
    replace: bool,

    #[command(flatten)]
    speed: SpeedOption,

    #[command(flatten)]
    seed: MachineSeedOption,

    #[command(flatten)]
    format: JsonOption,

    #[command(flatten)]
    limits: PlayerOptions,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let Self { player, game, disk, replace, speed, seed, format, limits, display } = self;
        let (request, context) =
            (Request { player, game: game.game, limits: limits.limits() }, context());
        let job = with_notes(|notes| request.prepare(&context, notes))?;
        let to_play = finish(Running::start(job, &context)).with(|job| -> Result<_> {
            let report = GameReport::of(job)?;
            let slots = &report.joined.standalone.slots;
            if disk.is_none() && !format.json {
                note(Message::verbatim(report.document().text(language())));
                return Ok(Some(slots.clone()));
            }
            let notes = disk.as_deref().map(|folder| write(slots, folder, replace)).transpose()?;
            print(&report, format.json)?;
            notes.into_iter().flatten().for_each(note);
            Ok(None)
        })?;
        let Some(slots) = to_play else { return Ok(Status::Success) };
        note(msg!(
            "To keep it for a real board, add --disk and a folder's name.",
            "本物のマシン用に保存するには、--disk とフォルダーの名前を付けてください。"
        ));
        let (stage, mut console) = (display.open()?, Console::with_game(slots));
        console.pace = speed.speed.or(Some(Pace::MAX));
        let (seed, is_watched) = (seed.seed(), !stage.is_headless());
        console.switch_on(Startup { seed, is_watched, ..Startup::default() }, context.host);
        stage.show(&mut console)?;
        Ok(if console.outcome.is_ok() { Status::Success } else { Status::Failure })
    }
}

fn write(slots: &[Vec<u8>], folder: &Path, replace: bool) -> Result<Vec<Message>> {
    let written = disk::write(slots, folder, replace, Host::usual());
    let folder = folder.display();
    let mut notes = written.map_err(|error| {
        let advice = matches!(error, WriteError::InUse(_)).then(|| {
            msg!(
                "Name another folder, or add --replace to keep those programs under names instead.",
                "別のフォルダーを指定してください。--replace を付けると、入っていたプログラムは名前を付けて残します。"
            )
        });
        Message::lines([error.localize().about(&folder)].into_iter().chain(advice))
    })?;
    notes.push(msg!(
        "The game is in {folder}. To play it, start `sanmoku --disk {folder}` and type LRUN 0.",
        "ゲームを {folder} に書き出しました。`sanmoku --disk {folder}` でマシンを動かして、LRUN 0 と打つと遊べます。"
    ));
    Ok(notes)
}
