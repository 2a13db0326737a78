//! Whether two learners make the same moves in training, and remember the same after each game.

use super::twins::describe;
use super::{Agreement, Mismatch};
use crate::games::{Color, Game, Position, Record};
use crate::i18n::{Message, msg};
use crate::jobs::Context;
use crate::players::learning::{self, Pupil};
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

/// One of the learners' moves in this many is made for them, as noise would.
const ONE_FORCED_MOVE_IN: i16 = 10;

/// Enough for what was learnt to decide most moves.
pub(super) fn games_a_training(game: Game) -> u64 {
    if game == Game::TicTacToe { 200 } else { 20 }
}

/// Both as learners, if both have a memory to compare.
pub(super) fn pupils(entrants: &[Entrant; 2], game: Game) -> Option<[Pupil; 2]> {
    let pupil = |entrant| Pupil::of(entrant, game).ok().filter(Pupil::has_memory);
    Some([pupil(&entrants[0])?, pupil(&entrants[1])?])
}

/// Trains both against random moves.
pub(super) fn compare_in_training(
    entrants: &[Entrant; 2],
    start: Position,
    seed: Seed,
    context: &Context,
) -> Agreement {
    let mut pupils = pupils(entrants, start.game()).expect("both were found to learn");
    let mut agreement = Agreement::default();
    let games = games_a_training(start.game());
    pupils.iter_mut().for_each(|pupil| pupil.plan(games));
    for index in 0..games {
        if agreement.mismatch.is_some() || context.is_stopped() {
            break;
        }
        let color = Color::BOTH[index as usize % 2];
        let moves = one_game(&mut pupils, start, color, seed.child(index), context);
        agreement.add(Agreement::of_game(moves));
    }
    agreement
}

fn one_game(
    pupils: &mut [Pupil; 2],
    start: Position,
    color: Color,
    seed: Seed,
    context: &Context,
) -> Result<u64, Mismatch> {
    let mismatch = |record: &Record, [found, expected]: [Message; 2]| {
        let (position, record) = (record.position(), record.to_string());
        Mismatch { position, record, found, expected, forfeits: Vec::new() }
    };
    let (mut record, mut agreed, mut dice) = (Record::new(start), 0, seed.child(2).random());
    let mut opponent = Entrant::random().player();
    opponent.start_game(seed.child(1).random());
    pupils.iter_mut().for_each(|pupil| pupil.start_game(seed.child(0).random()));
    while let Some(turn) = Turn::after(&record) {
        let square = if turn.position.to_move() != color || dice.rnd(ONE_FORCED_MOVE_IN) == 0 {
            opponent.choose(&turn, context).expect("random moves are legal")
        } else {
            agreed += 1;
            match pupils.each_mut().map(|pupil| pupil.choose(&turn, context)) {
                [Ok(found), Ok(expected)] if found == expected => found,
                answers => {
                    let said = [0, 1].map(|it| describe(pupils[it].name(), &answers[it], &turn));
                    return Err(mismatch(&record, said));
                }
            }
        };
        record.play(square).expect("players answer with legal squares");
    }
    let end = record.position();
    let ends = pupils.each_mut().map(|it| it.finish_game(&end, color, end.winner(), context));
    if ends.iter().any(Result::is_err) {
        return Err(mismatch(&record, [0, 1].map(|it| ending(pupils[it].name(), &ends[it]))));
    }
    let Some(change) = pupils[0].difference_from(&pupils[1]) else { return Ok(agreed) };
    let holds = |pupil: &Pupil, value: i16| {
        msg!(
            "{name} has {value} in {place} after game {games}",
            "{name} は、{games} 試合目のあとで {place} が {value} になっています。",
            name = pupil.name(),
            place = change.place,
            games = pupil.games()
        )
    };
    Err(mismatch(&record, [holds(&pupils[0], change.before), holds(&pupils[1], change.after)]))
}

fn ending(name: &str, end: &Result<(), Forfeit>) -> Message {
    match end {
        Ok(()) => msg!("{name} learns from the game", "{name} はこの試合から学習します。"),
        Err(forfeit) => msg!("{name}: {why}", "{name}: {why}", why = learning::failure(forfeit)),
    }
}
