//! Lesson 1: each arrow key moves a stone its own way. Any character will do, anywhere, at any speed.

use std::collections::BTreeSet;

use super::{Answer, Verdict, mishap};
use crate::basic::{Computer, Pace, Stop};
use crate::lessons::{Language, say};
use crate::machine::{Button, charset, code};

/// How many frames the screen is watched for, and the longest that a key is held.
const PATIENCE: usize = 90;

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

pub fn stone_follows_the_keys(answer: &Answer) -> Verdict {
    let language = answer.language;
    let mut run = Run { computer: answer.computer()?, language };
    run.computer.pace = Pace::REAL;
    run.computer.start();
    let mut before = run.settled()?;
    if before.is_empty() {
        return Err(say!(
            language,
            "The screen stays empty. PRINT a stone on it.",
            "画面に何も出ません。PRINT で石をかきましょう。",
        ));
    }
    for (button, key, wanted) in ARROWS {
        run.computer.machine.keyboard.set_held(button, true);
        run.computer.type_key(key);
        let has_moved =
            |mark: &Mark| !before.contains(mark) && before.iter().any(|it| it.code == mark.code);
        run.watch(|marks| marks.iter().any(has_moved))?;
        run.computer.machine.keyboard.set_held(button, false);
        let after = run.settled()?;
        judge(language, wanted, &before, &after)?;
        before = after;
    }
    Ok(say!(
        language,
        "The stone follows all four arrow keys.",
        "4つの矢印キーで、石がちゃんと動きます。",
    ))
}

fn judge(
    language: Language,
    wanted: (i16, i16),
    before: &Marks,
    after: &Marks,
) -> Result<(), String> {
    let way = |(from, to): (&Mark, &Mark)| ((to.x - from.x).signum(), (to.y - from.y).signum());
    let pairs = before.difference(after).flat_map(|from| {
        after.difference(before).filter(move |to| to.code == from.code).map(move |to| (from, to))
    });
    let moves: Vec<_> = pairs.take(10_000).collect();
    if moves.iter().any(|&step| way(step) == wanted) {
        return Ok(());
    }
    let (key, went) =
        (name(language, wanted), moves.first().map(|&step| name(language, way(step))));
    let what = match went {
        Some(went) => say!(language, "the stone went {went}", "石は{went}へ動きました"),
        None if before == after => say!(language, "the stone did not move", "石は動きませんでした"),
        None if after.is_superset(before) => say!(
            language,
            "the old stone stayed on the screen. CLS wipes it",
            "前の石が画面にのこりました。CLS で消しましょう",
        ),
        None => say!(language, "the stone vanished", "石が消えてしまいました"),
    };
    let centre = moves.first().map(|step| step.0).or(before.last()).expect("something was shown");
    let picture = side_by_side(*centre, [before, after]);
    Err(say!(
        language,
        "When the {key} key was pressed, {what}.\n\n    before             after\n{picture}",
        "{key}のキーをおしたら、{what}。\n\n    おす前             おしたあと\n{picture}",
    ))
}

fn name(language: Language, way: (i16, i16)) -> String {
    match way {
        (1, 0) => say!(language, "right", "右"),
        (-1, 0) => say!(language, "left", "左"),
        (0, 1) => say!(language, "down", "下"),
        (0, -1) => say!(language, "up", "上"),
        _ => say!(language, "at a slant", "ななめ"),
    }
}

/// The part of each screen that is round `centre`.
fn side_by_side(centre: Mark, screens: [&Marks; 2]) -> String {
    let row = |y| {
        let parts = screens.map(|marks| {
            let at = |x| marks.iter().find(|mark| (mark.x, mark.y) == (x, y));
            let shown = |x| at(x).map_or('.', |mark| charset::to_char(mark.code));
            (centre.x - 3..=centre.x + 3).map(|x| format!("{} ", shown(x))).collect::<String>()
        });
        format!("    {}", parts.join("     ").trim_end())
    };
    (centre.y - 2..=centre.y + 2).map(row).collect::<Vec<_>>().join("\n")
}

struct Run {
    computer: Computer,
    language: Language,
}

impl Run {
    /// All that shows once the program has had time to finish a move. A stone that is wiped and
    /// drawn again is off the screen at some moments, so one look would not do.
    fn settled(&mut self) -> Result<Marks, String> {
        self.watch(|_| false)?;
        let mut seen = Marks::new();
        self.watch(|marks| {
            seen.extend(marks);
            false
        })?;
        Ok(seen)
    }

    /// Shows `is_enough` the screen after every statement, until it agrees or patience runs out.
    fn watch(&mut self, mut is_enough: impl FnMut(&[Mark]) -> bool) -> Result<(), String> {
        let mut frames = 0;
        while frames < PATIENCE && !is_enough(&self.marks()) {
            match self.computer.run(1) {
                Stop::OutOfStatements => {}
                Stop::FrameOver | Stop::WantsFile(_) => frames += 1,
                Stop::Ended(Err(fault)) => {
                    return Err(mishap::error(self.language, &self.computer, &fault));
                }
                Stop::Ended(Ok(())) | Stop::WantsKey => {
                    return Err(say!(
                        self.language,
                        "The program stopped. It must keep going round, with GOTO, to see the keys.",
                        "プログラムが止まってしまいました。GOTO でくり返して、キーを見つづけましょう。",
                    ));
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
