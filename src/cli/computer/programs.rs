//! `sanmoku programs`.

use std::io::{self, Write};

use anyhow::Context;

use crate::basic::syntax::{Parser, StatementKind};
use crate::cli::Status;
use crate::machine::{Capacity, Program, charset};
use crate::{bundled, listing};

const SECTIONS: [(&str, &str); 3] = [
    ("", "Programs, for `sanmoku run NAME`"),
    (
        "players/tictactoe",
        "Tic-tac-toe players, for `sanmoku play` and `sanmoku match` as basic:NAME",
    ),
    ("players/reversi", "Reversi players, likewise"),
];

pub fn show(name: Option<&str>) -> anyhow::Result<Status> {
    let mut stdout = io::stdout().lock();
    if let Some(name) = name {
        let text = bundled::program(name).with_context(|| {
            format!("no bundled program is called {name}; `sanmoku programs` lists them")
        })?;
        stdout.write_all(text)?;
        return Ok(Status::Success);
    }
    for (folder, heading) in SECTIONS {
        writeln!(stdout, "{heading}:")?;
        for (name, text) in bundled::listings(folder) {
            let mut program = Program::new(Capacity::LARGEST);
            let image = listing::parse(text)?.program_bytes(Capacity::LARGEST)?;
            program.replace(&image).ok().context("a bundled program is too large")?;
            let name = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
            writeln!(stdout, "  {name:26}{:>5} bytes  {}", program.used(), description(&program))?;
        }
        writeln!(stdout)?;
    }
    writeln!(stdout, "`sanmoku programs NAME` prints a listing.")?;
    Ok(Status::Success)
}

/// The first comment, without the pace or the game that it may name.
fn description(program: &Program) -> String {
    let comment = program.lines().find_map(|line| {
        let comment =
            Parser::new(line.text, program).find(|it| it.kind == StatementKind::Comment)?;
        Some(charset::to_text(&line.text[comment.span]))
    });
    let comment = comment.unwrap_or_default();
    listing::without_directives(&comment).trim_matches(['\'', ' ', ',', '.']).into()
}
