//! Lessons 13 and 14: listings that learn.
//!
//! What a listing prints is used to say exactly what is wrong with its rule. One that prints nothing
//! is judged by its games alone.

use super::schooling::{Student, Teacher, Told, advising, goal, knew_already, percent};
use super::whole_games::own_plies;
use super::{Checked, Submission, fail, pass};
use crate::arena::{GameLog, Outcome};
use crate::games::Game::{Reversi, TicTacToe};
use crate::games::{Bitboard, Square};
use crate::i18n::{Message, msg};
use crate::lessons::Verdict;
use crate::players::Score;
use crate::text::grouped;

const RANDOM: Teacher = Teacher::Bundled("random");
const TEST_GAMES: u64 = 400;
/// Enough games with the results turned round to spoil any player that learns from results.
const MISLEADING_GAMES: u64 = 100;

const BEAD_GAMES: u64 = 2000;
/// The score against `random` that the matchboxes must reach. Michie's rule makes about 65.
const BEAD_GOAL: u32 = 57;
/// One that has learnt nothing makes 50, and luck does not take it as far as this.
const SKILLED: u32 = 62;

const VALUE_GAMES: u64 = 1000;
const VALUE_GOAL: u32 = 70;
/// The percent of the corners on offer that it must take, and must not take at first.
const CORNER_GOAL: u32 = 90;
/// After so many wins in a row a win is no surprise, as so many more games then show.
const HABIT_GAMES: [u64; 2] = [60, 10];

pub fn learns_with_beads(submission: &Submission) -> Checked {
    let student = Student::enrol(submission, TicTacToe)?;
    for outcome in [Outcome::Win, Outcome::Loss, Outcome::Draw] {
        moves_the_beads(&student, outcome)?;
    }
    let before = student.score(TEST_GAMES)?;
    if before >= SKILLED {
        return Err(knew_already(msg!(
            "Before it had learnt from any game, it scored {before}% against random.",
            "まだ 1 試合も学習していないのに、random との得点率が {before}% でした。",
        )));
    }
    let after = student.after(RANDOM, BEAD_GAMES, Told::Truth)?.score(TEST_GAMES)?;
    let growth = growth(BEAD_GAMES, before, after);
    if after < BEAD_GOAL {
        let advice = msg!(
            "A win should add a few beads for each move of that game, and a loss take one away.",
            "勝ったら、その試合で打った手のビーズを何個かふやし、負けたら 1 個へらしましょう。",
        );
        return Err(advising(fail([growth, goal(BEAD_GOAL)]), advice));
    }
    let misled = student.after(RANDOM, MISLEADING_GAMES, Told::Opposite)?.score(TEST_GAMES)?;
    if misled >= SKILLED {
        return Err(ignores_results());
    }
    let praise = msg!(
        "Nobody told it how to play. It found that out from its wins and losses.",
        "打ち方は、だれも教えていません。勝ち負けだけから、自分で見つけました。",
    );
    pass([growth, praise])
}

