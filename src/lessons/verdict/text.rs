//! A verdict as plain text, for a terminal.

use super::{FailingMove, Screens, Verdict};
use crate::apps::view::Board;
use crate::games::Square;
use crate::i18n::{Message, msg};
use crate::lessons::checks::side;
use crate::lessons::page::board_rows;
use crate::machine::charset;
use crate::players::Score;
use crate::text::{indented, printable, wrapped};

const WIDTH: usize = 80;

impl Verdict {
    /// All but its warnings and its next step, in paragraphs.
    pub fn text(&self) -> Message {
        let mut parts = vec![paragraph(&self.summary)];
        parts.extend(self.screens.as_ref().map(Screens::text));
        parts.extend(self.failing_move.iter().flat_map(FailingMove::paragraphs));
        let line = self.line.as_ref().map(|it| format!("    {} {}", it.number, it.text));
        parts.extend(line.map(Message::verbatim));
        parts.push(paragraph(&self.advice));
        parts.retain(|part| !part.is_empty());
        let ended = parts.iter().map(|part| part.map(|text| format!("{}\n", text.trim_end())));
        Message::lines(ended).map(|text| text.trim_end().into())
    }
}

/// Each message starts a new line.
fn paragraph(messages: &[Message]) -> Message {
    let wrap = |text: &str| wrapped(&printable(text), WIDTH).join("\n");
    Message::lines(messages.iter().map(|message| message.map(wrap)))
}

impl Screens {
    fn text(&self) -> Message {
        let cell = |&code: &u8| [if code == 0 { '.' } else { charset::to_char(code) }, ' '];
        let cells = |row: &Vec<u8>| row.iter().flat_map(cell).collect::<String>();
        let rows = self.before.iter().zip(&self.after).map(|(before, after)| {
            Message::verbatim(format!("    {}     {}", cells(before), cells(after).trim_end()))
        });
        let header = msg!("    before             after", "    おす前             おしたあと");
        Message::lines([header].into_iter().chain(rows))
    }
}

impl FailingMove {
    fn paragraphs(&self) -> [Message; 4] {
        let position = self.situation.position();
        let key = msg!(
            "You are {me}. The numbers are the squares that you may take.",
            "あなたは {me} です。数字は、いま打てるマスの番号です。",
            me = side(position.game(), position.to_move())
        );
        let cell = |square| {
            let number = position.game().number_of(square);
            match position.moves().contains(square) {
                true if Some(square) == self.taken() => format!("{:^4}", format!("[{number}]")),
                true => format!("{number:^4}"),
                false => format!("{:^4}", position.symbol(square)),
            }
        };
        // A square has one name here, its number, so the sides have no letters.
        let board =
            Message::verbatim(indented(&board_rows(&Board::new(position), cell).join("\n"), 4));
        [key, board, paragraph(&self.reasons), self.score_table()]
    }

    /// The squares' numbers over their right scores and those that the program printed.
    fn score_table(&self) -> Message {
        let position = self.situation.position();
        let row = |cell: &dyn Fn(Square) -> String| -> String {
            position.moves().into_iter().map(|square| format!(" {:>4}", cell(square))).collect()
        };
        let values = |scores: &[Score]| {
            let score_of = |square| scores.iter().find(|score| score.square == square);
            let cell = |square| score_of(square).map_or("-".into(), |it| it.value.to_string());
            (!scores.is_empty()).then(|| row(&cell))
        };
        let right =
            values(&self.right_scores).map(|it| msg!("    score {it}", "    正しい点数  {it}"));
        let printed =
            values(&self.printed_scores).map(|it| msg!("    yours {it}", "    あなたの点数{it}"));
        if right.is_none() && printed.is_none() {
            return Message::default();
        }
        let numbers = row(&|square| position.game().number_of(square).to_string());
        let header = msg!("    square{numbers}", "    マス        {numbers}");
        Message::lines([header].into_iter().chain(right).chain(printed))
    }
}
