//! `programs`: what is bundled, or the text of one program.

use serde::{Deserialize, Serialize};

use crate::i18n::{Localize, Message, msg};
use crate::report::{Block, Cell, Document, Report, Table};
use crate::{bundled, listing};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Programs {
    /// The program to give. With none, all are listed.
    pub name: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ProgramsReport {
    Catalog(Vec<Section>),
    Listing(String),
}

#[derive(Serialize)]
pub struct Section {
    pub heading: Message,
    pub programs: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    /// What every command that takes a listing knows it by.
    pub name: String,
    /// The bytes of program area that it needs.
    pub size: usize,
    pub description: Message,
}

#[derive(Debug)]
pub struct NoSuchProgram(pub String);

impl Localize for NoSuchProgram {
    fn localize(&self) -> Message {
        msg!(
            "no bundled program is called {name}; `sanmoku programs` lists them",
            "{name} という名前のプログラムは入っていません。`sanmoku programs` で名前を確かめられます。",
            name = self.0
        )
    }
}

impl Programs {
    pub fn run(self) -> Result<ProgramsReport, NoSuchProgram> {
        let Some(name) = self.name else { return Ok(ProgramsReport::Catalog(catalog())) };
        let text = bundled::program(&name).ok_or(NoSuchProgram(name))?;
        Ok(ProgramsReport::Listing(String::from_utf8_lossy(text).into()))
    }
}

pub fn catalog() -> Vec<Section> {
    let section = |folder: &str, heading| {
        let entry = |(name, text): (&str, &[u8])| {
            let name = if folder.is_empty() { name.into() } else { format!("{folder}/{name}") };
            let size = listing::parse(text).expect("a bundled program loads").size();
            Entry { description: description(&name), name, size }
        };
        Section { heading, programs: bundled::listings(folder).into_iter().map(entry).collect() }
    };
    vec![
        section(
            "",
            msg!(
                "Programs, for `sanmoku run NAME`",
                "プログラム (`sanmoku run 名前` で動かせます)"
            ),
        ),
        section(
            "players/tictactoe",
            msg!(
                "Tic-tac-toe players, for `sanmoku play` and `sanmoku match` as basic:NAME",
                "三目ならべのプレイヤー (`sanmoku play` や `sanmoku match` で basic:名前 と書きます)"
            ),
        ),
        section(
            "players/reversi",
            msg!("Reversi players, likewise", "リバーシのプレイヤー (使い方は同じです)"),
        ),
    ]
}

fn description(name: &str) -> Message {
    match name {
        "3moku" => msg!(
            "Tic-tac-toe: arrows move, space plays",
            "三目ならべ。矢印キーで動き、スペースで打ちます"
        ),
        "hello" => {
            msg!("The smallest program: says hello", "あいさつをする、いちばん小さなプログラム")
        }
        "machine-code" => msg!("MACHINE CODE RACES BASIC", "マシン語と BASIC の速さ比べ"),
        "reversi" => msg!("Reversi to edit", "書きかえて遊べるリバーシ"),
        "reversi7" => msg!("Reversi in seven lines", "7 行で書いたリバーシ"),
        "players/tictactoe/first" => {
            msg!("The first empty square", "はじめに見つけた空きマスに打ちます")
        }
        "players/tictactoe/lines" => msg!("The rule of 3moku", "3moku と同じ考え方で打ちます"),
        "players/tictactoe/perfect" => {
            msg!("Minimax: never loses", "最後まで先読みするので、負けません")
        }
        "players/tictactoe/random" => msg!("Any empty square", "空きマスからランダムに選びます"),
        "players/reversi/alphabeta" => msg!("Alpha-beta", "枝かりをしながら先読みします"),
        "players/reversi/corner" => msg!(
            "A corner if there is one, else any move",
            "かどに打てればかど、ほかはランダムです"
        ),
        "players/reversi/edge" => msg!(
            "An edge square if there is one, else any move",
            "辺に打てれば辺、ほかはランダムです"
        ),
        "players/reversi/first" => msg!(
            "The first legal square in reading order",
            "左上から見て、はじめの打てるマスに打ちます"
        ),
        "players/reversi/greedy" => msg!(
            "The move that flips most, the first on a tie",
            "いちばん多くひっくり返せるマスに打ちます"
        ),
        "players/reversi/minimax" => msg!("Minimax", "全部の手を先読みします"),
        "players/reversi/random" => {
            msg!("Any of the N legal squares", "打てるマスからランダムに選びます")
        }
        "players/reversi/weighted" => msg!(
            "Corners good, their neighbours bad, quiet moves early and big ones late",
            "かどをねらい、はじめは少なく、あとで多く返します"
        ),
        "players/reversi/squares" => {
            msg!("The researchers' table of squares", "研究で使われる、マスの点数表で打ちます")
        }
        "players/reversi/mobility" => {
            msg!("Looks ahead for many legal moves", "打てるマスが多くなるように先読みします")
        }
        "players/reversi/montecarlo" | "players/tictactoe/montecarlo" => {
            msg!("Tries each move in random games", "ランダムな試合で、それぞれの手をためします")
        }
        "players/reversi/pairs" => msg!(
            "Weights for pairs of squares, learnt against squares",
            "squares を相手に学習した、2 マスごとの重みで打ちます"
        ),
        "players/reversi/td" => {
            msg!("Learns a weight for each kind of square", "マスの種類ごとの重みを学習します")
        }
        "players/tictactoe/menace" => {
            msg!("Learns with matchboxes and beads", "マッチ箱とビーズで学習します")
        }
        "players/tictactoe/td" => {
            msg!("Learns what each position is worth", "局面ごとの値 (あたい) を学習します")
        }
        _ => Message::default(),
    }
}

impl Report for ProgramsReport {
    fn document(&self) -> Document {
        let row = |entry: &Entry| {
            let size = msg!("{size} bytes", "{size} バイト", size = entry.size);
            vec![Cell::verbatim(&entry.name), size.into(), entry.description.clone().into()]
        };
        let section = |section: &Section| {
            let rows = section.programs.iter().map(row).collect();
            [
                Block::Heading(section.heading.clone()),
                Block::Table(Table { header: Vec::new(), rows }),
            ]
        };
        let blocks = match self {
            Self::Catalog(sections) => sections.iter().flat_map(section).collect(),
            Self::Listing(text) => text.lines().map(Message::verbatim).map(Block::Text).collect(),
        };
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_program_is_described_and_given_byte_for_byte() {
        for Entry { name, description, .. } in catalog().into_iter().flat_map(|it| it.programs) {
            assert!(!description.is_empty(), "{name}");
            let report = Programs { name: Some(name.clone()) }.run().unwrap();
            let ProgramsReport::Listing(text) = report else { panic!("{name}") };
            assert_eq!(Some(text.as_bytes()), bundled::program(&name));
        }
    }
}
