//! What a solve has proven.

use serde::Serialize;

use crate::games::{Color, Game, Position, Scoring, Square};
use crate::i18n::{Message, Noun, count, msg};
use crate::jobs::{Ending, Run};
use crate::report::{Block, Cell, Diagram, Document, Fact, Label, Report, Table};
use crate::solver::{Bounds, SolveJob};
use crate::sorting::Arrange;
use crate::text::signed;

pub struct Solved<'a> {
    pub job: &'a SolveJob,
    pub run: Run,
}

#[derive(Serialize)]
struct Data {
    game: Game,
    board: Position,
    to_move: Color,
    value: Option<i32>,
    #[serde(flatten)]
    bounds: Bounds,
    complete: bool,
    best: Option<String>,
    record: String,
    discs: Option<[u32; 2]>,
    nodes: u64,
    time: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveValue>>,
}

#[derive(Serialize)]
struct Time {
    seconds: f64,
}

#[derive(Serialize)]
struct MoveValue {
    r#move: Square,
    value: i32,
}

impl Report for Solved<'_> {
    fn document(&self) -> Document {
        let (position, solution) = (self.position(), self.job.solution());
        let mut blocks = vec![
            Block::Diagram(Diagram::whole(position)),
            // With the board above it, this line can be read back as a board file.
            Block::Notes(vec![msg!("{mover} to move", "{mover}番", mover = self.sides()[0])]),
            Block::Facts(self.facts()),
        ];
        if !solution.game.plies().is_empty() {
            let numbered = solution.game.plies().iter().zip(self.job.opening().plies().len() + 1..);
            let labels = numbered.map(|(&ply, number)| (ply.square, Label::Move(number, ply)));
            blocks.push(Block::Diagram(Diagram {
                labels: labels.collect(),
                ..Diagram::whole(position)
            }));
        }
        if !solution.moves.is_empty() {
            blocks.push(Block::Annotated(self.move_table()));
        }
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        let (position, solution) = (self.position(), self.job.solution());
        let first_move = solution.game.plies().first().map(|ply| ply.square.to_string());
        Data {
            game: position.game(),
            board: position,
            to_move: position.to_move(),
            value: solution.bounds.exact(),
            bounds: solution.bounds,
            complete: self.job.is_complete(),
            best: if position.must_pass() { Some("pass".into()) } else { first_move },
            record: solution.game.to_string(),
            discs: self.end().map(|end| Color::BOTH.map(|side| end.discs(side).len())),
            nodes: solution.nodes,
            time: Time { seconds: self.run.time.as_secs_f64() },
            moves: self.job.settings().every_move.then(|| self.ranked_moves()),
        }
    }
}

