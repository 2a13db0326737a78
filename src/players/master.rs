//! The player that taught itself.

use serde::{Deserialize, Serialize};

use super::ladder::{Algorithm, BundledPlayer, Parameter};
use super::perfect::Perfect;
use super::{Cause, Forfeit, Player, Turn};
use crate::games::{Game, Scoring, Square};
use crate::i18n::{Localize, msg};
use crate::jobs::Context;
use crate::machine::Random;
use crate::solver::master::{Effort, Master, Wanted};

pub(super) static PLAYERS: &[BundledPlayer] = &[BundledPlayer {
    name: "master",
    games: &[Game::Reversi],
    about: || msg!("taught itself; native only", "自分で学んだ名人 (BASIC 版はない)"),
    parameters: &[Parameter { name: "depth", default: 8, range: 1..=60 }],
    algorithm: |values| Algorithm::Master(Strength { depth: values[0] as u32 }),
}];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Strength {
    depth: u32,
}

impl Strength {
    pub fn player(self) -> Box<dyn Player> {
        Box::new(MasterPlayer { strength: self, master: None, stand_in: Perfect::new(100_000) })
    }
}

struct MasterPlayer {
    strength: Strength,
    master: Option<Master>,
    stand_in: Perfect,
}

impl Player for MasterPlayer {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        if !Master::applies_to(&turn.position) {
            return self.stand_in.choose(turn, context);
        }
        let master = match &mut self.master {
            Some(master) => master,
            none => none.insert(Master::new(Scoring::default(), context.host).map_err(|why| {
                Forfeit::new(Cause::NotLoaded(why.localize().into()), turn.position)
            })?),
        };
        let effort = Effort::depth(self.strength.depth);
        let best = master.appraise(&turn.position, Wanted::Best, effort, context);
        Ok(best.map(|it| it.moves[0].0).or(turn.moves.first()).expect("a turn has a legal move"))
    }

    fn fork(&self) -> Box<dyn Player> {
        self.strength.player()
    }
}
