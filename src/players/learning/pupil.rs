//! A player in training.

use serde::{Deserialize, Serialize};

use super::{Knowledge, listing};
use crate::games::{Color, Position, Square};
use crate::i18n::Message;
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{
    BasicPlayer, Entrant, Explanation, Forfeit, Limits, Player, PlayerError, PlayerName, Turn,
};

/// A learner with all that it has learnt.
///
/// As a [`Player`] it explores, and each game starts from what it knew when [`Self::finish_game`]
/// last succeeded. A game that is not finished so is forgotten, and is not serialised either.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pupil {
    name: String,
    learner: listing::Learner,
    games: u64,
    /// The values of `games` at which this training began and is to end.
    plan: [u64; 2],
    #[serde(skip)]
    warnings: Vec<Message>,
    #[serde(skip)]
    player: Option<BasicPlayer>,
}

impl Pupil {
    /// `name`, ready to learn from games that begin at `start`.
    pub fn load(
        name: &PlayerName,
        start: &Position,
        limits: &Limits,
        context: &Context,
    ) -> Result<Self, PlayerError> {
        let refusal = PlayerError::DoesNotLearn { is_listing: false, game: start.game() };
        if name.is_engine() {
            return Err(refusal);
        }
        let entrant = Entrant::load(name, start, limits, context)?;
        let loaded = entrant.basic_player().ok_or(refusal)?.loaded().clone();
        let games = super::games_learnt(&loaded.recipe().text).unwrap_or(0);
        let learner = listing::Learner::new(loaded)?;
        let warnings = entrant.warnings().iter().cloned().chain(learner.warning()).collect();
        let name = entrant.name().into();
        Ok(Self { name, learner, games, plan: [games; 2], warnings, player: None })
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
        let player = self.player.as_mut().expect("the game was started");
        self.learner.finish_game(player, position, result, context)?;
        self.games = self.games.saturating_add(1);
        Ok(())
    }

    /// A copy to play one game against, which explores too and keeps nothing.
    pub fn opponent(&self) -> Box<dyn Player> {
        self.fork()
    }

    /// A player that makes the moves of [`Self::listing`].
    pub fn frozen(&self) -> Entrant {
        self.learner.frozen(&self.name)
    }

    /// The text of a listing with all that it has learnt inside.
    pub fn listing(&self) -> String {
        self.learner.text(self.games)
    }

    /// What it knows, and what it thinks of the moves in `position`.
    pub fn knowledge(&self, position: &Position, context: &Context) -> Knowledge {
        let mut player = self.frozen().player();
        player.start_game(Random::default());
        let explanation = Turn::at(*position).and_then(|it| player.explain(&it, 0, context).ok());
        Knowledge {
            moves: explanation.map_or(Vec::new(), |it| it.scores),
            squares: self.learner.shown(context),
            changes: self.learner.memory.changes_from(&self.learner.first_memory()),
            ..Knowledge::default()
        }
    }

    fn player(&mut self) -> &mut dyn Player {
        self.player.as_mut().expect("the game was started")
    }
}

impl Player for Pupil {
    fn start_game(&mut self, random: Random) {
        let left = self.percent_left();
        let player = self.player.get_or_insert_with(|| self.learner.player());
        self.learner.start_game(player, random, left);
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        self.player().choose(turn, context)
    }

    fn explain(
        &mut self,
        turn: &Turn,
        levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        self.player().explain(turn, levels, context)
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}
