//! What people see and hear. An [`App`] takes events and gives a [`View`]; the window, the terminal
//! and the headless runner only carry those.

mod console;
mod event;
mod headless;
pub mod help;
pub mod inspector;
mod key_script;
mod shell;
pub mod table;
pub mod teaching;
pub mod view;
pub mod workbench;

use std::io;
use std::time::Duration;

pub use console::{Console, Revision, Source, Startup};
pub use event::Event;
pub use help::KeyHelp;
pub use key_script::KeyScript;
pub use shell::{Request, Shell};
pub use view::{Target, View, Viewport};

use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::machine::Hertz;

/// Something that a person works with, sixty frames a second.
pub trait App {
    /// What the window's title shows beside `sanmoku`.
    fn title(&self) -> Message;

    fn handle(&mut self, event: Event);

    /// Lets one sixtieth of a second pass. Trouble that the app can outlive is a notice.
    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError>;

    fn view(&self, viewport: Viewport) -> View;

    /// Its own keys, for the key list.
    fn keys(&self) -> Vec<KeyHelp>;

    /// What the copy key puts on the clipboard.
    fn text_to_copy(&self) -> String;

    /// Whether one of its own keys has just asked for that.
    fn take_copy_request(&mut self) -> bool {
        false
    }

    /// A message to show for a few seconds, or on standard error when headless.
    fn take_notice(&mut self) -> Option<Message> {
        None
    }

    /// The pitch of the frame that has just passed.
    fn tone(&self) -> Option<Hertz> {
        None
    }
}

/// What an app may use in one frame.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub context: &'a Context,
    /// When it must be back, on the host's clock. With none, a frame lasts until its work is done,
    /// so that runs repeat exactly.
    pub deadline: Option<Duration>,
    /// Whether a person is watching, who needs time to see things happen.
    pub is_watched: bool,
}

impl<'a> Frame<'a> {
    pub fn headless(context: &'a Context) -> Self {
        Self { context, deadline: None, is_watched: false }
    }

    /// A frame for a person, which has `time` from now.
    pub fn watched(context: &'a Context, time: Duration) -> Self {
        Self { context, deadline: Some(context.host.now() + time), is_watched: true }
    }

    /// Whether the deadline has passed, or the user has asked to stop.
    pub fn is_over(self) -> bool {
        self.context.is_stopped() || self.deadline.is_some_and(|end| self.context.host.now() >= end)
    }
}

/// What an app is doing at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Busy,
    /// Only a sound is still playing.
    Sounding,
    /// Nothing more will happen without a key.
    Idle,
    Quit,
}

/// A stream that the user asked for could not be written, which ends the run.
#[derive(Debug)]
pub enum OutputError {
    Serial(io::Error),
    Trace(io::Error),
}

impl OutputError {
    pub fn cause(&self) -> &io::Error {
        let (Self::Serial(cause) | Self::Trace(cause)) = self;
        cause
    }
}

impl Localize for OutputError {
    fn localize(&self) -> Message {
        let cause = self.cause().localize();
        match self {
            Self::Serial(_) => msg!(
                "cannot write the serial output: {cause}",
                "シリアル出力を書きこめません: {cause}",
                cause
            ),
            Self::Trace(_) => {
                msg!(
                    "cannot write the trace: {cause}",
                    "実行の記録を書きこめません: {cause}",
                    cause
                )
            }
        }
    }
}
