//! Playing one game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::NoiseDice;
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Color, Ply, Position, Record, Square};
use crate::jobs::Context;
use crate::players::{Forfeit, Player, RuleOfThumb, Turn};

/// The first or second player named in a match, whichever colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// A's result. As a number it is half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

/// What a player spent on a game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    /// The turns in which it was asked, which leaves out those that noise took.
    pub moves: u64,
    pub statements: u64,
    /// The most statements in one move. Like the time, it is kept only if the game is timed.
    pub longest_move: u64,
    /// `None` if the game was not timed.
    pub time: Option<Duration>,
    pub drew_random: bool,
}

/// One game, under way or finished.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameLog {
    /// Counted from 1.
    pub number: u64,
    pub color_of_a: Color,
    #[serde(with = "as_squares")]
    pub plies: Vec<Ply>,
    /// The squares that noise chose. No square is played twice, so each stands for one ply.
    pub forced: Bitboard,
    /// Where the game stands.
    pub position: Position,
    pub forfeit: Option<(Seat, Forfeit)>,
    pub efforts: [Effort; 2],
}

impl GameLog {
    pub fn new(position: Position) -> Self {
        let (plies, forced, efforts) = Default::default();
        Self {
            number: 0,
            color_of_a: Color::Black,
            plies,
            forced,
            position,
            forfeit: None,
            efforts,
        }
    }

    #[inline(always)]
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == self.color_of_a { Seat::A } else { Seat::B }
    }

    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == Seat::A { self.color_of_a } else { !self.color_of_a }
    }

    pub fn winner(&self) -> Option<Color> {
        match &self.forfeit {
            Some((loser, _)) => Some(!self.color_of(*loser)),
            None => self.position.winner(),
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self.winner().map(|color| self.seat_of(color)) {
            Some(Seat::A) => Outcome::Win,
            Some(Seat::B) => Outcome::Loss,
            None => Outcome::Draw,
        }
    }

    pub fn forced_plies(&self) -> impl Iterator<Item = &Ply> {
        self.plies.iter().filter(|ply| self.forced.contains(ply.square))
    }

    /// The moves in record notation.
    pub fn record(&self) -> String {
        self.plies.iter().map(Ply::to_string).collect()
    }

    /// The game, which began on the board `start`, as one that can be replayed.
    pub fn to_record(&self, start: Position) -> Record {
        let mut record = Record::new(start);
        self.plies.iter().for_each(|ply| record.play(ply.square).expect("it was played before"));
        record
    }

    /// Plays on to the end, timing the efforts that have a time. False if it was stopped.
    ///
    /// `players` are A and B, or one player that has both sides.
    pub(super) fn play_out(
        &mut self,
        players: &mut [&mut dyn Player],
        dice: NoiseDice,
        context: &Context,
    ) -> bool {
        players.iter_mut().for_each(|player| player.get_ready(context));
        kernel::run(PlayOut { log: self, players, dice, context });
        for (effort, player) in self.efforts.iter_mut().zip(players) {
            (effort.statements, effort.drew_random) =
                (player.statements(), player.random().is_some());
        }
        // A player that was stopped in mid-thought has not really forfeited.
        !context.is_stopped()
    }

    /// Records `square` as played in `position`, and gives the position after it.
    #[inline(always)]
    fn play(&mut self, kernel: impl Kernel, position: Position, square: Square) -> Position {
        self.plies.push(Ply { before: position, square });
        position.play_with(kernel, square)
    }

    /// [`Self::play`] for a move that noise chose.
    #[inline(always)]
    fn force(&mut self, kernel: impl Kernel, position: Position, square: Square) -> Position {
        self.forced |= Bitboard::of(square);
        self.play(kernel, position, square)
    }
}

/// The legal squares, after making a pass if one is forced. `None` if the game is over.
#[inline(always)]
fn next_moves(kernel: impl Kernel, position: &mut Position) -> Option<Bitboard> {
    let mut moves = position.moves_with(kernel);
    if moves.is_empty() {
        moves = position.pass().moves_with(kernel);
        if moves.is_empty() {
            return None;
        }
        *position = position.pass();
    }
    Some(moves)
}

