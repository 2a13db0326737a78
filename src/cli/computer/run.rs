//! `sanmoku run` and `sanmoku load`.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::apps::{Console, Source, Startup};
use crate::cli::display::DisplayOptions;
use crate::cli::help::Heading;
use crate::cli::options::{MachineSeedOption, MemoryOption, SpeedOption};
use crate::cli::{Result, Status, note, tr};
use crate::host::Host;
use crate::i18n::{Localize, msg};
use crate::machine::{charset, code};
use crate::native::output::{self, Kind, Output};
use crate::storage::Disk;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    speed: SpeedOption,

    #[command(flatten)]
    seed: MachineSeedOption,

    #[command(flatten)]
    memory: MemoryOption,

    #[arg(long, requires = "file", conflicts_with = "headless", help = tr(
        "Load FILE again whenever an editor saves it",
        "エディターで FILE を保存するたびに、読みこみ直します",
    ))]
    watch: bool,

    #[arg(long, value_name = "DIR", help = tr(
        "The folder for SAVE and LOAD [default: `disk` in your data folder]",
        "SAVE と LOAD で使うフォルダー [指定しないとき: データフォルダーの中の `disk`]",
    ))]
    disk: Option<PathBuf>,

    #[arg(long = "type", value_name = "FILE", help = tr(
        "Type these bytes, one whenever the prompt or INPUT waits for a key (`-`: standard input)",
        "マシンが入力を待つたびに、FILE の中身を 1 文字ずつ打ちます (`-` は標準入力)",
    ))]
    typed: Option<PathBuf>,

    #[arg(long, value_name = "FILE", help_heading = Heading::Output, help = tr(
        "Write all that is printed to FILE, or to standard output for `-`",
        "表示した文字を、全部 FILE に書き出します (`-` は標準出力)",
    ))]
    serial: Option<PathBuf>,

    #[arg(long, value_name = "FILE", help_heading = Heading::Output, help = tr(
        "On exit, save all memory from address 0",
        "終わるときに、メモリーの中身をアドレス 0 から全部保存します",
    ))]
    dump: Option<PathBuf>,

    #[arg(long, requires = "headless", help_heading = Heading::Output, help = tr(
        "Print each statement as it runs, and what it changes, on standard error",
        "実行した命令と、変わった変数を、標準エラー出力に表示します",
    ))]
    trace: bool,

    #[arg(long, help_heading = Heading::Output, help = tr(
        "On exit, print how often each line ran, on standard error",
        "終わるときに、それぞれの行を実行した回数を、標準エラー出力に表示します",
    ))]
    profile: bool,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Options {
    pub fn switch_on(self, file: Option<&Path>, runs: bool) -> Result<Status> {
        let host = Host::usual();
        let mut console = Console::new(self.memory.capacity(), self.open_disk(host)?);
        console.pace = self.speed.speed;
        if let Some(file) = file {
            output::protect(file);
            console.open(Source::new(file, host)?, self.watch)?.into_iter().for_each(note);
        }
        if let Some(path) = &self.typed {
            console.type_when_wanted(&host.read_file(path)?);
        }
        let keys = self.display.read_keys()?;
        let serial = Output::claim_if("--serial", self.serial.as_deref(), Kind::Serial)?;
        let dump = Output::claim_if("--dump", self.dump.as_deref(), Kind::MemoryDump)?;
        let stage = self.display.open_with(keys)?;
        let (seed, is_watched) = (self.seed.seed(), !stage.is_headless());
        let has_named_disk = self.disk.is_some();
        console.switch_on(Startup { runs, seed, is_watched, has_named_disk }, host);
        if let Some(serial) = serial {
            console.attach_serial(open_serial(&serial)?);
        }
        if self.trace {
            console.inspector.trace_to(Box::new(BufWriter::new(io::stderr())));
        }
        if self.profile {
            console.inspector.start_profile();
        }

        let ran = stage.show(&mut console);
        if is_watched {
            console.switch_off().into_iter().for_each(note);
        }
        if let Some(dump) = dump {
            dump.write(&console.computer.machine.dump())?;
        }
        ran?;
        console.inspector.finish(&console.computer)?.into_iter().for_each(note);
        Ok(if console.outcome.is_ok() { Status::Success } else { Status::Failure })
    }

    fn open_disk(&self, host: Host) -> Result<Option<Disk>> {
        let Some(folder) = &self.disk else { return Ok(Disk::in_data_folder(host)) };
        fs::create_dir_all(folder).map_err(|cause| {
            msg!(
                "cannot make the folder {folder}: {cause}",
                "フォルダー {folder} を作れません: {cause}",
                folder = folder.display(),
                cause = cause.localize()
            )
        })?;
        Ok(Some(Disk::new(folder, host)))
    }
}

fn open_serial(output: &Output) -> Result<Box<dyn Write>> {
    Ok(match output.path() {
        None if io::stdout().is_terminal() => Box::new(AsText(io::stdout())),
        _ => Box::new(BufWriter::new(output.stream()?)),
    })
}

/// Shows a program's bytes on a terminal as characters, so that none acts as an escape code.
struct AsText<W>(W);

impl<W: Write> Write for AsText<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let lines: Vec<String> =
            bytes.split(|&byte| byte == code::ENTER).map(charset::to_text).collect();
        self.0.write_all(lines.join("\n").as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
