//! A listing as a learner.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::twin::Rule;
use crate::basic;
use crate::games::{Game, Position};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::listing;
use crate::listing::trained::{self, LEARN, SHOW};
use crate::machine::{Address, Program, Random};
use crate::players::loaded::{Loaded, Recipe};
use crate::players::{
    BasicPlayer, Cause, Entrant, Forfeit, Limits, Player, PlayerError, PrintedScores, Score,
};

/// The author's listing, and the memory that it had when its last game was over.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Learner {
    /// With its parameters written in, and without any data.
    source: Arc<Loaded>,
    pub memory: Memory,
}

fn load(text: Vec<u8>, like: &Recipe) -> Result<Arc<Loaded>, PlayerError> {
    let settings = like.settings.clone();
    Ok(Recipe { text, settings, ..*like }.load()?.0.into())
}

fn memory_of(loaded: &Arc<Loaded>) -> Memory {
    Memory::of(&BasicPlayer::new(loaded.clone()).computer().machine, loaded.recipe().game)
}

fn find(program: &Program, label: &str) -> Option<Address> {
    program.lines().find(|it| trained::starts_with_label(it.text, label)).map(|it| it.address)
}

impl Learner {
    /// Takes up `loaded` where its last training left it.
    pub fn new(mut loaded: Arc<Loaded>) -> Result<Self, PlayerError> {
        let parse = |it: &Loaded| listing::parse(&it.recipe().text).map_err(PlayerError::Listing);
        let numbered = parse(&loaded)?.numbered();
        if let Some(text) = numbered.map_err(PlayerError::Listing)? {
            loaded = load(text.into(), loaded.recipe())?;
        }
        let Recipe { game, limits, .. } = *loaded.recipe();
        if find(loaded.program(), LEARN).is_none() {
            return Err(match parse(&loaded)?.games_learnt() {
                Some(_) => PlayerError::ChangedSinceTrained,
                None => PlayerError::DoesNotLearn { is_listing: true, game },
            });
        }
        let text = parse(&loaded)?.without_data(loaded.program()).into();
        let source = Recipe { text, settings: Vec::new(), game, limits }.load()?.0.into();
        Ok(Self { source, memory: memory_of(&loaded) })
    }

    /// The untaught twin of a native learner.
    pub fn of(rule: Rule) -> Self {
        let (text, limits) = (rule.listing().into(), Limits::default());
        let loaded = Recipe { text, settings: Vec::new(), game: rule.game(), limits }.load();
        loaded.and_then(|(loaded, _)| Self::new(loaded.into())).expect("it is a learner")
    }

    pub fn warning(&self) -> Option<Message> {
        trained::runs_into(self.source.program(), LEARN).then(|| {
            msg!(
                "there is no END above @LEARN, so a move may run on into the lines that are meant for the end of a game",
                "@LEARN の前に END がありません。このままでは、手を選んだあとに、試合の終わりのための行まで実行してしまいます。"
            )
        })
    }

    pub fn game(&self) -> Game {
        self.source.recipe().game
    }

    /// Whether its scores are beads, which a listing says by using that word in a comment.
    pub fn counts_beads(&self) -> bool {
        let text = String::from_utf8_lossy(&self.source.recipe().text).to_lowercase();
        text.contains("bead") || text.contains("ビーズ")
    }

    /// The memory that the listing has before it has learnt anything.
    pub fn first_memory(&self) -> Memory {
        memory_of(&self.source)
    }

    pub fn player(&self) -> BasicPlayer {
        BasicPlayer::new(self.source.clone())
    }

    /// Starts a game of `player`'s with what has been learnt.
    pub fn start_game(&self, player: &mut BasicPlayer, random: Random, training_left: i16) {
        player.start_game(random);
        let computer = player.computer_mut();
        self.memory.restore(&mut computer.machine);
        computer.training_left = training_left;
    }

    /// Runs `player` from `@LEARN`, and keeps its memory if that ends well.
    pub fn finish_game(
        &mut self,
        player: &mut BasicPlayer,
        position: Position,
        result: i16,
        context: &Context,
    ) -> Result<(), Forfeit> {
        let address = find(&player.computer().machine.program, LEARN)
            .ok_or(Forfeit::new(Cause::Basic(basic::Error::MissingLine), position))?;
        player.run_from(address, position, result, context, |_| ())?;
        self.memory = Memory::of(&player.computer().machine, self.game());
        Ok(())
    }

    /// The scores that it prints when it is run from `@SHOW`, if it has that line.
    pub fn shown(&self, context: &Context) -> Vec<Score> {
        let (game, mut player) = (self.game(), self.player());
        self.start_game(&mut player, Random::default(), 0);
        let mut scores = PrintedScores::new(game);
        if let Some(address) = find(&player.computer().machine.program, SHOW) {
            player.listen();
            _ = player.run_from(address, game.start(), 0, context, |byte| scores.hear(byte));
        }
        scores.of(!game.start().holes())
    }

    pub fn text(&self, games: u64) -> String {
        let source = String::from_utf8_lossy(&self.source.recipe().text);
        let data = self.memory.commands_from(&self.first_memory());
        trained::marked(&source, games) + &data
    }

    /// What the text of the listing plays like.
    pub fn frozen(&self, name: &str) -> Entrant {
        let Recipe { game, limits, .. } = *self.source.recipe();
        let recipe = Recipe { text: self.text(0).into(), settings: Vec::new(), game, limits };
        Entrant::from_recipe(name, recipe).unwrap_or_else(|error| {
            let cause = Cause::NotLoaded(error.localize().into());
            Entrant::forfeiting(name, Forfeit::new(cause, game.start()))
        })
    }
}
