//! The options that say where a screen goes, for every command that has one.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::{interrupt, note};
use crate::front::headless::{self, Headless};
use crate::front::{App, Display, KeyScript, Live};
use crate::listing;
use crate::machine::Screen;

#[derive(clap::Args, Default)]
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
    options: DisplayOptions,
    keys: KeyScript,
    live: Option<Live>,
}

impl DisplayOptions {
    /// Call it before any thread is started, and after whatever is to be printed first.
    pub fn open(self) -> anyhow::Result<Stage> {
        let keys = match &self.keys {
            Some(path) => (super::read_small_file(path)).and_then(|bytes| {
                KeyScript::parse(&listing::decode_text(&bytes))
                    .with_context(|| path.display().to_string())
            })?,
            None => KeyScript::default(),
        };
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
        Ok(Stage { options: self, keys, live })
    }
}

impl Stage {
    pub fn is_headless(&self) -> bool {
        self.live.is_none()
    }

    /// Runs `app` to its end. Headless, the last screen is printed if `prints_screen`.
    pub fn run(self, app: &mut dyn App, prints_screen: bool) -> anyhow::Result<()> {
        let (Self { options, keys, live }, interrupted) = (self, interrupt::flag());
        let prints_screen = prints_screen && live.is_none();
        match live {
            Some(live) => live.run(app, keys, options.frames, &interrupt::flag_with_hangup())?,
            None => {
                let wav = options.wav.as_deref();
                let headless =
                    Headless { keys, frames: options.frames, wav, interrupted: &interrupted };
                headless.run(app, |message| note(message))?;
            }
        }
        if let Some(path) = &options.screenshot {
            headless::save_screenshot(app, path)?;
        }
        if prints_screen {
            io::stdout().write_all(app.view(Screen::ROWS).characters().text().as_bytes())?;
        }
        Ok(())
    }
}
