//! Whether two players make the same moves.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Check, Mismatch, sum_up};
use crate::arena::Runner;
use crate::games::{Bitboard, Color, Game, Position, Record, Square, shapes};
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

/// Where two players are compared.
pub enum Coverage {
    /// Every position that can arise from this one, with the memory of the game that led there.
    EveryPosition(Position),
    /// This many games against random moves, on one board or else on boards of all kinds.
    Games(u64, Option<Position>),
}

impl Coverage {
    pub fn usual(game: Game, games: u64) -> Self {
        match game {
            Game::TicTacToe => Self::EveryPosition(game.start()),
            Game::Reversi => Self::Games(games, None),
        }
    }
}

/// The subject and the reference.
struct Twins<'a> {
    players: [Box<dyn Player>; 2],
    reference: &'a str,
    context: crate::jobs::Context,
}

/// Puts the same turns to the subject and the reference, whose generators start alike.
pub fn compare(entrants: [&Entrant; 2], coverage: &Coverage, seed: Seed, runner: &Runner) -> Check {
    let twins = |seed: Seed| {
        let mut players = entrants.map(Entrant::player);
        for player in &mut players {
            player.start_game(seed.random());
        }
        Twins { players, reference: entrants[1].name(), context: runner.context() }
    };
    let (game, (games, moves, mismatch)) = match *coverage {
        Coverage::EveryPosition(start) => {
            let (_, moves, mismatch) =
                sum_up(runner.map_on(runner.threads, &Color::BOTH, |&color| {
                    every_position(start, color, twins(seed.child(color as u64)), runner)
                }));
            (start.game(), (None, moves, mismatch))
        }
        Coverage::Games(games, board) => {
            let first_failure = AtomicU64::new(u64::MAX);
            let outcomes = runner.map_on(runner.threads, &Vec::from_iter(0..games), |&index| {
                // Only the earliest mismatch is shown, so later games are not worth playing.
                if index > first_failure.load(Ordering::Relaxed) {
                    return Ok(0);
                }
                let seed = seed.child(index);
                let start = board.unwrap_or_else(|| varied_board(index / 2, seed.child(2)));
                let color = Color::BOTH[index as usize % 2];
                (runner.progress)(1);
                one_game(start, color, twins(seed.child(0)), seed.child(1))
                    .inspect_err(|_| _ = first_failure.fetch_min(index, Ordering::Relaxed))
            });
            (board.map_or(Game::Reversi, |board| board.game()), sum_up(outcomes))
        }
    };
    let [subject, reference] = entrants.map(|entrant| entrant.name().to_owned());
    // A player that was stopped in mid-thought has not really differed.
    let mismatch = mismatch.filter(|_| !runner.is_stopped());
    Check { game, subject, reference, games, moves, mismatch }
}

/// In turn the standard board, a named shape, and the standard board with holes at random.
fn varied_board(index: u64, seed: Seed) -> Position {
    let standard = Game::Reversi.start();

    match index % 3 {
        0 => standard,
        1 => {
            let shapes = shapes::of(Game::Reversi);
            shapes[(index / 3) as usize % shapes.len()].1
        }
        _ => {
            let holes =
                Bitboard(seed.child(0).0 & seed.child(1).0 & seed.child(2).0) & standard.empty();
            Position::new(Game::Reversi, standard.mine(), standard.theirs(), holes, Color::Black)
        }
    }
}

/// The move that both make next in `record`.
fn agreed_move(twins: &mut Twins, record: &Record, turn: &Turn) -> Result<Square, Mismatch> {
    let answers = twins.players.each_mut().map(|twin| twin.choose(turn, &twins.context));
    if let [Ok(found), Ok(expected)] = answers
        && found == expected
    {
        return Ok(found);
    }
    let describe = |answer: Result<Square, Forfeit>| match answer {
        Ok(square) => format!("plays {square} (M={})", turn.position.game().number_of(square)),
        Err(forfeit) => format!("forfeits: {forfeit}"),
    };
    let [found, expected] = answers.map(describe);
    let expected = format!("{} {expected}", twins.reference);
    Err(Mismatch { position: turn.position, record: record.to_string(), found, expected })
}

fn one_game(start: Position, color: Color, mut twins: Twins, seed: Seed) -> Result<u64, Mismatch> {
    let (mut record, mut agreed) = (Record::new(start), 0);
    let mut opponent = Entrant::random().player();
    opponent.start_game(seed.random());
    while let Some(turn) = Turn::after(&record) {
        let square = if turn.position.to_move() == color {
            agreed += 1;
            agreed_move(&mut twins, &record, &turn)?
        } else {
            opponent
                .choose(&turn, &crate::jobs::Context::transitional())
                .expect("random moves are legal")
        };
        record.play(square).expect("players answer with legal squares");
    }
    Ok(agreed)
}

/// Breadth first, so that a mismatch is shown on the emptiest board that has one.
fn every_position(
    start: Position,
    color: Color,
    twins: Twins,
    runner: &Runner,
) -> Result<u64, Mismatch> {
    let (mut seen, mut agreed) = (HashSet::new(), 0);
    let mut queue = std::collections::VecDeque::from([(Record::new(start), twins)]);
    while let Some((record, mut twins)) = queue.pop_front()
        && !runner.is_stopped()
    {
        let Some(turn) = Turn::after(&record) else { continue };
        if turn.position.to_move() == color {
            agreed_move(&mut twins, &record, &turn)?;
            agreed += 1;
        }
        for square in turn.moves {
            let mut next = record.clone();
            next.play(square).expect("it is one of the legal squares");
            if seen.insert(next.position()) && !next.position().is_over() {
                let players = twins.players.each_ref().map(|twin| twin.fork());
                queue.push_back((next, Twins { players, context: twins.context.clone(), ..twins }));
            }
        }
    }
    Ok(agreed)
}