impl Solved<'_> {
    fn position(&self) -> Position {
        self.job.solution().game.start()
    }

    /// The side to move, and the other.
    fn sides(&self) -> [Message; 2] {
        let (game, mover) = (self.position().game(), self.position().to_move());
        [game.side(mover), game.side(!mover)]
    }

    /// The end of the perfect game, if the solve got that far.
    fn end(&self) -> Option<Position> {
        Some(self.job.solution().game.position()).filter(Position::is_over)
    }

    /// The moves whose values are known, best first.
    fn ranked_moves(&self) -> Vec<MoveValue> {
        let mut moves = self.job.solution().moves.clone();
        moves.arrange_by_key(|&(_, value)| -value);
        moves.into_iter().map(|(r#move, value)| MoveValue { r#move, value }).collect()
    }

    pub fn effort(&self) -> Message {
        let (nodes, seconds) = (self.job.solution().nodes, self.run.time.as_secs_f64());
        msg!(
            "{nodes} in {seconds:.2} s",
            "{nodes}、{seconds:.2} 秒",
            nodes = count(nodes, Noun::Node)
        )
    }

    /// How far a running solve has come.
    pub fn progress(&self) -> Message {
        let solution = self.job.solution();
        let (lower, upper) = (signed(solution.bounds.lower), signed(solution.bounds.upper));
        let (done, all) = (solution.moves.len(), self.position().moves().len());
        if lower != upper {
            msg!(
                "the value is between {lower} and {upper}",
                "値は {lower} から {upper} までの間です。"
            )
        } else if self.end().is_none() {
            msg!(
                "the value is {lower}; finding the perfect game",
                "値は {lower} です。最善の手順をさがしています。"
            )
        } else {
            msg!(
                "the value is {lower}; {done} of {all} moves valued",
                "値は {lower} です。{all} 手のうち {done} 手の値がわかりました。"
            )
        }
    }

    fn facts(&self) -> Vec<(Message, Fact)> {
        let (opening, game) = (self.job.opening(), &self.job.solution().game);
        let mut facts = vec![(msg!("Value", "値"), self.verdict().into())];
        let [mover, _] = self.sides();
        if self.position().is_over() {
            facts.push((
                msg!("Note", "お知らせ"),
                msg!("the game is over", "試合は終わっています。").into(),
            ));
        } else if self.position().must_pass() {
            let pass =
                msg!("{mover} must pass", "{mover}は打てるマスがないので、パスします。", mover);
            facts.push((msg!("Note", "お知らせ"), pass.into()));
        }
        if !opening.plies().is_empty() {
            facts.push((msg!("Played first", "先に打った手"), Fact::Record(opening.clone())));
        }
        if !game.plies().is_empty() {
            let name = match self.end() {
                Some(_) => msg!("Perfect game", "最善の手順"),
                None => msg!("Perfect game so far", "最善の手順 (とちゅうまで)"),
            };
            facts.push((name, Fact::Record(game.clone())));
        }
        if let Some(end) = self.end().filter(|end| end.game() == Game::Reversi) {
            facts.push((msg!("Final count", "最後の石の数"), self.final_count(&end).into()));
        }
        facts.push((msg!("Searched", "調べた量"), self.effort().into()));
        let why = self.run.ending.filter(|_| !self.job.is_complete()).map(|ending| match ending {
            Ending::OutOfTime => msg!(
                "by the time limit; all that is shown is proven",
                "時間切れです。ここに出ていることは、どれも確かです。"
            ),
            _ => msg!(
                "by Ctrl-C; all that is shown is proven",
                "Ctrl-C で止めました。ここに出ていることは、どれも確かです。"
            ),
        });
        facts.extend(why.map(|why| (msg!("Stopped", "止まった理由"), why.into())));
        facts
    }

    fn verdict(&self) -> Message {
        let ([mover, other], bounds) = (self.sides(), self.job.solution().bounds);
        let winner = if bounds.lower > 0 { mover.clone() } else { other.clone() };
        let (lower, upper) = (signed(bounds.lower), signed(bounds.upper));
        let Some(lead) = bounds.exact().map(i32::abs) else {
            let range = msg!(
                "not proven; between {lower} and {upper} for {mover}.",
                "読み切れていません。{mover} から見て {lower} から {upper} までの間です。",
                mover
            );
            let safe = |side: Message| {
                msg!("So {side} does not lose.", "{side} の負けはありません。", side)
            };
            let outlook = match (bounds.lower, bounds.upper) {
                (1.., _) | (_, ..0) => {
                    Some(msg!("So {winner} wins.", "勝つのは {winner} です。", winner))
                }
                (0, _) => Some(safe(mover)),
                (_, 0) => Some(safe(other)),
                _ => None,
            };
            return Message::sentences([range].into_iter().chain(outlook));
        };
        match self.position().game() {
            _ if lead == 0 => msg!(
                "0 for {mover}: with perfect play, a draw",
                "{mover} から見て 0 です。最善の手を続けると、引き分けです。",
                mover
            ),
            Game::Reversi => msg!(
                "{lower} for {mover}: with perfect play, {winner} wins by {lead}",
                "{mover} から見て {lower} です。最善の手を続けると、{winner} が {lead} 石差で勝ちます。",
                mover,
                winner
            ),
            Game::TicTacToe => msg!(
                "{lower} for {mover}: with perfect play, {winner} wins",
                "{mover} から見て {lower} です。最善の手を続けると、{winner} が勝ちます。",
                mover,
                winner
            ),
        }
    }

    fn final_count(&self, end: &Position) -> Message {
        let [black, white] = Color::BOTH.map(|color| end.discs(color).len());
        match (end.empty().len(), self.job.settings().scoring) {
            (0, _) => msg!("black {black}, white {white}", "黒 {black}、白 {white}"),
            (empty, Scoring::Tournament) if black != white => msg!(
                "black {black}, white {white}, and {empty} empty (for the winner)",
                "黒 {black}、白 {white}、空き {empty} マス (勝ったほうに足します)"
            ),
            (empty, _) => msg!(
                "black {black}, white {white}, and {empty} empty (not counted)",
                "黒 {black}、白 {white}、空き {empty} マス (数えません)"
            ),
        }
    }

    fn move_table(&self) -> Table {
        let row = |MoveValue { r#move, value }| {
            let is_best = Some(value) == self.job.solution().bounds.exact();
            let (remark, heat) = if is_best {
                (msg!("best", "最善の手"), 0.25)
            } else {
                (Message::default(), 0.0)
            };
            let texts = [Message::verbatim(r#move), Message::verbatim(signed(value)), remark];
            texts.map(|text| Cell { text, heat }).into()
        };
        let [mover, _] = self.sides();
        let value = msg!("Value for {mover}", "{mover} から見た値", mover);
        Table {
            header: vec![msg!("Move", "手"), value, Message::default()],
            rows: self.ranked_moves().into_iter().map(row).collect(),
        }
    }
}
