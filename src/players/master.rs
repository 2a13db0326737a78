//! The player that taught itself, and its gentle levels.

use serde::{Deserialize, Serialize};

use super::ladder::{Algorithm, BundledPlayer, Parameter};
use super::perfect::{self, Perfect};
use super::{Bound, Cause, Explanation, Forfeit, Player, Score, Turn};
use crate::games::{Game, Position, Scoring, Square};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::machine::Random;
use crate::solver::Solver;
use crate::solver::master::{Appraisal, Effort, Master, Value, Wanted};
use crate::sorting::Arrange;

/// Rough guesses prune nothing, and a player that slips has no use for deep ones.
const DEEPEST_GUESS: u32 = 4;

const fn parameters(depth: i16, slip: i16) -> [Parameter; 2] {
    [
        Parameter { name: "depth", default: depth, range: 1..=60 },
        Parameter { name: "slip", default: slip, range: 0..=1000 },
    ]
}

const fn level(
    name: &'static str,
    about: fn() -> Message,
    parameters: &'static [Parameter],
) -> BundledPlayer {
    let algorithm =
        |values: &[i32]| Algorithm::Master(Strength { depth: values[0] as u32, slip: values[1] });
    BundledPlayer { name, games: &[Game::Reversi], about, parameters, algorithm }
}

pub(super) static PLAYERS: &[BundledPlayer] = &[
    level(
        "beginner",
        || msg!("the master, very gentle", "名人が、とても手かげんする"),
        &parameters(1, 200),
    ),
    level("amateur", || msg!("the master, gentle", "名人が、手かげんする"), &parameters(1, 45)),
    level(
        "veteran",
        || msg!("the master, a little gentle", "名人が、少し手かげんする"),
        &parameters(2, 20),
    ),
    level(
        "master",
        || msg!("taught itself; native only", "自分で学んだ名人 (BASIC 版はない)"),
        &parameters(8, 0),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Strength {
    depth: u32,
    /// The most discs by which chance makes it misjudge a move.
    slip: i32,
}

impl Strength {
    pub fn player(self) -> Box<dyn Player> {
        Box::new(MasterPlayer::new(self))
    }

    /// What to tell the user if its games begin at `start`.
    pub fn note(self, start: &Position) -> Option<Message> {
        (!Master::applies_to(start)).then(|| match self.slip {
            0 => msg!(
                "its weights do not apply to this board, only to the full 8x8, so it searches as perfect does",
                "学んだ重みは 8x8 の全部のマスを使うときのものなので、この形には使えません。かわりに perfect と同じ読み方をします。"
            ),
            _ => msg!(
                "its weights do not apply to this board, only to the full 8x8, so it goes by corners and the number of moves",
                "学んだ重みは 8x8 の全部のマスを使うときのものなので、この形には使えません。かわりに、かどと打てるマスの数で考えます。"
            ),
        })
    }
}

struct MasterPlayer {
    strength: Strength,
    /// Made at the first move, which is the first time that the weights may be asked for.
    master: Option<Master>,
    /// For boards to which the weights do not apply.
    stand_in: Perfect,
    random: Random,
    has_drawn: bool,
}

impl MasterPlayer {
    fn new(strength: Strength) -> Self {
        let stand_in = Perfect::new(perfect::USUAL_NODES);
        Self { strength, master: None, stand_in, random: Random::from_seed(0), has_drawn: false }
    }

    fn stands_aside(&self, turn: &Turn) -> bool {
        self.strength.slip == 0 && !Master::applies_to(&turn.position)
    }

    /// `None` if it was stopped.
    fn appraise(
        &mut self,
        position: &Position,
        wanted: Wanted,
        context: &Context,
    ) -> Result<Option<Appraisal>, Forfeit> {
        let depth = self.strength.depth;
        if !Master::applies_to(position) {
            let mut solver = Solver::new(0, context.host);
            let guesses = solver.guess_move_values(position, depth.min(DEEPEST_GUESS), context);
            return Ok(guesses.map(|guesses| {
                let moves = guesses.into_iter().map(|(square, it)| (square, Value::Estimate(it)));
                Appraisal { moves: moves.collect(), nodes: solver.nodes() }
            }));
        }
        let master = match &mut self.master {
            Some(master) => master,
            none => {
                none.insert(Master::new(Scoring::default(), context.host).map_err(|why| {
                    Forfeit::new(Cause::NotLoaded(why.localize().into()), *position)
                })?)
            }
        };
        Ok(master.appraise(position, wanted, Effort::depth(depth), context))
    }

    /// The move that seems best. It slips as people do: it misjudges each move by chance, and is
    /// drawn to those that flip many discs.
    fn pick(&mut self, turn: &Turn, moves: &[(Square, Value)]) -> Square {
        let slip = self.strength.slip;
        let mut best = (i32::MIN, turn.moves.first().expect("a turn has a legal move"));
        for &(square, value) in moves {
            let mut appeal = value.hundredths();
            if slip > 0 {
                self.has_drawn = true;
                let luck = self.random.rnd(101) - self.random.rnd(101);
                appeal += slip * (i32::from(luck) + 10 * turn.position.flips(square).len() as i32);
            }
            if appeal > best.0 {
                best = (appeal, square);
            }
        }
        best.1
    }
}

impl Player for MasterPlayer {
    fn start_game(&mut self, random: Random) {
        (self.random, self.has_drawn) = (random, false);
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        if self.stands_aside(turn) {
            return self.stand_in.choose(turn, context);
        }
        let wanted = match self.strength.slip {
            0 if turn.moves.len() == 1 => return Ok(self.pick(turn, &[])),
            0 => Wanted::Best,
            _ => Wanted::Every,
        };
        let appraisal = self.appraise(&turn.position, wanted, context)?;
        Ok(self.pick(turn, appraisal.as_ref().map_or(&[], |it| &it.moves)))
    }

    /// Its scores are what it sees before it slips: the final lead, to the nearest disc.
    fn explain(
        &mut self,
        turn: &Turn,
        levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        if self.stands_aside(turn) {
            return self.stand_in.explain(turn, levels, context);
        }
        let Some(Appraisal { mut moves, nodes }) =
            self.appraise(&turn.position, Wanted::Every, context)?
        else {
            return Ok(Explanation::bare(self.pick(turn, &[])));
        };
        let square = self.pick(turn, &moves);
        moves.arrange_by_key(|&(square, _)| square);
        let score = |(square, value): (Square, Value)| {
            let hundredths = value.hundredths();
            Score {
                square,
                value: (hundredths + 50 * hundredths.signum()) / 100,
                bound: if value.is_proven() { Bound::Exact } else { Bound::Estimate },
            }
        };
        let scores = moves.into_iter().map(score).collect();
        Ok(Explanation { scores, nodes: Some(nodes), ..Explanation::bare(square) })
    }

    fn fork(&self) -> Box<dyn Player> {
        let (random, has_drawn) = (self.random.clone(), self.has_drawn);
        Box::new(Self { random, has_drawn, ..Self::new(self.strength) })
    }

    fn random(&self) -> Option<&Random> {
        self.has_drawn.then_some(&self.random)
    }
}
