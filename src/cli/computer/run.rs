//! `sanmoku run` and `sanmoku load`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::apps::{Console, Source};
use crate::basic::Pace;
use crate::cli::display::DisplayOptions;
use crate::cli::memory::MemoryOption;
use crate::cli::{Status, note_english as note, read_small_file};
use crate::machine::{Random, charset, code};
use crate::native::output::{self, Kind, Output};
use crate::storage::Disk;

#[derive(clap::Args)]
pub struct Options {
    /// A multiple of the real pace of 1,000 statements a second, or `max` [default: 1; headless: max]
    #[arg(long, value_name = "N|max")]
    speed: Option<Pace>,
    /// Do `SRND N` just before the run
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-32768..=65535))]
    seed: Option<i32>,
    #[command(flatten)]
    memory: MemoryOption,
    /// Load FILE again whenever an editor saves it
    #[arg(long, requires = "file", conflicts_with = "headless")]
    watch: bool,
    /// The folder for SAVE and LOAD [default: `disk` in your data folder]
    #[arg(long, value_name = "DIR")]
    disk: Option<PathBuf>,
    /// Type these bytes, one whenever the prompt or INPUT waits for a key (`-`: standard input)
    #[arg(long = "type", value_name = "FILE")]
    typed: Option<PathBuf>,
    /// Write all that is printed to FILE, or to standard output for `-`
    #[arg(long, value_name = "FILE")]
    serial: Option<PathBuf>,
    /// On exit, save all memory from address 0
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Print each statement as it runs, and what it changes, on standard error
    #[arg(long, requires = "headless")]
    trace: bool,
    /// On exit, print how often each line ran, on standard error
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Options {
    pub fn switch_on(self, file: Option<&Path>, runs: bool) -> anyhow::Result<Status> {
        let mut console = Console::new(self.memory.capacity(), self.open_disk()?);
        console.pace = self.speed;
        file.into_iter().for_each(output::protect);
        let mut source = file.map(Source::find).transpose()?;
        if let Some(source) = &mut source {
            ensure!(!(self.watch && source.is_bundled()), "a bundled program has no file to watch");
            console.load(source)?.into_iter().for_each(note);
        }
        if let Some(path) = &self.typed {
            console.type_when_wanted(&read_small_file(path)?);
        }
        let keys = self.display.read_keys()?;
        let serial = Output::claim_if("--serial", self.serial.as_deref(), Kind::Serial)?;
        let dump = Output::claim_if("--dump", self.dump.as_deref(), Kind::MemoryDump)?;
        let stage = self.display.open_with(keys)?;
        let is_headless = stage.is_headless();
        let runs = runs && source.is_some();
        match self.seed {
            Some(seed) => console.computer.machine.random = Random::srnd(seed as i16),
            // The real machine draws a number in every idle frame, so no two games are alike.
            None if !is_headless => {
                console.computer.machine.random = Random::from_seed(RandomState::new().hash_one(()))
            }
            None => {}
        }
        if runs {
            console.run_program();
        } else if !is_headless {
            console.show_banner();
        } else if self.disk.is_some() {
            // A script that names no disk must not depend on what its user keeps in slot 0.
            console.autorun();
        }
        if let Some(serial) = serial {
            console.attach_serial(open_serial(&serial)?);
        }
        if let Some(source) = source.filter(|_| self.watch) {
            console.watch(source, runs);
        }
        if self.trace {
            console.inspector.trace_to(Box::new(BufWriter::new(io::stderr())));
        }
        if self.profile {
            console.inspector.start_profile();
        }

        let ran = stage.run(&mut console, true);
        if !is_headless {
            report_unsaved(&mut console);
        }
        if let Some(dump) = dump {
            dump.write(&console.computer.machine.dump())?;
        }
        ran?;
        console.inspector.finish(&console.computer, &mut io::stderr())?;
        Ok(if console.outcome.is_ok() { Status::Success } else { Status::Failure })
    }

    fn open_disk(&self) -> anyhow::Result<Option<Disk>> {
        let Some(folder) = &self.disk else {
            return Ok(Disk::usual());
        };
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Some(Disk::new(folder)))
    }
}

fn report_unsaved(console: &mut Console) {
    match console.keep_unsaved() {
        Ok(None) => {}
        Ok(Some(path)) => note(format_args!(
            "The program was not saved. LOAD \"unsaved\" brings it back from {}",
            path.display()
        )),
        Err(error) => note(format_args!(
            "warning: {error:#}. Here it is:\n{}",
            crate::apps::App::text_to_copy(console)
        )),
    }
}

fn open_serial(output: &Output) -> anyhow::Result<Box<dyn Write>> {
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