struct PlayOut<'a, 'p> {
    log: &'a mut GameLog,
    players: &'a mut [&'p mut dyn Player],
    dice: NoiseDice,
    context: &'a Context,
}

impl Task for PlayOut<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self { log, players, mut dice, context } = self;
        let mut position = log.position;
        while !context.is_stopped()
            && let Some(moves) = next_moves(kernel, &mut position)
        {
            if let Some(square) = dice.forced_move(kernel, moves) {
                position = log.force(kernel, position, square);
                continue;
            }
            let seat = log.seat_of(position.to_move());
            let effort = &mut log.efforts[seat as usize];
            let started = effort.time.map(|_| context.host.now());
            let player = &mut players[(seat as usize).min(players.len() - 1)];
            let answer = player.choose(&Turn { position, moves, history: &log.plies }, context);
            if let (Some(time), Some(started)) = (&mut effort.time, started) {
                *time += context.host.now() - started;
                let earlier = std::mem::replace(&mut effort.statements, player.statements());
                effort.longest_move = effort.longest_move.max(effort.statements - earlier);
            }
            effort.moves += 1;
            match answer {
                Ok(square) => position = log.play(kernel, position, square),
                Err(forfeit) => {
                    log.forfeit = Some((seat, forfeit));
                    break;
                }
            }
        }
        log.position = position;
    }
}

/// Two untimed games between players that can neither forfeit nor keep anyone waiting.
///
/// Every step of a move waits for the one before, which leaves the processor idle enough to play
/// a second game in between. Without `NOISY`, the dice are not even looked at.
pub(super) struct SideBySide<'a, const NOISY: bool> {
    pub logs: &'a mut [GameLog; 2],
    /// Indexed by game, then by seat.
    pub players: [[RuleOfThumb; 2]; 2],
    pub dice: [NoiseDice; 2],
}

impl<const NOISY: bool> Task for SideBySide<'_, NOISY> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        #[inline(always)]
        fn step<const NOISY: bool>(
            kernel: impl Kernel,
            log: &mut GameLog,
            players: &mut [RuleOfThumb; 2],
            dice: &mut NoiseDice,
            position: Position,
            moves: Bitboard,
        ) -> Position {
            if NOISY && let Some(square) = dice.forced_move(kernel, moves) {
                return log.force(kernel, position, square);
            }
            let seat = log.seat_of(position.to_move()) as usize;
            log.efforts[seat].moves += 1;
            log.play(kernel, position, players[seat].choose_with(kernel, &position, moves))
        }

        let Self { logs: [left, right], players: [mut on_left, mut on_right], mut dice } = self;
        let (mut at_left, mut at_right) = (left.position, right.position);
        loop {
            let moves = (next_moves(kernel, &mut at_left), next_moves(kernel, &mut at_right));
            if moves == (None, None) {
                break;
            }
            if let Some(moves) = moves.0 {
                at_left = step::<NOISY>(kernel, left, &mut on_left, &mut dice[0], at_left, moves);
            }
            if let Some(moves) = moves.1 {
                at_right =
                    step::<NOISY>(kernel, right, &mut on_right, &mut dice[1], at_right, moves);
            }
        }
        for (log, position, players) in [(left, at_left, on_left), (right, at_right, on_right)] {
            log.position = position;
            for (effort, player) in log.efforts.iter_mut().zip(players) {
                effort.drew_random = player.random().is_some();
            }
        }
    }
}

/// Plies are sent as their first position and their squares, from which the other positions follow.
mod as_squares {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::games::{Ply, Position, Square};

    pub fn serialize<S: Serializer>(plies: &[Ply], serializer: S) -> Result<S::Ok, S::Error> {
        let squares = Vec::from_iter(plies.iter().map(|ply| ply.square));
        plies.first().map(|first| (first.before, squares)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Ply>, D::Error> {
        let Some((mut position, squares)) =
            <Option<(Position, Vec<Square>)>>::deserialize(deserializer)?
        else {
            return Ok(Vec::new());
        };
        let play = |square| {
            let before = position.skip_pass();
            position = before.play(square);
            Ply { before, square }
        };
        Ok(squares.into_iter().map(play).collect())
    }
}
