//! Lesson 1: each arrow key moves a stone its own way. Any character will do, anywhere, at any speed.

use std::collections::BTreeSet;

use super::{Checked, Submission, fail, mishap, pass};
use crate::basic::{Computer, Pace, Stop};
use crate::i18n::{Message, msg};
use crate::jobs::Context;
use crate::lessons::verdict::Screens;
use crate::machine::{Button, code};

/// How many frames the screen is watched for, and the longest that a key is held.
const FRAMES_WATCHED: usize = 90;

/// A character on the screen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    x: i16,
    y: i16,
    code: u8,
}

type Marks = BTreeSet<Mark>;

/// In this order a stone that starts at the top left has room.
const ARROWS: [(Button, u8, (i16, i16)); 4] = [
    (Button::Right, code::RIGHT, (1, 0)),
    (Button::Down, code::DOWN, (0, 1)),
    (Button::Left, code::LEFT, (-1, 0)),
    (Button::Up, code::UP, (0, -1)),
];

pub fn stone_follows_the_keys(submission: &Submission) -> Checked {
    let mut run = Run { computer: submission.computer()?, context: submission.context };
    run.computer.pace = Pace::REAL;
    run.computer.start();
    let mut before = run.settled()?;
    if before.is_empty() {
        return Err(fail([msg!(
            "The screen stays empty. PRINT a stone on it.",
            "画面に何も出ません。PRINT で石をかきましょう。",
        )]));
    }
    for (button, key, wanted) in ARROWS {
        run.computer.machine.keyboard.set_held(button, true);
        run.computer.type_key(key);
        let has_moved =
            |mark: &Mark| !before.contains(mark) && before.iter().any(|it| it.code == mark.code);
        run.watch(|marks| marks.iter().any(has_moved))?;
        run.computer.machine.keyboard.set_held(button, false);
        let after = run.settled()?;
        judge(wanted, &before, &after)?;
        before = after;
    }
    pass([msg!("The stone follows all four arrow keys.", "4 つの矢印キーで、石が正しく動きます。")])
}

fn judge(wanted: (i16, i16), before: &Marks, after: &Marks) -> Checked<()> {
    let way = |(from, to): (&Mark, &Mark)| ((to.x - from.x).signum(), (to.y - from.y).signum());
    let pairs = before.difference(after).flat_map(|from| {
        after.difference(before).filter(move |to| to.code == from.code).map(move |to| (from, to))
    });
    let moves: Vec<_> = pairs.take(10_000).collect();
    if moves.iter().any(|&step| way(step) == wanted) {
        return Ok(());
    }
    let key = name(wanted);
    let what = match moves.first().map(|&step| name(way(step))) {
        Some(went) => msg!(
            "When the {key} key was pressed, the stone went {went}.",
            "{key}のキーをおしたら、石は{went}へ動きました。",
            key,
            went
        ),
        None if before == after => msg!(
            "When the {key} key was pressed, the stone did not move.",
            "{key}のキーをおしても、石は動きませんでした。",
            key
        ),
        None if after.is_superset(before) => msg!(
            "When the {key} key was pressed, the old stone stayed on the screen. CLS wipes it.",
            "{key}のキーをおしたら、前の石が画面に残りました。CLS で消しましょう。",
            key
        ),
        None => msg!(
            "When the {key} key was pressed, the stone vanished.",
            "{key}のキーをおしたら、石が消えてしまいました。",
            key
        ),
    };
    let centre = moves.first().map(|step| step.0).or(before.last()).expect("something was shown");
    let mut verdict = fail([what]);
    verdict.screens =
        Some(Screens { before: around(centre, before), after: around(centre, after) });
    Err(verdict)
}

fn name(way: (i16, i16)) -> Message {
    match way {
        (1, 0) => msg!("right", "右"),
        (-1, 0) => msg!("left", "左"),
        (0, 1) => msg!("down", "下"),
        (0, -1) => msg!("up", "上"),
        _ => msg!("at a slant", "ななめ"),
    }
}

/// The part of the screen that is round `centre`.
fn around(centre: &Mark, marks: &Marks) -> Vec<Vec<u8>> {
    let code = |x, y| marks.iter().find(|it| (it.x, it.y) == (x, y)).map_or(0, |it| it.code);
    let row = |y| (centre.x - 3..=centre.x + 3).map(|x| code(x, y)).collect();
    (centre.y - 2..=centre.y + 2).map(row).collect()
}

struct Run<'a> {
    computer: Computer,
    context: &'a Context,
}

impl Run<'_> {
    /// All that shows once the program has had time to finish a move. A stone that is wiped and
    /// drawn again is off the screen at some moments, so one look would not do.
    fn settled(&mut self) -> Checked<Marks> {
        self.watch(|_| false)?;
        let mut seen = Marks::new();
        self.watch(|marks| {
            seen.extend(marks);
            false
        })?;
        Ok(seen)
    }

    /// Shows `is_enough` the screen after every statement, until it agrees or the frames are over.
    fn watch(&mut self, mut is_enough: impl FnMut(&[Mark]) -> bool) -> Checked<()> {
        let mut frames = 0;
        while frames < FRAMES_WATCHED && !self.context.is_stopped() && !is_enough(&self.marks()) {
            match self.computer.run(1) {
                Stop::OutOfStatements => {}
                Stop::FrameOver | Stop::WantsFile(_) => frames += 1,
                Stop::Ended(Err(fault)) => {
                    return Err(mishap::of_program(&self.computer, &fault));
                }
                Stop::Ended(Ok(())) | Stop::WantsKey => {
                    return Err(fail([msg!(
                        "The program stopped. It must keep going round, with GOTO, to see the keys.",
                        "プログラムが止まってしまいました。GOTO でくり返して、キーを調べ続けましょう。",
                    )]));
                }
            }
        }
        Ok(())
    }

    fn marks(&self) -> Vec<Mark> {
        let screen = &self.computer.machine.screen;
        let width = screen.width() as i16;
        let cells = (0..).zip(screen.visible()).filter(|&(_, &code)| code != 0 && code != b' ');
        cells.map(|(index, &code)| Mark { x: index % width, y: index / width, code }).collect()
    }
}
