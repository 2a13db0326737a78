//! What `sanmoku replay --review` prints.

use std::fmt;

use serde_json::{Value, json};

use crate::apps::table::{outcome, result};
use crate::games::{Color, Game, Ply, Record};
use crate::solver::Judgement;

pub struct Report {
    pub record: Record,
    pub judgements: Vec<Option<Judgement>>,
}

impl Report {
    fn moves(&self) -> impl Iterator<Item = (usize, Ply, Option<Judgement>)> {
        let moves = self.record.plies().iter().zip(&self.judgements).zip(1..);
        moves.map(|((&ply, &judgement), number)| (number, ply, judgement))
    }

    /// What each of a side's mistakes cost.
    fn losses(&self, side: Color) -> impl Iterator<Item = i32> {
        let own = self.moves().filter(move |(_, ply, _)| ply.before.to_move() == side);
        own.filter_map(|(.., judgement)| Some(judgement?.loss)).filter(|&loss| loss > 0)
    }

    /// How many moves, all at the start, the review did not reach.
    fn unjudged(&self) -> usize {
        self.judgements.iter().filter(|judgement| judgement.is_none()).count()
    }

    pub fn json(&self) -> Value {
        let entry = |(number, ply, judgement): (usize, Ply, Option<Judgement>)| {
            json!({
                "number": number,
                "side": ply.before.to_move().to_string(),
                "move": ply.square.to_string(),
                "value": judgement.map(|it| it.value),
                "cost": judgement.map(|it| it.loss),
                "best": judgement.map(|it| it.best.to_string()),
            })
        };
        json!({
            "game": self.record.start().game().to_string(),
            "board": self.record.start().to_string(),
            "record": self.record.to_string(),
            "complete": self.unjudged() == 0,
            "costs": Color::BOTH.map(|side| self.losses(side).sum::<i32>()),
            "moves": self.moves().map(entry).collect::<Value>(),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (end, game) = (self.record.position(), self.record.start().game());
        let ending = if end.is_over() { result(&end) } else { "Unfinished".into() };
        writeln!(f, "{}{ending}\n", end.diagram())?;

        let unjudged = self.unjudged();
        if unjudged < self.judgements.len() {
            writeln!(f, "Move   Side   Before  After")?;
        }
        for (number, ply, judgement) in self.moves() {
            let Some(Judgement { value, loss, best }) = judgement else { continue };
            let side = game.side_name(ply.before.to_move());
            let (before, after) = (outcome(game, value), outcome(game, value - loss));
            write!(f, "{number:2} {ply}  {side:5}  {before:>6}  {after:>5}")?;
            match game {
                _ if loss == 0 => writeln!(f)?,
                Game::Reversi => writeln!(f, "  threw away {loss}; {best} was best")?,
                Game::TicTacToe => writeln!(f, "  threw away the {before}; {best} was best")?,
            }
        }
        if unjudged < self.judgements.len() {
            writeln!(f)?;
            for side in Color::BOTH {
                let (count, discs) = (self.losses(side).count(), self.losses(side).sum::<i32>());
                write!(f, "Mistakes by {}: {count}", game.side_name(side))?;
                match game {
                    Game::Reversi if count > 0 => writeln!(f, " (discs thrown away: {discs})")?,
                    _ => writeln!(f)?,
                }
            }
        }
        if unjudged > 0 {
            writeln!(
                f,
                "Not judged: all up to move {unjudged}, which the solver did not reach in time \
                 (see --time-limit)"
            )?;
        }
        Ok(())
    }
}
