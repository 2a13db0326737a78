//! Lesson 5: no game of tic-tac-toe is lost.

use super::tictactoe::pass_as_sample;
use super::{Checked, SEED, Submission, abandoned, any_of, mishap, pass, side};
use crate::analysis::{Explorer, Oracle, walk};
use crate::games::{Color, Game::TicTacToe, Ply, Record, Square};
use crate::i18n::{Message, msg};
use crate::jobs::Context;
use crate::lessons::Situation;
use crate::lessons::verdict::FailingMove;
use crate::players::{Forfeit, Player, Seed, Turn};
use crate::text::grouped;

/// A listing that draws random numbers gets this many seeds, unless it runs this many statements.
const SAMPLES: u64 = 50;
const ENOUGH_STATEMENTS: u64 = 200_000_000;

pub fn never_loses(submission: &Submission) -> Checked {
    let (entrant, start) = (submission.entrant(TicTacToe)?, Record::new(TicTacToe.start()));
    let (context, color) = (submission.context, Color::Black);
    let mut hunt = Hunt { context, color, seed: SEED, games: 0, lost: Vec::new(), forfeit: None };
    let (mut statements, mut drew_random) = (0, false);
    let (mut oracle, mut mistakes) = (Oracle::new(context), Vec::new());
    for seed in (0..SAMPLES).map(|sample| SEED.child(sample)) {
        for color in Color::BOTH {
            (hunt.color, hunt.seed) = (color, seed);
            let effort = walk(&entrant, &start, color, seed, &mut hunt);
            statements += effort.statements;
            drew_random |= effort.drew_random;
            for record in hunt.lost.drain(..) {
                let made = oracle.mistakes(&record, color, 0).map_err(|_| abandoned())?;
                let last = made.into_iter().rfind(|it| it.value < 0);
                mistakes.extend(last.map(|mistake| (mistake, record, seed)));
            }
        }
        if !drew_random || statements > ENOUGH_STATEMENTS {
            break;
        }
    }
    if let Some((situation, forfeit)) = hunt.forfeit {
        return Err(mishap::of_player(submission, situation, forfeit));
    }
    let (games, losses) = (grouped(hunt.games), mistakes.len());
    let Some((mistake, mut record, seed)) = mistakes.into_iter().min_by_key(|it| it.0.number)
    else {
        return match drew_random {
            false => pass([msg!(
                "It can get into {games} games, and loses none. That is a proof.",
                "起こりうる {games} 通りの試合で、1 回も負けません。これで、負けないことが証明できました。",
            )]),
            true => pass_as_sample(msg!(
                "It lost none of {games} games.",
                "{games} 試合で、1 回も負けませんでした。"
            )),
        };
    };
    let step = |ply: &Ply| {
        let number = TicTacToe.number_of(ply.square);
        msg!("{side} {number}", "{side} が {number}", side = side(TicTacToe, ply.before.to_move()))
    };
    let why = msg!(
        "Then it is beaten like this: {ending}.",
        "そのあと、{ending} と進んで負けます。",
        ending = Message::list(record.plies()[mistake.number..].iter().map(step))
    );
    record.truncate(mistake.number - 1);
    let situation = Situation::in_game(record, 0, seed);
    let mut failing = FailingMove::new(situation, mistake.ply.square, mistake.best_moves, why);
    failing.reasons.extend([
        msg!(
            "It would be safe at {best}.",
            "{best} なら負けません。",
            best = any_of(TicTacToe, mistake.best_moves)
        ),
        msg!(
            "In all it lost {losses} of {games} games.",
            "{games} 試合のうち、負けは {losses} 回でした。"
        ),
    ]);
    Err(submission.wrong_move(failing))
}

struct Hunt<'a> {
    context: &'a Context,
    color: Color,
    seed: Seed,
    games: u64,
    lost: Vec<Record>,
    /// The soonest so far. Only sooner ones are still looked for.
    forfeit: Option<(Situation, Forfeit)>,
}

impl Explorer for Hunt<'_> {
    fn ask(&mut self, record: &Record, turn: &Turn, player: &mut dyn Player) -> Option<Square> {
        let soonest = self.forfeit.as_ref().map(|(situation, _)| situation.record.plies().len());
        if self.context.is_stopped() || soonest.is_some_and(|it| it <= record.plies().len()) {
            return None;
        }
        let keep =
            |why| self.forfeit = Some((Situation::in_game(record.clone(), 0, self.seed), why));
        player.choose(turn, self.context).map_err(keep).ok()
    }

    fn game_over(&mut self, record: &Record) {
        self.games += 1;
        if record.position().winner() == Some(!self.color) {
            self.lost.push(record.clone());
        }
    }
}
