//! Whole games. Single boards cannot show what goes wrong at a game's end, or what one move leaves
//! behind for the next.

use std::cmp::Reverse;

use super::{Checked, SEED, Submission, abandoned, mishap};
use crate::arena::{Conditions, GameLog, Results, Seat, watch_match};
use crate::games::{Ply, Position, Record, Square};
use crate::i18n::msg;
use crate::lessons::verdict::FailingMove;
use crate::lessons::{Situation, Verdict};
use crate::players::{Entrant, Forfeit};

/// A move that the learner's listing made.
pub struct GameMove {
    pub situation: Situation,
    pub square: Square,
}

impl GameMove {
    pub fn of(log: &GameLog, index: usize, opening: u32) -> Self {
        Self { situation: situation(log, index, opening), square: log.plies[index].square }
    }
}

/// The learner's turn after the first `moves` moves of `log`.
fn situation(log: &GameLog, moves: usize, opening: u32) -> Situation {
    let mut record = Record::new(log.plies.first().map_or(log.position, |ply| ply.before));
    log.plies[..moves].iter().for_each(|ply| record.play(ply.square).expect("it was played"));
    // This is the seed that the arena gives that seat in that game.
    Situation::in_game(record, opening as usize, SEED.child(log.number - 1).child(Seat::A as u64))
}

/// The moves that the learner's listing chose, each with its index in the game.
pub fn own_plies(log: &GameLog, opening: u32) -> impl Iterator<Item = (usize, &Ply)> {
    let chosen = log.plies.iter().enumerate().skip(opening as usize);
    chosen.filter(|(_, ply)| log.seat_of(ply.before.to_move()) == Seat::A)
}

/// Plays the learner's listing against `opponent`, and gives `watch` each game. A forfeit fails it.
pub fn play(
    submission: &Submission,
    opponent: &str,
    conditions: &Conditions,
    mut watch: impl FnMut(&GameLog),
) -> Checked<Results> {
    let game = conditions.start.start().game();
    let entrants = [&submission.entrant(game)?, &Entrant::bundled(opponent, game)];
    let complain = |log: &GameLog, forfeit: &Forfeit| {
        let situation = situation(log, log.plies.len(), conditions.opening);
        let mut verdict = mishap::of_player(submission, situation, forfeit.clone());
        verdict.summary.push(msg!(
            "In a whole game against {opponent}, your program could not move here.",
            "{opponent} との試合のとちゅう、この局面で打てなくなりました。",
        ));
        verdict
    };
    let mut soonest: Option<(usize, Box<Verdict>)> = None;
    let results = watch_match(entrants, conditions, submission.context, |log| {
        watch(log);
        match &log.forfeit {
            // An endless loop is not worth waiting for again and again.
            Some((_, why)) if why.reason().is_stall() => return Err(complain(log, why)),
            Some((_, why)) if soonest.as_ref().is_none_or(|kept| log.plies.len() < kept.0) => {
                soonest = Some((log.plies.len(), complain(log, why)));
            }
            _ => {}
        }
        Ok(())
    })?;
    if submission.context.is_stopped() {
        return Err(abandoned());
    }
    soonest.map_or(Ok(results), |(_, verdict)| Err(verdict))
}

/// The listing's moves in `games` games against `random`, on the emptiest boards first.
pub fn moves(submission: &Submission, start: Position, games: u64) -> Checked<Vec<GameMove>> {
    let mut moves = Vec::new();
    play(submission, "random", &Conditions::new(start, games, SEED), |log| {
        moves.extend(own_plies(log, 0).map(|(index, _)| GameMove::of(log, index, 0)));
    })?;
    moves.sort_by_cached_key(|made| Reverse(made.situation.position().empty().len()));
    Ok(moves)
}

/// The verdict on a move that is wrong only after the earlier moves of a game.
pub fn wrong_move(submission: &Submission, failing: FailingMove) -> Box<Verdict> {
    let mut verdict = submission.wrong_move(failing);
    verdict.advice.push(msg!(
        "That was in a whole game. If this board alone goes well, an earlier move may have left something in a variable.",
        "これは試合のとちゅうのことです。この局面だけなら正しく打てるときは、前の手で使った数が、変数に残っているのかもしれません。",
    ));
    verdict
}
