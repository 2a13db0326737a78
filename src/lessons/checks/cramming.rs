//! Lesson 15: a listing that learns one win against its teacher by heart.

use super::schooling::{Student, Teacher, Told, advising, goal, knew_already, percent};
use super::{Checked, Submission, fail, pass};
use crate::arena::{GameLog, Outcome};
use crate::games::Game::Reversi;
use crate::i18n::msg;
use crate::lessons::Verdict;
use crate::text::grouped;

/// Neither draws a random number, so each plays the same game again.
const CRAMMED_TEACHERS: [&str; 2] = ["weighted", "alphabeta"];
/// The games between two tests, and the most tests.
const CRAMMING: [u64; 2] = [50, 30];
const REPEATED_GAMES: u64 = 10;
const EXAM_GAMES: u64 = 200;
const EXAM_OPENING: u32 = 4;

pub fn learns_the_test(submission: &Submission) -> Checked {
    let (student, mut summary) = (Student::enrol(submission, Reversi)?, Vec::new());
    let mut crammed = student.clone();
    let repeated = |it: &Student, teacher| it.test(teacher, REPEATED_GAMES, 0, &mut |_| ());
    let [first, last] = CRAMMED_TEACHERS;
    if repeated(&student, first)?.wins() + repeated(&student, last)?.wins() > REPEATED_GAMES {
        return Err(knew_already(msg!(
            "Before it had learnt from any game, it won most of its games against {first} and {last}.",
            "まだ 1 試合も学習していないのに、{first} と {last} に勝ちこしました。",
        )));
    }
    for teacher in CRAMMED_TEACHERS {
        crammed = student.clone();
        let mut logs = Vec::new();
        while repeated(&crammed, teacher)?.wins() < REPEATED_GAMES {
            if logs.len() as u64 >= CRAMMING[0] * CRAMMING[1] {
                return Err(failed_to_cram(&crammed, teacher, &logs)?);
            }
            logs.extend(crammed.learn(Teacher::Bundled(teacher), CRAMMING[0], Told::Truth)?);
        }
        summary.push(msg!(
            "After {games} games with {teacher}, it beats {teacher} every time, as black and as white.",
            "{teacher} と {games} 試合したあとは、黒でも白でも、{teacher} に必ず勝ちます。",
            games = grouped(logs.len() as u64)
        ));
    }
    let opened = percent(crammed.test(last, EXAM_GAMES, EXAM_OPENING, &mut |_| ())?);
    let random = crammed.score(EXAM_GAMES)?;
    summary.extend([
        msg!(
            "Then came games that it had never seen. After {EXAM_OPENING} random opening moves it scored {opened}% against {last}. Against random it scored {random}%.",
            "次に、見たことのない試合でためしました。はじめの {EXAM_OPENING} 手をランダムにすると、{last} との得点率は {opened}% でした。random との得点率は {random}% でした。",
        ),
        msg!(
            "Only games like those show how strong a player really is.",
            "本当の強さは、こういう試合でしかわかりません。",
        ),
    ]);
    pass(summary)
}

/// Says why a student that has played `logs` against `teacher` does not always beat it.
fn failed_to_cram(student: &Student, teacher: &str, logs: &[GameLog]) -> Checked<Box<Verdict>> {
    let mut records = Vec::new();
    let results =
        student.test(teacher, REPEATED_GAMES, 0, &mut |log| records.push(log.record()))?;
    let is_win = |log: &&GameLog| log.outcome() == Outcome::Win;
    // Colours alternate, so a game can only be the same as the one two before it.
    let (mut changed_after_win, mut changed_after_other) = (false, false);
    for (log, next) in logs.iter().zip(&logs[2..]) {
        let changed = if is_win(&log) { &mut changed_after_win } else { &mut changed_after_other };
        *changed |= log.record() != next.record();
    }
    let advice = if records.iter().zip(&records[2..]).any(|(one, next)| one != next) {
        msg!(
            "Even when it is not learning, it plays a different game each time. To repeat a win it must read each move from its sheet, and use RND only to write a new sheet.",
            "学習していないときも、毎回ちがう試合をしています。勝った試合をくり返すには、手はメモから読み、RND はメモを書き直すときだけ使いましょう。",
        )
    } else if !changed_after_other {
        msg!(
            "It loses the very same game again and again. After a game that it did not win, it needs new random numbers on its sheet.",
            "まったく同じ負け方を、何度もくり返しています。勝てなかったら、メモを新しいランダムな数に書き直しましょう。",
        )
    } else if changed_after_win {
        msg!(
            "It found a win, and then threw it away. After a win, when M is 1, the sheet must stay as it is.",
            "せっかく勝ったのに、その打ち方をすてています。勝ったとき (M が 1 のとき) は、メモをそのまま残しましょう。",
        )
    } else {
        msg!(
            "It tries too few different games. Give each of the 60 places on the sheet a random number of its own, and do so after a draw too.",
            "ためす打ち方が少なすぎます。メモの 60 の場所の 1 つ 1 つに、別のランダムな数を入れましょう。引き分けのときも書き直します。",
        )
    };
    let result = msg!(
        "It learnt from {games} games against {teacher}, and won {wins} of them. Afterwards it scored {score}% against {teacher}.",
        "{teacher} と {games} 試合して学習し、そのうち {wins} 試合に勝ちました。そのあとの {teacher} との得点率は {score}% でした。",
        games = grouped(logs.len() as u64),
        wins = logs.iter().filter(is_win).count(),
        score = percent(results)
    );
    Ok(advising(fail([result, goal(100)]), advice))
}
