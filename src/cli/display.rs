//! The options that say where a screen goes, for every command that has one.

use std::io::{self, Write};
use std::path::PathBuf;

use super::execute::context;
use super::help::Heading;
use super::options::number;
use super::{Result, language, note, tr};
use crate::apps::{App, KeyScript, Viewport};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::listing;
use crate::native::headless::{self, Headless};
use crate::native::output::{self, Kind, Output};
use crate::native::{Display, Live};

#[derive(clap::Args)]
#[command(next_help_heading = Heading::Screen)]
pub struct DisplayOptions {
    #[arg(long, group = "place", help = tr(
        "Open a window (the default, if there is a display)",
        "ウィンドウを開きます (開けるなら、指定しなくてもこうなります)",
    ))]
    window: bool,

    #[arg(long, group = "place", help = tr(
        "Use this terminal (the default otherwise)",
        "このターミナルの中に表示します (ウィンドウを開けないときは、こうなります)",
    ))]
    terminal: bool,

    #[arg(long, group = "place", help = tr(
        "Show nothing, never sleep, and print the last screen as text",
        "画面を出さずに全速力で動かし、最後の画面を文字で表示します",
    ))]
    headless: bool,

    #[arg(long, conflicts_with_all = ["terminal", "headless"], help = tr(
        "Fill the whole screen with the window. Ctrl+Q quits",
        "ウィンドウを画面いっぱいに広げます。Ctrl+Q で終わります",
    ))]
    fullscreen: bool,

    #[arg(long, help = tr("Make no sound", "音を出しません"))]
    mute: bool,

    #[arg(long, value_name = "FILE", help = tr(
        "Press keys as a script says, in lines such as `20 down RIGHT` and `25 up RIGHT`",
        "ファイルに書いたとおりにキーをおします。`20 down RIGHT` や `25 up RIGHT` のように、1 行ずつ書きます",
    ))]
    keys: Option<PathBuf>,

    #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX), help = tr(
        "Stop after N sixtieths of a second [headless default: a minute after the last key]",
        "N フレーム (1 フレームは 60 分の 1 秒) で止めます [--headless で指定しないとき: 最後のキーの 1 分後]",
    ))]
    frames: Option<u64>,

    #[arg(long, value_name = "FILE", help = tr(
        "Save the last screen as a PNG picture",
        "最後の画面を PNG の画像にして保存します",
    ))]
    screenshot: Option<PathBuf>,

    #[arg(long, value_name = "FILE", requires = "headless", help = tr(
        "Save the sound as a WAV file",
        "音を WAV ファイルに保存します",
    ))]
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
    /// The same options, with a window that fills the screen if `is_wanted`.
    pub fn full_screen_if(self, is_wanted: bool) -> Self {
        Self { fullscreen: self.fullscreen || is_wanted, ..self }
    }

    pub fn read_keys(&self) -> Result<KeyScript> {
        let Some(path) = &self.keys else { return Ok(KeyScript::default()) };
        let script = KeyScript::parse(&listing::decode_text(&Host::usual().read_file(path)?));
        Ok(script.map_err(|error| error.localize().about(path.display()))?)
    }

    /// Call it before any thread is started, and after whatever is to be printed first.
    pub fn open(self) -> Result<Stage> {
        self.open_with(self.read_keys()?)
    }

    /// The same, for a command that has read the keys already so as to claim outputs of its own.
    pub fn open_with(&self, keys: KeyScript) -> Result<Stage> {
        let screenshot = Output::claim_if("--screenshot", self.screenshot.as_deref(), Kind::Png)?;
        let wav = Output::claim_if("--wav", self.wav.as_deref(), Kind::Wav)?;
        let window = if self.fullscreen { Display::FullScreen } else { Display::Window };
        let open = |display| Live::open(display, self.mute, language()).map_err(|it| it.localize());
        let live = match self {
            Self { headless: true, .. } => None,
            Self { window: true, .. } => Some(open(window)?),
            Self { terminal: true, .. } => Some(open(Display::Terminal).map_err(|why| {
                msg!("cannot use --terminal: {why}", "--terminal は使えません: {why}", why)
            })?),
            _ => tries_window().then(|| open(window).ok()).flatten().or_else(|| {
                note(msg!(
                    "There is no display for a window, so trying the terminal.",
                    "ウィンドウを開けないので、ターミナルに表示してみます。"
                ));
                let say_why = |why: &Message| {
                    note(msg!(
                        "Running headless: {why}.",
                        "画面を出さずに動かします: {why}。",
                        why = *why
                    ));
                };
                open(Display::Terminal).inspect_err(say_why).ok()
            }),
        };
        Ok(Stage { frames: self.frames, keys, screenshot, wav, live })
    }
}

/// Windows and macOS have no `DISPLAY` that a script or a test could take away, so they set this.
fn tries_window() -> bool {
    std::env::var_os("SANMOKU_NO_WINDOW").is_none_or(|it| it.is_empty())
}

impl Stage {
    pub fn is_headless(&self) -> bool {
        self.live.is_none()
    }

    /// Runs `app` to its end. Headless, its last view is printed.
    pub fn show(self, app: &mut dyn App) -> Result<()> {
        let (Self { frames, keys, screenshot, wav, live }, context) = (self, &context());
        let prints_view = live.is_none() && !output::has_stdout();
        match live {
            Some(live) => live.run(app, keys, frames, context)?,
            None => {
                let sound = wav.as_ref().map(Output::spool).transpose()?;
                let ran = Headless { keys, frames, wav: sound.as_ref(), context }.run(app, note);
                if let Some((wav, sound)) = wav.zip(sound) {
                    wav.write_spooled(&sound)?;
                }
                ran?;
            }
        }
        if let Some(output) = screenshot {
            output.write(&headless::screenshot(app, language()))?;
        }
        if prints_view {
            io::stdout().write_all(app.view(Viewport::plain(language())).text().as_bytes())?;
        }
        Ok(())
    }
}
