//! Where minifying cannot be proved safe: whether the smaller player makes the same moves.

use crate::arena::verify::{Agreement, Check, Mismatch, Verification};
use crate::games::Game;
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::jobs::{self, Context};
use crate::listing::Listing;
use crate::machine::Capacity;
use crate::players::{Entrant, Limits, PlayerName, Seed};

const GAMES: u64 = 60;

/// What was found if the two agree, and else why `smaller` is refused.
pub fn compare(
    [smaller, original]: [&Listing; 2],
    game: Game,
    context: &Context,
) -> Result<Message, Message> {
    let limits = Limits { memory: Capacity::LARGEST, ..Limits::default() };
    let load = |listing: &Listing, name: &str| {
        let (name, text) = (PlayerName::file(name.as_ref()), listing.to_unicode());
        Entrant::from_text(&name, text.as_bytes(), game, &limits).map_err(|it| it.localize())
    };
    let entrants = [load(smaller, "NEW")?, load(original, "OLD")?];
    let play = |board| {
        let check = Check::of_players(entrants.clone(), game, board, GAMES);
        let job = jobs::run(Verification::new(vec![check], Seed(1)), context);
        let (_, Agreement { moves, mismatch, .. }) =
            job.findings().next().expect("it was given one");
        (*moves, mismatch.clone())
    };
    let forfeit_of_original = |mismatch: &Option<Mismatch>| {
        let forfeits = &mismatch.as_ref()?.forfeits;
        Some(forfeits.iter().find(|it| it.twin == 1)?.forfeit.localize())
    };
    let (mut moves, mut mismatch) = play(None);
    // It may not have been written for boards with holes.
    if game == Game::Reversi && forfeit_of_original(&mismatch).is_some() {
        (moves, mismatch) = play(Some(game.start()));
    }
    if context.is_stopped() {
        return Err(msg!("Stopped before the two were compared.", "比べ終わる前に止めました。"));
    }
    if let Some(why) = forfeit_of_original(&mismatch) {
        return Err(msg!(
            "Only a player can be checked by its moves, and this listing does not get through a game of {game}: {why}",
            "打つ手で確かめられるのはプレイヤーだけですが、このプログラムは{game}の試合を最後までできません。{why}",
            game = game.name(),
            why
        ));
    }
    match mismatch {
        Some(Mismatch { record, found, expected, .. }) => Err(msg!(
            "Minified, it plays differently, so it is left as it is. After \"{record}\", {found}, but {expected}.",
            "短くすると打つ手が変わるので、そのままにします。「{record}」のあとで、{found}ところが、{expected}",
            found,
            expected
        )),
        None => Ok(msg!(
            "There is no proof that it is the same, but both versions were played and agreed on all {moves}.",
            "同じだと言い切ることはできませんが、短くする前とあとで{moves}を比べると、全部同じでした。",
            moves = count(moves, Noun::Move)
        )),
    }
}
