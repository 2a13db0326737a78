//! `sanmoku game`.

use std::path::{Path, PathBuf};

use crate::apps::{Console, Startup};
use crate::basic::Pace;
use crate::cli::computer::speed;
use crate::cli::display::DisplayOptions;
use crate::cli::execute::{context, finish, print, with_notes};
use crate::cli::options::{self, JsonOption, PlayerOptions, number};
use crate::cli::{Result, Status, language, note, tr};
use crate::commands::Command;
use crate::commands::game::{GameReport, Request};
use crate::games::Game;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Running;
use crate::players::PlayerName;
use crate::report::Report;
use crate::standalone::disk::{self, WriteError};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = tr(
        "Your listing, or a bundled player, with any parameters",
        "自分のプログラムか、はじめから入っているプレイヤー。パラメーターも付けられます",
    ))]
    player: PlayerName,

    #[arg(long, value_parser = options::game(), help = tr(
        "The game: reversi or tictactoe [default: the one that the player calls for, else reversi]",
        "ゲーム。reversi (リバーシ) か tictactoe (三目ならべ) [指定しないとき: プレイヤーに合うほう、なければ reversi]",
    ))]
    game: Option<Game>,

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

    #[arg(long, value_name = "N|max", default_value = "max", value_parser = speed, help = tr(
        "Play at a multiple of a real board's pace; 1 shows how long your friend will wait",
        "本物のマシンの何倍の速さで遊ぶか。1 にすると、本物での待ち時間がわかります",
    ))]
    speed: Pace,

    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(-32768..=65535), help = tr(
        "Do `SRND N` just before playing",
        "遊ぶ直前に `SRND N` を実行します",
    ))]
    seed: Option<i32>,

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
        let (request, context) = (Request { player, game, limits: limits.limits() }, context());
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
        console.pace = Some(speed);
        let (seed, is_watched) = (seed.map(|seed| seed as i16), !stage.is_headless());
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
