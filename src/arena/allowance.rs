//! How much one entry may waste on stalls in a whole contest.
//!
//! A stall is a move that uses up its budget or its time. The allowance is counted in statements
//! and charged in the order of the games, so neither the threads nor the clock decide who is
//! withdrawn.

use serde::{Deserialize, Serialize};

use super::{GameLog, Seat};
use crate::players::{Entrant, Forfeit, Reason};

/// The most that one stall is charged: the usual budget of a move in reversi.
const FULL_STALL: u64 = 10_000_000;
/// How many full stalls an entry may have, if its other games earn it no more.
const FULL_STALLS_ALLOWED: u64 = 4;
/// One in this many of the statements of its other games is added to the allowance. A deep search
/// that now and then overruns is therefore kept, since its stalls add little to what it costs.
const EARNING_DIVISOR: u64 = 10;

#[derive(Clone, Debug)]
pub(super) struct Allowance {
    left: u64,
    stalls: u64,
    /// The stall after which too little was left for another like it, with its game's number.
    final_stall: Option<(u64, Forfeit)>,
}

/// Why an entry is no longer asked for moves.
#[derive(Clone, Debug)]
pub struct Withdrawal {
    /// The games that it lost by stalling while it was still asked.
    pub stalls: u64,
    /// The stall that ended its part.
    pub forfeit: Forfeit,
    /// The number of that game in its match.
    pub game: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { left: FULL_STALLS_ALLOWED * FULL_STALL, stalls: 0, final_stall: None }
    }
}

impl Allowance {
    /// Accounts for the games of one batch.
    pub fn pay(&mut self, Charges { stalls, earned }: Charges) {
        for Stall { earned_before, cost, game, forfeit } in stalls {
            self.left = self.left.saturating_add(earned_before).saturating_sub(cost);
            self.stalls += 1;
            if self.left < cost {
                self.final_stall.get_or_insert((game, forfeit));
            }
        }
        self.left = self.left.saturating_add(earned);
    }

    pub fn is_spent(&self) -> bool {
        self.final_stall.is_some()
    }

    pub fn withdrawal(&self) -> Option<Withdrawal> {
        let (game, forfeit) = self.final_stall.clone()?;
        Some(Withdrawal { stalls: self.stalls, forfeit, game })
    }

    /// What is left for the next value of a sweep. Even if that is nothing, the value plays until
    /// it stalls itself.
    pub fn handed_on(&self) -> Self {
        Self { left: self.left, ..Self::default() }
    }
}

/// What some games do to one entry's allowance.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Charges {
    stalls: Vec<Stall>,
    /// Since the last stall.
    earned: u64,
}

#[derive(Serialize, Deserialize)]
struct Stall {
    earned_before: u64,
    cost: u64,
    game: u64,
    forfeit: Forfeit,
}

impl Charges {
    /// Adds the next game, in which `entrant` had `seat`.
    pub fn add(&mut self, entrant: &Entrant, seat: Seat, log: &GameLog) {
        match &log.forfeit {
            Some((loser, forfeit)) if *loser == seat && forfeit.reason().is_stall() => {
                let cost = match (forfeit.reason(), entrant.budget()) {
                    (Reason::Budget, Some(budget)) => budget.min(FULL_STALL),
                    _ => FULL_STALL,
                };
                let earned_before = std::mem::take(&mut self.earned);
                self.stalls.push(Stall {
                    earned_before,
                    cost,
                    game: log.number,
                    forfeit: forfeit.clone(),
                });
            }
            _ => self.earned += log.efforts[seat as usize].statements / EARNING_DIVISOR,
        }
    }

    pub fn has_stall(&self) -> bool {
        !self.stalls.is_empty()
    }
}
