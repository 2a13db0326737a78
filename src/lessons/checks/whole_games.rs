//! Whole games. Single boards cannot show what goes wrong at a game's end, or what one move leaves
//! behind for the next.

use super::{Answer, SEED, new_player};
use crate::arena::{Conditions, GameLog, Match, Results, Runner, Seat};
use crate::games::{Ply, Position};
use crate::lessons::say;
use crate::players::{Entrant, Turn};

/// Plays the learner's listing against `opponent`, and gives `watch` each game. A forfeit fails it.
pub fn play(
    answer: &Answer,
    opponent: &str,
    conditions: &Conditions,
    mut watch: impl FnMut(&GameLog),
) -> Result<Results, String> {
    let game = conditions.start.start().game();
    let learner = answer.entrant(game)?;
    let rival = Entrant::bundled(opponent, game);
    let complain = |log: &GameLog| {
        let why = forfeit(answer, &learner, log, conditions.opening);
        say!(
            answer.language,
            "In a whole game against {opponent}, your program could not move here.\n{why}",
            "{opponent} との対局のとちゅう、この盤面で打てなくなりました。\n{why}",
        )
    };
    let mut soonest: Option<GameLog> = None;
    let mut logger = |log: &GameLog| {
        watch(log);
        match &log.forfeit {
            // An endless loop is not worth waiting for again and again.
            Some((_, why)) if why.reason().is_stall() => return Err(complain(log)),
            Some(_) if soonest.as_ref().is_none_or(|kept| log.plies.len() < kept.plies.len()) => {
                soonest = Some(log.clone());
            }
            _ => {}
        }
        Ok(())
    };
    let contest = Match::new([&learner, &rival], conditions);
    let results = contest.play_logged(&Runner::unattended(), Some(&mut logger))?.tally.results();
    soonest.map_or(Ok(results), |log| Err(complain(&log)))
}

/// The listing's moves in `games` games against `random`, on the emptiest boards first.
pub fn moves(answer: &Answer, start: Position, games: u64) -> Result<Vec<Ply>, String> {
    let mut moves = Vec::<Ply>::new();
    play(answer, "random", &Conditions::new(start, games, SEED), |log| {
        moves.extend(log.plies.iter().filter(|ply| log.seat_of(ply.before.to_move()) == Seat::A));
    })?;
    moves.sort_by_key(|ply| std::cmp::Reverse(ply.before.empty().len()));
    Ok(moves)
}

/// Follows the complaint about a move that is wrong only after the earlier moves of a game.
pub fn after_earlier_moves(answer: &Answer, complaint: &str) -> String {
    say!(
        answer.language,
        "{complaint}\n\nThat was in a whole game. If this board alone goes well, an earlier move may\n\
         have left something in a variable.",
        "{complaint}\n\nこれは対局のとちゅうのことです。この盤面だけなら正しく打てるときは、\n\
         前の手で使った数が、変数にのこっているのかもしれません。",
    )
}

/// Why the learner forfeited `log`, found by putting the game's boards to the listing again.
fn forfeit(answer: &Answer, learner: &Entrant, log: &GameLog, opening: u32) -> String {
    let boards =
        log.plies.iter().skip(opening as usize).map(|ply| ply.before).chain([log.position]);
    let turns = boards.filter(|it| log.seat_of(it.to_move()) == Seat::A).filter_map(Turn::at);
    let mut player = new_player(learner, SEED.child(log.number - 1).child(Seat::A as u64));
    let again = turns.into_iter().find_map(|turn| answer.ask(&mut player, &turn).err());
    again.unwrap_or_else(|| {
        let why = log.forfeit.as_ref().map(|(_, why)| why.to_string()).unwrap_or_default();
        format!("{}\n{why}", answer.picture(&log.position, None))
    })
}
