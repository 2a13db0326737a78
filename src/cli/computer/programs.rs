//! `sanmoku programs`.

use std::io::{self, Write};

use crate::cli::{Result, Status, language, tr};
use crate::commands::programs::{Entry, Programs, ProgramsReport, Section};

pub fn print(name: Option<&str>) -> Result<Status> {
    let text = match (Programs { name: name.map(Into::into) }).run()? {
        ProgramsReport::Catalog(sections) => in_columns(&sections),
        ProgramsReport::Listing(text) => text,
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Status::Success)
}

/// A report's table would set the descriptions flush right, and each section at its own width.
fn in_columns(sections: &[Section]) -> String {
    let (language, bytes) = (language(), tr("bytes", "バイト"));
    let mut text = String::new();
    for Section { heading, programs } in sections {
        text += &format!("{}:\n", heading.get(language));
        for Entry { name, size, description } in programs {
            text += &format!("  {name:26}{size:>5} {bytes}  {}\n", description.get(language));
        }
        text += "\n";
    }
    text + tr(
        "`sanmoku programs NAME` prints a listing.\n",
        "`sanmoku programs 名前` で、プログラムの中身を表示できます。\n",
    )
}
