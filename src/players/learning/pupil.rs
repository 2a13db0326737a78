//! A player in training.

use serde::{Deserialize, Serialize};

use super::twin::{Rule, Twin};
use super::{Bundled, Change, Frozen, Knowledge, Unit, listing, pairs};
use crate::games::{Color, Game, Position, Square};
use crate::i18n::Message;
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{
    BasicPlayer, Entrant, Explanation, Forfeit, Limits, Player, PlayerError, PlayerName, Turn,
};

/// The games that `pairs` expects to be still to come, if it has been given no plan.
const UNPLANNED_GAMES: u64 = 1000;

/// A learner with all that it has learnt.
///
/// As a [`Player`] it explores, and each game starts from what it knew when [`Self::finish_game`]
/// last succeeded. A game that is not finished so is forgotten, and is not serialised either.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pupil {
    name: String,
    learner: Learner,
    games: u64,
    /// The values of `games` at which this training began and is to end.
    plan: [u64; 2],
    #[serde(skip)]
    warnings: Vec<Message>,
}

/// A player is made when a game starts.
#[derive(Clone, Serialize, Deserialize)]
enum Learner {
    Listing(listing::Learner, #[serde(skip)] Option<Box<BasicPlayer>>),
    /// A native player that works on the memory of its twin in BASIC.
    Twin(listing::Learner, Rule, #[serde(skip)] Option<Box<Twin>>),
    Pairs(pairs::Text, Box<pairs::Trainer>),
}

const STARTED: &str = "the game was started";

impl Pupil {
    /// `name`, ready to learn from games that begin at `start`.
    pub fn load(
        name: &PlayerName,
        start: &Position,
        limits: &Limits,
        context: &Context,
    ) -> Result<Self, PlayerError> {
        match name.is_engine() {
            true => Err(PlayerError::DoesNotLearn { is_listing: false, game: start.game() }),
            false => Self::of(&Entrant::load(name, start, limits, context)?, start.game()),
        }
    }

    /// A listing goes on from what it knows. A native player starts from nothing.
    pub fn of(entrant: &Entrant, game: Game) -> Result<Self, PlayerError> {
        let (mut games, mut warnings) = (0, entrant.warnings().to_vec());
        let learner = match (entrant.basic_player(), entrant.bundled_learner()) {
            (Some(player), _) => {
                let text = &player.loaded().recipe().text;
                games = super::games_learnt(text).unwrap_or(0);
                if let Some((text, weights)) = pairs::Text::read(text) {
                    Learner::Pairs(text, pairs::Trainer::new(&weights).into())
                } else {
                    let learner = listing::Learner::new(player.loaded().clone())?;
                    warnings.extend(learner.warning());
                    Learner::Listing(learner, None)
                }
            }
            (_, Some(Bundled::Twin(rule))) => Learner::Twin(listing::Learner::of(rule), rule, None),
            (_, Some(Bundled::Pairs)) => {
                Learner::Pairs(Default::default(), pairs::Trainer::new(&[]).into())
            }
            _ => return Err(PlayerError::DoesNotLearn { is_listing: false, game }),
        };
        Ok(Self { name: entrant.name().into(), learner, games, plan: [games; 2], warnings })
    }

    /// The user's own text: make it safe before showing it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was skipped or doubted while it was loaded.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// All the games that it has learnt from, those of earlier trainings included.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Says how many games are to come, so that it can learn more gently towards the end. Without
    /// a plan it is always at the beginning.
    pub fn plan(&mut self, games: u64) {
        self.plan = [self.games, self.games.saturating_add(games)];
    }

    /// The percent of the planned games that is left, rounded up: from 100 down to 1.
    fn percent_left(&self) -> i16 {
        let [first, last] = self.plan.map(u128::from);
        match last - first {
            0 => 100,
            all => (last.saturating_sub(self.games.into()) * 100).div_ceil(all).max(1) as i16,
        }
    }

    /// Learns from the game that ended in `position`, in which it had `color`. If its listing
    /// fails, it knows what it knew before that game, and [`super::failure`] words the reason.
    pub fn finish_game(
        &mut self,
        position: &Position,
        color: Color,
        winner: Option<Color>,
        context: &Context,
    ) -> Result<(), Forfeit> {
        let position = if position.to_move() == color { *position } else { position.pass() };
        let result = winner.map_or(0, |winner| if winner == color { 1 } else { -1 });
        let number = self.games.saturating_add(1);
        match &mut self.learner {
            Learner::Listing(learner, player) => {
                learner.finish_game(player.as_mut().expect(STARTED), position, result, context)?
            }
            Learner::Twin(learner, _, player) => {
                let bytes = player.as_mut().expect(STARTED).finish_game(result);
                learner.memory.screen_mut().copy_from_slice(bytes);
            }
            Learner::Pairs(_, trainer) => {
                let [first, last] = self.plan;
                let all = if first < last { last } else { number.saturating_add(UNPLANNED_GAMES) };
                trainer.finish_game(&position, result, number, all);
            }
        }
        self.games = number;
        Ok(())
    }

    /// A copy to play one game against, which explores too and keeps nothing.
    pub fn opponent(&self) -> Box<dyn Player> {
        self.fork()
    }

    /// A player that makes the moves of [`Self::listing`].
    pub fn frozen(&self) -> Entrant {
        let frozen = match &self.learner {
            Learner::Listing(learner, _) => return learner.frozen(&self.name),
            Learner::Twin(learner, rule, _) => Frozen::Twin(*rule, learner.memory.screen().into()),
            Learner::Pairs(_, trainer) => Frozen::Pairs(trainer.rounded()),
        };
        Entrant::frozen(&self.name, frozen)
    }

    /// The text of a listing with all that it has learnt inside.
    pub fn listing(&self) -> String {
        match &self.learner {
            Learner::Listing(learner, _) | Learner::Twin(learner, ..) => learner.text(self.games),
            Learner::Pairs(text, trainer) => text.with(&trainer.rounded(), self.games),
        }
    }

    /// What it knows, and what it thinks of the moves in `position`.
    pub fn knowledge(&self, position: &Position, context: &Context) -> Knowledge {
        let mut player = self.frozen().player();
        player.start_game(Random::default());
        let explanation = Turn::at(*position).and_then(|it| player.explain(&it, 0, context).ok());
        let moves = explanation.map_or(Vec::new(), |it| it.scores);
        match &self.learner {
            Learner::Listing(learner, _) | Learner::Twin(learner, ..) => Knowledge {
                unit: if learner.counts_beads() { Unit::Beads } else { Unit::Value },
                moves,
                squares: learner.shown(context),
                pairs: Vec::new(),
                changes: learner.memory.changes_from(&learner.first_memory()),
            },
            Learner::Pairs(_, trainer) => Knowledge {
                moves,
                squares: pairs::square_weights(&trainer.rounded()),
                pairs: pairs::describe(&trainer.rounded()),
                ..Knowledge::default()
            },
        }
    }

    /// Whether it learns in a listing's memory, as all but `pairs` do.
    pub fn has_memory(&self) -> bool {
        !matches!(self.learner, Learner::Pairs(..))
    }

    /// The first place outside the program where this one (`before`) and `other` (`after`) differ.
    /// A native player has only the screen's bytes.
    pub fn difference_from(&self, other: &Self) -> Option<Change> {
        use Learner::*;
        let (Listing(one, _) | Twin(one, ..), Listing(two, _) | Twin(two, ..)) =
            (&self.learner, &other.learner)
        else {
            return None;
        };
        let mut comparable = one.memory.clone();
        match (&self.learner, &other.learner) {
            (Listing(..), Listing(..)) => comparable.copy_data(&two.memory),
            _ => comparable.screen_mut().copy_from_slice(two.memory.screen()),
        }
        (comparable != one.memory).then(|| comparable.changes_from(&one.memory).swap_remove(0))
    }
}

impl Player for Pupil {
    fn start_game(&mut self, random: Random) {
        let left = self.percent_left();
        match &mut self.learner {
            Learner::Listing(learner, player) => {
                let player = player.get_or_insert_with(|| learner.player().into());
                learner.start_game(player, random, left);
            }
            Learner::Twin(learner, rule, player) => {
                let twin = Twin::new(*rule, learner.memory.screen(), left);
                player.insert(twin.into()).start_game(random);
            }
            Learner::Pairs(_, trainer) => trainer.start_game(random),
        }
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        match &mut self.learner {
            Learner::Listing(_, player) => player.as_mut().expect(STARTED).choose(turn, context),
            Learner::Twin(.., player) => player.as_mut().expect(STARTED).choose(turn, context),
            Learner::Pairs(_, trainer) => Ok(trainer.choose(turn)),
        }
    }

    fn explain(
        &mut self,
        turn: &Turn,
        levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        let player: &mut dyn Player = match &mut self.learner {
            Learner::Listing(_, player) => player.as_deref_mut().expect(STARTED),
            Learner::Twin(.., player) => player.as_deref_mut().expect(STARTED),
            Learner::Pairs(_, trainer) => {
                let frozen =
                    pairs::Greedy::new(&trainer.rounded()).explain(turn, levels, context)?;
                return Ok(Explanation { square: trainer.choose(turn), ..frozen });
            }
        };
        player.explain(turn, levels, context)
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}