/// Tells it that its first game ended in `outcome`, and looks into each box that it used.
fn moves_the_beads(student: &Student, outcome: Outcome) -> Checked<()> {
    let mut taught = student.clone();
    let logs = taught.learn(RANDOM, 1, Told::Always(outcome))?;
    for (index, ply) in own_plies(&logs[0], 0) {
        let beads = |it: &Student| number_at(&it.knowledge(&ply.before).moves, ply.square);
        let Some((before, after)) = beads(student).zip(beads(&taught)) else { continue };
        let (told, advice) = match outcome {
            Outcome::Win if after <= before => (
                msg!(
                    "Your program played a game, and was told that it had won.",
                    "1 試合させて、「勝ち」と伝えました。"
                ),
                msg!(
                    "After a win, M is 1, and each move of that game should get more beads.",
                    "勝ったときは M が 1 です。その試合で打った手は、どれもビーズをふやしましょう。",
                ),
            ),
            Outcome::Loss if after >= before => (
                msg!(
                    "Your program played a game, and was told that it had lost.",
                    "1 試合させて、「負け」と伝えました。"
                ),
                msg!(
                    "After a loss, M is -1, and each move of that game should lose a bead.",
                    "負けたときは M が -1 です。その試合で打った手は、どれもビーズをへらしましょう。",
                ),
            ),
            Outcome::Draw if after < before => (
                msg!(
                    "Your program played a game, and was told that it was a draw.",
                    "1 試合させて、「引き分け」と伝えました。",
                ),
                msg!(
                    "After a draw, M is 0. A draw is often the best that can be had, so it should cost no beads.",
                    "引き分けのときは M が 0 です。引き分けがいちばんよい結果のことも多いので、ビーズはへらさないようにしましょう。",
                ),
            ),
            _ => continue,
        };
        let change = msg!(
            "At move {number} it took square {square}. That move had {before} beads, and now has {after}.",
            "{number} 手目には {square} のマスに打ちました。その手のビーズは、前は {before} 個で、今は {after} 個です。",
            number = index + 1,
            square = TicTacToe.number_of(ply.square)
        );
        return Err(advising(fail([told, change]), advice));
    }
    Ok(())
}

pub fn finds_the_corners(submission: &Submission) -> Checked {
    let student = Student::enrol(submission, Reversi)?;
    follows_the_result(&student)?;
    learns_from_surprise(&student)?;
    let [before, corners_before] = score_and_corners(&student)?;
    if corners_before >= CORNER_GOAL {
        return Err(knew_already(msg!(
            "Before it had learnt from any game, it took {corners_before}% of the corners on offer.",
            "まだ 1 試合も学習していないのに、取れるかどの {corners_before}% を取りました。",
        )));
    }
    let taught = student.after(Teacher::Itself, VALUE_GAMES, Told::Truth)?;
    let [after, corners] = score_and_corners(&taught)?;
    let growth = growth(VALUE_GAMES, before, after);
    let taken = msg!(
        "At first it took {corners_before}% of the corners on offer, and now it takes {corners}%.",
        "取れるかどを取った割合は、はじめは {corners_before}% で、今は {corners}% です。",
    );
    if after < VALUE_GOAL || corners < CORNER_GOAL {
        let goal = msg!(
            "The goal is a score of {VALUE_GOAL}%, with {CORNER_GOAL}% of the corners.",
            "目標は、得点率が {VALUE_GOAL}% で、かどが {CORNER_GOAL}% です。",
        );
        let advice = msg!(
            "Look at the size of its steps. With big ones it remembers only its last few games, and with tiny ones it hardly moves. Try a 500th of the surprise.",
            "1 回に動かす大きさを見直しましょう。大きすぎると最近の試合しか覚えられず、小さすぎるとほとんど変わりません。おどろきの 500 分の 1 をためしてください。",
        );
        return Err(advising(fail([growth, taken, goal]), advice));
    }
    let misled = student.after(Teacher::Itself, MISLEADING_GAMES, Told::Opposite)?;
    if score_and_corners(&misled)?[1] >= CORNER_GOAL {
        return Err(ignores_results());
    }
    let praise = msg!(
        "It has found the corners, with no teacher but itself.",
        "自分との試合だけで、かどの大切さを見つけました。",
    );
    pass([growth, taken, praise])
}

/// The sum of the weights that it shows, if it shows any.
fn total_weight(student: &Student) -> Option<i32> {
    let weights = student.knowledge(&Reversi.start()).squares;
    (!weights.is_empty()).then(|| weights.iter().map(|it| it.value).sum())
}

/// How the weights change over a few wins, and over as many losses instead.
fn changes(student: &Student) -> Checked<Option<[i32; 2]>> {
    let change = |outcome| -> Checked<Option<i32>> {
        let taught = student.after(RANDOM, HABIT_GAMES[1], Told::Always(outcome))?;
        Ok(total_weight(&taught).zip(total_weight(student)).map(|(after, before)| after - before))
    };
    Ok(change(Outcome::Win)?.zip(change(Outcome::Loss)?).map(<[_; 2]>::from))
}

