//! The options that say where a screen goes, for every command that has one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{interrupt, note_english as note};
use crate::apps::{App, KeyScript};
use crate::listing;
use crate::machine::Screen;
use crate::native::headless::{self, Headless};
use crate::native::output::{self, Kind, Output};
use crate::native::{Display, Live};

#[derive(clap::Args)]
#[command(next_help_heading = "Screen and keys")]
pub struct DisplayOptions {
    /// Open a window (the default, if there is a display)
    #[arg(long, group = "place")]
    window: bool,
    /// Use this terminal (the default otherwise)
    #[arg(long, group = "place")]
    terminal: bool,
    /// Show nothing, never sleep, and print the last screen as text
    #[arg(long, group = "place")]
    headless: bool,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    /// Press keys as a script says, in lines such as `20 down RIGHT` and `25 up RIGHT`
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Stop after N sixtieths of a second [headless default: a minute after the last key]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Save the last screen as a PNG picture
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Save the sound as a WAV file
    #[arg(long, value_name = "FILE", requires = "headless")]
    wav: Option<PathBuf>,
}

/// A screen that is ready for an app.
pub struct Stage {
    frames: Option<u64>,
    keys: KeyScript,
    screenshot: Option<Output>,
    wav: Option<Output>,
    live: Option<Live>,
}

impl DisplayOptions {
    /// The same options, with `input` kept from being written over by any of them.
    pub fn protecting(self, input: &Path) -> Self {
        output::protect(input);
        self
    }

    pub fn read_keys(&self) -> anyhow::Result<KeyScript> {
        let Some(path) = &self.keys else { return Ok(KeyScript::default()) };
        KeyScript::parse(&listing::decode_text(&super::read_small_file(path)?))
            .with_context(|| path.display().to_string())
    }

    /// Call it before any thread is started, and after whatever is to be printed first.
    pub fn open(self) -> anyhow::Result<Stage> {
        self.open_with(self.read_keys()?)
    }

    /// The same, for a command that has read the keys already so as to claim outputs of its own.
    pub fn open_with(&self, keys: KeyScript) -> anyhow::Result<Stage> {
        let screenshot = Output::claim_if("--screenshot", self.screenshot.as_deref(), Kind::Png)?;
        let wav = Output::claim_if("--wav", self.wav.as_deref(), Kind::Wav)?;
        let open = |display| Live::open(display, self.mute);
        let live = match self {
            Self { headless: true, .. } => None,
            Self { window: true, .. } => Some(open(Display::Window)?),
            Self { terminal: true, .. } => {
                Some(open(Display::Terminal).context("cannot use --terminal")?)
            }
            _ => open(Display::Window).ok().or_else(|| {
                note("There is no display for a window, so trying the terminal.");
                open(Display::Terminal)
                    .inspect_err(|why| note(format_args!("But {why}, so running headless.")))
                    .ok()
            }),
        };
        Ok(Stage { frames: self.frames, keys, screenshot, wav, live })
    }
}

impl Stage {
    pub fn is_headless(&self) -> bool {
        self.live.is_none()
    }

    /// Runs `app` to its end. Headless, the last screen is printed if `prints_screen`.
    pub fn run(self, app: &mut dyn App, prints_screen: bool) -> anyhow::Result<()> {
        let (Self { frames, keys, screenshot, wav, live }, interrupted) = (self, interrupt::flag());
        let prints_screen = prints_screen && live.is_none() && !output::has_stdout();
        match live {
            Some(live) => live.run(app, keys, frames, &interrupted)?,
            None => {
                let sound = wav.as_ref().map(Output::spool).transpose()?;
                let headless =
                    Headless { keys, frames, wav: sound.as_ref(), interrupted: &interrupted };
                let ran = headless.run(app, |message| note(message));
                if let Some((wav, sound)) = wav.zip(sound) {
                    wav.write_spooled(&sound)?;
                }
                ran?;
            }
        }
        if let Some(output) = screenshot {
            output.write(&headless::screenshot(app)?)?;
        }
        if prints_screen {
            io::stdout().write_all(app.view(Screen::ROWS).characters().text().as_bytes())?;
        }
        Ok(())
    }
}
