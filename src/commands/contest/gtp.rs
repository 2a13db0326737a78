//! `gtp`: a player served to other programs.

use serde::Deserialize;

use crate::arena::GtpServer;
use crate::commands::Notes;
use crate::commands::inputs::{InputError, Setup, load_player};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::players::{Forfeit, Limits, PlayerName, Seed, game_for};

#[derive(Deserialize)]
pub struct GtpRequest {
    pub player: PlayerName,
    /// Its first moves are not used, since the controller sends every move.
    #[serde(flatten)]
    pub setup: Setup,
    pub seed: Option<u64>,
    #[serde(default)]
    pub limits: Limits,
}

impl GtpRequest {
    pub fn prepare(&self, context: &Context, notes: &mut Notes) -> Result<GtpServer, InputError> {
        let host = context.host;
        let start =
            self.setup.position(host)?.unwrap_or_else(|| game_for([&self.player], host).start());
        let entrant = load_player(&self.player, &start, &self.limits, context, notes)?;
        Ok(GtpServer::new(&entrant, start, Seed::given_or_fresh(self.seed, host)))
    }
}

/// What to tell a person when `player` resigns, since the protocol has no place for a reason.
pub fn resignation(player: &PlayerName, forfeit: &Forfeit) -> Message {
    let why = msg!(
        "{player} resigns; {why}",
        "{player} は負けをみとめます。{why}",
        why = forfeit.localize()
    );
    Message::lines([why, Message::verbatim(forfeit.position.diagram())])
}
