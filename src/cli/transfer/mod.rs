//! `sanmoku send` and `sanmoku receive`.

mod port;
mod pretend;

use std::io::Write;
use std::path::{Path, PathBuf};

use super::execute::{context, print, with_notes};
use super::help::examples;
use super::options::{JsonOption, WriteOption, number};
use super::progress::Bar;
use super::{Result, Status, language, note, tr};
use crate::commands::transfer::{Request, TransferReport, as_listing};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::machine::FileId;
use crate::native::output::Kind;
use crate::storage::Disk;
use crate::transfer::{BOARD_SLOTS, Image, Place, Transfer};
use port::Port;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(
        about = tr(
            "Send a listing, or a game's slots, to a real board over a serial port",
            "プログラムやゲームのスロットを、シリアルポートで本物のマシンに送ります",
        ),
        after_help = examples("sanmoku send 3moku\nsanmoku send game.bas --slot 1 --port COM3\nsanmoku send --disk my-game"),
    )]
    Send {
        #[arg(required_unless_present_any = ["disk", "list"], conflicts_with = "disk", help = tr(
            "A listing, a bundled program or a named save",
            "プログラムのファイルか、付属のプログラムや保存したプログラムの名前",
        ))]
        file: Option<PathBuf>,
        #[arg(long, value_name = "N", value_parser = slot(), conflicts_with = "disk", help = tr(
            "Also save it in the board's slot N",
            "本物のマシンのスロット N にも保存します",
        ))]
        slot: Option<u8>,
        #[arg(long, value_name = "DIR", help = tr(
            "Write slots 0 to 3 of DIR into the board's slots",
            "DIR のスロット 0 から 3 を、本物のマシンのスロットに書きこみます",
        ))]
        disk: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    #[command(
        about = tr(
            "Fetch the program, or the slots, of a real board over a serial port",
            "本物のマシンのプログラムやスロットを、シリアルポートで受け取ります",
        ),
        after_help = examples("sanmoku receive -o mine.bas\nsanmoku receive --slot 2 -o two.bas\nsanmoku receive --disk my-board"),
    )]
    #[command(mut_arg("json", |it| it.requires("target")), group = clap::ArgGroup::new("target").args(["output", "disk"]))]
    Receive {
        #[command(flatten)]
        output: WriteOption,
        #[arg(long, value_name = "N", value_parser = slot(), conflicts_with = "disk", help = tr(
            "Fetch the board's slot N, and not what is in its memory",
            "メモリーのプログラムではなく、スロット N を受け取ります",
        ))]
        slot: Option<u8>,
        #[arg(long, value_name = "DIR", help = tr(
            "Fetch slots 0 to 3 into DIR, whose own must be empty",
            "スロット 0 から 3 を DIR に受け取ります。DIR のそのスロットは空にしておいてください",
        ))]
        disk: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    #[command(hide = true, about = tr("Act as a board, for tests", "テスト用に、本物のマシンのふりをします"))]
    PretendBoard {
        #[arg(value_parser = number(1..=1000u32), help = tr("A multiple of the real pace", "本物の何倍の速さにするか"))]
        speed: u32,
    },
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[arg(long, help = tr(
        "The serial port, such as COM3 or /dev/ttyUSB0 [default: the one USB adapter]",
        "シリアルポート。COM3 や /dev/ttyUSB0 など [指定しないとき: つながっている USB アダプター]",
    ))]
    port: Option<String>,
    #[arg(long, conflicts_with = "json", help = tr("Only list the serial ports", "シリアルポートの一覧だけを表示します"))]
    list: bool,
    #[command(flatten)]
    json: JsonOption,
}

fn slot() -> impl Fn(&str) -> Result<u8, String> + Clone + Send + Sync + 'static {
    number(0..=FileId::LAST_SLOT)
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::PretendBoard { speed } => pretend::run(speed),
            Self::Send { options, .. } | Self::Receive { options, .. } if options.list => {
                writeln!(
                    std::io::stdout(),
                    "{}",
                    port::listed(&port::available()).get(language())
                )?;
                Ok(Status::Success)
            }
            Self::Send { file, slot, disk, options } => {
                let request = match disk {
                    Some(disk) => Request::SendSlots { disk },
                    None => Request::Send { file: file.unwrap_or_default(), slot },
                };
                options.carry_out(&request, |_, _| Ok(()))
            }
            Self::Receive { disk: Some(folder), options, .. } => {
                let disk = empty_disk(&folder)?;
                options.carry_out(&Request::ReceiveSlots, |place, image| match place {
                    Place::Slot(slot) => Ok(disk.save(&FileId::Slot(slot), &image[..])?),
                    Place::Memory => Ok(()),
                })
            }
            Self::Receive { output, slot, options, .. } => {
                let output = output.claim(Kind::Listing)?;
                options.carry_out(&Request::Receive { slot }, |_, image| {
                    output.write(as_listing(image).as_bytes())
                })
            }
        }
    }
}

fn empty_disk(folder: &Path) -> Result<Disk> {
    let disk = Disk::new(folder, Host::usual());
    match (0..BOARD_SLOTS).find(|&slot| !matches!(disk.load(&FileId::Slot(slot)), Ok(None))) {
        Some(slot) => Err(msg!(
            "{folder} has a program in slot {slot} already; give --disk a new folder",
            "{folder} のスロット {slot} には、もうプログラムがあります。--disk には新しいフォルダーを指定してください。",
            folder = folder.display()
        ))?,
        None => Ok(disk),
    }
}

impl Options {
    fn carry_out(
        self,
        request: &Request,
        keep: impl Fn(Place, &Image) -> Result<()>,
    ) -> Result<Status> {
        let mut transfer = with_notes(|notes| request.prepare(Host::usual(), notes))?;
        let name = match self.port {
            Some(name) => name,
            None => port::choose(&port::available())
                .inspect(|name| note(msg!("Using {name}.", "{name} を使います。")))?,
        };
        converse(&mut transfer, Port::open(&name)?);
        for (place, image) in &transfer.log().received {
            keep(*place, image)?;
        }
        let report = TransferReport::of(request, &transfer);
        let status = print(&report, self.json.json)?;
        match transfer.ending() {
            Some(Err(error)) => Err(error.localize().about(&name))?,
            _ => Ok(status),
        }
    }
}

/// Steps `transfer` to its end, under a progress bar.
fn converse(transfer: &mut Transfer, mut port: Port) {
    const STEPS: f32 = 1000.0;
    let (bar, mut noted) = (Bar::new("{msg} {wide_bar}", Some(STEPS as u64)), Message::default());
    let (context, mut buffer) = (context(), [0; 1024]);
    while transfer.ending().is_none() {
        if context.is_stopped() {
            transfer.stop();
        }
        let reply = port.read(&mut buffer).map(|it| transfer.step(it, context.host.now()));
        if reply.and_then(|reply| port.write(&reply)).is_err() {
            transfer.lose_line();
        }
        let stage = transfer.stage();
        bar.show((stage.done * STEPS) as u64, stage.title.get(language()).into());
        // A log has no bar, but should still show that something is happening.
        if bar.is_hidden() && stage.title != noted {
            note(&stage.title);
            noted = stage.title.clone();
        }
    }
}
