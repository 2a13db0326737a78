//! What the check key starts: a lesson's check, or a quick match.

use std::time::Duration;

use super::remark::{Remark, Spot, Tone};
use crate::apps::table::Task;
use crate::arena::{Conditions, MatchJob};
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Job, Single};
use crate::lessons::{Check, Verdict};
use crate::machine::Program;
use crate::players::{Entrant, Seed};

const QUICK_GAMES: u64 = 200;
/// A slow player is judged on the games that it has finished by then.
const QUICK_TIME: Duration = Duration::from_secs(10);

pub enum Judging {
    Check(Box<Task<Single<Check>>>),
    Match(Box<Task<MatchJob>>),
}

impl Judging {
    pub fn quick_match(entrant: Entrant, game: Game, seed: Seed) -> Self {
        let conditions = Conditions::new(game.start(), QUICK_GAMES, seed);
        let job = MatchJob::new([entrant, Entrant::random()], conditions, None);
        Self::Match(Task::new(job).with_time_limit(QUICK_TIME).into())
    }

    pub fn progress(&self) -> Remark {
        let heading = match self {
            Self::Check(_) => msg!("Checking...", "答え合わせをしています..."),
            Self::Match(task) => msg!(
                "Playing random: {done} of {QUICK_GAMES} games",
                "ランダムと対戦中: {done}/{QUICK_GAMES} 試合",
                done = task.with(|job| job.progress().done)
            ),
        };
        Remark::new(Tone::Plain, heading, msg!("Esc stops it.", "Esc でやめられます。"))
    }
}

pub fn match_result(job: &MatchJob, program: &Program) -> Remark {
    let (results, own) = (job.results(), &job.tally().sides[0]);
    let (games, wins, draws, losses) =
        (results.games(), results.wins(), results.draws(), results.losses());
    if games == 0 {
        let heading = msg!("No game was finished", "試合が終わりませんでした");
        let why = msg!(
            "Your program thought for too long. Is it going round in a loop?",
            "プログラムが、考えすぎています。終わらないくり返しがないか、確かめましょう。"
        );
        return Remark::new(Tone::Bad, heading, why);
    }
    let score = 100.0 * results.score();
    let heading = msg!("{score:.0}% against random", "ランダムを相手に、得点率 {score:.0}%");
    let mut text = vec![msg!(
        "In {games} games it won {wins}, drew {draws} and lost {losses}.",
        "{games} 試合で、{wins} 勝 {losses} 敗、引き分け {draws} でした。"
    )];
    text.extend(results.interval().map(|interval| {
        let (low, high) = (100.0 * interval.low, 100.0 * interval.high);
        msg!(
            "Allowing for luck, its true score is from {low:.0}% to {high:.0}%.",
            "まぐれを考えに入れると、本当の得点率は {low:.0}% から {high:.0}% の間です。"
        )
    }));
    text.extend(own.real_board_time().map(|time| {
        let name = msg!("your program", "あなたのプログラム");
        Message::from_fn(|language| time.sentence(name.get(language)).get(language).into())
    }));
    let Some((_, forfeit)) = own.first_forfeits().next() else {
        return Remark::new(Tone::Plain, heading, Message::sentences(text));
    };
    text.push(msg!(
        "It forfeited {count} of them: {why}",
        "そのうち {count} 試合は反則負けです。{why}",
        count = own.forfeited(),
        why = forfeit.localize()
    ));
    let spot = forfeit.line.and_then(|line| Spot::of_line(program, line));
    Remark::new(Tone::Bad, heading, Message::sentences(text)).at(spot)
}

/// All of `verdict` but its board, which is drawn apart.
pub fn check_result(verdict: &Verdict, program: &Program) -> Remark {
    let reasons = verdict.failing_move.iter().flat_map(|failing| &failing.reasons);
    let screens = Verdict { screens: verdict.screens.clone(), ..Verdict::default() }.text();
    let words = verdict.summary.iter().chain(reasons).chain([&screens]).chain(&verdict.advice);
    let text = Message::lines(words.filter(|part| !part.is_empty()).cloned());
    let spot = verdict.line.as_ref().and_then(|line| Spot::of_line(program, line.number as u16));
    let (tone, heading) = match verdict.passed {
        true => (Tone::Good, msg!("★ Passed! Well done! ★", "★ 合格! おめでとう! ★")),
        false => (Tone::Doubtful, msg!("Not yet", "もう少し!")),
    };
    Remark::new(tone, heading, text).at(spot)
}
