//! The learner's listing as a pupil, for the lessons in which it must learn.

use super::{Checked, SEED, Submission, abandoned, fail, mishap, whole_games};
use crate::arena::{Conditions, GameLog, Noise, Outcome, Results, Seat, watch_match};
use crate::games::{Game, Position};
use crate::i18n::{Message, msg};
use crate::lessons::Verdict;
use crate::players::Entrant;
use crate::players::learning::{Knowledge, Pupil};
use crate::text::grouped;

/// Thousands of games of more statements than this would keep the learner waiting.
const LONGEST_GAME: u64 = 150_000;
/// The children of the seed for the games that are learnt from, and for those that are not.
const LEARNING_SEED: u64 = 1 << 32;
const TEST_SEED: u64 = 1 << 33;

/// What a pupil is told when a game is over.
#[derive(Clone, Copy)]
pub enum Told {
    Truth,
    /// That a win was a loss, and a loss a win.
    Opposite,
    Always(Outcome),
}

/// Whom a pupil plays.
#[derive(Clone, Copy)]
pub enum Teacher {
    Bundled(&'static str),
    /// A copy, with some random moves so that the games differ.
    Itself,
}

#[derive(Clone)]
pub struct Student<'a> {
    submission: &'a Submission<'a>,
    game: Game,
    pupil: Pupil,
}

impl<'a> Student<'a> {
    /// Fails a listing that cannot play, cannot be trained, or would take too long over it.
    pub fn enrol(submission: &'a Submission<'a>, game: Game) -> Checked<Self> {
        let pupil = Pupil::of(&submission.entrant(game)?, game).map_err(|_| {
            fail([msg!(
                "Your program has no line that starts with @LEARN, so it never hears how a game ended, and cannot learn.",
                "@LEARN で始まる行がありません。これでは試合の結果がわからないので、学習できません。",
            )])
        })?;
        let (conditions, mut longest) = (Conditions::new(game.start(), 2, SEED), 0);
        whole_games::play(submission, "random", &conditions, |log| {
            longest = log.efforts[Seat::A as usize].statements.max(longest);
        })
        .map_err(|mut verdict| {
            verdict.advice.extend(pupil.warnings().iter().cloned());
            verdict
        })?;
        if longest > LONGEST_GAME {
            return Err(fail([msg!(
                "One game took it {longest} statements. To learn from many games, it must need at most {most}. It has no need to look ahead here.",
                "1 試合に {longest} 命令かかりました。たくさんの試合で学習するので、{most} 命令までにしましょう。ここでは、先読みはいりません。",
                longest = grouped(longest),
                most = grouped(LONGEST_GAME)
            )]));
        }
        Ok(Self { submission, game, pupil })
    }

    /// Has it play `games` more and learn from each, and gives those games.
    pub fn learn(&mut self, teacher: Teacher, games: u64, told: Told) -> Checked<Vec<GameLog>> {
        let context = self.submission.context;
        let mut conditions = Conditions::new(self.game.start(), games, SEED.child(LEARNING_SEED));
        let mut bundled = match teacher {
            Teacher::Bundled(name) => Some(Entrant::bundled(name, self.game).player()),
            Teacher::Itself => None,
        };
        if bundled.is_none() {
            conditions.noise = Noise::LEAGUE;
        }
        self.pupil.plan(games);
        let play = |_| {
            let mut copy = None;
            let opponent = match &mut bundled {
                Some(player) => player,
                None => copy.insert(self.pupil.opponent()),
            };
            let index = self.pupil.games();
            let log = conditions.play_game(index, &mut self.pupil, Some(&mut **opponent), context);
            let log = log.filter(|_| !context.is_stopped()).ok_or_else(abandoned)?;
            if let Some((_, forfeit)) = &log.forfeit {
                return Err(mishap::of_pupil(self.submission, forfeit, after_games(index)));
            }
            let color = log.color_of_a;
            let winner = match told {
                Told::Truth => log.winner(),
                Told::Opposite => log.winner().map(|it| !it),
                Told::Always(Outcome::Win) => Some(color),
                Told::Always(Outcome::Draw) => None,
                Told::Always(Outcome::Loss) => Some(!color),
            };
            self.pupil.finish_game(&log.position, color, winner, context).map_err(|forfeit| {
                let when = msg!(
                    "A game was over, and your program was run from @LEARN.",
                    "試合が終わったので、@LEARN から実行しました。",
                );
                mishap::of_pupil(self.submission, &forfeit, when)
            })?;
            Ok(log)
        };
        (0..games).map(play).collect()
    }

    /// A copy that has learnt so, while this one stays as it is.
    pub fn after(&self, teacher: Teacher, games: u64, told: Told) -> Checked<Self> {
        let mut copy = self.clone();
        copy.learn(teacher, games, told)?;
        Ok(copy)
    }

    /// Plays games from which it learns nothing, and gives `watch` each.
    pub fn test(
        &self,
        opponent: &str,
        games: u64,
        opening: u32,
        watch: &mut dyn FnMut(&GameLog),
    ) -> Checked<Results> {
        let conditions = Conditions::new(self.game.start(), games, SEED.child(TEST_SEED));
        let entrants = [&self.pupil.frozen(), &Entrant::bundled(opponent, self.game)];
        let (conditions, context) = (Conditions { opening, ..conditions }, self.submission.context);
        let results = watch_match(entrants, &conditions, context, |log| {
            watch(log);
            log.forfeit.as_ref().map_or(Ok(()), |(_, forfeit)| {
                Err(mishap::of_pupil(self.submission, forfeit, after_games(self.pupil.games())))
            })
        })?;
        if context.is_stopped() { Err(abandoned()) } else { Ok(results) }
    }

    /// Its score against `random`, in whole percent.
    pub fn score(&self, games: u64) -> Checked<u32> {
        Ok(percent(self.test("random", games, 0, &mut |_| ())?))
    }

    pub fn knowledge(&self, position: &Position) -> Knowledge {
        self.pupil.knowledge(position, self.submission.context)
    }
}

pub fn percent(results: Results) -> u32 {
    (100.0 * results.score()).round() as u32
}

fn after_games(games: u64) -> Message {
    msg!(
        "Your program could not move. Games that it had learnt from by then: {games}.",
        "プログラムが打てなくなりました。それまでに学習した試合は {games} 試合です。",
    )
}

/// The verdict on a listing that does well without having learnt it here.
pub fn knew_already(evidence: Message) -> Box<Verdict> {
    let why = msg!(
        "So it knew that already. In this lesson it must start by knowing nothing, and learn it from its wins and losses.",
        "つまり、はじめから知っていたことになります。このレッスンでは、何も知らないところから始めて、勝ち負けから学ぶようにしましょう。",
    );
    fail([evidence, why])
}

pub fn advising(mut verdict: Box<Verdict>, advice: Message) -> Box<Verdict> {
    verdict.advice.push(advice);
    verdict
}

pub fn goal(percent: u32) -> Message {
    msg!("The goal is {percent}%.", "目標は {percent}% です。")
}
