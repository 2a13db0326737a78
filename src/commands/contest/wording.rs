//! What matches, tournaments and sweeps say alike.

use crate::arena::{Conditions, Results};
use crate::i18n::{HAS_FLAGS, Message, Noun, count, msg};
use crate::jobs::Run;
use crate::report::{Block, duration};
use crate::text::grouped;

/// Such as `100 games of reversi, colours alternating, seed 7, in 2.0 ms`.
pub fn subtitle(games: u64, conditions: &Conditions, run: Run) -> Message {
    let (start, moves) = (conditions.start.start(), &conditions.start);
    let (games, game) = (count(games, Noun::Game), start.game().name());
    let played = match (start == start.game().start(), moves.plies().is_empty()) {
        (true, true) => msg!("{games} of {game}", "{game} {games}", games, game),
        (true, false) => {
            msg!("{games} of {game} after {moves}", "{moves} のあとから{game} {games}", games, game)
        }
        (false, true) => msg!(
            "{games} of {game} on the chosen board",
            "選んだボードで{game} {games}",
            games,
            game
        ),
        (false, false) => msg!(
            "{games} of {game} on the chosen board after {moves}",
            "選んだボードの {moves} のあとから{game} {games}",
            games,
            game
        ),
    };
    let colors = match conditions.fixed_colors {
        true => msg!("fixed colours", "先手と後手は交代なし"),
        false => msg!("colours alternating", "先手と後手は交代"),
    };
    let openings = conditions.openings.as_ref().map(|openings| match openings.count() {
        1 => msg!("1 listed opening", "はじめ方のリストは 1 通り"),
        n => msg!("{n} listed openings", "はじめ方のリストは {n} 通り", n = grouped(n)),
    });
    let opening = match conditions.opening {
        0 => None,
        1 => Some(msg!("1 random opening move", "はじめのランダムな手は 1 手")),
        moves => Some(msg!("{moves} random opening moves", "はじめのランダムな手は {moves} 手")),
    };
    let noise = conditions.noise;
    let noise = (!noise.is_none()).then(|| msg!("noise {noise}", "ノイズ {noise}"));
    let seed = msg!("seed {seed}", "シード {seed}", seed = conditions.seed.0);
    let time = msg!("in {time}", "かかった時間 {time}", time = duration(run.time.as_secs_f64()));
    Message::list(
        [played, colors]
            .into_iter()
            .chain(openings)
            .chain(opening)
            .chain(noise)
            .chain([seed, time]),
    )
}

pub fn no_game_finished() -> Message {
    msg!("No game was finished.", "終わった試合はありません。")
}

/// `problem`, which is that games only repeat, and what to do about it.
pub fn with_advice_on_repeats(problem: Message, conditions: &Conditions) -> Message {
    Message::sentences([problem, advice_on_repeats(conditions)])
}

pub fn advice_on_repeats(conditions: &Conditions) -> Message {
    let moves = (conditions.opening + 2).max(4);
    match HAS_FLAGS {
        true => msg!(
            "Try --opening {moves} to vary them.",
            "--opening {moves} を付けると、いろいろな試合になります。"
        ),
        false => msg!(
            "Try a random opening of {moves} moves to vary them.",
            "はじめのランダムな手を {moves} 手にすると、いろいろな試合になります。"
        ),
    }
}

/// What to say if any of `results` has more games than its openings could vary.
pub fn on_replayed_games<'a>(
    results: impl IntoIterator<Item = &'a Results>,
    conditions: &Conditions,
) -> Option<Block> {
    let games = count(conditions.round()?, Noun::Game);
    results.into_iter().any(|it| it.replayed > 0 && it.repeats.is_none()).then(|| {
        Block::Text(msg!(
            "The openings ran out after {games}. Players that draw no random numbers then play the same games again, so the intervals count each only once.",
            "はじめ方は {games}で使い切りました。ランダムな数を使わないプレイヤーどうしは、そのあと同じ試合をくり返すので、95% のはんいには 1 回ずつしか数えません。",
            games
        ))
    })
}

/// `problem`, which is a withdrawal, and what to do about it.
pub fn with_advice_on_stalls(problem: Message) -> Message {
    let advice = match HAS_FLAGS {
        true => msg!(
            "Look for an endless loop; if it is only slow, raise --budget or --time-limit.",
            "終わらないくり返しがないか、確かめてください。おそいだけなら、--budget か --time-limit を大きくしてください。"
        ),
        false => msg!(
            "Look for an endless loop; if it is only slow, give it less to do for each move.",
            "終わらないくり返しがないか、確かめてください。おそいだけなら、1 手で調べることをへらしてください。"
        ),
    };
    Message::sentences([problem, advice])
}
