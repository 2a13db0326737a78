//! Whether two players make the same moves.

use std::collections::HashSet;

use super::{Agreement, Mismatch, TwinForfeit};
use crate::games::{Bitboard, Color, Game, Position, Record, Square, shapes};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

/// The subject and the reference.
struct Twins<'a> {
    players: [Box<dyn Player>; 2],
    entrants: &'a [Entrant; 2],
    context: &'a Context,
}

impl<'a> Twins<'a> {
    /// Their generators start alike.
    fn new(entrants: &'a [Entrant; 2], seed: Seed, context: &'a Context) -> Self {
        let mut players = entrants.each_ref().map(Entrant::player);
        players.iter_mut().for_each(|player| player.start_game(seed.random()));
        Self { players, entrants, context }
    }
}

/// Puts to both every position that can arise from `start` with `color` to move, each with the
/// memory of the game that led there.
pub(super) fn compare_everywhere(
    entrants: &[Entrant; 2],
    start: Position,
    color: Color,
    seed: Seed,
    context: &Context,
) -> Agreement {
    let twins = Twins::new(entrants, seed.child(color as u64), context);
    Agreement::of_game(every_position(start, color, twins))
}

/// Puts to both the turns of game `index` against random moves, on `board` or else on one of many.
pub(super) fn compare_in_game(
    entrants: &[Entrant; 2],
    board: Option<Position>,
    index: u64,
    seed: Seed,
    context: &Context,
) -> Agreement {
    let seed = seed.child(index);
    let start = board.unwrap_or_else(|| varied_board(index / 2, seed.child(2)));
    let twins = Twins::new(entrants, seed.child(0), context);
    Agreement::of_game(one_game(start, Color::BOTH[index as usize % 2], twins, seed.child(1)))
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
    let answers = twins.players.each_mut().map(|twin| twin.choose(turn, twins.context));
    if let [Ok(found), Ok(expected)] = answers
        && found == expected
    {
        return Ok(found);
    }
    let [found, expected] =
        [0, 1].map(|twin| describe(twins.entrants[twin].name(), &answers[twin], turn));
    let forfeit = |(twin, answer): (usize, Result<Square, Forfeit>)| {
        let forfeit = answer.err()?;
        let seed = twins.entrants[twin].seed_for(&forfeit, twins.context);
        Some(TwinForfeit { twin, forfeit, seed })
    };
    let forfeits = answers.into_iter().enumerate().filter_map(forfeit).collect();
    Err(Mismatch { position: turn.position, record: record.to_string(), found, expected, forfeits })
}

pub(super) fn describe(name: &str, answer: &Result<Square, Forfeit>, turn: &Turn) -> Message {
    match answer {
        Ok(square) => msg!(
            "{name} plays {square} (M={number})",
            "{name} は {square} (M={number}) に打ちます。",
            number = turn.position.game().number_of(*square)
        ),
        Err(forfeit) => {
            msg!(
                "{name} forfeits: {why}",
                "{name} は反則負けになります。{why}",
                why = forfeit.localize()
            )
        }
    }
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
            opponent.choose(&turn, twins.context).expect("random moves are legal")
        };
        record.play(square).expect("players answer with legal squares");
    }
    Ok(agreed)
}

/// Breadth first, so that a mismatch is shown on the emptiest board that has one.
fn every_position(start: Position, color: Color, twins: Twins) -> Result<u64, Mismatch> {
    let context = twins.context;
    let (mut seen, mut agreed) = (HashSet::new(), 0);
    let mut queue = std::collections::VecDeque::from([(Record::new(start), twins)]);
    while let Some((record, mut twins)) = queue.pop_front()
        && !context.is_stopped()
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
                queue.push_back((next, Twins { players, ..twins }));
            }
        }
    }
    Ok(agreed)
}
