//! Lesson 5: no game of tic-tac-toe is lost.

use super::{Answer, SEED, Verdict};
use crate::analysis::{Explorer, Oracle, Work, walk};
use crate::games::{Color, Game::TicTacToe, Record, Square};
use crate::lessons::say;
use crate::players::{Player, Turn};
use crate::text::grouped;

/// A listing that draws random numbers gets this many seeds, unless it runs this many statements.
const SAMPLES: u64 = 50;
const ENOUGH_STATEMENTS: u64 = 200_000_000;

pub fn never_loses(answer: &Answer) -> Verdict {
    let (entrant, start) = (answer.entrant(TicTacToe)?, Record::new(TicTacToe.start()));
    let mut hunt = Hunt { answer, color: Color::Black, games: 0, lost: Vec::new(), forfeit: None };
    let mut work = Work::default();
    let mut oracle = Oracle::new(&crate::jobs::Context::transitional());
    let mut mistakes = Vec::new();
    for sample in 0..SAMPLES {
        for color in Color::BOTH {
            hunt.color = color;
            work += walk(&entrant, &start, color, SEED.child(sample), &mut hunt);
            for record in hunt.lost.drain(..) {
                let made =
                    oracle.mistakes(&record, color, 0).expect("tic-tac-toe is always solved");
                mistakes.extend(made.into_iter().rfind(|it| it.value < 0).map(|it| (it, record)));
            }
        }
        if !work.drew_random || work.statements > ENOUGH_STATEMENTS {
            break;
        }
    }
    if let Some((_, forfeit)) = hunt.forfeit {
        return Err(forfeit);
    }
    let (games, losses) = (grouped(hunt.games), mistakes.len());
    let Some((mistake, record)) = mistakes.iter().min_by_key(|(it, _)| it.number) else {
        return Ok(match work.drew_random {
            false => say!(
                answer.language,
                "It can get into {games} games, and loses none. That is a proof.",
                "ありうる {games} とおりの対局で、1回も負けません。これは証明です。",
            ),
            true => say!(
                answer.language,
                "It lost none of {games} games. It uses RND, so that is strong evidence, not proof.",
                "{games} 回の対局で、1回も負けませんでした。\nRND を使っているので、強い証拠ですが、証明ではありません。",
            ),
        });
    };
    let best = answer.any_of(TicTacToe, mistake.best_moves);
    let ending = record.plies()[mistake.number..]
        .iter()
        .map(|ply| format!("{} {}", answer.side(&ply.before), TicTacToe.number_of(ply.square)));
    let ending = ending.collect::<Vec<_>>().join(", ");
    let why = say!(
        answer.language,
        "Then it is beaten like this: {ending}.\nIt would be safe at {best}.\n\
         In all it lost {losses} of {games} games.",
        "そのあと、こう進んで負けます: {ending}\n{best} なら負けません。\n\
         {games} 回の対局のうち、負けは {losses} 回でした。",
    );
    Err(answer.wrong_move(&mistake.ply.before, mistake.ply.square, &why))
}

struct Hunt<'a> {
    answer: &'a Answer<'a>,
    color: Color,
    games: u64,
    lost: Vec<Record>,
    /// The soonest so far, and after how many moves. Only sooner ones are still looked for.
    forfeit: Option<(usize, String)>,
}

impl Explorer for Hunt<'_> {
    fn ask(&mut self, record: &Record, turn: &Turn, player: &mut dyn Player) -> Option<Square> {
        let moves = record.plies().len();
        if self.forfeit.as_ref().is_some_and(|&(soonest, _)| soonest <= moves) {
            return None;
        }
        let asked = self.answer.ask(player, turn);
        asked.map_err(|why| self.forfeit = Some((moves, why))).ok()
    }

    fn game_over(&mut self, record: &Record) {
        self.games += 1;
        if record.position().winner() == Some(!self.color) {
            self.lost.push(record.clone());
        }
    }
}