fn follows_the_result(student: &Student) -> Checked<()> {
    let games = HABIT_GAMES[1];
    let (what, advice) = match changes(student)? {
        Some([0, 0]) => (
            msg!(
                "Your program was told of {games} wins in a row, and its values stayed as they were.",
                "{games} 試合続けて「勝ち」と伝えましたが、点数は変わりませんでした。",
            ),
            msg!(
                "Work out the surprise, and add a small part of it to [K]. Division drops what is left over, so too small a part is 0.",
                "おどろきを計算して、その一部を [K] にたしましょう。わり算のあまりは切りすてなので、小さくしすぎると 0 になります。",
            ),
        ),
        Some([wins, _]) if wins <= 0 => (
            msg!(
                "Your program was told of {games} wins in a row, and its values did not go up.",
                "{games} 試合続けて「勝ち」と伝えましたが、点数は上がりませんでした。",
            ),
            towards_the_result(),
        ),
        Some([_, losses]) if losses >= 0 => (
            msg!(
                "Your program was told of {games} losses in a row, and its values did not go down.",
                "{games} 試合続けて「負け」と伝えましたが、点数は下がりませんでした。",
            ),
            towards_the_result(),
        ),
        _ => return Ok(()),
    };
    Err(advising(fail([what]), advice))
}

fn towards_the_result() -> Message {
    msg!(
        "A value must move towards the result. The surprise is the result less the value, in that order, and a part of it is added.",
        "点数は、結果のほうへ近づけます。おどろきは「結果ひく点数」の順で計算して、その一部をたします。",
    )
}

fn learns_from_surprise(student: &Student) -> Checked<()> {
    let games = HABIT_GAMES[0];
    let spoilt = student.after(RANDOM, games, Told::Always(Outcome::Win))?;
    match changes(&spoilt)? {
        Some([wins, losses]) if 5 * wins.abs() > 4 * losses.abs() => Err(advising(
            fail([msg!(
                "After {games} wins in a row, one more should be no surprise. But a win still moves your values about as far as a loss does.",
                "{games} 試合続けて勝ったあとなら、また勝ってもおどろかないはずです。でも、勝ったときも、負けたときと同じくらい点数が動いています。",
            )]),
            towards_the_result(),
        )),
        _ => Ok(()),
    }
}

/// Against `random`: its score, and its share of the turns with a corner on which it took one.
fn score_and_corners(student: &Student) -> Checked<[u32; 2]> {
    let (mut offered, mut taken) = (0, 0);
    let results = student.test("random", TEST_GAMES, 0, &mut |log: &GameLog| {
        for (_, ply) in own_plies(log, 0) {
            offered += u32::from(!(ply.before.moves() & Bitboard::CORNERS).is_empty());
            taken += u32::from(Bitboard::CORNERS.contains(ply.square));
        }
    })?;
    Ok([percent(results), 100 * taken / offered.max(1)])
}

fn number_at(scores: &[Score], square: Square) -> Option<i32> {
    scores.iter().find(|it| it.square == square).map(|it| it.value)
}

fn growth(games: u64, before: u32, after: u32) -> Message {
    msg!(
        "It learnt from {games} games. Its score against random was {before}% before, and {after}% after.",
        "{games} 試合で学習しました。random との得点率は、学習の前が {before}% で、あとが {after}% です。",
        games = grouped(games)
    )
}

fn ignores_results() -> Box<Verdict> {
    knew_already(msg!(
        "It was taught once more, and told that each win was a loss and each loss a win. It still came to play well.",
        "勝ちを「負け」、負けを「勝ち」と反対に伝えて、もう一度学習させました。それでも、上手に打つようになりました。",
    ))
}
