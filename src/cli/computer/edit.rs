//! `sanmoku edit`.

use std::path::PathBuf;

use crate::cli::display::DisplayOptions;
use crate::cli::options::MemoryOption;
use crate::cli::{Result, Status, note, tr};
use crate::commands::edit::Request;
use crate::host::Host;
use crate::native::output;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = tr(
        "A listing, a new file's name, or a name from `sanmoku programs` to copy",
        "プログラムのファイルか、新しいファイルの名前。`sanmoku programs` で出てくる名前なら、コピーして開きます",
    ))]
    file: PathBuf,

    #[command(flatten)]
    memory: MemoryOption,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let (host, mut notes) = (Host::usual(), Vec::new());
        let request = Request { file: self.file, memory: self.memory.capacity() };
        output::protect(&request.path(host));
        let mut workbench = request.open(host, &mut notes)?;
        notes.into_iter().for_each(note);
        let shown = self.display.open()?.show(&mut workbench);
        note(workbench.close()?);
        shown.map(|()| Status::Success)
    }
}
