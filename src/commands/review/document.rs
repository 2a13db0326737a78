//! A review in words and pictures.

use super::Reviewed;
use crate::analysis::values::Assessment;
use crate::games::transcript::{self, subject};
use crate::games::{Color, Game, Ply};
use crate::i18n::{HAS_FLAGS, Message, msg};
use crate::jobs::Ending;
use crate::report::{Block, Cell, Diagram, Document, Fact, Invocation, Table};

impl Reviewed<'_> {
    /// For a terminal, in which the last lines are those that stay in view.
    pub(super) fn text(&self) -> Document {
        let mut blocks = self.game();
        blocks.extend(self.table());
        blocks.extend(self.graph());
        blocks.extend(self.key_moves(false));
        if !self.review.key_moves().is_empty() {
            blocks.push(Block::Command(Invocation::replay(&self.review.record).into()));
            blocks.push(Block::Notes(vec![msg!(
                "There, K lets you try each key move again.",
                "そこで K をおすと、分かれ目の手を打ち直せます。"
            )]));
        }
        Document { blocks, ..Document::default() }
    }

    pub(super) fn page(&self) -> Document {
        let mut blocks = self.graph();
        blocks.extend(self.key_moves(true));
        blocks.push(Block::Heading(msg!("Every move", "すべての手")));
        blocks.extend(self.game());
        blocks.extend(self.table());
        // The first heading would leave an empty section before it.
        if let Some(Block::Heading(text)) = blocks.first() {
            blocks[0] = Block::Verdict(text.clone());
        }
        let title = match (&self.details.black, &self.details.white) {
            (Some(black), Some(white)) => msg!("{black} v {white}", "{black} 対 {white}"),
            _ => msg!("The review of a game", "試合のふり返り"),
        };
        Document { title, subtitle: self.result(), blocks }
    }

    fn result(&self) -> Message {
        let end = self.review.record.position();
        if end.is_over() {
            transcript::result(&end)
        } else {
            msg!("Unfinished", "試合のとちゅう")
        }
    }

    fn game(&self) -> Vec<Block> {
        let (record, facts) = (&self.review.record, self.details.facts());
        let facts = Vec::from_iter(facts.into_iter().map(|(name, fact)| (name, fact.into())));
        let game = [
            Block::Diagram(Diagram::whole(record.position())),
            Block::Notes(vec![self.result()]),
            Block::Records(vec![record.clone()]),
        ];
        (!facts.is_empty()).then_some(Block::Facts(facts)).into_iter().chain(game).collect()
    }

    fn table(&self) -> Vec<Block> {
        let moves = self.review.record.plies().iter().zip(&self.review.assessments).zip(1..);
        let rows: Vec<_> =
            moves.filter_map(|((&ply, &it), number)| Some(row(number, ply, it?))).collect();
        let mut blocks = Vec::new();
        if !rows.is_empty() {
            let header = vec![
                msg!("Move", "手"),
                msg!("Side", "番"),
                msg!("Before", "打つ前"),
                msg!("After", "打った後"),
                Message::default(),
            ];
            blocks.push(Block::Annotated(Table { header, rows }));
            blocks.push(Block::Facts(Color::BOTH.map(|side| self.mistakes_of(side)).into()));
        }
        let notes = self.review.basis().key().into_iter().chain(self.ending_note());
        let notes = Message::sentences(notes);
        blocks.extend((!notes.is_empty()).then_some(Block::Text(notes)));
        blocks
    }

    /// Why not every move is proven, if that is so.
    fn ending_note(&self) -> Option<Message> {
        let assessments = &self.review.assessments;
        let last = assessments.iter().rposition(|it| it.is_none_or(|it| !it.basis.is_proof()))? + 1;
        Some(match self.run.ending {
            None => msg!(
                "Not proven yet: all up to move {last}.",
                "{last} 手目までは、まだ読み切っていません。"
            ),
            Some(Ending::Interrupted) => msg!(
                "Not proven: all up to move {last}, because the review was stopped.",
                "とちゅうで止めたので、{last} 手目までは読み切っていません。"
            ),
            Some(_) if !HAS_FLAGS => {
                msg!("Not proven: all up to move {last}.", "{last} 手目までは読み切っていません。")
            }
            Some(_) => msg!(
                "Not proven: all up to move {last}. With --time-limit 60 the solver has a minute to prove more.",
                "{last} 手目までは読み切っていません。--time-limit 60 を付けると、1 分かけて読み切りを続けます。"
            ),
        })
    }

    fn mistakes_of(&self, side: Color) -> (Message, Fact) {
        let game = self.review.record.start().game();
        let (mistakes, discs, basis) = self.review.mistakes(side);
        let sign = basis.sign();
        let tally = match game {
            Game::Reversi if mistakes > 0 => msg!(
                "{sign}{mistakes} (discs thrown away: {sign}{discs})",
                "{sign}{mistakes} 回 (合わせて {sign}{discs} 石の損)"
            ),
            _ => msg!("{sign}{mistakes}", "{sign}{mistakes} 回"),
        };
        (msg!("Mistakes by {side}", "{side} のミス", side = game.side(side)), tally.into())
    }

    fn graph(&self) -> Vec<Block> {
        if self.review.assessments.iter().all(Option::is_none) {
            return Vec::new();
        }
        let heading = msg!(
            "Who was ahead, with best play from there",
            "どちらがリードしていたか (そこから最善の手を続けたとき)"
        );
        vec![Block::Heading(heading), Block::Graph(self.review.graph())]
    }

    fn key_moves(&self, with_boards: bool) -> Vec<Block> {
        let (game, all) = (self.review.record.start().game(), self.review.key_moves());
        let mut blocks = Vec::new();
        for side in Color::BOTH {
            if !self.review.of_side(side).any(|it| it.is_some()) {
                continue;
            }
            let name = subject(game, side);
            blocks.push(Block::Heading(msg!("{name}'s key moves", "{name}の分かれ目の手", name)));
            let own = Vec::from_iter(all.iter().filter(|it| it.ply.before.to_move() == side));
            if own.is_empty() {
                blocks.push(Block::Notes(vec![msg!(
                    "No move was found that changed the game much.",
                    "試合を大きく変えたミスは、見つかりませんでした。"
                )]));
            }
            for key in own {
                blocks.push(Block::Notes(vec![key.told()]));
                blocks.extend(with_boards.then(|| Block::Diagram(key.diagram())));
            }
        }
        blocks
    }
}

fn row(number: usize, ply: Ply, assessment: Assessment) -> Vec<Cell> {
    let (game, Assessment { value, loss, best, basis }) = (ply.before.game(), assessment);
    let remark = match game {
        _ if !assessment.is_mistake() => Message::default(),
        Game::Reversi if !basis.is_proof() => msg!(
            "threw away ~{loss}; {best} looks best",
            "~{loss} 石の損です。{best} がよさそうです。"
        ),
        Game::Reversi => msg!(
            "threw away {loss}; {best} was best",
            "{loss} 石の損です。最善の手は {best} でした。"
        ),
        Game::TicTacToe if value > 0 => msg!(
            "threw away the win; {best} was best",
            "勝ちをのがしました。最善の手は {best} でした。"
        ),
        Game::TicTacToe => msg!(
            "threw away the draw; {best} was best",
            "引き分けをのがしました。最善の手は {best} でした。"
        ),
    };
    let heat = if assessment.is_mistake() { -0.35 } else { 0.0 };
    let texts = [
        Message::verbatim(format!("{number:2} {ply}")),
        game.side(ply.before.to_move()),
        basis.show(game, value),
        basis.show(game, assessment.value_after()),
        remark,
    ];
    texts.map(|text| Cell { text, heat }).into()
}
